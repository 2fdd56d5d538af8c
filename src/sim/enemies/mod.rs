//! The enemies, and putting them into the level. A kind with rules of its own has a file.

pub(super) mod ambusher;
mod kind;
pub(super) mod nest;
pub(super) mod queen;
pub(super) mod sleeper;

use bevy::prelude::*;
pub use kind::{moves_of, profile_of, radius_of};
pub(super) use kind::{reserve, speed};
pub use nest::Nest;
pub use queen::Queen;
use rand::RngExt;
pub use sleeper::Asleep;

use super::{
    Level,
    level::{InLevel, PlacedAt, despawn_all},
};
use crate::{
    chase::{Body, ChaseGrid, Chaser, TerrainCosts, centre_of},
    map::EnemyKind,
    nav::Tile,
};

/// A map without enemies gets one for this many open tiles, up to [`USUAL_MOST`].
const TILES_EACH: usize = 70;
const USUAL_MOST: usize = 300;
/// Nests and queens add no enemies beyond this many.
const MOST_HATCHED: usize = 10_000;

/// One of the horde.
#[derive(Component, Clone, Copy, Debug)]
#[require(InLevel)]
pub struct Enemy {
    /// What it is.
    pub kind: EnemyKind,
    /// Counts from 1, in order of appearance.
    pub number: u32,
    pub(super) has_arrived: bool,
}

/// What every enemy has.
type Basics = (Enemy, Chaser, TerrainCosts, Body);

impl Level {
    fn enemy(&mut self, kind: EnemyKind, position: Vec2) -> Basics {
        self.enemies_spawned += 1;
        (
            Enemy { kind, number: self.enemies_spawned, has_arrived: false },
            Chaser {
                target: self.player,
                moves: moves_of(kind),
                speed: speed(kind, &self.map.header),
            },
            kind::terrain_of(kind),
            Body::at(position),
        )
    }

    pub(super) fn spawn_enemy<'a>(
        &mut self,
        commands: &'a mut Commands,
        kind: EnemyKind,
        position: Vec2,
    ) -> EntityCommands<'a> {
        let mut enemy = commands.spawn(self.enemy(kind, position));
        kind::equip(&mut enemy, kind);
        enemy
    }

    /// A random point around the middle of `tile`.
    pub(super) fn somewhere_on(&mut self, tile: Tile) -> Vec2 {
        let mut offset = || self.rng.random_range(-0.2..0.2);
        centre_of(tile) + Vec2::new(offset(), offset())
    }
}

/// Replaces every enemy and nest with `count` hunters on random tiles.
pub fn set_horde_size(world: &mut World, count: u32) {
    despawn_all::<Or<(With<Enemy>, With<Nest>)>>(world);
    world.resource_scope(|world, mut level: Mut<Level>| scatter(world, &mut level, count));
}

/// The hunters that are placed at random.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Extras {
    Exactly(u32),
    /// Some, because the map has no enemies at all.
    Usual,
}

/// Replaces the random enemies, if the level now calls for others.
pub(super) fn top_up(world: &mut World, level: &mut Level) {
    let wanted = match (level.setup.enemies, level.map.header.enemies) {
        (None, None) if level.map.threats() == 0 => Extras::Usual,
        (asked, listed) => Extras::Exactly(asked.or(listed).unwrap_or(0)),
    };
    if level.extras.replace(wanted) != Some(wanted) {
        despawn_all::<(With<Enemy>, Without<PlacedAt>)>(world);
        let usual = (level.places.len() / TILES_EACH).clamp(1, USUAL_MOST) as u32;
        scatter(world, level, if let Extras::Exactly(count) = wanted { count } else { usual });
    }
}

/// Adds `count` hunters on random tiles that can reach the player.
fn scatter(world: &mut World, level: &mut Level, count: u32) {
    let player = world.get::<Body>(level.player).map(Body::tile).unwrap_or_default();
    let grid = world.resource::<ChaseGrid>();
    let mut tiles: Vec<_> = (0..count).map(|_| level.random_place(grid, player)).collect();
    // Neighbours on the map become neighbours in memory, and read the same cache lines.
    tiles.sort_unstable_by_key(|tile| (tile.y / 4, tile.x, tile.y));
    world.spawn_batch(tiles.into_iter().map(|tile| {
        let position = level.somewhere_on(tile);
        level.enemy(EnemyKind::Hunter, position)
    }));
}

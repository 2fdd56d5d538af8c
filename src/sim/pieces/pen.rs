//! A pen holds the enemies whose route leads into it. Once full, it is in their way like a wall.

use bevy::prelude::*;

use super::Patch;
use crate::{
    chase::{Body, ChaseGrid, tile_at},
    map::{EnemyKind, Map, PEN_PLACES},
    nav::{Ground, Tile},
    sim::{Enemy, EventKind, GameEvent, Level, Round, level::InLevel},
};

/// A pen.
#[derive(Component, Clone, Copy, Debug)]
pub struct Pen {
    /// The enemies in it.
    pub held: u32,
    /// The enemies that fill it.
    pub capacity: u32,
}

impl Pen {
    pub(super) fn new(patch: &Patch) -> Self {
        Self { held: 0, capacity: PEN_PLACES * patch.tiles.len() as u32 }
    }

    /// The enemies that it can still take.
    pub fn room(&self) -> u32 {
        self.capacity - self.held
    }
}

/// One that was an enemy, and now sits harmlessly in a pen.
#[derive(Component, Clone, Copy, Debug)]
#[require(InLevel)]
pub struct Penned {
    /// What it was.
    pub kind: EnemyKind,
    /// Where it came in, in tile space.
    pub entry: Vec2,
    /// Where it sits, in tile space.
    pub seat: Vec2,
    /// When it came in, in seconds of the round.
    pub since: f64,
}

pub(in crate::sim) fn hold(
    mut commands: Commands,
    (mut grid, mut level, mut round): (ResMut<ChaseGrid>, ResMut<Level>, ResMut<Round>),
    mut pens: Query<(&Patch, &mut Pen)>,
    enemies: Query<(Entity, &Enemy, &Body)>,
    mut events: MessageWriter<GameEvent>,
) {
    for (patch, mut pen) in &mut pens {
        for (entity, enemy, body) in
            enemies.iter_many(&patch.occupants).matched().take(pen.room() as usize)
        {
            let seat = level.somewhere_on(patch.tiles[pen.held as usize % patch.tiles.len()]);
            commands.entity(entity).despawn();
            commands.spawn(Penned {
                kind: enemy.kind,
                entry: body.position,
                seat,
                since: round.seconds,
            });
            events.write(EventKind::Penned.at(body.position));
            round.score_enemy(body.position, &mut events);

            pen.held += 1;
            if pen.room() == 0 {
                patch.cover(&mut grid, Ground::Wall);
                events.write(EventKind::PenFilled.at(patch.bounds.center()));
            }
        }
    }
}

/// Makes enemies again of those who sit where the pen `has_gone`.
pub(super) fn release(world: &mut World, level: &mut Level, has_gone: impl Fn(&Map, Tile) -> bool) {
    let mut all = world.query::<(Entity, &Penned)>();
    let freed = all.iter(world).filter(|(_, penned)| has_gone(&level.map, tile_at(penned.seat)));
    for (entity, penned) in Vec::from_iter(freed.map(|(entity, &penned)| (entity, penned))) {
        world.despawn(entity);
        level.spawn_enemy(&mut world.commands(), penned.kind, penned.seat);
    }
    world.flush();
}

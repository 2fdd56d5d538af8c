//! Doors: open until the player slams one, then a wall for a few seconds.

use bevy::prelude::*;

use crate::{
    chase::{Body, ChaseGrid, centre_of},
    nav::{Ground, Tile},
    sim::{Controls, Enemy, EventKind, GameEvent, Player, Prop, damage::throw_back},
};

/// How far the player can reach to slam a door, in tiles.
const REACH: f32 = 2.6;
/// How long it stays shut, in seconds.
const SHUT_TIME: f32 = 4.0;
/// How long it must then stay open, in seconds, so that no room is safe for ever.
const REST_TIME: f32 = 1.5;
/// The most door tiles, side by side, that shut as one.
const WIDEST: usize = 16;

/// One tile of a door.
#[derive(Component, Clone, Copy, Debug, Default)]
pub struct Door {
    /// Seconds until it can be slammed again.
    busy: f32,
}

impl Door {
    /// Seconds until it opens. Zero if it is open.
    pub fn shut_for(&self) -> f32 {
        (self.busy - REST_TIME).max(0.0)
    }

    /// Whether someone at `position` could slam this door on `tile` now.
    pub fn can_be_slammed(&self, tile: Tile, position: Vec2) -> bool {
        self.busy == 0.0 && centre_of(tile).distance(position) <= REACH
    }
}

pub(in crate::sim) fn slam(
    mut commands: Commands,
    mut controls: ResMut<Controls>,
    mut grid: ResMut<ChaseGrid>,
    player: Single<&Body, With<Player>>,
    mut doors: Query<(&Prop, &mut Door)>,
    enemies: Query<(Entity, &Body), With<Enemy>>,
    mut events: MessageWriter<GameEvent>,
) {
    if !std::mem::take(&mut controls.door) {
        return;
    }
    let distance = |tile: &Tile| centre_of(*tile).distance(player.position);
    let in_reach = doors.iter().filter(|(prop, door)| door.can_be_slammed(prop.0, player.position));
    let nearest =
        in_reach.map(|(prop, _)| prop.0).min_by(|a, b| distance(a).total_cmp(&distance(b)));

    if nearest.is_some() {
        // Away from the player, so that anyone in the doorway ends up on the far side.
        throw_back(&mut commands, player.position, enemies);
    }

    let mut leaves = Vec::from_iter(nearest);
    for next in 0..WIDEST {
        let Some(&leaf) = leaves.get(next) else { break };
        for (&Prop(tile), mut door) in &mut doors {
            if tile == leaf {
                door.busy = SHUT_TIME + REST_TIME;
                grid.set(tile, Ground::Wall);
                events.write(EventKind::Slammed.at(centre_of(tile)));
            } else if tile.distance_squared(leaf) == 1 && !leaves.contains(&tile) {
                leaves.push(tile);
            }
        }
    }
}

pub(in crate::sim) fn reopen(
    time: Res<Time>,
    mut grid: ResMut<ChaseGrid>,
    mut doors: Query<(&Prop, &mut Door)>,
) {
    for (prop, mut door) in doors.iter_mut().filter(|(_, door)| door.busy > 0.0) {
        door.busy = (door.busy - time.delta_secs()).max(0.0);
        if door.shut_for() == 0.0 {
            grid.set(prop.0, Ground::Floor);
        }
    }
}

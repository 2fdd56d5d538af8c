//! The ambusher runs its own search, to where the player is about to be.

use bevy::prelude::*;

use super::{Enemy, Player};
use crate::{
    chase::{Body, ChaseGrid, Chaser, OwnSearch, tile_at},
    map::EnemyKind,
};

/// How far ahead of the player it aims, in seconds of running.
const LEAD: f32 = 1.2;
/// Points along that line that are checked for walls.
const PROBES: u8 = 24;
/// This near the player, in tiles, it stops scheming and pounces.
const POUNCE: f32 = 3.0;

/// Gives each new ambusher its search.
pub(super) fn equip(added: On<Add, Enemy>, enemies: Query<&Enemy>, mut commands: Commands) {
    if enemies.get(added.entity).is_ok_and(|enemy| enemy.kind == EnemyKind::Ambusher) {
        commands.entity(added.entity).insert((Ambusher, OwnSearch::default()));
    }
}

#[derive(Component)]
pub(super) struct Ambusher;

pub(super) fn aim(
    grid: Res<ChaseGrid>,
    player: Single<(Entity, &Body), With<Player>>,
    mut ambushers: Query<(&Body, &Chaser, &mut OwnSearch), With<Ambusher>>,
) {
    let (player, prey) = *player;
    let run = prey.velocity.clamp_length_max(Player::SPEED) * LEAD;
    let ahead = (1..=PROBES)
        .map(|probe| tile_at(prey.position + run * f32::from(probe) / f32::from(PROBES)))
        .take_while(|&tile| grid.is_open(tile))
        .last()
        .filter(|&tile| tile != prey.tile());
    for (body, chaser, mut search) in &mut ambushers {
        let scheming = chaser.target == player && body.position.distance(prey.position) > POUNCE;
        search.goal = ahead.filter(|_| scheming);
    }
}

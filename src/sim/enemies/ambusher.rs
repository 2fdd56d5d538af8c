//! The ambusher runs its own search, to where the player is about to be.

use bevy::prelude::*;

use crate::{
    chase::{Body, ChaseGrid, ChaseStatus, Chaser, Flee, OwnSearch, tile_at},
    map::WALKER,
    sim::Player,
};

/// How far ahead of the player it aims, in seconds of running.
const LEAD: f32 = 1.2;
/// Points along that line that are checked for walls.
const PROBES: u8 = 24;
/// This near the player, in tiles, it stops scheming and pounces.
const POUNCE: f32 = 3.0;

#[derive(Component)]
#[require(OwnSearch)]
pub(in crate::sim) struct Ambusher;

pub(in crate::sim) fn aim(
    grid: Res<ChaseGrid>,
    player: Single<(Entity, &Body), With<Player>>,
    mut ambushers: Query<(&Body, &Chaser, &ChaseStatus, Has<Flee>, &mut OwnSearch), With<Ambusher>>,
) {
    let (player, prey) = *player;
    let run = prey.velocity.clamp_length_max(Player::SPEED) * LEAD;
    let ahead = (1..=PROBES)
        .map(|probe| tile_at(prey.position + run * f32::from(probe) / f32::from(PROBES)))
        .take_while(|&tile| grid.terrain(WALKER).is_open(tile))
        .last()
        .filter(|&tile| tile != prey.tile());
    for (body, chaser, &status, flees, mut search) in &mut ambushers {
        let scheming = chaser.target == player
            && !flees
            && !matches!(status, ChaseStatus::Unreachable | ChaseStatus::CutOff)
            && body.position.distance(prey.position) > POUNCE;
        search.goal = ahead.filter(|_| scheming);
    }
}

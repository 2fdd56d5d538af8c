//! Near the player, the ambusher runs its own search, to where they are about to be.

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
/// It takes up its own search within the first of these distances, in tiles, and drops it beyond the
/// second. From so far off it would go much the same way, and the shared search is far cheaper.
const RANGE: (f32, f32) = (64.0, 72.0);

#[derive(Component)]
#[require(OwnSearch)]
pub(in crate::sim) struct Ambusher;

pub(in crate::sim) fn aim(
    mut commands: Commands,
    grid: Res<ChaseGrid>,
    player: Single<(Entity, &Body), With<Player>>,
    mut ambushers: Query<
        (Entity, &Body, &Chaser, &ChaseStatus, Has<Flee>, Option<&mut OwnSearch>),
        With<Ambusher>,
    >,
) {
    let (player, prey) = *player;
    let run = prey.velocity.clamp_length_max(Player::SPEED) * LEAD;
    let ahead = (1..=PROBES)
        .map(|probe| tile_at(prey.position + run * f32::from(probe) / f32::from(PROBES)))
        .take_while(|&tile| grid.terrain(WALKER).is_open(tile))
        .last()
        .filter(|&tile| tile != prey.tile());
    for (entity, body, chaser, &status, flees, search) in &mut ambushers {
        let distance = body.position.distance(prey.position);
        let scheming = chaser.target == player
            && !flees
            && !matches!(status, ChaseStatus::Unreachable | ChaseStatus::CutOff)
            && distance > POUNCE;
        match search {
            Some(_) if distance > RANGE.1 => _ = commands.entity(entity).remove::<OwnSearch>(),
            Some(mut search) => search.goal = ahead.filter(|_| scheming),
            None if distance < RANGE.0 => _ = commands.entity(entity).insert(OwnSearch::default()),
            None => {}
        }
    }
}

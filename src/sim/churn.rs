//! A stress test for the searches: turns random tiles to wall and back.

use bevy::prelude::*;
use rand::RngExt;

use super::{Level, Player, Round};
use crate::{
    chase::{Body, ChaseGrid},
    nav::{Ground, Tile},
};

/// While this resource exists, so many random tiles open or shut each second.
#[derive(Resource, Clone, Copy, Debug)]
pub struct Churn(pub u32);

pub(super) fn flip_tiles(
    (time, round, churn): (Res<Time>, Res<Round>, Res<Churn>),
    mut level: ResMut<Level>,
    mut grid: ResMut<ChaseGrid>,
    player: Single<&Body, With<Player>>,
) {
    let due_by = |seconds: f64| (seconds * f64::from(churn.0)) as u64;
    for _ in due_by(round.seconds)..due_by(round.seconds + time.delta_secs_f64()) {
        let [x, y] =
            [grid.width(), grid.height()].map(|side| level.rng.random_range(0..side as i32));
        let tile = Tile::new(x, y);
        if tile != player.tile() {
            let flipped = if grid.is_open(tile) { Ground::Wall } else { Ground::Floor };
            grid.set(tile, flipped);
        }
    }
}

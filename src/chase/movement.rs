//! The movement system: from a wanted velocity to a new position.

use bevy::prelude::*;

use super::{
    Body, ChaseGrid, Chaser, Heading, ManualMovement, centre_of, course::Course, parallel, tile_at,
};
use crate::nav::Grid;

/// About how far a chaser travels while it turns to a new heading, in tiles. Being a distance and
/// not a time, it lets fast chasers take the same bends as slow ones.
const TURNING_DISTANCE: f32 = 0.25;
/// A chaser this near a gap between two walls slips through it, in tiles.
const GAP_REACH: f32 = 0.06;

pub(super) fn walk(
    grid: Res<ChaseGrid>,
    time: Res<Time>,
    mut chasers: Query<(&Chaser, &Course, &Heading, &mut Body), Without<ManualMovement>>,
) {
    let (grid, seconds): (&Grid, _) = (&grid, time.delta_secs());
    parallel::for_each(&mut chasers, |(chaser, course, heading, mut body)| {
        let agility = (chaser.speed.max(1.0) * seconds / TURNING_DISTANCE).min(1.0);
        body.accelerate(heading.0, agility);
        if !course.clearing(grid).is_some_and(|clearing| body.glide(clearing, seconds)) {
            walk_among_walls(grid, course, &mut body, seconds);
        }
    });
}

/// Kept out of the loop, which is then small enough to be quick in the open.
#[inline(never)]
fn walk_among_walls(grid: &Grid, course: &Course, body: &mut Body, seconds: f32) {
    if !(course.squeezing && squeeze(grid, course, body, seconds)) {
        body.slide(grid, seconds);
    }
}

/// Moves right up to a wall's corner and through it. `false` if something else is in the way.
fn squeeze(grid: &Grid, course: &Course, body: &mut Body, seconds: f32) -> bool {
    let (gap, shift) = (course.gap(), body.velocity * seconds);
    let beyond = shift.length() - body.position.distance(gap);
    let position = if beyond > -GAP_REACH {
        gap.move_towards(centre_of(course.waypoint), beyond.max(0.01))
    } else {
        body.position + shift
    };
    let tile = tile_at(position);
    let clear = (tile == course.from || tile == course.waypoint) && grid.is_open(tile);
    if clear {
        body.previous = std::mem::replace(&mut body.position, position);
    }
    clear
}

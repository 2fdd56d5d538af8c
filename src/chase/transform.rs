//! Keeps `Transform`s and bodies in step.

use bevy::prelude::*;

use super::{Body, ChaseGrid, Chaser, ManualMovement};

/// The translation when the two last agreed. Any other was put there by the game.
#[derive(Component, Default)]
pub(super) struct Synced(Option<Vec2>);

pub(super) fn read(grid: Res<ChaseGrid>, mut bodies: Query<(&Transform, &mut Body, &mut Synced)>) {
    for (transform, mut body, mut synced) in &mut bodies {
        let translation = transform.translation.xy();
        if synced.0 != Some(translation) {
            *body = Body::at(grid.to_tiles(translation));
            synced.0 = Some(translation);
        }
    }
}

pub(super) fn write(
    grid: Res<ChaseGrid>,
    time: Res<Time<Fixed>>,
    mut chasers: Query<
        (&mut Transform, &Body, &mut Synced),
        (With<Chaser>, Without<ManualMovement>),
    >,
) {
    for (mut transform, body, mut synced) in &mut chasers {
        if synced.0 == Some(transform.translation.xy()) {
            let drawn = grid.to_world(body.drawn(time.overstep_fraction()));
            transform.translation = drawn.extend(transform.translation.z);
            synced.0 = Some(drawn);
        }
    }
}

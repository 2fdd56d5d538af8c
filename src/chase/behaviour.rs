//! What a chaser may do instead of running up to its target: flee, keep its distance, or wait.

use bevy::prelude::*;

use super::{
    Body, ChaseGrid, Chaser,
    target::{Shape, TargetShapes},
    tile_at,
};
use crate::nav::{Grid, Profile};

/// Makes a chaser run from its target, by route cost. It will pass the target, if that leads
/// somewhere safer than a corner.
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[reflect(Component, Default)]
pub struct Flee {
    /// It stops once the route between the two costs this much. The default is 40.
    pub safe_cost: u16,
}

impl Default for Flee {
    fn default() -> Self {
        Self { safe_cost: 40 }
    }
}

/// How near to its target a chaser is, in a straight line.
#[derive(Reflect, Clone, Copy, Debug, PartialEq)]
#[doc(alias = "range")]
pub struct Reach {
    /// In tiles, from its centre to the target's, or to the edge of a [`Footprint`](super::Footprint).
    pub distance: f32,
    /// Whether no [wall](crate::nav::Ground::Wall) may be between them.
    pub in_sight: bool,
}

impl Reach {
    /// Within `distance` tiles, even through walls.
    pub const fn within(distance: f32) -> Self {
        Self { distance, in_sight: false }
    }

    /// Within `distance` tiles, with a line of sight.
    pub const fn in_sight(distance: f32) -> Self {
        Self { distance, in_sight: true }
    }

    /// Whether `target` is within this reach of `position`.
    pub(super) fn holds(self, grid: &Grid, position: Vec2, target: &Shape) -> bool {
        let sees = || {
            let eyes = grid.terrain(Profile::default());
            eyes.line_of_sight(tile_at(position), target.nearest_tile(position))
        };
        target.offset_from(position).length() <= self.distance && (!self.in_sight || sees())
    }
}

/// Makes a chaser stop once its target is in reach. Those who come later spread round the target.
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq)]
#[reflect(Component)]
pub struct StopAt(pub Reach);

/// Makes a chaser stand, at no cost in searching, until its target is in reach. The plugin then
/// removes this component.
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq)]
#[reflect(Component)]
pub struct IdleUntil(pub Reach);

pub(super) fn wake(
    mut commands: Commands,
    grid: Res<ChaseGrid>,
    targets: TargetShapes,
    sleepers: Query<(Entity, &Chaser, &Body, &IdleUntil)>,
    mut shapes: Local<Vec<Shape>>,
) {
    let mut last_target = None;
    for (entity, chaser, body, IdleUntil(reach)) in &sleepers {
        if last_target.replace(chaser.target) != Some(chaser.target) {
            shapes.clear();
            shapes.extend(targets.of(chaser.target));
        }
        if shapes.iter().any(|shape| reach.holds(&grid, body.position, shape)) {
            commands.entity(entity).try_remove::<IdleUntil>();
        }
    }
}

//! The components that a game puts on its entities, and those that it reads back.

use bevy::prelude::*;

use super::{Body, course::Course, crowd::Ticket, transform::Synced};
use crate::nav::Moves;

/// Marks something that can be chased. The game moves it, by its `Transform` or its [`Body`].
#[derive(Component, Clone, Copy, Debug, Default)]
#[require(Body, Synced)]
pub struct ChaseTarget;

/// Chases a [`ChaseTarget`]. Chasers with the same target and rule share one search.
///
/// Any field may be changed at any time.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[require(Body, Synced, Course, Ticket, Heading, ChaseStatus)]
pub struct Chaser {
    /// Whom to chase.
    pub target: Entity,
    /// Which steps it can take.
    pub moves: Moves,
    /// The route cost it covers in a second: tiles a second, over floor.
    pub speed: f32,
}

impl Chaser {
    /// Chases `target` in eight directions, at 4 tiles a second.
    pub fn new(target: Entity) -> Self {
        Self { target, moves: Moves::Eight, speed: 4.0 }
    }
}

/// Leaves a chaser's movement to the game, which reads its [`Heading`] and moves its `Transform`.
#[derive(Component, Clone, Copy, Debug, Default)]
pub struct ManualMovement;

/// The velocity that a chaser wants, in tile space, with mud and the crowd allowed for.
///
/// Multiply it by [`ChaseGrid::world_per_tile`](super::ChaseGrid::world_per_tile) for world units.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Deref)]
pub struct Heading(pub Vec2);

/// What a chaser is doing.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum ChaseStatus {
    /// Standing until a search reaches it.
    #[default]
    Waiting,
    /// Standing, because a wall has appeared on its route, until a search finds another.
    Blocked,
    /// Following an older route while the search catches up.
    Stale,
    /// Following a cheapest route.
    Chasing,
    /// Touching its target.
    Arrived,
    /// Unable to reach its target, and going to the nearest tile that it can reach, or there.
    CutOff,
    /// Standing, because its target is gone or is not a [`ChaseTarget`].
    NoTarget,
}

impl ChaseStatus {
    /// Whether the chaser needs the search to do more.
    pub(super) fn wants_route(self) -> bool {
        matches!(self, Self::Waiting | Self::Blocked | Self::Stale)
    }
}

//! What is chased: one target or several, each a point or a rectangle of tiles.

use bevy::{ecs::system::SystemParam, prelude::*};

use super::{
    Body, Radius, tile_at,
    transform::{Placement, Synced},
};
use crate::nav::{Area, MAX_SIDE, Tile};

/// A chaser whose edge is this near a [`Footprint`] touches it, in tiles.
const FOOTPRINT_MARGIN: f32 = 0.4;

/// Marks something that can be chased. The game moves it, by its `Transform` or its [`Body`].
#[derive(Component, Reflect, Clone, Copy, Debug, Default)]
#[reflect(Component, Default)]
#[require(Body, Synced)]
pub struct ChaseTarget;

/// Makes a target one of the [`Targets`] of another entity.
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq, Eq)]
#[reflect(Component)]
#[relationship(relationship_target = Targets)]
#[require(ChaseTarget)]
pub struct TargetOf(pub Entity);

/// The entities that are a [`TargetOf`] this one. A chaser of this entity goes for whichever of
/// them is cheapest to reach, and one search serves for them all.
#[derive(Component, Reflect, Debug, Default)]
#[reflect(Component, Default)]
#[relationship_target(relationship = TargetOf)]
pub struct Targets(Vec<Entity>);

/// Makes a target cover so many columns and rows, centred on its position. They may be walls.
/// Chasers go to the nearest side, and spread round it.
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq, Eq)]
#[reflect(Component)]
#[require(ChaseTarget)]
pub struct Footprint(pub UVec2);

/// Where a target is, in tile space.
#[derive(Clone, Copy)]
pub(super) struct Shape {
    /// A single point, unless the target has a [`Footprint`].
    rect: Rect,
    /// How far beyond that it can be touched.
    pub margin: f32,
}

impl Shape {
    pub fn point(position: Vec2, radius: f32) -> Self {
        Self { rect: Rect { min: position, max: position }, margin: radius }
    }

    fn tiles(centre: Vec2, size: UVec2) -> Self {
        let size = size.clamp(UVec2::ONE, UVec2::splat(MAX_SIDE)).as_vec2();
        let min = (centre - size / 2.0).round();
        Self { rect: Rect { min, max: min + size }, margin: FOOTPRINT_MARGIN }
    }

    #[inline]
    pub fn is_point(&self) -> bool {
        self.rect.min.x == self.rect.max.x
    }

    /// From `position` to the nearest point of the shape.
    #[inline]
    pub fn offset_from(&self, position: Vec2) -> Vec2 {
        position.max(self.rect.min).min(self.rect.max) - position
    }

    /// A point's tile, or the tile beside a footprint that is nearest to `position`.
    #[inline]
    pub fn nearest_tile(&self, position: Vec2) -> Tile {
        let beside = if self.is_point() { 0.0 } else { 0.5 };
        tile_at(position.max(self.rect.min - beside).min(self.rect.max + beside))
    }

    /// Where routes to it end. A footprint may be solid, so the tiles along its sides count.
    pub fn areas(&self) -> impl Iterator<Item = Area> + use<> {
        let grown = |by: Vec2| Area::new(tile_at(self.rect.min - by), tile_at(self.rect.max + by));
        if self.is_point() {
            [Some(grown(Vec2::ZERO)), None]
        } else {
            [Some(grown(vec2(0.5, -0.5))), Some(grown(vec2(-0.5, 0.5)))]
        }
        .into_iter()
        .flatten()
    }
}

#[derive(SystemParam)]
pub(super) struct TargetShapes<'w, 's> {
    sets: Query<'w, 's, &'static Targets>,
    targets: Query<
        'w,
        's,
        (&'static Body, Option<&'static Radius>, Option<&'static Footprint>, Placement),
        With<ChaseTarget>,
    >,
}

impl TargetShapes<'_, '_> {
    /// All that a chaser of `target` may go for: that entity itself, and its [`Targets`].
    pub fn of(&self, target: Entity) -> impl Iterator<Item = Shape> {
        let members = self.sets.get(target).into_iter().flat_map(|targets| targets.iter());
        let targets = self.targets.iter_many(std::iter::once(target).chain(members)).matched();
        let placed = targets
            .filter(|(body, .., placement)| placement.is_read() && body.position.is_finite());
        placed.map(|(body, radius, footprint, _)| match footprint {
            Some(&Footprint(size)) => Shape::tiles(body.position, size),
            None => Shape::point(body.position, radius.map_or(Radius::USUAL, |r| r.get())),
        })
    }
}

//! Something that stands on the grid and cannot pass through its walls.

use bevy::prelude::*;

use super::{collision::Collider, tile_at};
use crate::nav::{Grid, Profile, Terrain, Tile};

/// A place and a velocity in tile space: x runs right, y runs down, and a tile is 1 wide.
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq)]
#[reflect(Component, Default)]
pub struct Body {
    /// Where the body is, as of the last fixed step.
    pub position: Vec2,
    /// Tiles a second.
    pub velocity: Vec2,
    pub(super) previous: Vec2,
}

impl Body {
    /// A body at rest.
    pub fn at(position: Vec2) -> Self {
        Self { position, velocity: Vec2::ZERO, previous: position }
    }

    /// The tile under the body's centre.
    #[inline]
    pub fn tile(&self) -> Tile {
        tile_at(self.position)
    }

    /// Where to draw the body, this `fraction` of the way through a fixed step.
    #[inline]
    pub fn drawn(&self, fraction: f32) -> Vec2 {
        self.previous + (self.position - self.previous) * fraction
    }

    /// Takes the velocity this `share` of the way to `wanted`.
    #[inline]
    pub fn accelerate(&mut self, wanted: Vec2, share: f32) {
        // The last of the gap is dropped, before it becomes a slow subnormal float.
        let gap = (self.velocity - wanted) * (1.0 - share);
        self.velocity = wanted + Vec2::select(gap.abs().cmpgt(Vec2::splat(1e-4)), gap, Vec2::ZERO);
    }

    /// Moves by its velocity for `seconds`, sliding along walls and round their corners.
    /// A body that is inside a wall first steps out of it.
    pub fn slide(&mut self, grid: &Grid, seconds: f32) {
        self.slide_on(grid.terrain(Profile::default()), seconds);
    }

    /// Like [`slide`](Self::slide), where the walls are whatever the terrain's profile forbids.
    pub fn slide_on(&mut self, terrain: Terrain, seconds: f32) {
        let radius = Radius::USUAL + f32::from(terrain.profile().size() - 1) / 2.0;
        Collider::new(terrain, radius).slide(self, seconds);
    }
}

/// How far a chaser or a target reaches from its centre, in tiles: from 0.1 to 2, and 0.3 without
/// this component.
///
/// A chaser takes only gaps at least twice this wide, and pushes smaller chasers aside.
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq)]
#[reflect(Component, Default)]
#[doc(alias = "size", alias = "clearance")]
pub struct Radius(pub f32);

impl Default for Radius {
    fn default() -> Self {
        Self(Self::USUAL)
    }
}

impl Radius {
    pub(super) const USUAL: f32 = 0.3;
    pub(super) const LEAST: f32 = 0.1;
    const MOST: f32 = Profile::MAX_SIZE as f32 / 2.0;

    /// The radius, within its limits.
    #[inline]
    pub(super) fn get(self) -> f32 {
        if self.0.is_nan() { Self::USUAL } else { self.0.clamp(Self::LEAST, Self::MOST) }
    }

    /// The width of the narrowest gap that it fits, in tiles.
    #[inline]
    pub fn size(self) -> u8 {
        // Rounds up, without a call into the maths library.
        (2.0 * self.get() + 0.999) as u8
    }
}

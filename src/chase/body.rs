//! Something that stands on the grid and cannot pass through its walls.

use bevy::prelude::*;

use super::{centre_of, tile_at};
use crate::nav::{Grid, Profile, Tile};

/// How far a body's centre keeps from walls, in tiles.
const RADIUS: f32 = 0.3;
/// The longest move between two looks at the walls, in tiles.
const LONGEST_HOP: f32 = 0.25;

/// A place and a velocity in tile space: x runs right, y runs down, and a tile is 1 wide.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq)]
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
        self.previous.lerp(self.position, fraction)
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
    #[inline]
    pub fn slide(&mut self, grid: &Grid, seconds: f32) {
        let shift = self.velocity * seconds;
        self.previous = self.position;
        // A hop is shorter than the radius, so one that ends clear of the walls has met none.
        if shift.length_squared() < LONGEST_HOP.powi(2) && has_room(grid, self.position + shift) {
            self.position += shift;
        } else if grid.is_open(self.tile()) || self.leave_wall(grid) {
            let hops = (shift.length() / LONGEST_HOP) as u16;
            for _ in 0..=hops {
                self.position = hop(grid, self.position, shift / (f32::from(hops) + 1.0));
            }
        }
    }

    /// Moves by its velocity for `seconds` if that keeps it well inside the three tiles by three
    /// around `clearing`, which must all be open. `false` if it has not moved.
    #[inline]
    pub(super) fn glide(&mut self, clearing: Tile, seconds: f32) -> bool {
        let (centre, position) = (centre_of(clearing), self.position + self.velocity * seconds);
        let reach = (position - centre).abs().max((self.position - centre).abs());
        let inside = reach.max_element() < 1.5 - RADIUS;
        if inside {
            self.previous = std::mem::replace(&mut self.position, position);
        }
        inside
    }

    /// Steps to the open tile nearest to where it was going. `false` if there is none at all.
    #[cold]
    fn leave_wall(&mut self, grid: &Grid) -> bool {
        let (tile, wish) = (self.tile(), self.position + self.velocity.clamp_length_max(0.4));
        let distance = |tile: &Tile| centre_of(*tile).distance_squared(wish);
        let sides = [(1, 0), (0, 1), (-1, 0), (0, -1)].into_iter();
        let beside = (sides.filter(|_| grid.contains(tile)).map(|(dx, dy)| tile.offset(dx, dy)))
            .filter(|&side| grid.is_open(side))
            .min_by(|a, b| distance(a).total_cmp(&distance(b)));
        let Some(open) = beside.or_else(|| grid.terrain(Profile::default()).nearest_open(tile))
        else {
            return false;
        };
        let (centre, leeway) = (centre_of(open), Vec2::splat(0.5 - RADIUS));
        self.position = self.position.clamp(centre - leeway, centre + leeway);
        self.previous = self.position;
        true
    }
}

/// Whether no wall is within [`RADIUS`] of `position` along either axis.
#[inline]
fn has_room(grid: &Grid, position: Vec2) -> bool {
    let tile = tile_at(position);
    let offset = position - centre_of(tile);
    let side = |offset: f32| i32::from(offset > 0.5 - RADIUS) - i32::from(offset < RADIUS - 0.5);
    grid.terrain(Profile::default()).is_open_towards(tile, side(offset.x), side(offset.y))
}

/// One short move from an open tile to an open tile.
fn hop(grid: &Grid, mut position: Vec2, shift: Vec2) -> Vec2 {
    // One axis at a time, so that the centre never enters a wall or slips between two.
    for along in [shift.with_y(0.0), shift.with_x(0.0)] {
        if grid.is_open(tile_at(position + along)) {
            position += along;
        }
    }

    // Then back off from the walls in the nearest quarter of the tile. Every push is towards the
    // tile's own centre, so it cannot leave the tile.
    let tile = tile_at(position);
    let offset = position - centre_of(tile);
    let side = offset.signum();
    let gap = 0.5 - offset.abs();
    let is_wall = |dx: f32, dy: f32| !grid.is_open(tile.offset(dx as i32, dy as i32));
    let walls = BVec2::new(is_wall(side.x, 0.0), is_wall(0.0, side.y));
    let overlap = if walls.any() {
        Vec2::select(walls, (RADIUS - gap).max(Vec2::ZERO), Vec2::ZERO)
    } else if is_wall(side.x, side.y) {
        gap.normalize_or(Vec2::X) * (RADIUS - gap.length()).max(0.0)
    } else {
        Vec2::ZERO
    };
    // Gently, so that a body which has squeezed through a gap oozes out of it.
    position - side * overlap.clamp_length_max(shift.length() + 0.01)
}

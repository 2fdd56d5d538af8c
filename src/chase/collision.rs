//! Collision with walls, by sliding along one axis at a time.
//!
//! This works in *configuration space*. A body N tiles wide is named by its top left tile, and a
//! [`Terrain`] says where that tile may be. So any body is a small disc in the middle of that tile,
//! at its *anchor*.

use bevy::prelude::*;

use super::{Body, centre_of, tile_at};
use crate::nav::{Terrain, Tile};

/// The longest move between two looks at the walls, in tiles.
const LONGEST_HOP: f32 = 0.25;
/// The longest move in one step, in tiles, which bounds the work.
const LONGEST_MOVE: f32 = 64.0;
/// The largest disc, which leaves a little play in a gap that the body only just fits.
const LARGEST_DISC: f32 = 0.48;
/// A body this near a gap between two walls' corners slips through it, in tiles.
const GAP_REACH: f32 = 0.06;

/// The walls as one body meets them.
#[derive(Clone, Copy)]
pub(super) struct Collider<'a> {
    pub terrain: Terrain<'a>,
    /// From the anchor to the body's centre, along each axis.
    pub offset: f32,
    /// How far the anchor keeps from closed tiles.
    pub disc: f32,
}

/// From the anchor of a body `size` tiles wide to its centre, along each axis.
#[inline]
pub(super) fn anchor_offset(size: u8) -> f32 {
    f32::from(size - 1) * 0.5
}

impl<'a> Collider<'a> {
    #[inline]
    pub fn new(terrain: Terrain<'a>, radius: f32) -> Self {
        let offset = anchor_offset(terrain.profile().size());
        Self { terrain, offset, disc: (radius - offset).min(LARGEST_DISC) }
    }

    /// Moves `body` by its velocity for `seconds`. If it is in a wall, it first steps out.
    /// Returns whether it is sure to have touched no wall.
    #[inline(always)]
    pub fn slide(&self, body: &mut Body, seconds: f32) -> bool {
        let shift = body.velocity * seconds;
        let anchor = body.position - self.offset;
        body.previous = body.position;
        // A move that is shorter than the disc's radius, and ends clear of the walls, has met none.
        let is_clear =
            shift.length_squared() < self.disc * self.disc && self.has_room(anchor + shift);
        if is_clear {
            body.position += shift;
        } else {
            self.slide_along_walls(body, shift);
        }
        is_clear
    }

    #[inline(never)]
    fn slide_along_walls(&self, body: &mut Body, shift: Vec2) {
        if !shift.is_finite() {
            body.velocity = Vec2::ZERO;
            return;
        }
        let mut anchor = body.position - self.offset;
        if !self.terrain.is_open(tile_at(anchor)) {
            let Some(free) = self.way_out(anchor, body.velocity) else { return };
            anchor = free;
            body.previous = anchor + self.offset;
        }
        let shift = shift.clamp_length_max(LONGEST_MOVE);
        let hops = (shift.length() / LONGEST_HOP) as u16;
        for _ in 0..=hops {
            anchor = self.hop(anchor, shift / (f32::from(hops) + 1.0));
        }
        body.position = anchor + self.offset;
    }

    /// Moves `body` right up to the corner between two diagonal tiles, and through it. `false` if
    /// something else is in the way.
    pub fn squeeze(&self, body: &mut Body, from: Tile, to: Tile, seconds: f32) -> bool {
        let gap = centre_of(from).midpoint(centre_of(to));
        let shift = body.velocity * seconds;
        let start = body.position - self.offset;
        let beyond = shift.length() - start.distance(gap);
        let end = if beyond > -GAP_REACH {
            gap.move_towards(centre_of(to), beyond.max(0.01))
        } else {
            start + shift
        };
        let is_on_the_way = |anchor| [from, to].contains(&tile_at(anchor));
        let is_free =
            is_on_the_way(start) && is_on_the_way(end) && self.terrain.is_open(tile_at(end));
        if is_free {
            body.previous = body.position;
            body.position = end + self.offset;
        }
        is_free
    }

    /// A rectangle of places for the centre of `body`, which is on an open tile, that are clear of
    /// the walls. Where a wall's corner forces a choice, it reaches the way that the body leans.
    #[inline]
    pub fn clearing(&self, body: &Body) -> Rect {
        let tile = tile_at(body.position - self.offset);
        let centre = centre_of(tile) + self.offset;
        if self.terrain.is_plain(tile) {
            return Rect { min: centre - (1.5 - self.disc), max: centre + (1.5 - self.disc) };
        }
        let is_open = |dx, dy| self.terrain.is_open_towards(tile, dx, dy);
        let lean = body.position - centre;
        let mut across = [is_open(-1, 0), is_open(1, 0)];
        let mut down = [is_open(0, -1), is_open(0, 1)];
        for (column, dx, row, dy) in [(0, -1, 0, -1), (1, 1, 0, -1), (0, -1, 1, 1), (1, 1, 1, 1)] {
            let is_corner = across[column] & down[row] & !is_open(dx, dy);
            let prefers_across = lean.x * dx as f32 > lean.y * dy as f32;
            across[column] &= !is_corner | prefers_across;
            down[row] &= !is_corner | !prefers_across;
        }
        let reach =
            |side: usize| Vec2::from(BVec2::new(across[side], down[side])) + 0.5 - self.disc;
        Rect { min: centre - reach(0), max: centre + reach(1) }
    }

    /// A place on the open tile nearest to where the body was going.
    #[cold]
    fn way_out(&self, anchor: Vec2, velocity: Vec2) -> Option<Vec2> {
        let tile = tile_at(anchor);
        let wish = anchor + velocity.clamp_length_max(0.4);
        let distance = |tile: &Tile| centre_of(*tile).distance_squared(wish);
        let is_on_grid = self.terrain.grid().contains(tile);
        let beside = (tile.sides().into_iter())
            .filter(|&side| is_on_grid && self.terrain.is_open(side))
            .min_by(|a, b| distance(a).total_cmp(&distance(b)));
        let centre = centre_of(beside.or_else(|| self.terrain.nearest_open(tile))?);
        let leeway = 0.5 - self.disc.max(0.05);
        Some(anchor.max(centre - leeway).min(centre + leeway))
    }

    /// Whether no wall is within the disc's radius of `anchor` along either axis.
    #[inline]
    fn has_room(&self, anchor: Vec2) -> bool {
        let tile = tile_at(anchor);
        let offset = anchor - centre_of(tile);
        let leeway = 0.5 - self.disc;
        let side = |offset: f32| i32::from(offset > leeway) - i32::from(offset < -leeway);
        self.terrain.is_open_towards(tile, side(offset.x), side(offset.y))
    }

    /// One short move from an open tile to an open tile.
    fn hop(&self, mut anchor: Vec2, shift: Vec2) -> Vec2 {
        // One axis at a time, so that the anchor never enters a wall or slips between two.
        for along in [shift.with_y(0.0), shift.with_x(0.0)] {
            if self.terrain.is_open(tile_at(anchor + along)) {
                anchor += along;
            }
        }

        // Then back off from the walls in the nearest quarter of the tile. Every push is towards
        // the tile's own centre, so it cannot leave the tile.
        let tile = tile_at(anchor);
        let offset = anchor - centre_of(tile);
        let side = offset.signum();
        let gap = 0.5 - offset.abs();
        let is_wall = |dx: f32, dy: f32| !self.terrain.is_open(tile.offset(dx as i32, dy as i32));
        let walls = BVec2::new(is_wall(side.x, 0.0), is_wall(0.0, side.y));
        let overlap = if walls.any() {
            Vec2::select(walls, (self.disc - gap).max(Vec2::ZERO), Vec2::ZERO)
        } else if is_wall(side.x, side.y) {
            gap.normalize_or(Vec2::X) * (self.disc - gap.length()).max(0.0)
        } else {
            Vec2::ZERO
        };
        // Gently, so that a body which has squeezed through a gap does not jump out of it.
        anchor - side * overlap.clamp_length_max(shift.length() + 0.01)
    }
}

//! The spatial hash of one class of size, and how its cells lie over the grid.

use bevy::prelude::*;

use super::{Queue, spatial_hash::SpatialHash};
use crate::{
    chase::{
        Radius,
        grid::{WHOLE_LIMIT, whole},
    },
    nav::{Grid, MAX_SIDE},
};

/// Bodies push each other apart when closer than this many times the sum of their radii.
pub(super) const SPACING: f32 = 1.2;
/// A cell is this many radii wide: twice the distance at which equals push, so that everyone in
/// reach is in a block of two by two.
const CELL_RADII: f32 = 4.0 * SPACING;
/// The most cells along a side of the grid, with the margin.
const MOST_CELLS: f32 = MAX_SIDE as f32 / (Radius::LEAST * CELL_RADII) + 4.0;
const _: () = assert!(MOST_CELLS < WHOLE_LIMIT && MOST_CELLS * MOST_CELLS < u32::MAX as f32);

/// The cells have a margin round the grid, which takes in whoever is off it.
#[derive(Default)]
pub(super) struct Layer {
    pub hash: SpatialHash,
    /// That of its largest body, in tiles.
    pub radius: f32,
    cells_per_tile: f32,
    columns: u32,
    /// The furthest position, in cells.
    limit: Vec2,
}

impl Layer {
    /// Empties the layer, and makes room for `count` bodies of at most this `radius`.
    pub fn clear(&mut self, grid: &Grid, radius: f32, count: usize) {
        self.radius = radius;
        self.cells_per_tile = (radius * CELL_RADII).recip();
        let size = UVec2::new(grid.width(), grid.height()).as_vec2();
        self.limit = (size * self.cells_per_tile).ceil() + 2.0;
        self.columns = self.limit.x as u32 + 1;
        self.hash.clear(count, self.columns as usize * (self.limit.y as usize + 1));
    }

    /// Lists a body, and returns its slot in its cell.
    #[inline]
    pub fn insert(&mut self, position: Vec2, queue: Queue) -> u8 {
        let point = self.in_cells(position);
        let cell = wholes(point);
        let fine = wholes((point - cell.as_ivec2().as_vec2()) * 256.0);
        self.hash.insert(self.id(cell), [fine.x as u8, fine.y as u8, queue.goal, queue.directions])
    }

    /// Starts to fetch the cell at `position` into the cache.
    #[inline]
    pub fn prefetch_cell(&self, position: Vec2) {
        self.hash.prefetch(self.id(wholes(self.in_cells(position))));
    }

    /// Starts to fetch both rows of the block of cells round `position`.
    #[inline]
    pub fn prefetch_block(&self, position: Vec2) {
        let first = self.id(wholes(self.in_cells(position) - 0.5));
        self.hash.prefetch(first);
        self.hash.prefetch(first + self.columns);
    }

    #[inline]
    pub fn id(&self, cell: UVec2) -> u32 {
        cell.y * self.columns + cell.x
    }

    /// A position in cells. The block of two by two round it is always within the margin.
    #[inline]
    pub fn in_cells(&self, position: Vec2) -> Vec2 {
        (position * self.cells_per_tile + 1.0).max(Vec2::splat(0.5)).min(self.limit)
    }
}

#[inline]
pub(super) fn wholes(point: Vec2) -> UVec2 {
    UVec2::new(whole(point.x), whole(point.y))
}

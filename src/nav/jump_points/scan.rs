//! Straight scans to the next corner, dead end or change of ground.

use crate::nav::{
    Grid, Moves, Tile,
    direction::Direction,
    grid::{BitOrder, JumpBits},
};

/// What all the straight scans with one heading share. A diagonal scan looks it up once.
#[derive(Clone, Copy)]
pub struct StraightScan<'a> {
    pub heading: Direction,
    jump_bits: &'a JumpBits,
    order: BitOrder,
    index_step: isize,
}

impl<'a> StraightScan<'a> {
    #[inline(always)]
    pub fn new(grid: &'a Grid, moves: Moves, heading: Direction) -> Self {
        let (jump_bits, index_step) = (grid.jump_bits(), grid.index_step(heading));
        Self { heading, jump_bits, order: jump_bits.order(moves, heading), index_step }
    }

    /// The steps from `from` to the next stop, at most `limit`.
    #[inline(always)]
    pub fn run(self, from: Tile, limit: u32) -> u32 {
        self.jump_bits.run(self.order.bit(from), limit)
    }

    /// The steps from `from` to `to`, or more than any run if `to` is not straight ahead.
    #[inline(always)]
    pub fn steps(self, from: Tile, to: Tile) -> u32 {
        self.order.bit(to).wrapping_sub(self.order.bit(from))
    }

    /// The [`Grid::index`] so many `steps` on from `index`.
    #[inline(always)]
    pub fn walk(self, index: usize, steps: u32) -> usize {
        index.wrapping_add_signed(self.index_step * steps as isize)
    }
}

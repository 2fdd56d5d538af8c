//! Straight runs to the next corner, dead end or mud.

use super::{
    Grid, Moves, Tile,
    direction::Direction,
    lanes::{Lane, Lanes},
};

/// What all the ribs with one heading share. A spine looks it up once.
#[derive(Clone, Copy)]
pub(super) struct Rib<'a> {
    pub heading: Direction,
    lanes: &'a Lanes,
    lane: Lane,
    index_step: isize,
}

impl<'a> Rib<'a> {
    #[inline(always)]
    pub fn new(grid: &'a Grid, moves: Moves, heading: Direction) -> Self {
        let (lanes, index_step) = (grid.lanes(), grid.index_step(heading));
        Self { heading, lanes, lane: lanes.lane(moves, heading), index_step }
    }

    /// The steps from `from` to the next stop, at most `limit`.
    #[inline(always)]
    pub fn run(self, from: Tile, limit: u32) -> u32 {
        self.lanes.run(self.lane.bit(from), limit)
    }

    /// The steps from `from` to `to`, or more than any run if `to` is not straight ahead.
    #[inline(always)]
    pub fn steps(self, from: Tile, to: Tile) -> u32 {
        self.lane.bit(to).wrapping_sub(self.lane.bit(from))
    }

    /// The [`Grid::index`] so many `steps` on from `index`.
    #[inline(always)]
    pub fn walk(self, index: usize, steps: u32) -> usize {
        index.wrapping_add_signed(self.index_step * steps as isize)
    }
}

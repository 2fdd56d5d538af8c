//! One route, by a flood that is [tilted](super::tilt) towards its far end.

use super::{Depth, Flood, aim::Towards, slope::downhill};
use crate::nav::{Grid, Moves, Tile, moves::Units};

/// A* over patches. It does not mind how many corners there are, or where floor meets mud.
#[derive(Clone, Default)]
pub struct Stream {
    pub flood: Flood,
    moves: Moves,
    root: Tile,
    goal: Tile,
}

impl Stream {
    /// Begins a search from `root` to `goal`, which must be open.
    pub fn begin(&mut self, grid: &Grid, moves: Moves, root: Tile, goal: Tile) {
        (self.moves, self.root, self.goal) = (moves, root, goal);
        self.flood.drain(grid);
        self.flood.open_spring(grid, root, 1);
    }

    /// Whether there is a route, once the search is over.
    pub fn advance(&mut self, grid: &Grid, steps: &mut u32) -> Option<bool> {
        let finished = self.flood.pour(grid, self.moves, Towards(self.goal), steps);
        finished.then(|| self.cost(grid, self.goal).is_some())
    }

    /// The cost of the best known way between `tile` and the root.
    pub fn cost(&self, grid: &Grid, tile: Tile) -> Option<Units> {
        Some(self.depth(grid, tile)).filter(|depth| depth.spring() == 1).map(Depth::cost)
    }

    /// The tile after `tile` on the way back to the root. `None` if an edit has blocked it.
    pub fn trace(&self, grid: &Grid, tile: Tile) -> Option<Tile> {
        let depth = |tile| self.depth(grid, tile);
        Some(downhill(grid, self.moves, tile, depth(tile), depth)?.walk(tile, 1))
    }

    /// The flood's depths count f from the root's. This takes h out again.
    #[inline]
    fn depth(&self, grid: &Grid, tile: Tile) -> Depth {
        let h = |tile| self.moves.distance(tile, self.goal);
        Depth(self.flood.depth(grid, tile).0.saturating_add(h(self.root)) - h(tile))
    }
}

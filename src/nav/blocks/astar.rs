//! Block A*: one route, by a block search with a [potential](super::potential).

use super::{BlockSearch, RegionCost, settled::first_step, strategy::AStar};
use crate::nav::{Area, Terrain, Tile, metric::Units};

/// It serves any profile, and does not mind how many corners there are or where grounds meet.
#[derive(Clone, Default)]
pub struct BlockAStar {
    pub search: BlockSearch,
    root: Tile,
    goal: Tile,
}

impl BlockAStar {
    /// A search that treats `places` as closed. It can say whether there is a route, but not trace it.
    pub fn avoiding(places: Area) -> Self {
        let search = BlockSearch { avoided: Some(places), ..BlockSearch::default() };
        Self { search, root: Tile::default(), goal: Tile::default() }
    }

    /// Begins a search from `root` to `goal`, which must be open.
    pub fn begin(&mut self, terrain: Terrain, root: Tile, goal: Tile) {
        self.root = root;
        self.goal = goal;
        self.search.clear(terrain.grid());
        self.search.begin(terrain.grid(), [root], 1);
    }

    /// Whether there is a route, once the search is over.
    pub fn advance(&mut self, terrain: Terrain, steps: &mut u32) -> Option<bool> {
        let finished =
            self.search.advance_by(terrain, terrain.grid().blocks(), AStar(self.goal), steps);
        finished.then(|| self.cost(terrain, self.goal).is_some())
    }

    /// The cost of the best known way between `tile` and the root.
    pub fn cost(&self, terrain: Terrain, tile: Tile) -> Option<Units> {
        Some(self.g(terrain, tile)).filter(|g| g.region() == 1).map(RegionCost::cost)
    }

    /// The tile after `tile` on the way back to the root. `None` if an edit has blocked it.
    pub fn trace(&self, terrain: Terrain, tile: Tile) -> Option<Tile> {
        let g = |tile| self.g(terrain, tile);
        Some(first_step(terrain, tile, g(tile), g)?.walk(tile, 1))
    }

    /// The pages count f from the root's. This takes h out again.
    #[inline]
    fn g(&self, terrain: Terrain, tile: Tile) -> RegionCost {
        let h = |tile| terrain.profile().metric().distance(tile, self.goal);
        RegionCost(self.search.cost(terrain.grid(), tile).0.saturating_add(h(self.root)) - h(tile))
    }
}

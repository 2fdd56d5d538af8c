//! Looking into a router's search, to draw it or to measure it.

use super::{Phase, Router, Way};
use crate::nav::{Grid, Method, Tile, corners::Corners, method::Tuned, search::Plan};

/// What a search knows about a tile, in steps over floor.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Score {
    /// The cost of the best known way between the tile and the goal, where the search began.
    pub g: f64,
    /// The heuristic's bound on the rest of the way, to the start.
    pub h: f64,
}

impl Router {
    /// Tiles, corners and patches expanded by this router so far, over all its searches.
    pub fn expanded(&self) -> u64 {
        let corners = self.index.as_ref().and_then(|index| index.corners.as_ref());
        self.search.expanded() + self.stream.flood.expanded() + corners.map_or(0, Corners::expanded)
    }

    /// The tiles on the open list. A search over a prepared graph of corners shows none.
    pub fn frontier(&self, grid: &Grid) -> impl Iterator<Item = Tile> {
        let tiles = (self.way == Way::Tiles).then(|| self.search.frontier(grid));
        let patches = (self.way == Way::Patches).then(|| self.stream.flood.frontier(grid));
        tiles.into_iter().flatten().chain(patches.into_iter().flatten())
    }

    /// The score of `tile`, if the current search has reached it and is not over such a graph.
    pub fn score(&self, grid: &Grid, tile: Tile) -> Option<Score> {
        if self.phase == Phase::Asked || self.revision.is_none() || !grid.contains(self.from) {
            return None;
        }
        let moves = self.route.moves;
        let g = match self.way {
            Way::Tiles => self.search.cost(grid, tile)?,
            Way::Patches => self.stream.cost(grid, tile)?,
            Way::Corners => return None,
        };
        let h = match (self.method, self.way) {
            (Method::Dijkstra, _) => 0,
            (Method::Tuned, Way::Tiles) => {
                let landmarks = self.index.as_ref().map(|index| &index.landmarks);
                Tuned::new(grid, landmarks, self.from).priority(moves, tile, grid.index(tile), 0)
            }
            _ => moves.distance(tile, self.from),
        };
        Some(Score { g: moves.in_tiles(g), h: moves.in_tiles(h) })
    }

    /// The memory that the router holds.
    pub fn bytes(&self) -> usize {
        let index = self.index.as_ref().map_or(0, |index| {
            index.landmarks.bytes() + index.corners.as_ref().map_or(0, Corners::bytes)
        });
        self.search.bytes() + self.stream.flood.bytes() + index
    }
}

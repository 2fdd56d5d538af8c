//! Looking into a router's search, to draw it or to measure it.

use super::{Engine, Phase, Router};
use crate::nav::{Grid, Tile, jump_points::Estimate, metric::Metric};

/// What a search knows about a tile, in steps over floor.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Score {
    /// The cost of the best known way between the tile and where the search began. That is the
    /// goal for [`Method::Tuned`](super::Method::Tuned), and the start for the others.
    pub g: f64,
    /// The heuristic's bound on the rest of the way.
    pub h: f64,
}

impl Router {
    /// Tiles, jump points and blocks expanded by this router so far, over all its searches.
    pub fn expanded(&self) -> u64 {
        self.jumps.expanded()
            + self.blocks.search.expanded()
            + self.textbook.expanded()
            + self.index.expanded()
    }

    /// The tiles on the open list. A search over a prepared graph shows none.
    pub fn frontier(&self, grid: &Grid) -> impl Iterator<Item = Tile> {
        let jumps = (self.engine == Engine::JumpPoints).then(|| self.jumps.frontier(grid));
        let blocks = (self.engine == Engine::Blocks).then(|| self.blocks.search.frontier(grid));
        let tiles = (self.engine == Engine::Textbook).then(|| self.textbook.frontier());
        (jumps.into_iter().flatten())
            .chain(blocks.into_iter().flatten())
            .chain(tiles.into_iter().flatten())
    }

    /// The score of `tile`, if the current search has reached it and is not over such a graph.
    pub fn score(&self, grid: &Grid, tile: Tile) -> Option<Score> {
        if self.phase == Phase::Asked
            || self.revision.is_none()
            || self.size != (grid.width(), grid.height())
        {
            return None;
        }
        let profile = self.route.profile;
        let (metric, g, h) = match self.engine {
            Engine::JumpPoints => {
                let (metric, g) = (Metric::fine(profile.moves()), self.jumps.cost(grid, tile)?);
                let landmarks = self.index.landmarks(profile.moves());
                let estimate = Estimate::new(grid, landmarks, self.from);
                (metric, g, estimate.from(metric, tile))
            }
            Engine::Blocks => {
                let g = self.blocks.cost(grid.terrain(profile), tile)?;
                (profile.metric(), g, profile.metric().distance(tile, self.from))
            }
            Engine::Textbook => {
                return self.textbook.node(tile).map(|node| Score { g: node.g, h: node.h });
            }
            Engine::JumpGraph => return None,
        };
        Some(Score { g: metric.in_tiles(g), h: metric.in_tiles(h) })
    }

    /// The tile from which `tile` was reached, if the method is one that goes tile by tile.
    pub fn parent(&self, tile: Tile) -> Option<Tile> {
        let is_current = self.engine == Engine::Textbook && self.phase != Phase::Asked;
        self.textbook.parent(tile).filter(|_| is_current && self.revision.is_some())
    }

    /// The memory that the router holds.
    pub fn bytes(&self) -> usize {
        self.jumps.bytes() + self.blocks.search.bytes() + self.textbook.bytes() + self.index.bytes()
    }
}

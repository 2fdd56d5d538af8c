//! The settings of a point-to-point search over tiles.

use super::{
    Grid, Moves, Tile,
    landmarks::{Distances, Landmarks},
    moves::Units,
    search::{Plan, Stride},
};

/// A setting of the search loop. All but `Tuned` are there to be compared with it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Method {
    /// A* that jumps from corner to corner, and gains from [`Router::prepare`](super::Router::prepare).
    /// Where there is no room to jump, it relaxes 8×8 tiles at a time.
    #[default]
    Tuned,
    /// A* tile by tile, ranked by g + h.
    AStar,
    /// Tile by tile, ranked by g alone.
    Dijkstra,
    /// Tile by tile, ranked by h alone. Its route need not be a cheapest one.
    Greedy,
}

/// [`Method::Tuned`].
pub(super) struct Tuned<'a> {
    goal: Tile,
    /// The landmarks, and the goal's distances to them.
    landmarks: Option<(&'a Landmarks, Distances)>,
}

impl<'a> Tuned<'a> {
    pub fn new(grid: &Grid, landmarks: Option<&'a Landmarks>, goal: Tile) -> Self {
        Self { goal, landmarks: landmarks.map(|all| (all, *all.of(grid.index(goal)))) }
    }
}

impl Plan for Tuned<'_> {
    const STRIDE: Stride = Stride::Jump;

    fn goal(&self) -> Tile {
        self.goal
    }

    #[inline(always)]
    fn priority(&self, moves: Moves, tile: Tile, index: usize, cost: Units) -> Units {
        let bound = match &self.landmarks {
            Some((landmarks, goal)) => landmarks.bound(landmarks.of(index), goal),
            None => 0,
        };
        cost + moves.distance(tile, self.goal).max(bound)
    }
}

/// Stretches the textbook methods' priorities over more buckets, so that they expand each tile
/// once, in a textbook's order.
const STRETCH: Units = 64;

/// The methods that go tile by tile.
pub(super) struct Textbook {
    pub goal: Tile,
    pub method: Method,
}

impl Plan for Textbook {
    const STRIDE: Stride = Stride::Step;

    fn goal(&self) -> Tile {
        self.goal
    }

    fn priority(&self, moves: Moves, tile: Tile, _: usize, cost: Units) -> Units {
        STRETCH
            * match self.method {
                Method::Dijkstra => cost,
                Method::Greedy => moves.distance(tile, self.goal),
                Method::AStar | Method::Tuned => cost + moves.distance(tile, self.goal),
            }
    }

    fn arrived(&self, cost: Units) -> Units {
        if self.method == Method::Greedy { 0 } else { STRETCH * cost }
    }

    fn relabels(&self) -> bool {
        self.method != Method::Greedy
    }
}

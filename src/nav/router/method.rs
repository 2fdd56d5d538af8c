//! The choice between the fastest search and a textbook one.

use crate::nav::{Algorithm, Heuristic, Moves};

/// How a [`Router`](super::Router) searches. All but `Tuned` are there to be compared with it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Method {
    /// Jump point search, which gains from [`Router::prepare`](super::Router::prepare). Where there
    /// is no room to jump, block A*.
    #[default]
    Tuned,
    /// A* tile by tile, ranked by g + h.
    AStar,
    /// Tile by tile, ranked by g alone.
    Dijkstra,
    /// Tile by tile, ranked by h alone. Its route need not be a cheapest one.
    Greedy,
}

impl Method {
    /// The textbook algorithm that is nearest to this method.
    pub(super) fn algorithm(self, moves: Moves) -> Algorithm {
        let heuristic = Heuristic::exact_for(moves);
        match self {
            Self::Tuned => Algorithm::JumpPoints,
            Self::AStar => Algorithm::AStar { heuristic, weight: 1.0 },
            Self::Dijkstra => Algorithm::Dijkstra,
            Self::Greedy => Algorithm::Greedy(heuristic),
        }
    }
}

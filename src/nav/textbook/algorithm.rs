//! The settings of a textbook search.

use crate::nav::{
    Moves, Tile,
    metric::{Metric, Units},
};

/// Lengths so fine that only true ties are ties: √2 is 665857/470832, doubled so that means are whole.
pub const fn metric(moves: Moves) -> Metric {
    const OCTILE: Metric = Metric { straight: 2 * 470_832, diagonal: 2 * 665_857 };
    Metric::new(moves, OCTILE.straight, OCTILE)
}

/// A guess at the cost from a tile to the goal: a distance that ignores walls and costs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Heuristic {
    /// No guess at all.
    Zero,
    /// Columns plus rows.
    Manhattan,
    /// Diagonal steps of √2, then straight ones.
    Octile,
    /// Columns or rows, whichever is more.
    Chebyshev,
    /// The length of the straight line.
    Euclidean,
}

impl Heuristic {
    /// Every heuristic.
    pub const ALL: [Self; 5] =
        [Self::Zero, Self::Manhattan, Self::Octile, Self::Chebyshev, Self::Euclidean];

    /// The heuristic that is exact on an empty grid under `moves`.
    pub const fn exact_for(moves: Moves) -> Self {
        match moves {
            Moves::Four => Self::Manhattan,
            Moves::Eight => Self::Octile,
            Moves::King => Self::Chebyshev,
        }
    }

    fn between(self, a: Tile, b: Tile) -> Units {
        match self {
            Self::Zero => 0,
            Self::Manhattan => metric(Moves::Four).distance(a, b),
            Self::Octile => metric(Moves::Eight).distance(a, b),
            Self::Chebyshev => metric(Moves::King).distance(a, b),
            Self::Euclidean => {
                let tiles = (a.distance_squared(b) as f64).sqrt();
                (tiles * metric(Moves::Eight).straight as f64).round() as Units
            }
        }
    }
}

/// What a [`Textbook`](super::Textbook) search ranks tiles by, and how it finds their successors.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Algorithm {
    /// f = g, where g counts steps and ignores their cost.
    BreadthFirst,
    /// f = g.
    Dijkstra,
    /// f = h. A tile keeps the first way found to it, so the route need not be a cheapest one.
    Greedy(Heuristic),
    /// f = g + `weight` × h. The route is a cheapest one if that product is never too high.
    AStar {
        /// What h is.
        heuristic: Heuristic,
        /// From 0 to 1,000. Above 1, the search is quicker and no longer exact.
        weight: f32,
    },
    /// A* with the exact heuristic, which queues only the tiles where a route may have to turn.
    JumpPoints,
}

impl Algorithm {
    pub(super) fn h(self, moves: Moves, tile: Tile, goal: Tile) -> Units {
        let heuristic = match self {
            Self::BreadthFirst | Self::Dijkstra => Heuristic::Zero,
            Self::Greedy(heuristic) | Self::AStar { heuristic, .. } => heuristic,
            Self::JumpPoints => Heuristic::exact_for(moves),
        };
        heuristic.between(tile, goal)
    }

    pub(super) fn f(self, g: Units, h: Units) -> Units {
        match self {
            Self::Greedy(_) => h,
            Self::AStar { weight, .. } => {
                g + (f64::from(weight.clamp(0.0, 1e3)) * h as f64) as Units
            }
            _ => g + h,
        }
    }
}

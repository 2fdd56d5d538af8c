//! Fixed-point step costs, which keep ties exact, and the Manhattan, octile and Chebyshev
//! heuristics.

use super::{Moves, Tile, direction::Direction};

/// A cost in the fixed-point units of one [`Metric`].
pub type Units = u64;

/// The units in a step over ground that costs 1.
#[derive(Clone, Copy)]
pub struct Metric {
    pub straight: Units,
    /// What it takes to move one tile on both axes.
    pub diagonal: Units,
}

impl Metric {
    /// For costs of 1 and 3, whose mean is whole.
    ///
    /// 3363/2378 is a convergent of √2, so it ranks two routes as real numbers would unless their
    /// diagonal steps differ by 2,378 or more.
    pub const fn fine(moves: Moves) -> Self {
        Self::new(moves, 2048, Self { straight: 2378, diagonal: 3363 })
    }

    /// For any costs. The lengths are even, so that the mean of an odd and an even cost is not
    /// rounded, and short enough for the dearest step to fit in 16 bits. √2 is 1393/985.
    pub const fn coarse(moves: Moves) -> Self {
        Self::new(moves, 1024, Self { straight: 2 * 985, diagonal: 2 * 1393 })
    }

    /// The metric `octile` for `Eight`, and for the other rules one with this `straight` step.
    pub const fn new(moves: Moves, straight: Units, octile: Self) -> Self {
        match moves {
            Moves::Four => Self { straight, diagonal: 2 * straight },
            Moves::Eight => octile,
            Moves::King => Self { straight, diagonal: straight },
        }
    }

    #[inline]
    pub const fn length(self, direction: Direction) -> Units {
        if direction.is_diagonal() { self.diagonal } else { self.straight }
    }

    /// The cost of a step between tiles with these two weights.
    #[inline]
    pub const fn step(self, direction: Direction, from: u8, to: u8) -> Units {
        self.length(direction) * (from + to) as Units / 2
    }

    /// The cost between two tiles on an empty grid: Manhattan, octile or Chebyshev distance.
    #[inline]
    pub fn distance(self, a: Tile, b: Tile) -> Units {
        let (dx, dy) = (a.x.abs_diff(b.x), a.y.abs_diff(b.y));
        Units::from(dx.max(dy)) * self.straight
            + Units::from(dx.min(dy)) * (self.diagonal - self.straight)
    }

    #[inline]
    pub fn in_tiles(self, cost: Units) -> f64 {
        cost as f64 / self.straight as f64
    }
}

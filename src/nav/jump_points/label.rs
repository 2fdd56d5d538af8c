//! A jump point search's node record, in 64 bits: generation stamp, cost, and the way from its
//! parent.

use crate::nav::{Tile, direction::Direction, metric::Units};

/// Numbers the searches that have written to one array of labels. Zero is "never".
pub type Generation = u16;

/// From the top: generation (16 bits), cost counted downwards (37), steps taken in the last direction
/// (8), and that direction (3).
///
/// A greater label is a better one: newer, or as new and cheaper. So nothing is cleared between
/// searches.
///
/// The longest route at the default costs, a 4096² corridor of mud, needs just over 36 bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Label(pub u64);

impl Label {
    const RUN_SHIFT: u32 = 3;
    const COST_SHIFT: u32 = 11;
    const GENERATION_SHIFT: u32 = 48;
    const TRAIL: u64 = (1 << Self::COST_SHIFT) - 1;
    const MAX_COST: Units = (1 << (Self::GENERATION_SHIFT - Self::COST_SHIFT)) - 1;

    /// The label of the tile where a search begins.
    pub fn root(generation: Generation) -> Self {
        Self(
            (u64::from(generation) << Self::GENERATION_SHIFT)
                | (Self::MAX_COST << Self::COST_SHIFT),
        )
    }

    /// This label, about to set off along `heading`.
    #[inline]
    pub fn turned(self, heading: Direction) -> Self {
        Self((self.0 & !Self::TRAIL) | heading.number() as u64)
    }

    /// The label so many steps further on, each of which costs `step`.
    #[inline]
    pub fn after(self, steps: u32, step: Units) -> Self {
        Self(self.0 - u64::from(steps) * ((step << Self::COST_SHIFT) - (1 << Self::RUN_SHIFT)))
    }

    /// Whether this is strictly better than `other`, whichever way each came.
    #[inline]
    pub fn beats(self, other: Self) -> bool {
        self.0 > other.0 | Self::TRAIL
    }

    #[inline]
    pub fn generation(self) -> Generation {
        (self.0 >> Self::GENERATION_SHIFT) as Generation
    }

    #[inline]
    pub fn cost(self) -> Units {
        (!self.0 >> Self::COST_SHIFT) & Self::MAX_COST
    }

    /// The direction in which the search arrived. A root has none.
    #[inline]
    pub fn heading(self) -> Option<Direction> {
        (self.run() != 0).then(|| Direction::new(self.0 as u8))
    }

    /// The tile from which the search came to `tile` in a straight line.
    #[inline]
    pub fn run_back(self, tile: Tile) -> Tile {
        Direction::new(self.0 as u8).walk(tile, -self.run())
    }

    #[inline]
    fn run(self) -> i32 {
        i32::from((self.0 >> Self::RUN_SHIFT) as u8)
    }
}

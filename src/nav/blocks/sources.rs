//! Where a search sets out from: some listed tiles or, for fleeing, every tile near a threat.

use super::{
    BlockSearch, RegionCost,
    page::{Headroom, UNREACHED, headroom},
};
use crate::nav::{
    Grid, Tile,
    grid::{SIDE, Spot},
    metric::Units,
};

/// Tiles that have a cost before any step is taken.
pub trait Sources: Copy {
    /// Whether the search may enter `block`.
    fn covers(self, block: usize) -> bool;

    /// Whether any source costs more than `base`.
    fn any_above(self, base: Units) -> bool;

    /// Enters the sources of `block` that cost more than `base` in the `rows` of a page with that
    /// base. Returns the least cost that is too high for the page, or `Units::MAX`.
    fn enter(self, block: usize, base: Units, rows: &mut [[Headroom; SIDE]; SIDE]) -> Units;
}

/// Some sorted places that all have one cost, the lowest in their region.
#[derive(Clone, Copy)]
pub struct Listed<'a> {
    pub spots: &'a [Spot],
    pub cost: Units,
}

impl Sources for Listed<'_> {
    #[inline(always)]
    fn covers(self, _: usize) -> bool {
        true
    }

    #[inline(always)]
    fn any_above(self, base: Units) -> bool {
        self.cost > base
    }

    #[cold]
    fn enter(self, block: usize, base: Units, rows: &mut [[Headroom; SIDE]; SIDE]) -> Units {
        let first = self.spots.partition_point(|spot| spot.block < block);
        for spot in self.spots[first..].iter().take_while(|spot| spot.block == block) {
            rows[spot.row][spot.column] = headroom(self.cost, base);
        }
        Units::MAX
    }
}

/// How many steps of running it is worth to end one step further from the threats. Above 1, a way
/// out past a threat can beat a corner close by.
const SHORTFALL_WEIGHT: Units = 2;

/// The sources of a flee map: a route may end on any tile, and pays for how unsafe that is.
#[derive(Clone, Copy)]
pub struct Safety<'a> {
    /// A search from the threats, settled as far as `safe_cost`.
    pub threats: &'a BlockSearch,
    pub safe_cost: Units,
}

impl Safety<'_> {
    /// What it costs to end a route on `tile`.
    #[inline]
    pub fn penalty(self, grid: &Grid, tile: Tile) -> RegionCost {
        self.penalty_at(self.threats.cost(grid, tile))
    }

    #[inline]
    fn penalty_at(self, from_threats: RegionCost) -> RegionCost {
        let shortfall = RegionCost::of(self.safe_cost).0.saturating_sub(from_threats.0);
        RegionCost::of(SHORTFALL_WEIGHT * shortfall)
    }
}

impl Sources for Safety<'_> {
    /// Invariant: the threats' search has expanded every block that holds an unsafe tile, and has
    /// reached every tile that is one step from one.
    #[inline(always)]
    fn covers(self, block: usize) -> bool {
        self.threats.pages.latest_number(block) != 0
    }

    #[inline(always)]
    fn any_above(self, _: Units) -> bool {
        true
    }

    fn enter(self, block: usize, base: Units, rows: &mut [[Headroom; SIDE]; SIDE]) -> Units {
        let mut too_high = Units::MAX;
        for (place, entry) in rows.as_flattened_mut().iter_mut().enumerate() {
            let spot = Spot { block, column: place % SIDE, row: place / SIDE };
            let from_threats = RegionCost(self.threats.pages.cost(spot));
            let RegionCost(cost) = self.penalty_at(from_threats);
            if from_threats != RegionCost::UNLIMITED && cost > base {
                *entry = headroom(cost, base).max(*entry);
                if *entry == UNREACHED {
                    too_high = too_high.min(cost);
                }
            }
        }
        too_high
    }
}

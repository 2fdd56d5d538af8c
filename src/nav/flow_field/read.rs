//! Reading a field: the cost from a tile, and its next step.

use super::Field;
use crate::nav::{
    Grid, Terrain, Tile,
    blocks::{RegionCost, Settled},
};

/// The cost of the cheapest route from a tile, for the goal and the grid as they are now.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cost {
    /// In steps over ground that costs 1.
    Known(f64),
    /// There is no route.
    Unreachable,
    /// No search has got that far yet.
    Unknown,
}

/// What a [`Field`] says about one tile.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Lead {
    /// The next tile of the route, or the same tile at the route's end.
    pub next: Tile,
    /// The cost of the rest of the route.
    pub cost: f64,
    /// Whether the route is a cheapest one for the grid as it is, and for the goal that
    /// [`Field::advance`] was last given.
    pub settled: bool,
    /// Whether the goal is out of reach, so that the route ends as near to it as it can.
    pub cut_off: bool,
}

/// A [`Lead`] without its next step.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Entry {
    /// As [`Lead::cost`].
    pub cost: f64,
    /// As [`Lead::settled`].
    pub settled: bool,
    /// As [`Lead::cut_off`].
    pub cut_off: bool,
}

/// One tile's cost, and the search that settled it.
pub struct Reading<'a> {
    pub search: Settled<'a>,
    pub cost: RegionCost,
    pub is_current: bool,
}

impl Reading<'_> {
    #[inline]
    pub fn is_cut_off(&self) -> bool {
        self.cost.region() > 1
    }

    #[inline]
    fn entry(&self, terrain: Terrain) -> Entry {
        let cost = terrain.profile().metric().in_tiles(self.cost.cost());
        Entry { cost, settled: self.is_current, cut_off: self.is_cut_off() }
    }
}

impl Field {
    /// The way on from `tile`, if any sweep has reached it.
    pub fn lead(&self, grid: &Grid, tile: Tile) -> Option<Lead> {
        let terrain = grid.terrain(self.profile);
        let reading = self.read(terrain, tile)?;
        let step = reading.search.first_step(terrain, tile, reading.cost);
        let Entry { cost, settled, cut_off } = reading.entry(terrain);
        Some(Lead { next: step.map_or(tile, |step| step.walk(tile, 1)), cost, settled, cut_off })
    }

    /// The [`lead`](Self::lead) at `tile` but for its next step, in a fraction of the time.
    #[inline]
    pub fn entry(&self, grid: &Grid, tile: Tile) -> Option<Entry> {
        let terrain = grid.terrain(self.profile);
        Some(self.read(terrain, tile)?.entry(terrain))
    }

    /// The cost from `tile` to the goal. A sweep stops at the furthest chaser, so list `tile` among
    /// them to be sure of an answer.
    pub fn cost(&self, grid: &Grid, tile: Tile) -> Cost {
        let is_current = self.sweep_is_current && self.query.revision == Some(grid.revision());
        match self.entry(grid, tile) {
            Some(Entry { cost, settled: true, cut_off: false }) => Cost::Known(cost),
            _ if is_current && self.sweep.has_run_out() => Cost::Unreachable,
            _ if !grid.terrain(self.profile).is_open(tile) => Cost::Unreachable,
            _ => Cost::Unknown,
        }
    }

    /// The tiles from `tile` to the end of its route, both included.
    pub fn route(&self, grid: &Grid, tile: Tile) -> impl Iterator<Item = Tile> {
        std::iter::successors(self.lead(grid, tile).map(|_| tile), move |&tile| {
            self.lead(grid, tile).map(|lead| lead.next).filter(|&next| next != tile)
        })
    }

    /// `tile` in the newest search that has settled it.
    ///
    /// Invariant: a step leads to a lower cost in the same search, or into a search that is read
    /// before it. So no mixture of them can go in a circle.
    #[inline(always)]
    pub(super) fn read<'a>(&'a self, terrain: Terrain, tile: Tile) -> Option<Reading<'a>> {
        let same_grid = self.query.revision == Some(terrain.grid().revision());
        // An outdated sweep gives way to the search around the goal, which is at least as new.
        if self.sweep_is_current {
            let search = self.sweep.settled();
            if let Some(cost) = search.cost(terrain, tile) {
                return Some(Reading { search, cost, is_current: same_grid });
            }
        }
        let near = Settled::new(&self.near, self.near_radius(), None);
        if self.near_query.revision.is_some()
            && let Some(cost) = near.cost(terrain, tile)
        {
            return Some(Reading {
                search: near,
                cost,
                is_current: self.near_is_current & same_grid,
            });
        }
        for sweep in [&self.sweep, &self.last_sweep].into_iter().skip(self.sweep_is_current.into())
        {
            let search = sweep.settled();
            if let Some(cost) = search.cost(terrain, tile) {
                return Some(Reading { search, cost, is_current: false });
            }
        }
        None
    }
}

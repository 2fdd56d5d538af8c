//! Reading routes from the settled part of a search.

use super::{
    BlockSearch, RegionCost, Safety,
    page::{EARLIER, UNREACHED},
};
use crate::nav::{
    Terrain, Tile,
    direction::{Direction, Directions},
    grid::SIDE,
    metric::Units,
};

/// Straight steps first, so that a route has few bends.
const PREFERENCE: [u8; 8] = [0, 4, 2, 6, 1, 3, 5, 7];
/// For each set of directions, the one that is preferred.
static PREFERRED: [Option<Direction>; 256] = {
    let mut table = [None; 256];
    let mut case = table.len() * PREFERENCE.len();
    while case > 0 {
        case -= 1;
        let (set, step) = (case / 8, Direction::new(PREFERENCE[case % 8]));
        if Directions(set as u8).has(step) {
            table[set] = Some(step);
        }
    }
    table
};
/// The steps that go west, or north, and all that such a hidden step would outrank.
const WEST_SIDE: u8 = 0b1111_1110;
const NORTH_SIDE: u8 = 0b1110_1010;

/// The costs of a search that are final. Every step that they suggest leads to a lower cost, so
/// no route goes in a circle, whatever has happened to the grid since.
#[derive(Clone, Copy)]
pub struct Settled<'a> {
    search: &'a BlockSearch,
    limit: RegionCost,
    safety: Option<Safety<'a>>,
}

impl<'a> Settled<'a> {
    /// What `search` has settled, up to a `limit` that is less than [`RegionCost::UNLIMITED`].
    /// `safety` is what the search flees to, if it does.
    #[inline]
    pub fn new(search: &'a BlockSearch, limit: RegionCost, safety: Option<Safety<'a>>) -> Self {
        Self { search, limit: search.floor().min(limit), safety }
    }

    /// The cost from `tile`, if it is settled.
    #[inline(always)]
    pub fn cost(&self, terrain: Terrain, tile: Tile) -> Option<RegionCost> {
        Some(self.best_known(terrain, tile)).filter(|&cost| cost <= self.limit)
    }

    /// The cost from `tile`, settled or not.
    #[inline(always)]
    pub fn best_known(&self, terrain: Terrain, tile: Tile) -> RegionCost {
        match self.safety {
            Some(safety) => self.best_known_in_flight(terrain, safety, tile),
            None => self.search.cost(terrain.grid(), tile),
        }
    }

    /// Safe tiles cost nothing, though the search goes only as far as the first of them.
    #[inline(never)]
    fn best_known_in_flight(&self, terrain: Terrain, safety: Safety, tile: Tile) -> RegionCost {
        match safety.penalty(terrain.grid(), tile) {
            penalty if penalty.cost() == 0 && terrain.is_open(tile) => penalty,
            _ => self.search.cost(terrain.grid(), tile),
        }
    }

    /// Whether `tile` costs exactly `drop` less than `cost`.
    #[inline(always)]
    pub fn is_below(&self, terrain: Terrain, tile: Tile, cost: RegionCost, drop: Units) -> bool {
        self.best_known(terrain, tile).0 == cost.0 - drop
    }

    /// Whether the route from `tile`, which has this `cost`, ends there.
    #[inline(always)]
    pub fn ends_on(&self, terrain: Terrain, tile: Tile, cost: RegionCost) -> bool {
        cost.cost() == 0
            || self.safety.is_some_and(|safety| safety.penalty(terrain.grid(), tile) == cost)
    }

    /// The [`first_step`] from `tile`, which has this `cost`.
    #[inline(always)]
    pub fn first_step(&self, terrain: Terrain, tile: Tile, cost: RegionCost) -> Option<Direction> {
        if self.ends_on(terrain, tile, cost) {
            return None;
        }
        self.step_within_page(terrain, tile).or_else(|| self.step_across_pages(terrain, tile, cost))
    }

    /// The first step in the usual case, found without a branch: both its ends are on one page.
    #[inline(always)]
    fn step_within_page(&self, terrain: Terrain, tile: Tile) -> Option<Direction> {
        let (around, profile) = (terrain.neighbourhood(tile), terrain.profile());
        if around.weight() == 0 {
            return None;
        }
        let spot = terrain.grid().blocks().spot(tile);
        if spot.block >= self.search.pages.blocks() {
            return None;
        }
        let (rows, metric) = (&self.search.pages.holding(spot).rows, profile.metric());
        let own = rows[spot.row][spot.column];
        let mut weights = [around.weight(); 8];
        if around.is_uneven() {
            weights = terrain.weights_around(tile);
        }
        let mut exact = 0;
        for step in PREFERENCE.map(Direction::new) {
            let (dx, dy) = step.offset();
            let there = rows[spot.row.wrapping_add_signed(dy as isize) % SIDE]
                [spot.column.wrapping_add_signed(dx as isize) % SIDE];
            let wanted =
                Units::from(own) + metric.step(step, around.weight(), weights[step.number()]);
            exact |= u8::from((Units::from(there) == wanted) & (there != EARLIER)) << step.number();
        }
        // On the block's first row or column, some neighbours are on another page.
        let hidden =
            (u8::from(spot.column == 0) * WEST_SIDE) | (u8::from(spot.row == 0) * NORTH_SIDE);
        let exact = Directions(exact & !hidden).and(profile.moves().legal(around.open()));
        PREFERRED[usize::from(exact.0)].filter(|_| own != UNREACHED)
    }

    #[inline(never)]
    fn step_across_pages(
        &self,
        terrain: Terrain,
        tile: Tile,
        cost: RegionCost,
    ) -> Option<Direction> {
        first_step(terrain, tile, cost, |next| self.best_known(terrain, next))
    }
}

/// The first step of a cheapest route from `tile`, which has this `cost`. If the grid has changed
/// under that route, the best other step to a lower cost. `None` if there is no such step.
#[inline(always)]
pub fn first_step(
    terrain: Terrain,
    tile: Tile,
    cost: RegionCost,
    cost_of: impl Fn(Tile) -> RegionCost,
) -> Option<Direction> {
    let (around, profile) = (terrain.neighbourhood(tile), terrain.profile());
    let (legal, metric) = (profile.moves().legal(around.open()), profile.metric());
    let mut best = (Units::MAX, None);
    for step in PREFERENCE.map(Direction::new).into_iter().filter(|&step| legal.has(step)) {
        let next = step.walk(tile, 1);
        let there = cost_of(next);
        if there < cost && there.region() == cost.region() {
            let other = if around.is_uneven() { terrain.weight(next) } else { around.weight() };
            let total = there.0 + metric.step(step, around.weight(), other);
            if total == cost.0 {
                return Some(step);
            } else if total < best.0 {
                best = (total, Some(step));
            }
        }
    }
    best.1
}

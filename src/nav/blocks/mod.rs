//! Dijkstra's search and A* with [blocks](super::grid::Blocks) of 8×8 tiles for nodes.
//!
//! An expansion [relaxes](relax) a whole block in SIMD registers, and writes its costs down as a
//! new [`Page`]. A page spans about 30 steps of cost, so a block that the search comes
//! back to keeps a short chain of them. No parents are stored: a route follows falling costs. A flow
//! field's search [copies](replay) most of its pages from the search before.

mod astar;
mod expand;
mod page;
mod page_chains;
mod potential;
mod relax;
mod replay;
mod schedule;
mod settled;
mod sources;
mod step_costs;
mod strategy;
#[cfg(test)]
mod tests;

use fearless_simd::{Level, dispatch};
use prefetch_index::prefetch_index;

pub use self::{astar::BlockAStar, settled::Settled, sources::Safety};
use self::{
    expand::Expander,
    page::{Page, UNREACHED},
    page_chains::PageChains,
    replay::{Last, Replay, Replayer},
    schedule::{Node, Schedule},
    sources::{Listed, Sources},
    step_costs::StepCosts,
    strategy::{Dijkstra, Strategy},
};
use super::{
    Area, Grid, MAX_SIDE, Moves, Profile, Terrain, Tile,
    astar::{BucketQueue, OpenList, advance},
    grid::{Blocks, Spot},
    metric::{Metric, Units},
};

/// The costs in one region take up this many bits, which hold the dearest step for every tile.
const COST_BITS: u32 = 40;
const _: () = {
    let dearest = Metric::coarse(Moves::Eight).diagonal * Profile::MAX_COST as Units;
    assert!(dearest * (MAX_SIDE as Units).pow(2) < 1 << COST_BITS);
};

/// What a search has found for one tile: the number of its region, from 1, then its cost.
///
/// One search can cover several regions that are cut off from each other, one after another.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct RegionCost(Units);

impl RegionCost {
    pub const UNLIMITED: Self = Self(Units::MAX);

    /// `cost` in the first region.
    pub const fn of(cost: Units) -> Self {
        Self((1 << COST_BITS) + cost)
    }

    /// The greatest value in `region`.
    #[inline]
    pub fn end_of(region: u64) -> Self {
        Self(((region + 1) << COST_BITS) - 1)
    }

    #[inline]
    pub fn cost(self) -> Units {
        self.0 % (1 << COST_BITS)
    }

    #[inline]
    pub fn region(self) -> u64 {
        self.0 >> COST_BITS
    }
}

/// The state of one search, which can pause after any step. Its memory serves the next search.
#[derive(Clone, Default)]
pub struct BlockSearch {
    pages: PageChains,
    schedule: Schedule,
    open: BucketQueue<Node>,
    replay: Replay,
    /// As [`floor`](Self::floor).
    floor: RegionCost,
    /// The sources of the latest region, sorted, and what they cost.
    sources: Vec<Spot>,
    origin: Units,
    /// Places that count as closed, whatever is on the grid.
    avoided: Option<Area>,
    /// The instructions to use, if not the best that the machine has.
    level: Option<Level>,
}

impl BlockSearch {
    /// Forgets the last search, in constant time.
    pub fn clear(&mut self, grid: &Grid) {
        let blocks = grid.blocks().all().len();
        if self.pages.blocks() != blocks {
            self.pages = PageChains::new(blocks);
            self.schedule = Schedule::new(blocks);
        }
        self.pages.clear();
        self.replay.stop();
        self.open.restart();
        self.floor = RegionCost::UNLIMITED;
    }

    /// Clears the search, and makes the system hand over the memory for a whole one now.
    pub fn claim_memory(&mut self, grid: &Grid) {
        self.clear(grid);
        self.pages.claim_memory();
        self.replay.claim_memory(&self.pages);
    }

    /// Sets out from the open tiles `sources`, in a search that is cleared or has run out. Regions
    /// are numbered from 1, and each must be one that those before it did not reach.
    pub fn begin(&mut self, grid: &Grid, sources: impl IntoIterator<Item = Tile>, region: u64) {
        self.origin = region << COST_BITS;
        self.open.restart();
        self.schedule.restart();
        self.sources.clear();
        self.sources.extend(sources.into_iter().map(|tile| grid.blocks().spot(tile)));
        self.sources.sort_unstable();
        for spots in self.sources.chunk_by(|a, b| a.block == b.block) {
            self.schedule.queue(spots[0].block, self.origin, &mut self.open);
        }
        self.floor = RegionCost(self.open.floor());
    }

    /// Expands blocks until all is settled up to `limit` or the search has run out (`true`), or
    /// until `steps` is spent (`false`). What lies beyond `limit` is given up, and is not final.
    pub fn advance(&mut self, terrain: Terrain, limit: RegionCost, steps: &mut u32) -> bool {
        self.advance_by(terrain, terrain.grid().blocks(), Dijkstra(limit.0), steps)
    }

    /// Like [`begin`](Self::begin) for the first region, which [`advance_after`](Self::advance_after)
    /// alone must then search. The next search can copy from this one.
    pub fn begin_with_history(&mut self, grid: &Grid, sources: impl IntoIterator<Item = Tile>) {
        self.replay.start(&self.pages);
        self.begin(grid, sources, 1);
    }

    /// Like [`advance`](Self::advance) with no limit. It copies what it can from the `last` search.
    ///
    /// That must have a history and the same profile, have been told of each [edit](Self::note_edit)
    /// since it began, and serve this search alone, from its first step to its last.
    pub fn advance_after(
        &mut self,
        terrain: Terrain,
        last: Option<&mut Self>,
        steps: &mut u32,
    ) -> bool {
        let Self { pages, schedule, open, replay, sources, origin, level, .. } = self;
        let (blocks, sources) = (terrain.grid().blocks(), Listed { spots: sources, cost: *origin });
        let last = last.map(|last| Last::new(&last.pages, &mut last.replay, last.floor));
        let finished = dispatch!(level.unwrap_or_else(Level::new), simd => {
            let (step_costs, strategy) = (StepCosts::new(simd, terrain, blocks, None), Dijkstra(Units::MAX));
            std::hint::black_box(&step_costs);
            let expander = Expander { simd, blocks, step_costs, pages, schedule, sources, strategy };
            Replayer { expander, last }.advance(open, replay, steps)
        });
        // A block's entry is rounded down to its bucket, which may be behind the replay.
        self.floor = self.floor.max(RegionCost(open.floor().min(replay.floor())));
        finished
    }

    /// Keeps the next search from copying what depended on the ground at `tile`.
    pub fn note_edit(&mut self, terrain: Terrain, tile: Tile) {
        let (grid, places) = (terrain.grid(), terrain.profile().places_over(tile.into()));
        for block in grid.blocks().over(places.intersection(grid.area())) {
            self.replay.spoil(&self.pages, block);
        }
    }

    /// Like [`advance`](Self::advance) with no limit, for a body of one tile that keeps off wall, on
    /// the ground in `blocks` and not the grid's own.
    pub fn exhaust(&mut self, terrain: Terrain, blocks: &Blocks, steps: &mut u32) -> bool {
        self.advance_by(terrain, blocks, Dijkstra(Units::MAX), steps)
    }

    /// Queues the block of the threats' search's page with this `number`, for a flight to `safety`.
    pub fn queue_for_flight(&mut self, safety: Safety, number: usize) {
        let block = safety.threats.pages.all()[number].block as usize;
        if self.schedule.is_later(block, self.origin) {
            self.schedule.queue(block, self.origin, &mut self.open);
            self.floor = RegionCost(self.origin);
        }
    }

    /// Like [`advance`](Self::advance), with every tile a source by how far it is from `safety`.
    pub fn advance_flight(&mut self, terrain: Terrain, safety: Safety, steps: &mut u32) -> bool {
        self.run(terrain, terrain.grid().blocks(), Dijkstra(Units::MAX), safety, steps)
    }

    fn advance_by(
        &mut self,
        terrain: Terrain,
        blocks: &Blocks,
        strategy: impl Strategy,
        steps: &mut u32,
    ) -> bool {
        let spots = std::mem::take(&mut self.sources);
        let finished =
            self.run(terrain, blocks, strategy, Listed { spots: &spots, cost: self.origin }, steps);
        self.sources = spots;
        finished
    }

    fn run(
        &mut self,
        terrain: Terrain,
        blocks: &Blocks,
        strategy: impl Strategy,
        sources: impl Sources,
        steps: &mut u32,
    ) -> bool {
        let Self { pages, schedule, open, avoided, level, .. } = self;
        let finished = dispatch!(level.unwrap_or_else(Level::new), simd => {
            let step_costs = StepCosts::new(simd, terrain, blocks, *avoided);
            // With a vector in memory the compiler aligns the stack, so no spill spans two cache lines.
            std::hint::black_box(&step_costs);
            let mut space = Expander { simd, blocks, step_costs, pages, schedule, sources, strategy };
            advance(&mut space, open, steps)
        });
        self.floor = RegionCost(open.floor());
        finished
    }

    /// The cost up to which the search is final. [`RegionCost::UNLIMITED`] once it has run out.
    #[inline]
    pub fn floor(&self) -> RegionCost {
        self.floor
    }

    /// The best cost so far for `tile`, or [`RegionCost::UNLIMITED`] if it has not been reached.
    #[inline(always)]
    pub fn cost(&self, grid: &Grid, tile: Tile) -> RegionCost {
        if grid.contains(tile) {
            RegionCost(self.pages.cost(grid.blocks().spot(tile)))
        } else {
            RegionCost::UNLIMITED
        }
    }

    /// Starts to fetch what [`cost`](Self::cost) will read for `tile`.
    #[inline(always)]
    pub fn prefetch(&self, grid: &Grid, tile: Tile) {
        let spot = grid.contains(tile).then(|| grid.blocks().spot(tile));
        if let Some(Spot { block, row, .. }) = spot.filter(|it| it.block < self.pages.blocks()) {
            let page = self.pages.latest(block);
            prefetch_index(std::slice::from_ref(page), 0);
            prefetch_index(page.rows.as_slice(), row);
        }
    }

    /// The number of pages made since the search was cleared.
    pub fn pages(&self) -> usize {
        self.pages.all().len()
    }

    /// Undoes the latest expansion of a search that has run out. Returns the area of its block, and
    /// the tiles that it reached.
    pub fn undo(
        &mut self,
        grid: &Grid,
    ) -> Option<(Area, impl Iterator<Item = Tile> + Clone + use<>)> {
        let page = self.pages.pop()?;
        let tiles = page.costs(grid.blocks()).map(|(tile, _)| tile);
        Some((grid.blocks().area(page.block as usize), tiles))
    }

    /// The pages from the one with this number on. A later page's costs replace an earlier one's.
    pub fn pages_from(&self, first: usize) -> impl Iterator<Item = &Page> {
        self.pages.all()[first..].iter()
    }

    /// A tile that a search of one region reached late, and a cost that no tile's is above.
    pub fn far_end(&self, grid: &Grid) -> Option<(Tile, Units)> {
        let page = self.pages.all().last()?;
        let (tile, _) = page.costs(grid.blocks()).max_by_key(|&(_, cost)| cost)?;
        Some((tile, RegionCost(page.cost(UNREACHED)).cost()))
    }

    /// The tiles that have been reached and are not yet settled.
    pub fn frontier(&self, grid: &Grid) -> impl Iterator<Item = Tile> {
        let (RegionCost(floor), blocks) = (self.floor(), grid.blocks());
        let recent = self.pages.all().iter().rev().take_while(move |p| p.cost(UNREACHED) > floor);
        let latest =
            recent.filter(|&page| std::ptr::eq(page, self.pages.latest(page.block as usize)));
        latest.flat_map(move |page| {
            // A tile on a border is listed by one of its blocks.
            let is_own =
                |tile| grid.contains(tile) && blocks.spot(tile).block == page.block as usize;
            let is_open = move |&(tile, cost): &(Tile, Units)| cost > floor && is_own(tile);
            page.costs(blocks).filter(is_open).map(|(tile, _)| tile)
        })
    }

    pub fn bytes(&self) -> usize {
        self.pages.bytes() + self.schedule.bytes() + self.open.bytes()
    }

    /// Blocks relaxed over the life of this value. Pages that are copied do not count.
    pub fn expanded(&self) -> u64 {
        self.open.expanded
    }
}

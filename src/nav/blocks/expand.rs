//! One expansion: read the neighbours' borders, relax the block, and queue those that gain.

use fearless_simd::{Simd, prelude::*, u16x8};
use prefetch_index::prefetch_index;

use super::{
    page::{Page, UNREACHED},
    page_chains::PageChains,
    relax::{BlockCosts, Line, highest_above, rebased},
    schedule::{Node, Schedule},
    sources::Sources,
    step_costs::StepCosts,
    strategy::Strategy,
};
use crate::nav::{
    astar::{BucketQueue, SearchSpace},
    bits,
    grid::{Blocks, SIDE},
    metric::Units,
};

/// The place of a block itself among those [`around`] it.
pub const OWN: usize = 4;

/// The blocks whose latest pages an expansion of `block` reads: its four neighbours, then itself.
#[inline(always)]
pub fn around(blocks: &Blocks, block: usize) -> [usize; 5] {
    let [north, west, south, east] = blocks.beside(block);
    [north, west, south, east, block]
}

/// What comes of relaxing one block.
pub struct Expansion {
    pub page: Page,
    /// A bit for each block [`around`] it that must be expanded next, and the cost at which it must.
    pub due: u8,
    pub costs: [Units; 5],
}

/// A search's arrays, borrowed for one slice of work.
pub struct Expander<'a, S: Simd, F, T> {
    pub simd: S,
    pub blocks: &'a Blocks,
    pub step_costs: StepCosts<'a, S>,
    pub pages: &'a mut PageChains,
    pub schedule: &'a mut Schedule,
    pub sources: F,
    pub strategy: T,
}

impl<S: Simd, F: Sources, T: Strategy> SearchSpace<BucketQueue<Node>> for Expander<'_, S, F, T> {
    #[inline(always)]
    fn best(&self) -> Units {
        self.strategy.limit(self.blocks, self.pages)
    }

    #[inline(always)]
    fn is_current(&self, node: Node) -> bool {
        self.schedule.is_current(node)
    }

    #[inline(always)]
    fn expand(&mut self, (block, _): Node, open: &mut BucketQueue<Node>) {
        // Invariant: every cost below the open list's floor is final and has been passed on, so
        // it does no harm for those to reach this block rounded up to the base.
        let expansion = self.relax(block as usize, open.reached() - 1);
        self.pages.push(expansion.page);
        self.queue(&expansion, expansion.due, open);
    }
}

impl<S: Simd, F: Sources, T: Strategy> Expander<'_, S, F, T> {
    /// Works out the next page of `block`, with this `base`.
    #[inline(always)]
    pub fn relax(&self, block: usize, base: Units) -> Expansion {
        let borders = self.borders(block, base);
        let mut costs = BlockCosts { lines: [Line::splat(self.simd, UNREACHED); SIDE] };
        [costs.lines[0], costs.lines[SIDE - 1]] = borders;
        let earlier = self.pages.latest_number(block);
        let fresh = earlier == 0 && !self.sources.any_above(base);
        let later_source = if fresh { Units::MAX } else { self.add_known(&mut costs, block, base) };
        let unfinished = self.strategy.relax(&mut costs, &self.step_costs, block, fresh);

        let mut page = Page { base, block: block as u32, earlier, ..Page::default() };
        for (row, line) in page.rows.iter_mut().zip(costs.lines) {
            *row = line.split().0.to_array();
        }
        page.west = costs.lines[0].split().1.to_array();
        page.east = costs.lines[SIDE - 1].split().1.to_array();

        let again = unfinished.map_or(Units::MAX, |headroom| page.cost(headroom)).min(later_source);
        let [north, west] = highest_above(costs.lines[0], borders[0]);
        let [south, east] = highest_above(costs.lines[SIDE - 1], borders[1]);
        let (mut due, mut costs) = (u8::from(again != Units::MAX) << OWN, [again; _]);
        for (side, gain) in [north, west, south, east].into_iter().enumerate() {
            let is_covered = self.sources.covers(self.blocks.beside(block)[side]);
            due |= u8::from((gain != UNREACHED) & is_covered) << side;
            costs[side] = page.cost(gain);
        }
        Expansion { page, due, costs }
    }

    /// Ends an expansion: queues the blocks that have a bit in `due`, unless they are due sooner.
    #[inline(always)]
    pub fn queue(&mut self, expansion: &Expansion, due: u8, open: &mut BucketQueue<Node>) {
        // One loop that is hard to predict costs less than five such branches.
        let around = around(self.blocks, expansion.page.block as usize);
        self.schedule.mark_expanded(around[OWN]);
        let mut sooner = 1 << OWN;
        for (side, &block) in around[..OWN].iter().enumerate() {
            sooner |= u8::from(self.schedule.is_later(block, expansion.costs[side])) << side;
        }
        for side in bits::ones(due & sooner) {
            self.schedule.queue(around[side], expansion.costs[side], open);
            prefetch_index(self.blocks.all(), around[side]);
            prefetch_index(self.blocks.kinds(), around[side]);
        }
    }

    /// The first and last lines of `block`, as its neighbours have them.
    #[inline(always)]
    fn borders(&self, block: usize, base: Units) -> [Line<S>; 2] {
        let (simd, pages) = (self.simd, &*self.pages);
        let [north, west, south, east] = self.blocks.beside(block);
        let (north, west) = (pages.latest(north), pages.latest(west));
        let (south, east) = (pages.latest(south), pages.latest(east));
        let first_row = rebased(simd, &north.rows[SIDE - 1], base - north.base);
        let first_column = rebased(simd, &west.east, base - west.base);
        let last_row = rebased(simd, &south.rows[0], base - south.base);
        let last_column = rebased(simd, &east.west, base - east.base);
        [first_row.combine(first_column), last_row.combine(last_column)]
    }

    /// Adds what the block held before, and its sources. Returns what [`Sources::enter`] does.
    #[inline(always)]
    fn add_known(&self, costs: &mut BlockCosts<S>, block: usize, base: Units) -> Units {
        let (simd, page) = (self.simd, self.pages.latest(block));
        let mut rows = [[UNREACHED; SIDE]; SIDE];
        for (row, before) in rows.iter_mut().zip(&page.rows) {
            *row = rebased(simd, before, base - page.base).to_array();
        }
        let mut later = Units::MAX;
        if self.sources.any_above(base) {
            later = self.sources.enter(block, base, &mut rows);
        }
        for (line, row) in costs.lines.iter_mut().zip(&rows) {
            let row = u16x8::load_array_ref(simd, row);
            *line = line.max(row.combine(u16x8::splat(simd, UNREACHED)));
        }
        later
    }
}

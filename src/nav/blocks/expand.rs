//! One expansion: read the neighbours' borders, relax the block, and queue those that gain.

use fearless_simd::{Simd, prelude::*, u16x8};
use prefetch_index::prefetch_index;

use super::{
    page::{Headroom, Page, UNREACHED},
    page_chains::PageChains,
    relax::{BlockCosts, Line, highest_above, rebased},
    schedule::{Node, Schedule},
    sources::Sources,
    step_costs::StepCosts,
    strategy::Strategy,
};
use crate::nav::{
    astar::{BucketQueue, SearchSpace},
    grid::{Blocks, SIDE},
    metric::Units,
};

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
        let base = open.reached() - 1;
        let number = block as usize;
        let borders = self.borders(number, base);
        let mut costs = BlockCosts { lines: [Line::splat(self.simd, UNREACHED); SIDE] };
        [costs.lines[0], costs.lines[SIDE - 1]] = borders;
        let earlier = self.pages.latest_number(number);
        let fresh = earlier == 0 && !self.sources.any_above(base);
        let later_source =
            if fresh { Units::MAX } else { self.add_known(&mut costs, number, base) };
        let unfinished = self.strategy.relax(&mut costs, &self.step_costs, number, fresh);

        let mut page = Page { base, block, earlier, ..Page::default() };
        for (row, line) in page.rows.iter_mut().zip(costs.lines) {
            *row = line.split().0.to_array();
        }
        page.west = costs.lines[0].split().1.to_array();
        page.east = costs.lines[SIDE - 1].split().1.to_array();
        self.pages.push(page);
        self.schedule.mark_expanded(number);

        let again = unfinished.map_or(Units::MAX, |headroom| page.cost(headroom)).min(later_source);
        if again != Units::MAX {
            self.schedule.queue(number, again, open);
        }
        let [north, west] = highest_above(costs.lines[0], borders[0]);
        let [south, east] = highest_above(costs.lines[SIDE - 1], borders[1]);
        self.queue_neighbours(&page, [north, west, south, east], open);
    }
}

impl<S: Simd, F: Sources, T: Strategy> Expander<'_, S, F, T> {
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

    /// Queues each neighbour for which `page` has a lower cost on their border, if it is not
    /// due sooner. `gains` holds the lowest such cost for each side.
    #[inline(always)]
    fn queue_neighbours(
        &mut self,
        page: &Page,
        gains: [Headroom; 4],
        open: &mut BucketQueue<Node>,
    ) {
        // One loop that is hard to predict costs less than four such branches.
        let beside = self.blocks.beside(page.block as usize);
        let mut gaining = 0u32;
        for side in 0..4 {
            let sooner = self.schedule.is_later(beside[side], page.cost(gains[side]));
            let wanted = (gains[side] != UNREACHED) & self.sources.covers(beside[side]);
            gaining |= u32::from(wanted & sooner) << side;
        }
        while gaining != 0 {
            let side = gaining.trailing_zeros() as usize % 4;
            self.schedule.queue(beside[side], page.cost(gains[side]), open);
            prefetch_index(self.blocks.all(), beside[side]);
            prefetch_index(self.blocks.kinds(), beside[side]);
            gaining &= gaining - 1;
        }
    }
}

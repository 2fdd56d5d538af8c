//! Dijkstra's search over two open lists: blocks to relax, and pages of the last search to copy.
//!
//! Invariant: a page in the [`ReplayQueue`](super::ReplayQueue) is an entry for its block, due no
//! later than the cost that it stands for. When its turn comes it is copied or else the block is
//! relaxed, and either way the block takes in all that its neighbours have.
//!
//! Invariant: no page has a lower base than the one before it. An expansion needs that in order to
//! read its neighbours, and the next replay in order to merge its runs.

use fearless_simd::{Simd, prelude::*, u16x8};

use super::{History, Replay};
use crate::nav::{
    astar::{BucketQueue, OpenList, SearchSpace, advance},
    bits,
    blocks::{
        RegionCost,
        expand::{Expander, Expansion, OWN, around},
        page::{Page, Shift, UNREACHED},
        page_chains::PageChains,
        relax::rebased,
        schedule::Node,
        sources::{Listed, Sources},
        strategy::Dijkstra,
    },
    metric::Units,
};

/// So many copies take about as long as one block takes to relax.
const COPIES_PER_STEP: usize = 4;
/// Old pages are fetched into the cache at least and at most so many ahead of the one being copied.
const LEAD: [u32; 2] = [32, 2048];

/// The search that is being replayed.
pub struct Last<'a> {
    pages: &'a PageChains,
    history: &'a mut History,
    /// Where it stopped. What a page leads to beyond this was never done.
    floor: Units,
}

impl<'a> Last<'a> {
    pub fn new(pages: &'a PageChains, replay: &'a mut Replay, floor: RegionCost) -> Self {
        Self { pages, history: &mut replay.history, floor: floor.0 }
    }

    /// The number of an old page that equals `page` but for a shift, and that shift. It is in the
    /// first region, and so has a record, as no [`Shift`] is large enough to reach another.
    #[inline(always)]
    fn equal_of<S: Simd>(&self, simd: S, page: &Page) -> Option<(u32, Shift)> {
        let highest = page.highest_cost();
        for number in self.pages.chain(page.block as usize) {
            let old = self.pages.page(number);
            if let Ok(shift) = Shift::try_from(highest.wrapping_sub(old.highest_cost()) as i64)
                && are_equal(simd, page, old, shift)
            {
                return Some((number, shift));
            }
        }
        None
    }
}

/// Whether the two pages say the same from the later of their bases on, once `old` is shifted.
#[inline(always)]
fn are_equal<S: Simd>(simd: S, page: &Page, old: &Page, shift: Shift) -> bool {
    let old_base = old.shifted_base(shift);
    let base = page.base.max(old_base);
    let mut differences = u16x8::splat(simd, 0);
    for (row, old_row) in page.rows.iter().zip(&old.rows) {
        differences |=
            rebased(simd, row, base - page.base) ^ rebased(simd, old_row, base - old_base);
    }
    differences.simd_eq(0).all_true()
}

/// Both open lists. A bucket's blocks go before the old pages that fall within it.
struct Lists<'a> {
    blocks: &'a mut BucketQueue<Node>,
    replay: &'a mut Replay,
}

impl OpenList for Lists<'_> {
    /// A block, or `None` for the next pages to copy.
    type Node = Option<Node>;

    #[inline(always)]
    fn floor(&self) -> Units {
        self.blocks.floor().min(self.replay.floor())
    }

    #[inline(always)]
    fn pop(&mut self) -> Option<(Self::Node, Units)> {
        let floor = self.replay.floor();
        let block = self.blocks.pop_up_to(floor);
        Some(block.map_or((None, floor), |(node, priority)| (Some(node), priority)))
    }

    /// Copies do not count.
    #[inline(always)]
    fn count_expansion(&mut self) {}
}

/// Searches the first region, and keeps its history.
pub struct Replayer<'a, S: Simd> {
    pub expander: Expander<'a, S, Listed<'a>, Dijkstra>,
    pub last: Option<Last<'a>>,
}

impl<S: Simd> SearchSpace<Lists<'_>> for Replayer<'_, S> {
    #[inline(always)]
    fn best(&self) -> Units {
        Units::MAX
    }

    #[inline(always)]
    fn is_current(&self, node: Option<Node>) -> bool {
        node.is_none_or(|node| self.expander.schedule.is_current(node))
    }

    #[inline(always)]
    fn expand(&mut self, node: Option<Node>, open: &mut Lists) {
        let latest = self.expander.pages.page(self.expander.pages.count());
        let block = match node {
            // Copies may have got part of the way through this bucket.
            Some((block, _)) => Some((block as usize, latest.base.max(open.blocks.reached() - 1))),
            None => self.copy(open),
        };
        if let Some((block, base)) = block {
            self.relax(block, base, open);
        }
    }
}

impl<S: Simd> Replayer<'_, S> {
    /// As [`advance`].
    #[inline(always)]
    pub fn advance(
        &mut self,
        blocks: &mut BucketQueue<Node>,
        replay: &mut Replay,
        steps: &mut u32,
    ) -> bool {
        advance(self, &mut Lists { blocks, replay }, steps)
    }

    /// Copies the next few pages. If one cannot be, this returns its block and its shifted base.
    #[inline(always)]
    fn copy(&mut self, open: &mut Lists) -> Option<(usize, Units)> {
        let Expander { simd, blocks, ref mut pages, .. } = self.expander;
        let (last, Replay { history, queue, fetched }) = (self.last.as_mut()?, &mut *open.replay);
        let limit = open.blocks.floor();
        for _ in 0..COPIES_PER_STEP {
            let (number, shift, base) = queue.peek().filter(|&(.., base)| base + 1 < limit)?;
            *fetched = (*fetched + u32::from(*fetched < number + LEAD[1])).max(number + LEAD[0]);
            let ahead = |number: u32| last.pages.page(number.min(last.pages.count()));
            ahead(*fetched).prefetch();
            let soon = ahead(*fetched - LEAD[0] / 2).block as usize;
            let [north, _, south, _] = blocks.beside(soon);
            [north, soon, south].into_iter().for_each(|block| last.history.prefetch(block));
            history.prefetch(soon);
            pages.prefetch_chain(soon);

            let (old, record) = (last.pages.page(number), last.history.record(number));
            let block = old.block as usize;
            let successors = last.history.successors(simd, around(blocks, block), number, shift);
            let is_repeatable = record.is_repeatable && old.cost(UNREACHED) < last.floor;
            let Some(successors) = successors.filter(|_| is_repeatable) else {
                queue.pop(last.pages, [0; _], 0);
                let is_untouched = |&block: &usize| {
                    last.pages.latest_number(block) == 0 && pages.latest_number(block) == 0
                };
                let untouched = blocks.beside(block).into_iter().filter(is_untouched);
                untouched.for_each(|block| last.history.forget(block));
                return Some((block, base));
            };
            queue.pop(last.pages, successors, record.due);
            let page = Page { base, earlier: pages.latest_number(block), ..*old };
            history.push(&page, record.due, true);
            pages.push(page);
            last.history.follow(block, Some((number, shift)));
        }
        None
    }

    #[inline(always)]
    fn relax(&mut self, block: usize, base: Units, open: &mut Lists) {
        open.blocks.count_expansion();
        let expansion = self.expander.relax(block, base);
        let Expansion { ref page, mut due, .. } = expansion;
        let Expander { simd, ref mut pages, sources, .. } = self.expander;
        // A failed copy often has nothing new to say. Its page is dropped, or such pages would pile up
        // from search to search. But a block that was due again must have a later page.
        let is_due_again = |due: u8| due & 1 << OWN != 0;
        let was_due_again = is_due_again(open.replay.history.record(page.earlier).due);
        let may_drop = self.last.is_some() && (is_due_again(due) || !was_due_again);
        if may_drop && are_equal(simd, page, pages.page(page.earlier), 0) {
            due &= 1 << OWN;
        } else {
            open.replay.history.push(page, due, !sources.any_above(base));
            pages.push(*page);
            due &= !self.resume(&expansion, open.replay);
        }
        self.expander.queue(&expansion, due, open.blocks);
    }

    /// If the new page equals an old one, queues the pages that followed from that. Returns a bit for
    /// each of the due blocks that it has so seen to.
    #[inline(always)]
    fn resume(&mut self, Expansion { page, due, costs }: &Expansion, replay: &mut Replay) -> u8 {
        let Some(last) = &mut self.last else { return 0 };
        let equal = last.equal_of(self.expander.simd, page);
        last.history.follow(page.block as usize, equal);
        let Some((number, shift)) = equal else { return 0 };
        let mut queued = 0;
        for side in bits::ones(*due) {
            let block = around(self.expander.blocks, page.block as usize)[side];
            let successor = last.pages.chain(block).take_while(|&later| later > number).last();
            // It must come neither before this page nor too late for what is due.
            if let Some(successor) = successor
                && (page.base..costs[side])
                    .contains(&last.pages.page(successor).shifted_base(shift))
            {
                queued |= u8::from(replay.queue.push(last.pages, successor, shift)) << side;
            }
        }
        queued
    }
}

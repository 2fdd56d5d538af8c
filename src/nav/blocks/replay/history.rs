//! What a search notes of its expansions, so that the next one can replay them.

use std::hint::select_unpredictable;

use fearless_simd::{Simd, prelude::*, u32x4};
use prefetch_index::prefetch_index;

use crate::nav::blocks::{
    expand::OWN,
    page::{Page, Shift},
};

/// The number that a block's last page has for the page after it.
const NO_PAGE: u32 = u32::MAX;

/// How one page came about.
#[derive(Clone, Copy)]
pub struct Record {
    /// The number of the block's page after this one.
    pub later: u32,
    /// As [`Expansion::due`](crate::nav::blocks::expand::Expansion::due).
    ///
    /// Invariant: once the search's floor has passed all of the page, each of those blocks has a later
    /// page, which took in what was due.
    pub due: u8,
    /// Whether the same pages around it would give the same page: no source could have been entered on it,
    /// and its ground has not changed.
    pub is_repeatable: bool,
}

/// Which pages can be replayed beside a block, as it now stands: a range of numbers and a range of
/// shifts. Upper bounds are inverted, so that one SIMD maximum intersects the ranges of two blocks,
/// and all zeros rules out nothing.
type Bounds = [u32; 4];

#[inline(always)]
fn bounds([first, last]: [u32; 2], [least, most]: [Shift; 2]) -> Bounds {
    let unsigned = |shift: Shift| shift.abs_diff(Shift::MIN);
    [first, !last, unsigned(least), !unsigned(most)]
}

#[derive(Clone, Default)]
pub struct History {
    /// By page number, for the first region alone.
    records: Vec<Record>,
    /// For each block, and a spare. The next search keeps these up to date as it goes.
    ///
    /// Those of a block without pages may be left from any older search. That is safe, for all that
    /// they can wrongly do is to rule a page out, and then they are [forgotten](Self::forget).
    bounds: Vec<Bounds>,
}

impl History {
    pub fn clear(&mut self, blocks: usize) {
        self.records.clear();
        self.records.reserve(2 * blocks);
        self.records.push(Record { later: NO_PAGE, due: 0, is_repeatable: false });
        if self.bounds.len() != blocks + 1 {
            self.bounds = vec![[0; _]; blocks + 1];
        }
    }

    /// Makes the system hand over now the memory for so many `blocks`.
    pub fn claim_memory(&mut self, blocks: usize) {
        self.clear(blocks);
        self.bounds.fill([0; _]);
    }

    #[inline(always)]
    pub fn record(&self, number: u32) -> Record {
        self.records[number as usize]
    }

    /// Notes the search's next page.
    #[inline(always)]
    pub fn push(&mut self, page: &Page, due: u8, is_repeatable: bool) {
        let (number, spare) = (self.records.len() as u32, self.bounds.len() - 1);
        // Until the next search has a page here, it stands as this one did before its first.
        let block = select_unpredictable(page.earlier == 0, page.block as usize, spare);
        self.bounds[block] = bounds([0, number], [Shift::MIN, Shift::MAX]);
        self.records[page.earlier as usize].later = number;
        self.records.push(Record { later: NO_PAGE, due, is_repeatable });
    }

    /// Notes that the ground under the page with this `number` has changed.
    pub fn spoil(&mut self, number: u32) {
        if let Some(record) = self.records.get_mut(number as usize) {
            record.is_repeatable = false;
        }
    }

    /// Notes that the next search has a new page for `block`, and which of this one's it `equals`.
    #[inline(always)]
    pub fn follow(&mut self, block: usize, equals: Option<(u32, Shift)>) {
        self.bounds[block] = equals.map_or([u32::MAX; _], |(number, shift)| {
            bounds([number + 1, self.record(number).later], [shift; 2])
        });
    }

    /// Notes that neither this search nor the next has a page for `block`.
    #[inline(always)]
    pub fn forget(&mut self, block: usize) {
        self.bounds[block] = [0; _];
    }

    /// If these blocks all stand as they did when the page with this `number` was made, but for
    /// `shift`, then the number of the page that each got after it.
    #[inline(always)]
    pub fn successors<S: Simd>(
        &self,
        simd: S,
        blocks: [usize; 5],
        number: u32,
        shift: Shift,
    ) -> Option<[u32; 5]> {
        let (mut common, mut successors) = (u32x4::splat(simd, 0), [0; _]);
        for (block, successor) in blocks.into_iter().zip(&mut successors) {
            common = common.max(u32x4::load_array_ref(simd, &self.bounds[block]));
            *successor = !self.bounds[block][1];
        }
        successors[OWN] = self.record(number).later;
        let wanted = u32x4::load_array(simd, bounds([number; 2], [shift; 2]));
        common.simd_le(wanted).all_true().then_some(successors)
    }

    #[inline(always)]
    pub fn prefetch(&self, block: usize) {
        prefetch_index(&self.bounds, block);
    }
}

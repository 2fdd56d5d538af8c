//! The pages of the last search that wait for their turn, in exact order of their shifted bases.
//!
//! The last search's pages are numbered in order of base. So those with one shift are a set of bits,
//! to be read from the left, and what remains is a k-way merge of a few such *runs*.

use std::hint::select_unpredictable;

use crate::nav::{
    blocks::{page::Shift, page_chains::PageChains},
    metric::Units,
};

/// The most different shifts at one time, which keeps the merge quick. Other pages are relaxed.
const MOST_RUNS: usize = 16;

/// The waiting pages that have one shift.
#[derive(Clone, Default)]
struct Run {
    shift: Shift,
    bits: Vec<u64>,
    /// The lowest and the highest page in it, and the shifted base of the lowest.
    head: u32,
    tail: u32,
    base: Units,
}

impl Run {
    /// Whether a page is wanted cannot be predicted, so this has no branch.
    #[inline(always)]
    fn insert(&mut self, number: u32, is_wanted: bool) {
        let number = select_unpredictable(is_wanted, number, 0);
        self.bits[number as usize / 64] |= u64::from(is_wanted) << (number % 64);
        self.tail = self.tail.max(number);
    }

    #[inline(always)]
    fn set_head(&mut self, last: &PageChains, head: u32) {
        self.head = head;
        self.base = last.page(head).shifted_base(self.shift);
    }
}

#[derive(Clone, Default)]
pub struct ReplayQueue {
    runs: Vec<Run>,
    /// The run whose head is next.
    next: usize,
    /// The bits of spent runs, which are all zero.
    spare: Vec<Vec<u64>>,
}

impl ReplayQueue {
    pub fn clear(&mut self) {
        for mut run in self.runs.drain(..) {
            run.bits[run.head as usize / 64..=run.tail as usize / 64].fill(0);
            self.spare.push(run.bits);
        }
    }

    /// The next page's number, its shift, and its shifted base.
    #[inline(always)]
    pub fn peek(&self) -> Option<(u32, Shift, Units)> {
        self.runs.get(self.next).map(|run| (run.head, run.shift, run.base))
    }

    /// Adds the page with this `number`, unless there is no room for another shift.
    pub fn push(&mut self, last: &PageChains, number: u32, shift: Shift) -> bool {
        let index = self.runs.iter().position(|run| run.shift == shift).unwrap_or(self.runs.len());
        if index == MOST_RUNS {
            return false;
        } else if index == self.runs.len() {
            let mut bits = self.spare.pop().unwrap_or_default();
            bits.resize(last.count() as usize / 64 + 1, 0);
            self.runs.push(Run { shift, bits, head: number, ..Run::default() });
        }
        let run = &mut self.runs[index];
        run.insert(number, true);
        run.set_head(last, run.head.min(number));
        self.choose_next();
        true
    }

    /// Replaces the next page with those of its `successors` that have a bit in `due`.
    #[inline(always)]
    pub fn pop(&mut self, last: &PageChains, successors: [u32; 5], due: u8) {
        let run = &mut self.runs[self.next];
        let mut word = run.head as usize / 64;
        run.bits[word] &= !(1 << (run.head % 64));
        for (side, successor) in successors.into_iter().enumerate() {
            run.insert(successor, due >> side & 1 == 1);
        }
        if run.head == run.tail {
            self.spare.push(self.runs.swap_remove(self.next).bits);
        } else {
            while run.bits[word] == 0 {
                word += 1;
            }
            run.set_head(last, word as u32 * 64 + run.bits[word].trailing_zeros());
        }
        self.choose_next();
    }

    #[inline(always)]
    fn choose_next(&mut self) {
        let mut best = (Units::MAX, 0);
        for (index, run) in self.runs.iter().enumerate() {
            best = select_unpredictable(run.base < best.0, (run.base, index), best);
        }
        self.next = best.1;
    }
}

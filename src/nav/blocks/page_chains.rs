//! The block search's distance table: an arena of cost pages, linked block by block, newest first.

use std::iter::successors;

use prefetch_index::prefetch_index;

use super::page::{EARLIER, Page, UNREACHED};
use crate::nav::{grid::Spot, metric::Units};

#[derive(Clone, Default)]
pub struct PageChains {
    /// In the order of their making, after an empty one that ends every chain.
    pages: Vec<Page>,
    /// For each block, the number of its latest page plus `discarded`.
    latest: Vec<u32>,
    /// The pages of earlier searches. Counting on from them empties every chain in no time.
    discarded: u32,
}

impl PageChains {
    /// Empty chains. The system hands out their memory as it is first touched.
    pub fn new(blocks: usize) -> Self {
        let mut pages = Vec::with_capacity(2 * blocks);
        pages.push(Page::default());
        Self { pages, latest: vec![0; blocks], discarded: 0 }
    }

    pub fn blocks(&self) -> usize {
        self.latest.len()
    }

    pub fn clear(&mut self) {
        self.discarded += self.pages.drain(1..).len() as u32;
        if self.discarded > u32::MAX / 2 {
            self.latest = vec![0; self.blocks()];
            self.discarded = 0;
        }
    }

    /// Makes the system hand over now the memory for a page on every block.
    pub fn claim_memory(&mut self) {
        let pages = self.pages.len();
        self.pages.resize(pages.max(self.blocks()), Page::default());
        self.pages.truncate(pages);
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&*self.pages) + size_of_val(&*self.latest)
    }

    /// Every page, oldest first.
    pub fn all(&self) -> &[Page] {
        self.pages.get(1..).unwrap_or_default()
    }

    /// The number of the latest page of `block`. Zero is the empty one.
    #[inline(always)]
    pub fn latest_number(&self, block: usize) -> u32 {
        self.latest[block].saturating_sub(self.discarded)
    }

    #[inline(always)]
    pub fn latest(&self, block: usize) -> &Page {
        &self.pages[self.latest_number(block) as usize]
    }

    #[inline(always)]
    pub fn page(&self, number: u32) -> &Page {
        &self.pages[number as usize]
    }

    /// The number of the latest page of all.
    #[inline(always)]
    pub fn count(&self) -> u32 {
        self.all().len() as u32
    }

    /// The numbers of the pages of `block`, newest first.
    #[inline(always)]
    pub fn chain(&self, block: usize) -> impl Iterator<Item = u32> {
        successors(Some(self.latest_number(block)), |&number| Some(self.page(number).earlier))
            .take_while(|&number| number != 0)
    }

    /// Starts to fetch what a [`push`](Self::push) for `block` will touch.
    #[inline(always)]
    pub fn prefetch_chain(&self, block: usize) {
        prefetch_index(&self.latest, block);
    }

    #[inline(always)]
    pub fn push(&mut self, page: Page) {
        self.latest[page.block as usize] = self.discarded + self.pages.len() as u32;
        self.pages.push(page);
    }

    /// Takes back the latest page.
    pub fn pop(&mut self) -> Option<Page> {
        let page = *self.all().last()?;
        self.latest[page.block as usize] = self.discarded + page.earlier;
        self.pages.pop()
    }

    /// The page that has the best cost so far for `spot`.
    #[inline(always)]
    pub fn holding(&self, Spot { block, column, row }: Spot) -> &Page {
        let mut page = self.latest(block);
        while page.rows[row][column] == EARLIER {
            page = &self.pages[page.earlier as usize];
        }
        page
    }

    /// The best cost so far for `spot`, or `Units::MAX` if it has not been reached.
    #[inline(always)]
    pub fn cost(&self, spot: Spot) -> Units {
        if spot.block >= self.blocks() {
            return Units::MAX;
        }
        let page = self.holding(spot);
        let headroom = page.rows[spot.row][spot.column];
        std::hint::select_unpredictable(headroom == UNREACHED, Units::MAX, page.cost(headroom))
    }
}

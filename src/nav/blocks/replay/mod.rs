//! Incremental search by memoisation: most expansions are copied from the last search.
//!
//! When the source moves or a door opens, every cost may change. But cheapest routes soon merge, so
//! whole regions change by one constant, their *shift*. An expansion reads only the latest pages of
//! five blocks. If those are all what they were last time but for one shift, then so is its result.
//!
//! A copied page queues the old pages that followed from it. Where shifts meet, blocks are relaxed as
//! usual, and the replay takes over again at the first page that equals an old one.

mod history;
mod queue;
mod replayer;

pub use self::replayer::{Last, Replayer};
use self::{history::History, queue::ReplayQueue};
use super::page_chains::PageChains;
use crate::nav::metric::Units;

/// What a search needs to replay the last one, and to be replayed by the next.
#[derive(Clone, Default)]
pub struct Replay {
    history: History,
    queue: ReplayQueue,
    /// The last search's pages have been fetched into the cache up to this one.
    fetched: u32,
}

impl Replay {
    /// Forgets the pages that wait.
    pub fn stop(&mut self) {
        self.queue.clear();
    }

    /// Starts the history of a search that has no pages yet.
    pub fn start(&mut self, pages: &PageChains) {
        self.history.clear(pages.blocks());
        self.fetched = 0;
    }

    pub fn claim_memory(&mut self, pages: &PageChains) {
        self.history.claim_memory(pages.blocks());
    }

    /// Notes that the ground of `block` is no longer what its `pages` were made on.
    pub fn spoil(&mut self, pages: &PageChains, block: usize) {
        pages.chain(block).for_each(|number| self.history.spoil(number));
    }

    /// No page that waits brings a lower cost than this. `Units::MAX` if there is none.
    #[inline(always)]
    pub fn floor(&self) -> Units {
        self.queue.peek().map_or(Units::MAX, |(.., base)| base + 1)
    }
}

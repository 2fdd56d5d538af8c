//! A grid's revisions, and the latest edits between them.

use std::{
    collections::VecDeque,
    num::NonZeroU64,
    sync::atomic::{AtomicU64, Ordering},
};

use crate::nav::{Ground, Tile};

/// The edits that a grid remembers.
const KEPT: usize = 1024;

/// Names one state of one grid. No two different states share a revision.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Revision(
    /// Never zero, so that the `Option` of one which every chaser keeps is no larger.
    NonZeroU64,
);

impl Revision {
    pub(in crate::nav) fn fresh() -> Self {
        static NEXT: AtomicU64 = AtomicU64::new(0);
        Self(NonZeroU64::MIN.saturating_add(NEXT.fetch_add(1, Ordering::Relaxed)))
    }
}

/// One change of one tile.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Edit {
    /// The tile that changed.
    pub tile: Tile,
    /// What covered it.
    pub before: Ground,
    /// What replaced that.
    pub after: Ground,
}

#[derive(Clone)]
pub struct EditLog {
    revision: Revision,
    /// Each edit, with the revision that it ended.
    edits: VecDeque<(Revision, Edit)>,
}

impl EditLog {
    pub fn new() -> Self {
        Self { revision: Revision::fresh(), edits: VecDeque::new() }
    }

    #[inline]
    pub fn revision(&self) -> Revision {
        self.revision
    }

    #[inline]
    pub fn record(&mut self, edit: Edit) {
        if self.edits.len() == KEPT {
            self.edits.pop_front();
        }
        self.edits.push_back((self.revision, edit));
        self.revision = Revision::fresh();
    }

    pub fn since(&self, revision: Revision) -> Option<impl Iterator<Item = Edit>> {
        let first = if revision == self.revision {
            self.edits.len()
        } else {
            self.edits.binary_search_by_key(&revision.0, |(ended, _)| ended.0).ok()?
        };
        Some(self.edits.range(first..).map(|&(_, edit)| edit))
    }
}

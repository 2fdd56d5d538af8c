//! Keeping each patch on the open list once, under the lowest cost that is about to enter it.

use super::COST_BITS;
use crate::nav::{
    moves::Units,
    search::{BUCKET, Open, bucket_of},
};

/// The buckets that the costs from one spring can fill.
const BUCKETS: u64 = bucket_of(1 << COST_BITS);

/// A patch, and the low bits of its urgency when it was queued.
pub type Node = (u32, u32);

/// How soon each patch is due. A greater urgency is sooner or from a later spring, so nothing is
/// ever cleared.
#[derive(Clone, Default)]
pub struct Queue {
    urgencies: Vec<u64>,
    /// The urgency of the latest spring's own patch.
    utmost: u64,
}

impl Queue {
    pub fn new(patches: usize) -> Self {
        Self { urgencies: vec![0; patches], utmost: 0 }
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&*self.urgencies)
    }

    /// Forgets every entry.
    pub fn restart(&mut self) {
        self.utmost += BUCKETS;
    }

    /// Whether `patch` is not yet due by the time that the flood reaches `cost`.
    #[inline(always)]
    pub fn is_later(&self, patch: usize, cost: Units) -> bool {
        self.urgencies[patch] < self.urgency(cost)
    }

    /// Queues `patch`, in place of any other entry for it.
    #[inline(always)]
    pub fn wake(&mut self, patch: usize, cost: Units, open: &mut Open<Node>) {
        self.urgencies[patch] = self.urgency(cost);
        // The entry also stands for any lower cost in its bucket that may come.
        open.push((patch as u32, self.urgencies[patch] as u32), bucket_of(cost) * BUCKET);
    }

    #[inline(always)]
    pub fn is_current(&self, (patch, urgency): Node) -> bool {
        self.urgencies[patch as usize] as u32 == urgency
    }

    /// Notes that `patch` has been expanded.
    #[inline(always)]
    pub fn serve(&mut self, patch: usize) {
        self.urgencies[patch] = self.utmost - BUCKETS;
    }

    #[inline(always)]
    fn urgency(&self, cost: Units) -> u64 {
        self.utmost - bucket_of(cost) % BUCKETS
    }
}

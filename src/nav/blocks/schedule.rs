//! Keeping each block on the open list once, under the lowest cost that is about to enter it.

use super::COST_BITS;
use crate::nav::{
    astar::{BUCKET, BucketQueue, bucket_of},
    metric::Units,
};

/// The buckets that the costs in one region can fill.
const BUCKETS: u64 = bucket_of(1 << COST_BITS);

/// A block, and the low bits of its urgency when it was queued.
pub type Node = (u32, u32);

/// How soon each block is due. A greater urgency is sooner or in a later region, so nothing is
/// ever cleared.
#[derive(Clone, Default)]
pub struct Schedule {
    urgencies: Vec<u64>,
    /// The urgency of the blocks of the latest sources.
    utmost: u64,
}

impl Schedule {
    pub fn new(blocks: usize) -> Self {
        Self { urgencies: vec![0; blocks], utmost: 0 }
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&*self.urgencies)
    }

    /// Forgets every entry.
    pub fn restart(&mut self) {
        self.utmost += BUCKETS;
    }

    /// Whether `block` is not yet due by the time that the search reaches `cost`.
    #[inline(always)]
    pub fn is_later(&self, block: usize, cost: Units) -> bool {
        self.urgencies[block] < self.urgency(cost)
    }

    /// Queues `block`, in place of any other entry for it.
    #[inline(always)]
    pub fn queue(&mut self, block: usize, cost: Units, open: &mut BucketQueue<Node>) {
        self.urgencies[block] = self.urgency(cost);
        // The entry also stands for any lower cost in its bucket that may come.
        open.push((block as u32, self.urgencies[block] as u32), bucket_of(cost) * BUCKET);
    }

    #[inline(always)]
    pub fn is_current(&self, (block, urgency): Node) -> bool {
        self.urgencies[block as usize] as u32 == urgency
    }

    /// Notes that `block` has been expanded.
    #[inline(always)]
    pub fn mark_expanded(&mut self, block: usize) {
        self.urgencies[block] = self.utmost - BUCKETS;
    }

    #[inline(always)]
    fn urgency(&self, cost: Units) -> u64 {
        self.utmost - bucket_of(cost) % BUCKETS
    }
}

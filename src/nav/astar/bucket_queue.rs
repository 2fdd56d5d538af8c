//! A bucket queue (Dial's algorithm): an open list with constant-time push and pop.

use super::OpenList;
use crate::nav::metric::Units;

/// Buckets in the ring.
const RING: usize = 1024;
/// A bucket spans 2¹¹ units of priority, about one step.
const BUCKET_SHIFT: u32 = 11;
pub const BUCKET: Units = 1 << BUCKET_SHIFT;
const END: u32 = u32::MAX;

/// The number of the bucket for `priority`.
#[inline(always)]
pub const fn bucket_of(priority: Units) -> u64 {
    priority >> BUCKET_SHIFT
}

#[derive(Clone, Copy)]
struct Link<N> {
    node: N,
    priority: Units,
    next: u32,
}

/// Hands out nodes bucket by bucket, and within a bucket the latest first.
///
/// That order is only nearly sorted. The search stays exact because it lets a better label
/// replace an expanded one, and trusts a cost only once [`floor`](OpenList::floor) has passed it.
#[derive(Clone)]
pub struct BucketQueue<N> {
    heads: Box<[u32; RING]>,
    /// One bit for each bucket that holds something.
    filled: [u64; RING / 64],
    links: Vec<Link<N>>,
    spare: u32,
    len: u32,
    /// No entry belongs to an earlier bucket than this.
    bucket: u64,
    /// Nodes expanded from this list, over all its searches.
    pub expanded: u64,
}

impl<N> Default for BucketQueue<N> {
    fn default() -> Self {
        Self {
            heads: Box::new([END; RING]),
            filled: [0; _],
            links: Vec::new(),
            spare: END,
            len: 0,
            bucket: 0,
            expanded: 0,
        }
    }
}

impl<N: Copy> BucketQueue<N> {
    /// Empties the list and keeps its memory.
    pub fn restart(&mut self) {
        self.filled = [0; _];
        self.links.clear();
        self.spare = END;
        self.len = 0;
        self.bucket = bucket_of(Units::MAX);
    }

    /// Where the bucket that it has got to begins. Just after a pop, that is the entry's.
    #[inline]
    pub fn reached(&self) -> Units {
        self.bucket << BUCKET_SHIFT
    }

    #[inline(always)]
    pub fn push(&mut self, node: N, priority: Units) {
        let bucket = bucket_of(priority);
        self.bucket = self.bucket.min(bucket);
        // An entry beyond the ring waits in the last bucket, and is queued again from there.
        let slot = bucket.min(self.bucket + RING as u64 - 1) as usize % RING;
        let link = Link { node, priority, next: self.head(slot) };
        self.heads[slot] = match self.links.get_mut(self.spare as usize) {
            Some(spare) => {
                let next_spare = std::mem::replace(spare, link).next;
                std::mem::replace(&mut self.spare, next_spare)
            }
            None => {
                self.links.push(link);
                self.links.len() as u32 - 1
            }
        };
        self.filled[slot / 64] |= 1 << (slot % 64);
        self.len += 1;
    }

    /// Like [`pop`](OpenList::pop), among the buckets that begin at `limit` or before.
    #[inline(always)]
    pub fn pop_up_to(&mut self, limit: Units) -> Option<(N, Units)> {
        if self.len == 0 {
            // Or the next entry would have to be carried all the way from the last.
            self.bucket = bucket_of(limit);
        }
        while self.len > 0 {
            let slot = self.bucket as usize % RING;
            let ahead = self.filled[slot / 64] >> (slot % 64);
            if ahead == 0 {
                self.bucket = (self.bucket | 63) + 1;
                continue;
            }
            self.bucket += u64::from(ahead.trailing_zeros());
            if self.reached() > limit {
                break;
            }
            let slot = self.bucket as usize % RING;
            let head = self.heads[slot];
            let link = &mut self.links[head as usize];
            let Link { node, priority, next } = *link;
            link.next = self.spare;
            self.heads[slot] = next;
            self.spare = head;
            self.filled[slot / 64] ^= u64::from(next == END) << (slot % 64);
            self.len -= 1;
            if bucket_of(priority) == self.bucket {
                return Some((node, priority));
            }
            self.push(node, priority);
        }
        None
    }

    /// Every entry, in no useful order.
    pub fn iter(&self) -> impl Iterator<Item = N> {
        let link = |number: u32| self.links.get(number as usize);
        (0..RING)
            .flat_map(move |slot| {
                std::iter::successors(link(self.head(slot)), move |last| link(last.next))
            })
            .map(|link| link.node)
    }

    pub fn bytes(&self) -> usize {
        self.links.capacity() * size_of::<Link<N>>()
    }

    #[inline(always)]
    fn head(&self, slot: usize) -> u32 {
        let filled = (self.filled[slot / 64] >> (slot % 64)) & 1 == 1;
        std::hint::select_unpredictable(filled, self.heads[slot], END)
    }
}

impl<N: Copy> OpenList for BucketQueue<N> {
    type Node = N;

    #[inline]
    fn floor(&self) -> Units {
        if self.len == 0 { Units::MAX } else { self.reached() }
    }

    #[inline(always)]
    fn pop(&mut self) -> Option<(N, Units)> {
        self.pop_up_to(Units::MAX)
    }

    #[inline(always)]
    fn count_expansion(&mut self) {
        self.expanded += 1;
    }
}

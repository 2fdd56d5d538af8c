//! A spatial hash: the occupied cells of a coarse grid, in an open-addressed table that grows with
//! the horde and not with the map. A cell has a fixed number of slots, so a lookup takes constant time.

use prefetch_index::prefetch_index;

/// A cell lists this many chasers. Any more are pushed, but do not push.
pub(super) const SLOTS: u8 = 7;
/// Buckets for each chaser, at least. Then few are contested, and most lookups end at the first.
const ROOM: usize = 4;

/// The chasers in a cell, by slot. The last slot takes those who do not fit.
#[derive(Clone, Copy)]
#[repr(align(32))]
pub(super) struct Cell {
    /// Where they stand, in 256ths of the cell.
    pub x: [u8; 8],
    pub y: [u8; 8],
    /// The two parts of their [`Queue`](super::Queue).
    pub goal: [u8; 8],
    pub directions: [u8; 8],
}

impl Cell {
    pub const EMPTY: Self = Self { x: [0; 8], y: [0; 8], goal: [0; 8], directions: [0; 8] };
}

/// What a bucket holds: the index of its cell, then a flag, then three bits of head count.
#[derive(Clone, Copy, Default)]
struct Bucket(u32);

impl Bucket {
    /// Another cell wanted this bucket, and had to probe further.
    const CONTESTED: u32 = 8;

    fn index(self) -> usize {
        self.0 as usize >> 4
    }

    fn count(self) -> u8 {
        self.0 as u8 % 8
    }
}

/// Only the small buckets are sparse. The cells lie packed, in the order in which they were filled.
#[derive(Default)]
pub(super) struct SpatialHash {
    buckets: Vec<Bucket>,
    cells: Vec<Cell>,
    ids: Vec<u32>,
}

impl SpatialHash {
    /// Empties the table, and makes room for so many `chasers` in cells with ids below `ids`.
    pub fn clear(&mut self, chasers: usize, ids: usize) {
        // Invariant: there is an empty bucket, or every cell has one to itself.
        let buckets = (ROOM * chasers).min(ids).next_power_of_two();
        self.buckets.clear();
        self.buckets.resize(buckets, Bucket::default());
        self.cells.clear();
        self.ids.clear();
    }

    /// Lists a chaser in the cell `id`, and returns its slot: [`SLOTS`] if the cell is full.
    #[inline]
    pub fn insert(&mut self, id: u32, [x, y, goal, directions]: [u8; 4]) -> u8 {
        let mut probe = self.wrap(id as usize);
        let bucket = loop {
            let bucket = &mut self.buckets[probe];
            if bucket.count() == 0 {
                *bucket = Bucket((self.cells.len() as u32) << 4);
                self.cells.push(Cell::EMPTY);
                self.ids.push(id);
                break bucket;
            } else if self.ids[bucket.index()] == id {
                break bucket;
            }
            bucket.0 |= Bucket::CONTESTED;
            probe = self.next_probe(probe, id);
        };
        let cell = &mut self.cells[bucket.index()];
        let slot = bucket.count();
        cell.x[usize::from(slot)] = x;
        cell.y[usize::from(slot)] = y;
        cell.goal[usize::from(slot)] = goal;
        cell.directions[usize::from(slot)] = directions;
        bucket.0 += u32::from(slot < SLOTS);
        slot
    }

    /// The cell `id` and how many it lists, if that is at least `least`, which is 1 or more.
    #[inline]
    pub fn get(&self, id: u32, least: u8) -> Option<(&Cell, u8)> {
        let mut probe = self.wrap(id as usize);
        loop {
            let bucket = self.buckets[probe];
            if bucket.count() >= least && self.ids[bucket.index()] == id {
                return Some((&self.cells[bucket.index()], bucket.count()));
            } else if bucket.0 & Bucket::CONTESTED == 0 {
                return None;
            }
            probe = self.next_probe(probe, id);
        }
    }

    /// Starts to fetch the bucket of the cell `id` into the cache.
    #[inline]
    pub fn prefetch(&self, id: u32) {
        prefetch_index(&self.buckets, self.wrap(id as usize));
    }

    /// The first probe keeps neighbours together. The rest scatter, by an odd step that in the end
    /// visits every bucket.
    fn next_probe(&self, bucket: usize, id: u32) -> usize {
        self.wrap(bucket + (id.wrapping_mul(0x9E37_79B9) >> 12 | 1) as usize)
    }

    #[inline]
    fn wrap(&self, bucket: usize) -> usize {
        bucket & (self.buckets.len() - 1)
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashMap;

    use proptest::{prelude::*, test_runner::RngSeed};

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig {
            rng_seed: RngSeed::Fixed(1),
            failure_persistence: None,
            ..Default::default()
        })]

        /// With a `stride` that is a large power of two, every cell wants the same bucket.
        #[test]
        fn cells_list_what_a_hash_map_does(
            rounds in prop::collection::vec(prop::collection::vec(any::<(u8, u8, u8)>(), 0..300), 3),
            variety in 1..=255u8,
            stride in prop::sample::select(vec![1, 3, 64, 1 << 14]),
        ) {
            let mut cells = SpatialHash::default();
            let ids = (0..u32::from(variety)).map(|n| n * stride);
            for chasers in rounds {
                let mut expected: HashMap<u32, Vec<(u8, u8)>> = HashMap::new();
                cells.clear(chasers.len(), usize::from(variety) * stride as usize);
                for (number, x, y) in chasers {
                    let id = u32::from(number % variety) * stride;
                    let listed = expected.entry(id).or_default();
                    prop_assert_eq!(usize::from(cells.insert(id, [x, y, 0, 0])), listed.len());
                    listed.push((x, y));
                    listed.truncate(SLOTS.into());
                }
                for id in ids.clone() {
                    let (cell, count) = cells.get(id, 1).map_or((Cell::EMPTY, 0), |(cell, count)| (*cell, count));
                    let listed: Vec<_> = cell.x.into_iter().zip(cell.y).take(count.into()).collect();
                    prop_assert_eq!(listed, expected.remove(&id).unwrap_or_default());
                }
            }
        }
    }
}

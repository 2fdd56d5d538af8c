//! The usual flow field: Dijkstra on padded arrays, with neighbour masks. Its open list is a
//! binary heap (the *flat heap*) or a bucket queue.

use std::{cmp::Reverse, collections::BinaryHeap};

use wassa::nav::{Grid, Moves, Profile, Tile};

pub const OFFSETS: [(i32, i32); 8] =
    [(1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (-1, 1), (-1, -1), (1, -1)];
/// Units in a straight step over floor. Both lengths are even, so that means are whole.
pub const UNIT: u32 = 2 * 2378;
/// Buckets of one [`UNIT`] each: more than the dearest step spans.
const BUCKETS: usize = 32;

/// The length of each of [`OFFSETS`].
pub fn lengths(moves: Moves) -> [u32; 8] {
    std::array::from_fn(|number| if number >= 4 && moves == Moves::Eight { 2 * 3363 } else { UNIT })
}

pub struct FlowField {
    stride: i32,
    lengths: [u32; 8],
    /// The legal steps from each tile, one bit for each of [`OFFSETS`].
    masks: Vec<u8>,
    weights: Vec<u8>,
    costs: Vec<u32>,
    heap: BinaryHeap<Reverse<u64>>,
    buckets: [Vec<(u32, u32)>; BUCKETS],
}

impl FlowField {
    pub fn new(grid: &Grid, profile: Profile) -> Self {
        let (terrain, moves) = (grid.terrain(profile), profile.moves());
        let stride = grid.width() as i32 + 2;
        let padded = || {
            (0..stride * (grid.height() as i32 + 2))
                .map(|n| Tile::new(n % stride - 1, n / stride - 1))
        };
        let mask = |tile: Tile| {
            let open = |dx, dy| terrain.is_open(tile.offset(dx, dy));
            let legal = |(dx, dy)| match moves {
                Moves::Four => dx * dy == 0 && open(dx, dy),
                Moves::Eight => open(dx, dy) && open(dx, 0) && open(0, dy),
                Moves::King => open(dx, dy),
            };
            OFFSETS.iter().rev().fold(0, |mask, &offset| mask << 1 | u8::from(legal(offset)))
        };
        Self {
            stride,
            lengths: lengths(moves),
            masks: padded().map(mask).collect(),
            weights: padded().map(|tile| terrain.cost(tile).unwrap_or(0)).collect(),
            costs: padded().map(|_| 0).collect(),
            heap: BinaryHeap::new(),
            buckets: Default::default(),
        }
    }

    fn index(&self, tile: Tile) -> usize {
        ((tile.y + 1) * self.stride + tile.x + 1) as usize
    }

    /// The legal steps from the tile at `index`: which of [`OFFSETS`], where to, and at what cost.
    #[inline(always)]
    fn steps<'a>(
        masks: &[u8],
        weights: &'a [u8],
        stride: i32,
        lengths: [u32; 8],
        index: usize,
    ) -> impl Iterator<Item = (usize, usize, u32)> + use<'a> {
        let mut mask = masks[index];
        std::iter::from_fn(move || {
            let number = (mask != 0).then(|| mask.trailing_zeros() as usize)?;
            mask &= mask - 1;
            let next = index
                .wrapping_add_signed((OFFSETS[number].1 * stride + OFFSETS[number].0) as isize);
            Some((number, next, lengths[number] * u32::from(weights[index] + weights[next]) / 2))
        })
    }

    /// The neighbours of `tile` with their costs, for a peer that takes a successor function.
    #[inline]
    pub fn successors(
        &self,
        (x, y): (i32, i32),
    ) -> impl Iterator<Item = ((i32, i32), u32)> + use<'_> {
        Self::steps(
            &self.masks,
            &self.weights,
            self.stride,
            self.lengths,
            self.index(Tile::new(x, y)),
        )
        .map(move |(number, _, cost)| ((x + OFFSETS[number].0, y + OFFSETS[number].1), cost))
    }

    pub fn fill_by_heap(&mut self, target: Tile) {
        let root = self.index(target);
        self.costs.fill(u32::MAX);
        self.costs[root] = 0;
        self.heap.push(Reverse(root as u64));
        while let Some(Reverse(entry)) = self.heap.pop() {
            let (cost, index) = ((entry >> 32) as u32, entry as u32 as usize);
            if cost > self.costs[index] {
                continue;
            }
            for (_, next, step) in
                Self::steps(&self.masks, &self.weights, self.stride, self.lengths, index)
            {
                if cost + step < self.costs[next] {
                    self.costs[next] = cost + step;
                    self.heap.push(Reverse(u64::from(cost + step) << 32 | next as u64));
                }
            }
        }
    }

    /// Dial's algorithm. No step is shorter than a bucket, so each bucket's costs are final.
    pub fn fill_by_buckets(&mut self, target: Tile) {
        let root = self.index(target);
        self.costs.fill(u32::MAX);
        self.costs[root] = 0;
        self.buckets[0].push((0, root as u32));
        let (mut slot, mut waiting) = (0, 1);
        while waiting > 0 {
            let mut bucket = std::mem::take(&mut self.buckets[slot]);
            waiting -= bucket.len();
            for (cost, index) in bucket.drain(..) {
                if cost > self.costs[index as usize] {
                    continue;
                }
                for (_, next, step) in Self::steps(
                    &self.masks,
                    &self.weights,
                    self.stride,
                    self.lengths,
                    index as usize,
                ) {
                    if cost + step < self.costs[next] {
                        self.costs[next] = cost + step;
                        self.buckets[((cost + step) / UNIT) as usize % BUCKETS]
                            .push((cost + step, next as u32));
                        waiting += 1;
                    }
                }
            }
            self.buckets[slot] = bucket;
            slot = (slot + 1) % BUCKETS;
        }
    }

    /// Which of [`OFFSETS`] a cheapest route from `tile` begins with.
    #[inline]
    pub fn next_step(&self, tile: Tile) -> Option<usize> {
        let index = self.index(tile);
        Self::steps(&self.masks, &self.weights, self.stride, self.lengths, index)
            .find(|&(_, next, step)| self.costs[next].wrapping_add(step) == self.costs[index])
            .map(|(number, ..)| number)
    }

    /// The cost from `tile` to the latest target.
    pub fn cost(&self, tile: Tile) -> Option<f64> {
        let cost = self.costs[self.index(tile)];
        (cost != u32::MAX).then(|| f64::from(cost) / f64::from(UNIT))
    }
}

/// Whether two costs are the same but for rounding.
pub fn agree(a: Option<f64>, b: Option<f64>) -> bool {
    a.zip(b).map_or(a == b, |(a, b)| (a - b).abs() <= 1e-6 * a.max(1.0))
}

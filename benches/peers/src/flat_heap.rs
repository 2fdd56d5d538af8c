//! The usual flow field: Dijkstra on padded arrays, with neighbour masks and a binary heap.

use std::{cmp::Reverse, collections::BinaryHeap};

use wassa::nav::{Grid, Moves, Tile};

pub const OFFSETS: [(i32, i32); 8] =
    [(1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (-1, 1), (-1, -1), (1, -1)];
/// Units in a straight step over floor.
pub const UNIT: u32 = 2378;

/// The length of each of [`OFFSETS`].
pub fn lengths(moves: Moves) -> [u32; 8] {
    std::array::from_fn(|number| if number >= 4 && moves == Moves::Eight { 3363 } else { UNIT })
}

pub struct FlatHeap {
    stride: i32,
    lengths: [u32; 8],
    /// The legal steps from each tile, one bit for each of [`OFFSETS`].
    masks: Vec<u8>,
    weights: Vec<u8>,
    costs: Vec<u32>,
    heap: BinaryHeap<Reverse<u64>>,
}

impl FlatHeap {
    pub fn new(grid: &Grid, moves: Moves) -> Self {
        let stride = grid.width() as i32 + 2;
        let padded = || {
            (0..stride * (grid.height() as i32 + 2))
                .map(|n| Tile::new(n % stride - 1, n / stride - 1))
        };
        let mask = |tile: Tile| {
            let open = |dx, dy| grid.is_open(tile.offset(dx, dy));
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
            weights: padded().map(|tile| grid.get(tile).weight()).collect(),
            costs: padded().map(|_| 0).collect(),
            heap: BinaryHeap::new(),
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

    pub fn flood(&mut self, target: Tile) {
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

    /// The cost from `tile` to the target of the last flood.
    pub fn cost(&self, tile: Tile) -> Option<f64> {
        let cost = self.costs[self.index(tile)];
        (cost != u32::MAX).then(|| f64::from(cost) / f64::from(UNIT))
    }
}

/// Whether two costs are the same but for rounding.
pub fn agree(a: Option<f64>, b: Option<f64>) -> bool {
    a.zip(b).map_or(a == b, |(a, b)| (a - b).abs() <= 1e-6 * a.max(1.0))
}

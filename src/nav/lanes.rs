//! Rows and columns as strings of bits, so that one word read finds the end of a straight run.

use std::{array, sync::LazyLock};

use super::{
    Moves, Tile,
    direction::{Direction, Directions},
    site::Site,
};

/// The most tiles that one read covers: 64 bits, less 8 for starting in the middle of a byte.
pub(super) const WORD_RUN: u32 = 56;

/// For each shape of site, the lanes in which a run must stop on it, one bit each.
static STOPS: LazyLock<[u8; Site::SHAPES]> = LazyLock::new(|| {
    array::from_fn(|shape| {
        let (site, mut stops) = (Site::of_shape(shape), 0);
        for moves in [Moves::Eight, Moves::King] {
            for heading in Directions::STRAIGHT {
                let carries_on = moves.onward(heading, site) == Directions::only(heading);
                stops |= u8::from(site.is_uneven() || !carries_on) << lane_number(moves, heading);
            }
        }
        stops
    })
});

/// `Four` turns at the same corners as `Eight`, so the two share lanes.
fn lane_number(moves: Moves, heading: Direction) -> usize {
    heading.number() | usize::from(moves == Moves::King)
}

/// The whole grid laid out along one heading: a step that way is always the next bit.
#[derive(Clone, Copy)]
pub(super) struct Lane {
    origin: i32,
    per_column: i32,
    per_row: i32,
}

impl Lane {
    #[inline]
    pub fn bit(self, tile: Tile) -> u32 {
        (self.origin + tile.x * self.per_column + tile.y * self.per_row) as u32
    }
}

/// One bit for each tile in each lane, set where a run ends: at a corner, a dead end or mud.
///
/// A tile's bits depend on its neighbours alone, so an edit mends them in constant time.
#[derive(Clone)]
pub(super) struct Lanes {
    lanes: [Lane; 8],
    bits: Vec<u8>,
}

impl Lanes {
    pub fn new(width: i32, height: i32) -> Self {
        let area = width * height;
        let lanes = array::from_fn(|number| {
            let (first, last) = (number as i32 * area, (number as i32 + 1) * area - 1);
            let (origin, per_column, per_row) = match number / 2 {
                0 => (first, 1, width),
                1 => (first, height, 1),
                2 => (last, -1, -width),
                _ => (last, -height, -1),
            };
            Lane { origin, per_column, per_row }
        });
        Self { lanes, bits: vec![0; area as usize + size_of::<u64>()] }
    }

    #[inline]
    pub fn lane(&self, moves: Moves, heading: Direction) -> Lane {
        self.lanes[lane_number(moves, heading)]
    }

    /// Brings the bits of `tile` up to date after its site changed.
    #[inline]
    pub fn update(&mut self, tile: Tile, before: Site, after: Site) {
        let stops = |site: Site| if site.weight() == 0 { 0 } else { STOPS[site.shape()] };
        let mut changed = stops(before) ^ stops(after);
        while changed != 0 {
            let bit = self.lanes[changed.trailing_zeros() as usize].bit(tile);
            self.bits[bit as usize / 8] ^= 1 << (bit % 8);
            changed &= changed - 1;
        }
    }

    /// The steps from the tile at `bit` to the next stop, at most `limit`.
    #[inline(always)]
    pub fn run(&self, bit: u32, limit: u32) -> u32 {
        let mut run = 0;
        loop {
            let first = (bit + run + 1) as usize;
            let bytes = self.bits[first / 8..first / 8 + 8].try_into().expect("eight bytes");
            let clear =
                ((u64::from_le_bytes(bytes) >> (first % 8)) | (1 << WORD_RUN)).trailing_zeros();
            if clear < WORD_RUN || run + WORD_RUN >= limit {
                return (run + clear + 1).min(limit);
            }
            run += WORD_RUN;
        }
    }

    pub fn bytes(&self) -> usize {
        self.bits.len()
    }
}

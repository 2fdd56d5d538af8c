//! Jump bits: rows and columns as bit strings, so that one word read ends a straight scan.

use std::{array, sync::LazyLock};

use super::Neighbourhood;
use crate::nav::{
    Moves, Tile, bits,
    direction::{Direction, Directions},
};

/// The most tiles that one read covers: 64 bits, less 8 for starting in the middle of a byte.
pub const WORD_RUN: u32 = 56;

/// For each shape of neighbourhood, the orders in which a scan must stop on it, one bit each.
static STOPS: LazyLock<[u8; Neighbourhood::SHAPES]> = LazyLock::new(|| {
    array::from_fn(|shape| {
        let (around, mut stops) = (Neighbourhood::of_shape(shape), 0);
        for moves in [Moves::Eight, Moves::King] {
            for heading in Directions::STRAIGHT {
                let carries_on = moves.successors(heading, around) == Directions::only(heading);
                stops |=
                    u8::from(around.is_uneven() || !carries_on) << order_number(moves, heading);
            }
        }
        stops
    })
});

/// `Four` turns at the same corners as `Eight`, so the two share orders.
fn order_number(moves: Moves, heading: Direction) -> usize {
    heading.number() | usize::from(moves == Moves::King)
}

/// The whole grid laid out along one heading: a step that way is always the next bit.
#[derive(Clone, Copy)]
pub struct BitOrder {
    origin: i32,
    per_column: i32,
    per_row: i32,
}

impl BitOrder {
    #[inline]
    pub fn bit(self, tile: Tile) -> u32 {
        (self.origin + tile.x * self.per_column + tile.y * self.per_row) as u32
    }
}

/// One bit for each tile in each order, set where a scan stops: at a corner, a dead end or other ground.
///
/// A tile's bits depend on its neighbours alone, so an edit updates them in constant time.
#[derive(Clone)]
pub struct JumpBits {
    orders: [BitOrder; 8],
    bits: Vec<u8>,
}

impl JumpBits {
    pub fn new(width: i32, height: i32) -> Self {
        let area = width * height;
        let orders = array::from_fn(|number| {
            let (first, last) = (number as i32 * area, (number as i32 + 1) * area - 1);
            let (origin, per_column, per_row) = match number / 2 {
                0 => (first, 1, width),
                1 => (first, height, 1),
                2 => (last, -1, -width),
                _ => (last, -height, -1),
            };
            BitOrder { origin, per_column, per_row }
        });
        Self { orders, bits: vec![0; area as usize + size_of::<u64>()] }
    }

    #[inline]
    pub fn order(&self, moves: Moves, heading: Direction) -> BitOrder {
        self.orders[order_number(moves, heading)]
    }

    /// Brings the bits of `tile` up to date after its neighbourhood changed.
    #[inline]
    pub fn update(&mut self, tile: Tile, before: Neighbourhood, after: Neighbourhood) {
        let stops =
            |around: Neighbourhood| if around.weight() == 0 { 0 } else { STOPS[around.shape()] };
        for order in bits::ones(stops(before) ^ stops(after)) {
            let bit = self.orders[order].bit(tile);
            self.bits[bit as usize / 8] ^= 1 << (bit % 8);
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

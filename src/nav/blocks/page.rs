//! A *page* of costs: one block's distances after one expansion, as 16-bit offsets from a base
//! cost. They count downwards, for the sake of saturating SIMD arithmetic.

use prefetch_index::prefetch_index;

use super::RegionCost;
use crate::nav::{
    Tile,
    grid::{Blocks, SIDE},
    metric::Units,
};

/// A cost in 16 bits, counted down from the most that its page can hold. So a greater headroom is
/// a lower cost, and saturating subtraction takes a step, legal or not.
pub type Headroom = u16;

/// The headroom of a tile that has not been reached, or whose cost is too high for its page.
pub const UNREACHED: Headroom = 0;
/// The headroom of a tile whose cost is too low for its page. An earlier page has it.
pub const EARLIER: Headroom = Headroom::MAX;

/// What every cost on a page has risen by since the last search.
pub type Shift = i32;

#[derive(Clone, Copy, Default)]
#[repr(C, align(16))]
pub struct Page {
    /// The cost that [`EARLIER`] stands for.
    pub base: Units,
    pub block: u32,
    /// The number of the block's page before this one.
    pub earlier: u32,
    pub rows: [[Headroom; SIDE]; SIDE],
    /// The first and last columns again, for the blocks beside this one to read in one go.
    pub west: [Headroom; SIDE],
    pub east: [Headroom; SIDE],
}

/// The headroom of `cost`, which is above `base`, on a page with that base.
#[inline]
pub fn headroom(cost: Units, base: Units) -> Headroom {
    Units::from(EARLIER).saturating_sub(cost - base) as Headroom
}

impl Page {
    /// The cost that `headroom` stands for.
    #[inline]
    pub fn cost(&self, headroom: Headroom) -> Units {
        self.base + Units::from(EARLIER - headroom)
    }

    /// The base, had every cost been `shift` more.
    #[inline(always)]
    pub fn shifted_base(&self, shift: Shift) -> Units {
        self.base.wrapping_add_signed(shift.into())
    }

    /// The highest cost that it holds.
    #[inline(always)]
    pub fn highest_cost(&self) -> Units {
        // Unreached tiles wrap round to the top.
        let headrooms = self.rows.as_flattened().iter().map(|headroom| headroom.wrapping_sub(1));
        self.cost(headrooms.fold(Headroom::MAX, Headroom::min).wrapping_add(1))
    }

    /// Starts to fetch all of it into the cache.
    #[inline(always)]
    pub fn prefetch(&self) {
        for row in [0, SIDE / 2, SIDE] {
            prefetch_index(self.rows.as_slice(), row);
        }
    }

    /// Writes each first-region cost that this page holds over `entries`, in 2^`shift` units rounded
    /// down, which must fit in 16 bits.
    #[inline(always)]
    pub fn tabulate(&self, shift: u32, entries: &mut [u16]) {
        // The base can be one below the source's cost, and the rest must fit in 32 bits.
        let base = self.base + (1 << shift) - RegionCost::of(0).0;
        let whole = ((base >> shift) as u32).wrapping_sub(1);
        let part = (base % (1 << shift)) as u32;
        for (entry, &headroom) in entries.iter_mut().zip(self.rows.as_flattened()) {
            let cost = whole.wrapping_add((part + u32::from(EARLIER - headroom)) >> shift);
            let is_held = (headroom != UNREACHED) & (headroom != EARLIER);
            *entry = std::hint::select_unpredictable(is_held, cost as u16, *entry);
        }
    }

    /// The tiles whose costs this page holds.
    pub fn costs(self, blocks: &Blocks) -> impl Iterator<Item = (Tile, Units)> + Clone + use<> {
        let corner = blocks.corner(self.block as usize);
        (0..SIDE * SIDE).filter_map(move |place| {
            let (column, row) = (place % SIDE, place / SIDE);
            let headroom = self.rows[row][column];
            (headroom != UNREACHED && headroom != EARLIER)
                .then(|| (corner.offset(column as i32, row as i32), self.cost(headroom)))
        })
    }
}

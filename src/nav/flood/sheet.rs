//! The costs over one patch, as one expansion left them.

use crate::nav::{
    Tile,
    moves::Units,
    patch::{Patches, SIDE},
};

/// A cost in 16 bits, as the height of the water: it stands at [`BRIM`] at its sheet's base cost,
/// and falls by one for each unit more. Saturating subtraction then takes a step, walls included.
pub type Level = u16;

/// The level of a tile that has not been reached.
pub const DRY: Level = 0;
/// The level of a tile whose cost is too low for this sheet. An earlier sheet has it.
pub const BRIM: Level = Level::MAX;

#[derive(Clone, Copy, Default)]
#[repr(C, align(16))]
pub struct Sheet {
    /// The cost that [`BRIM`] stands for.
    pub base: Units,
    pub patch: u32,
    /// The number of the patch's sheet before this one.
    pub earlier: u32,
    pub rows: [[Level; SIDE]; SIDE],
    /// The first and last columns again, for the patches beside this one to read in one go.
    pub west: [Level; SIDE],
    pub east: [Level; SIDE],
}

impl Sheet {
    /// The cost that `level` stands for.
    #[inline]
    pub fn cost(&self, level: Level) -> Units {
        self.base + Units::from(BRIM - level)
    }

    /// Writes each cost that this sheet holds, in 2^`shift` units, over `chart`.
    #[inline(always)]
    pub fn chart(&self, from: Units, shift: u32, chart: &mut [Level; SIDE * SIDE]) {
        // The base can be one below the spring's cost, and the rest must fit in 32 bits.
        let base = self.base + (1 << shift) - from;
        let (whole, part) =
            (((base >> shift) as u32).wrapping_sub(1), (base % (1 << shift)) as u32);
        for (entry, &level) in chart.iter_mut().zip(self.rows.as_flattened()) {
            let cost = whole.wrapping_add((part + u32::from(BRIM - level)) >> shift);
            *entry = if level == DRY || level == BRIM { *entry } else { cost as Level };
        }
    }

    /// The tiles whose costs this sheet holds.
    pub fn costs(self, patches: &Patches) -> impl Iterator<Item = (Tile, Units)> + use<> {
        let corner = patches.corner(self.patch as usize);
        (0..SIDE * SIDE).filter_map(move |place| {
            let (column, row) = (place % SIDE, place / SIDE);
            let level = self.rows[row][column];
            (level != DRY && level != BRIM)
                .then(|| (corner.offset(column as i32, row as i32), self.cost(level)))
        })
    }
}

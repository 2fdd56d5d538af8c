//! The grid cut into patches of 8×8 tiles, the unit in which a [flood](super::flood) works.
//!
//! Neighbouring patches share the row or column between them, their *rim*. So every step, with the
//! corners that it passes, lies wholly inside some patch.

use super::{Ground, Tile, site::Site};

/// The tiles along one side of a patch.
pub(super) const SIDE: usize = 8;
/// The tiles from one patch to the next.
pub(super) const PITCH: usize = SIDE - 1;

/// One patch's ground. Line `n` has a bit for each tile of row `n`, then for each of column `n`.
#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(align(32))]
pub(super) struct Patch {
    pub walls: [u16; SIDE],
    pub mud: [u16; SIDE],
}

impl Patch {
    pub const FLOOR: Self = Self { walls: [0; SIDE], mud: [0; SIDE] };

    #[inline]
    fn set(&mut self, column: usize, row: usize, ground: Ground) {
        for (lines, kind) in [(&mut self.walls, Ground::Wall), (&mut self.mud, Ground::Mud)] {
            for (line, bit) in [(row, column), (column, SIDE + row)] {
                lines[line] = lines[line] & !(1 << bit) | u16::from(ground == kind) << bit;
            }
        }
    }
}

/// A tile's place in one patch.
#[derive(Clone, Copy)]
pub(super) struct Spot {
    pub patch: usize,
    pub column: usize,
    pub row: usize,
}

/// Every patch, row by row. The outermost rims are off the grid, so no flood crosses them, and a
/// spare row above and below gives every patch four neighbours to read.
#[derive(Clone, Default)]
pub(super) struct Patches {
    across: usize,
    patches: Vec<Patch>,
}

impl Patches {
    /// Asks `row` for eight sites, from the tile given eastwards.
    pub fn new(width: u32, height: u32, row: impl Fn(Tile) -> [Site; SIDE]) -> Self {
        let (across, down) = (width as usize / PITCH + 1, height as usize / PITCH + 1);
        let mut all = Self { across, patches: vec![Patch::FLOOR; across * (down + 2)] };
        for number in across..across * (down + 1) {
            let (corner, mut patch) = (all.corner(number), Patch::FLOOR);
            for y in 0..SIDE {
                for (x, site) in row(corner.offset(0, y as i32)).into_iter().enumerate() {
                    patch.set(x, y, site.ground());
                }
            }
            all.patches[number] = patch;
        }
        all
    }

    #[inline]
    pub fn all(&self) -> &[Patch] {
        &self.patches
    }

    /// Where `tile`, which must be on the grid, lies in the last of the patches that hold it.
    #[inline]
    pub fn spot(&self, tile: Tile) -> Spot {
        let (x, y, pitch) = (tile.x as u32 + 1, tile.y as u32 + 1, PITCH as u32);
        Spot {
            patch: (y / pitch + 1) as usize * self.across + (x / pitch) as usize,
            column: (x % pitch) as usize,
            row: (y % pitch) as usize,
        }
    }

    /// The top left tile of `patch`.
    #[inline]
    pub fn corner(&self, patch: usize) -> Tile {
        let (column, row) = ((patch % self.across) as i32, (patch / self.across) as i32 - 1);
        Tile::new(column * PITCH as i32 - 1, row * PITCH as i32 - 1)
    }

    /// The patches to the north, west, south and east of `patch`.
    #[inline]
    pub fn beside(&self, patch: usize) -> [usize; 4] {
        [patch - self.across, patch - 1, patch + self.across, patch + 1]
    }

    /// Covers `tile` with `ground`, in each of the patches that hold it.
    #[inline]
    pub fn set(&mut self, tile: Tile, ground: Ground) {
        let Spot { patch, column, row } = self.spot(tile);
        for up in 0..=usize::from(row == 0) {
            for left in 0..=usize::from(column == 0) {
                let patch = &mut self.patches[patch - up * self.across - left];
                patch.set(column + left * PITCH, row + up * PITCH, ground);
            }
        }
    }
}

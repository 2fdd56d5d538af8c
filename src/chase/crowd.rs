//! Who stands near whom, at a constant cost for each chaser however dense the crowd is.

use bevy::prelude::*;

use crate::nav::Grid;

/// Chasers closer than this push each other apart, in tiles.
const SPACING: f32 = 0.72;
/// With cells twice that wide, everyone in reach is in a block of two by two.
const CELL_WIDTH: f32 = 2.0 * SPACING;
/// A cell lists this many chasers. Any more are pushed, but do not push.
const SLOTS: u8 = 7;

/// Eight bytes of x and eight of y, in 256ths of the cell. The last x is the head count.
type Cell = [u8; 16];

/// What the neighbours do to one chaser.
#[derive(Default)]
pub(super) struct Jostle {
    /// The sum of their shoves, each at most 1 long.
    pub push: Vec2,
    /// The part of those shoves that comes from ahead.
    pub blocked: f32,
}

/// Where the chasers stood at the last roll call.
#[derive(Resource, Default)]
pub(super) struct Crowd {
    size: UVec2,
    cells: Vec<Cell>,
    /// The cells to empty before the next roll call.
    used: Vec<u32>,
}

impl Crowd {
    /// Empties the cells, and makes sure that they cover `grid`.
    pub fn clear(&mut self, grid: &Grid) {
        let size = (UVec2::new(grid.width(), grid.height()).as_vec2() / CELL_WIDTH).as_uvec2() + 3;
        if size != self.size {
            *self =
                Self { size, cells: vec![[0; _]; size.element_product() as usize], ..default() };
        }
        for index in self.used.drain(..) {
            self.cells[index as usize] = [0; _];
        }
    }

    /// Lists a chaser, and returns its slot.
    #[inline]
    pub fn add(&mut self, position: Vec2) -> u8 {
        let point = in_cells(position);
        let corner = point.as_ivec2();
        let Some(index) = self.index(corner) else { return SLOTS };
        let cell = &mut self.cells[index];
        let slot = cell[SLOTS as usize];
        if slot < SLOTS {
            let within = (point - corner.as_vec2()) * 256.0;
            (cell[slot as usize], cell[slot as usize + 8]) = (within.x as u8, within.y as u8);
            cell[SLOTS as usize] += 1;
        }
        if slot == 0 {
            self.used.push(index as u32);
        }
        slot
    }

    /// The jostling of the chaser listed in `slot` at `position`, who wants to go `forward`.
    ///
    /// `quirk` is a tiny offset of its own, so that chasers on one exact point part.
    #[inline]
    pub fn jostle(&self, position: Vec2, slot: u8, forward: Vec2, quirk: Vec2) -> Jostle {
        let point = in_cells(position);
        let (home, first) = (point.as_ivec2(), (point - 0.5).as_ivec2());
        // Sums kept lane by lane, which the compiler turns into SIMD.
        let [mut push_x, mut push_y, mut blocked] = [[0.0f32; 8]; 3];
        let mut alone = true;
        for corner in [first, first + IVec2::X, first + IVec2::Y, first + IVec2::ONE] {
            let Some(index) = self.index(corner) else { continue };
            let cell = &self.cells[index];
            let (count, own) = (cell[SLOTS as usize], if corner == home { slot } else { SLOTS });
            if count == u8::from(own < SLOTS) {
                continue;
            }
            alone = false;
            // In spacings, a cell is 2 wide.
            let me = (point - corner.as_vec2()) * 2.0 + quirk;
            for lane in 0..8 {
                let dx = me.x - f32::from(cell[lane]) / 128.0;
                let dy = me.y - f32::from(cell[lane + 8]) / 128.0;
                let present = (lane as u8) < count && lane as u8 != own;
                let strength = 1.0 / (dx * dx + dy * dy + 1e-6).sqrt() - 1.0;
                let strength = if present && strength > 0.0 { strength } else { 0.0 };
                let head_on = -(dx * forward.x + dy * forward.y) * strength;
                push_x[lane] += dx * strength;
                push_y[lane] += dy * strength;
                blocked[lane] += if head_on > 0.0 { head_on } else { 0.0 };
            }
        }
        if alone {
            return Jostle::default();
        }
        let [x, y, blocked] = [push_x, push_y, blocked]
            .map(|lanes| (Vec4::from_slice(&lanes) + Vec4::from_slice(&lanes[4..])).element_sum());
        Jostle { push: Vec2::new(x, y), blocked }
    }

    #[inline]
    fn index(&self, cell: IVec2) -> Option<usize> {
        let cell = cell.as_uvec2();
        cell.cmplt(self.size).all().then(|| (cell.y * self.size.x + cell.x) as usize)
    }
}

/// A position in cells, with a margin of one cell before the grid.
#[inline]
fn in_cells(position: Vec2) -> Vec2 {
    (position * CELL_WIDTH.recip() + 1.0).min(Vec2::splat(1e6))
}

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
    entries: Vec<Entry>,
}

/// One chaser's place in the crowd.
#[derive(Clone, Copy)]
struct Entry {
    cell: u32,
    x: u8,
    y: u8,
    slot: u8,
}

impl Crowd {
    /// Empties the cells, and makes sure that they cover `grid`.
    pub fn clear(&mut self, grid: &Grid) {
        let size = (UVec2::new(grid.width(), grid.height()).as_vec2() / CELL_WIDTH).as_uvec2() + 3;
        if size != self.size {
            *self =
                Self { size, cells: vec![[0; _]; size.element_product() as usize], ..default() };
        }
        for entry in self.entries.drain(..) {
            self.cells[entry.cell as usize] = [0; _];
        }
    }

    /// Notes a chaser, and returns its number. It is not in a cell until [`close`](Self::close).
    #[inline]
    pub fn add(&mut self, position: Vec2) -> u32 {
        let point = in_cells(position);
        let corner = point.as_ivec2();
        let within = ((point - corner.as_vec2()) * 256.0).as_u8vec2();
        let cell = self.index(corner).unwrap_or(0) as u32;
        self.entries.push(Entry { cell, x: within.x, y: within.y, slot: 0 });
        self.entries.len() as u32 - 1
    }

    /// Puts everyone in their cells. The loop is short and has no branch, so that its cache
    /// misses overlap.
    pub fn close(&mut self) {
        for entry in &mut self.entries {
            let cell = &mut self.cells[entry.cell as usize];
            entry.slot = cell[SLOTS as usize] % 8;
            (cell[entry.slot as usize], cell[entry.slot as usize + 8]) = (entry.x, entry.y);
            cell[SLOTS as usize] = SLOTS.min(entry.slot + 1);
        }
    }

    /// The jostling of the chaser with this `number`, at `position`, who wants to go `forward`.
    ///
    /// `quirk` is a tiny offset of its own, so that chasers on one exact point part.
    #[inline]
    pub fn jostle(&self, position: Vec2, number: u32, forward: Vec2, quirk: Vec2) -> Jostle {
        let point = in_cells(position);
        let (me, first) = (self.entries.get(number as usize), (point - 0.5).as_ivec2());
        // Sums kept lane by lane, which the compiler turns into SIMD.
        let [mut push_x, mut push_y, mut blocked] = [[0.0f32; 8]; 3];
        let mut alone = true;
        for corner in [first, first + IVec2::X, first + IVec2::Y, first + IVec2::ONE] {
            let Some(index) = self.index(corner) else { continue };
            let cell = &self.cells[index];
            let own = me.filter(|me| me.cell as usize == index).map_or(SLOTS, |me| me.slot);
            let count = cell[SLOTS as usize];
            if count == u8::from(own < SLOTS) {
                continue;
            }
            alone = false;
            // In spacings, a cell is 2 wide.
            let here = (point - corner.as_vec2()) * 2.0 + quirk;
            for lane in 0..8 {
                let dx = here.x - f32::from(cell[lane]) / 128.0;
                let dy = here.y - f32::from(cell[lane + 8]) / 128.0;
                let present = (lane as u8) < count && lane as u8 != own;
                // Times the distance, this is about the overlap, and it needs no square root.
                let square = dx * dx + dy * dy;
                let strength = (0.5 - 0.5 * square) / (square + 0.05);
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
        // Nobody feels a chaser that found its cell full, so it backs out by itself.
        let unlisted = f32::from(me.is_some_and(|me| me.slot == SLOTS));
        Jostle { push: Vec2::new(x, y) - forward * unlisted * 0.3, blocked: blocked + unlisted }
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

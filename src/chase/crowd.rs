//! Who stands near whom, at a constant cost for each chaser however dense the crowd is.

use std::array;

use bevy::prelude::*;
use prefetch_index::prefetch_index;

use super::{Body, Chaser};
use crate::nav::Grid;

/// Chasers closer than this push each other apart, in tiles.
const SPACING: f32 = 0.72;
/// With cells twice that wide, everyone in reach is in a block of two by two.
const CELL_WIDTH: f32 = 2.0 * SPACING;
/// A cell lists this many chasers. Any more are pushed, but do not push.
const SLOTS: u8 = 7;

/// Cells are asked for so many chasers ahead, to be in the cache by the time they are needed.
const LISTING_LEAD: usize = 32;
const JOSTLING_LEAD: usize = 6;

/// Eight bytes of x and eight of y, in 256ths of the cell. The last x is the head count.
type Cell = [u8; 16];

/// For each set of four bits, a 1 in the lanes whose bits are set.
const LANES: [Vec4; 16] = {
    let (mut lanes, mut bits) = ([Vec4::ZERO; 16], 0);
    while bits < 16 {
        lanes[bits] = Vec4::new(
            (bits & 1) as f32,
            (bits >> 1 & 1) as f32,
            (bits >> 2 & 1) as f32,
            (bits >> 3) as f32,
        );
        bits += 1;
    }
    lanes
};

/// What the neighbours do to one chaser.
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

/// A chaser's number in the last roll call.
#[derive(Component, Clone, Copy)]
pub(super) struct Ticket(pub u32);

impl Default for Ticket {
    fn default() -> Self {
        Self(u32::MAX)
    }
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
    /// Lists these chasers, in place of the last.
    pub fn gather(&mut self, grid: &Grid, chasers: &mut Query<(&Body, &mut Ticket), With<Chaser>>) {
        let size = (UVec2::new(grid.width(), grid.height()).as_vec2() / CELL_WIDTH).as_uvec2() + 3;
        if size != self.size {
            *self =
                Self { size, cells: vec![[0; _]; size.element_product() as usize], ..default() };
        }
        self.for_each_entry(|_, cell| cell[SLOTS as usize] = 0);
        self.entries.clear();
        chasers.iter_mut().for_each(|(body, mut ticket)| {
            ticket.bypass_change_detection().0 = self.entries.len() as u32;
            let fine = (in_cells(body.position) * 256.0).as_ivec2();
            let cell = self.index(fine >> 8).unwrap_or(0) as u32;
            self.entries.push(Entry { cell, x: fine.x as u8, y: fine.y as u8, slot: 0 });
        });
        self.for_each_entry(|entry, cell| {
            entry.slot = cell[SLOTS as usize] % 8;
            (cell[entry.slot as usize], cell[entry.slot as usize + 8]) = (entry.x, entry.y);
            cell[SLOTS as usize] = SLOTS.min(entry.slot + 1);
        });
    }

    #[inline]
    fn for_each_entry(&mut self, each: impl Fn(&mut Entry, &mut Cell)) {
        for number in 0..self.entries.len() {
            if let Some(ahead) = self.entries.get(number + LISTING_LEAD) {
                prefetch_index(&self.cells, ahead.cell as usize);
            }
            let entry = &mut self.entries[number];
            each(entry, &mut self.cells[entry.cell as usize]);
        }
    }

    /// The jostling of the chaser with this `ticket`, at `position`, who wants to go `forward`.
    ///
    /// `quirk` is a tiny offset of its own, so that chasers on one exact point part.
    #[inline]
    pub fn jostle(&self, position: Vec2, ticket: Ticket, forward: Vec2, quirk: Vec2) -> Jostle {
        if let Some(ahead) = self.entries.get((ticket.0 as usize).wrapping_add(JOSTLING_LEAD)) {
            let other_row = if ahead.y < 128 { self.size.x.wrapping_neg() } else { self.size.x };
            prefetch_index(&self.cells, ahead.cell as usize);
            prefetch_index(&self.cells, ahead.cell.wrapping_add(other_row) as usize);
        }
        let point = in_cells(position);
        let (me, first) = (self.entries.get(ticket.0 as usize), (point - 0.5).as_ivec2());
        // Sums kept lane by lane, for SIMD.
        let [mut push_x, mut push_y, mut blocked] = [Vec4::ZERO; 3];
        for corner in [first, first + IVec2::X, first + IVec2::Y, first + IVec2::ONE] {
            let Some(index) = self.index(corner) else { continue };
            let cell = &self.cells[index];
            let own = me.filter(|me| me.cell as usize == index).map_or(SLOTS, |me| me.slot);
            let others = ((1u8 << (cell[SLOTS as usize] % 8)) - 1) & !(1 << own);
            // In spacings, a cell is 2 wide.
            let here = (point - corner.as_vec2()) * 2.0 + quirk;
            for half in [0, 4] {
                let present = usize::from(others >> half & 0xF);
                if present == 0 {
                    continue;
                }
                let read = |first: usize| {
                    Vec4::from_array(array::from_fn(|lane| f32::from(cell[first + lane]))) / 128.0
                };
                let (dx, dy) = (here.x - read(half), here.y - read(half + 8));
                // Times the distance, this is about the overlap, and it needs no square root.
                let square = dx * dx + dy * dy;
                let strength =
                    ((0.5 - 0.5 * square) / (square + 0.05)).max(Vec4::ZERO) * LANES[present];
                push_x += dx * strength;
                push_y += dy * strength;
                blocked += (-(dx * forward.x + dy * forward.y) * strength).max(Vec4::ZERO);
            }
        }
        let [x, y, blocked] = [push_x.element_sum(), push_y.element_sum(), blocked.element_sum()];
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

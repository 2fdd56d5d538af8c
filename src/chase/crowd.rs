//! Who stands near whom, at a constant cost for each chaser however dense the crowd is.

use std::array;

use bevy::prelude::*;

use super::{
    Body, Chaser,
    cells::{Cells, SLOTS},
    grid::{WHOLE_LIMIT, whole},
};
use crate::nav::{Grid, MAX_SIDE};

/// Chasers closer than this push each other apart, in tiles.
const SPACING: f32 = 0.72;
/// With cells twice that wide, everyone in reach is in a block of two by two.
const CELL_WIDTH: f32 = 2.0 * SPACING;
// Places are counted in 256ths of a cell.
const _: () = assert!((MAX_SIDE as f32 / CELL_WIDTH + 3.0) * 256.0 < WHOLE_LIMIT);

/// Cells are asked for so many chasers ahead, to be in the cache by the time they are needed.
const LISTING_LEAD: usize = 32;
const JOSTLING_LEAD: usize = 6;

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
    layout: Layout,
    cells: Cells,
    entries: Vec<Entry>,
}

/// A chaser's number in the last roll call.
#[derive(Component, Clone, Copy, PartialEq)]
pub(super) struct Ticket(pub u32);

impl Default for Ticket {
    fn default() -> Self {
        Self(u32::MAX)
    }
}

/// One chaser's place in the crowd.
#[derive(Clone, Copy, Default)]
struct Entry {
    cell: u32,
    x: u8,
    y: u8,
    slot: u8,
}

impl Crowd {
    /// Lists these chasers, in place of the last.
    pub fn gather(&mut self, grid: &Grid, chasers: &mut Query<(&Body, &mut Ticket), With<Chaser>>) {
        let layout = Layout::of(grid);
        self.layout = layout;
        self.entries.resize(chasers.count(), Entry::default());
        let entries = self.entries.as_mut_slice();
        chasers.iter_mut().fold(0, |number, (body, mut ticket)| {
            // A needless write would take the cache line from the core that steers this chaser.
            ticket.set_if_neq(Ticket(number));
            let fine = wholes(layout.in_cells(body.position) * 256.0);
            entries[number as usize] =
                Entry { cell: layout.id(fine >> 8), x: fine.x as u8, y: fine.y as u8, slot: 0 };
            number + 1
        });
        self.cells.clear(entries.len(), layout.ids());
        list(entries, &mut self.cells);
    }

    /// The jostling of the chaser with this `ticket`, at `position`, who wants to go `forward`.
    ///
    /// `quirk` is a tiny offset of its own, so that chasers on one exact point part.
    #[inline]
    pub fn jostle(&self, position: Vec2, ticket: Ticket, forward: Vec2, quirk: Vec2) -> Jostle {
        if let Some(ahead) = self.entries.get((ticket.0 as usize).wrapping_add(JOSTLING_LEAD)) {
            let other_row =
                if ahead.y < 128 { self.layout.across.wrapping_neg() } else { self.layout.across };
            self.cells.prefetch(ahead.cell);
            self.cells.prefetch(ahead.cell.wrapping_add(other_row));
        }
        let point = self.layout.in_cells(position);
        let (me, first) = (self.entries.get(ticket.0 as usize), wholes(point - 0.5));
        // Sums kept lane by lane, for SIMD.
        let [mut push_x, mut push_y, mut blocked] = [Vec4::ZERO; 3];
        for corner in [first, first + UVec2::X, first + UVec2::Y, first + UVec2::ONE] {
            let id = self.layout.id(corner);
            let (cell, count) = self.cells.get(id);
            let own = me.filter(|me| me.cell == id).map_or(SLOTS, |me| me.slot);
            let others = ((1u8 << count) - 1) & !(1 << own);
            if others == 0 {
                continue;
            }
            // In spacings, a cell is 2 wide.
            let here = (point - corner.as_vec2()) * 2.0 + quirk;
            for half in [0, 4] {
                let present = usize::from(others >> half & 0xF);
                if present == 0 {
                    continue;
                }
                let read = |places: &[u8; 8]| {
                    Vec4::from_array(array::from_fn(|lane| f32::from(places[half + lane]))) / 128.0
                };
                let (dx, dy) = (here.x - read(&cell.x), here.y - read(&cell.y));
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
}

/// Gives each entry a slot in its cell.
fn list(entries: &mut [Entry], cells: &mut Cells) {
    for number in 0..entries.len() {
        if let Some(ahead) = entries.get(number + LISTING_LEAD) {
            cells.prefetch(ahead.cell);
        }
        let entry = &mut entries[number];
        entry.slot = cells.insert(entry.cell, entry.x, entry.y);
    }
}

/// How cells lie over a grid, with a margin that takes in whoever is off it.
#[derive(Clone, Copy, Default)]
struct Layout {
    across: u32,
    /// The furthest place, in cells.
    limit: Vec2,
}

impl Layout {
    fn of(grid: &Grid) -> Self {
        let limit = (UVec2::new(grid.width(), grid.height()).as_vec2() / CELL_WIDTH).ceil() + 2.0;
        Self { across: limit.x as u32 + 1, limit }
    }

    /// One more than the highest id.
    fn ids(self) -> usize {
        self.across as usize * (self.limit.y as usize + 1)
    }

    #[inline]
    fn id(self, cell: UVec2) -> u32 {
        cell.y * self.across + cell.x
    }

    /// A position in cells. The block of two by two round it is always within the margin.
    #[inline]
    fn in_cells(self, position: Vec2) -> Vec2 {
        (position * CELL_WIDTH.recip() + 1.0).max(Vec2::splat(0.5)).min(self.limit)
    }
}

#[inline]
fn wholes(point: Vec2) -> UVec2 {
    UVec2::new(whole(point.x), whole(point.y))
}

//! Separation, as in Reynolds's steering behaviours: near neighbours push a chaser away. Ours also
//! measures how much of that comes from the queue ahead, so that the chaser can wait.

use std::array;

use bevy::prelude::*;

use super::{
    Queue,
    layer::{Layer, wholes},
    queue,
    spatial_hash::SLOTS,
};

/// How hard a chaser that found its cell full backs out of it.
const BACKING_OUT: f32 = 0.3;

/// For each set of four bits, a 1 in the lanes whose bits are set.
const LANES: [Vec4; 16] = {
    let mut lanes = [Vec4::ZERO; 16];
    let mut bits = 0;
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

/// What the neighbours do to one chaser. Each pushes by about 1 at most.
#[derive(Default)]
pub(in crate::chase) struct Separation {
    /// The sum of their pushes.
    pub push: Vec2,
    /// The part of that which comes from larger bodies.
    pub from_larger: Vec2,
    /// The backward part of the pushes of those whom it waits behind.
    pub blocked: f32,
    /// The backward part of the pushes of those whom it must get past.
    pub opposed: f32,
}

impl Separation {
    pub(super) fn add_larger(&mut self, larger: Self) {
        self.push += larger.push;
        self.from_larger += larger.push;
        self.blocked += larger.blocked;
        self.opposed += larger.opposed;
    }
}

/// The chaser whose separation is wanted.
pub(super) struct Probe {
    pub position: Vec2,
    pub forward: Vec2,
    pub jitter: Vec2,
    pub queue: Queue,
}

impl Probe {
    /// Its separation from one layer. `slot` is its own, if it is listed in that layer.
    #[inline(always)]
    pub fn among(&self, layer: &Layer, radius: f32, slot: Option<u8>) -> Separation {
        let point = layer.in_cells(self.position);
        let own_cell = wholes(point);
        let first = wholes(point - 0.5);
        let heading = queue::heading(self.forward);
        // Distances are measured so that pushing begins at 1.
        let cell_width = if slot.is_some() { 2.0 } else { 4.0 / (1.0 + radius / layer.radius) };
        let mut is_unlisted = false;
        // Sums kept lane by lane, for SIMD.
        let [mut push_x, mut push_y, mut backward, mut blocked] = [Vec4::ZERO; 4];
        for corner in [first, first + UVec2::X, first + UVec2::Y, first + UVec2::ONE] {
            let (cell, count) = layer.hash.get(layer.id(corner));
            let own_slot = slot.filter(|_| corner == own_cell);
            let others = ((1u8 << count) - 1) & !(1 << own_slot.unwrap_or(SLOTS));
            if others == 0 {
                continue;
            }
            let queued = others & self.queue.waits_for(heading, cell.goal, cell.directions);
            is_unlisted |= own_slot == Some(SLOTS) && queued != 0;
            let here = (point - corner.as_ivec2().as_vec2()) * cell_width + self.jitter;
            for half in [0, 4] {
                let present = usize::from(others >> half & 0xF);
                if present == 0 {
                    continue;
                }
                let read = |places: &[u8; 8]| {
                    let places = array::from_fn(|lane| f32::from(places[half + lane]));
                    Vec4::from_array(places) * (cell_width / 256.0)
                };
                let dx = here.x - read(&cell.x);
                let dy = here.y - read(&cell.y);
                // Times the distance, this is about the overlap, and it needs no square root.
                let square = dx * dx + dy * dy;
                let strength =
                    ((0.5 - 0.5 * square) / (square + 0.05)).max(Vec4::ZERO) * LANES[present];
                let against =
                    (-(dx * self.forward.x + dy * self.forward.y) * strength).max(Vec4::ZERO);
                push_x += dx * strength;
                push_y += dy * strength;
                backward += against;
                blocked += against * LANES[usize::from(queued >> half & 0xF)];
            }
        }
        // Nobody feels a chaser that found its cell full, so it backs out by itself.
        let unlisted = f32::from(is_unlisted);
        Separation {
            push: Vec2::new(push_x.element_sum(), push_y.element_sum())
                - self.forward * unlisted * BACKING_OUT,
            from_larger: Vec2::ZERO,
            blocked: blocked.element_sum() + unlisted,
            opposed: (backward - blocked).element_sum(),
        }
    }
}

//! Separation, as in Reynolds's steering behaviours: near neighbours push a chaser away. Ours also
//! measures how much of that comes from the queue ahead, so that the chaser can wait.

use bevy::prelude::*;
use fearless_simd::{Level, dispatch, f32x8, i32x8, prelude::*};

use super::{
    Queue,
    layer::{Layer, wholes},
    queuing,
    spatial_hash::{Cell, SLOTS},
};

/// The push from the queue ahead at which a chaser gives way. Because they do not press on, a
/// standing crowd of any depth builds up no pressure.
pub(in crate::chase) const GIVE_WAY: f32 = 0.24;
/// How hard a chaser that found its cell full backs out of it.
const BACKING_OUT: f32 = 0.3;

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
    /// Whether it has all but given way.
    #[inline]
    pub fn is_blocked(&self) -> bool {
        self.blocked > 0.6 * GIVE_WAY
    }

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
    pub simd: Level,
}

/// One of the four cells round a chaser.
#[derive(Clone, Copy)]
struct Nearby<'a> {
    cell: &'a Cell,
    count: u8,
    /// The chaser's own slot there, or else [`NO_SLOT`].
    own_slot: u8,
    /// The chaser's place, counted in cells from this one's corner.
    here: Vec2,
}

const NO_SLOT: u8 = u8::MAX;

impl Probe {
    /// Its separation from one layer. `slot` is its own, if it is listed in that layer.
    #[inline(always)]
    pub fn among(&self, layer: &Layer, radius: f32, slot: Option<u8>) -> Separation {
        let point = layer.in_cells(self.position);
        let own_cell = wholes(point);
        let first = wholes(point - 0.5);
        let mut block =
            [Nearby { cell: &Cell::EMPTY, count: 0, own_slot: NO_SLOT, here: point }; 4];
        let mut occupied = 0;
        for corner in [first, first + UVec2::X, first + UVec2::Y, first + UVec2::ONE] {
            let own_slot = slot.filter(|_| corner == own_cell).unwrap_or(NO_SLOT);
            let least = 1 + u8::from(own_slot != NO_SLOT);
            if let Some((cell, count)) = layer.hash.get(layer.id(corner), least) {
                let here = point - corner.as_ivec2().as_vec2();
                block[occupied] = Nearby { cell, count, own_slot, here };
                occupied += 1;
            }
        }
        if occupied == 0 {
            return Separation::default();
        }
        let block = &block[..occupied];
        // Distances are measured so that pushing begins at 1.
        let cell_width = if slot.is_some() { 2.0 } else { 4.0 / (1.0 + radius / layer.radius) };
        let mut separation = dispatch!(self.simd, simd => self.sum(simd, block, cell_width));
        // Nobody feels a chaser that found its cell full, so it backs out of a queue by itself.
        if slot == Some(SLOTS) && separation.blocked > 0.0 {
            separation.push -= self.forward * BACKING_OUT;
            separation.blocked += 1.0;
        }
        separation
    }

    /// Adds up the pushes, a cell at a time, with a SIMD lane for each slot.
    #[inline(always)]
    fn sum<S: Simd>(&self, simd: S, block: &[Nearby], cell_width: f32) -> Separation {
        let zero = f32x8::splat(simd, 0.0);
        let slots = i32x8::simd_from(simd, [0, 1, 2, 3, 4, 5, 6, 7]);
        let heading = i32::from(queuing::heading(self.forward));
        let [mut push_x, mut push_y, mut blocked, mut opposed] = [zero; 4];
        for &Nearby { cell, count, own_slot, here } in block {
            let here = here * cell_width + self.jitter;
            let dx = widen(simd, cell.x).to_float::<f32x8<S>>() * (cell_width / -256.0) + here.x;
            let dy = widen(simd, cell.y).to_float::<f32x8<S>>() * (cell_width / -256.0) + here.y;
            let is_other = slots.simd_lt(i32::from(count)) & !slots.simd_eq(i32::from(own_slot));
            let is_queue = widen(simd, cell.goal).simd_eq(i32::from(self.queue.goal))
                & (widen(simd, cell.directions) & heading).simd_gt(0);
            // Times the distance, this is about the overlap, and it needs no square root.
            let square = dx * dx + dy * dy;
            let strength = ((square * -0.5 + 0.5) / (square + 0.05)).max(zero);
            let strength = is_other.select(strength, zero);
            let backward = ((dx * -self.forward.x - dy * self.forward.y) * strength).max(zero);
            push_x += dx * strength;
            push_y += dy * strength;
            blocked += is_queue.select(backward, zero);
            opposed += is_queue.select(zero, backward);
        }
        Separation {
            push: Vec2::new(total(push_x), total(push_y)),
            from_larger: Vec2::ZERO,
            blocked: total(blocked),
            opposed: total(opposed),
        }
    }
}

#[inline(always)]
fn widen<S: Simd>(simd: S, bytes: [u8; 8]) -> i32x8<S> {
    i32x8::from_fn(simd, |lane| bytes[lane].into())
}

/// In a fixed order, so that every processor gets the same result.
#[inline(always)]
fn total<S: Simd>(lanes: f32x8<S>) -> f32 {
    let (low, high) = lanes.split();
    let [a, b, c, d]: [f32; 4] = (low + high).into();
    (a + c) + (b + d)
}

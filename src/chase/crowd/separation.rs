//! Separation, as in Reynolds's steering behaviours: near neighbours push a chaser away. Ours also
//! measures how much of that comes from the queue ahead, so that the chaser can wait.

use bevy::prelude::*;
use fearless_simd::{f32x8, i32x8, prelude::*};

use super::{
    queuing,
    strips::{Listing, RUN, UNITS},
};

/// The push from the queue ahead at which a chaser gives way. Because they do not press on, a
/// standing crowd of any depth builds up no pressure.
pub(in crate::chase) const GIVE_WAY: f32 = 0.24;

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
    pub listing: Listing,
    /// Its own place in the list.
    pub place: u32,
    pub forward: Vec2,
    pub jitter: Vec2,
}

impl Probe {
    /// Adds up the pushes of those within `reach` tiles, with a SIMD lane for each body of a run.
    #[inline(always)]
    pub fn among<S: Simd>(
        &self,
        simd: S,
        runs: [(usize, &[Listing]); 3],
        reach: f32,
    ) -> Separation {
        let zero = f32x8::splat(simd, 0.0);
        let lanes = i32x8::simd_from(simd, [0, 1, 2, 3, 4, 5, 6, 7]);
        let heading = i32::from(queuing::heading(self.forward));
        // Distances are measured so that pushing begins at 1.
        let scale = -(reach * UNITS).recip();
        let [mut push_x, mut push_y, mut blocked, mut opposed] = [zero; 4];
        for (start, run) in runs {
            let (west, east) = run.as_flattened().split_at(RUN);
            let (x, y) = i32x8::from_slice(simd, west).deinterleave(i32x8::from_slice(simd, east));
            let (x, directions, y) = (x - self.listing[0], y & heading, y - self.listing[1]);
            let is_queue = (x & 0xFF).simd_eq(0) & directions.simd_gt(0);
            let dx = x.to_float::<f32x8<S>>() * scale + self.jitter.x;
            let dy = y.to_float::<f32x8<S>>() * scale + self.jitter.y;
            // Times the distance, this is about the overlap, and it needs no square root.
            let square = dx * dx + dy * dy;
            let strength = ((square * -0.5 + 0.5) / (square + 0.05)).max(zero);
            let strength = lanes.simd_eq(self.place as i32 - start as i32).select(zero, strength);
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

/// In a fixed order, so that every processor gets the same result.
#[inline(always)]
fn total<S: Simd>(lanes: f32x8<S>) -> f32 {
    let (low, high) = lanes.split();
    let [a, b, c, d]: [f32; 4] = (low + high).into();
    (a + c) + (b + d)
}

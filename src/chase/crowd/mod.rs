//! Local avoidance, at a constant cost for each chaser however dense the crowd is.
//!
//! Chasers are sorted into [strips], by class of size. A chaser gets its [separation] from its own
//! class and from those of larger bodies, so large bodies push small ones aside and are not pushed
//! back.

mod queuing;
mod separation;
mod strips;

use bevy::prelude::*;
use fearless_simd::Simd;
use itertools::izip;
pub(super) use queuing::Queue;
pub(super) use separation::{GIVE_WAY, Separation};
use strips::{Entry, Space, Strips, UNITS};

use super::{
    Body, ChaseGrid, Chaser, Radius,
    parallel::{self, BATCH},
    steering::Detail,
};
use crate::nav::bits;

/// The smallest radius of each class of size but the first, in tiles. Each is about a quarter more
/// than the last. Every body is spaced as the largest in its class.
const LEAST_RADII: [f32; 11] = [0.17, 0.21, 0.265, 0.33, 0.42, 0.52, 0.66, 0.82, 1.05, 1.3, 1.65];
const CLASSES: usize = LEAST_RADII.len() + 1;
/// Bodies push each other apart when closer than this many times the sum of their radii.
const SPACING: f32 = 1.2;
/// A chaser this far from its entry, in tiles, has jumped since it was listed.
const JUMP: f32 = 2.0;

/// Where the chasers stood when they were last listed.
#[derive(Resource, Default)]
pub(super) struct Crowd {
    strips: Strips,
    /// The largest radius in each class, in tiles.
    radii: [f32; CLASSES],
    /// A bit for each class that has anyone in it.
    occupied: u16,
}

/// A chaser's number in the [`Crowd`], and what it shows to its neighbours there.
#[derive(Component, Clone, Copy)]
pub(super) struct Member {
    pub index: u32,
    pub queue: Queue,
    /// It steers once in so many steps. It is kept here, where the test for a turn reads least memory.
    pub period: u8,
}

impl Default for Member {
    fn default() -> Self {
        Self { index: u32::MAX, queue: Queue::NONE, period: 1 }
    }
}

/// Lists the chasers afresh, as often as they steer.
pub(super) fn rebuild(
    grid: Res<ChaseGrid>,
    detail: Res<Detail>,
    mut crowd: ResMut<Crowd>,
    mut chasers: Query<(&Body, &mut Member, Option<&Radius>), With<Chaser>>,
) {
    if !detail.starts_round() {
        return;
    }
    let Crowd { strips, radii, occupied } = &mut *crowd;
    // The list serves for a whole round, so it says where they will be by the end of that.
    let steps_ahead = f32::from(detail.period - 1);
    let space = Space::of(&grid);
    let enter = |index: usize, body: &Body, member: &mut Member, radius: Option<&Radius>| {
        let position = body.position + (body.position - body.previous) * steps_ahead;
        let class = radius.map_or(class_of(Radius::USUAL), |radius| class_of(radius.get())) as u8;
        member.index = index as u32;
        Entry { listing: space.listing(position, member.queue), class, ..default() }
    };
    *radii = default();
    let mut admit = |radius: &Radius| {
        let largest = &mut radii[class_of(radius.get())];
        *largest = largest.max(radius.get());
    };
    strips.entries.resize(chasers.count(), default());
    if let Ok(tables) = chasers.contiguous_iter_mut() {
        let mut first = 0;
        for (bodies, mut members, sizes) in tables {
            sizes.unwrap_or(&[default()]).iter().for_each(&mut admit);
            let members = members.bypass_change_detection().chunks_mut(BATCH);
            let batches = members.zip(strips.entries[first..].chunks_mut(BATCH));
            parallel::for_each(bodies.len(), batches, |rows, (members, entries)| {
                for (row, member, entry) in izip!(rows, members, entries) {
                    *entry = enter(first + row, &bodies[row], member, sizes.map(|it| &it[row]));
                }
            });
            first += bodies.len();
        }
    } else {
        for (index, (body, mut member, radius)) in chasers.iter_mut().enumerate() {
            admit(radius.unwrap_or(&default()));
            strips.entries[index] = enter(index, body, &mut member, radius);
        }
    }
    *occupied = radii.iter().rev().fold(0, |bits, &radius| bits << 1 | u16::from(radius > 0.0));
    strips.sort(space, radii.map(|radius| reach(radius, radius)));
}

/// The distance within which bodies with these radii push each other.
#[inline]
fn reach(radius: f32, other: f32) -> f32 {
    (radius + other) * SPACING
}

fn class_of(radius: f32) -> usize {
    LEAST_RADII.iter().filter(|&&least| radius >= least).count()
}

impl Crowd {
    /// What the neighbours do to a chaser at `position` who wants to go `forward`.
    ///
    /// `jitter` is a tiny offset of its own, so that chasers on one exact point part.
    #[inline(always)]
    pub fn separation<S: Simd>(
        &self,
        simd: S,
        member: Member,
        position: Vec2,
        forward: Vec2,
        jitter: Vec2,
    ) -> Separation {
        let Self { strips, radii, occupied } = self;
        strips.prefetch_after(member.index as usize);
        let is_mine = |entry: &&Entry| {
            let listed = IVec2::from(entry.listing).as_vec2() * UNITS.recip() - 1.0;
            listed.distance_squared(position) < JUMP * JUMP
        };
        let Some(me) = strips.entries.get(member.index as usize).filter(is_mine) else {
            return default();
        };

        // It is measured where it was listed, as its neighbours are.
        let probe = separation::Probe { listing: me.listing, place: me.places[1], forward, jitter };
        let radius = radii[usize::from(me.class)];
        let mut separation = probe.among(simd, strips.runs(me.places), reach(radius, radius));
        for class in bits::ones(occupied & !1 << me.class) {
            if let Some(places) = strips.places_among(class, me.listing) {
                let reach = reach(radius, radii[class]);
                separation.add_larger(probe.among(simd, strips.runs(places), reach));
            }
        }
        separation
    }
}

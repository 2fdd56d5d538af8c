//! Local avoidance, at a constant cost for each chaser however dense the crowd is.
//!
//! Chasers are listed in a hierarchical [spatial hash](spatial_hash), with a layer for each class
//! of size. A chaser gets its [separation] from its own layer and from those of larger bodies, so
//! large bodies push small ones aside and are not pushed back.

mod layer;
mod queuing;
mod separation;
mod spatial_hash;

use bevy::prelude::*;
use fearless_simd::Level;
use layer::Layer;
pub(super) use queuing::Queue;
pub(super) use separation::{GIVE_WAY, Separation};

use super::{Body, ChaseGrid, Chaser, Radius, steering::Detail};

/// The smallest radius of each class of size but the first, in tiles. Each is about a quarter more
/// than the last. Every body is spaced as the largest in its class.
const CLASSES: [f32; 11] = [0.17, 0.21, 0.265, 0.33, 0.42, 0.52, 0.66, 0.82, 1.05, 1.3, 1.65];
/// Cells are asked for so many chasers ahead, to be in the cache by the time they are needed.
const LISTING_LEAD: usize = 32;
const SEPARATING_LEAD: usize = 6;
/// A chaser this far from its entry, in tiles, has jumped since it was listed.
const JUMP: f32 = 2.0;

/// Where the chasers stood when they were last listed.
#[derive(Resource)]
pub(super) struct Crowd {
    layers: [Layer; CLASSES.len() + 1],
    /// A bit for each layer that has anyone in it.
    occupied: u16,
    entries: Vec<Entry>,
    simd: Level,
}

impl Default for Crowd {
    fn default() -> Self {
        Self { layers: default(), occupied: 0, entries: Vec::new(), simd: Level::new() }
    }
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

#[derive(Clone, Copy)]
struct Entry {
    position: Vec2,
    queue: Queue,
    class: u8,
    slot: u8,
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
    let Crowd { layers, occupied, entries, .. } = &mut *crowd;
    let mut counts = [0; CLASSES.len() + 1];
    let mut radii = [0.0f32; CLASSES.len() + 1];
    let usual_class = class_of(Radius::USUAL);
    // The list serves for a whole round, so it says where they will be by the end of that.
    let steps_ahead = f32::from(detail.period - 1);
    entries.clear();
    chasers.iter_mut().for_each(|(body, mut member, radius)| {
        let class = radius.map_or(usual_class, |radius| {
            let class = class_of(radius.get());
            counts[usize::from(class)] += 1;
            radii[usize::from(class)] = radii[usize::from(class)].max(radius.get());
            class
        });
        // A needless write would take the cache line from the core that steers this chaser.
        if member.index != entries.len() as u32 {
            member.bypass_change_detection().index = entries.len() as u32;
        }
        let position = body.position + (body.position - body.previous) * steps_ahead;
        entries.push(Entry { position, queue: member.queue, class, slot: 0 });
    });
    let unsized_chasers = entries.len() - counts.iter().sum::<usize>();
    if unsized_chasers > 0 {
        let usual = usize::from(usual_class);
        counts[usual] += unsized_chasers;
        radii[usual] = radii[usual].max(Radius::USUAL);
    }

    *occupied = 0;
    for class in (0..layers.len()).filter(|&class| counts[class] > 0) {
        *occupied |= 1 << class;
        layers[class].clear(&grid, radii[class], counts[class]);
    }

    for index in 0..entries.len() {
        if let Some(ahead) = entries.get(index + LISTING_LEAD) {
            layers[usize::from(ahead.class)].prefetch_cell(ahead.position);
        }
        let entry = &mut entries[index];
        entry.slot = layers[usize::from(entry.class)].insert(entry.position, entry.queue);
    }
}

fn class_of(radius: f32) -> u8 {
    CLASSES.iter().filter(|&&least| radius >= least).count() as u8
}

impl Crowd {
    /// What the neighbours do to a chaser at `position` who wants to go `forward`.
    ///
    /// `jitter` is a tiny offset of its own, so that chasers on one exact point part.
    #[inline]
    pub fn separation(
        &self,
        member: Member,
        position: Vec2,
        forward: Vec2,
        jitter: Vec2,
    ) -> Separation {
        let index = member.index as usize;
        if let Some(ahead) = self.entries.get(index.wrapping_add(SEPARATING_LEAD)) {
            self.layers[usize::from(ahead.class)].prefetch_block(ahead.position);
        }
        let is_mine = |entry: &&Entry| entry.position.distance_squared(position) < JUMP * JUMP;
        let Some(me) = self.entries.get(index).filter(is_mine) else { return default() };

        // It is measured where it was listed, as its neighbours are.
        let probe = separation::Probe {
            position: me.position,
            forward,
            jitter,
            queue: me.queue,
            simd: self.simd,
        };
        let layer = &self.layers[usize::from(me.class)];
        let mut separation = probe.among(layer, layer.radius, Some(me.slot));
        let mut larger = self.occupied & !1 << me.class;
        while larger != 0 {
            let above = &self.layers[larger.trailing_zeros() as usize];
            separation.add_larger(probe.among(above, layer.radius, None));
            larger &= larger - 1;
        }
        separation
    }
}

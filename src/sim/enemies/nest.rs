//! Nests keep hatching hunters.

use bevy::prelude::*;
use rand::RngExt;

use super::MOST_HATCHED;
use crate::{
    map::{EnemyKind, Header},
    sim::{Enemy, EventKind, GameEvent, Level, Prop},
};

/// Hunters a second from each nest, unless the map sets another rate.
const USUAL_RATE: f32 = 0.5;

/// A nest.
#[derive(Component, Clone, Copy, Debug, Default)]
pub struct Nest {
    /// Hunters that are due, and a part of the next.
    due: f32,
    hatched: u32,
}

impl Nest {
    /// The hunters still in it, unless it never runs out.
    pub fn left(&self, header: &Header) -> Option<u32> {
        header.brood.map(|brood| brood.saturating_sub(self.hatched))
    }

    fn ready(&self, header: &Header) -> u32 {
        (self.due as u32).min(self.left(header).unwrap_or(u32::MAX))
    }
}

pub(in crate::sim) fn hatch(
    mut commands: Commands,
    (time, mut level): (Res<Time>, ResMut<Level>),
    mut nests: Query<(&Prop, &mut Nest)>,
    enemies: Query<(), With<Enemy>>,
    mut events: MessageWriter<GameEvent>,
) {
    let rate = level.map.header.hatch.unwrap_or(USUAL_RATE);
    let mut ready = 0;
    for (_, mut nest) in &mut nests {
        nest.due = nest.due.fract() + rate * time.delta_secs();
        ready += nest.ready(&level.map.header) as usize;
    }

    // When there is no room for all, each is as likely to hatch as any other.
    let mut room = MOST_HATCHED.saturating_sub(enemies.count());
    for (prop, mut nest) in &mut nests {
        for _ in 0..nest.ready(&level.map.header) {
            if room >= ready || level.rng.random_range(0..ready) < room {
                let position = level.somewhere_on(prop.0);
                level.spawn_enemy(&mut commands, EnemyKind::Hunter, position);
                events.write(EventKind::Hatched(EnemyKind::Hunter).at(position));
                nest.hatched += 1;
                room -= 1;
            }
            ready -= 1;
        }
    }
}

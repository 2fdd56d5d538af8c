//! Puffs, sparkles and screen shake.

use std::f32::consts::TAU;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::Batch;
use crate::{
    game::{
        Slot,
        assets::Cell,
        storage::{StorageApp, Stored},
        ui::{UiApp, Widget, toggle},
    },
    sim::{EventKind, GameEvent, Outcome},
};

const MOST_PARTICLES: usize = 600;
/// How long a particle lasts, in seconds.
const LIFETIME: f32 = 0.4;
/// The widest shake, in tiles, and the seconds in which it dies away.
const SHAKE_REACH: f32 = 0.3;
const SHAKE_TIME: f32 = 0.4;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Shake>().init_stored::<Comfort>().add_entries(Slot::Settings, 40, settings);
}

/// The settings for effects that some people find unpleasant.
#[derive(Resource, Serialize, Deserialize)]
#[serde(default)]
pub struct Comfort {
    pub screen_shake: bool,
}

impl Default for Comfort {
    fn default() -> Self {
        Self { screen_shake: true }
    }
}

fn settings(comfort: Res<Comfort>) -> Vec<Widget> {
    let on = comfort.screen_shake;
    vec![toggle("Screen shake", on, move |mut comfort: Stored<Comfort>| -> Result {
        Ok(comfort.update(|comfort| comfort.screen_shake = !on)?)
    })]
}

/// How hard the screen shakes, from 0 to 1.
#[derive(Resource, Default)]
pub struct Shake(f32);

impl Shake {
    /// In tiles.
    pub fn offset(&self) -> Vec2 {
        Vec2::new((self.0 * 53.0).sin(), (self.0 * 41.0).cos()) * self.0 * self.0 * SHAKE_REACH
    }
}

pub(super) struct Particle {
    cell: Cell,
    origin: Vec2,
    /// Where it drifts to, from its origin.
    drift: Vec2,
    age: f32,
}

pub(super) fn play(
    (time, comfort): (Res<Time<Real>>, Res<Comfort>),
    mut events: MessageReader<GameEvent>,
    mut shake: ResMut<Shake>,
    mut batch: ResMut<Batch>,
    mut particles: Local<Vec<Particle>>,
) {
    shake.0 = (shake.0 - time.delta_secs() / SHAKE_TIME).max(0.0);
    for &GameEvent { kind, at } in events.read() {
        let (cell, count, reach, jolt): (_, u8, _, f32) = match kind {
            EventKind::Collected => (Cell::SPARKLE, 6, 1.1, 0.0),
            EventKind::Unlocked => (Cell::SPARKLE, 14, 2.6, 0.4),
            EventKind::Hurt => (Cell::BURST, 8, 1.6, 1.0),
            EventKind::Dashed => (Cell::DUST, 4, 0.5, 0.0),
            EventKind::Slammed => (Cell::DUST, 6, 1.0, 0.6),
            EventKind::Lured => (Cell::SPARKLE, 4, 0.8, 0.0),
            EventKind::Hatched => (Cell::DUST, 1, 0.0, 0.0),
            EventKind::Popped => (Cell::BURST, 1, 0.0, 0.6),
            EventKind::Ended(Outcome::Escaped) => (Cell::SPARKLE, 20, 3.5, 0.0),
            EventKind::Ended(Outcome::Caught) => (Cell::BURST, 14, 3.0, 1.0),
        };
        shake.0 = shake.0.max(if comfort.screen_shake { jolt } else { 0.0 });
        let room = MOST_PARTICLES.saturating_sub(particles.len());
        particles.extend((0..count).take(room).map(|number| {
            let way = Vec2::from_angle(TAU * f32::from(number) / f32::from(count) + at.x);
            Particle {
                cell,
                origin: at,
                drift: way * reach * if number % 2 == 0 { 1.0 } else { 0.65 },
                age: 0.0,
            }
        }));
    }
    particles.retain_mut(|particle| {
        let progress = particle.age / LIFETIME;
        let eased = 1.0 - (1.0 - progress).powi(2);
        batch.sprite(
            particle.cell.frame((progress * 4.0) as u32),
            particle.origin + particle.drift * eased,
        );
        particle.age += time.delta_secs();
        particle.age < LIFETIME
    });
}

//! Puffs, sparkles, flying chips and screen shake.

use std::{collections::VecDeque, f32::consts::TAU};

use bevy::prelude::*;

use super::{Batch, Comfort, View, horde::dot_colour};
use crate::{
    game::{assets::Cell, ui::palette},
    sim::{EventKind, GameEvent, Outcome, radius_of},
};

/// Past this many, the oldest go.
const MOST_PARTICLES: usize = 4000;
/// How long a puff and a chip last, in seconds.
const PUFF_TIME: f32 = 0.4;
const CHIP_TIME: f32 = 0.7;
/// How high a chip is thrown, in tiles.
const CHIP_HEIGHT: f32 = 1.4;
const PLANK: Color = Color::srgb_u8(0xb0, 0x78, 0x3c);
/// The widest shake, in tiles, and the seconds in which it dies away.
const SHAKE_REACH: f32 = 0.3;
const SHAKE_TIME: f32 = 0.4;

/// How hard the screen shakes, from 0 to 1.
#[derive(Resource, Default)]
pub struct Shake(f32);

impl Shake {
    /// In tiles.
    pub fn offset(&self) -> Vec2 {
        Vec2::new((self.0 * 53.0).sin(), (self.0 * 41.0).cos()) * self.0 * self.0 * SHAKE_REACH
    }
}

#[derive(Clone, Copy)]
enum Look {
    /// Plays the four frames from this cell.
    Puff(Cell),
    /// Flies in an arc, and shrinks.
    Chip(Color),
}

pub(super) struct Particle {
    look: Look,
    origin: Vec2,
    /// Where it drifts to, from its origin.
    drift: Vec2,
    age: f32,
}

/// The particles of an event, how many, how far they fly in tiles, and the jolt to the screen.
fn burst(kind: EventKind) -> Option<(Look, u8, f32, f32)> {
    use Look::{Chip, Puff};

    Some(match kind {
        EventKind::Collected => (Puff(Cell::SPARKLE), 6, 1.1, 0.0),
        EventKind::Unlocked | EventKind::PoweredUp => (Puff(Cell::SPARKLE), 14, 2.6, 0.4),
        EventKind::Upgraded | EventKind::PenFilled => (Puff(Cell::SPARKLE), 14, 2.6, 0.0),
        EventKind::Hurt => (Puff(Cell::BURST), 8, 1.6, 1.0),
        EventKind::Dashed | EventKind::Fell => (Puff(Cell::DUST), 4, 0.5, 0.0),
        EventKind::Splashed => (Puff(Cell::SPLASH), 1, 0.0, 0.0),
        EventKind::Slammed | EventKind::GateMoved => (Puff(Cell::DUST), 6, 1.0, 0.6),
        EventKind::Lured | EventKind::Pressed => (Puff(Cell::SPARKLE), 4, 0.8, 0.0),
        EventKind::TrapSprang => (Puff(Cell::DUST), 8, 1.8, 0.5),
        EventKind::Crumbled => (Chip(PLANK), 5, 0.8, 0.7),
        EventKind::Penned => (Chip(palette::GOLD), 3, 0.9, 0.0),
        EventKind::Hatched(_) => (Puff(Cell::DUST), 1, 0.0, 0.0),
        EventKind::Roared => (Puff(Cell::BURST), 24, 5.0, 1.0),
        EventKind::Multiplied(times) => (Puff(Cell::SPARKLE), 4 * times, times.into(), 0.8),
        EventKind::Destroyed(enemy) => {
            let bulk = radius_of(enemy) * 10.0;
            let colour = Srgba::from_u8_array(dot_colour(enemy)).into();
            (Chip(colour), (bulk * bulk / 2.0) as u8, 0.7 * bulk, 0.4)
        }
        EventKind::Ended(Outcome::Escaped) => (Puff(Cell::SPARKLE), 20, 3.5, 0.0),
        EventKind::Ended(Outcome::Caught) => (Puff(Cell::BURST), 14, 3.0, 1.0),
        EventKind::TrapSet | EventKind::Woke | EventKind::Blasted | EventKind::Wave(_) => {
            return None;
        }
    })
}

pub(super) fn play(
    (time, comfort, view): (Res<Time<Real>>, Res<Comfort>, Res<View>),
    mut events: MessageReader<GameEvent>,
    mut shake: ResMut<Shake>,
    mut batch: ResMut<Batch>,
    mut particles: Local<VecDeque<Particle>>,
) {
    shake.0 = (shake.0 - time.delta_secs() / SHAKE_TIME).max(0.0);
    let area = view.area().inflate(2.0);
    for &GameEvent { kind, at } in events.read().filter(|event| area.contains(event.at)) {
        let Some((look, count, reach, jolt)) = burst(kind) else { continue };
        shake.0 = shake.0.max(if comfort.screen_shake { jolt } else { 0.0 });
        particles.extend((0..count).map(|number| {
            let way = Vec2::from_angle(TAU * f32::from(number) / f32::from(count) + 40.0 * at.x);
            let share = if number % 2 == 0 { 1.0 } else { 0.65 };
            Particle { look, origin: at, drift: way * reach * share, age: 0.0 }
        }));
        if let EventKind::Destroyed(_) = kind {
            let look = Look::Puff(Cell::BURST);
            particles.push_back(Particle { look, origin: at, drift: Vec2::ZERO, age: 0.0 });
        }
    }
    let excess = particles.len().saturating_sub(MOST_PARTICLES);
    particles.drain(..excess);

    particles.retain_mut(|Particle { look, origin, drift, age }| {
        let lifetime = if let Look::Puff(_) = look { PUFF_TIME } else { CHIP_TIME };
        let progress = *age / lifetime;
        let at = *origin + *drift * (1.0 - (1.0 - progress).powi(2));
        match *look {
            Look::Puff(cell) => batch.sprite(cell.frame((progress * 4.0) as u32), at),
            Look::Chip(colour) => {
                let height = 4.0 * progress * (1.0 - progress) * CHIP_HEIGHT;
                batch.tinted(Cell::CHIP, at - Vec2::Y * height, 1.4 - progress, colour);
            }
        }
        *age += time.delta_secs();
        *age < lifetime
    });
}

//! A sound for each thing that happens. A thousand of one thing in a frame make one sound.

use std::collections::BTreeMap;

use bevy::prelude::*;
use rodio::{Source, buffer::SamplesBuffer};

use super::{Mixer, Volume, mixer::decode};
use crate::{
    chase::{Body, ChaseGrid, tile_at},
    game::{Mode, ui::MenuSound},
    map::{CHASM, EnemyKind},
    sim::{Enemy, EventKind, GameEvent, Outcome, Player, Round},
};

/// Tiles from the player at which a sound is half as loud.
const HALF_DISTANCE: f32 = 16.0;
/// Seconds between a brute's steps, and the tiles within which they are heard.
const STOMP_INTERVAL: f32 = 0.35;
const STOMP_DISTANCE: f32 = 10.0;
/// A combo climbs this pentatonic scale, in semitones from the recorded note.
const SCALE: [i8; 13] = [-8, -5, -3, 0, 2, 4, 7, 9, 12, 14, 16, 19, 21];

/// The least time between two plays of a sound, in seconds.
fn spacing(sound: &str) -> f32 {
    match sound {
        "hatch" | "screech" | "roar" => 0.7,
        "stomp" | "wake" | "fall" => 0.25,
        "crumble" | "gate" | "trap" | "blast" | "pen" => 0.15,
        _ => 0.06,
    }
}

/// The files in `assets/sounds` that an event plays.
fn sounds_of(kind: EventKind, is_powered: bool, over_chasm: bool) -> &'static [&'static str] {
    use {EnemyKind::*, EventKind::*};
    match kind {
        Collected => &["gem"],
        PoweredUp => &["power"],
        Unlocked => &["open"],
        Hurt => &["hit"],
        Dashed => &["dash"],
        Splashed => &["splash"],
        Fell => &["fall"],
        Slammed => &["door"],
        Lured => &["lure"],
        TrapSet => &["click"],
        TrapSprang => &["trap"],
        Crumbled => &["crumble"],
        Pressed => &["plate"],
        GateMoved | PenFilled => &["gate"],
        Penned => &["pen", "combo"],
        Hatched(Flier) => &["screech"],
        Hatched(Brute) => &["stomp"],
        Hatched(Queen) | Roared => &["roar"],
        Hatched(_) => &["hatch"],
        Woke => &["wake"],
        Blasted => &["blast"],
        Destroyed(Brute | Queen) => &["blast", "combo"],
        Destroyed(_) if is_powered => &["eat", "combo"],
        Destroyed(_) if over_chasm => &["fall", "combo"],
        Destroyed(_) => &["combo"],
        Multiplied(_) => &["medal"],
        Wave(_) => &["wave"],
        Upgraded => &["upgrade"],
        Ended(Outcome::Escaped) => &["win"],
        Ended(Outcome::Caught) => &["lose"],
    }
}

/// How fast the combo's note is played: a step up for each of the first few enemies, and then for
/// ever more of them.
fn combo_speed(count: u32) -> f32 {
    let step = (1.5 * (count.max(1) as f32).log2()) as usize;
    (f32::from(SCALE[step.min(SCALE.len() - 1)]) / 12.0).exp2()
}

/// A sound that has been played before.
pub(super) struct Known {
    samples: Option<SamplesBuffer>,
    quiet_until: f32,
}

pub(super) fn play(
    (time, mixer, volume): (Res<Time<Real>>, Res<Mixer>, Res<Volume>),
    (mode, round, grid, game_time): (Res<State<Mode>>, Res<Round>, Res<ChaseGrid>, Res<Time>),
    (mut events, mut menu): (MessageReader<GameEvent>, MessageReader<MenuSound>),
    (player, enemies): (Single<(&Player, &Body)>, Query<(&Enemy, &Body)>),
    mut known: Local<BTreeMap<&'static str, Known>>,
) {
    let (player, &Body { position: ear, .. }) = *player;
    let now = time.elapsed_secs();
    let mut loudest = BTreeMap::new();
    let mut hear = |sound: &'static str, gain: f32| {
        loudest.entry(sound).and_modify(|most| *most = gain.max(*most)).or_insert(gain);
    };

    for sound in menu.read() {
        hear(if *sound == MenuSound::Moved { "select" } else { "confirm" }, 1.0);
    }
    for event in events.read().filter(|_| **mode != Mode::Title) {
        let over_chasm = grid.get(tile_at(event.at)) == CHASM;
        let is_news = matches!(event.kind, EventKind::Unlocked | EventKind::Wave(_));
        let distance = if is_news { 0.0 } else { event.at.distance(ear) };
        for sound in sounds_of(event.kind, player.power > 0.0, over_chasm) {
            hear(sound, (1.0 + (distance / HALF_DISTANCE).powi(2)).recip());
        }
    }
    // The horde is searched for brutes only as often as they step.
    let step = |seconds: f32| (seconds / STOMP_INTERVAL) as u32;
    let played = game_time.elapsed_secs();
    if mode.is_for_playing() && step(played) != step(played - game_time.delta_secs()) {
        for (_, body) in enemies.iter().filter(|(enemy, _)| enemy.kind == EnemyKind::Brute) {
            let nearness = 1.0 - body.position.distance(ear) / STOMP_DISTANCE;
            if nearness > 0.0 && body.velocity.length() > 1.0 {
                hear("stomp", nearness.sqrt());
            }
        }
    }

    let [effects, _] = volume.gains();
    for (sound, gain) in loudest {
        let known = known.entry(sound).or_insert_with(|| Known::read(sound));
        if let Some(samples) = known.samples.as_ref().filter(|_| now >= known.quiet_until) {
            let speed = if sound == "combo" { combo_speed(round.combo.count) } else { 1.0 };
            mixer.add(samples.clone().speed(speed).amplify(gain * effects));
            known.quiet_until = now + spacing(sound);
        }
    }
}

impl Known {
    fn read(sound: &str) -> Self {
        Self {
            samples: decode(&format!("sounds/{sound}.wav")).map(Source::record),
            quiet_until: 0.0,
        }
    }
}

//! A sound for each thing that happens.

#[cfg(feature = "sound")]
use bevy::audio;
use bevy::{platform::collections::HashMap, prelude::*};
#[cfg(not(feature = "sound"))]
use bevy_audio as audio;

use super::{
    Mode, Phase, assets,
    store::{FULL_VOLUME, Store},
    ui::menu::Blip,
};
use crate::sim::{EventKind, GameEvent, Outcome};

/// The least time between two plays of one sound, in seconds. A busy nest waits longer.
const SPACING: f32 = 0.05;
const HATCH_SPACING: f32 = 0.7;
/// No sound is longer than this, in seconds. Without a sound device, none ever ends by itself.
const LONGEST: f32 = 3.0;

pub fn plugin(app: &mut App) {
    if !app.is_plugin_added::<audio::AudioPlugin>() {
        app.add_plugins(audio::AudioPlugin::default());
    }
    app.add_systems(Update, (play, tidy).in_set(Phase::Present));
}

/// When the sound began.
#[derive(Component)]
struct Playing(f32);

fn play(
    mut commands: Commands,
    (time, store, mode): (Res<Time<Real>>, Res<Store>, Res<State<Mode>>),
    mut events: MessageReader<GameEvent>,
    mut blips: MessageReader<Blip>,
    mut sources: ResMut<Assets<audio::AudioSource>>,
    mut known: Local<HashMap<&'static str, (Handle<audio::AudioSource>, f32)>>,
) {
    let deeds = events.read().filter(|_| **mode != Mode::Title).map(|event| match event.kind {
        EventKind::Collected => "gem",
        EventKind::Unlocked => "open",
        EventKind::Hurt => "hit",
        EventKind::Dashed => "dash",
        EventKind::Slammed => "door",
        EventKind::Lured => "lure",
        EventKind::Hatched | EventKind::Popped => "hatch",
        EventKind::Ended(Outcome::Escaped) => "win",
        EventKind::Ended(Outcome::Caught) => "lose",
    });
    let blips = blips.read().map(|blip| match blip {
        Blip::Moved => "select",
        Blip::Chose => "confirm",
    });
    let now = time.elapsed_secs();
    let volume = (f32::from(store.volume.min(FULL_VOLUME)) / f32::from(FULL_VOLUME)).powi(2);
    for name in deeds.chain(blips) {
        let (source, quiet_until) = known.entry(name).or_insert_with(|| {
            let bytes = assets::read(&format!("sounds/{name}.wav")).into();
            (sources.add(audio::AudioSource { bytes }), 0.0)
        });
        if now >= *quiet_until {
            *quiet_until = now + if name == "hatch" { HATCH_SPACING } else { SPACING };
            let settings = audio::PlaybackSettings::ONCE.with_volume(audio::Volume::Linear(volume));
            commands.spawn((audio::AudioPlayer(source.clone()), settings, Playing(now)));
        }
    }
}

fn tidy(mut commands: Commands, time: Res<Time<Real>>, sounds: Query<(Entity, &Playing)>) {
    for (sound, _) in sounds.iter().filter(|(_, began)| time.elapsed_secs() > began.0 + LONGEST) {
        commands.entity(sound).despawn();
    }
}

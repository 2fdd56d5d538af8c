//! A tune for each world, whose layers come in as the horde nears, and the horde's own rumble.

use std::{
    iter,
    sync::{
        Arc,
        atomic::{AtomicU32, Ordering},
    },
};

use bevy::prelude::*;
use rodio::{Source, source::UniformSourceIterator};

use super::{
    Mixer, RATE, Volume,
    mixer::{MONO, Samples, decode, per_sample},
};
use crate::{
    chase::Body,
    game::{Mode, ui::Menu},
    map::Theme,
    sim::{Asleep, Enemy, Level, Penned, Player, Round},
};

/// How loud the music is beside the effects.
const BALANCE: f32 = 0.85;
/// Enemies further away than this many tiles do not count.
const EARSHOT: f32 = 14.0;
/// Seconds between two looks at the horde.
const INTERVAL: f32 = 0.1;
/// About how long a layer takes to come or go, in seconds.
const FADE: f32 = 0.4;
/// A tune that has been left ends when it is this quiet.
const INAUDIBLE: f32 = 0.001;

/// A tune's three layers, and the rumble.
const LAYERS: usize = 4;

/// The gain that each layer is heading for, as the bits of an `f32`. The game sets them, and the
/// speakers' thread reads them.
type Faders = Arc<[AtomicU32; LAYERS]>;

#[derive(Default)]
pub(super) struct Playing {
    tune: &'static str,
    faders: Faders,
    /// When to look at the horde again.
    due: f32,
}

pub(super) fn play(
    (time, mixer, volume): (Res<Time<Real>>, Res<Mixer>, Res<Volume>),
    (mode, menu, level, round): (Res<State<Mode>>, Res<Menu>, Res<Level>, Res<Round>),
    player: Single<&Body, With<Player>>,
    horde: Query<&Body, (With<Enemy>, Without<Asleep>, Without<Penned>)>,
    mut playing: Local<Playing>,
) {
    let tune = match (**mode, level.map().header.theme) {
        (Mode::Loading, _) => return,
        (Mode::Title, _) => "title",
        (_, Theme::Dungeon) => "dungeon",
        (_, Theme::Garden) => "garden",
        (_, Theme::Cavern) => "cavern",
        (_, Theme::Hive) => "hive",
    };
    if tune != playing.tune {
        *playing = Playing { tune, ..default() };
        mixer.add(Samples(layered(tune, playing.faders.clone())));
    }
    if time.elapsed_secs() < playing.due {
        return;
    }
    playing.due = time.elapsed_secs() + INTERVAL;

    let layers = match **mode {
        Mode::Title => [1.0, 1.0, 0.0, 0.0],
        // The jingle that ends a round is in another key.
        _ if round.outcome.is_some() => [0.2, 0.0, 0.0, 0.0],
        _ if menu.pauses() || !mode.is_for_playing() => [0.7, 0.0, 0.0, 0.0],
        _ => {
            let nearness = |enemy: &Body| 1.0 - enemy.position.distance(player.position) / EARSHOT;
            in_a_chase(horde.iter().map(nearness).filter(|&nearness| nearness > 0.0))
        }
    };
    let [_, gain] = volume.gains();
    for (fader, layer) in playing.faders.iter().zip(layers) {
        fader.store((layer * gain * BALANCE).to_bits(), Ordering::Relaxed);
    }
}

/// The layers' gains, from how near each enemy in earshot is, from 0 to 1.
fn in_a_chase(enemies: impl Iterator<Item = f32>) -> [f32; LAYERS] {
    let (nearest, crowd) = enemies.fold((0.0, 0.0), |(most, sum), one| (one.max(most), sum + one));
    let rise = |value, from, to| f32::inverse_lerp(from, to, value).clamp(0.0, 1.0);
    let urgency = rise(nearest, 0.65, 0.85).max(rise(crowd, 5.0, 25.0));
    [1.0, rise(nearest, 0.1, 0.45), urgency, rise(crowd.sqrt(), 2.0, 12.0)]
}

/// A tune's layers in step, round and round. Once the game drops the faders, it fades and ends.
fn layered(tune: &str, faders: Faders) -> impl Iterator<Item = f32> + use<> {
    let files = [1, 2, 3].map(|layer| format!("{tune}-{layer}"));
    let mut layers = Vec::from_iter(files.into_iter().chain(["rumble".into()]).map(|name| {
        let looped = decode(&format!("music/{name}.ogg")).map(Source::repeat_infinite);
        (looped.map(|looped| UniformSourceIterator::new(looped, MONO, RATE)), 0.0)
    }));
    iter::from_fn(move || {
        let is_left = Arc::strong_count(&faders) == 1;
        let mut sum = 0.0;
        for ((samples, gain), fader) in layers.iter_mut().zip(faders.iter()) {
            let wanted = if is_left { 0.0 } else { f32::from_bits(fader.load(Ordering::Relaxed)) };
            *gain += (wanted - *gain) * per_sample(FADE);
            sum += *gain * samples.as_mut().and_then(Iterator::next).unwrap_or(0.0);
        }
        (!is_left || layers.iter().any(|&(_, gain)| gain > INAUDIBLE)).then_some(sum)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_loop_joins_without_a_click_and_its_layers_stay_in_step() {
        for tune in ["title", "dungeon", "garden", "cavern", "hive"] {
            let length = |layer| decode(&format!("music/{tune}-{layer}.ogg")).unwrap().count();
            let join = length(1);
            assert_eq!([length(2), length(3)], [join; 2], "{tune}");

            let faders = Arc::new([1.0, 1.0, 1.0, 0.0].map(|gain| f32::to_bits(gain).into()));
            let heard = Vec::from_iter(layered(tune, faders.clone()).take(join + 2));
            // A click is a sharper corner in the wave than any in the moments before it.
            let corner = |at: usize| (heard[at - 1] - 2.0 * heard[at] + heard[at + 1]).abs();
            let usual = (join - 5000..join - 1).map(corner).fold(0.0, f32::max);
            assert!(corner(join - 1).max(corner(join)) < usual, "{tune}");
        }
    }

    #[test]
    fn a_tune_that_is_left_ends() {
        let faders = Arc::new([1.0; LAYERS].map(|gain| f32::to_bits(gain).into()));
        let mut tune = layered("title", faders.clone());
        assert!(tune.nth(RATE.get() as usize).is_some());
        drop(faders);
        assert!(tune.nth(100).is_some() && tune.nth(4 * RATE.get() as usize).is_none());
    }
}

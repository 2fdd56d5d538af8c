//! Pausing, slowing and stepping the chase and its searches.

use std::hash::BuildHasher;

use bevy::{platform::hash::FixedHasher, prelude::*};

use super::{
    Reset, Searches,
    compare::Comparison,
    overlays::{Overlay, Overlays},
    shortcut,
};
use crate::{
    chase::{Budget, ChaseStats, ChaseSystems, SharedSearches},
    game::{Mode, input::InputApp, session::Pace},
};

/// The speed of slow motion.
const SLOW: f32 = 0.15;

pub fn plugin(app: &mut App) {
    let in_lab = || in_state(Mode::Lab);
    let pause = |mut tempo: ResMut<Tempo>| tempo.paused = !tempo.paused;
    let slow = |mut tempo: ResMut<Tempo>| tempo.slow = !tempo.slow;
    app.init_resource::<Tempo>()
        .add_action(shortcut("lab pause", "Pause the chase", "p"), pause)
        .add_action(shortcut("lab slow", "Slow motion", "t"), slow)
        .add_action(shortcut("lab frame", "One frame", "j").repeating(), step_frame)
        .add_action(shortcut("lab step", "One search step", "k").repeating(), step_search)
        .add_observer(|_: On<Reset>, mut tempo: ResMut<Tempo>| *tempo = default())
        .add_systems(OnExit(Mode::Lab), |mut pace: ResMut<Pace>| pace.set("lab", 1.0))
        .add_systems(FixedUpdate, (|mut tempo: ResMut<Tempo>| tempo.thinks = true).run_if(in_lab()))
        .configure_sets(
            RunFixedMainLoop,
            ChaseSystems::Search.run_if(not(in_lab()).or_else(is_thinking)),
        );
}

#[derive(Resource, Default)]
pub struct Tempo {
    pub paused: bool,
    pub(super) slow: bool,
    /// Whether the searches run in this frame although time is slow or stopped.
    pub(super) thinks: bool,
    /// The real budget, while this frame's is a single step.
    set_aside: Option<Budget>,
    step: Option<Step>,
}

/// A press of the key that steps the search. Searches that are not shown take their turns too, so
/// it goes on, one step to a frame, until the shown one has moved.
#[derive(Clone, Copy)]
struct Step {
    before: u64,
    has_restarted: bool,
}

/// A number that changes when the shown search's open tiles do.
fn fingerprint(searches: &Searches) -> u64 {
    let is_searching = searches.comparison.is_searching().map_or(0, u64::from);
    searches
        .open_tiles()
        .fold(is_searching, |sum, tile| sum.wrapping_add(FixedHasher.hash_one(tile)))
}

/// In slow motion the searches keep pace with the fixed steps, so that they slow down too.
pub fn is_thinking(tempo: Res<Tempo>) -> bool {
    tempo.thinks || !(tempo.paused || tempo.slow)
}

fn step_frame(mut tempo: ResMut<Tempo>, mut fixed: ResMut<Time<Fixed>>) {
    if std::mem::replace(&mut tempo.paused, true) {
        let step = fixed.timestep();
        fixed.accumulate_overstep(step);
    }
}

fn step_search(searches: Searches, mut tempo: ResMut<Tempo>, mut overlays: ResMut<Overlays>) {
    overlays.show(Overlay::Search);
    tempo.paused = true;
    tempo.step.get_or_insert(Step { before: fingerprint(&searches), has_restarted: false });
}

pub fn begin_frame(
    stats: Res<ChaseStats>,
    (mut tempo, mut pace, mut budget): (ResMut<Tempo>, ResMut<Pace>, ResMut<Budget>),
    (mut shared, mut comparison): (ResMut<SharedSearches>, ResMut<Comparison>),
) {
    let speed = if tempo.slow { SLOW } else { 1.0 };
    pace.set("lab", if tempo.paused { 0.0 } else { speed });

    let Some(mut step) = tempo.step.take().filter(|_| tempo.paused) else { return };
    // With nothing left to search, begin again, so that there is something to watch.
    match comparison.is_searching() {
        Some(true) => {}
        None if stats.backlog().is_some() => {}
        _ if std::mem::replace(&mut step.has_restarted, true) => return,
        Some(false) => comparison.restart(),
        None => shared.restart(),
    }
    comparison.stepping = true;
    tempo.step = Some(step);
    tempo.thinks = true;
    tempo.set_aside = Some(std::mem::replace(&mut *budget, Budget::Steps(1)));
}

pub fn end_frame(searches: Searches, mut tempo: ResMut<Tempo>, mut budget: ResMut<Budget>) {
    tempo.thinks = false;
    tempo.step.take_if(|step| step.before != fingerprint(&searches));
    if let Some(real) = tempo.set_aside.take() {
        *budget = real;
    }
}

//! Pausing, slowing and stepping the chase and its searches.

use bevy::prelude::*;

use super::{compare::Comparison, shortcut};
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
        .add_systems(OnEnter(Mode::Lab), |mut tempo: ResMut<Tempo>| *tempo = default())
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
}

pub fn set_pace(tempo: Res<Tempo>, mut pace: ResMut<Pace>) {
    let speed = if tempo.slow { SLOW } else { 1.0 };
    pace.set("lab", if tempo.paused { 0.0 } else { speed });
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

fn step_search(
    stats: Res<ChaseStats>,
    (mut tempo, mut budget): (ResMut<Tempo>, ResMut<Budget>),
    (mut shared, mut comparison): (ResMut<SharedSearches>, ResMut<Comparison>),
) {
    // With nothing left to search, begin again, so that there is something to watch.
    if stats.backlog().is_none() {
        shared.restart();
    }
    comparison.step();
    tempo.paused = true;
    tempo.thinks = true;
    let real = std::mem::replace(&mut *budget, Budget::Steps(1));
    tempo.set_aside.get_or_insert(real);
}

pub fn end_frame(mut tempo: ResMut<Tempo>, mut budget: ResMut<Budget>) {
    tempo.thinks = false;
    if let Some(real) = tempo.set_aside.take() {
        *budget = real;
    }
}

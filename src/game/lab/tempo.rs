//! Pausing, slowing and stepping the chase and its searches.

use bevy::prelude::*;

use crate::{
    chase::{Budget, ChaseStats, ChaseSystems, SharedSearches},
    game::{Mode, Phase, keys::Keys},
};

/// The speed of slow motion.
const SLOW: f32 = 0.15;

pub fn plugin(app: &mut App) {
    let in_lab = || in_state(Mode::Lab);
    app.init_resource::<Tempo>()
        .add_systems(OnEnter(Mode::Lab), |mut tempo: ResMut<Tempo>| *tempo = default())
        .add_systems(PreUpdate, take_keys.run_if(in_lab()).in_set(Phase::Input))
        .add_systems(FixedUpdate, (|mut tempo: ResMut<Tempo>| tempo.thinks = true).run_if(in_lab()))
        .add_systems(Update, end_frame.run_if(in_lab()).in_set(Phase::Present))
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

impl Tempo {
    pub fn speed(&self) -> f32 {
        if self.slow { SLOW } else { 1.0 }
    }
}

/// In slow motion the searches keep pace with the fixed steps, so that they slow down too.
pub fn is_thinking(tempo: Res<Tempo>) -> bool {
    tempo.thinks || !(tempo.paused || tempo.slow)
}

fn take_keys(
    (keys, stats): (Res<Keys>, Res<ChaseStats>),
    (mut tempo, mut budget): (ResMut<Tempo>, ResMut<Budget>),
    mut fixed: ResMut<Time<Fixed>>,
    mut shared: ResMut<SharedSearches>,
) {
    tempo.paused ^= keys.commanded('p');
    tempo.slow ^= keys.commanded('t');
    let pressed = |label| keys.iter().any(|press| press.command() == Some(label));
    if pressed('j') && std::mem::replace(&mut tempo.paused, true) {
        let step = fixed.timestep();
        fixed.accumulate_overstep(step);
    } else if pressed('k') {
        // With nothing left to search, begin again, so that there is something to watch.
        if stats.backlog().is_none() {
            shared.restart();
        }
        (tempo.paused, tempo.thinks) = (true, true);
        tempo.set_aside = Some(std::mem::replace(&mut *budget, Budget::Steps(1)));
    }
}

fn end_frame(mut tempo: ResMut<Tempo>, mut budget: ResMut<Budget>) {
    tempo.thinks = false;
    if let Some(real) = tempo.set_aside.take() {
        *budget = real;
    }
}

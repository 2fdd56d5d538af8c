//! When the game's time runs, and how fast.

use std::{collections::BTreeMap, time::Duration};

use bevy::prelude::*;

use crate::game::{Mode, ui::Menu};

pub(super) fn plugin(app: &mut App) {
    // After any change of state, and before any fixed step.
    let set = RunFixedMainLoopSystems::BeforeFixedMainLoop;
    app.add_sub_state::<Pause>()
        .init_resource::<Pace>()
        .add_systems(RunFixedMainLoop, set_clock.in_set(set));
}

/// Whether a page has stopped the game. The title's chase never stops.
#[derive(SubStates, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[source(Mode = Mode::Play | Mode::Swarm | Mode::Lab | Mode::Edit | Mode::Learn)]
pub enum Pause {
    #[default]
    Running,
    Paused,
}

/// The speed of the game's time: the product of what each feature asks for.
#[derive(Resource, Default)]
pub struct Pace(BTreeMap<&'static str, f32>);

impl Pace {
    /// Sets the factor with this name. 0 stops the game, and 1 is no change.
    pub fn set(&mut self, name: &'static str, factor: f32) {
        self.0.insert(name, factor);
    }
}

pub(super) fn follow_menu(menu: Res<Menu>, mut next: ResMut<NextState<Pause>>) {
    *next =
        NextState::PendingIfDifferent(if menu.pauses() { Pause::Paused } else { Pause::Running });
}

fn set_clock(pause: Option<Res<State<Pause>>>, pace: Res<Pace>, mut time: ResMut<Time<Virtual>>) {
    let speed: f32 = pace.0.values().product();
    if speed > 0.0 && pause.is_none_or(|pause| **pause == Pause::Running) {
        time.set_relative_speed(speed);
        time.unpause();
    } else {
        time.pause();
        // This frame has been given its time already.
        time.advance_by(Duration::ZERO);
    }
}

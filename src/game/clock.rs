//! When the game's time runs, and when it stands still.

use bevy::{prelude::*, window::WindowFocused};

use super::{Mode, editor::Editor, keys::Keys, lab::Tempo, ui::menu::Menu};
use crate::sim::Round;

pub fn plugin(app: &mut App) {
    // After any change of mode, and before any fixed step.
    let set = RunFixedMainLoopSystems::BeforeFixedMainLoop;
    app.add_systems(RunFixedMainLoop, (hold, run_or_pause).chain().in_set(set));
}

/// Seconds for which a round waits for the player. Moving or dashing ends the wait.
#[derive(Resource, Clone, Copy, PartialEq)]
pub struct Hold(f32);

impl Hold {
    pub const BRIEFLY: Self = Self(0.8);
    pub const UNTIL_A_KEY: Self = Self(f32::INFINITY);
}

fn hold(
    time: Res<Time<Real>>,
    keys: Res<Keys>,
    mut hold: ResMut<Hold>,
    mut focus: MessageReader<WindowFocused>,
    mut had_focus: Local<bool>,
) {
    // The key that began the wait must not end it too.
    if !hold.is_changed() {
        let acted =
            keys.iter().any(|press| press.direction().is_some() || press.code == KeyCode::Space);
        hold.0 = if acted { 0.0 } else { (hold.0 - time.delta_secs()).max(0.0) };
    }
    for event in focus.read() {
        if std::mem::replace(&mut *had_focus, event.focused) && !event.focused {
            *hold = Hold::UNTIL_A_KEY;
        }
    }
}

fn run_or_pause(
    mut time: ResMut<Time<Virtual>>,
    (mode, menu, hold): (Res<State<Mode>>, Res<Menu>, Res<Hold>),
    (round, editor, tempo): (Res<Round>, Res<Editor>, Res<Tempo>),
) {
    let runs = match **mode {
        Mode::Title => true,
        Mode::Play | Mode::Swarm => round.outcome.is_some() || menu.is_empty() && hold.0 == 0.0,
        Mode::Lab => menu.is_empty() && !tempo.paused,
        Mode::Edit => menu.is_empty() && editor.chase_runs,
    };
    if runs {
        time.unpause();
    } else {
        time.pause();
        // This frame has been given its time already.
        time.advance_by(std::time::Duration::ZERO);
    }
    time.set_relative_speed(if **mode == Mode::Lab { tempo.speed() } else { 1.0 });
}

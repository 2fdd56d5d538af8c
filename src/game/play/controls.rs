//! The actions that work the player, and the wait before a round runs.

use bevy::{prelude::*, window::WindowFocused};

use crate::{
    game::{
        GameSystems, Mode,
        input::{InputApp, Shortcut, Shortcuts},
        session::{self, Pace, RoundStarted, Switched},
    },
    sim::{Autopilot, Controls, Round},
};

/// The modes in which the user steers the player.
const STEERING: &[Mode] = &[Mode::Play, Mode::Swarm, Mode::Lab];

const WAYS: [(&str, &str, GamepadButton, Vec2); 4] = [
    ("up", "ArrowUp KeyW", GamepadButton::DPadUp, Vec2::NEG_Y),
    ("left", "ArrowLeft KeyA", GamepadButton::DPadLeft, Vec2::NEG_X),
    ("down", "ArrowDown KeyS", GamepadButton::DPadDown, Vec2::Y),
    ("right", "ArrowRight KeyD", GamepadButton::DPadRight, Vec2::X),
];

pub(super) fn plugin(app: &mut App) {
    let action = |name, help, keys, button| {
        Shortcut::new(name, help).keys(keys).button(button).in_modes(STEERING)
    };
    for (name, keys, button, way) in WAYS {
        let run = action(name, "Run", keys, button).steering();
        app.add_held_action(match way.x {
            0.0 => run.stick(GamepadAxis::LeftStickY, -way.y),
            _ => run.stick(GamepadAxis::LeftStickX, way.x),
        });
    }
    let dash = |mut controls: ResMut<Controls>| controls.dash = true;
    let door = |mut controls: ResMut<Controls>| controls.door = true;
    let lure = |mut controls: ResMut<Controls>| controls.lure = true;
    let retry = action("retry", "Try again", "r", GamepadButton::Select);
    app.insert_resource(Wait(true))
        .add_action(action("dash", "Dash", "Space", GamepadButton::South), dash)
        .add_action(action("door", "Slam a door", "e", GamepadButton::West), door)
        .add_action(action("lure", "Drop a lure", "f", GamepadButton::North), lure)
        .add_action(retry.on_pages(&["pause", "result"]), session::restart)
        .add_systems(PreUpdate, steer.after(GameSystems::Cursor).before(GameSystems::Input))
        .add_systems(PreUpdate, wait.after(GameSystems::Session))
        .add_observer(|_: On<RoundStarted>, mut wait: ResMut<Wait>| *wait = Wait(true))
        .add_observer(|_: On<Switched>, mut wait: ResMut<Wait>| *wait = Wait(true));
}

/// Whether the round waits for the player to move or dash.
#[derive(Resource, Clone, Copy, PartialEq)]
pub struct Wait(pub bool);

fn steer(mut commands: Commands, shortcuts: Shortcuts, mut controls: ResMut<Controls>) {
    controls.direction = WAYS.iter().map(|&(name, .., way)| way * shortcuts.value(name)).sum();
    if controls.direction != Vec2::ZERO {
        commands.remove_resource::<Autopilot>();
    }
}

fn wait(
    (controls, round): (Res<Controls>, Res<Round>),
    (mode, next): (Res<State<Mode>>, Res<NextState<Mode>>),
    (mut wait, mut pace): (ResMut<Wait>, ResMut<Pace>),
    mut focus: MessageReader<WindowFocused>,
    mut had_focus: Local<bool>,
) {
    let acted = controls.direction != Vec2::ZERO || controls.dash;
    wait.0 &= !acted;
    for event in focus.read() {
        if std::mem::replace(&mut *had_focus, event.focused) && !event.focused {
            *wait = Wait(true);
        }
    }
    let mode = if let NextState::PendingIfDifferent(next) = *next { next } else { **mode };
    let waits = mode.is_for_playing() && round.outcome.is_none() && wait.0;
    pace.set("waiting for the player", if waits { 0.0 } else { 1.0 });
}

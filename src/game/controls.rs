//! The keys that work the player, and those that work in every mode.

use bevy::prelude::*;

use super::{
    Mode, Phase,
    action::Action,
    keys::{DIRECTIONS, Keys},
    stage::Session,
    ui::menu::Page,
};
use crate::sim::{Autopilot, Controls};

pub fn plugin(app: &mut App) {
    app.add_systems(
        PreUpdate,
        ((steer_player, retry).run_if(not(in_state(Mode::Edit))), shortcuts).in_set(Phase::Input),
    )
    .add_systems(OnEnter(Mode::Edit), |mut controls: ResMut<Controls>| *controls = default());
}

fn steer_player(
    mut commands: Commands,
    held: Res<ButtonInput<KeyCode>>,
    keys: Res<Keys>,
    mode: Res<State<Mode>>,
    mut controls: ResMut<Controls>,
) {
    use KeyCode::{ControlLeft, ControlRight, ShiftLeft, ShiftRight, SuperLeft, SuperRight};

    // In the lab, Shift lends the arrows to the cursor, and Ctrl+S saves.
    let modifiers = [ShiftLeft, ShiftRight, ControlLeft, ControlRight, SuperLeft, SuperRight];
    let lent = **mode == Mode::Lab && held.any_pressed(modifiers);
    let tapped = |codes: [KeyCode; 2]| {
        keys.iter().any(|press| codes.contains(&press.code) && !press.shift && !press.control)
    };
    let wanted =
        DIRECTIONS.iter().filter(|(codes, _)| !lent && held.any_pressed(*codes) || tapped(*codes));
    controls.direction = wanted.map(|(_, way)| way.as_vec2()).sum();
    controls.dash |= keys.hit(KeyCode::Space);
    controls.door |= keys.commanded('e');
    controls.lure |= keys.commanded('f');
    if controls.direction != Vec2::ZERO {
        commands.remove_resource::<Autopilot>();
    }
}

fn retry(keys: Res<Keys>, mut actions: MessageWriter<Action>) {
    if keys.commanded('r') {
        actions.write(Action::Retry);
    }
}

fn shortcuts(
    keys: Res<Keys>,
    mode: Res<State<Mode>>,
    mut actions: MessageWriter<Action>,
    session: Res<Session>,
) {
    if keys.hit(KeyCode::Escape) {
        actions.write(Action::Show(Page::Pause));
    } else if keys.commanded('h') || keys.hit(KeyCode::F1) {
        actions.write(Action::Show(Page::Help));
    } else if keys.hit(KeyCode::Tab) && **mode == Mode::Edit {
        actions.write(Action::Switch(session.mode_before));
    } else if keys.hit(KeyCode::Tab) {
        actions.write(Action::Switch(Mode::Edit));
    }
}

//! What the user is holding, so that hints can name its buttons.

use bevy::{
    input::{
        gamepad::{GamepadAxisChangedEvent, GamepadButtonStateChangedEvent},
        touch::TouchPhase,
    },
    platform::collections::HashMap,
    prelude::*,
};

/// The device that was used last.
#[derive(Resource, Clone, Copy, Debug, PartialEq)]
pub enum Device {
    /// With or without a mouse.
    Keyboard,
    Gamepad,
    Touch,
}

impl Device {
    /// Before any is used: a browser knows whether it runs on a phone.
    pub(super) fn likeliest() -> Self {
        #[cfg(target_arch = "wasm32")]
        if let Some(window) = web_sys::window()
            && let Ok(Some(query)) = window.match_media("(pointer: coarse)")
            && query.matches()
        {
            return Self::Touch;
        }
        Self::Keyboard
    }
}

/// The actions that have a control on a touch screen, and how far it is pressed, from 0 to 1.
#[derive(Resource, Default)]
pub struct OnScreen(pub HashMap<&'static str, f32>);

pub(super) fn follow(
    keys: Res<ButtonInput<KeyCode>>,
    mut buttons: MessageReader<GamepadButtonStateChangedEvent>,
    mut sticks: MessageReader<GamepadAxisChangedEvent>,
    mut touches: MessageReader<TouchInput>,
    mut device: ResMut<Device>,
) {
    let tilts = sticks.read().filter(|stick| stick.value.abs() > 0.5).count();
    // Pages make room for fingers, which must not happen under one that has just come down.
    let touches = touches.read().filter(|touch| touch.phase != TouchPhase::Started).count();
    for (uses, used) in [
        (buttons.read().count() + tilts, Device::Gamepad),
        (touches, Device::Touch),
        (keys.get_just_pressed().len(), Device::Keyboard),
    ] {
        if uses > 0 {
            device.set_if_neq(used);
        }
    }
}

/// As an Xbox pad has it.
pub(super) fn label(button: GamepadButton) -> String {
    match button {
        GamepadButton::South => "A".into(),
        GamepadButton::East => "B".into(),
        GamepadButton::West => "X".into(),
        GamepadButton::North => "Y".into(),
        other => format!("{other:?}").replace("DPad", ""),
    }
}

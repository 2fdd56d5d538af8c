//! From key presses to actions: by position for moving, and by label for everything else.

use std::{collections::VecDeque, fmt};

use bevy::{
    ecs::message::MessageCursor,
    input::keyboard::{Key as Logical, KeyboardInput},
    prelude::*,
    window::WindowFocused,
};
use bevy_enhanced_input::prelude::CustomInputs;
use serde::{Deserialize, Serialize};

use super::{KeyInput, Listener, OnScreen, Shortcut, Trigger};
use crate::game::Mode;

/// What still works the menu while a text field has the focus.
const WHILE_TYPING: [KeyCode; 6] = [
    KeyCode::Escape,
    KeyCode::Enter,
    KeyCode::NumpadEnter,
    KeyCode::Tab,
    KeyCode::ArrowUp,
    KeyCode::ArrowDown,
];

/// A key with its modifiers, such as `Ctrl+Shift+z`. Ctrl stands for Command too.
///
/// One character means the key with that label, in lower case. Anything longer is the name of a
/// [`KeyCode`], and means the key in that position.
#[derive(Serialize, Deserialize, Clone, Debug, PartialEq, Eq)]
pub struct Key(pub String);

impl From<&str> for Key {
    fn from(text: &str) -> Self {
        Self(text.to_owned())
    }
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = self.0.trim_start_matches("Ctrl+").trim_start_matches("Shift+");
        let modifiers = &self.0[..self.0.len() - name.len()];
        let name = match name {
            "Escape" => "Esc".to_owned(),
            "Delete" => "Del".to_owned(),
            _ if name.chars().count() == 1 => name.to_uppercase(),
            _ => name.trim_start_matches("Key").trim_start_matches("Arrow").to_owned(),
        };
        write!(f, "{modifiers}{name}")
    }
}

impl Key {
    /// The character on a key, if it has one.
    pub fn typed(event: &KeyboardInput) -> Option<char> {
        match &event.logical_key {
            Logical::Character(text) => text.chars().next(),
            _ => None,
        }
    }

    /// What a press may mean, the most exact first.
    pub fn meanings(code: KeyCode, typed: Option<char>, control: bool, shift: bool) -> Vec<Self> {
        let place = format!("{code:?}");
        // For a digit, or where the layout has no Latin letter, what an American keyboard has there.
        let american = || place.strip_prefix("Key").or(place.strip_prefix("Digit"))?.chars().next();
        let label = typed.filter(char::is_ascii_alphabetic).or_else(american);
        let label = label.map(|label| label.to_ascii_lowercase().to_string());
        let symbol = typed.filter(char::is_ascii_punctuation).map(String::from);

        let control = if control { "Ctrl+" } else { "" };
        let names = || [place.clone()].into_iter().chain(label.clone());
        let shifted = names().filter(|_| shift).map(|name| format!("Shift+{name}"));
        let all = symbol.into_iter().chain(shifted).chain(names());
        all.map(|name| Self(format!("{control}{name}"))).collect()
    }
}

/// Holds back the keyboard's events so that a frame has at most one press, and no release after it.
///
/// Actions and widgets look at the keys once a frame. In a slow frame they would otherwise miss a
/// quick tap, take two in the wrong order, or see Ctrl+S with Ctrl already up.
/// Letters for a text field are not held back, or a click could close the field before they came.
pub(super) fn spread_over_frames(
    mut events: ResMut<Messages<KeyboardInput>>,
    mut cursor: Local<MessageCursor<KeyboardInput>>,
    mut waiting: Local<VecDeque<KeyboardInput>>,
    mut last_pressed: Local<Option<KeyCode>>,
    (mut focus, listener): (MessageReader<WindowFocused>, Res<Listener>),
    (mut codes, mut logical): (ResMut<ButtonInput<KeyCode>>, ResMut<ButtonInput<Logical>>),
) {
    for event in cursor.read(&events) {
        if !event.repeat || waiting.is_empty() {
            waiting.push_back(event.clone());
        }
    }
    events.clear();
    // Bevy lets go of the keys only if the focus stays away for a frame, and a hidden tab has none.
    if focus.read().filter(|event| !event.focused).count() > 0 {
        waiting.clear();
        codes.release_all();
        logical.release_all();
    }
    let before = last_pressed.take();
    let takes_text = listener.typing && !has_control(&logical);
    let is_text = |event: &mut KeyboardInput| {
        matches!(event.logical_key, Logical::Character(_) | Logical::Space | Logical::Shift)
    };
    while takes_text && let Some(event) = waiting.pop_front_if(is_text) {
        *last_pressed = Some(event.key_code);
        events.write(event);
    }
    // A key must be up for a frame to be pressed again.
    let is_too_soon = |event: &KeyboardInput| {
        event.state.is_pressed() && !event.repeat && Some(event.key_code) == before
    };
    while last_pressed.is_none()
        && let Some(event) = waiting.pop_front_if(|event| !is_too_soon(event))
    {
        let is_modifier = matches!(event.logical_key, Logical::Shift | Logical::Control);
        *last_pressed = (event.state.is_pressed() && !is_modifier).then_some(event.key_code);
        events.write(event);
    }
    cursor.clear(&events);
}

fn has_control(keys: &ButtonInput<Logical>) -> bool {
    keys.any_pressed([Logical::Control, Logical::Super, Logical::Meta])
}

/// A key that is down.
pub(super) struct Held {
    code: KeyCode,
    /// What it was taken for or, if nothing was listening, what it may mean.
    keys: Vec<Key>,
    /// The actions that were listening for it when it went down.
    heard_by: Vec<Entity>,
}

/// Sets each action's custom input, by whether one of its keys, or its control on the screen, is down.
pub(super) fn read(
    mut events: MessageReader<KeyboardInput>,
    (codes, logical): (Res<ButtonInput<KeyCode>>, Res<ButtonInput<Logical>>),
    (mode, listener, on_screen): (Res<State<Mode>>, Res<Listener>, Res<OnScreen>),
    actions: Query<(Entity, &Shortcut, &KeyInput)>,
    mut inputs: ResMut<CustomInputs>,
    mut held: Local<Vec<Held>>,
) {
    let control = has_control(&logical);
    let shift = codes.any_pressed([KeyCode::ShiftLeft, KeyCode::ShiftRight]);
    for event in events.read().filter(|event| event.state.is_pressed() && !event.repeat) {
        if listener.typing && !WHILE_TYPING.contains(&event.key_code) {
            continue;
        }
        let listening = |key: &Key| {
            let mut bound = Vec::from_iter(actions.iter().filter(|(_, shortcut, _)| {
                shortcut.keys.contains(key) && shortcut.when.holds(**mode, &listener)
            }));
            if bound.iter().any(|(_, shortcut, _)| shortcut.when.names(listener.page)) {
                bound.retain(|(_, shortcut, _)| shortcut.when.names(listener.page));
            }
            Vec::from_iter(bound.into_iter().map(|(action, ..)| action))
        };
        let meanings = Key::meanings(event.key_code, Key::typed(event), control, shift);
        let heard = meanings.into_iter().find(|key| !listening(key).is_empty());
        let heard_by = heard.as_ref().map(listening).unwrap_or_default();
        let plain = || Key::meanings(event.key_code, Key::typed(event), false, false);
        let keys = heard.map_or_else(plain, |key| vec![key]);
        held.push(Held { code: event.key_code, keys, heard_by });
    }
    held.retain(|held| codes.pressed(held.code));

    for (action, shortcut, input) in &actions {
        let is_down = held.iter().any(|held| match shortcut.trigger {
            Trigger::Steering => held.keys.iter().any(|key| shortcut.keys.contains(key)),
            _ => held.heard_by.contains(&action),
        });
        let touched = on_screen.0.get(shortcut.name.as_str()).copied().unwrap_or(0.0);
        inputs.insert(input.0, touched.max(is_down.into()).into());
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Which of the bound keys a press of the key in this position, typing this, is taken for.
    fn taken_for(code: KeyCode, typed: char, shift: bool) -> Option<String> {
        let bound = ["KeyW", "KeyA", "q", "m", "r", "1", "3", "#", "Shift+m"];
        let meanings = Key::meanings(code, Some(typed), false, shift);
        meanings.into_iter().map(|key| key.0).find(|key| bound.contains(&key.as_str()))
    }

    #[test]
    fn on_azerty_moving_goes_by_place_and_commands_by_label() {
        assert_eq!(taken_for(KeyCode::KeyW, 'z', false).unwrap(), "KeyW");
        assert_eq!(taken_for(KeyCode::KeyA, 'q', false).unwrap(), "KeyA");
        assert_eq!(taken_for(KeyCode::Semicolon, 'm', false).unwrap(), "m");
        assert_eq!(taken_for(KeyCode::Digit1, '&', false).unwrap(), "1");
        assert!(Key::meanings(KeyCode::KeyW, Some('z'), true, false).contains(&"Ctrl+z".into()));
    }

    #[test]
    fn without_latin_letters_commands_go_by_place() {
        assert_eq!(taken_for(KeyCode::KeyR, 'к', false).unwrap(), "r");
    }

    #[test]
    fn shift_counts_only_where_it_is_bound() {
        assert_eq!(taken_for(KeyCode::Digit3, '#', true).unwrap(), "#");
        assert_eq!(taken_for(KeyCode::KeyM, 'M', true).unwrap(), "Shift+m");
        assert_eq!(taken_for(KeyCode::KeyW, 'W', true).unwrap(), "KeyW");
    }
}

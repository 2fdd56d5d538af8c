//! This frame's key presses, by position for moving and by label for everything else.

use bevy::{
    input::keyboard::{Key, KeyboardFocusLost, KeyboardInput},
    prelude::*,
};

use super::Phase;

/// Up, left, down and right, each by arrow and by the place of W, A, S and D.
pub const DIRECTIONS: [([KeyCode; 2], IVec2); 4] = [
    ([KeyCode::ArrowUp, KeyCode::KeyW], IVec2::NEG_Y),
    ([KeyCode::ArrowLeft, KeyCode::KeyA], IVec2::NEG_X),
    ([KeyCode::ArrowDown, KeyCode::KeyS], IVec2::Y),
    ([KeyCode::ArrowRight, KeyCode::KeyD], IVec2::X),
];

pub fn plugin(app: &mut App) {
    app.init_resource::<Keys>().add_systems(PreUpdate, listen.in_set(Phase::Listen));
}

/// One key going down, or repeating.
#[derive(Clone, Copy, Debug)]
pub struct Press {
    pub code: KeyCode,
    /// The character that it types.
    pub text: Option<char>,
    pub repeat: bool,
    pub shift: bool,
    /// Control, or Command on a Mac.
    pub control: bool,
}

impl Press {
    /// The lower-case letter on the key. For a digit, or where the layout has no Latin letter,
    /// it is what an American keyboard has in that place.
    pub fn label(&self) -> Option<char> {
        let by_place = || {
            let name = format!("{:?}", self.code);
            name.strip_prefix("Key").or(name.strip_prefix("Digit"))?.chars().next()
        };
        let label = self.text.filter(char::is_ascii_alphabetic).or_else(by_place);
        label.map(|label| label.to_ascii_lowercase())
    }

    pub fn direction(&self) -> Option<IVec2> {
        DIRECTIONS.iter().find(|(codes, _)| codes.contains(&self.code)).map(|&(_, way)| way)
    }

    /// The label of a plain press of a key that does not move the player.
    pub fn command(&self) -> Option<char> {
        self.label().filter(|_| !self.control && self.direction().is_none())
    }
}

/// The presses of this frame, in order.
#[derive(Resource, Default, Deref, DerefMut)]
pub struct Keys(Vec<Press>);

impl Keys {
    /// Whether the key in this place has just gone down.
    pub fn hit(&self, code: KeyCode) -> bool {
        self.iter().any(|press| press.code == code && !press.repeat)
    }

    /// Whether the key with this label has just gone down.
    pub fn commanded(&self, label: char) -> bool {
        self.iter().any(|press| press.command() == Some(label) && !press.repeat)
    }
}

/// Modifiers are followed event by event: a quick Ctrl+S can begin and end within one frame.
fn listen(
    mut events: MessageReader<KeyboardInput>,
    mut focus_lost: MessageReader<KeyboardFocusLost>,
    mut keys: ResMut<Keys>,
    mut modifiers: Local<(bool, bool)>,
) {
    keys.clear();
    for event in events.read() {
        let (down, (shift, control)) = (event.state.is_pressed(), *modifiers);
        let text = match (&event.logical_key, event.key_code) {
            (_, KeyCode::ShiftLeft | KeyCode::ShiftRight) => {
                modifiers.0 = down;
                continue;
            }
            (Key::Control | Key::Super | Key::Meta, _) => {
                modifiers.1 = down;
                continue;
            }
            (Key::Alt | Key::AltGraph, _) => continue,
            (Key::Character(text), _) => text.chars().next(),
            (Key::Space, _) => Some(' '),
            _ => None,
        };
        if down {
            keys.push(Press { code: event.key_code, text, repeat: event.repeat, shift, control });
        }
    }
    if focus_lost.read().count() > 0 {
        *modifiers = (false, false);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn press(code: KeyCode, text: char) -> Press {
        Press { code, text: Some(text), repeat: false, shift: false, control: false }
    }

    #[test]
    fn on_azerty_moving_goes_by_place_and_commands_by_label() {
        assert_eq!(press(KeyCode::KeyW, 'z').direction(), Some(IVec2::NEG_Y));
        assert_eq!(press(KeyCode::KeyA, 'q').command(), None);
        assert_eq!(press(KeyCode::Semicolon, 'm').command(), Some('m'));
        assert_eq!(press(KeyCode::Digit1, '&').command(), Some('1'));
        assert_eq!(press(KeyCode::KeyW, 'z').label(), Some('z'));
    }

    #[test]
    fn without_latin_letters_commands_go_by_place() {
        assert_eq!(press(KeyCode::KeyR, 'к').command(), Some('r'));
    }
}

//! How an action is declared.

use bevy::prelude::*;

use super::{Key, Listener, Task};
use crate::game::Mode;

/// When an action listens. It is also the input context of the actions that share it.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
pub struct When {
    /// The modes in which it does while no page is open.
    pub modes: &'static [Mode],
    /// The pages on which it does, in any mode.
    pub pages: &'static [&'static str],
    /// Whether it does on every page, and while any widget has the focus.
    pub widgets: bool,
}

impl When {
    pub(super) fn holds(&self, mode: Mode, listener: &Listener) -> bool {
        if listener.widgets {
            self.widgets || self.names(listener.page)
        } else {
            self.modes.contains(&mode)
        }
    }

    pub(super) fn names(&self, page: Option<&str>) -> bool {
        page.is_some_and(|page| self.pages.contains(&page))
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Trigger {
    Once,
    Repeating,
    Held,
    Steering,
}

/// An action: its name, what asks for it, and when.
#[derive(Component, Clone)]
pub struct Shortcut {
    /// What buttons, tests and other features call it.
    pub name: String,
    /// Its line of help. Actions with the same line share it, and one with none is not listed.
    pub help: String,
    /// As declared, unless it is [`Rebound`](super::Rebound).
    pub keys: Vec<Key>,
    pub when: When,
    pub(super) usual_keys: Vec<Key>,
    pub(super) buttons: Vec<GamepadButton>,
    pub(super) sticks: Vec<(GamepadAxis, f32)>,
    pub(super) trigger: Trigger,
    pub(super) task: Option<Task>,
    pub(super) number: usize,
}

impl Shortcut {
    /// An action that nothing is bound to yet.
    pub fn new(name: impl Into<String>, help: impl Into<String>) -> Self {
        Self {
            name: name.into(),
            help: help.into(),
            keys: Vec::new(),
            when: When { modes: &[], pages: &[], widgets: false },
            usual_keys: Vec::new(),
            buttons: Vec::new(),
            sticks: Vec::new(),
            trigger: Trigger::Once,
            task: None,
            number: 0,
        }
    }

    /// Binds [`Key`]s, with spaces between them: `"ArrowUp KeyW"`, `"Ctrl+y Ctrl+Shift+z"`.
    pub fn keys(mut self, keys: &str) -> Self {
        self.keys.extend(keys.split_whitespace().map(Key::from));
        self
    }

    pub fn button(mut self, button: GamepadButton) -> Self {
        self.buttons.push(button);
        self
    }

    /// Whether a gamepad can ask for it.
    pub fn has_button(&self) -> bool {
        !self.buttons.is_empty()
    }

    /// Binds the half of a stick's axis that has this sign.
    pub fn stick(mut self, axis: GamepadAxis, sign: f32) -> Self {
        self.sticks.push((axis, sign));
        self
    }

    pub fn in_modes(mut self, modes: &'static [Mode]) -> Self {
        self.when.modes = modes;
        self
    }

    /// On these pages its keys outrank those that work the widgets.
    pub fn on_pages(mut self, pages: &'static [&'static str]) -> Self {
        self.when.pages = pages;
        self
    }

    pub fn on_widgets(mut self) -> Self {
        self.when.widgets = true;
        self
    }

    /// Makes a held action count even if its key went down on a page, or in another mode.
    pub fn steering(mut self) -> Self {
        self.trigger = Trigger::Steering;
        self
    }

    /// Makes it run again and again while it is held.
    pub fn repeating(mut self) -> Self {
        self.trigger = Trigger::Repeating;
        self
    }
}

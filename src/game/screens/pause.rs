//! The pause menu.

use bevy::prelude::*;

use crate::game::{
    Mode, Slot,
    input::{InputApp, Shortcut, perform},
    session,
    ui::{self, Menu, Page, Widget, button, card, palette},
    view::{Cursor, Gesture},
};

pub(super) fn plugin(app: &mut App) {
    let shortcut = Shortcut::new("pause", "Pause").keys("Escape").button(GamepadButton::Start);
    let resume = Shortcut::new("resume", "").button(GamepadButton::Start).on_pages(&["pause"]);
    app.add_action(shortcut.in_modes(Mode::ON_A_MAP), open).add_action(resume, ui::back);
}

/// In the middle of a drag, the key only cancels that.
fn open(mut cursor: ResMut<Cursor>, mut gestures: MessageWriter<Gesture>, mut menu: ResMut<Menu>) {
    match cursor.cancel() {
        Some(cancel) => _ = gestures.write(cancel),
        None => menu.open(Page::new("pause", page)),
    }
}

fn page() -> Widget {
    let entries = [
        button("Resume", ui::back),
        ui::entries(Slot::Pause),
        button("Settings", perform("settings")),
        button("Help", perform("help")),
        button("Title screen", session::opening_usual(Mode::Title)),
    ];
    card("Paused", palette::CREAM, [ui::scrolling(entries)])
}

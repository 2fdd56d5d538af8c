//! The settings page.

#[cfg_attr(target_arch = "wasm32", path = "full_screen_in_browser.rs")]
mod full_screen;
mod keys;

use bevy::prelude::*;

use crate::game::{
    Slot,
    input::{InputApp, Shortcut},
    ui::{self, Widget, back_button, card, palette},
};

pub(super) fn plugin(app: &mut App) {
    app.add_action(Shortcut::new("settings", ""), ui::show("settings", page))
        .add_plugins((full_screen::plugin, keys::plugin));
}

fn page() -> Widget {
    card("Settings", palette::CREAM, [ui::scrolling([ui::entries(Slot::Settings)]), back_button()])
}

//! The interface kit. It knows no page and no mode.
//!
//! A feature writes a system that returns a [`Widget`], and shows it as a [`Panel`] or as a
//! [`Page`] of the [`Menu`]. The system runs each frame, and the kit keeps Bevy's nodes, buttons,
//! sliders and text fields in step with what it returns.

mod controls;
mod focus;
mod menu;
mod nodes;
mod notice;
pub mod palette;
mod panel;
mod scale;
pub mod sidebar;
mod widget;

use bevy::prelude::*;
pub use controls::{Control, MenuSound};
pub use menu::{Menu, Page, back, back_button, card, show};
pub use notice::Notice;
pub use panel::{Inset, Panel, UiApp};
pub use scale::is_minimised;
pub use widget::*;

use super::GameSystems;

pub fn plugin(app: &mut App) {
    let redraw = (menu::spawn_pages, panel::redraw, focus::keep_on_page, controls::highlight);
    app.init_resource::<Menu>()
        .init_resource::<panel::Entries>()
        .add_plugins((controls::plugin, focus::plugin, notice::plugin))
        .add_systems(Update, scale::fit_window.run_if(not(is_minimised)).before(GameSystems::React))
        .add_systems(Update, redraw.chain().in_set(GameSystems::Interface));
}

/// `text`, cut to at most so many characters.
pub fn shorten(text: &str, most: usize) -> String {
    match text.chars().nth(most) {
        Some(_) => text.chars().take(most.saturating_sub(3)).chain("...".chars()).collect(),
        None => text.to_owned(),
    }
}

/// Minutes, seconds and tenths.
pub fn clock_face(seconds: f64) -> String {
    let tenths = (seconds * 10.0) as u64;
    format!("{}:{:02}.{}", tenths / 600, tenths / 10 % 60, tenths % 10)
}

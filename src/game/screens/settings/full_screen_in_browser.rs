//! Full screen in a browser, which ends it at Esc or a reload. So it is asked, never stored.

use bevy::prelude::*;
use web_sys::Document;

use crate::game::{
    GameSystems, Mode, Slot,
    input::perform,
    ui::{Menu, UiApp, Widget, toggle},
};

pub(super) fn plugin(app: &mut App) {
    app.add_entries(Slot::Settings, 30, entries)
        .add_systems(PreUpdate, pause_on_leaving.in_set(GameSystems::Input));
}

fn document() -> Document {
    web_sys::window().and_then(|window| window.document()).expect("the game runs in a page")
}

fn is_on() -> bool {
    document().fullscreen_element().is_some()
}

/// Some phones have no full screen.
fn entries() -> Vec<Widget> {
    let flip = || match document().document_element() {
        Some(page) if !is_on() => _ = page.request_fullscreen(),
        _ => document().exit_fullscreen(),
    };
    Vec::from_iter(document().fullscreen_enabled().then(|| toggle("Full screen", is_on(), flip)))
}

/// The browser keeps the Esc that ends full screen from the game.
fn pause_on_leaving(
    mut commands: Commands,
    (mode, menu): (Res<State<Mode>>, Res<Menu>),
    mut was_on: Local<bool>,
) {
    let has_left = std::mem::replace(&mut *was_on, is_on()) && !is_on();
    if has_left && mode.is_for_playing() && !menu.is_open() {
        commands.queue(perform("pause"));
    }
}

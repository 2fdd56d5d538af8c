//! Full screen on the desktop, where it is a stored setting.

use bevy::{
    prelude::*,
    window::{MonitorSelection, WindowMode},
};
use serde::{Deserialize, Serialize};

use crate::game::{
    GameSystems, Slot,
    storage::StorageApp,
    ui::{UiApp, Widget, stored_toggle},
};

pub(super) fn plugin(app: &mut App) {
    let fill_screen = fill_screen.run_if(resource_changed::<Screen>);
    app.init_stored::<Screen>()
        .add_entries(Slot::Settings, 30, entries)
        .add_systems(PreUpdate, fill_screen.after(GameSystems::Session));
}

#[derive(Resource, Serialize, Deserialize, Default)]
#[serde(default)]
struct Screen {
    full_screen: bool,
}

fn entries(screen: Res<Screen>) -> Vec<Widget> {
    vec![stored_toggle("Full screen", screen.full_screen, |it: &mut Screen, on| {
        it.full_screen = on
    })]
}

fn fill_screen(screen: Res<Screen>, mut window: Single<&mut Window>) {
    let full = WindowMode::BorderlessFullscreen(MonitorSelection::Current);
    window.mode = if screen.full_screen { full } else { WindowMode::Windowed };
}

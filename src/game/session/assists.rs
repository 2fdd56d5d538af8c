//! Settings that make the game easier to play, or to look at.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::Pace;
use crate::game::{
    GameSystems, Mode, Slot,
    storage::{StorageApp, Stored},
    ui::{UiApp, Widget, labelled, slider, stored_toggle},
};

/// The slowest game, in percent.
const SLOWEST: u8 = 50;

pub(super) fn plugin(app: &mut App) {
    app.init_stored::<Assists>()
        .add_entries(Slot::Settings, 50, entries)
        .add_systems(PreUpdate, slow_down.after(GameSystems::Repaint).before(GameSystems::Keys));
}

#[derive(Resource, Serialize, Deserialize)]
#[serde(default)]
pub struct Assists {
    /// Whether the picture may flash, and freeze for a moment on a blow.
    pub flashes: bool,
    /// In percent. The round's clock slows too, so times stay comparable.
    pub game_speed: u8,
}

impl Default for Assists {
    fn default() -> Self {
        Self { flashes: true, game_speed: 100 }
    }
}

impl Assists {
    fn percent(&self) -> f32 {
        self.game_speed.clamp(SLOWEST, 100).into()
    }
}

fn entries(assists: Res<Assists>) -> Vec<Widget> {
    let percent = assists.percent();
    let flashes = stored_toggle("Flashes and freezes", assists.flashes, |it: &mut Assists, on| {
        it.flashes = on
    });
    let set_speed = |In(percent): In<f32>, mut assists: Stored<Assists>| -> Result {
        Ok(assists.update(|assists| assists.game_speed = percent as u8)?)
    };
    let speed = slider("Game speed", percent, (SLOWEST.into()..=100.0, 10.0), set_speed);
    vec![flashes, labelled(&format!("Speed {percent}%"), speed)]
}

fn slow_down(assists: Res<Assists>, mode: Res<State<Mode>>, mut pace: ResMut<Pace>) {
    pace.set("assist", if mode.is_for_playing() { assists.percent() / 100.0 } else { 1.0 });
}

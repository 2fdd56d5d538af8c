//! The sliders for effects and for music.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::game::{
    Slot,
    storage::Stored,
    ui::{UiApp, Widget, labelled, slider},
};

/// The top of each slider.
const FULL: u8 = 10;

pub(super) fn plugin(app: &mut App) {
    app.add_entries(Slot::Settings, 10, entries);
}

#[derive(Resource, Serialize, Deserialize)]
#[serde(default)]
pub struct Volume {
    #[serde(rename = "volume")]
    effects: u8,
    /// Until a slider is moved, it is as loud as the effects, so that a muted game stays muted.
    #[serde(rename = "music_volume")]
    music: Option<u8>,
}

impl Default for Volume {
    fn default() -> Self {
        Self { effects: 7, music: None }
    }
}

impl Volume {
    fn sliders(&self) -> [u8; 2] {
        [self.effects, self.music.unwrap_or(self.effects)].map(|level| level.min(FULL))
    }

    /// What the samples of effects, and of music, are multiplied by.
    pub(super) fn gains(&self) -> [f32; 2] {
        self.sliders().map(|level| (f32::from(level) / f32::from(FULL)).powi(2))
    }
}

fn entries(volume: Res<Volume>) -> Vec<Widget> {
    let levels = volume.sliders();
    let entry = |(index, name): (usize, &str)| {
        let set = move |In(level): In<f32>, mut volume: Stored<Volume>| -> Result {
            let mut levels = levels;
            levels[index] = level as u8;
            let [effects, music] = levels;
            Ok(volume.update(|volume| *volume = Volume { effects, music: Some(music) })?)
        };
        labelled(name, slider(name, levels[index].into(), (0.0..=FULL.into(), 1.0), set))
    };
    ["Effects", "Music"].into_iter().enumerate().map(entry).collect()
}

//! The settings for effects that some people find unpleasant.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::game::{
    Slot,
    storage::{StorageApp, Stored},
    ui::{UiApp, Widget, toggle},
};

pub(super) fn plugin(app: &mut App) {
    app.init_stored::<Comfort>().add_entries(Slot::Settings, 40, settings);
}

#[derive(Resource, Serialize, Deserialize)]
#[serde(default)]
pub struct Comfort {
    pub screen_shake: bool,
}

impl Default for Comfort {
    fn default() -> Self {
        Self { screen_shake: true }
    }
}

fn settings(comfort: Res<Comfort>) -> Vec<Widget> {
    let screen_shake = comfort.screen_shake;
    vec![toggle("Screen shake", screen_shake, move |mut comfort: Stored<Comfort>| -> Result {
        Ok(comfort.update(|comfort| comfort.screen_shake = !screen_shake)?)
    })]
}

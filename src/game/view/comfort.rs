//! The settings for effects that some people find unpleasant.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::game::{
    Slot,
    storage::StorageApp,
    ui::{UiApp, Widget, stored_toggle},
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
    vec![stored_toggle("Screen shake", comfort.screen_shake, |it: &mut Comfort, on| {
        it.screen_shake = on
    })]
}

//! Playing by touch: a stick under whichever finger lands on the map, and buttons.

mod pad;
mod scrolling;
mod taps;

use bevy::prelude::*;

pub fn plugin(app: &mut App) {
    app.add_plugins((pad::plugin, scrolling::plugin, taps::plugin));
}

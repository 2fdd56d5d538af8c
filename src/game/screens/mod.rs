//! The pages that every mode shares: title, pause, settings and help. Other features add their
//! own entries to them.

mod help;
mod pause;
mod settings;
mod title;

use bevy::prelude::*;

pub fn plugin(app: &mut App) {
    app.add_plugins((title::plugin, pause::plugin, help::plugin, settings::plugin));
}

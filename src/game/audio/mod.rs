//! Sound: an effect for each event, and music that follows the chase.
//!
//! [`effects`] and [`music`] add sources to the [`Mixer`]. Its [`Mix`] goes to the speakers, or,
//! without a window, to whoever takes it.

mod effects;
mod mixer;
mod music;
#[cfg_attr(target_os = "linux", path = "pulse.rs")]
#[cfg_attr(not(target_os = "linux"), path = "device.rs")]
mod output;
mod volume;

use bevy::prelude::*;
pub use mixer::{Mix, Mixer, RATE};
pub use volume::Volume;

use super::{GameSystems, storage::StorageApp};

pub fn plugin(app: &mut App) {
    let (mixer, mix) = mixer::new();
    app.insert_resource(mixer)
        .insert_non_send(mix)
        .init_stored::<Volume>()
        .add_plugins(volume::plugin)
        .add_systems(Update, (effects::play, music::play).in_set(GameSystems::Present));
}

/// Sends the mix to the speakers. If there are none, the game is silent.
pub fn connect_speakers(world: &mut World) {
    let mix = world.remove_non_send::<Mix>().expect("the mix has one listener");
    output::connect(world, mix);
}

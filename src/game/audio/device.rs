//! The speakers on Windows, on macOS and in a browser.

use bevy::prelude::*;
use rodio::DeviceSinkBuilder;

use super::{Mix, mixer::Samples};

pub(super) fn connect(world: &mut World, mix: Mix) {
    if let Ok(mut sink) = DeviceSinkBuilder::open_default_sink() {
        sink.log_on_drop(false);
        sink.mixer().add(Samples(mix));
        world.insert_non_send(sink);
    }
}

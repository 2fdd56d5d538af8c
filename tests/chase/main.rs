//! The plugin's real systems, in a headless app with a hand-stepped clock.

mod crowding;
mod moving;
mod searching;
mod transforms;
mod yard;

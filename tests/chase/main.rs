//! The plugin's real systems, in a headless app with a hand-stepped clock.

mod arrival;
mod behaviours;
mod crowding;
mod errands;
mod forces;
mod moving;
mod profiles;
mod reporting;
mod searching;
mod targets;
mod traffic;
mod transforms;
mod yard;

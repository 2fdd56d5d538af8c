//! The game's rules and its commands.

mod bot;
mod campaign;
mod commands;
mod editing;
mod enemies;
mod flood;
mod game;
mod player;
mod repeating;
mod tricks;

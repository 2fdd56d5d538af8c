//! The game's rules and its commands.

mod bot;
mod campaign;
mod commands;
mod dijkstra;
mod editing;
mod enemies;
mod game;
mod lesson;
mod pieces;
mod player;
mod repeating;
mod swarm;
mod tricks;

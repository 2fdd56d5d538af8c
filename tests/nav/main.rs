//! The searches, held against a plain Dijkstra that shares no code with them.

mod cases;
mod fields;
mod plain;
mod replays;
mod routers;
mod terrain;
mod textbook;
mod world;

//! The searches, held against a plain Dijkstra that shares no code with them.

mod cases;
mod plain;
mod properties;

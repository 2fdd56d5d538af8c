//! Grids and searches.

mod tile;

pub use tile::{Ground, Tile};

/// The longest side of a grid, in tiles.
pub const MAX_SIDE: u32 = 4096;

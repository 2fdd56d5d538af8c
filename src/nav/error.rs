//! The ways in which a request can be invalid.

use super::{MAX_SIDE, Tile};

/// Why a grid could not be made, or a search could not start.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum NavError {
    /// The grid's width and height, of which one is zero or too large.
    #[error("a grid is 1 to {MAX_SIDE} tiles on each side, not {0}x{1}")]
    Size(u32, u32),
    /// An end of the route lies outside the grid.
    #[error("tile {0} is off the map")]
    OffMap(Tile),
    /// An end of the route lies in a wall.
    #[error("tile {0} is a wall")]
    InWall(Tile),
    /// At an end of the route, the body does not fit or may not stand.
    #[error("on tile {0}, the body does not fit or the ground is forbidden")]
    Closed(Tile),
}

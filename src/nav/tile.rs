//! Places on a grid, and what covers them.

use std::fmt;

/// A place on a grid. `x` runs right and `y` runs down from 0, as in a map file.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Tile {
    /// The column.
    pub x: i32,
    /// The row.
    pub y: i32,
}

impl Tile {
    /// The tile in column `x` of row `y`.
    pub const fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }

    /// The tile `dx` columns right and `dy` rows down from this one.
    pub const fn offset(self, dx: i32, dy: i32) -> Self {
        Self::new(self.x + dx, self.y + dy)
    }

    /// The square of the straight-line distance to `other`, in tiles.
    pub fn distance_squared(self, other: Self) -> u64 {
        let square = |a: i32, b: i32| u64::from(a.abs_diff(b)).pow(2);
        square(self.x, other.x).saturating_add(square(self.y, other.y))
    }
}

impl fmt::Display for Tile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", self.x, self.y)
    }
}

/// What covers a tile.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[repr(u8)]
pub enum Ground {
    /// Blocks the way.
    Wall = 0,
    /// Costs 1 to cross.
    #[default]
    Floor = 1,
    /// Costs 3 to cross.
    Mud = 3,
}

impl Ground {
    /// Whether a body can stand here.
    pub const fn is_open(self) -> bool {
        !matches!(self, Self::Wall)
    }

    /// How many times longer than floor this takes to cross, or 0 for a wall.
    pub const fn weight(self) -> u8 {
        self as u8
    }
}

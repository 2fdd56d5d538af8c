//! Places on a grid, and rectangles of them.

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

    /// The four tiles that share a side with this one, clockwise from the east.
    #[inline]
    pub fn sides(self) -> [Self; 4] {
        [(1, 0), (0, 1), (-1, 0), (0, -1)].map(|(dx, dy)| self.offset(dx, dy))
    }

    /// The square of the straight-line distance to `other`, in tiles.
    #[inline]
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

/// A rectangle of tiles.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Area {
    /// The top left tile.
    pub min: Tile,
    /// The bottom right tile, which is part of the area.
    pub max: Tile,
}

impl Area {
    /// The area with `a` and `b` at opposite corners.
    #[inline]
    pub fn new(a: Tile, b: Tile) -> Self {
        Self {
            min: Tile::new(a.x.min(b.x), a.y.min(b.y)),
            max: Tile::new(a.x.max(b.x), a.y.max(b.y)),
        }
    }

    /// This area, and so many `tiles` more on every side.
    #[inline]
    pub fn grown(self, tiles: i32) -> Self {
        self.extended(tiles, tiles)
    }

    /// Whether `tile` is part of the area.
    pub fn contains(self, tile: Tile) -> bool {
        (self.min.x..=self.max.x).contains(&tile.x) && (self.min.y..=self.max.y).contains(&tile.y)
    }

    /// Every tile, row by row.
    #[inline]
    pub fn tiles(self) -> impl Iterator<Item = Tile> {
        let Self { min, max } = self;
        (min.y..=max.y).flat_map(move |y| (min.x..=max.x).map(move |x| Tile::new(x, y)))
    }

    /// The square of the straight-line distance between the nearest tiles of the two areas.
    #[inline]
    pub fn distance_squared(self, other: impl Into<Self>) -> u64 {
        let other = other.into();
        let clamp = |tile: Tile, Self { min, max }| {
            Tile::new(tile.x.max(min.x).min(max.x), tile.y.max(min.y).min(max.y))
        };
        let nearest = clamp(other.min, self);
        nearest.distance_squared(clamp(nearest, other))
    }

    /// This area, extended up and left by `before` tiles, and down and right by `after`.
    #[inline]
    pub(super) fn extended(self, before: i32, after: i32) -> Self {
        Self {
            min: Tile::new(self.min.x.saturating_sub(before), self.min.y.saturating_sub(before)),
            max: Tile::new(self.max.x.saturating_add(after), self.max.y.saturating_add(after)),
        }
    }

    /// The tiles in both areas, which may be none.
    pub(super) fn intersection(self, other: Self) -> Self {
        Self {
            min: Tile::new(self.min.x.max(other.min.x), self.min.y.max(other.min.y)),
            max: Tile::new(self.max.x.min(other.max.x), self.max.y.min(other.max.y)),
        }
    }
}

impl From<Tile> for Area {
    #[inline]
    fn from(tile: Tile) -> Self {
        Self { min: tile, max: tile }
    }
}

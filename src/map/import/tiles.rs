//! A scene's kinds of tile, and the cells that layers hold them in.

use std::rc::Rc;

use super::scene::Label;
use super::shape::{Outline, Point};
use crate::map::Piece;
use crate::nav::Tile;

/// One tile of a tileset.
pub struct TileKind {
    /// The number that the map's layers have for it.
    pub id: Option<u32>,
    pub label: Label,
    /// Its picture if it has one, or why that cannot be drawn.
    pub picture: Result<Option<Piece>, Rc<str>>,
    pub opacity: f32,
    /// The picture's own size, in pixels.
    pub size: Point,
    /// Its collision shapes, in the picture's pixels.
    pub shapes: Vec<Outline>,
    /// How far from its place it is drawn, in the picture's pixels.
    pub offset: Point,
    /// The point that it hangs from as an object, in shares of its width and height.
    pub anchor: Point,
    /// Whether in a layer it is scaled to its cell.
    pub fills_cell: bool,
    /// Whether it keeps its proportions when it is scaled.
    pub keeps_aspect: bool,
}

impl TileKind {
    /// A tile of which nothing is known but its size.
    pub fn new(size: Point) -> Self {
        Self {
            id: None,
            label: Label::default(),
            picture: Ok(None),
            opacity: 1.0,
            size,
            shapes: Vec::new(),
            offset: [0.0; 2],
            anchor: [0.0, 1.0],
            fills_cell: false,
            keeps_aspect: false,
        }
    }
}

/// One of the scene's tiles and how it is flipped, or nothing. The bits are laid out as in
/// Tiled's global ids.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Cell(u32);

impl Cell {
    pub const EMPTY: Self = Self(0);
    /// Three flips, and a turn that only hexagonal maps use.
    const FLAGS: u32 = 0xf << 28;

    /// The cell for the tile at this place in the scene's tiles.
    pub fn of(kind: usize) -> Self {
        Self(kind as u32 + 1)
    }

    /// An id's number and its flags.
    pub fn split(id: u32) -> (u32, u32) {
        (id & !Self::FLAGS, id & Self::FLAGS)
    }

    pub fn with(self, flags: u32) -> Self {
        Self(self.0 | flags)
    }

    pub fn flipped(self, x: bool, y: bool) -> Self {
        self.with(u32::from(x) << 31 | u32::from(y) << 30)
    }

    /// Whether it is flipped in x, in y, and diagonally.
    pub fn flips(self) -> [bool; 3] {
        [31, 30, 29].map(|bit| self.0 >> bit & 1 == 1)
    }

    /// Its place in the scene's tiles. It must not be empty.
    pub fn kind(self) -> usize {
        Self::split(self.0).0 as usize - 1
    }
}

/// A rectangle of a layer's cells.
pub struct Chunk {
    pub origin: Tile,
    pub width: u32,
    /// Row by row.
    pub cells: Vec<Cell>,
}

pub struct Tiles {
    /// In pixels.
    pub cell_size: Point,
    pub chunks: Vec<Chunk>,
    /// Tiles that may be off the grid or on top of each other, with their top left pixels.
    pub loose: Vec<(Point, Cell)>,
}

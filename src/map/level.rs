//! The level itself: a header and a rectangle of symbols.

use super::census::Census;
use super::header::Key;
use super::text::Layout;
use super::{Header, Symbol};
use crate::nav::{Grid, MAX_SIDE, Tile};

/// A size that a map cannot have.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{width}x{height} tiles is outside the limits: each side must be from {min} to {MAX_SIDE}")]
pub struct SizeError {
    width: u64,
    height: u64,
    min: u32,
}

impl SizeError {
    /// Accepts a size whose sides are from `min` to [`MAX_SIDE`].
    pub(super) fn check(width: u64, height: u64, min: u32) -> Result<(), Self> {
        let sides = u64::from(min)..=u64::from(MAX_SIDE);
        if sides.contains(&width) && sides.contains(&height) {
            Ok(())
        } else {
            Err(Self { width, height, min })
        }
    }
}

/// A level. Everything outside it is wall.
///
/// Two maps are equal when they hold the same level, however their files were laid out.
#[derive(Clone, Debug)]
pub struct Map {
    /// The level's settings.
    pub header: Header,
    width: u32,
    /// Row by row. Never empty.
    cells: Vec<Symbol>,
    census: Census,
    pub(super) layout: Layout,
}

impl PartialEq for Map {
    fn eq(&self, other: &Self) -> bool {
        let same = |key| self.header.get(key) == other.header.get(key);
        self.width == other.width && self.cells == other.cells && Key::ALL.into_iter().all(same)
    }
}

impl Map {
    /// A blank room: floor with a wall round it.
    pub fn new(width: u32, height: u32) -> Result<Self, SizeError> {
        let mut map = Self::filled(width, height, Symbol::Wall)?;
        map.fill(Tile::new(1, 1), Tile::new(width as i32 - 2, height as i32 - 2), Symbol::Floor);
        Ok(map)
    }

    pub(super) fn filled(width: u32, height: u32, symbol: Symbol) -> Result<Self, SizeError> {
        SizeError::check(width.into(), height.into(), 1)?;
        Ok(Self::from_cells(width, vec![symbol; (width * height) as usize]))
    }

    /// The map with these rows, whose size the caller has checked.
    pub(super) fn from_cells(width: u32, cells: Vec<Symbol>) -> Self {
        let census = Census::of(cells.iter().copied());
        Self { header: Header::default(), width, cells, census, layout: Layout::default() }
    }

    /// The map with `symbol` for each tile, whose size the caller has checked.
    pub(super) fn from_fn(width: u32, height: u32, symbol: impl FnMut(Tile) -> Symbol) -> Self {
        let last = Tile::new(width as i32 - 1, height as i32 - 1);
        let mut cells = Vec::with_capacity((width * height) as usize);
        rectangle(Tile::default(), last).map(symbol).for_each(|symbol| cells.push(symbol));
        Self::from_cells(width, cells)
    }

    /// Every tile's symbol, row by row.
    pub(crate) fn cells(&self) -> &[Symbol] {
        &self.cells
    }

    pub(super) fn census(&self) -> &Census {
        &self.census
    }

    /// The number of columns.
    pub fn width(&self) -> u32 {
        self.width
    }

    /// The number of rows.
    pub fn height(&self) -> u32 {
        self.cells.len() as u32 / self.width
    }

    /// Whether `tile` is on the map.
    #[inline]
    pub fn contains(&self, tile: Tile) -> bool {
        self.index(tile).is_some()
    }

    /// Whether `tile`, which is on the map, is in its first or last row or column.
    pub(super) fn is_on_edge(&self, tile: Tile) -> bool {
        tile.x == 0 || tile.y == 0 || !self.contains(tile.offset(1, 1))
    }

    /// The share of the walls that have only walls of the map round them.
    pub(super) fn share_of_inner_walls(&self) -> f32 {
        let is_wall = |tile| self.contains(tile) && self.get(tile) == Symbol::Wall;
        let inner = self.symbols().filter(|&(tile, _)| square(tile, 1).all(is_wall)).count();
        inner as f32 / self.count(Symbol::Wall).max(1) as f32
    }

    /// What is on `tile`: a wall, if it is off the map.
    #[inline]
    pub fn get(&self, tile: Tile) -> Symbol {
        self.index(tile).map_or(Symbol::Wall, |index| self.cells[index])
    }

    /// Puts `symbol` on `tile`, unless that is off the map. No other tile changes.
    #[inline]
    pub fn set(&mut self, tile: Tile, symbol: Symbol) {
        if let Some(index) = self.index(tile) {
            self.census.replace(self.cells[index], symbol);
            self.cells[index] = symbol;
        }
    }

    /// Puts `symbol` on the rectangle from `first` (top left) to `last` (bottom right).
    pub(super) fn fill(&mut self, first: Tile, last: Tile, symbol: Symbol) {
        for tile in rectangle(first, last) {
            self.set(tile, symbol);
        }
    }

    /// Every tile with its symbol, row by row.
    pub fn symbols(&self) -> impl Iterator<Item = (Tile, Symbol)> + '_ {
        self.rows().zip(0..).flat_map(|(row, y)| {
            row.iter().zip(0..).map(move |(&symbol, x)| (Tile::new(x, y), symbol))
        })
    }

    /// The terrain alone, for searching. Doors are open.
    pub fn grid(&self) -> Grid {
        Grid::new(self.width, self.height(), |tile| self.get(tile).ground())
            .expect("maps and grids have the same limits")
    }

    /// The player's start, if the map marks one.
    pub fn start(&self) -> Option<Tile> {
        self.first(Symbol::Start)
    }

    /// The first exit, if the map has any.
    pub fn exit(&self) -> Option<Tile> {
        self.first(Symbol::Exit)
    }

    /// The character that this map's file has for `symbol`.
    pub fn glyph(&self, symbol: Symbol) -> char {
        match symbol {
            Symbol::Floor => self.layout.floor,
            Symbol::Wall => self.layout.wall,
            _ => symbol.glyph(),
        }
    }

    /// Why a file of this map would be refused, if it would, and the tile at fault if one is.
    pub fn flaw(&self) -> Option<(Option<Tile>, String)> {
        if Symbol::ALL.into_iter().all(|symbol| !symbol.is_walkable() || self.count(symbol) == 0) {
            let cause = "the map has no floor: every tile is a wall or a chasm";
            return Some((Some(Tile::default()), cause.into()));
        }
        if self.count(Symbol::Start) > 1 {
            let (tile, _) = self.symbols().filter(|&(_, symbol)| symbol == Symbol::Start).nth(1)?;
            return Some((Some(tile), "the map has a second start: keep only one `S`".into()));
        }
        self.check_limits().err().map(|error| (None, error.to_string()))
    }

    pub(super) fn rows(&self) -> impl Iterator<Item = &[Symbol]> {
        self.cells.chunks(self.width as usize)
    }

    /// Where `tile` is in `cells`.
    #[inline]
    pub(crate) fn index(&self, tile: Tile) -> Option<usize> {
        let (x, y) = (u32::try_from(tile.x).ok()?, u32::try_from(tile.y).ok()?);
        let index = u64::from(y) * u64::from(self.width) + u64::from(x);
        (x < self.width && index < self.cells.len() as u64).then_some(index as usize)
    }

    /// The tile at `index` in `cells`.
    pub(super) fn tile(&self, index: usize) -> Tile {
        let width = self.width as usize;
        Tile::new((index % width) as i32, (index / width) as i32)
    }

    fn first(&self, wanted: Symbol) -> Option<Tile> {
        if self.count(wanted) == 0 {
            return None;
        }
        let index = self.cells.iter().position(|&symbol| symbol == wanted)?;
        Some(self.tile(index))
    }
}

/// The tiles from `first` (top left) to `last` (bottom right), row by row.
pub(super) fn rectangle(first: Tile, last: Tile) -> impl Iterator<Item = Tile> {
    (first.y..=last.y).flat_map(move |y| (first.x..=last.x).map(move |x| Tile::new(x, y)))
}

/// The tiles no more than `radius` columns and rows from `centre`.
pub(super) fn square(centre: Tile, radius: i32) -> impl Iterator<Item = Tile> {
    rectangle(centre.offset(-radius, -radius), centre.offset(radius, radius))
}

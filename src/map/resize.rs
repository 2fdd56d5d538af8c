//! Cuts or grows a map about an anchor. A wall along an edge moves with that edge.

use super::census::Census;
use super::{Map, SizeError, Symbol};
use crate::nav::Tile;

/// Which part of a map stays put along one axis.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Align {
    /// The left, or the top.
    #[default]
    Start,
    /// The middle.
    Middle,
    /// The right, or the bottom.
    End,
}

/// The part of a map that stays put when it is resized. The default is the top left.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Anchor {
    /// Along the rows.
    pub x: Align,
    /// Down the columns.
    pub y: Align,
}

/// A map at a new size, and what it took to get there.
#[derive(Clone, Debug)]
pub struct Resized {
    /// The map at its new size.
    pub map: Map,
    /// How far everything inside the border has moved.
    pub shift: Tile,
    /// How many of each symbol were cut off. Floor and the border's own wall are not counted.
    pub removed: Vec<(Symbol, u32)>,
}

/// One axis of a resize, whose lines are the columns or the rows.
struct Axis {
    old: i32,
    new: i32,
    /// Whether the first line, and the last, is a border.
    borders: [bool; 2],
    shift: i32,
}

impl Axis {
    /// `walls_in` counts the walls in one line, which is `length` tiles long.
    fn new(old: u32, new: u32, align: Align, length: u32, walls_in: impl Fn(i32) -> usize) -> Self {
        let (old, new) = (old as i32, new as i32);
        // A border may have exits in it. It needs a line inside it, before and after.
        let is_border = |line| old.min(new) >= 3 && 2 * walls_in(line) > length as usize;
        let shift = match align {
            Align::Start => 0,
            Align::Middle => (new - old) / 2,
            Align::End => new - old,
        };
        Self { old, new, borders: [0, old - 1].map(is_border), shift }
    }

    /// Whether `line`, out of `count`, is a border.
    fn is_border(&self, line: i32, count: i32) -> bool {
        (line == 0 && self.borders[0]) || (line == count - 1 && self.borders[1])
    }

    /// Where an old line goes, unless it is cut off.
    fn moved(&self, line: i32) -> Option<i32> {
        if self.is_border(line, self.old) {
            return Some(if line == 0 { 0 } else { self.new - 1 });
        }
        let line = line + self.shift;
        ((0..self.new).contains(&line) && !self.is_border(line, self.new)).then_some(line)
    }
}

impl Map {
    /// This map cut or grown to a new size about `anchor`.
    ///
    /// An edge that is mostly wall is a border, and stays the edge. Other new tiles are floor.
    pub fn resize(&self, width: u32, height: u32, anchor: Anchor) -> Result<Resized, SizeError> {
        let is_wall = |x, y| self.get(Tile::new(x, y)) == Symbol::Wall;
        let (columns, rows) = (0..self.width() as i32, 0..self.height() as i32);
        SizeError::check(width.into(), height.into(), 1)?;
        let across = Axis::new(self.width(), width, anchor.x, self.height(), |x| {
            rows.clone().filter(|&y| is_wall(x, y)).count()
        });
        let down = Axis::new(self.height(), height, anchor.y, self.width(), |y| {
            columns.clone().filter(|&x| is_wall(x, y)).count()
        });

        let mut map = Self::from_fn(width, height, |tile| {
            let is_border =
                across.is_border(tile.x, across.new) || down.is_border(tile.y, down.new);
            if is_border { Symbol::Wall } else { Symbol::Floor }
        });
        let removed = Census::of(self.symbols().filter_map(|(tile, symbol)| {
            if let Some((x, y)) = across.moved(tile.x).zip(down.moved(tile.y)) {
                map.set(Tile::new(x, y), symbol);
                return None;
            }
            let is_border =
                across.is_border(tile.x, across.old) || down.is_border(tile.y, down.old);
            (symbol != Symbol::Floor && !(symbol == Symbol::Wall && is_border)).then_some(symbol)
        }));
        map.header = self.header.clone();
        map.layout = self.layout.clone();

        let counts = Symbol::ALL.map(|symbol| (symbol, removed.get(symbol)));
        let removed = counts.into_iter().filter(|&(_, count)| count > 0).collect();
        Ok(Resized { map, shift: Tile::new(across.shift, down.shift), removed })
    }
}

impl Resized {
    /// What was cut off, in words such as `12 walls, 1 exit, 2 gems`. `None` if nothing was.
    pub fn loss(&self) -> Option<String> {
        let phrase = |&(symbol, count): &(Symbol, u32)| {
            let unit = if symbol.is_terrain() && symbol != Symbol::Wall { " tile" } else { "" };
            format!("{count} {}{unit}{}", symbol.name(), if count == 1 { "" } else { "s" })
        };
        let phrases: Vec<String> = self.removed.iter().map(phrase).collect();
        (!phrases.is_empty()).then(|| phrases.join(", "))
    }
}

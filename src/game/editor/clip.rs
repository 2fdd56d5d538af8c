//! A rectangle of symbols, lifted from the map.

use bevy::prelude::*;

use crate::{
    map::{Map, Symbol},
    nav::Tile,
};

/// The tiles of `area`, row by row. Its `max` corner lies just outside it.
pub fn tiles_of(area: IRect) -> impl Iterator<Item = Tile> {
    (area.min.y..area.max.y)
        .flat_map(move |y| (area.min.x..area.max.x).map(move |x| Tile::new(x, y)))
}

pub fn bounds(map: &Map) -> IRect {
    IRect::new(0, 0, map.width() as i32, map.height() as i32)
}

#[derive(Clone, Copy, Debug)]
pub enum Turn {
    FlipLeftRight,
    FlipTopBottom,
    Clockwise,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Clip {
    pub size: IVec2,
    symbols: Vec<Symbol>,
}

impl Clip {
    fn from_fn(size: IVec2, symbol: impl Fn(IVec2) -> Symbol) -> Self {
        let tiles = tiles_of(IRect { min: IVec2::ZERO, max: size });
        let mut symbols = Vec::with_capacity(size.element_product() as usize);
        tiles.for_each(|tile| symbols.push(symbol(IVec2::new(tile.x, tile.y))));
        Self { size, symbols }
    }

    pub fn of(map: &Map, area: IRect) -> Self {
        Self::from_fn(area.size(), |at| map.get(Tile::new(area.min.x + at.x, area.min.y + at.y)))
    }

    pub fn get(&self, at: IVec2) -> Symbol {
        self.symbols[(at.y * self.size.x + at.x) as usize]
    }

    pub fn turned(&self, turn: Turn) -> Self {
        let last = self.size - 1;
        match turn {
            Turn::FlipLeftRight => {
                Self::from_fn(self.size, |at| self.get(at.with_x(last.x - at.x)))
            }
            Turn::FlipTopBottom => {
                Self::from_fn(self.size, |at| self.get(at.with_y(last.y - at.y)))
            }
            Turn::Clockwise => {
                Self::from_fn(self.size.yx(), |at| self.get(IVec2::new(at.y, last.y - at.x)))
            }
        }
    }

    /// Where it lies with its corner as near to `corner` as keeps it on the map.
    pub fn placed(&self, map: &Map, corner: IVec2) -> IRect {
        let slack = bounds(map).max - self.size;
        let min = corner.clamp(slack.min(IVec2::ZERO), slack.max(IVec2::ZERO));
        IRect { min, max: min + self.size }
    }

    /// Each symbol, with the tile of `area` that it lands on.
    pub fn stamp(&self, area: IRect) -> impl Iterator<Item = (Tile, Symbol)> {
        tiles_of(area).map(move |tile| (tile, self.get(IVec2::new(tile.x, tile.y) - area.min)))
    }
}

//! From a drag of the cursor to painted tiles.

use bevy::prelude::*;

use super::{history, shapes};
use crate::{
    chase::{centre_of, tile_at},
    game::{
        session,
        ui::palette,
        view::{Batch, Cursor, Gesture, View, symbol_cell},
    },
    map::{Map, Symbol},
    nav::Tile,
    sim::Level,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tool {
    Pencil,
    Line,
    Rectangle,
    Block,
    Fill,
}

impl Tool {
    /// The tiles that a drag covers.
    fn tiles(self, map: &Map, from: Tile, to: Tile) -> Vec<Tile> {
        match self {
            Self::Pencil | Self::Line => shapes::line(from, to),
            Self::Rectangle | Self::Block => shapes::rectangle(map, from, to, self == Self::Block),
            Self::Fill => shapes::area(map, to),
        }
    }
}

/// The axes in which each stroke is painted again, about the middle of the map.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Mirror {
    pub left_right: bool,
    pub top_bottom: bool,
}

impl Mirror {
    /// `tile` first, and then its images.
    fn images(self, map: &Map, tile: Tile) -> Vec<Tile> {
        let xs = [Some(tile.x), self.left_right.then_some(map.width() as i32 - 1 - tile.x)];
        let ys = [Some(tile.y), self.top_bottom.then_some(map.height() as i32 - 1 - tile.y)];
        let row = |y| xs.into_iter().flatten().map(move |x| Tile::new(x, y));
        ys.into_iter().flatten().flat_map(row).collect()
    }
}

/// A drag in progress.
#[derive(Clone, Copy)]
struct Stroke {
    tool: Tool,
    symbol: Symbol,
    mirror: Mirror,
    from: Tile,
    to: Tile,
}

impl Stroke {
    /// The two ends of the stroke, and of each of its images.
    fn ends(self, map: &Map) -> impl Iterator<Item = (Tile, Tile)> + use<> {
        self.mirror.images(map, self.from).into_iter().zip(self.mirror.images(map, self.to))
    }

    fn paint(self, world: &mut World) {
        let map = session::settle(world);
        let tiles = match self.tool {
            _ if self.symbol == Symbol::Start => vec![self.to],
            // Walked from its other end, a line may round the other way.
            Tool::Pencil | Tool::Line => {
                let line = shapes::line(self.from, self.to).into_iter();
                line.flat_map(|tile| self.mirror.images(map, tile)).collect()
            }
            tool => {
                let mut tiles = Vec::new();
                for (from, to) in self.ends(map) {
                    match tool {
                        Tool::Fill if tiles.contains(&to) => {}
                        _ if tiles.is_empty() => tiles = tool.tiles(map, from, to),
                        _ => tiles.extend(tool.tiles(map, from, to)),
                    }
                }
                tiles
            }
        };
        history::paint(world, tiles.iter().map(|&tile| (tile, self.symbol)));
    }
}

/// What dragging the cursor paints, if anything.
#[derive(Resource, Default)]
pub struct Brush {
    pub mirror: Mirror,
    choice: Option<(Tool, Symbol)>,
    stroke: Option<Stroke>,
}

impl Brush {
    pub fn take_up(&mut self, choice: Option<(Tool, Symbol)>) {
        self.choice = choice;
        self.stroke = self.stroke.filter(|_| choice.is_some());
    }
}

pub(super) fn paint(
    mut commands: Commands,
    mut gestures: MessageReader<Gesture>,
    mut brush: ResMut<Brush>,
) {
    let (Some((tool, symbol)), mirror) = (brush.choice, brush.mirror) else {
        return gestures.clear();
    };
    for gesture in gestures.read() {
        // A pencil paints as it goes, and the other tools when they are let go.
        let due = match (*gesture, &mut brush.stroke) {
            (Gesture::Begin { at, erase }, stroke) => {
                commands.queue(history::begin_step);
                let symbol = if erase { Symbol::Floor } else { symbol };
                *stroke = Some(Stroke { tool, symbol, mirror, from: tile_at(at), to: tile_at(at) });
                stroke.filter(|_| tool == Tool::Pencil)
            }
            (Gesture::Drag(to), Some(stroke)) => {
                let last = std::mem::replace(&mut stroke.to, to);
                (stroke.tool == Tool::Pencil).then_some(Stroke { from: last, ..*stroke })
            }
            (Gesture::Cancel, stroke @ Some(_)) => {
                commands.queue(history::abandon_step);
                *stroke = None;
                None
            }
            (Gesture::End, stroke) => stroke.take().filter(|stroke| stroke.tool != Tool::Pencil),
            (_, None) => None,
        };
        if let Some(stroke) = due {
            commands.queue(move |world: &mut World| stroke.paint(world));
        }
    }
}

pub(super) fn draw(
    (view, cursor, level, brush): (Res<View>, Res<Cursor>, Res<Level>, Res<Brush>),
    mut batch: ResMut<Batch>,
) {
    let (map, faint) = (level.map(), palette::GOLD.with_alpha(0.35));
    match brush.stroke {
        Some(Stroke { tool: Tool::Line, mirror, from, to, .. }) => {
            for tile in shapes::line(from, to).into_iter().flat_map(|tile| mirror.images(map, tile))
            {
                batch.line(centre_of(tile), centre_of(tile), 1.0, faint);
            }
        }
        Some(stroke @ Stroke { tool: Tool::Rectangle | Tool::Block, .. }) => {
            for (from, to) in stroke.ends(map) {
                batch.outline(Rect::from_corners(centre_of(from), centre_of(to)), 1.0, faint);
            }
        }
        _ => {}
    }
    let symbol = brush.choice.map(|(_, symbol)| symbol);
    let is_mirrored = symbol.is_some_and(|symbol| symbol != Symbol::Start);
    let mirror = if is_mirrored { brush.mirror } else { default() };
    for (number, tile) in mirror.images(map, cursor.tile()).into_iter().enumerate() {
        if let Some(cell) = symbol.and_then(symbol_cell) {
            batch.tinted(cell, centre_of(tile), 1.0, Color::WHITE.with_alpha(0.6));
        }
        let square =
            Rect::from_center_size(centre_of(tile), Vec2::splat((6.0 / view.scale).max(1.0)));
        batch.outline(square, 2.0 / view.scale, if number == 0 { palette::GOLD } else { faint });
    }
}

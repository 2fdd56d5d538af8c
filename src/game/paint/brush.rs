//! From a drag of the pointer to painted tiles.

use bevy::prelude::*;

use super::{history, shapes};
use crate::{
    chase::{centre_of, tile_at},
    game::{
        ui::palette,
        view::{Batch, Cursor, Gesture, View, symbol_cell},
    },
    map::{Map, Symbol},
    nav::Tile,
    sim::Level,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tool {
    Pen,
    Line,
    Rectangle,
    Block,
    Fill,
}

impl Tool {
    pub const ALL: [Self; 5] = [Self::Pen, Self::Line, Self::Rectangle, Self::Block, Self::Fill];

    pub fn name(self) -> &'static str {
        ["pen", "line", "rectangle", "block", "fill"][self as usize]
    }

    pub fn key(self) -> char {
        char::from(self.name().as_bytes()[0])
    }

    /// The tiles that a drag covers.
    fn tiles(self, map: &Map, from: Tile, to: Tile) -> Vec<Tile> {
        match self {
            Self::Pen | Self::Line => shapes::line(from, to),
            Self::Rectangle | Self::Block => shapes::rectangle(map, from, to, self == Self::Block),
            Self::Fill => shapes::area(map, to),
        }
    }
}

/// A drag in progress.
#[derive(Clone, Copy)]
struct Stroke {
    tool: Tool,
    symbol: Symbol,
    from: Tile,
    to: Tile,
}

/// What dragging the pointer paints, if anything.
#[derive(Resource, Default)]
pub struct Brush {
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
    let Some((tool, symbol)) = brush.choice else { return gestures.clear() };
    for gesture in gestures.read() {
        // A pen paints as it goes, and the other tools when they are let go.
        let due = match (*gesture, &mut brush.stroke) {
            (Gesture::Begin { at, erase }, stroke) => {
                commands.queue(history::begin_step);
                let symbol = if erase { Symbol::Floor } else { symbol };
                *stroke = Some(Stroke { tool, symbol, from: tile_at(at), to: tile_at(at) });
                stroke.filter(|_| tool == Tool::Pen)
            }
            (Gesture::Drag(to), Some(stroke)) if stroke.tool == Tool::Pen => {
                (stroke.from, stroke.to) = (stroke.to, to);
                Some(*stroke)
            }
            (Gesture::Drag(to), Some(stroke)) => {
                stroke.to = to;
                None
            }
            (Gesture::Drag(_), None) => None,
            (Gesture::Cancel, stroke) => stroke.take().and(None),
            (Gesture::End, stroke) => stroke.take().filter(|stroke| stroke.tool != Tool::Pen),
        };
        if let Some(Stroke { tool, symbol, from, to }) = due {
            commands.queue(move |world: &mut World| {
                let map = world.resource::<Level>().map();
                // There is one start, so painting it moves it.
                let changes: Vec<_> = match symbol {
                    Symbol::Start if !map.contains(to) => return,
                    Symbol::Start => map
                        .start()
                        .map(|old| (old, Symbol::Floor))
                        .into_iter()
                        .chain([(to, symbol)])
                        .collect(),
                    _ => tool.tiles(map, from, to).into_iter().map(|tile| (tile, symbol)).collect(),
                };
                history::paint(world, changes);
            });
        }
    }
}

pub(super) fn draw(
    view: Res<View>,
    cursor: Res<Cursor>,
    brush: Res<Brush>,
    mut batch: ResMut<Batch>,
) {
    let square =
        |tile| Rect::from_center_size(centre_of(tile), Vec2::splat((6.0 / view.scale).max(1.0)));
    match brush.stroke {
        Some(Stroke { tool: Tool::Line, from, to, .. }) => {
            for tile in shapes::line(from, to) {
                batch.line(centre_of(tile), centre_of(tile), 1.0, palette::GOLD.with_alpha(0.35));
            }
        }
        Some(Stroke { tool: Tool::Rectangle | Tool::Block, from, to, .. }) => {
            batch.outline(
                Rect::from_corners(centre_of(from), centre_of(to)),
                1.0,
                palette::GOLD.with_alpha(0.35),
            );
        }
        _ => {}
    }
    if let Some(cell) = brush.choice.and_then(|(_, symbol)| symbol_cell(symbol)) {
        batch.tinted(cell, centre_of(cursor.tile()), 1.0, Color::WHITE.with_alpha(0.6));
    }
    batch.outline(square(cursor.tile()), 2.0 / view.scale, palette::GOLD);
}

//! Rows of text and pictures, described as data.

use std::mem::discriminant;

use bevy::{prelude::*, text::FontSmoothing};

use super::palette;
use crate::game::{
    Phase,
    assets::{Cell, Sheets},
};

pub fn plugin(app: &mut App) {
    app.add_systems(Update, redraw.in_set(Phase::Present));
}

/// A kind of lettering.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Type {
    Heading,
    Body,
    /// Small and of fixed width, for figures and for lines quoted from a file.
    Data,
}

/// One thing in a row.
#[derive(Clone, Debug, PartialEq)]
pub enum Bit {
    Text(String, Type, Color),
    /// A sprite, its size in pixels, and its tint.
    Icon(Cell, f32, Color),
    /// A part of the tile sheet.
    Terrain(Rect),
    Logo,
    Swatch(Color),
    /// A gauge: its width in pixels, how many of them are filled, and their colour.
    Bar(f32, f32, Color),
    /// So many pixels of nothing, both ways.
    Gap(f32),
    /// Takes up the room that is left.
    Spring,
}

impl Bit {
    pub fn text(text: impl Into<String>, colour: Color) -> Self {
        Self::Text(text.into(), Type::Body, colour)
    }

    pub fn data(text: impl Into<String>, colour: Color) -> Self {
        Self::Text(text.into(), Type::Data, colour)
    }

    pub fn icon(cell: Cell) -> Self {
        Self::Icon(cell, 32.0, Color::WHITE)
    }

    pub fn bar(width: f32, fill: f32, colour: Color) -> Self {
        Self::Bar(width, (width * fill.clamp(0.0, 1.0)).round(), colour)
    }

    fn draw(&self, entity: &mut EntityCommands, sheets: &Sheets) {
        let sized = |width: f32, height: f32| Node {
            width: px(width),
            height: px(height),
            flex_shrink: 0.0,
            ..default()
        };
        let part = |image: &Handle<Image>, rect, color| ImageNode {
            rect: Some(rect),
            color,
            ..ImageNode::new(image.clone())
        };
        match *self {
            Self::Text(ref text, kind, colour) => {
                let pixel = TextFont {
                    font: sheets.font.clone().into(),
                    font_smoothing: FontSmoothing::None,
                    ..default()
                };
                let font = match kind {
                    Type::Heading => pixel.with_font_size(FontSize::Px(40.0)),
                    Type::Body => pixel.with_font_size(FontSize::Px(20.0)),
                    Type::Data => TextFont::from_font_size(FontSize::Px(13.0)),
                };
                // Figures overflow rather than break a table's rows.
                let linebreak = if kind == Type::Data && text.len() < 40 {
                    LineBreak::NoWrap
                } else {
                    LineBreak::WordOrCharacter
                };
                entity.insert((
                    Text::new(text),
                    font,
                    TextColor(colour),
                    TextLayout { linebreak, ..default() },
                ))
            }
            Self::Icon(cell, size, tint) => {
                entity.insert((part(&sheets.sprites, cell.rect(), tint), sized(size, size)))
            }
            Self::Terrain(rect) => {
                entity.insert((part(&sheets.tiles, rect, Color::WHITE), sized(16.0, 16.0)))
            }
            Self::Logo => entity.insert((ImageNode::new(sheets.logo.clone()), sized(320.0, 112.0))),
            Self::Swatch(colour) => entity.insert((BackgroundColor(colour), sized(10.0, 10.0))),
            Self::Bar(width, filled, colour) => entity.insert((
                Node { border: UiRect::left(px(filled)), ..sized(width, 8.0) },
                BackgroundColor(palette::SLATE),
                BorderColor::all(colour),
            )),
            Self::Gap(size) => entity.insert(sized(size, size)),
            Self::Spring => entity.insert(Node { flex_grow: 1.0, ..default() }),
        };
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Row {
    pub bits: Vec<Bit>,
    pub chosen: bool,
    /// What the row's [`Clickable`] holds, if the mouse can pick it.
    pub click: Option<usize>,
}

impl Row {
    pub fn of(bits: impl IntoIterator<Item = Bit>) -> Self {
        Self { bits: bits.into_iter().collect(), ..default() }
    }

    pub fn centred(bits: impl IntoIterator<Item = Bit>) -> Self {
        Self::of([Bit::Spring].into_iter().chain(bits).chain([Bit::Spring]))
    }

    pub fn gap(size: f32) -> Self {
        Self::of([Bit::Gap(size)])
    }
}

/// On the node of each row.
#[derive(Component)]
#[require(Interaction)]
pub struct Clickable(pub Option<usize>);

/// A column of rows. It is hidden while it has none.
#[derive(Component, Default, PartialEq)]
#[require(Drawn, Node)]
pub struct Panel(pub Vec<Row>);

/// Each row as it was last drawn, with its node and the nodes of its bits.
#[derive(Component, Default)]
struct Drawn(Vec<(Row, Entity, Vec<Entity>)>);

/// Touches only the bits that differ, so that a ticking clock does not rebuild its neighbours.
fn redraw(
    mut commands: Commands,
    sheets: Res<Sheets>,
    mut panels: Query<(Entity, &Panel, &mut Drawn, &mut Node), Changed<Panel>>,
) {
    for (panel, Panel(rows), mut drawn, mut node) in &mut panels {
        let display = if rows.is_empty() { Display::None } else { Display::Flex };
        if (node.display, node.flex_direction) != (display, FlexDirection::Column) {
            (node.display, node.flex_direction) = (display, FlexDirection::Column);
        }
        let kept = rows.len().min(drawn.0.len());
        drawn.0.drain(kept..).for_each(|(_, row, _)| commands.entity(row).despawn());
        drawn.0.resize_with(rows.len(), || {
            let node = Node {
                align_items: AlignItems::Center,
                column_gap: px(6),
                padding: UiRect::horizontal(px(6)),
                flex_shrink: 0.0,
                ..default()
            };
            (Row::default(), commands.spawn((node, ChildOf(panel))).id(), Vec::new())
        });

        for (row, (old, entity, children)) in
            rows.iter().zip(&mut drawn.0).filter(|(row, (old, ..))| *row != old)
        {
            if !row.bits.iter().map(discriminant).eq(old.bits.iter().map(discriminant)) {
                children.drain(..).for_each(|child| commands.entity(child).despawn());
                children.extend(row.bits.iter().map(|_| commands.spawn(ChildOf(*entity)).id()));
                old.bits.clear();
            }
            for (number, bit) in row
                .bits
                .iter()
                .enumerate()
                .filter(|&(number, bit)| old.bits.get(number) != Some(bit))
            {
                bit.draw(&mut commands.entity(children[number]), &sheets);
            }
            let background = BackgroundColor(if row.chosen { palette::SLATE } else { Color::NONE });
            commands.entity(*entity).insert((background, Clickable(row.click)));
            old.clone_from(row);
        }
    }
}

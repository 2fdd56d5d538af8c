//! The list of a map's layers, tiles or symbols, and the walls that they give drawn over the map.

use bevy::{platform::collections::HashMap, prelude::*};

use super::{PAGE, Question, accept, assign, guess_again};
use crate::{
    game::{
        assets::texture,
        session::OpenMap,
        ui::{
            Menu, Picture, Widget, button, button_with, column, gap, icon, palette, picture,
            scrolling, shorten,
            sidebar::{self, remark, sidebar},
            small, spring, text, wrapped,
        },
        view::{Canvas, ImportedArt, Layer, Pixel, symbol_cell, tile_rect},
    },
    map::{Map, Part, PartKind, Piece, Symbol, printable},
    nav::Tile,
};

/// The side of a tile's picture in the list, in pixels.
const THUMBNAIL: u32 = 24;
const WALL_TINT: Pixel = [230, 0, 50, 180];

pub(super) fn describe(
    (open, question, art): (Res<OpenMap>, Res<Question>, Res<ImportedArt>),
    mut images: ResMut<Assets<Image>>,
    mut thumbnails: Local<HashMap<Piece, Option<Handle<Image>>>>,
) -> Widget {
    if open.is_changed() {
        thumbnails.clear();
    }
    let mut thumbnail = |piece| {
        let make = || art.thumbnail(piece, THUMBNAIL).map(|pixels| images.add(texture(pixels)));
        let image = thumbnails.entry(piece).or_insert_with(make).clone()?;
        Some(picture(Picture::Image(image), Color::WHITE).size(THUMBNAIL as f32, THUMBNAIL as f32))
    };
    let mut list = Vec::new();
    for parts in open.loaded.parts.chunk_by(|a, b| a.kind == b.kind) {
        let title = match parts[0].kind {
            PartKind::Layer => "Layers",
            PartKind::Tile => "Tiles",
            PartKind::Cell => "Symbols",
        };
        list.push(column([small(title, palette::GOLD)]).padding(6.0, 4.0));
        list.extend(
            parts
                .iter()
                .map(|part| line(part, part.picture.and_then(&mut thumbnail), question.meaning)),
        );
    }

    let reason = match &open.loaded.doubt {
        Some(doubt) => format!("Unsure: {}.", shorten(&doubt.cause, 90)),
        None => "The file is never changed.".into(),
    };
    sidebar([
        column([text("Where are the walls?", palette::CREAM)]).padding(6.0, 0.0),
        remark(format!("{reason} Walls show in red.")),
        gap(4.0),
        remark(format!("A click below makes it {}, or floor again.", question.meaning.name())),
        meanings(open.map(), question.meaning),
        scrolling(list).grow(),
        button("Guess again", guess_again),
        button("Use this", accept),
    ])
}

/// A button for each thing that a click can make of a tile.
fn meanings(map: &Map, chosen: Symbol) -> Widget {
    let choice = |symbol: Symbol| {
        let terrain = || picture(Picture::Tile(tile_rect(map.header.theme, symbol)), Color::WHITE);
        let look =
            symbol_cell(symbol).map_or_else(|| terrain().size(16.0, 16.0), |it| icon(it, 16.0));
        let choose = move |mut question: ResMut<Question>| question.meaning = symbol;
        button_with(symbol.name(), [look], choose).padding(0.0, 0.0).selected(symbol == chosen)
    };
    wrapped(Symbol::ALL.into_iter().filter(|&it| it != Symbol::Floor).map(choice)).padding(4.0, 2.0)
}

fn line(part: &Part, thumbnail: Option<Widget>, chosen: Symbol) -> Widget {
    let (kind, chosen) = match part.kind {
        PartKind::Layer => ("layer", Symbol::Wall),
        PartKind::Tile => ("tile", chosen),
        PartKind::Cell => ("symbol", chosen),
    };
    let name = match (part.kind, part.name.as_str()) {
        (PartKind::Tile, "0") => "empty".into(),
        (_, name) => shorten(&printable(name), 15),
    };
    let meaning = match part.meaning {
        Some(Symbol::Floor) => small("floor", palette::DIM),
        Some(Symbol::Wall) => small("wall", palette::CORAL),
        Some(symbol) => small(symbol.name(), palette::TEAL),
        None => small("mixed", palette::CORAL),
    };
    let count = small(format!("x{}", part.count), palette::DIM);
    let children =
        thumbnail.into_iter().chain([small(name, palette::CREAM), count, spring(), meaning]);
    let next = if part.meaning == Some(chosen) { Symbol::Floor } else { chosen };
    let clicked = part.clone();
    let task = move |world: &mut World| assign(world, &clicked, next);
    button_with(format!("{kind} {}", part.name), children, task)
}

/// The canvas that tints the walls. It also keeps the camera clear of the list.
#[derive(Component)]
pub(super) struct WallTint;

pub(super) fn show_walls(
    mut commands: Commands,
    (menu, open): (Res<Menu>, Res<OpenMap>),
    shown: Option<Single<Entity, With<WallTint>>>,
) {
    let is_wanted = menu.top() == Some(PAGE);
    if is_wanted == shown.is_some() && !open.is_changed() {
        return;
    }
    if let Some(shown) = shown {
        commands.entity(*shown).despawn();
    }
    if is_wanted {
        let map = open.map();
        let area = Rect::new(0.0, 0.0, map.width() as f32, map.height() as f32);
        let mut canvas = Canvas::default();
        canvas.cover(area, 1.0);
        canvas.paint(area, |point| match map.get(Tile::new(point.x as i32, point.y as i32)) {
            Symbol::Wall => WALL_TINT,
            _ => Pixel::default(),
        });
        commands.spawn((WallTint, sidebar::INSET, Canvas::on_map(Layer::Overlay))).insert(canvas);
    }
}

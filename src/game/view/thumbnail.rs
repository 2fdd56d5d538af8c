//! A small picture of a map as it was made, for the lists of levels.

use bevy::prelude::*;
use image::{Rgba, RgbaImage};

use super::{horde::dot_colour, terrain_colours};
use crate::{
    chase::tile_at,
    game::{assets::Sheets, ui::palette},
    map::{Map, Symbol},
};

/// A pixel for each tile, or fewer, and the size at which to show them to fill `room`.
pub fn thumbnail(sheets: &Sheets, map: &Map, room: Vec2) -> (RgbaImage, Vec2) {
    let size = UVec2::new(map.width(), map.height()).as_vec2();
    let shown = (size * (room / size).min_element()).round().max(Vec2::ONE);
    let (pixels, terrain) = (size.min(shown).as_uvec2(), terrain_colours(sheets, map));
    let picture = RgbaImage::from_fn(pixels.x, pixels.y, |x, y| {
        let point = (UVec2::new(x, y).as_vec2() + 0.5) * size / pixels.as_vec2();
        Rgba(match map.get(tile_at(point)) {
            Symbol::Enemy(kind) => dot_colour(kind),
            Symbol::Nest => palette::pixel(palette::CORAL),
            Symbol::Start => palette::pixel(Color::WHITE),
            Symbol::Exit => palette::pixel(palette::TEAL),
            Symbol::Gem => palette::pixel(palette::GOLD),
            Symbol::Pen | Symbol::Door => palette::pixel(palette::ORANGE),
            Symbol::Power => palette::pixel(palette::SKY),
            Symbol::Trap => palette::pixel(palette::DIM),
            Symbol::Plate | Symbol::Gate => palette::pixel(palette::VIOLET),
            _ => terrain(point),
        })
    });
    (picture, shown)
}

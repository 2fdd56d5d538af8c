//! The map from afar: one pixel for each tile, in the colours of the tile sheet.

use bevy::prelude::*;
use image::{GenericImageView, imageops};

use super::{Canvas, Layer, Outdated, Pixel, View, autotile, tiles::sheet_rect};
use crate::{
    chase::{ChaseGrid, tile_at},
    game::assets::Sheets,
    map::{Map, Symbol},
    sim::Level,
};

/// The longest side of a texture that WebGL2 is sure to take.
const LARGEST_TEXTURE: f32 = 2048.0;

pub(super) fn spawn(mut commands: Commands) {
    commands.spawn((Overview, Canvas::on_map(Layer::Overview)));
}

#[derive(Component)]
pub(super) struct Overview;

/// The mean colour of one of the map's cells in the tile sheet.
fn mean_colour(sheets: &Sheets, map: &Map, cell: u32) -> Pixel {
    let area = sheet_rect(autotile::themed(map.header.theme, cell));
    let cell = sheets.tile_pixels.view(area.min.x, area.min.y, area.width(), area.height());
    imageops::thumbnail(&*cell, 1, 1)[(0, 0)].0
}

/// The colour of the terrain at any point of `map`.
pub fn terrain_colours<'a>(sheets: &Sheets, map: &'a Map) -> impl Fn(Vec2) -> Pixel + use<'a> {
    let [wall, mud, water, chasm, floor] = [
        autotile::LONE_WALL,
        autotile::MUD + 15,
        autotile::WATER + 15,
        autotile::CHASM + 15,
        autotile::FLOOR,
    ]
    .map(|cell| mean_colour(sheets, map, cell));
    move |point| match map.get(tile_at(point)) {
        Symbol::Wall => wall,
        Symbol::Mud | Symbol::Bridge => mud,
        Symbol::Water => water,
        Symbol::Chasm => chasm,
        _ => floor,
    }
}

pub(super) fn paint(
    (view, grid, level): (Res<View>, Res<ChaseGrid>, Res<Level>),
    (sheets, outdated): (Res<Sheets>, Res<Outdated>),
    mut canvas: Single<&mut Canvas, With<Overview>>,
    mut background: ResMut<ClearColor>,
) {
    if *outdated == Outdated::Everything {
        background.0 =
            Srgba::from_u8_array(mean_colour(&sheets, level.map(), autotile::DEEP_WALL)).into();
    }
    let whole = grid.bounds();
    let area = match (view.is_far(), canvas.is_blank(), *outdated) {
        (false, true, _) | (true, false, Outdated::Nothing) => return,
        (false, false, _) => return **canvas = Canvas::default(),
        (true, false, Outdated::Tiles(tiles)) => tiles.as_rect().inflate(1.0),
        (true, ..) => {
            canvas.cover(whole, (whole.max.max_element() / LARGEST_TEXTURE).ceil());
            whole
        }
    };
    canvas.paint(area, terrain_colours(&sheets, level.map()));
}

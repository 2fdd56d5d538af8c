//! The tilemap, kept in chunks that exist only while they are in view.

use bevy::{platform::collections::HashMap, prelude::*, render::RenderApp};
use bevy_ecs_tilemap::prelude::*;

use super::{Layer, Outdated, View, autotile, imported_art::ImportedArt};
use crate::{
    chase::{ChaseGrid, centre_of},
    game::assets::{CELL, COLUMNS, Sheets},
    map::{Symbol, Theme},
    nav::Tile,
    sim::Level,
};

/// The side of a chunk, in tiles.
const CHUNK: i32 = 32;

pub(super) fn plugin(app: &mut App) {
    // The tilemap's plugin cannot be built without a renderer.
    if app.get_sub_app(RenderApp).is_some() {
        app.add_plugins(TilemapPlugin);
    }
}

/// The pixels of the tile sheet that stand for a kind of terrain.
pub fn tile_rect(theme: Theme, symbol: Symbol) -> Rect {
    sheet_rect(autotile::themed(
        theme,
        match symbol {
            Symbol::Wall => autotile::LONE_WALL,
            Symbol::Mud => autotile::MUD,
            Symbol::Water => autotile::WATER,
            Symbol::Chasm | Symbol::Bridge => autotile::CHASM,
            _ => autotile::FLOOR,
        },
    ))
    .as_rect()
}

pub fn sheet_rect(cell: u32) -> URect {
    let min = UVec2::new(cell % COLUMNS, cell / COLUMNS) * CELL;
    URect { min, max: min + CELL }
}

/// The squares of this side that touch `area`, by their column and row.
pub fn squares(area: Rect, side: Vec2) -> impl Iterator<Item = IVec2> {
    let (first, last) =
        ((area.min / side).floor().as_ivec2(), (area.max / side).floor().as_ivec2());
    (first.y..=last.y).flat_map(move |y| (first.x..=last.x).map(move |x| IVec2::new(x, y)))
}

/// The top left tile of a chunk.
#[derive(Component, Clone, Copy)]
pub(super) struct Chunk(IVec2);

impl Chunk {
    /// A tilemap counts its rows from the bottom.
    fn tiles(self) -> impl Iterator<Item = (TilePos, Tile)> {
        (0..CHUNK * CHUNK).map(move |number| {
            let (x, y) = (number % CHUNK, number / CHUNK);
            (TilePos::new(x as u32, y as u32), Tile::new(self.0.x + x, self.0.y + CHUNK - 1 - y))
        })
    }

    fn area(self) -> IRect {
        IRect { min: self.0, max: self.0 + CHUNK }
    }
}

pub(super) fn stream(
    mut commands: Commands,
    art: Res<ImportedArt>,
    (view, grid, level, sheets): (Res<View>, Res<ChaseGrid>, Res<Level>, Res<Sheets>),
    mut chunks: Local<HashMap<IVec2, Entity>>,
) {
    let hidden = view.is_far() || art.is_shown();
    // A chunk stays until it is well out of view, so that none comes and goes at an edge.
    let kept = view.area().inflate(CHUNK as f32 / 2.0);
    chunks.retain(|&corner, &mut entity| {
        let keep = !hidden
            && !sheets.is_changed()
            && !Chunk(corner).area().as_rect().intersect(kept).is_empty();
        if !keep {
            commands.entity(entity).despawn();
        }
        keep
    });
    if hidden {
        return;
    }
    for square in squares(view.area().inflate(2.0), Vec2::splat(CHUNK as f32)) {
        let chunk = Chunk(square * CHUNK);
        chunks
            .entry(chunk.0)
            .or_insert_with(|| spawn(&mut commands, chunk, &grid, &level, &sheets));
    }
}

fn spawn(
    commands: &mut Commands,
    chunk: Chunk,
    grid: &ChaseGrid,
    level: &Level,
    sheets: &Sheets,
) -> Entity {
    let (size, tile_size) =
        (UVec2::splat(CHUNK as u32), TilemapTileSize::new(CELL as f32, CELL as f32));
    let tilemap = commands.spawn(chunk).id();
    let mut storage = TileStorage::empty(size.into());
    for (position, tile) in chunk.tiles() {
        let texture_index = TileTextureIndex(autotile::cell(level.map(), tile));
        let bundle =
            TileBundle { position, texture_index, tilemap_id: TilemapId(tilemap), ..default() };
        storage.set(&position, commands.spawn((bundle, ChildOf(tilemap))).id());
    }
    let bottom_left = grid.to_world(centre_of(Tile::new(chunk.0.x, chunk.0.y + CHUNK - 1)));
    commands.entity(tilemap).insert(TilemapBundle {
        size: size.into(),
        tile_size,
        grid_size: tile_size.into(),
        storage,
        texture: TilemapTexture::Single(sheets.tiles.clone()),
        transform: Transform::from_translation(bottom_left.extend(Layer::Tiles.z()))
            .with_scale(Vec2::splat(1.0 / CELL as f32).extend(1.0)),
        render_settings: TilemapRenderSettings { render_chunk_size: size, ..default() },
        ..default()
    });
    tilemap
}

pub(super) fn retile(
    (outdated, level): (Res<Outdated>, Res<Level>),
    chunks: Query<(&Chunk, &TileStorage)>,
    mut cells: Query<&mut TileTextureIndex>,
) {
    let touches = |chunk: &Chunk| match *outdated {
        Outdated::Nothing => false,
        // A tile's look depends on its neighbours too.
        Outdated::Tiles(tiles) => !tiles.inflate(2).intersect(chunk.area()).is_empty(),
        Outdated::Everything => true,
    };
    for (chunk, storage) in chunks.iter().filter(|(chunk, _)| touches(chunk)) {
        for (position, tile) in chunk.tiles() {
            if let Some(mut cell) =
                storage.get(&position).and_then(|entity| cells.get_mut(entity).ok())
            {
                cell.set_if_neq(TileTextureIndex(autotile::cell(level.map(), tile)));
            }
        }
    }
}

//! The chase over a game's own `bevy_ecs_tilemap` map. The enemies follow the mouse, and a click
//! builds or removes a wall.

use bevy::{asset::RenderAssetUsages, prelude::*, render::render_resource::*};
use bevy_ecs_tilemap::prelude::*;
use wassa::{
    chase::*,
    nav::{Grid, Ground, Tile},
};

const SIZE: TilemapSize = TilemapSize { x: 36, y: 20 };
const TILE: f32 = 32.0;
const FLOOR: Color = Color::srgb(0.15, 0.15, 0.22);
const WALL: Color = Color::srgb(0.5, 0.55, 0.7);

/// The game's own idea of a wall.
#[derive(Component)]
struct Solid(bool);

fn main() {
    App::new()
        .add_plugins((DefaultPlugins, TilemapPlugin, ChasePlugin))
        .add_systems(Startup, spawn)
        .add_systems(Update, (follow_mouse, copy_walls).chain())
        .run();
}

/// A tilemap counts rows from the bottom, and a grid from the top. The flip is its own inverse.
fn flip(row: i32) -> i32 {
    SIZE.y as i32 - 1 - row
}

fn spawn(mut commands: Commands, mut images: ResMut<Assets<Image>>) -> Result {
    let (tilemap, mut storage) = (commands.spawn_empty().id(), TileStorage::empty(SIZE));
    for position in
        (0..SIZE.x * SIZE.y).map(|number| TilePos::new(number % SIZE.x, number / SIZE.x))
    {
        let solid = Solid(position.x % 6 == 5 && position.y % 10 != position.x / 6);
        let tile = TileBundle { position, tilemap_id: TilemapId(tilemap), ..default() };
        storage.set(&position, commands.spawn((tile, solid)).id());
    }
    let size = Extent3d { width: TILE as u32, height: TILE as u32, ..default() };
    let white = Image::new_fill(
        size,
        TextureDimension::D2,
        &[255; 4],
        TextureFormat::Rgba8UnormSrgb,
        RenderAssetUsages::all(),
    );
    let tile_size = TilemapTileSize::new(TILE, TILE);
    commands.entity(tilemap).insert(TilemapBundle {
        size: SIZE,
        tile_size,
        grid_size: tile_size.into(),
        anchor: TilemapAnchor::Center,
        texture: TilemapTexture::Single(images.add(white)),
        storage,
        ..default()
    });

    let grid = ChaseGrid::new(Grid::new(SIZE.x, SIZE.y, |_| Ground::Floor)?).with_tile_size(TILE);
    let top_left = Vec2::new(-(SIZE.x as f32), SIZE.y as f32) * TILE / 2.0;
    commands.insert_resource(grid.with_top_left(top_left));

    commands.spawn(Camera2d);
    let target = commands.spawn((ChaseTarget, Transform::default())).id();
    let sprite = Sprite::from_color(Color::srgb(1.0, 0.4, 0.3), Vec2::splat(TILE / 2.0));
    let start = Transform::from_translation((top_left * 0.9).extend(1.0));
    commands.spawn_batch(vec![(Chaser { speed: 8.0, ..Chaser::new(target) }, sprite, start); 100]);
    Ok(())
}

fn follow_mouse(
    (window, camera): (Single<&Window>, Single<(&Camera, &GlobalTransform)>),
    (buttons, grid): (Res<ButtonInput<MouseButton>>, Res<ChaseGrid>),
    mut target: Single<&mut Transform, With<ChaseTarget>>,
    mut tiles: Query<(&TilePos, &mut Solid)>,
) {
    let mouse =
        window.cursor_position().and_then(|at| camera.0.viewport_to_world_2d(camera.1, at).ok());
    let Some(mouse) = mouse else { return };
    target.translation = mouse.extend(0.0);
    if buttons.just_pressed(MouseButton::Left) {
        let Tile { x, y } = tile_at(grid.to_tiles(mouse));
        let clicked = TilePos::new(x as u32, flip(y) as u32);
        tiles
            .iter_mut()
            .filter(|(at, _)| **at == clicked)
            .for_each(|(_, mut solid)| solid.0 ^= true);
    }
}

/// All the glue there is: each changed tile goes into the grid, and routes adapt.
fn copy_walls(
    mut grid: ResMut<ChaseGrid>,
    mut tiles: Query<(&TilePos, &Solid, &mut TileColor), Changed<Solid>>,
) {
    for (position, solid, mut colour) in &mut tiles {
        let (ground, look) = if solid.0 { (Ground::Wall, WALL) } else { (Ground::Floor, FLOOR) };
        grid.set(Tile::new(position.x as i32, flip(position.y as i32)), ground);
        colour.0 = look;
    }
}

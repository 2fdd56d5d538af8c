//! Enemies chase a circling target round a wall.

use bevy::prelude::*;
use wassa::{chase::*, map};

const MAP: &str =
    "............\n............\n....####....\n....####....\n............\n............";

fn main() -> Result {
    let grid = ChaseGrid::new(map::parse("yard", MAP.as_bytes())?.map.grid());
    App::new()
        .add_plugins((DefaultPlugins, ChasePlugin))
        .insert_resource(grid.with_tile_size(64.0).with_top_left(Vec2::new(-384.0, 192.0)))
        .add_systems(Startup, spawn)
        .add_systems(Update, circle)
        .run();
    Ok(())
}

fn spawn(mut commands: Commands) {
    let block = |hue, x, y| Sprite::from_color(Color::hsl(hue, 0.7, 0.6), Vec2::new(x, y));
    commands.spawn(Camera2d);
    commands.spawn(block(240.0, 256.0, 128.0));
    let target = commands.spawn((ChaseTarget, block(170.0, 32.0, 32.0))).id();
    let enemy =
        (Chaser::new(target), block(10.0, 28.0, 28.0), Transform::from_xyz(-350.0, 0.0, 0.0));
    commands.spawn_batch(vec![enemy; 20]);
}

fn circle(time: Res<Time>, mut target: Single<&mut Transform, With<ChaseTarget>>) {
    target.translation =
        (Vec2::from_angle(time.elapsed_secs()) * Vec2::new(340.0, 160.0)).extend(1.0);
}

//! A tower defence. Towers are walls, so the creeps go round them, and a tower that would seal
//! the way is refused. Towers go up by themselves; a click builds one, and F shows the flow field.

use std::time::Duration;

use bevy::{prelude::*, time::common_conditions::on_timer};
use wassa::{
    chase::*,
    nav::{Area, Grid, Ground, Moves, Tile},
};

const TILE: f32 = 40.0;
const GATE: Tile = Tile::new(0, 8);
const KEEP: Tile = Tile::new(28, 8);
const TOWER_REACH: f32 = 1.6;

#[derive(Component)]
struct Tower(Tile);

#[derive(Component)]
struct Health(f32);

#[derive(Event)]
struct Build(Tile);

fn main() -> Result {
    let keep = Area::from(KEEP).grown(1);
    let grid =
        Grid::new(31, 17, |tile| if keep.contains(tile) { Ground::Wall } else { Ground::Floor })?;
    let grid = ChaseGrid::new(grid).with_tile_size(TILE).with_top_left(vec2(-15.5, 8.5) * TILE);
    let every = |millis| on_timer(Duration::from_millis(millis));
    App::new()
        .add_plugins((DefaultPlugins, ChasePlugin, ChaseDebugPlugin))
        .insert_resource(grid)
        .insert_resource(ChaseDebug { bodies: false, ..default() })
        .add_systems(Startup, set_up)
        .add_systems(
            Update,
            (spawn_creep.run_if(every(250)), plan.run_if(every(200)), input, shoot),
        )
        .add_observer(build)
        .add_observer(|creep: On<GoalReached>, mut commands: Commands| {
            commands.entity(creep.entity).try_despawn();
        })
        .run();
    Ok(())
}

fn square(grid: &ChaseGrid, tile: Tile, tiles: f32, hue: f32) -> (Sprite, Transform) {
    let sprite = Sprite::from_color(Color::hsl(hue, 0.6, 0.55), Vec2::splat(TILE * tiles));
    (sprite, Transform::from_translation(grid.to_world(centre_of(tile)).extend(-tiles)))
}

fn set_up(mut commands: Commands, grid: Res<ChaseGrid>) {
    commands.spawn(Camera2d);
    let floor = Sprite::from_color(Color::hsl(150.0, 0.2, 0.12), grid.bounds().size() * TILE);
    commands.spawn((floor, Transform::from_xyz(0.0, 0.0, -9.0)));
    commands.spawn((Footprint(uvec2(3, 3)), square(&grid, KEEP, 3.0, 45.0)));
}

fn spawn_creep(
    mut commands: Commands,
    grid: Res<ChaseGrid>,
    keep: Single<Entity, With<Footprint>>,
) {
    commands.spawn((Chaser::new(*keep), Health(1.0), square(&grid, GATE, 0.5, 0.0)));
}

/// Tries to wall off every fourth column, from each end in turn. The last tower of each is refused.
fn plan(mut commands: Commands, mut count: Local<i32>) {
    let (wall, along) = (*count / 17, *count % 17);
    if wall < 6 {
        commands.trigger(Build(Tile::new(
            4 + 4 * wall,
            if wall % 2 == 0 { along } else { 16 - along },
        )));
        *count += 1;
    }
}

fn input(
    mut commands: Commands,
    (window, grid): (Single<&Window>, Res<ChaseGrid>),
    (buttons, keys): (Res<ButtonInput<MouseButton>>, Res<ButtonInput<KeyCode>>),
    mut debug: ResMut<ChaseDebug>,
) {
    debug.fields ^= keys.just_pressed(KeyCode::KeyF);
    if let Some(cursor) =
        window.cursor_position().filter(|_| buttons.just_pressed(MouseButton::Left))
    {
        let world = (cursor - window.size() / 2.0) * vec2(1.0, -1.0);
        commands.trigger(Build(tile_at(grid.to_tiles(world))));
    }
}

fn build(
    order: On<Build>,
    mut commands: Commands,
    mut grid: ResMut<ChaseGrid>,
    mut refusal: Local<Option<Entity>>,
) {
    let Build(tile) = *order;
    if !grid.is_open(tile) {
        return;
    }
    if grid.terrain(Moves::Eight).would_cut(tile, GATE, KEEP.offset(-2, 0)) {
        let mark = refusal.get_or_insert_with(|| commands.spawn_empty().id());
        commands.entity(*mark).insert(square(&grid, tile, 0.25, 300.0));
    } else {
        grid.set(tile, Ground::Wall);
        commands.spawn((Tower(tile), square(&grid, tile, 0.9, 210.0)));
    }
}

fn shoot(
    mut commands: Commands,
    mut gizmos: Gizmos,
    (time, grid): (Res<Time>, Res<ChaseGrid>),
    towers: Query<&Tower>,
    mut creeps: Query<(Entity, &Body, &mut Health, &mut Sprite)>,
) {
    for muzzle in towers.iter().map(|tower| centre_of(tower.0)) {
        let in_reach =
            creeps.iter_mut().find(|creep| creep.1.position.distance(muzzle) < TOWER_REACH);
        let Some((creep, body, mut health, mut sprite)) = in_reach else { continue };
        gizmos.line_2d(grid.to_world(muzzle), grid.to_world(body.position), Color::WHITE);
        health.0 -= 0.04 * time.delta_secs();
        sprite.color = Color::hsl(0.0, 0.6, 0.25 + 0.3 * health.0);
        if health.0 < 0.0 {
            commands.entity(creep).try_despawn();
        }
    }
}

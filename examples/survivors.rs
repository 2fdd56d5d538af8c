//! A survivors arena: a horde of mixed sizes, and a hero whose shockwave throws it back.
//! The hero wanders, or goes where you click.

use bevy::prelude::*;
use rand::{RngExt, SeedableRng, rngs::StdRng};
use wassa::{
    chase::*,
    nav::{Grid, Ground, Tile},
};

const TILE: f32 = 28.0;
const WATER: Ground = Ground::new(3);
const WALKER: TerrainCosts = TerrainCosts::new().with_cost(WATER, 4);
const FLIER: TerrainCosts = TerrainCosts::new().with_cost(Ground::Wall, 1);
/// The seconds between shockwaves, and how many tiles they reach.
const SHOCK_PERIOD: f32 = 2.0;
const SHOCK_REACH: f32 = 4.5;

#[derive(Component)]
struct Health(f32);

#[derive(Resource, Deref, DerefMut)]
struct Dice(StdRng);

fn main() -> Result {
    let grid = Grid::new(44, 24, |Tile { x, y }| match (x, y) {
        (11 | 32, 3..=10 | 12..=20) | (16..=27, 5 | 18) => Ground::Wall,
        _ if (2 * x - 43).pow(2) + (4 * y - 46).pow(2) < 130 => WATER,
        _ => Ground::Floor,
    })?;
    let grid = ChaseGrid::new(grid).with_tile_size(TILE).with_top_left(vec2(-22.0, 12.0) * TILE);
    App::new()
        .add_plugins((DefaultPlugins, ChasePlugin))
        .insert_resource(grid)
        .insert_resource(Dice(StdRng::seed_from_u64(1)))
        .add_systems(Startup, set_up)
        .add_systems(FixedUpdate, (spawn_enemy, shock).before(ChaseSystems::Read))
        .add_systems(Update, (lead_hero, draw))
        .run();
    Ok(())
}

fn set_up(mut commands: Commands, grid: Res<ChaseGrid>) {
    commands.spawn(Camera2d);
    for tile in grid.tiles() {
        let colour = match grid.get(tile) {
            Ground::Wall => Color::hsl(230.0, 0.15, 0.5),
            WATER => Color::hsl(210.0, 0.6, 0.3),
            _ => Color::hsl(230.0, 0.2, 0.12),
        };
        let place = Transform::from_translation(grid.to_world(centre_of(tile)).extend(-1.0));
        commands.spawn((Sprite::from_color(colour, Vec2::splat(TILE)), place));
    }
    // The hero is a target, and also a chaser on an errand.
    let hero = Chaser { speed: 5.0, ..default() };
    let look = Sprite::from_color(Color::WHITE, Vec2::splat(TILE * 0.6));
    commands.spawn((ChaseTarget, hero, OwnSearch::to(Tile::new(5, 5)), look));
}

fn spawn_enemy(
    mut commands: Commands,
    (grid, mut dice): (Res<ChaseGrid>, ResMut<Dice>),
    (mut meshes, mut materials): (ResMut<Assets<Mesh>>, ResMut<Assets<ColorMaterial>>),
    hero: Single<Entity, With<ChaseTarget>>,
    enemies: Query<(), With<Health>>,
) {
    if enemies.count() >= 250 || dice.random_bool(0.6) {
        return;
    }
    let (radius, speed, hue, costs) = match dice.random_range(0..100) {
        0 => (1.4, 2.0, 285.0, WALKER),
        1..5 => (0.9, 2.8, 25.0, WALKER),
        5..20 => (0.2, 3.5, 55.0, FLIER),
        _ => (0.3, 2.5, 355.0, WALKER),
    };
    let edge = vec2(if dice.random() { 1.5 } else { 42.5 }, dice.random_range(1.5..22.5));
    commands.spawn((
        (Chaser { speed, ..Chaser::new(*hero) }, Radius(radius), costs, Health(radius * 5.0)),
        Mesh2d(meshes.add(Circle::new(radius * TILE))),
        MeshMaterial2d(materials.add(Color::hsl(hue, 0.7, 0.55))),
        Transform::from_translation(grid.to_world(edge).extend(-0.5)),
    ));
}

fn shock(
    mut commands: Commands,
    time: Res<Time>,
    hero: Single<&Body, With<ChaseTarget>>,
    mut enemies: Query<(Entity, &Body, &Radius, &mut Health)>,
) {
    if time.elapsed_secs() % SHOCK_PERIOD >= time.delta_secs() {
        return;
    }
    for (enemy, body, Radius(radius), mut health) in &mut enemies {
        let (away, distance) = (body.position - hero.position).normalize_and_length();
        if distance < SHOCK_REACH + radius {
            health.0 -= 1.0;
            if health.0 < 0.0 {
                commands.entity(enemy).despawn();
            } else {
                commands.entity(enemy).insert((Knockback(away * 2.0 / (0.3 + radius)), Stun(0.6)));
            }
        }
    }
}

fn lead_hero(
    (grid, mut dice): (Res<ChaseGrid>, ResMut<Dice>),
    (window, buttons): (Single<&Window>, Res<ButtonInput<MouseButton>>),
    mut hero: Single<(&mut OwnSearch, &ChaseStatus)>,
) {
    if let Some(cursor) = window.cursor_position().filter(|_| buttons.pressed(MouseButton::Left)) {
        hero.0.goal =
            Some(tile_at(grid.to_tiles((cursor - window.size() / 2.0) * vec2(1.0, -1.0))));
    } else if matches!(hero.1, ChaseStatus::Arrived | ChaseStatus::Unreachable) {
        hero.0.goal = Some(Tile::new(dice.random_range(4..40), dice.random_range(2..22)));
    }
}

fn draw(
    mut gizmos: Gizmos,
    (time, grid): (Res<Time>, Res<ChaseGrid>),
    hero: Single<&Transform, With<ChaseTarget>>,
    enemies: Query<(&Transform, &Facing, &Radius)>,
) {
    let age = (time.elapsed_secs() % SHOCK_PERIOD / 0.3).min(1.0);
    let fading = Color::WHITE.with_alpha(1.0 - age * age);
    gizmos.circle_2d(hero.translation.xy(), SHOCK_REACH * TILE * age.sqrt(), fading).resolution(64);
    for (transform, facing, Radius(radius)) in &enemies {
        let nose = facing.0 * grid.world_per_tile() * *radius;
        gizmos.ray_2d(transform.translation.xy() + nose * 0.3, nose * 0.7, Color::BLACK);
    }
}

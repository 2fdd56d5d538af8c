//! The enemies: sprites while they can be told apart, and dots shaded by density when they cannot.

use bevy::{ecs::query::ROQueryItem, math::FloatOrd, prelude::*};

use super::{
    Batch, Canvas, Layer, Pixel, View,
    player::{LIFT, walking},
};
use crate::{
    chase::{Body, ChaseGrid, Facing, Flee, Stun},
    game::assets::Cell,
    map::EnemyKind,
    sim::{Asleep, Enemy, Player, Queen},
};

/// With more enemies in view than this, they become dots.
const MOST_SPRITES: usize = 20_000;
/// The side of a dot, in tiles, and at the least in pixels.
const DOT: f32 = 0.8;
const SMALLEST_DOT: f32 = 2.0;
/// Enemies to a tile at which the dots are at their brightest.
const PACKED: f32 = 4.0;
/// Slower than this, in tiles a second, an enemy only fidgets.
const STANDING: f32 = 0.8;
/// For the last so many seconds of a power gem, the frightened begin to look like themselves.
const POWER_WARNING: f32 = 1.5;
const FROZEN: LinearRgba = LinearRgba::rgb(0.45, 0.8, 1.0);

pub(super) fn spawn(mut commands: Commands) {
    commands.spawn((Dots, Canvas::on_map(Layer::Dots)));
}

#[derive(Component)]
pub(super) struct Dots;

pub fn dot_colour(kind: EnemyKind) -> Pixel {
    match kind {
        EnemyKind::Hunter => [255, 96, 64, 255],
        EnemyKind::Marcher => [130, 180, 255, 255],
        EnemyKind::Slime => [170, 240, 80, 255],
        EnemyKind::Ambusher => [200, 120, 255, 255],
        EnemyKind::Flier => [79, 214, 194, 255],
        EnemyKind::Sleeper => [255, 150, 180, 255],
        EnemyKind::Brute => [200, 140, 80, 255],
        EnemyKind::Queen => [255, 220, 90, 255],
    }
}

pub(super) struct Figure {
    at: Vec2,
    cell: Cell,
    size: f32,
    tint: LinearRgba,
    is_waking: bool,
}

type Looks = (
    &'static Enemy,
    &'static Body,
    &'static Facing,
    Has<Asleep>,
    Has<Flee>,
    Has<Stun>,
    Option<&'static Queen>,
);

pub(super) fn draw(
    (time, fixed, view, grid): (Res<Time>, Res<Time<Fixed>>, Res<View>, Res<ChaseGrid>),
    enemies: Query<Looks>,
    player: Single<&Player>,
    mut dots: Single<&mut Canvas, With<Dots>>,
    mut batch: ResMut<Batch>,
    mut figures: Local<Vec<Figure>>,
) {
    let (area, fraction) = (view.area().inflate(2.0), fixed.overstep_fraction());
    figures.clear();
    if !view.is_far() {
        let in_view = enemies.iter().filter(|(_, body, ..)| area.contains(body.position));
        let figure = |looks| figure(looks, time.elapsed_secs_wrapped(), fraction, player.power);
        figures.extend(in_view.take(MOST_SPRITES + 1).map(figure));
    }

    if view.is_far() || figures.len() > MOST_SPRITES {
        let side = DOT.max(SMALLEST_DOT / view.scale);
        dots.cover(area.intersect(grid.bounds()), side);
        let points =
            enemies.iter().map(|(enemy, body, ..)| (body.position, dot_colour(enemy.kind)));
        return dots.plot_by_density(points, PACKED * side * side);
    }

    // Those further down the screen stand in front, but no crowd hides a brute or a queen.
    figures.sort_unstable_by_key(|figure| (figure.size >= 2.0, FloatOrd(figure.at.y)));
    for &Figure { at, cell, size, tint, is_waking } in &*figures {
        batch.tinted(cell, at + LIFT * size, size, tint);
        if is_waking {
            batch.sprite(Cell::ALERT, at - Vec2::Y);
        }
    }
}

/// How one enemy looks at `now`, in seconds, while the player has so many seconds of `power`.
fn figure(looks: ROQueryItem<Looks>, now: f32, fraction: f32, power: f32) -> Figure {
    let (&Enemy { kind, number, .. }, body, facing, sleeps, flees, is_stunned, queen) = looks;
    // Each has its own build, shade and gait, from 0 to 1, which stay the same for life.
    let [build, shade, gait, phase] = number
        .wrapping_mul(0x9E37_79B9)
        .rotate_left(13)
        .wrapping_mul(0x85EB_CA6B)
        .to_le_bytes()
        .map(|byte| f32::from(byte) / 255.0);
    let pace = if body.velocity.length() < STANDING { 0.4 } else { 0.75 + 0.5 * gait };
    let stride = now * pace + phase;
    let beat = (stride * 10.0) as u32 % 4;

    let walk = Cell::enemy(kind);
    let is_small = walk.side() == 1.0;
    let looks_frightened = flees && (power > POWER_WARNING || (power * 2.0).fract() < 0.5);
    let cell = match queen {
        Some(_) => walk.frame(if is_stunned { 4 } else { beat }),
        None if sleeps => Cell::ASLEEP.frame(beat),
        None if looks_frightened && is_small => Cell::FRIGHTENED.frame(beat),
        None => walking(walk, **facing, stride),
    };
    let is_waking = is_stunned && kind == EnemyKind::Sleeper;
    let tint = match queen {
        Some(queen) if !queen.is_exposed() => LinearRgba::WHITE.with_alpha(0.65),
        _ if is_small && is_stunned && !is_waking => FROZEN,
        _ if is_small => LinearRgba::rgb(1.0 - 0.3 * build, 0.55 + 0.75 * shade, 0.7 + 0.5 * gait),
        _ if looks_frightened => FROZEN,
        _ => LinearRgba::WHITE,
    };
    let size = if is_small { 0.86 + 0.24 * build } else { cell.side() };
    Figure { at: body.drawn(fraction), cell, size, tint, is_waking }
}

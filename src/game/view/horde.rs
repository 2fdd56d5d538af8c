//! The enemies: sprites while they can be told apart, and dots when they cannot.

use bevy::prelude::*;

use super::{Batch, Canvas, Layer, Pixel, View, player::walking};
use crate::{
    chase::{Body, ChaseGrid},
    game::assets::Cell,
    map::EnemyKind,
    sim::{Enemy, Player},
};

/// With more enemies in view than this, they become dots.
const MOST_SPRITES: usize = 20_000;
/// The side of a dot, in tiles, and at the least in pixels.
const DOT: f32 = 0.6;
const SMALLEST_DOT: f32 = 2.0;
/// Slower than this, in tiles a second, an enemy turns to stare at the player.
const STANDING: f32 = 0.8;

pub(super) fn spawn(mut commands: Commands) {
    commands.spawn((Dots, Canvas::on_map(Layer::Dots)));
}

#[derive(Component)]
pub(super) struct Dots;

pub fn dot_colour(kind: EnemyKind) -> Pixel {
    match kind {
        EnemyKind::Marcher => [130, 180, 255, 255],
        EnemyKind::Slime => [170, 240, 80, 255],
        EnemyKind::Ambusher => [200, 120, 255, 255],
        _ => [255, 96, 64, 255],
    }
}

pub(super) fn draw(
    (time, fixed, view, grid): (Res<Time>, Res<Time<Fixed>>, Res<View>, Res<ChaseGrid>),
    enemies: Query<(&Enemy, &Body)>,
    player: Single<&Body, With<Player>>,
    mut dots: Single<&mut Canvas, With<Dots>>,
    mut batch: ResMut<Batch>,
    mut sprites: Local<Vec<(Vec2, Cell)>>,
) {
    let (area, fraction) = (view.area().inflate(1.0), fixed.overstep_fraction());
    sprites.clear();
    if !view.is_far() {
        let in_view = enemies.iter().filter(|(_, body)| area.contains(body.position));
        sprites.extend(in_view.take(MOST_SPRITES + 1).map(|(enemy, body)| {
            let stands = body.velocity.length() < STANDING;
            let facing = if stands { player.position - body.position } else { body.velocity };
            // Even at a standstill they fidget, each to its own beat.
            let stride = time.elapsed_secs_wrapped() * if stands { 0.4 } else { 1.0 }
                + (enemy.number % 64) as f32 * 0.37;
            (body.drawn(fraction), walking(Cell::enemy(enemy.kind), facing, stride))
        }));
    }

    if view.is_far() || sprites.len() > MOST_SPRITES {
        let dots = &mut **dots;
        dots.cover(area.intersect(grid.bounds()), DOT.max(SMALLEST_DOT / view.scale));
        enemies.iter().for_each(|(enemy, body)| dots.plot(body.position, dot_colour(enemy.kind)));
        return;
    }
    if !dots.is_blank() {
        **dots = Canvas::default();
    }
    // Those further down the screen stand in front.
    sprites.sort_unstable_by(|a, b| a.0.y.total_cmp(&b.0.y));
    sprites.iter().for_each(|&(at, cell)| batch.sprite(cell, at + super::player::LIFT));
}

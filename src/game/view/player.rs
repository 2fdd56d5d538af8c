//! The player, and how anyone who walks is animated.

use bevy::prelude::*;

use super::{Batch, View};
use crate::{
    chase::{Body, centre_of},
    game::{Mode, assets::Cell, session::Assists, ui::palette},
    sim::{Exit, Gem, Outcome, Player, Prop, Round},
};

/// A walker is drawn a little above its body, so that its feet are on it.
pub const LIFT: Vec2 = Vec2::new(0.0, -0.15);
/// Frames a second in a walk.
const WALK_RATE: f32 = 10.0;
/// Blinks a second while safe after a hit.
const BLINK_RATE: f32 = 9.0;
/// However far away the camera is, the player is this many pixels wide.
const SMALLEST: f32 = 16.0;

/// The cell of a walker's row that faces this way, so many seconds into a walk.
pub fn walking(row: Cell, facing: Vec2, seconds: f32) -> Cell {
    // A lean to the side views keeps a diagonal walk from flickering between two.
    let sideways = 1.2 * facing.x.abs() > facing.y.abs();
    let view = if sideways { 2 + u32::from(facing.x < 0.0) } else { u32::from(facing.y < 0.0) };
    row.frame(4 * view + (seconds * WALK_RATE) as u32 % 4)
}

pub(super) fn draw(
    (time, fixed, view, round): (Res<Time>, Res<Time<Fixed>>, Res<View>, Res<Round>),
    assists: Res<Assists>,
    player: Single<(&Player, &Body)>,
    mut batch: ResMut<Batch>,
) {
    let (player, body) = *player;
    let (at, size) =
        (body.drawn(fixed.overstep_fraction()) + LIFT, (SMALLEST / view.scale).max(1.0));
    let walks = body.velocity.length() > 0.5;
    let cell =
        walking(Cell::PLAYER, player.facing, if walks { time.elapsed_secs_wrapped() } else { 0.0 });
    match round.outcome {
        Some(Outcome::Escaped) => {}
        Some(Outcome::Caught) => batch.turned(Cell::PLAYER, at, Vec2::Y * size, Color::WHITE),
        None => {
            for echo in (1..=3u8).rev().filter(|_| player.dashing > 0.0).map(f32::from) {
                let behind = at - body.velocity * echo * 0.022;
                batch.tinted(cell, behind, size, palette::TEAL.with_alpha(0.6 / echo));
            }
            let faded =
                player.safe > 0.0 && (!assists.flashes || (player.safe * BLINK_RATE).fract() > 0.5);
            if player.power > 0.0 {
                let glow = palette::SKY.with_alpha(player.power.min(1.0) * 0.45);
                batch.tinted(Cell::DOT, at, 4.5 * size, glow);
                batch.tinted(Cell::RING, at, 3.0 * size, glow);
            }
            // From afar, a dark disc keeps them from being lost in the crowd.
            if size > 1.0 {
                batch.tinted(Cell::DISC, at, 1.8 * size, palette::INK.with_alpha(0.85));
                batch.tinted(Cell::RING, at, 1.8 * size, palette::TEAL);
            }
            batch.tinted(Cell::DOT, at, 2.2 * size, palette::CREAM.with_alpha(0.07));
            batch.tinted(cell, at, size, Color::WHITE.with_alpha(if faded { 0.4 } else { 1.0 }));
        }
    }
}

/// An arrow beside the player, when the nearest thing to go for is out of view.
pub(super) fn point_the_way(
    (fixed, view, mode): (Res<Time<Fixed>>, Res<View>, Res<State<Mode>>),
    player: Single<&Body, With<Player>>,
    goals: Query<(&Prop, Option<&Exit>), Or<(With<Gem>, With<Exit>)>>,
    mut batch: ResMut<Batch>,
) {
    let from = player.drawn(fixed.overstep_fraction());
    let wanted = goals.iter().filter(|(_, exit)| exit.is_none_or(|exit| exit.open));
    let nearest = wanted.min_by_key(|(prop, _)| prop.distance_squared(player.tile()));
    if let Some((goal, exit)) = nearest
        .filter(|(goal, _)| mode.is_for_playing() && !view.clear_area().contains(centre_of(goal.0)))
    {
        let way = (centre_of(goal.0) - from).normalize_or_zero();
        let colour = if exit.is_some() { palette::TEAL } else { palette::GOLD };
        batch.turned(Cell::POINTER, from + way * 1.5, way * 0.8, colour);
    }
}

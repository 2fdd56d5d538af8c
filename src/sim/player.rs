//! The player: walking, dashing, and what they have left.

use bevy::prelude::*;

use super::{EventKind, GameEvent, Round, level::InLevel};
use crate::{
    chase::{Body, ChaseGrid, ChaseTarget, centre_of},
    nav::Grid,
};

/// The share of the way to the wanted velocity that one step covers.
const GRIP: f32 = 0.55;
/// In tiles a second.
const DASH_SPEED: f32 = 19.0;
/// In seconds.
const DASH_TIME: f32 = 0.17;
/// A press this many seconds before a cooldown ends still counts.
const EARLY_PRESS: f32 = 0.15;
/// Running at a wall this far off the middle of the tile, towards a gap, slides the player in.
const GAP_HINT: f32 = 0.08;

/// What the player asks for. A press stays set until a fixed step has seen it.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq)]
pub struct Controls {
    /// Which way to walk, in tile space. Only the direction counts.
    pub direction: Vec2,
    /// Dash.
    pub dash: bool,
    /// Slam the nearest door.
    pub door: bool,
    /// Drop a lure.
    pub lure: bool,
}

/// The wait between two uses of an ability.
#[derive(Clone, Copy, Debug)]
pub struct Cooldown {
    seconds: f32,
    left: f32,
}

impl Cooldown {
    const fn new(seconds: f32) -> Self {
        Self { seconds, left: 0.0 }
    }

    /// From 0, just used, to 1, ready.
    pub fn readiness(self) -> f32 {
        1.0 - self.left / self.seconds
    }

    /// Takes the press and starts the wait, if the ability is ready.
    pub(super) fn fire(&mut self, pressed: &mut bool) -> bool {
        let fires = *pressed && self.left == 0.0;
        if fires {
            self.left = self.seconds;
        }
        *pressed &= self.left <= EARLY_PRESS;
        fires
    }
}

/// The one whom everybody chases.
#[derive(Component, Clone, Debug)]
#[require(InLevel, ChaseTarget)]
pub struct Player {
    /// Hits that they can still take.
    pub hearts: u8,
    /// The way they last walked.
    pub facing: Vec2,
    /// Seconds of safety left after a hit.
    pub safe: f32,
    /// Seconds left of the current dash.
    pub dashing: f32,
    /// The wait for the next dash.
    pub dash: Cooldown,
    /// The wait for the next lure.
    pub lure: Cooldown,
}

impl Player {
    /// Hearts at the start.
    pub const HEARTS: u8 = 3;
    /// Walking speed over floor, in tiles a second.
    pub const SPEED: f32 = 6.0;
}

impl Default for Player {
    fn default() -> Self {
        Self {
            hearts: Self::HEARTS,
            facing: Vec2::Y,
            safe: 0.0,
            dashing: 0.0,
            dash: Cooldown::new(1.4),
            lure: Cooldown::new(9.0),
        }
    }
}

pub(super) fn dash(
    mut controls: ResMut<Controls>,
    player: Single<(&mut Player, &Body)>,
    mut events: MessageWriter<GameEvent>,
) {
    let (mut player, body) = player.into_inner();
    if player.dash.fire(&mut controls.dash) {
        player.dashing = DASH_TIME;
        events.write(EventKind::Dashed.at(body.position));
    }
}

pub(super) fn walk(
    time: Res<Time>,
    grid: Res<ChaseGrid>,
    controls: Res<Controls>,
    round: Res<Round>,
    player: Single<(&mut Player, &mut Body)>,
) {
    let (player, mut body) = player.into_inner();
    let (player, seconds) = (player.into_inner(), time.delta_secs());
    let direction = controls.direction.try_normalize().filter(|_| round.outcome.is_none());
    player.facing = direction.unwrap_or(player.facing);
    let speed = match direction {
        _ if player.dashing > 0.0 => DASH_SPEED,
        Some(_) => Player::SPEED,
        None => 0.0,
    };
    let weight = f32::from(grid.get(body.tile()).weight().max(1));
    let wanted = into_gap(&grid, &body, player.facing) * speed / weight;
    body.accelerate(wanted, GRIP);
    body.slide(&grid, seconds);

    for left in
        [&mut player.safe, &mut player.dashing, &mut player.dash.left, &mut player.lure.left]
    {
        *left = (*left - seconds).max(0.0);
    }
}

/// Bends a straight run that would just miss a gap, so that it goes in.
fn into_gap(grid: &Grid, body: &Body, direction: Vec2) -> Vec2 {
    let (tile, offset) = (body.tile(), body.position - centre_of(body.tile()));
    let is_open = |step: Vec2| grid.is_open(tile.offset(step.x as i32, step.y as i32));
    let aside = offset.reject_from_normalized(direction);
    let side = aside.normalize_or_zero().round();
    let misses = direction.abs().max_element() == 1.0
        && aside.length() > GAP_HINT
        && offset.dot(direction) > 0.0
        && !is_open(direction);
    if misses && is_open(side) && is_open(side + direction) {
        (side * 2.0 + direction).normalize()
    } else {
        direction
    }
}

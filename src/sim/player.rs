//! The player: walking, dashing, and what they have left.

use bevy::prelude::*;

use super::{
    EventKind, GameEvent, Level, Round, Upgrade, Upgrades, damage::PlayerHit, level::InLevel,
};
use crate::{
    chase::{Body, ChaseGrid, ChaseTarget, centre_of, tile_at},
    map::{CHASM, PEN, WALKER, WATER},
    nav::{Ground, Profile, Terrain},
};

/// The share of the way to the wanted velocity that one step covers.
const GRIP: f32 = 0.55;
/// In tiles a second.
const DASH_SPEED: f32 = 19.0;
/// In seconds.
const DASH_TIME: f32 = 0.17;
/// A dash carries the player over a chasm for this many seconds, which is enough for three tiles.
const LEAP_TIME: f32 = 0.27;
/// What each level of [`Upgrade::Boots`] adds to the walking speed, in tiles a second.
const BOOTS_SPEED: f32 = 0.6;
/// How much faster an ability recovers with each level of its upgrade.
const QUICKER: f32 = 0.45;
/// A press this many seconds before a cooldown ends still counts.
const EARLY_PRESS: f32 = 0.15;
/// Running at a wall this far off the middle of the tile, towards a gap, slides the player in.
const GAP_HINT: f32 = 0.08;

/// What the player asks for. A press stays set until a fixed step has seen it.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq)]
pub struct Controls {
    /// Which way to walk, in tile space. A length of 1 or more is full speed.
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
    /// Seconds left of a power gem.
    pub power: f32,
    /// Seconds left in the air, where nothing can hurt them.
    pub(super) airborne: f32,
    /// Where they last stood on ground that cannot fall.
    footing: Vec2,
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
    /// What the ground costs them. They wade faster than a hunter does.
    pub const ON_FOOT: Profile = WALKER.with_cost(WATER, 2).forbidding(PEN);
    /// The same in a dash.
    pub const LEAPING: Profile = Self::ON_FOOT.with_cost(CHASM, 1);
}

impl Default for Player {
    fn default() -> Self {
        Self {
            hearts: Self::HEARTS,
            facing: Vec2::Y,
            safe: 0.0,
            dashing: 0.0,
            power: 0.0,
            airborne: 0.0,
            footing: Vec2::ZERO,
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
        player.airborne = LEAP_TIME;
        events.write(EventKind::Dashed.at(body.position));
    }
}

pub(super) fn walk(
    (time, grid, level): (Res<Time>, Res<ChaseGrid>, Res<Level>),
    (controls, round, upgrades): (Res<Controls>, Res<Round>, Res<Upgrades>),
    player: Single<(&mut Player, &mut Body)>,
    (mut hits, mut events): (MessageWriter<PlayerHit>, MessageWriter<GameEvent>),
) {
    let (player, mut body) = player.into_inner();
    let (player, seconds) = (player.into_inner(), time.delta_secs());
    let ground = grid.get(body.tile());
    if ground == CHASM && player.airborne == 0.0 && level.is_footing(&grid, tile_at(player.footing))
    {
        events.write(EventKind::Fell.at(body.position));
        hits.write(PlayerHit);
        *body = Body::at(player.footing);
    } else if level.is_footing(&grid, body.tile()) {
        player.footing = body.position;
    }

    let mut profile = if player.airborne > 0.0 { Player::LEAPING } else { Player::ON_FOOT };
    if upgrades.has(Upgrade::Flippers) {
        profile = profile.with_cost(WATER, 1).with_cost(Ground::Mud, 1);
    }
    let terrain = grid.terrain(profile);
    let direction = controls.direction.try_normalize().filter(|_| round.outcome.is_none());
    player.facing = direction.unwrap_or(player.facing);
    let speed = match direction {
        _ if player.dashing > 0.0 => DASH_SPEED,
        Some(_) => {
            let full = Player::SPEED + BOOTS_SPEED * upgrades.level(Upgrade::Boots);
            full * controls.direction.length().min(1.0)
        }
        None => 0.0,
    };
    let cost = f32::from(terrain.cost(body.tile()).unwrap_or(1));
    let wanted = into_gap(terrain, &body, player.facing) * speed / cost;
    body.accelerate(wanted, GRIP);
    body.slide_on(terrain, seconds);
    if ground != WATER && grid.get(body.tile()) == WATER {
        events.write(EventKind::Splashed.at(body.position));
    }

    let quicker = |upgrade| 1.0 + QUICKER * upgrades.level(upgrade);
    for (left, rate) in [
        (&mut player.safe, 1.0),
        (&mut player.dashing, 1.0),
        (&mut player.airborne, 1.0),
        (&mut player.power, 1.0),
        (&mut player.dash.left, quicker(Upgrade::QuickDash)),
        (&mut player.lure.left, quicker(Upgrade::QuickLure)),
    ] {
        *left = (*left - rate * seconds).max(0.0);
    }
}

/// Bends a straight run that would just miss a gap, so that it goes in.
fn into_gap(terrain: Terrain, body: &Body, direction: Vec2) -> Vec2 {
    let (tile, offset) = (body.tile(), body.position - centre_of(body.tile()));
    let is_open = |step: Vec2| terrain.is_open(tile.offset(step.x as i32, step.y as i32));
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

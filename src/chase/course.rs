//! Where one chaser is heading next, and the velocity that takes it there through the crowd.

use bevy::prelude::*;

use super::{Body, Chaser, centre_of, crowd::Jostle};
use crate::nav::{Grid, Ground, Moves, Revision, Tile, Waypoint};

/// A chaser eases to a halt over this distance, in tiles, and stands that far from its goal.
const EASE: f32 = 0.2;
/// A marcher further than this from the middle of its lane walks back to it first, in tiles.
const LANE_SLACK: f32 = 0.1;
/// How fast a full shove moves a chaser, in tiles a second.
const SHOVE_SPEED: f32 = 5.0;
/// The shove from ahead at which a chaser gives way. Because they do not press on, a standing
/// crowd of any depth builds up no pressure.
const GIVE_WAY: f32 = 0.24;
/// Before a bend, a chaser that gives way keeps this share of its pace, so that a moving crowd
/// keeps moving. In a crush, or on the last straight, that would only pile them up.
const MOMENTUM: f32 = 1.0;
/// It also steps towards any room beside it, at up to this share of its speed.
const SIDESTEP: f32 = 0.7;
/// And it swings wide of the next bend, by up to this slope and at this share a step. Everyone's
/// cheapest route touches the corner, so without these three a horde would pass it in single file.
const WIDEST_SWING: f32 = 0.7;
const SWING_RATE: f32 = 0.1;

/// What a chaser last read from its route.
#[derive(Component, Clone, Copy, Default)]
pub(super) struct Course {
    /// Where it stood then, and on what.
    pub from: Tile,
    pub ground: Ground,
    /// The state of the grid in which it saw the same ground all round that tile.
    clear: Option<Revision>,
    /// Where it is heading.
    pub waypoint: Tile,
    /// Which way the route bends next: 1 clockwise, -1 anticlockwise, or 0.
    bend: i8,
    /// How far the crowd has made it swing wide of that bend, from 0 to 1.
    swing: f32,
    /// Which of the [`SharedSearches`](super::SharedSearches) it belongs to.
    pub group: u32,
    /// What that search's `changed` was then. `None` if it has not read from that one.
    pub read: Option<u16>,
    /// Whether the way to the waypoint passes through the very corner of a wall.
    pub squeezing: bool,
    /// Whether it has so little to react to that its heading can stand for a few steps.
    pub coasting: bool,
    /// Whether its own search, and not the shared one, sets the waypoint.
    pub own: bool,
}

impl Course {
    #[inline]
    pub fn aim(&mut self, grid: &Grid, moves: Moves, from: Tile, to: Waypoint) {
        (self.from, self.waypoint, self.bend) = (from, to.tile, to.bend);
        self.ground = grid.get(from);
        self.clear = grid.terrain(moves).is_plain(from).then(|| grid.revision());
        self.squeezing = moves == Moves::King
            && from.distance_squared(to.tile) == 2
            && !grid.terrain(Moves::Eight).allows(from, to.tile);
    }

    #[inline]
    pub fn aimed(&self) -> (Tile, Waypoint) {
        (self.from, Waypoint { tile: self.waypoint, bend: self.bend })
    }

    /// The middle of a block of three tiles by three of one open ground, if it knows of one.
    #[inline]
    pub fn clearing(&self, grid: &Grid) -> Option<Tile> {
        (self.clear == Some(grid.revision())).then_some(self.from)
    }

    /// Whether what it read still serves on `tile`. The line to a waypoint is good for two
    /// steps, which a chaser can count on if nobody pushes it off that line.
    #[inline]
    pub fn serves(&self, grid: &Grid, tile: Tile) -> bool {
        let reach = if self.coasting && self.clearing(grid).is_some() { 2 } else { 0 };
        tile.distance_squared(self.from) <= reach
    }

    /// The corner between this tile and the waypoint.
    pub fn gap(&self) -> Vec2 {
        centre_of(self.from).midpoint(centre_of(self.waypoint))
    }

    /// The way to walk: 1 long, or less when easing to a halt.
    #[inline]
    pub fn wish(&self, moves: Moves, body: &Body) -> Vec2 {
        let to_waypoint = centre_of(self.waypoint) - body.position;
        if self.waypoint == self.from {
            approach(to_waypoint)
        } else if self.squeezing {
            (self.gap() - body.position).normalize_or(to_waypoint.normalize_or_zero())
        } else if moves == Moves::Four {
            let forward = centre_of(self.waypoint) - centre_of(self.from);
            let aside = to_waypoint - forward * to_waypoint.dot(forward);
            let in_lane = aside.length_squared() < LANE_SLACK * LANE_SLACK;
            if in_lane { forward } else { aside.normalize_or_zero() }
        } else {
            let outwards = -f32::from(self.bend) * self.swing * WIDEST_SWING;
            (to_waypoint + to_waypoint.perp() * outwards).normalize_or_zero()
        }
    }

    /// The velocity over floor of a chaser with this `wish`, for the next `turns` steps of `seconds`.
    #[inline]
    pub fn velocity(
        &mut self,
        chaser: &Chaser,
        body: &Body,
        wish: Vec2,
        jostle: Jostle,
        seconds: f32,
        turns: u32,
    ) -> Vec2 {
        let wish = match chaser.moves {
            // A diagonal step costs a king no more than a straight one, so it takes no longer.
            Moves::King if wish != Vec2::ZERO => wish * wish.length() / wish.abs().max_element(),
            // Two marchers cannot both have the middle of the lane.
            Moves::Four if jostle.blocked > 0.0 && self.waypoint != self.from => {
                (centre_of(self.waypoint) - body.position).normalize_or_zero()
            }
            _ => wish,
        };
        let yielding = (jostle.blocked / GIVE_WAY).min(1.0);
        // A swing that has all but died away is dropped, before it becomes a slow subnormal float.
        self.swing =
            if yielding + self.swing > 0.01 { self.swing.lerp(yielding, SWING_RATE) } else { 0.0 };
        if jostle.push == Vec2::ZERO {
            return wish * chaser.speed;
        }

        let pace = ((body.position - body.previous).dot(wish) / seconds).max(0.0).min(chaser.speed);
        let momentum = MOMENTUM
            * f32::from(self.bend != 0)
            * (2.0 - jostle.blocked / GIVE_WAY).clamp(0.0, 1.0);
        let aside =
            (jostle.push.dot(wish.perp()) / GIVE_WAY).clamp(-1.0, 1.0) * SIDESTEP * chaser.speed;
        // A decision that stands for several steps must be gentler, or the crowd would shake.
        let blocked_drive = (wish * pace * momentum + wish.perp() * aside) / turns as f32;
        let drive = (wish * chaser.speed).lerp(blocked_drive, yielding);
        (drive + jostle.push * SHOVE_SPEED).clamp_length_max(chaser.speed * wish.length().max(1.0))
    }
}

/// The way along `offset`, fading to nothing just short of its end.
pub(super) fn approach(offset: Vec2) -> Vec2 {
    offset.normalize_or_zero() * (offset.length() / EASE - 1.0).clamp(0.0, 1.0)
}

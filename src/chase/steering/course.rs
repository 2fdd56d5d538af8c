//! Path following: where one chaser is heading next, and the way it would walk if it were alone.

use bevy::prelude::*;

use super::avoidance::Avoidance;
use crate::{
    chase::{ChaseStatus, centre_of},
    nav::{Moves, Terrain, Tile, Waypoint},
};

/// A chaser eases to a halt over this distance, in tiles.
const EASE: f32 = 0.2;
/// It stands, rather than walk at less than this share of its speed.
const LEAST_EASED: f32 = 0.02;
/// A marcher further than this from the middle of its lane walks back to it first, in tiles.
const LANE_SLACK: f32 = 0.1;
/// The line to a waypoint is known to be free for this many tiles.
const FREE_AHEAD: f32 = 2.0;
/// The tiles to a waypoint that is far off, and those that may be walked towards it on trust.
const LONG_LEG: u64 = 8;
const TRUSTED: u64 = 4;

/// What a chaser last read from its route. Tiles are those of its anchor.
#[derive(Component, Clone, Copy)]
pub(in crate::chase) struct Course {
    /// Where it stood then.
    pub from: Tile,
    pub waypoint: Waypoint,
    /// The cost of the ground there.
    pub(super) cost: u8,
    /// Whether it saw that cost all round.
    pub(super) is_plain: bool,
    /// Whether that tile is closed to it.
    pub(super) is_buried: bool,
    /// Whether its route is so long that the target's every move does not matter.
    pub(super) is_far: bool,
    /// Whether the way to the waypoint passes through the very corner of a wall.
    pub(super) squeezing: bool,
    /// Whether nobody is near it and its waypoint is far off.
    pub(super) has_clear_run: bool,
    /// What the route says of it.
    pub(super) status: ChaseStatus,
    /// Whether the route, however old, ends short of the target.
    pub(super) cut_off: bool,
    /// The index and id of its [`Group`](crate::chase::search::Group).
    pub(super) group: (u32, u32),
    /// The version of that group's routes that it read, if it did.
    pub(super) read: Option<u32>,
    /// The last outcome that was triggered for it, and the hash of the goal that it was for.
    pub(super) announced: Option<(ChaseStatus, u32)>,
    pub(super) avoidance: Avoidance,
}

impl Default for Course {
    fn default() -> Self {
        Self {
            from: Tile::default(),
            waypoint: Tile::default().into(),
            cost: 1,
            is_plain: false,
            is_buried: false,
            is_far: false,
            squeezing: false,
            has_clear_run: false,
            status: ChaseStatus::Waiting,
            cut_off: false,
            group: (u32::MAX, 0),
            read: None,
            announced: None,
            avoidance: Avoidance::default(),
        }
    }
}

/// The way that a chaser would walk if it were alone.
#[derive(Clone, Copy)]
pub(super) struct Wish {
    /// 1 long, or less when easing to a halt.
    pub direction: Vec2,
    /// How far it may go that way before it must steer again, in tiles.
    pub room: f32,
}

impl Wish {
    pub const STAND: Self = Self { direction: Vec2::ZERO, room: FREE_AHEAD };

    /// Along `offset`, and no further than its end.
    #[inline]
    fn along(offset: Vec2) -> Self {
        let (direction, length) = offset.normalize_and_length();
        if length > 0.0 { Self { direction, room: length.min(FREE_AHEAD) } } else { Self::STAND }
    }

    /// Along `offset`, easing to a halt so far `short` of its end.
    #[inline]
    pub fn arrive(offset: Vec2, short: f32) -> Self {
        let (direction, length) = offset.normalize_and_length();
        let share = ((length - short) / EASE).min(1.0);
        if share > LEAST_EASED {
            Self { direction: direction * share, room: (length - short).min(FREE_AHEAD) }
        } else {
            Self::STAND
        }
    }
}

impl Course {
    /// Makes it read its route afresh.
    pub fn forget_route(&mut self) {
        self.read = None;
        self.cut_off = false;
        self.is_far = false;
    }

    #[inline]
    pub(super) fn aim(&mut self, terrain: Terrain, from: Tile, to: Waypoint) {
        self.from = from;
        self.waypoint = to;
        let cost = terrain.cost(from);
        self.cost = cost.unwrap_or(1);
        self.is_buried = cost.is_none();
        self.is_plain = terrain.is_plain(from);

        let is_open = |x, y| terrain.is_open(Tile::new(x, y));
        self.squeezing = terrain.profile().moves() == Moves::King
            && from.distance_squared(to.tile) == 2
            && !(is_open(from.x, to.tile.y) && is_open(to.tile.x, from.y));
    }

    /// Whether it has no further tile to go to.
    #[inline]
    pub(super) fn is_at_end(&self) -> bool {
        self.waypoint.tile == self.from
    }

    /// Whether what it read still serves on `tile`, away from walls. The line to a waypoint is
    /// good for two steps, which a chaser can count on if nobody pushes it off that line. One of a
    /// vast horde that is far from its target goes further on trust.
    #[inline(always)]
    pub(super) fn serves(&self, terrain: Terrain, tile: Tile, is_vast: bool) -> bool {
        let is_trusted = is_vast && self.is_far && self.has_long_leg();
        let reach = if is_trusted { TRUSTED.pow(2) } else { 2 * u64::from(self.has_clear_run) };
        let is_in_open = || self.is_plain && terrain.is_plain(tile);
        tile == self.from || tile.distance_squared(self.from) <= reach && is_in_open()
    }

    /// Whether its waypoint is far off.
    #[inline]
    pub(super) fn has_long_leg(&self) -> bool {
        self.from.distance_squared(self.waypoint.tile) > LONG_LEG.pow(2)
    }

    /// The way from `anchor` to the waypoint.
    #[inline(always)]
    pub(super) fn wish(&self, moves: Moves, anchor: Vec2) -> Wish {
        let waypoint = centre_of(self.waypoint.tile);
        let to_waypoint = waypoint - anchor;
        if self.is_at_end() {
            Wish::arrive(to_waypoint, EASE)
        } else if self.squeezing {
            let to_gap = centre_of(self.from).midpoint(waypoint) - anchor;
            Wish { direction: to_gap.normalize_or(to_waypoint.normalize_or_zero()), room: 1.0 }
        } else if moves == Moves::Four && !self.avoidance.is_crowded {
            // In a crowd they cannot all have the middle of the lane.
            let forward = (waypoint - centre_of(self.from)).normalize();
            let ahead = forward * to_waypoint.dot(forward);
            let aside = to_waypoint - ahead;
            Wish::along(if aside.length_squared() < LANE_SLACK.powi(2) { ahead } else { aside })
        } else {
            let outwards = -f32::from(self.waypoint.bend) * self.avoidance.swing();
            Wish::along(to_waypoint + to_waypoint.perp() * outwards)
        }
    }
}

//! Path following: where one chaser is heading next, and the way it would walk if it were alone.

use bevy::prelude::*;

use super::avoidance::Avoidance;
use crate::{
    chase::{ChaseStatus, centre_of},
    nav::{Moves, Revision, Terrain, Tile, Waypoint},
};

/// A chaser eases to a halt over this distance, in tiles.
const EASE: f32 = 0.2;
/// It stands, rather than walk at less than this share of its speed.
const LEAST_EASED: f32 = 0.02;
/// A marcher further than this from the middle of its lane walks back to it first, in tiles.
const LANE_SLACK: f32 = 0.1;
/// The line to a waypoint is known to be free for this many tiles.
const FREE_AHEAD: f32 = 2.0;

/// What a chaser last read from its route. Tiles are those of its anchor.
#[derive(Component, Clone, Copy)]
pub(in crate::chase) struct Course {
    /// Where it stood then.
    pub from: Tile,
    pub waypoint: Waypoint,
    /// The cost of the ground there.
    pub(super) cost: u8,
    /// The state of the grid in which it saw that cost all round.
    pub(super) plain: Option<Revision>,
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
            plain: None,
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
    }

    #[inline]
    pub(super) fn aim(&mut self, terrain: Terrain, from: Tile, to: Waypoint) {
        self.from = from;
        self.waypoint = to;
        self.cost = terrain.cost(from).unwrap_or(1);
        self.plain = terrain.is_plain(from).then(|| terrain.grid().revision());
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

    /// Whether what it read still serves on `tile`. The line to a waypoint is good for two
    /// steps, which a chaser can count on if nobody pushes it off that line.
    #[inline]
    pub(super) fn serves(&self, revision: Revision, tile: Tile) -> bool {
        let reach = if self.has_clear_run && self.plain == Some(revision) { 2 } else { 0 };
        tile.distance_squared(self.from) <= reach
    }

    /// The way from `anchor` to the waypoint.
    #[inline]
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

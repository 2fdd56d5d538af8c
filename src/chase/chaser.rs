//! A chaser: what it is, and what a game reads back from it.

use std::ops::Range;

use bevy::{ecs::query::QueryData, prelude::*};

use super::{
    Body, Flee, Radius, crowd::Member, movement::Footing, search::Key, steering::Course,
    transform::Synced,
};
use crate::nav::{Ground, Moves, Profile};

/// Chases a [`ChaseTarget`](super::ChaseTarget). Chasers with the same target, rule,
/// [`TerrainCosts`] and [size](Radius::size) share one search.
///
/// Any field may be changed at any time.
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq)]
#[reflect(Component, Default)]
#[require(Body, Synced, Course, Footing, Member, Heading, Facing, ChaseStatus)]
#[doc(alias = "agent")]
pub struct Chaser {
    /// Whom to chase: a target, or an entity with several [`Targets`](super::Targets).
    #[entities]
    pub target: Entity,
    /// Which steps it can take.
    #[reflect(remote = super::reflect::MovesReflect)]
    pub moves: Moves,
    /// The route cost it covers in a second: tiles a second, over floor. Less than 0 counts as 0.
    pub speed: f32,
}

impl Chaser {
    /// Chases `target` in eight directions, at 4 tiles a second.
    pub fn new(target: Entity) -> Self {
        Self { target, moves: Moves::Eight, speed: 4.0 }
    }
}

impl Default for Chaser {
    /// A chaser with no target, which goes where its [`OwnSearch`](super::OwnSearch) says.
    fn default() -> Self {
        Self::new(Entity::PLACEHOLDER)
    }
}

/// What each kind of [`Ground`] costs a chaser. Its speed is divided by the cost under it.
///
/// ```
/// use wassa::{chase::TerrainCosts, nav::Ground};
///
/// const WATER: Ground = Ground::new(3);
/// const LAVA: Ground = Ground::new(4);
/// const WALKER: TerrainCosts = TerrainCosts::new().with_cost(WATER, 5).forbidding(LAVA);
/// ```
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[reflect(opaque, Component, Default, Clone, Debug)]
pub struct TerrainCosts(Profile);

impl TerrainCosts {
    /// The costs of a chaser without this component: mud is 3, walls are closed, and the rest is 1.
    pub const fn new() -> Self {
        Self(Profile::new(Moves::Eight))
    }

    /// Opens `ground` at this `cost`.
    ///
    /// # Panics
    ///
    /// Unless the cost is from 1 to 15.
    pub const fn with_cost(self, ground: Ground, cost: u8) -> Self {
        Self(self.0.with_cost(ground, cost))
    }

    /// Closes `ground`.
    pub const fn forbidding(self, ground: Ground) -> Self {
        Self(self.0.forbidding(ground))
    }

    /// The profile of a body one tile wide with these costs and this rule.
    pub const fn profile(self, moves: Moves) -> Profile {
        self.0.with_moves(moves)
    }
}

impl From<Profile> for TerrainCosts {
    /// Takes the profile's costs, and not its rule or size.
    fn from(profile: Profile) -> Self {
        Self(profile.with_moves(Moves::Eight).with_size(1))
    }
}

/// What decides where a body can stand.
#[derive(QueryData)]
#[query_data(contiguous(all))]
pub(super) struct Build {
    costs: Option<&'static TerrainCosts>,
    radius: Option<&'static Radius>,
}

impl<'w, 's> BuildContiguousItem<'w, 's> {
    #[inline(always)]
    pub fn row(&self, row: usize) -> BuildItem<'w, 's> {
        let costs = self.costs.map(|costs| &costs[row]);
        BuildItem { costs, radius: self.radius.map(|radii| &radii[row]) }
    }
}

impl BuildItem<'_, '_> {
    #[inline]
    pub fn radius(&self) -> f32 {
        self.radius.map_or(Radius::USUAL, |radius| radius.get())
    }

    #[inline]
    pub fn profile(&self, moves: Moves) -> Profile {
        let profile = self.costs.unwrap_or(&const { TerrainCosts::new() }).profile(moves);
        self.radius.map_or(profile, |radius| profile.with_size(radius.size()))
    }
}

/// All that decides which routes a chaser takes.
#[derive(QueryData)]
#[query_data(contiguous(all))]
pub(super) struct Traits {
    pub chaser: &'static Chaser,
    pub build: Build,
    pub flee: Option<&'static Flee>,
}

impl<'w, 's> TraitsContiguousItem<'w, 's> {
    #[inline(always)]
    pub fn row(&self, row: usize) -> TraitsItem<'w, 's> {
        let flee = self.flee.map(|flee| &flee[row]);
        TraitsItem { chaser: &self.chaser[row], build: self.build.row(row), flee }
    }

    /// The table, in runs of rows that have one [`Key`].
    pub fn runs(&self) -> impl Iterator<Item = Range<usize>> {
        fn holds<T: PartialEq>(column: Option<&[T]>, row: usize) -> bool {
            column.is_none_or(|column| column[row] == column[row - 1])
        }
        let (chasers, build, mut first) = (self.chaser, &self.build, 0);
        let ends = (1..chasers.len()).filter(move |&row| {
            let [last, this] = [row - 1, row].map(|row| (chasers[row].target, chasers[row].moves));
            !(last == this
                && holds(build.costs, row)
                && holds(build.radius, row)
                && holds(self.flee, row))
        });
        let last = Some(chasers.len()).filter(|&end| end > 0);
        ends.chain(last).map(move |end| std::mem::replace(&mut first, end)..end)
    }
}

impl TraitsItem<'_, '_> {
    /// The speed, where NaN is 0.
    #[inline]
    pub fn speed(&self) -> f32 {
        if self.chaser.speed > 0.0 { self.chaser.speed } else { 0.0 }
    }

    #[inline]
    pub fn profile(&self) -> Profile {
        self.build.profile(self.chaser.moves)
    }

    /// Names the search that it shares.
    #[inline]
    pub fn key(&self) -> Key {
        Key { target: self.chaser.target, profile: self.profile(), flee: self.flee.copied() }
    }
}

/// Leaves a chaser's movement to the game, which reads its [`Heading`] and moves its `Transform`.
#[derive(Component, Reflect, Clone, Copy, Debug, Default)]
#[reflect(Component, Default)]
pub struct ManualMovement;

/// The velocity that a chaser wants, in tile space, with the ground and the crowd allowed for.
///
/// For world units, multiply it by [`ChaseGrid::world_per_tile`](super::ChaseGrid::world_per_tile),
/// or on any plane pass it through [`ChaseGrid::tiles_to_world`](super::ChaseGrid::tiles_to_world).
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq, Deref)]
#[reflect(Component, Default)]
#[doc(alias = "desired velocity")]
pub struct Heading(pub Vec2);

/// Which way a chaser looks, as a unit vector in tile space. It follows the route and ignores the
/// crowd, so it is steady enough to pick a sprite by.
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq, Deref)]
#[reflect(Component, Default)]
pub struct Facing(pub Vec2);

impl Default for Facing {
    fn default() -> Self {
        Self(Vec2::Y)
    }
}

/// What a chaser is doing.
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[reflect(Component, Default)]
pub enum ChaseStatus {
    /// Standing until a search reaches it.
    #[default]
    Waiting,
    /// Standing, because a wall has appeared on its route, until a search finds another.
    Blocked,
    /// Following an older route while the search catches up.
    Stale,
    /// Following a cheapest route to where its goal now is.
    Chasing,
    /// Touching its target, at its [`OwnSearch::goal`](super::OwnSearch::goal), or as near as its
    /// [`StopAt`](super::StopAt) asks.
    Arrived,
    /// Unable to reach its target, and going to the nearest tile that it can reach, or there.
    CutOff,
    /// Standing, because its target is gone or is not a [`ChaseTarget`](super::ChaseTarget).
    NoTarget,
    /// Standing, because no route leads to its [`OwnSearch::goal`](super::OwnSearch::goal).
    Unreachable,
    /// Standing, because it has an [`IdleUntil`](super::IdleUntil).
    Idle,
    /// Running from its target, or as safe from it as it can get.
    Fleeing,
    /// Under a [`Knockback`](super::Knockback) or a [`Stun`](super::Stun).
    Stunned,
}

/// Triggered when a chaser has [`Arrived`](ChaseStatus::Arrived). Being jostled in and out of touch
/// does not repeat it.
#[derive(EntityEvent, Clone, Copy, Debug)]
pub struct GoalReached {
    /// The chaser.
    pub entity: Entity,
}

/// Triggered when a chaser learns that it is [`CutOff`](ChaseStatus::CutOff), or that its goal is
/// [`Unreachable`](ChaseStatus::Unreachable).
#[derive(EntityEvent, Clone, Copy, Debug)]
pub struct GoalUnreachable {
    /// The chaser.
    pub entity: Entity,
}

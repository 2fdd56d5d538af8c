//! From a route to a velocity: a constant-time read for each chaser.

use bevy::prelude::*;

use super::{
    Body, ChaseGrid, ChaseStats, ChaseStatus, ChaseTarget, Chaser, Heading, OwnSearch,
    SharedSearches,
    course::{Course, approach},
    crowd::{Crowd, Ticket},
    own_search::OwnSearches,
    parallel,
    shared_search::Group,
    tile_at,
};
use crate::nav::{Grid, Moves, Tile};

/// A chaser this near its target has arrived, in tiles.
const TOUCH: f32 = 0.6;
/// Within this many tiles and with nothing between, it heads for the target itself.
const SIGHT: u32 = 3;
/// In a horde larger than this, each chaser steers on every other step; at twice this, on every
/// third. It then looks for a newer route only as it moves on or, if standing, once in so many turns.
const VAST: u32 = 30_000;
const MOST_TURNS: u32 = 3;
const STANDING_TURNS: u32 = 12;
/// A chaser with nobody near it and a waypoint this many tiles off also steers on every third step,
/// if it covers less than so much of a tile meanwhile.
const CLEAR_AHEAD: u64 = 8;
const LONGEST_COAST: f32 = 0.4;
/// Fixed steps for which a chaser keeps one quirk.
const QUIRK_STEPS: u32 = 64;

/// Sets the course of each chaser with a search of its own, and asks for the routes they lack.
pub(super) fn follow_own_routes(
    grid: Res<ChaseGrid>,
    stats: Res<ChaseStats>,
    mut searches: ResMut<OwnSearches>,
    mut chasers: Query<(Entity, &Chaser, &Body, &mut OwnSearch, &mut Course, &mut ChaseStatus)>,
    targets: Query<&Body, With<ChaseTarget>>,
) {
    for (entity, chaser, body, mut own, mut course, mut status) in &mut chasers {
        let Ok(target) = targets.get(chaser.target) else { continue };
        let (own, tile) = (&mut *own, body.tile());
        course.own = own.answered.is_none() || own.cursor.is_some();
        let next = own.cursor.and_then(|cursor| own.route.furthest_in_reach(&grid, cursor, tile));
        let lost = own.cursor.is_some() && next.is_none();
        let stale = own.answered != Some(own.question(&grid, chaser, target));
        if lost || stale {
            searches.request(entity, own, stats.next_frame());
        }
        if course.own {
            (own.cursor, course.read) = (next.or(own.cursor), None);
            course.aim(&grid, chaser.moves, tile, next.map_or(tile, |next| next.tile).into());
            status.set_if_neq(match next {
                None if lost => ChaseStatus::Blocked,
                None => ChaseStatus::Waiting,
                Some(_) if own.goal.is_none() && touches(body, target.position) => {
                    ChaseStatus::Arrived
                }
                Some(_) if stale => ChaseStatus::Stale,
                Some(_) => ChaseStatus::Chasing,
            });
        }
    }
}

pub(super) fn steer(
    time: Res<Time>,
    grid: Res<ChaseGrid>,
    shared: Res<SharedSearches>,
    crowd: Res<Crowd>,
    mut chasers: Query<(
        Entity,
        &Chaser,
        &Body,
        &Ticket,
        &mut Course,
        &mut ChaseStatus,
        &mut Heading,
    )>,
    targets: Query<(), With<ChaseTarget>>,
    mut step: Local<u32>,
) {
    *step = step.wrapping_add(1);
    let scene = Scene {
        grid: &grid,
        shared: &shared,
        crowd: &crowd,
        is_target: &|entity| targets.contains(entity),
        seconds: time.delta_secs(),
        step: *step,
        turns: (1 + chasers.count() as u32 / VAST).min(MOST_TURNS),
    };
    parallel::for_each(
        &mut chasers,
        |(entity, chaser, body, &ticket, mut course, status, mut heading)| {
            if scene.is_turn_of(ticket, &course) {
                let course = course.bypass_change_detection();
                heading.0 = scene.steer(entity, chaser, body, ticket, course, status);
            }
        },
    );
}

/// What every chaser sees in one fixed step.
struct Scene<'a> {
    grid: &'a Grid,
    shared: &'a SharedSearches,
    crowd: &'a Crowd,
    is_target: &'a (dyn Fn(Entity) -> bool + Sync),
    seconds: f32,
    step: u32,
    /// A chaser that is not coasting steers once in so many steps.
    turns: u32,
}

impl Scene<'_> {
    /// The step as this chaser counts it. Neighbours in memory agree, which spares cache lines.
    #[inline]
    fn step_of(&self, ticket: Ticket) -> u32 {
        self.step.wrapping_add(ticket.0 / 64)
    }

    #[inline]
    fn is_turn_of(&self, ticket: Ticket, course: &Course) -> bool {
        let turns = if course.coasting { MOST_TURNS } else { self.turns };
        // Every chaser asks, and only division by a constant is cheap.
        let divides = |these| turns == these && self.step_of(ticket).is_multiple_of(these);
        course.squeezing || (1..=MOST_TURNS).any(divides)
    }

    /// One chaser's new [`Heading`]. Kept out of the loop, which most chasers only pass through.
    #[inline(never)]
    fn steer(
        &self,
        entity: Entity,
        chaser: &Chaser,
        body: &Body,
        ticket: Ticket,
        course: &mut Course,
        mut status: Mut<ChaseStatus>,
    ) -> Vec2 {
        let wish = if let Some(group) = self.shared.group(course.group, chaser) {
            if !course.own && self.must_read(group, body, ticket, course, *status) {
                status.set_if_neq(read_shared_route(self.grid, group, body, course));
            }
            self.wish(group, chaser.moves, body, course)
        } else {
            let exists = (self.is_target)(chaser.target);
            status.set_if_neq(if exists { ChaseStatus::Waiting } else { ChaseStatus::NoTarget });
            course.squeezing = false;
            Vec2::ZERO
        };
        let quirk = quirk(entity.index_u32(), self.step);
        let jostle = self.crowd.jostle(body.position, ticket, wish, quirk);
        course.coasting = jostle.push == Vec2::ZERO
            && *status == ChaseStatus::Chasing
            && chaser.speed * self.seconds * (MOST_TURNS as f32) < LONGEST_COAST
            && body.tile().distance_squared(course.waypoint) > CLEAR_AHEAD.pow(2);
        let velocity = course.velocity(chaser, body, wish, jostle, self.seconds, self.turns);
        velocity / f32::from(course.ground.weight().max(1))
    }

    /// Whether it is time for a chaser to read its shared route again.
    #[inline]
    fn must_read(
        &self,
        group: &Group,
        body: &Body,
        ticket: Ticket,
        course: &Course,
        status: ChaseStatus,
    ) -> bool {
        // By how far it has moved, for a new wall may hold it while it runs on.
        let standing = body.position.distance_squared(body.previous) < self.seconds.powi(2)
            && self.step_of(ticket).is_multiple_of(self.turns * STANDING_TURNS);
        let curious = self.turns == 1 || standing || status.wants_route() && group.current;
        !course.serves(self.grid, body.tile())
            || course.read.is_none_or(|read| read != group.changed && curious)
            || body.position.distance_squared(group.position) < 4.0 * TOUCH * TOUCH
            || status == ChaseStatus::Arrived
    }

    /// The way to walk: along the course, or straight at a target that is in sight.
    #[inline]
    fn wish(&self, group: &Group, moves: Moves, body: &Body, course: &mut Course) -> Vec2 {
        let target = tile_at(group.position);
        let last_leg = !course.own || course.waypoint == target;
        if last_leg && is_in_sight(self.grid, moves, body.tile(), target) {
            course.squeezing = false;
            approach(group.position - body.position)
        } else {
            course.wish(moves, body)
        }
    }
}

fn touches(body: &Body, target: Vec2) -> bool {
    body.position.distance_squared(target) < TOUCH * TOUCH
}

#[inline]
fn is_in_sight(grid: &Grid, moves: Moves, tile: Tile, target: Tile) -> bool {
    let reach = if moves == Moves::Four { 0 } else { SIGHT };
    tile.x.abs_diff(target.x).max(tile.y.abs_diff(target.y)) <= reach
        && grid.terrain(moves).is_even_between(tile, target)
}

#[inline(never)]
fn read_shared_route(grid: &Grid, group: &Group, body: &Body, course: &mut Course) -> ChaseStatus {
    let (field, tile) = (&group.field, body.tile());
    let guidance = field.guide(grid, tile, course.aimed());
    let waypoint = guidance.as_ref().and_then(|guidance| guidance.waypoint);
    course.read = Some(group.changed);
    course.aim(grid, field.moves(), tile, waypoint.unwrap_or(tile.into()));
    match guidance {
        None => ChaseStatus::Waiting,
        Some(_) if waypoint.is_none() => ChaseStatus::Blocked,
        Some(guidance) if !guidance.settled => ChaseStatus::Stale,
        Some(guidance) if guidance.cut_off => ChaseStatus::CutOff,
        Some(_) if touches(body, group.position) => ChaseStatus::Arrived,
        Some(_) => ChaseStatus::Chasing,
    }
}

/// A tiny offset that is different for each entity. It changes now and then, or chasers whose
/// quirks all pointed into one corner of the walls would hold each other there.
#[inline]
fn quirk(id: u32, step: u32) -> Vec2 {
    let bits = id.wrapping_add(step.wrapping_add(id) / QUIRK_STEPS).wrapping_mul(0x9E37_79B9);
    Vec2::new(f32::from((bits >> 16) as i16), f32::from((bits >> 4) as i16)) * 1e-6
}

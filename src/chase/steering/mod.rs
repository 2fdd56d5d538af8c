//! Steering: from a route to a velocity, in constant time for each chaser.
//!
//! A chaser reads a waypoint into its [course], forms an [intent], and bends that by [avoidance].
//! The [detail] says how often, and the loop over the [agent]s is apart from all that.

mod agent;
mod avoidance;
mod course;
mod detail;
mod intent;
mod own_route;

use std::sync::{Mutex, PoisonError};

use agent::{Agent, Agents};
use avoidance::Walker;
use bevy::prelude::*;
pub(super) use course::Course;
pub(super) use detail::{Detail, count_step};
use fearless_simd::Simd;
use intent::Intent;

use super::{
    ChaseGrid, ChaseStats,
    ChaseStatus::*,
    GoalReached, GoalUnreachable, Heading, OwnSearches, SharedSearches,
    collision::Collider,
    crowd::{Crowd, Queue},
    target::TargetShapes,
};
use crate::nav::{Grid, Moves};

/// About how far a chaser travels while it turns to a new heading, in tiles. Being a distance and
/// not a time, it lets fast chasers take the same bends as slow ones.
const TURNING_DISTANCE: f32 = 0.25;

/// Nobody queues behind a chaser slower than this, in tiles a second.
const CRAWL: f32 = 0.1;
/// The cosine of the least turn that changes a [`Facing`]: 10°.
const LEAST_TURN: f32 = 0.985;
/// A chaser that has been this many tiles short of its goal can arrive again.
const DEPARTURE: f32 = 1.0;

/// What a chaser has to tell the rest of the world, once all have steered.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Report {
    NeedsRoute,
    Reached,
    Unreachable,
}

/// What every chaser sees in one fixed step.
struct Steering<'a> {
    grid: &'a Grid,
    shared: &'a SharedSearches,
    own: &'a OwnSearches,
    targets: &'a TargetShapes<'a, 'a>,
    crowd: &'a Crowd,
    detail: &'a Detail,
    seconds: f32,
    reports: Mutex<Vec<(u32, Report, Entity)>>,
}

pub(super) fn steer(
    mut commands: Commands,
    (time, grid, stats): (Res<Time>, Res<ChaseGrid>, Res<ChaseStats>),
    (mut shared, mut own): (ResMut<SharedSearches>, ResMut<OwnSearches>),
    (crowd, detail): (Res<Crowd>, Res<Detail>),
    targets: TargetShapes,
    mut agents: Agents,
) {
    let steering = Steering {
        grid: &grid,
        shared: &shared,
        own: &own,
        targets: &targets,
        crowd: &crowd,
        detail: &detail,
        seconds: time.delta_secs(),
        reports: default(),
    };
    steering.steer_all(&mut agents);

    let mut reports = steering.reports.into_inner().unwrap_or_else(PoisonError::into_inner);
    // Threads report in any order, and a run must repeat exactly.
    reports.sort_unstable();
    for (_, report, entity) in reports {
        match report {
            Report::NeedsRoute => own.request(entity, stats.next_frame()),
            Report::Reached => commands.trigger(GoalReached { entity }),
            Report::Unreachable => commands.trigger(GoalUnreachable { entity }),
        }
    }
    for group in &mut shared.groups {
        group.superseded = false;
    }
}

impl Steering<'_> {
    fn report(&self, entity: Entity, report: Report) {
        let mut reports = self.reports.lock().unwrap_or_else(PoisonError::into_inner);
        reports.push((entity.index_u32(), report, entity));
    }

    #[inline(always)]
    fn steer<S: Simd>(&self, simd: S, mut agent: Agent) {
        let (terrain, phase) = (self.grid.terrain(agent.traits.profile()), agent.phase);
        let collider = Collider::new(terrain, agent.traits.build.radius());
        let intent = self.intent(&mut agent, collider);
        agent.status.set_if_neq(intent.status);
        self.announce(&mut agent, &intent);
        if is_new_facing(agent.facing.0, intent.look) {
            agent.facing.0 = intent.look.normalize();
        }

        let Agent { entity, traits, body, member, course, footing, heading, own, stop_at, .. } =
            &mut agent;
        let speed = traits.speed();
        let mut forward = intent.wish.direction;
        let jitter = jitter(entity.index_u32(), self.detail.step);
        let mut separation = self.crowd.separation(simd, **member, body.position, forward, jitter);
        if intent.status == Arrived && stop_at.is_some() {
            // It holds its distance, so that those behind must go round.
            let inwards = intent.look.normalize_or_zero();
            separation.push -= inwards * separation.push.dot(inwards).max(0.0);
        }
        member.queue = if speed < CRAWL { Queue::NONE } else { self.queue_of(&intent) };

        // A diagonal step costs a king no more than a straight one, so it takes no longer.
        let mut stretch = 1.0;
        if traits.chaser.moves == Moves::King && forward != Vec2::ZERO {
            stretch = forward.length() / forward.abs().max_element();
            forward *= stretch;
        }
        let squeezing = course.squeezing && !intent.is_direct;
        course.has_clear_run = separation.push == Vec2::ZERO && course.has_long_leg();
        let period = if squeezing || own.is_some() {
            1
        } else {
            self.detail.period_for(speed * self.seconds, course.has_clear_run)
        };
        let seconds = self.seconds * f32::from(period);
        let cost = f32::from(course.cost);
        let room = intent.wish.room * cost;
        let walker = Walker {
            forward,
            // No faster than leaves it time to turn.
            speed: if speed * stretch * seconds > room {
                room / (stretch * seconds)
            } else {
                speed
            },
            stretch,
            pace: (body.position - body.previous).dot(forward) * cost / self.seconds,
            nears_bend: course.waypoint.bend != 0,
            may_circle: intent.may_circle,
            period: f32::from(period),
            seconds,
        };
        let mut velocity = course.avoidance.velocity(&walker, &separation) * cost.recip();
        let has_way = course.from.distance_squared(course.waypoint.tile) > 2 && !intent.is_direct
            || course.is_far && room > 2.0 * speed * seconds;
        let must_watch = own.is_some() || intent.status == Arrived;
        let rests = !must_watch && self.detail.may_rest(phase, separation.is_blocked(), velocity);
        member.period = if rests {
            velocity = Vec2::ZERO;
            Detail::resting_period(member.period, heading.0 == Vec2::ZERO)
        } else if has_way {
            let is_alone = course.has_clear_run && course.is_far && course.is_plain;
            self.detail.cruising_period(
                period,
                speed * self.seconds,
                velocity - heading.0,
                is_alone,
            )
        } else {
            period
        };
        heading.set_if_neq(Heading(velocity));
        footing.agility = (speed.max(1.0) * self.seconds / TURNING_DISTANCE).min(1.0);
        footing.squeezing = squeezing;
        if course.is_buried {
            footing.clearing = None;
        }
    }

    /// What a chaser with this `intent` shows to those who may wait behind it.
    #[inline]
    fn queue_of(&self, intent: &Intent) -> Queue {
        let forward = match intent.status {
            Arrived => Vec2::ZERO,
            // Those who close on one target from opposite sides have no need to get past each other.
            Chasing | Stale if intent.is_direct => Vec2::ZERO,
            Chasing | Stale | CutOff => intent.wish.direction,
            Fleeing if intent.wish.direction != Vec2::ZERO => intent.wish.direction,
            _ => return Queue::NONE,
        };
        Queue::new(intent.goal, self.detail.epoch(), forward)
    }

    /// Reports an outcome once for each time that it comes about.
    #[inline(always)]
    fn announce(&self, agent: &mut Agent, intent: &Intent) {
        let announced = &mut agent.course.announced;
        let outcome = (intent.status, intent.goal);
        match (intent.status, *announced) {
            (Arrived | CutOff | Unreachable, last) if last != Some(outcome) => {
                *announced = Some(outcome);
                let report =
                    if intent.status == Arrived { Report::Reached } else { Report::Unreachable };
                self.report(agent.entity, report);
            }
            (_, Some((Arrived, _))) if intent.distance > DEPARTURE => *announced = None,
            (Chasing, Some((CutOff | Unreachable, _))) => *announced = None,
            _ => {}
        }
    }
}

/// Whether `look` differs enough from the unit vector `facing` to replace it.
#[inline]
fn is_new_facing(facing: Vec2, look: Vec2) -> bool {
    let along = look.dot(facing);
    along * along.abs() < LEAST_TURN.powi(2) * look.length_squared()
}

/// A tiny offset that is different for each entity. It changes now and then, or chasers whose
/// offsets all pointed into one corner of the walls would hold each other there.
#[inline]
fn jitter(id: u32, step: u32) -> Vec2 {
    const STEPS_KEPT: u32 = 64;
    let bits = id.wrapping_add(step.wrapping_add(id) / STEPS_KEPT).wrapping_mul(0x9E37_79B9);
    Vec2::new(f32::from((bits >> 16) as i16), f32::from((bits >> 4) as i16)) * 1e-6
}

//! Steering: from a route to a velocity, in constant time for each chaser.
//!
//! A chaser reads a waypoint into its [course], forms an [intent], and bends that by [avoidance].
//! The [detail] says how often.

mod avoidance;
mod course;
mod detail;
mod intent;
mod own_route;

use std::sync::{Mutex, PoisonError};

use avoidance::Walker;
use bevy::{ecs::query::QueryData, prelude::*};
pub(super) use course::Course;
pub(super) use detail::{Detail, count_step};
use intent::Intent;

use super::{
    Body, ChaseGrid, ChaseStats,
    ChaseStatus::{self, *},
    Facing, GoalReached, GoalUnreachable, Heading, IdleUntil, Knockback, OwnSearch, OwnSearches,
    SharedSearches, StopAt, Stun, centre_of,
    chaser::Traits,
    collision::Collider,
    crowd::{Crowd, Member, Queue},
    movement::{Clearing, Footing},
    parallel,
    target::TargetShapes,
};
use crate::nav::{Grid, Moves};

/// About how far a chaser travels while it turns to a new heading, in tiles. Being a distance and
/// not a time, it lets fast chasers take the same bends as slow ones.
const TURNING_DISTANCE: f32 = 0.25;
/// A chaser with nobody near it has a clear run if its waypoint is this many tiles off.
const CLEAR_RUN: u64 = 8;
/// Nobody queues behind a chaser slower than this, in tiles a second.
const CRAWL: f32 = 0.1;
/// The cosine of the least turn that changes a [`Facing`]: 10°.
const LEAST_TURN: f32 = 0.985;
/// A chaser that has been this many tiles short of its goal can arrive again.
const DEPARTURE: f32 = 1.0;

#[derive(QueryData)]
#[query_data(mutable)]
pub(super) struct Agent {
    entity: Entity,
    traits: Traits,
    body: &'static Body,
    stop_at: Option<&'static StopAt>,
    is_idle: Has<IdleUntil>,
    own: Option<&'static mut OwnSearch>,
    course: &'static mut Course,
    footing: &'static mut Footing,
    member: &'static mut Member,
    status: &'static mut ChaseStatus,
    heading: &'static mut Heading,
    facing: &'static mut Facing,
}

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
    mut agents: Query<Agent, (Without<Knockback>, Without<Stun>)>,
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
    let any_superseded = shared.groups.iter().any(|group| group.superseded);
    parallel::for_each(&mut agents, |mut agent| {
        let is_turn = detail.is_turn_of(agent.member.index, agent.footing.period);
        if any_superseded {
            steering.mark_stale(&mut agent, is_turn);
        }
        if is_turn {
            steering.steer(agent);
        }
    });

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

    /// Stops a chaser from calling its route cheapest, if its target or the grid has changed.
    #[inline]
    fn mark_stale(&self, agent: &mut AgentItem, is_turn: bool) {
        let group = self.shared.groups.get(agent.course.group.0 as usize);
        if matches!(agent.course.status, Chasing | CutOff) && group.is_some_and(|g| g.superseded) {
            agent.course.bypass_change_detection().status = Stale;
            if !is_turn && matches!(*agent.status, Chasing | CutOff) {
                *agent.status = Stale;
            }
        }
    }

    /// Kept out of the loop, which most chasers only pass through.
    #[inline(never)]
    fn steer(&self, mut agent: AgentItem) {
        let terrain = self.grid.terrain(agent.traits.profile());
        let collider = Collider::new(terrain, agent.traits.radius());
        let intent = self.intent(&mut agent, collider);
        agent.status.set_if_neq(intent.status);
        self.announce(&mut agent, &intent);
        if intent.look.dot(agent.facing.0) < LEAST_TURN * intent.look.length() {
            agent.facing.0 = intent.look.normalize();
        }

        let AgentItem {
            entity, traits, body, member, course, footing, heading, own, stop_at, ..
        } = &mut agent;
        let course = course.bypass_change_detection();
        let speed = traits.speed();
        let mut forward = intent.wish.direction;
        let jitter = jitter(entity.index_u32(), self.detail.step);
        let mut separation = self.crowd.separation(**member, body.position, forward, jitter);
        if intent.status == Arrived && stop_at.is_some() {
            // It holds its distance, so that those behind must go round.
            let inwards = intent.look.normalize_or_zero();
            separation.push -= inwards * separation.push.dot(inwards).max(0.0);
        }
        member.bypass_change_detection().queue = match intent.status {
            _ if speed < CRAWL => Queue::NONE,
            Arrived => Queue::new(intent.goal, self.detail.epoch(), Vec2::ZERO),
            Chasing | Stale | CutOff => Queue::new(intent.goal, self.detail.epoch(), forward),
            Fleeing if forward != Vec2::ZERO => {
                Queue::new(intent.goal, self.detail.epoch(), forward)
            }
            _ => Queue::NONE,
        };

        // A diagonal step costs a king no more than a straight one, so it takes no longer.
        if terrain.profile().moves() == Moves::King && forward != Vec2::ZERO {
            forward *= forward.length() / forward.abs().max_element();
        }
        let squeezing = course.squeezing && !intent.is_direct;
        course.has_clear_run = separation.push == Vec2::ZERO
            && course.from.distance_squared(course.waypoint.tile) > CLEAR_RUN.pow(2);
        let period = if squeezing || own.is_some() {
            1
        } else {
            self.detail.period_for(speed * self.seconds, course.has_clear_run)
        };
        let seconds = self.seconds * f32::from(period);
        let cost = f32::from(course.cost);
        let walker = Walker {
            forward,
            // No faster than leaves it time to turn.
            speed: speed.min(intent.wish.room * cost / (seconds * forward.length().max(1.0))),
            pace: (body.position - body.previous).dot(forward) * cost / self.seconds,
            nears_bend: course.waypoint.bend != 0,
            may_circle: intent.may_circle,
            period: f32::from(period),
            seconds,
        };
        heading.set_if_neq(Heading(course.avoidance.velocity(&walker, &separation) / cost));
        *footing.bypass_change_detection() = Footing {
            clearing: course.plain.map(|revision| Clearing {
                revision,
                centre: centre_of(course.from) + collider.offset,
                half_width: 1.5 - collider.disc,
            }),
            agility: (speed.max(1.0) * self.seconds / TURNING_DISTANCE).min(1.0),
            period,
            squeezing,
        };
    }

    /// Reports an outcome once for each time that it comes about.
    #[inline(always)]
    fn announce(&self, agent: &mut AgentItem, intent: &Intent) {
        let announced = &mut agent.course.bypass_change_detection().announced;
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

/// A tiny offset that is different for each entity. It changes now and then, or chasers whose
/// offsets all pointed into one corner of the walls would hold each other there.
#[inline]
fn jitter(id: u32, step: u32) -> Vec2 {
    const STEPS_KEPT: u32 = 64;
    let bits = id.wrapping_add(step.wrapping_add(id) / STEPS_KEPT).wrapping_mul(0x9E37_79B9);
    Vec2::new(f32::from((bits >> 16) as i16), f32::from((bits >> 4) as i16)) * 1e-6
}

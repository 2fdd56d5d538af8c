//! From a route to a velocity: a constant-time read for each chaser.

use bevy::{ecs::batching::BatchingStrategy, prelude::*};

use super::{
    Body, ChaseGrid, ChaseStats, ChaseStatus, ChaseTarget, Chaser, Heading, OwnSearch,
    SharedSearches, centre_of,
    chaser::Course,
    crowd::{Crowd, Jostle},
    own_search::OwnSearches,
    shared_search::Group,
    tile_at,
};
use crate::nav::{Grid, Moves, Tile};

/// A chaser this near its target has arrived, in tiles.
const TOUCH: f32 = 0.6;
/// It eases to a halt over this distance, in tiles, and stands that far from its target.
const EASE: f32 = 0.2;
/// Within this many tiles and with nothing between, it heads for the target itself.
const SIGHT: u32 = 3;
/// How fast a full shove moves a chaser, in tiles a second.
const SHOVE_SPEED: f32 = 5.0;
/// The shove from ahead at which a chaser stops walking. Because they give way instead of
/// pressing on, a crowd of any depth builds up no pressure.
const GIVE_WAY: f32 = 0.24;
/// A marcher further than this from the middle of its lane walks back to it first, in tiles.
const LANE_SLACK: f32 = 0.1;
/// Chasers that stay on their tile re-read their route in turns, about this many a step.
const READS_PER_STEP: u32 = 8192;

/// Fewer chasers than this are not worth a thread.
pub(super) fn batches() -> BatchingStrategy {
    BatchingStrategy::new().min_batch_size(2048).batches_per_thread(8)
}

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
            own.cursor = next.or(own.cursor);
            course.aim(&grid, chaser.moves, tile, next.map_or(tile, |next| next.tile));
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
    grid: Res<ChaseGrid>,
    shared: Res<SharedSearches>,
    crowd: Res<Crowd>,
    mut chasers: Query<(Entity, &Chaser, &Body, &mut Course, &mut ChaseStatus, &mut Heading)>,
    targets: Query<(), With<ChaseTarget>>,
    mut step: Local<u32>,
) {
    *step = step.wrapping_add(1);
    let turns = (chasers.count() as u32 / READS_PER_STEP).next_power_of_two().min(16);
    let (grid, shared, crowd, step): (&Grid, _, _, _) = (&grid, &*shared, &*crowd, *step);

    chasers.par_iter_mut().batching_strategy(batches()).for_each(
        |(entity, chaser, body, mut course, mut status, mut heading)| {
            let (course, tile, id) =
                (course.bypass_change_detection(), body.tile(), entity.index_u32());
            let wish = match shared.group(course.group, chaser) {
                Some(group) => {
                    let in_sight = is_in_sight(grid, chaser.moves, tile, tile_at(group.position));
                    let due = tile != course.from
                        || (id ^ step) & (turns - 1) == 0
                        || (status.wants_route() && group.current);
                    if !course.own && (due || in_sight) {
                        status.set_if_neq(read_shared_route(grid, group, body, course));
                    }
                    let last_leg = !course.own || course.waypoint == tile_at(group.position);
                    if in_sight && last_leg {
                        course.squeezing = false;
                        approach(group.position - body.position, EASE)
                    } else {
                        course.wish(chaser.moves, body)
                    }
                }
                None => {
                    let exists = targets.contains(chaser.target);
                    status.set_if_neq(if exists {
                        ChaseStatus::Waiting
                    } else {
                        ChaseStatus::NoTarget
                    });
                    course.squeezing = false;
                    Vec2::ZERO
                }
            };
            let jostle = crowd.jostle(body.position, course.slot, wish, quirk(id));
            heading.0 = velocity(grid, chaser, course, body, wish, jostle);
        },
    );
}

fn touches(body: &Body, target: Vec2) -> bool {
    body.position.distance_squared(target) < TOUCH * TOUCH
}

#[inline]
fn is_in_sight(grid: &Grid, moves: Moves, tile: Tile, target: Tile) -> bool {
    let reach = if moves == Moves::Four { 0 } else { SIGHT };
    tile.x.abs_diff(target.x).max(tile.y.abs_diff(target.y)) <= reach
        && grid.is_even_between(tile, target)
}

fn read_shared_route(grid: &Grid, group: &Group, body: &Body, course: &mut Course) -> ChaseStatus {
    let (field, tile) = (&group.field, body.tile());
    let waypoint = field.waypoint(grid, tile);
    course.aim(grid, field.moves(), tile, waypoint.unwrap_or(tile));
    match field.lead(grid, tile) {
        None => ChaseStatus::Waiting,
        Some(_) if waypoint.is_none() => ChaseStatus::Blocked,
        Some(lead) if !lead.settled => ChaseStatus::Stale,
        Some(lead) if lead.cut_off => ChaseStatus::CutOff,
        Some(_) if touches(body, group.position) => ChaseStatus::Arrived,
        Some(_) => ChaseStatus::Chasing,
    }
}

impl Course {
    #[inline]
    fn aim(&mut self, grid: &Grid, moves: Moves, from: Tile, waypoint: Tile) {
        (self.from, self.waypoint) = (from, waypoint);
        self.squeezing = moves == Moves::King
            && from.distance_squared(waypoint) == 2
            && !grid.allows(Moves::Eight, from, waypoint);
    }

    /// The corner between this tile and the waypoint.
    pub(super) fn gap(&self) -> Vec2 {
        centre_of(self.from).midpoint(centre_of(self.waypoint))
    }

    /// The way to walk: 1 long, or less when easing to a halt.
    #[inline]
    fn wish(&self, moves: Moves, body: &Body) -> Vec2 {
        let to_waypoint = centre_of(self.waypoint) - body.position;
        if self.waypoint == self.from {
            approach(to_waypoint, EASE)
        } else if self.squeezing {
            (self.gap() - body.position).normalize_or(to_waypoint.normalize_or_zero())
        } else if moves == Moves::Four {
            let forward = centre_of(self.waypoint) - centre_of(self.from);
            let aside = to_waypoint - forward * to_waypoint.dot(forward);
            let in_lane = aside.length_squared() < LANE_SLACK * LANE_SLACK;
            if in_lane { forward } else { aside.normalize_or_zero() }
        } else {
            to_waypoint.normalize_or_zero()
        }
    }
}

/// The way along `offset`, fading to nothing at `margin` from its end.
fn approach(offset: Vec2, margin: f32) -> Vec2 {
    offset.normalize_or_zero() * ((offset.length() - margin) / EASE).clamp(0.0, 1.0)
}

#[inline]
fn velocity(
    grid: &Grid,
    chaser: &Chaser,
    course: &Course,
    body: &Body,
    wish: Vec2,
    jostle: Jostle,
) -> Vec2 {
    let wish = match chaser.moves {
        // A diagonal step costs a king no more than a straight one, so it takes no longer.
        Moves::King if wish != Vec2::ZERO => wish * wish.length() / wish.abs().max_element(),
        // Two marchers cannot both have the middle of the lane.
        Moves::Four if jostle.blocked > 0.0 && course.waypoint != course.from => {
            (centre_of(course.waypoint) - body.position).normalize_or_zero()
        }
        _ => wish,
    };
    let drive = wish * chaser.speed * (1.0 - jostle.blocked / GIVE_WAY).max(0.0);
    let top_speed = chaser.speed * wish.length().max(1.0);
    let weight = f32::from(grid.get(body.tile()).weight().max(1));
    (drive + jostle.push * SHOVE_SPEED).clamp_length_max(top_speed) / weight
}

/// A tiny offset that is different for each entity, and the same every time.
#[inline]
fn quirk(id: u32) -> Vec2 {
    let bits = id.wrapping_mul(0x9E37_79B9);
    Vec2::new(f32::from((bits >> 16) as i16), f32::from((bits >> 4) as i16)) * 1e-6
}

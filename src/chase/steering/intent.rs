//! A chaser's preferred velocity and status, before local avoidance: path following, seeking,
//! arrival or fleeing.

use bevy::prelude::*;

use super::{Agent, Course, Report, Steering, course::Wish, own_route};
use crate::{
    chase::{
        ChaseStatus::{self, *},
        Radius, StopAt, centre_of,
        collision::Collider,
        search::Group,
        target::Shape,
        tile_at,
    },
    nav::{Moves, Terrain, Tile},
};

/// A chaser stops this far inside the distance at which it touches its target, in tiles.
const OVERLAP: f32 = 0.4;
/// Within this many tiles and with nothing between, it heads for the target itself.
const SIGHT: u32 = 3;
/// With a [`StopAt`], it goes this far inside its reach, so that a jostle leaves it in reach.
const REACH_MARGIN: f32 = 0.5;
/// Within this many tiles of where it would stop, it may circle a target in search of room.
const CIRCLING_BAND: f32 = 4.0;

/// The cost of a route whose end is far off.
const FAR: f64 = 48.0;

/// Mixed into a goal's hash, to tell apart those who have one target but stop in different places.
const CUT_OFF: u32 = 0x5555_5555;
const FLEEING: u32 = 0x3333_3333;

pub(super) struct Intent {
    pub status: ChaseStatus,
    pub wish: Wish,
    /// Which way to look, or zero for no change.
    pub look: Vec2,
    /// A hash of what it is after.
    pub goal: u32,
    /// How far it is from arriving, in tiles.
    pub distance: f32,
    /// Whether it is close to a target that it should surround.
    pub may_circle: bool,
    /// Whether it has left its course, to go straight for the target.
    pub is_direct: bool,
}

impl Intent {
    /// Heads from `anchor` for the course's waypoint, if it has one.
    #[inline(always)]
    fn follow(&mut self, course: &Course, moves: Moves, anchor: Vec2) {
        if !matches!(course.status, Waiting | Blocked | Unreachable) {
            self.wish = course.wish(moves, anchor);
            self.look = centre_of(course.waypoint.tile) - centre_of(course.from);
        }
    }

    fn stand(status: ChaseStatus, goal: u32) -> Self {
        Self {
            status,
            wish: Wish::STAND,
            look: Vec2::ZERO,
            goal,
            distance: 0.0,
            may_circle: false,
            is_direct: false,
        }
    }
}

impl Steering<'_> {
    #[inline(always)]
    pub(super) fn intent(&self, agent: &mut Agent, collider: Collider) -> Intent {
        let terrain = collider.terrain;
        let tile = tile_at(agent.body.position - collider.offset);
        let is_fleeing = agent.traits.flee.is_some();
        if agent.is_idle {
            return self.stand(agent, terrain, tile, Idle);
        }
        if let Some(goal) = agent.own.as_ref().and_then(|own| own.goal).filter(|_| !is_fleeing) {
            let anchor = own_route::anchor_for(terrain, goal);
            self.follow_own_route(agent, terrain, anchor, tile);
            let shape = Shape::point(centre_of(anchor) + collider.offset, Radius::USUAL);
            let hash = (goal.x as u32) << 16 ^ goal.y as u32 ^ 1 << 31;
            return approach(agent, collider, tile, &[shape], hash);
        }
        let Some(group) = self.group_of(agent) else {
            let exists = self.targets.of(agent.traits.chaser.target).next().is_some();
            if exists {
                self.shared.want_group();
            }
            let intent = self.stand(agent, terrain, tile, if exists { Waiting } else { NoTarget });
            // Its own search need not wait for the group.
            if agent.own.is_some() && !is_fleeing {
                let shapes = Vec::from_iter(self.targets.of(agent.traits.chaser.target));
                self.follow_own_route_to(agent, terrain, &shapes, tile);
            }
            return intent;
        };

        let is_own =
            agent.own.is_some() && self.follow_own_route_to(agent, terrain, &group.shapes, tile);
        if !is_own && self.must_read(agent, terrain, group, tile) {
            read_field(terrain, group, tile, agent.course);
        }
        let hash = agent.traits.chaser.target.index_u32();
        if is_fleeing {
            flee(agent.course, terrain, agent.body.position - collider.offset, hash ^ FLEEING)
        } else {
            approach(agent, collider, tile, &group.shapes, hash)
        }
    }

    fn stand(
        &self,
        agent: &mut Agent,
        terrain: Terrain,
        tile: Tile,
        status: ChaseStatus,
    ) -> Intent {
        agent.own.iter_mut().for_each(|own| own_route::set_aside(own));
        let course = &mut *agent.course;
        course.forget_route();
        course.aim(terrain, tile, tile.into());
        Intent::stand(status, 0)
    }

    /// The chaser's group, if there is one yet.
    #[inline(always)]
    fn group_of(&self, agent: &mut Agent) -> Option<&Group> {
        let key = agent.traits.key();
        let (index, id) = agent.course.group;
        let known = self.shared.groups.get(index as usize);
        known.filter(|group| group.id == id && group.key == Some(key)).or_else(|| {
            let index = self.shared.index_of(key)?;
            let group = &self.shared.groups[index];
            let course = &mut *agent.course;
            course.group = (index as u32, group.id);
            course.forget_route();
            Some(group)
        })
    }

    /// Follows the chaser's own route to its target, and returns whether it has one to follow.
    #[inline(never)]
    fn follow_own_route_to(
        &self,
        agent: &mut Agent,
        terrain: Terrain,
        shapes: &[Shape],
        tile: Tile,
    ) -> bool {
        let is_plain_chase = terrain.profile().size() == 1 && agent.traits.flee.is_none();
        match shapes {
            [shape] if shape.is_point() && is_plain_chase => {
                self.follow_own_route(agent, terrain, shape.nearest_tile(Vec2::ZERO), tile);
            }
            _ => agent.own.iter_mut().for_each(|own| own_route::set_aside(own)),
        }
        agent.own.as_ref().is_some_and(|own| own.in_use)
    }

    #[inline(never)]
    fn follow_own_route(&self, agent: &mut Agent, terrain: Terrain, goal: Tile, tile: Tile) {
        let Some(own) = &mut agent.own else { return };
        let course = &mut *agent.course;
        let needs_route = own_route::follow(terrain, own, goal, tile, course);
        if needs_route && terrain.is_open(tile) && !self.own.is_queued(agent.entity) {
            self.report(agent.entity, Report::NeedsRoute);
        }
    }

    /// Whether it is time for a chaser to read its flow field again. In a vast horde it looks for a
    /// newer route only as it moves on or, if it stands, now and then.
    #[inline(always)]
    fn must_read(&self, agent: &Agent, terrain: Terrain, group: &Group, tile: Tile) -> bool {
        let Agent { body, course, phase, .. } = agent;
        let wants_newer = || {
            // By how far it has moved, for a new wall may hold it while it runs on.
            let stands = body.position.distance_squared(body.previous) < self.seconds.powi(2);
            !self.detail.is_vast()
                || stands && phase.is_standing_turn
                || course.is_at_end() && group.is_finished()
        };
        !course.serves(terrain, tile, self.detail.is_vast())
            || course.read.is_none_or(|read| read != group.version && wants_newer())
    }
}

#[inline(never)]
fn read_field(terrain: Terrain, group: &Group, tile: Tile, course: &mut Course) {
    let guidance = group.field.guide(terrain.grid(), tile, (course.from, course.waypoint));
    let waypoint = guidance.as_ref().and_then(|guidance| guidance.waypoint);
    let settled = (guidance.is_some() || terrain.is_open(tile)) && group.check(guidance.as_ref());
    course.read = Some(group.version);
    course.aim(terrain, tile, waypoint.unwrap_or(tile.into()));
    course.status = match guidance {
        None => Waiting,
        Some(_) if waypoint.is_none() => Blocked,
        Some(_) if !settled => Stale,
        Some(guidance) if guidance.cut_off => CutOff,
        Some(_) => Chasing,
    };
    if let Some(guidance) = guidance {
        course.cut_off = guidance.cut_off;
        course.is_far = guidance.cost > FAR;
    }
}

fn flee(course: &Course, terrain: Terrain, anchor: Vec2, goal: u32) -> Intent {
    let status = if matches!(course.status, Waiting | Blocked) { course.status } else { Fleeing };
    let mut intent = Intent::stand(status, goal);
    if !course.is_at_end() {
        intent.follow(course, terrain.profile().moves(), anchor);
    }
    intent
}

/// Follows the course, then goes straight for the nearest of `shapes` once it is in sight.
#[inline(always)]
fn approach(agent: &Agent, collider: Collider, tile: Tile, shapes: &[Shape], goal: u32) -> Intent {
    let Collider { terrain, offset, .. } = collider;
    let course = &*agent.course;
    let position = agent.body.position;
    let moves = terrain.profile().moves();
    let mut intent = Intent::stand(course.status, goal);
    if course.is_far && !course.cut_off && agent.stop_at.is_none() {
        intent.distance = f32::INFINITY;
        intent.follow(course, moves, position - offset);
        return intent;
    }
    let Some(shape) = nearest(shapes, position) else { return intent };
    let to_target = shape.offset_from(position);
    let touch = agent.traits.build.radius() + shape.margin;
    let length = to_target.length();
    intent.distance = length - touch;

    if let Some(&StopAt(reach)) = agent.stop_at {
        intent.goal ^= reach.distance.to_bits().rotate_left(9);
        intent.distance = length - reach.distance.max(touch);
        if let Some(shape) =
            shapes.iter().find(|shape| reach.holds(terrain.grid(), position, shape))
        {
            let to_target = shape.offset_from(position);
            let short = (reach.distance - REACH_MARGIN).max(touch - OVERLAP);
            intent.status = Arrived;
            intent.look = to_target;
            // It keeps to its route, for a straight line may lead out of sight.
            if to_target.length() > short && !course.is_at_end() {
                intent.wish = course.wish(moves, position - offset);
            }
            return intent;
        }
    }

    // Against the walls a large body is a square, whose corners reach further than its radius.
    if length < touch || to_target.abs().max_element() < offset + collider.disc {
        intent.status = Arrived;
    } else {
        let surrounds = agent.stop_at.is_some() || !shape.is_point();
        intent.may_circle = surrounds && intent.distance < CIRCLING_BAND;
    }
    if course.cut_off && intent.status != Arrived {
        intent.goal ^= CUT_OFF;
    }

    let is_last_tile = course.is_at_end() && course.status == Chasing;
    let is_in_sight = || {
        let target = centre_of(shape.nearest_tile(position));
        is_in_sight(terrain, tile, tile_at(target - offset))
    };
    if is_last_tile || intent.status == Arrived || length < 2.0 * SIGHT as f32 && is_in_sight() {
        intent.wish = Wish::arrive(to_target, (touch - OVERLAP).max(0.0));
        intent.look = if length > touch { to_target } else { Vec2::ZERO };
        intent.is_direct = true;
    } else {
        intent.follow(course, moves, position - offset);
    }
    intent
}

#[inline(always)]
fn nearest(shapes: &[Shape], position: Vec2) -> Option<&Shape> {
    match shapes {
        [only] => Some(only),
        // As bits, squares sort as they do as numbers.
        _ => {
            shapes.iter().min_by_key(|shape| shape.offset_from(position).length_squared().to_bits())
        }
    }
}

fn is_in_sight(terrain: Terrain, tile: Tile, target: Tile) -> bool {
    let reach = if terrain.profile().moves() == Moves::Four { 0 } else { SIGHT };
    tile.x.abs_diff(target.x).max(tile.y.abs_diff(target.y)) <= reach
        && terrain.is_even_between(tile, target)
}

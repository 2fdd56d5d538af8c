//! From a wanted velocity to a new position, and standing still when the chase is paused.

use bevy::prelude::*;

use super::{
    Body, ChaseGrid, Chaser, Heading, ManualMovement,
    chaser::{Build, BuildItem},
    collision::Collider,
    parallel::{self, BATCH, Batch, Column, Picked},
    steering::Course,
};
use crate::nav::{Grid, Moves, Revision};

/// While this is `true`, chasers stand, their timers stop, and nothing is searched.
#[derive(Resource, Reflect, Clone, Copy, Debug, Default, PartialEq, Eq, Deref, DerefMut)]
#[reflect(Resource, Default)]
pub struct ChasePaused(pub bool);

/// The little that every chaser needs in every step.
#[derive(Component, Clone, Copy, Default)]
pub(super) struct Footing {
    pub clearing: Option<Clearing>,
    /// The share of the way to its heading that its velocity goes in a step.
    pub agility: f32,

    /// Whether the way to its waypoint passes through the very corner of a wall.
    pub squeezing: bool,
}

/// A rectangle in which a body's centre can move without a look at the walls.
#[derive(Clone, Copy)]
pub(super) struct Clearing {
    /// The state of the grid that it holds for.
    pub revision: Revision,
    pub rect: Rect,
}

impl Clearing {
    #[inline]
    fn holds(&self, revision: Revision, from: Vec2, to: Vec2) -> bool {
        let Rect { min, max } = self.rect;
        let both = Vec4::from((from, to));
        let inside = both.cmpgt(Vec4::from((min, min))) & both.cmplt(Vec4::from((max, max)));
        self.revision == revision && inside.all()
    }
}

/// Whether the chasers were moved in this fixed step.
#[derive(Resource, Default)]
pub(super) struct Moved(bool);

pub(super) fn walk(
    grid: Res<ChaseGrid>,
    time: Res<Time>,
    mut moved: ResMut<Moved>,
    mut chasers: Query<
        (Build, &Course, &Heading, &mut Footing, &mut Body),
        (With<Chaser>, Without<ManualMovement>),
    >,
) {
    moved.0 = true;
    let grid: &Grid = &grid;
    let seconds = time.delta_secs();
    let Ok(tables) = chasers.contiguous_iter_mut() else {
        for (build, course, heading, mut footing, body) in &mut chasers {
            walk_among_walls(grid, seconds, build, course, heading, &mut footing, body);
        }
        return;
    };
    for (builds, courses, headings, mut footings, bodies) in tables {
        let mut bodies = Column::new(bodies);
        let batches = footings.bypass_change_detection().chunks_mut(BATCH).zip(bodies.batches());
        parallel::for_each(headings.len(), batches, |rows, (footings, mut bodies)| {
            for at in
                walk_in_open(grid, seconds, &headings[rows.clone()], footings, &mut bodies).iter()
            {
                let (row, footing, body) = (rows.start + at, &mut footings[at], bodies.row(at));
                walk_among_walls(
                    grid,
                    seconds,
                    builds.row(row),
                    &courses[row],
                    &headings[row],
                    footing,
                    body,
                );
            }
        });
    }
}

/// Moves those who stay within their clearings, and returns the rest.
#[inline(never)]
fn walk_in_open(
    grid: &Grid,
    seconds: f32,
    headings: &[Heading],
    footings: &[Footing],
    bodies: &mut Batch<Body>,
) -> Picked {
    let revision = grid.revision();
    let footings = &footings[..headings.len()];
    Picked::of(0..headings.len(), |at| {
        let (footing, mut body) = (&footings[at], bodies.row(at));
        let mut next = *body;
        next.accelerate(headings[at].0, footing.agility);
        let position = next.position + next.velocity * seconds;
        let is_clear =
            footing.clearing.is_some_and(|it| it.holds(revision, next.position, position));
        if is_clear {
            body.set_if_neq(Body { position, previous: next.position, ..next });
        } else {
            grid.prefetch(body.tile());
        }
        !is_clear
    })
}

#[inline(always)]
fn walk_among_walls(
    grid: &Grid,
    seconds: f32,
    build: BuildItem,
    course: &Course,
    heading: &Heading,
    footing: &mut Footing,
    mut moved: Mut<Body>,
) {
    let mut body = *moved;
    body.accelerate(heading.0, footing.agility);
    let collider = Collider::new(grid.terrain(build.profile(Moves::Eight)), build.radius());
    let squeezes = footing.squeezing
        && collider.squeeze(&mut body, course.from, course.waypoint.tile, seconds);
    if !squeezes && collider.slide(&mut body, seconds) {
        footing.clearing =
            Some(Clearing { revision: grid.revision(), rect: collider.clearing(&body) });
    }
    moved.set_if_neq(body);
}

/// Bodies are drawn between their last two positions, so those must meet when walking stops, be it
/// by [`ChasePaused`] or by a game's own run condition.
pub(super) fn come_to_rest(
    paused: Res<ChasePaused>,
    mut moved: ResMut<Moved>,
    mut bodies: Query<&mut Body, With<Chaser>>,
    mut headings: Query<&mut Heading, With<ManualMovement>>,
    mut moved_before: Local<bool>,
) {
    let moved = std::mem::take(&mut moved.0);
    if std::mem::replace(&mut *moved_before, moved) && !moved {
        for mut body in &mut bodies {
            body.set_if_neq(Body { previous: body.position, ..*body });
        }
    }
    if paused.0 {
        for mut heading in &mut headings {
            heading.set_if_neq(Heading::default());
        }
    }
}

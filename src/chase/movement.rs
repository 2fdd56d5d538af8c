//! From a wanted velocity to a new position, and standing still when the chase is paused.

use bevy::prelude::*;

use super::{
    Body, ChaseGrid, Chaser, Heading, ManualMovement,
    chaser::{Build, BuildItem},
    collision::Collider,
    parallel,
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
        (Entity, Build, &mut Footing, &Heading, &mut Body),
        (With<Chaser>, Without<ManualMovement>),
    >,
    courses: Query<&Course>,
) {
    moved.0 = true;
    let grid: &Grid = &grid;
    let revision = grid.revision();
    let seconds = time.delta_secs();
    parallel::for_each(&mut chasers, |(entity, build, mut footing, heading, mut body)| {
        let mut next = *body;
        next.accelerate(heading.0, footing.agility);
        let position = next.position + next.velocity * seconds;
        if footing
            .clearing
            .is_some_and(|clearing| clearing.holds(revision, next.position, position))
        {
            next.previous = next.position;
            next.position = position;
        } else {
            let footing = footing.bypass_change_detection();
            let course = footing.squeezing.then(|| courses.get(entity).ok()).flatten();
            next = walk_among_walls(grid, build, course, footing, next, seconds);
        }
        body.set_if_neq(next);
    });
}

/// Kept out of the loop, which is then small enough to be quick in the open.
#[inline(never)]
fn walk_among_walls(
    grid: &Grid,
    build: BuildItem,
    squeezing: Option<&Course>,
    footing: &mut Footing,
    mut body: Body,
    seconds: f32,
) -> Body {
    let collider = Collider::new(grid.terrain(build.profile(Moves::Eight)), build.radius());
    let squeezes = squeezing.is_some_and(|course| {
        collider.squeeze(&mut body, course.from, course.waypoint.tile, seconds)
    });
    if !squeezes && collider.slide(&mut body, seconds) {
        footing.clearing =
            Some(Clearing { revision: grid.revision(), rect: collider.clearing(&body) });
    }
    body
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

//! Knockback and stun, which take over from steering until they are spent.

use bevy::prelude::*;

use super::{
    Body, ChaseStatus, Heading,
    crowd::{Member, Queue},
    movement::Footing,
    steering::Course,
};

/// What is left of a knockback falls by a factor of e in this many seconds.
const KNOCKBACK_TIME: f32 = 0.07;
/// The last of a knockback, in tiles, is covered in one step.
const KNOCKBACK_END: f32 = 0.02;

/// Throws a chaser by this much in tile space, whatever its speed, in about 0.3 s. Walls stop it.
///
/// It holds what is left to go, and the plugin removes it when that is nothing.
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq)]
#[reflect(Component)]
#[doc(alias = "impulse")]
pub struct Knockback(pub Vec2);

/// Keeps a chaser from walking for this many seconds.
///
/// It holds the time left, and the plugin removes it when that has run out.
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq)]
#[reflect(Component)]
pub struct Stun(pub f32);

pub(super) fn apply(
    mut commands: Commands,
    time: Res<Time>,
    mut chasers: Query<(
        Entity,
        AnyOf<(&mut Knockback, &mut Stun)>,
        (&mut Body, &mut Heading, &mut ChaseStatus),
        (&mut Course, &mut Footing, &mut Member),
    )>,
) {
    let seconds = time.delta_secs();
    let share = 1.0 - ops::exp(-seconds / KNOCKBACK_TIME);
    for (entity, (knockback, stun), outputs, state) in &mut chasers {
        let mut velocity = Vec2::ZERO;
        match knockback {
            Some(mut left) if left.0 != Vec2::ZERO && left.0.is_finite() => {
                let shift = if left.0.length() < KNOCKBACK_END { left.0 } else { left.0 * share };
                left.0 -= shift;
                velocity = shift / seconds;
            }
            // A step later than it could be, so that the body ends at rest.
            Some(_) => _ = commands.entity(entity).try_remove::<Knockback>(),
            None => {}
        }
        match stun {
            Some(mut left) if left.0 > seconds => left.0 -= seconds,
            Some(_) => _ = commands.entity(entity).try_remove::<Stun>(),
            None => {}
        }

        let (mut body, mut heading, mut status) = outputs;
        body.set_if_neq(Body { velocity, ..*body });
        heading.set_if_neq(Heading(velocity));
        status.set_if_neq(ChaseStatus::Stunned);

        let (mut course, mut footing, mut member) = state;
        course.forget_route();
        *footing = Footing::default();
        member.queue = Queue::NONE;
        member.period = 1;
    }
}

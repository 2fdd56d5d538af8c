//! Local avoidance by steering forces, not by velocity obstacles: a chaser queues behind those
//! ahead, steps round or pushes past the rest, and circles a target that has room elsewhere.

use bevy::prelude::*;

use crate::chase::crowd::{GIVE_WAY, Separation};

/// How fast a full push moves a chaser, in tiles a second.
const PUSH_SPEED: f32 = 5.0;
/// Larger bodies push this many times as fast again, and beyond the chaser's own speed.
const LARGER_PUSH: f32 = 1.5;

/// A chaser that gives way steps towards any room beside it, at up to this share of its speed.
const SIDESTEP: f32 = 0.7;
/// It also swings wide of the next bend, by up to this slope and at this share a step. Everyone's
/// cheapest route touches the corner, so otherwise a horde would pass it in single file.
const WIDEST_SWING: f32 = 0.7;
const SWING_RATE: f32 = 0.1;
/// Held up for this many seconds by someone it is not queuing behind, a chaser pushes through.
const PATIENCE: f32 = 0.4;
/// Its patience comes back at this share of the rate at which it went.
const CALMING: f32 = 0.3;
/// It is held up at less than this share of its speed.
const HELD_UP: f32 = 0.5;
/// The seconds for which a chaser circles a target in search of room, before it queues instead.
const CIRCLING_TIME: f32 = 15.0;

/// What a chaser remembers of the crowd.
#[derive(Clone, Copy, Default)]
pub(super) struct Avoidance {
    /// Whether anyone was in its way.
    pub is_crowded: bool,
    /// How far it swings wide of the next bend, from 0 to 1.
    swing: f32,
    /// How far it ignores pushes, from 0 to 1.
    impatience: f32,
    /// The seconds for which it has circled. The sign says which way round.
    circled: f32,
}

/// One chaser, as it is about to steer.
pub(super) struct Walker {
    /// Its wish, times `stretch`.
    pub forward: Vec2,
    /// The distance that it covers for a cost of 1 over floor.
    pub stretch: f32,
    /// Over floor, in tiles a second.
    pub speed: f32,
    /// How fast it really went that way in the last step, counted as over floor.
    pub pace: f32,
    /// Whether its route bends ahead.
    pub nears_bend: bool,
    /// Whether it is close to a target that it should surround.
    pub may_circle: bool,
    /// The steps and the seconds until it steers again.
    pub period: f32,
    pub seconds: f32,
}

impl Avoidance {
    /// The slope by which it aims to the outside of the next bend.
    #[inline]
    pub fn swing(&self) -> f32 {
        self.swing * WIDEST_SWING
    }

    /// The velocity over floor that the `walker` wants.
    #[inline(always)]
    pub fn velocity(&mut self, walker: &Walker, separation: &Separation) -> Vec2 {
        let &Walker { forward, speed, .. } = walker;
        let yielding = (separation.blocked / GIVE_WAY).min(1.0);
        self.is_crowded = separation.blocked + separation.opposed > 0.0;
        // A swing that has all but died away is dropped, before it becomes a slow subnormal float.
        // The sum is written out because glam's `lerp` rounds otherwise, and would change seeded runs.
        self.swing = if yielding + self.swing > 0.01 {
            self.swing + (yielding - self.swing) * SWING_RATE
        } else {
            0.0
        };
        self.update_impatience(walker, separation.opposed > 0.0);
        if !walker.may_circle {
            self.circled = 0.0;
        }
        if separation.push == Vec2::ZERO {
            return forward * speed;
        }

        let room_aside = (separation.push.dot(forward.perp()) / GIVE_WAY).clamp(-1.0, 1.0);
        let side = if walker.may_circle { self.circle(walker, room_aside) } else { room_aside };
        let sidestep = forward.perp() * side * SIDESTEP * speed;
        // Before a bend it keeps its pace, so that a moving crowd keeps moving. In a crush, or on
        // the last straight, that would only pile them up.
        let momentum =
            f32::from(walker.nears_bend) * (2.0 - separation.blocked / GIVE_WAY).clamp(0.0, 1.0);
        let pace = walker.pace.max(0.0).min(speed);
        // A decision that stands for several steps must be gentler, or the crowd would shake.
        let queuing = (forward * pace * momentum + sidestep) / walker.period;

        let patience = 1.0 - self.impatience * (1.0 - yielding);
        let dodge = sidestep * (separation.opposed / GIVE_WAY).min(1.0) * patience;
        let drive = (forward * speed + dodge).lerp(queuing, yielding);
        let push = PUSH_SPEED * patience * 4.0 / (3.0 + walker.period);
        (drive + separation.push * push).clamp_length_max(speed * walker.stretch)
            + separation.from_larger * push * LARGER_PUSH
    }

    #[inline]
    fn update_impatience(&mut self, walker: &Walker, is_opposed: bool) {
        let change = walker.seconds / PATIENCE;
        if is_opposed && walker.pace < HELD_UP * walker.speed {
            self.impatience = (self.impatience + change).min(1.0);
        } else if !is_opposed && walker.pace >= HELD_UP * walker.speed
            || walker.forward == Vec2::ZERO
        {
            // Slowly, or it would be pushed back each time that it had nearly got by.
            self.impatience = (self.impatience - change * CALMING).max(0.0);
        }
    }

    /// Which way to step round a target: the way on which it first found room.
    fn circle(&mut self, walker: &Walker, room_aside: f32) -> f32 {
        if self.circled.abs() > CIRCLING_TIME {
            return room_aside;
        }
        let side = if self.circled == 0.0 { room_aside } else { self.circled }.signum();
        self.circled = (self.circled.abs() + walker.seconds) * side;
        side
    }
}

//! Steering level of detail: a chaser that has little to react to, or is one of very many, steers
//! only on every second or third step. In a vast horde, one that holds its heading or stands in a
//! queue does so on every sixth or twelfth. All of them move on every step.

use bevy::prelude::*;

use crate::chase::Chaser;

/// In a horde larger than this, each chaser steers on every other step; at twice this, on every third.
const VAST: usize = 30_000;
/// The period of a clear run, and of the largest hordes.
const SPARSE_PERIOD: u8 = 3;
/// The furthest that a chaser goes without steering, in tiles, if it can help it.
const LONGEST_STRIDE: f32 = 0.41;
/// In a vast horde, a standing chaser looks for a newer route once in so many of its turns.
const STANDING_TURNS: u32 = 12;
/// A heading is steady if it has changed by less than this, in tiles a second.
const STEADY: f32 = 0.5;
/// Held up by a queue, a chaser slower than this only shuffles, in tiles a second.
const SHUFFLE: f32 = 1.0;
/// The steps in an epoch. Every period divides it.
const EPOCH_STEPS: u32 = 60;
/// A vast horde takes several steps to learn of a new epoch, and stirs meanwhile.
const VAST_EPOCH_STEPS: u32 = 600;

#[derive(Resource)]
pub(in crate::chase) struct Detail {
    /// Counts the fixed steps.
    pub step: u32,
    /// A chaser in a crowd steers once in so many steps.
    pub period: u8,
}

impl Default for Detail {
    fn default() -> Self {
        Self { step: u32::MAX, period: 1 }
    }
}

pub(in crate::chase) fn count_step(mut detail: ResMut<Detail>, chasers: Query<(), With<Chaser>>) {
    detail.step = detail.step.wrapping_add(1);
    detail.period = (1 + chasers.count() / VAST).min(SPARSE_PERIOD.into()) as u8;
}

impl Detail {
    /// Whether this step begins a period, in which everyone who is being jostled steers once.
    pub fn starts_round(&self) -> bool {
        self.step.is_multiple_of(self.period.into())
    }

    /// A number that changes now and then.
    #[inline]
    pub fn epoch(&self) -> u32 {
        self.step / if self.is_vast() { VAST_EPOCH_STEPS } else { EPOCH_STEPS }
    }

    /// The step as the chasers in one `batch` count it. Batches differ, which evens out the work.
    #[inline]
    pub fn phase(&self, batch: usize) -> Phase {
        let step = self.step.wrapping_add(batch as u32);
        let bit = |period: u32| u16::from(step.is_multiple_of(period)) << period;
        Phase {
            periods: bit(1) | bit(2) | bit(3) | bit(6) | bit(12),
            is_standing_turn: step.is_multiple_of(u32::from(SPARSE_PERIOD) * STANDING_TURNS),
        }
    }

    /// The period of a chaser that covers `stride` tiles in a step.
    #[inline]
    pub fn period_for(&self, stride: f32, has_clear_run: bool) -> u8 {
        let wanted = if has_clear_run { SPARSE_PERIOD } else { self.period };
        let affordable =
            1 + u8::from(2.0 * stride < LONGEST_STRIDE) + u8::from(3.0 * stride < LONGEST_STRIDE);
        wanted.min(affordable)
    }

    /// The period of a chaser with a straight way ahead, whose heading has made this `change`. One
    /// that `is_alone` is in the open, far from its waypoint and its target.
    #[inline]
    pub fn cruising_period(&self, period: u8, stride: f32, change: Vec2, is_alone: bool) -> u8 {
        let is_steady = change.length_squared() < STEADY.powi(2);
        let may_double = self.is_vast() && period > 1 && 6.0 * stride < LONGEST_STRIDE;
        let longer = if is_alone { 12 } else { 6 };
        if is_steady && may_double { longer } else { period }
    }

    /// Whether a chaser in a vast horde, who would only shuffle at this `velocity`, may stand
    /// instead. Now and then it may not, so that a jam at a doorway still works loose.
    #[inline]
    pub fn may_rest(&self, phase: Phase, is_blocked: bool, velocity: Vec2) -> bool {
        let is_shuffle = is_blocked && velocity.length_squared() < SHUFFLE.powi(2);
        self.is_vast() && (velocity == Vec2::ZERO || is_shuffle && !phase.is_standing_turn)
    }

    /// The period of a resting chaser, which grows while it rests.
    #[inline]
    pub fn resting_period(last_period: u8, was_resting: bool) -> u8 {
        if was_resting && last_period >= 6 { 12 } else { 6 }
    }

    #[inline]
    pub fn is_vast(&self) -> bool {
        self.period > 1
    }
}

/// Whose turn it is to steer, in one step and one batch.
#[derive(Clone, Copy)]
pub(in crate::chase) struct Phase {
    /// A bit for each period that divides the step.
    periods: u16,
    /// Whether it is time for those who stand to look for a newer route.
    pub is_standing_turn: bool,
}

impl Phase {
    #[inline]
    pub fn is_turn(self, period: u8) -> bool {
        self.periods >> (period % 16) & 1 == 1
    }
}

//! Steering level of detail: a chaser that has little to react to, or is one of very many, steers
//! only on every second or third step. All of them move on every step.

use bevy::prelude::*;

use crate::chase::Chaser;

/// In a horde larger than this, each chaser steers on every other step; at twice this, on every third.
const VAST: usize = 30_000;
const LONGEST_PERIOD: u8 = 3;
/// The furthest that a chaser goes without steering, in tiles, if it can help it.
const LONGEST_STRIDE: f32 = 0.41;
/// In a vast horde, a standing chaser looks for a newer route once in so many of its turns.
const STANDING_TURNS: u32 = 12;
/// The steps in an epoch. Every period divides it.
const EPOCH_STEPS: u32 = 66;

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
    detail.period = (1 + chasers.count() / VAST).min(LONGEST_PERIOD.into()) as u8;
}

impl Detail {
    /// Whether this step begins a period, in which everyone steers at least once.
    pub fn starts_round(&self) -> bool {
        self.step.is_multiple_of(self.period.into())
    }

    /// A number that changes about once a second, between two rounds.
    #[inline]
    pub fn epoch(&self) -> u32 {
        self.step / EPOCH_STEPS
    }

    /// Whether the chaser with this `index` in the crowd and this `period` steers in this step.
    #[inline]
    pub fn is_turn_of(&self, index: u32, period: u8) -> bool {
        // Every chaser asks, and only division by a constant is cheap.
        match period {
            2 => self.step_of(index).is_multiple_of(2),
            3 => self.step_of(index).is_multiple_of(3),
            _ => true,
        }
    }

    /// Whether it is time for that chaser, if it stands, to look for a newer route.
    #[inline]
    pub fn is_standing_turn_of(&self, index: u32) -> bool {
        self.step_of(index).is_multiple_of(u32::from(LONGEST_PERIOD) * STANDING_TURNS)
    }

    /// The period of a chaser that covers `stride` tiles in a step.
    #[inline]
    pub fn period_for(&self, stride: f32, has_clear_run: bool) -> u8 {
        let wanted = if has_clear_run { LONGEST_PERIOD } else { self.period };
        let affordable =
            1 + u8::from(2.0 * stride < LONGEST_STRIDE) + u8::from(3.0 * stride < LONGEST_STRIDE);
        wanted.min(affordable)
    }

    /// The step as one chaser counts it. Neighbours in memory agree, which spares cache lines.
    #[inline]
    fn step_of(&self, index: u32) -> u32 {
        self.step.wrapping_add(index / 64)
    }
}

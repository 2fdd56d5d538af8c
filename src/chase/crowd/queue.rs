//! Who waits for whom. A chaser waits only behind those who have its goal and are not coming
//! towards it. It pushes past everyone else, so neither opposing traffic nor a chaser that stands
//! in a corridor can hold it up for good.

use bevy::prelude::*;

/// What a chaser's neighbours need to know of it, to decide whether to wait behind it.
#[derive(Clone, Copy, PartialEq)]
pub(in crate::chase) struct Queue {
    /// A hash of what it is after.
    pub(super) goal: u8,
    /// A bit for each of the eight directions in which those who wait behind it may be heading.
    pub(super) directions: u8,
}

/// For each direction, in rows from the top left, the five that are at most a right angle from it.
/// The bits go round the compass.
const ALONGSIDE: [[u8; 3]; 3] = {
    const fn five(middle: u32) -> u8 {
        0b1100_0111u8.rotate_left(middle)
    }
    [[five(5), five(6), five(7)], [five(4), u8::MAX, five(0)], [five(3), five(2), five(1)]]
};

impl Queue {
    /// Of a chaser behind whom nobody waits.
    pub const NONE: Self = Self { goal: 0, directions: 0 };

    /// Of a chaser that is after `goal` and going `forward`. If that is zero, it is at the goal,
    /// and is waited for from every side.
    ///
    /// Two goals may share a hash, so `salt` must change now and then.
    #[inline]
    pub fn new(goal: u32, salt: u32, forward: Vec2) -> Self {
        let mixed = goal.wrapping_add(salt).wrapping_mul(0x9E37_79B9);
        let goal = ((mixed ^ mixed >> 15).wrapping_mul(0x85EB_CA6B) >> 24) as u8;
        Self { goal, directions: directions(forward) }
    }

    /// A bit for each of a cell's slots whose chaser this one waits behind, given its [`heading`].
    #[inline]
    pub(super) fn waits_for(self, heading: u8, goals: [u8; 8], directions: [u8; 8]) -> u8 {
        const ONES: u64 = u64::from_ne_bytes([1; 8]);
        const LOW_BITS: u64 = ONES * 0x7F;
        // Eight bytes at once: the top bit of each that is not zero.
        let nonzero = |bytes: u64| (((bytes & LOW_BITS) + LOW_BITS) | bytes) & !LOW_BITS;
        let other_goal = nonzero(u64::from_le_bytes(goals) ^ (ONES * u64::from(self.goal)));
        let same_way = nonzero(u64::from_le_bytes(directions) & (ONES * u64::from(heading)));
        ((same_way & !other_goal).wrapping_mul(0x0002_0408_1020_4081) >> 56) as u8
    }
}

/// The one direction that is nearest to `forward`, as a bit, or all of them if it is zero.
#[inline]
pub(super) fn heading(forward: Vec2) -> u8 {
    let five = directions(forward);
    five.rotate_left(2) & five.rotate_right(2)
}

#[inline]
fn directions(forward: Vec2) -> u8 {
    // tan 22.5°
    let least = forward.abs().max_element() * 0.414;
    let index = |along: f32| 1 + usize::from(along > least) - usize::from(along < -least);
    ALONGSIDE[index(forward.y)][index(forward.x)]
}

#[cfg(test)]
mod tests {
    use std::f32::consts::FRAC_PI_4;

    use super::*;

    #[test]
    fn a_chaser_waits_for_those_with_its_goal_who_are_not_coming_towards_it() {
        let way = |eighths: usize| Vec2::from_angle(eighths as f32 * FRAC_PI_4);
        for (mine, theirs, slot) in (0..512).map(|case| (case % 8, case / 8 % 8, case / 64)) {
            let me = Queue::new(1, 0, way(mine));
            let waits_for = |other: Queue| {
                let mut goals = [me.goal; 8];
                let mut directions = [0; 8];
                goals[slot] = other.goal;
                directions[slot] = other.directions;
                me.waits_for(heading(way(mine)), goals, directions)
            };
            let alongside = way(mine).dot(way(theirs)) > -0.1;
            assert_eq!(waits_for(Queue::new(1, 0, way(theirs))), u8::from(alongside) << slot);
            assert_eq!(waits_for(Queue::new(1, 0, Vec2::ZERO)), 1 << slot);
            assert_eq!(waits_for(Queue::new(2, 0, way(theirs))), 0);
            assert_eq!(waits_for(Queue::NONE), 0);
        }
    }
}

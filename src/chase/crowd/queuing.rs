//! Queuing behaviour. A chaser waits only behind those who have its goal and are not coming towards
//! it. It pushes past everyone else, so neither opposing traffic nor a chaser that stands in a
//! corridor can hold it up for good.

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
}

/// The one direction that is nearest to `forward`, as a bit, or all of them if it is zero.
#[inline]
pub(super) fn heading(forward: Vec2) -> u8 {
    let five = directions(forward);
    five & five.rotate_left(2) & five.rotate_right(2)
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
        for (mine, theirs) in (0..64).map(|case| (way(case % 8), way(case / 8))) {
            let waits_for = |other: Queue| {
                other.goal == Queue::new(1, 0, mine).goal && other.directions & heading(mine) != 0
            };
            assert_eq!(waits_for(Queue::new(1, 0, theirs)), mine.dot(theirs) > -0.1);
            assert!(waits_for(Queue::new(1, 0, Vec2::ZERO)));
            assert!(!waits_for(Queue::new(2, 0, theirs)) && !waits_for(Queue::NONE));
        }
    }
}

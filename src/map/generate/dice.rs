//! Random choices that are the same for a seed on every platform and with every version of `rand`.
//!
//! Only ChaCha12's stream of bits is promised to stay as it is, so every way of turning bits into
//! a choice is written out here. People pass seeds to each other: changing any of it changes
//! their levels.

use std::collections::HashSet;
use std::ops::RangeInclusive;

use rand::rngs::ChaCha12Rng;
use rand::{Rng, SeedableRng};

pub(super) struct Dice(ChaCha12Rng);

impl Dice {
    pub fn new(seed: u64) -> Self {
        Self(ChaCha12Rng::seed_from_u64(seed))
    }

    /// True half of the time.
    pub fn coin(&mut self) -> bool {
        self.0.next_u32() >> 31 == 1
    }

    /// True with this probability, which is less than 1.
    pub fn chance(&mut self, probability: f64) -> bool {
        self.0.next_u64() < (probability * u64::MAX as f64) as u64
    }

    /// A random fraction of `count`: its whole part, and the rest in 32 bits.
    fn scaled(&mut self, count: usize) -> (usize, u32) {
        let product = u64::from(self.0.next_u32()) * count as u64;
        ((product >> 32) as usize, product as u32)
    }

    /// A number below `count`. Where more bits could carry into it, they are drawn.
    pub fn below(&mut self, count: usize) -> usize {
        let (whole, rest) = self.scaled(count);
        let may_carry = rest > (count as u32).wrapping_neg();
        whole + usize::from(may_carry && rest.checked_add(self.scaled(count).0 as u32).is_none())
    }

    /// A number in `range`.
    pub fn within(&mut self, range: RangeInclusive<i32>) -> i32 {
        range.start() + self.below((range.end() - range.start() + 1) as usize) as i32
    }

    /// The same for a range that may be as wide as 64 bits allow.
    pub fn within_wide(&mut self, range: RangeInclusive<u64>) -> u64 {
        let count = u128::from(range.end() - range.start()) + 1;
        range.start() + ((u128::from(self.0.next_u64()) * count) >> 64) as u64
    }

    /// One of `items`, if there are any.
    pub fn choose<T: Copy>(&mut self, items: &[T]) -> Option<T> {
        (!items.is_empty()).then(|| items[self.below(items.len())])
    }

    /// `count` different ones of `items`, or all that there are, in random order.
    pub fn sample<T: Copy>(&mut self, items: &[T], count: usize) -> Vec<T> {
        let (length, count) = (items.len(), count.min(items.len()));
        let shuffle_limit = (10.0 + 1.6 * count as f32).min(270.0) * count as f32;
        let indices = if count > 11 && (length as f32) < shuffle_limit {
            self.by_shuffling(length, count)
        } else if count < 163 {
            self.by_floyd(length, count)
        } else {
            self.by_rejection(length, count)
        };
        indices.into_iter().map(|index| items[index]).collect()
    }

    /// The first steps of a Fisher-Yates shuffle, for a large share of the items.
    fn by_shuffling(&mut self, length: usize, count: usize) -> Vec<usize> {
        let mut indices: Vec<usize> = (0..length).collect();
        for next in 0..count {
            indices.swap(next, next + self.below(length - next));
        }
        indices.truncate(count);
        indices
    }

    /// Floyd's algorithm, for a few items.
    fn by_floyd(&mut self, length: usize, count: usize) -> Vec<usize> {
        let mut indices = Vec::new();
        for newest in length - count..length {
            let drawn = self.below(newest + 1);
            indices.iter_mut().filter(|index| **index == drawn).for_each(|index| *index = newest);
            indices.push(drawn);
        }
        indices
    }

    /// Drawing again after a repeat or an unfair draw, for many items out of very many.
    fn by_rejection(&mut self, length: usize, count: usize) -> Vec<usize> {
        let unfair = (length as u32).wrapping_neg() % length as u32;
        let mut seen = HashSet::new();
        std::iter::repeat_with(|| self.scaled(length))
            .filter_map(|(index, rest)| (rest >= unfair && seen.insert(index)).then_some(index))
            .take(count)
            .collect()
    }
}

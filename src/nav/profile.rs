//! A movement profile: a body's movement rule, terrain costs and size (clearance).

use super::{Area, Ground, Moves, ground::Kinds, metric::Metric};

/// Four bits for each kind of ground, the lowest for kind 0.
pub type Nibbles = u64;

const DEFAULT_WEIGHTS: Nibbles = {
    let mut weights = 0;
    let mut number = 0;
    while number < Ground::KINDS {
        weights |= (Ground::new(number).weight() as Nibbles) << (4 * number);
        number += 1;
    }
    weights
};

/// How a body steps, what each kind of ground costs it, and how large it is.
///
/// A body of several tiles is named by its top left one, and pays for the dearest tile under it.
///
/// ```
/// use wassa::nav::{Ground, Moves, Profile};
///
/// const WATER: Ground = Ground::new(3);
/// const LAVA: Ground = Ground::new(4);
/// const BRUTE: Profile =
///     Profile::new(Moves::Eight).with_size(2).with_cost(WATER, 4).forbidding(LAVA);
/// assert_eq!((BRUTE.cost(WATER), BRUTE.cost(LAVA)), (Some(4), None));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Profile {
    /// [`Nibbles`], as bytes so that a profile needs no padding. Zero is forbidden.
    weights: [u8; 8],
    moves: Moves,
    size: u8,
}

impl Profile {
    /// The most that a kind of ground can cost.
    pub const MAX_COST: u8 = 15;
    /// The widest body, in tiles.
    pub const MAX_SIZE: u8 = 4;

    /// A body of one tile, to which wall is forbidden, mud costs 3, and all else costs 1.
    #[inline]
    pub const fn new(moves: Moves) -> Self {
        Self { weights: DEFAULT_WEIGHTS.to_le_bytes(), moves, size: 1 }
    }

    /// Makes `ground`, which may even be wall, take `cost` times as long to cross.
    ///
    /// # Panics
    ///
    /// Unless `cost` is from 1 to 15.
    pub const fn with_cost(self, ground: Ground, cost: u8) -> Self {
        assert!(matches!(cost, 1..=Self::MAX_COST), "a cost is from 1 to 15");
        self.with_weight(ground, cost)
    }

    /// Keeps the body off `ground`.
    pub const fn forbidding(self, ground: Ground) -> Self {
        self.with_weight(ground, 0)
    }

    /// Makes the body `size` tiles wide and high.
    ///
    /// # Panics
    ///
    /// Unless `size` is from 1 to 4.
    #[inline]
    pub const fn with_size(self, size: u8) -> Self {
        assert!(matches!(size, 1..=Self::MAX_SIZE), "a size is from 1 to 4");
        Self { size, ..self }
    }

    /// Makes the body step by `moves`.
    #[inline]
    pub const fn with_moves(self, moves: Moves) -> Self {
        Self { moves, ..self }
    }

    /// How the body steps.
    #[inline]
    pub const fn moves(self) -> Moves {
        self.moves
    }

    /// The body's width and height, in tiles.
    #[inline]
    pub const fn size(self) -> u8 {
        self.size
    }

    /// What `ground` costs, unless it is forbidden.
    #[inline]
    pub const fn cost(self, ground: Ground) -> Option<u8> {
        match self.weight(ground) {
            0 => None,
            weight => Some(weight),
        }
    }

    /// The cost of `ground`, or 0 if it is forbidden.
    #[inline]
    pub(super) const fn weight(self, ground: Ground) -> u8 {
        (self.nibbles() >> (4 * ground.number())) as u8 & 0xF
    }

    /// The weight of each kind, by its number.
    #[inline]
    pub(super) fn weights(self) -> [u8; Ground::KINDS as usize] {
        std::array::from_fn(|number| self.weight(Ground::new(number as u8)))
    }

    /// The kinds that are not forbidden.
    #[inline]
    pub(super) fn open_kinds(self) -> Kinds {
        self.weights().iter().rev().fold(0, |kinds, &weight| kinds << 1 | Kinds::from(weight != 0))
    }

    /// Whether the body is one tile, and pays the default for each kind whose bits are in `kinds`.
    #[inline]
    pub(super) fn is_default_on(self, kinds: Nibbles) -> bool {
        self.size == 1 && (self.nibbles() ^ DEFAULT_WEIGHTS) & kinds == 0
    }

    /// Whether every cost is 1 or 3.
    #[inline]
    pub(super) fn has_fine_metric(self) -> bool {
        const ONES: Nibbles = Nibbles::MAX / 0xF;
        let odd = self.nibbles() & ONES;
        self.nibbles() & !(3 * odd) == 0
    }

    #[inline]
    pub(super) fn metric(self) -> Metric {
        if self.has_fine_metric() { Metric::fine(self.moves) } else { Metric::coarse(self.moves) }
    }

    /// The tiles that the body covers from any place in `area`.
    #[inline]
    pub(super) fn covered_from(self, area: Area) -> Area {
        area.extended(0, i32::from(self.size) - 1)
    }

    /// The places from which the body covers some of `area`.
    pub(super) fn places_over(self, area: Area) -> Area {
        area.extended(i32::from(self.size) - 1, 0)
    }

    #[inline]
    const fn nibbles(self) -> Nibbles {
        Nibbles::from_le_bytes(self.weights)
    }

    const fn with_weight(self, ground: Ground, weight: u8) -> Self {
        let shift = 4 * ground.number();
        let weights = self.nibbles() & !(0xF << shift) | (weight as Nibbles) << shift;
        Self { weights: weights.to_le_bytes(), ..self }
    }
}

impl Default for Profile {
    fn default() -> Self {
        Self::new(Moves::default())
    }
}

impl From<Moves> for Profile {
    #[inline]
    fn from(moves: Moves) -> Self {
        Self::new(moves)
    }
}

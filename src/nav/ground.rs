//! The kinds of ground, and sets of them.

use std::fmt;

/// What covers a tile: one of sixteen kinds. Three have names, and the rest are the game's own.
/// What each costs is up to a [`Profile`](super::Profile).
///
/// ```
/// const WATER: wassa::nav::Ground = wassa::nav::Ground::new(3);
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Ground(u8);

#[expect(non_upper_case_globals, reason = "they are used as an enum's variants are")]
impl Ground {
    /// Kind 0, which costs 1 by default.
    pub const Floor: Self = Self(0);
    /// Kind 1, which costs 3 by default.
    pub const Mud: Self = Self(1);
    /// Kind 2, which is forbidden by default.
    pub const Wall: Self = Self(2);
}

impl Ground {
    /// The number of kinds.
    pub const KINDS: u8 = 16;

    /// The kind with this number. Those from 3 up cost 1 by default.
    ///
    /// # Panics
    ///
    /// If `number` is 16 or more.
    #[inline]
    pub const fn new(number: u8) -> Self {
        assert!(number < Self::KINDS, "the kinds of ground are numbered from 0 to 15");
        Self(number)
    }

    /// The number of this kind.
    #[inline]
    pub const fn number(self) -> u8 {
        self.0
    }

    /// Whether this is anything but wall.
    #[inline]
    pub const fn is_open(self) -> bool {
        !matches!(self, Self::Wall)
    }

    /// What this costs by default, or 0 for a wall.
    #[inline]
    pub const fn weight(self) -> u8 {
        match self {
            Self::Wall => 0,
            Self::Mud => 3,
            _ => 1,
        }
    }

    /// The set of this kind alone.
    #[inline]
    pub(super) const fn bit(self) -> Kinds {
        1 << self.0
    }
}

/// A set of kinds of ground, one bit each.
pub type Kinds = u16;

impl fmt::Debug for Ground {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Floor => f.write_str("Floor"),
            Self::Mud => f.write_str("Mud"),
            Self::Wall => f.write_str("Wall"),
            Self(number) => write!(f, "Ground({number})"),
        }
    }
}

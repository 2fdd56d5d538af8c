//! All that a search needs to know about a tile, in one read.

use super::{Ground, direction::Directions};

/// A tile's ground and its surroundings: bits 0 to 7 are its open neighbours, bit 8 says that it
/// is [uneven](Self::is_uneven), and the bits above hold its weight.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Site(u16);

impl Site {
    /// The number of different surroundings.
    pub const SHAPES: usize = 1 << Self::WEIGHT_SHIFT;
    const UNEVEN: u16 = 1 << 8;
    const WEIGHT_SHIFT: u32 = 9;

    /// A tile whose surroundings are yet to be looked at.
    pub const fn bare(ground: Ground) -> Self {
        Self((ground.weight() as u16) << Self::WEIGHT_SHIFT)
    }

    /// This tile, with these neighbours clockwise from east.
    #[inline]
    pub fn among(self, neighbours: [Self; 8]) -> Self {
        let mut shape = 0;
        for (bit, neighbour) in neighbours.into_iter().enumerate() {
            let open = neighbour.weight() != 0;
            let uneven = open & (neighbour.weight() != self.weight());
            shape |= (u16::from(open) << bit) | (u16::from(uneven) * Self::UNEVEN);
        }
        // No step leads out of a wall, not even for a search that queued it while it was open.
        Self(if self.weight() == 0 { 0 } else { (self.weight() << Self::WEIGHT_SHIFT) | shape })
    }

    pub const fn of_shape(shape: usize) -> Self {
        Self(shape as u16)
    }

    pub const fn shape(self) -> usize {
        self.0 as usize % Self::SHAPES
    }

    pub const fn open(self) -> Directions {
        Directions(self.0 as u8)
    }

    /// Whether an open neighbour has another weight than this tile.
    pub const fn is_uneven(self) -> bool {
        self.0 & Self::UNEVEN != 0
    }

    /// Whether all eight neighbours are open, and have this tile's weight.
    pub const fn is_plain(self) -> bool {
        self.shape() == Directions::ALL.0 as usize
    }

    /// Whether a diagonal neighbour is a wall with open tiles on both sides of it.
    pub const fn is_corner(self) -> bool {
        let open = self.open().0;
        !open & open.rotate_left(1) & open.rotate_right(1) & !Directions::STRAIGHT.0 != 0
    }

    pub const fn weight(self) -> u16 {
        self.0 >> Self::WEIGHT_SHIFT
    }

    pub const fn ground(self) -> Ground {
        match self.weight() {
            0 => Ground::Wall,
            1 => Ground::Floor,
            _ => Ground::Mud,
        }
    }
}

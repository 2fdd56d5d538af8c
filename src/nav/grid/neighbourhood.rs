//! A tile's cost, the mask of its open neighbours and whether other ground borders it, in 16 bits.

use crate::nav::direction::Directions;

/// Bits 0 to 7 are a tile's open neighbours, bit 8 says that it is [uneven](Self::is_uneven), and
/// the bits above hold its weight.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Neighbourhood(u16);

impl Neighbourhood {
    /// The number of different surroundings.
    pub const SHAPES: usize = 1 << Self::WEIGHT_SHIFT;
    /// No step leads out of a closed tile, not even for a search that queued it while it was open.
    pub const CLOSED: Self = Self(0);
    const UNEVEN: u16 = 1 << 8;
    const WEIGHT_SHIFT: u32 = 9;

    /// A tile of this `weight`, with these `neighbours` clockwise from east. Tiles whose values
    /// are equal are the same ground.
    #[inline]
    pub fn new(weight: u8, own: u8, neighbours: [u8; 8], is_open: impl Fn(u8) -> bool) -> Self {
        let mut shape = 0;
        for (bit, neighbour) in neighbours.into_iter().enumerate() {
            let open = is_open(neighbour);
            shape |=
                (u16::from(open) << bit) | (u16::from(open & (neighbour != own)) * Self::UNEVEN);
        }
        Self(shape).with_weight(weight)
    }

    #[inline]
    pub const fn with_weight(self, weight: u8) -> Self {
        match weight {
            0 => Self::CLOSED,
            _ => Self((weight as u16) << Self::WEIGHT_SHIFT | self.shape() as u16),
        }
    }

    #[inline]
    pub const fn of_shape(shape: usize) -> Self {
        Self(shape as u16)
    }

    #[inline]
    pub const fn shape(self) -> usize {
        self.0 as usize % Self::SHAPES
    }

    #[inline]
    pub const fn open(self) -> Directions {
        Directions(self.0 as u8)
    }

    /// Whether an open neighbour is other ground than this tile.
    #[inline]
    pub const fn is_uneven(self) -> bool {
        self.0 & Self::UNEVEN != 0
    }

    /// Whether all eight neighbours are open, and the same ground as this tile.
    #[inline]
    pub const fn is_plain(self) -> bool {
        self.shape() == Directions::ALL.0 as usize
    }

    /// Whether a diagonal neighbour is closed, with open tiles on both sides of it.
    #[inline]
    pub const fn is_corner(self) -> bool {
        let open = self.open().0;
        !open & open.rotate_left(1) & open.rotate_right(1) & !Directions::STRAIGHT.0 != 0
    }

    /// The tile's cost, or 0 if it is closed.
    #[inline]
    pub const fn weight(self) -> u8 {
        (self.0 >> Self::WEIGHT_SHIFT) as u8
    }
}

//! Counts corners and borders between grounds, to choose between jump point search and block A*.

use super::Neighbourhood;
use crate::nav::{Moves, direction::Directions};

/// On fewer open tiles than this, a search is over before blocks would pay.
const FEW_TILES: u32 = 1024;

#[derive(Clone, Copy, Default)]
pub struct Roughness {
    open: u32,
    /// Tiles where two grounds meet, at which a jump gives way to single steps.
    uneven: u32,
    /// Corners at which a jump stops and fans out. One in a narrow corridor opens few ways.
    corners: u32,
}

impl Roughness {
    #[inline]
    pub fn of(neighbourhoods: &[Neighbourhood]) -> Self {
        let mut total = Self::default();
        for around in neighbourhoods {
            let is_roomy = !Moves::Eight.legal(around.open()).is_within(Directions::STRAIGHT);
            total.open += u32::from(around.weight() != 0);
            total.uneven += u32::from(around.is_uneven());
            total.corners += u32::from(around.is_corner() & is_roomy);
        }
        total
    }

    /// Counts `after` in place of `before`.
    #[inline]
    pub fn update(&mut self, before: Neighbourhood, after: Neighbourhood) {
        let (before, after) = (Self::of(&[before]), Self::of(&[after]));
        self.open = self.open + after.open - before.open;
        self.uneven = self.uneven + after.uneven - before.uneven;
        self.corners = self.corners + after.corners - before.corners;
    }

    /// Whether one route is found sooner by blocks than by jumps, which `landmarks` may speed up.
    /// The weights are where the two took the same time, on scattered walls and pools of mud.
    pub fn favours_blocks(self, moves: Moves, landmarks: bool) -> bool {
        // The other rules have so many equal routes that jumps soon find one.
        let stops = 2 * self.uneven + if moves == Moves::Eight { self.corners } else { 0 };
        stops > self.open.max(FEW_TILES) / if landmarks { 3 } else { 5 }
    }
}

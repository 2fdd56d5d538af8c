//! Jump point search's pruning rules, as a table, for all three movement rules.
//!
//! Of all the equal ways to cross open ground, the search tries one: first along a diagonal scan,
//! then along a straight scan, which does not branch. Under `Four`, columns serve as diagonals.

use super::Neighbourhood;
use crate::nav::{
    Moves,
    direction::{Direction, Directions},
};

impl Moves {
    /// The two straight scans that branch off a diagonal one, or `None` if `heading` is straight.
    pub(in crate::nav) const fn branches(self, heading: Direction) -> Option<[Direction; 2]> {
        match self {
            Self::Four if heading.is_vertical() => Some([heading.turn(-2), heading.turn(2)]),
            _ if heading.is_diagonal() => Some([heading.turn(-1), heading.turn(1)]),
            _ => None,
        }
    }

    /// The steps worth trying from a tile after arriving by `heading`.
    #[inline]
    pub(in crate::nav) fn successors(
        self,
        heading: Direction,
        around: Neighbourhood,
    ) -> Directions {
        SUCCESSORS[self as usize][heading.number()][around.shape()]
    }

    /// Invariant: a step is left out only if the previous tile has a cheaper way to its end, or
    /// an equal way that ends on a straight scan. So such a step is never dropped for a tie, and
    /// every tile keeps one cheapest way in, whichever ties came before.
    const fn prune(self, heading: Direction, around: Neighbourhood) -> Directions {
        let open = around.open();
        let mut worth = Directions::only(heading);
        let mut side = -1;
        while side <= 1 {
            let (slant, beside, behind) =
                (heading.turn(side), heading.turn(2 * side), heading.turn(3 * side));
            worth = match (self, self.branches(heading).is_some()) {
                // Where two grounds meet, only doubling back is sure to be dearer.
                _ if around.is_uneven() => worth.with(slant).with(beside),
                (Self::Four, true) => worth.with(beside),
                (Self::King, true) if !open.has(behind) => worth.with(slant).with(beside),
                (_, true) => worth.with(slant),
                (Self::King, false) if !open.has(beside) => worth.with(slant),
                (Self::Four | Self::Eight, false) if !open.has(behind) && open.has(beside) => {
                    worth.with(slant).with(beside)
                }
                (_, false) => worth,
            };
            side += 2;
        }
        worth.and(self.legal(open))
    }
}

/// [`Moves::prune`] for every rule, heading and shape of neighbourhood.
static SUCCESSORS: [[[Directions; Neighbourhood::SHAPES]; 8]; 3] = {
    let mut table = [[[Directions::NONE; Neighbourhood::SHAPES]; 8]; 3];
    let mut case = 0;
    while case < 3 * 8 * Neighbourhood::SHAPES {
        let (rule, heading, shape) = (case % 3, case / 3 % 8, case / 24);
        table[rule][heading][shape] =
            Moves::ALL[rule].prune(Direction::new(heading as u8), Neighbourhood::of_shape(shape));
        case += 1;
    }
    table
};

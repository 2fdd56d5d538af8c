//! The movement rules: which steps are legal, what they cost, and which are worth trying.

use std::{fmt, str::FromStr};

use super::{
    Tile,
    direction::{Direction, Directions},
    site::Site,
};

/// A cost in the fixed-point units of one rule. See [`Moves::straight`].
pub(super) type Units = u64;

/// How a body steps from tile to tile.
///
/// A step costs its length times the mean [weight](super::Ground::weight) of its two tiles.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Moves {
    /// Left, right, up and down.
    Four,
    /// Also diagonally, at length √2, but never past a wall's corner.
    #[default]
    Eight,
    /// Also diagonally, at length 1, even between two walls.
    King,
}

impl Moves {
    /// Every rule.
    pub const ALL: [Self; 3] = [Self::Four, Self::Eight, Self::King];

    /// The units in one straight step over floor.
    ///
    /// Whole numbers keep ties exact. 3363/2378 is a convergent of √2, so it ranks two routes as
    /// real numbers would unless their diagonal steps differ by 2,378 or more.
    pub(super) const fn straight(self) -> Units {
        match self {
            Self::Eight => 2378,
            Self::Four | Self::King => 2048,
        }
    }

    /// The units it takes to move one tile on both axes over floor.
    pub(super) const fn diagonal(self) -> Units {
        match self {
            Self::Four => 2 * self.straight(),
            Self::Eight => 3363,
            Self::King => self.straight(),
        }
    }

    pub(super) const fn length(self, direction: Direction) -> Units {
        if direction.is_diagonal() { self.diagonal() } else { self.straight() }
    }

    /// The cost between two tiles on an empty grid: Manhattan, octile or Chebyshev distance.
    #[inline]
    pub(super) fn distance(self, a: Tile, b: Tile) -> Units {
        let (dx, dy) = (a.x.abs_diff(b.x), a.y.abs_diff(b.y));
        Units::from(dx.max(dy)) * self.straight()
            + Units::from(dx.min(dy)) * (self.diagonal() - self.straight())
    }

    pub(super) fn in_tiles(self, cost: Units) -> f64 {
        cost as f64 / self.straight() as f64
    }

    /// The legal steps from a tile whose open neighbours are `open`.
    pub(super) const fn legal(self, open: Directions) -> Directions {
        let both_sides_open = open.0.rotate_left(1) & open.0.rotate_right(1);
        match self {
            Self::Four => open.and(Directions::STRAIGHT),
            Self::Eight => open.and(Directions(Directions::STRAIGHT.0 | both_sides_open)),
            Self::King => open,
        }
    }

    /// The two directions that branch off a *spine*, or `None` if `heading` is a *rib*.
    ///
    /// Of all the equal ways to cross open ground, the search tries one: first along a spine
    /// (a diagonal, or a column under `Four`), then along a rib, which does not branch.
    pub(super) const fn ribs(self, heading: Direction) -> Option<[Direction; 2]> {
        match self {
            Self::Four if heading.is_vertical() => Some([heading.turn(-2), heading.turn(2)]),
            _ if heading.is_diagonal() => Some([heading.turn(-1), heading.turn(1)]),
            _ => None,
        }
    }

    /// The steps worth trying from `site` after arriving by `heading`.
    #[inline]
    pub(super) fn onward(self, heading: Direction, site: Site) -> Directions {
        ONWARD[self as usize][heading.number()][site.shape()]
    }

    /// Invariant: a step is left out only if the previous tile has a cheaper way to its end, or
    /// an equal way that ends on a rib. So a rib step is never dropped for a tie, and every tile
    /// keeps one cheapest way in, whichever ties came before.
    const fn prune(self, heading: Direction, site: Site) -> Directions {
        let open = site.open();
        let mut worth = Directions::only(heading);
        let mut side = -1;
        while side <= 1 {
            let (slant, beside, behind) =
                (heading.turn(side), heading.turn(2 * side), heading.turn(3 * side));
            worth = match (self, self.ribs(heading).is_some()) {
                // Where floor meets mud, only doubling back is sure to be dearer.
                _ if site.is_uneven() => worth.with(slant).with(beside),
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

/// [`Moves::prune`] for every rule, heading and shape of site.
static ONWARD: [[[Directions; Site::SHAPES]; 8]; 3] = {
    let mut table = [[[Directions::NONE; Site::SHAPES]; 8]; 3];
    let mut case = 0;
    while case < 3 * 8 * Site::SHAPES {
        let (rule, heading, shape) = (case % 3, case / 3 % 8, case / 24);
        table[rule][heading][shape] =
            Moves::ALL[rule].prune(Direction::new(heading as u8), Site::of_shape(shape));
        case += 1;
    }
    table
};

impl fmt::Display for Moves {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Four => "four",
            Self::Eight => "eight",
            Self::King => "king",
        })
    }
}

impl FromStr for Moves {
    type Err = &'static str;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        let named = |moves: &Self| moves.to_string().eq_ignore_ascii_case(name);
        Self::ALL.into_iter().find(named).ok_or("the rules are four, eight and king")
    }
}

//! The movement rules: which steps are legal.

use std::{fmt, str::FromStr};

use super::direction::Directions;

/// How a body steps from tile to tile.
///
/// A step costs its length times the mean [cost](super::Profile::cost) of its two tiles.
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

    /// The legal steps from a tile whose open neighbours are `open`.
    pub(super) const fn legal(self, open: Directions) -> Directions {
        let both_sides_open = open.0.rotate_left(1) & open.0.rotate_right(1);
        match self {
            Self::Four => open.and(Directions::STRAIGHT),
            Self::Eight => open.and(Directions(Directions::STRAIGHT.0 | both_sides_open)),
            Self::King => open,
        }
    }
}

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

//! The eight directions, and sets of them.

use super::Tile;

/// One of eight directions, numbered clockwise from east. The odd ones are diagonal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Direction(u8);

impl Direction {
    const OFFSETS: [(i32, i32); 8] =
        [(1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1)];

    /// Only the lowest three bits of `number` count.
    pub const fn new(number: u8) -> Self {
        Self(number & 7)
    }

    /// The direction that brings `from` nearer to `to` on both axes, unless they are one tile.
    #[inline]
    pub fn towards(from: Tile, to: Tile) -> Option<Self> {
        let [dx, dy] =
            [to.x.cmp(&from.x), to.y.cmp(&from.y)].map(|order| (order as i8 + 1) as usize);
        (from != to).then_some(Self([[5, 6, 7], [4, 0, 0], [3, 2, 1]][dy][dx]))
    }

    pub const fn number(self) -> usize {
        (self.0 & 7) as usize
    }

    /// This direction, turned clockwise by so many eighths of a circle.
    pub const fn turn(self, eighths: i8) -> Self {
        Self::new(self.0.wrapping_add_signed(eighths))
    }

    pub const fn is_diagonal(self) -> bool {
        self.0 & 1 == 1
    }

    pub const fn is_vertical(self) -> bool {
        self.0 & 3 == 2
    }

    pub const fn offset(self) -> (i32, i32) {
        Self::OFFSETS[self.number()]
    }

    /// The tile so many steps this way from `from`.
    pub const fn walk(self, from: Tile, steps: i32) -> Tile {
        let (dx, dy) = self.offset();
        from.offset(dx * steps, dy * steps)
    }
}

/// A set of directions, one bit each.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Directions(pub u8);

impl Directions {
    pub const NONE: Self = Self(0);
    pub const STRAIGHT: Self = Self(0b0101_0101);
    pub const ALL: Self = Self(0xFF);

    pub const fn only(direction: Direction) -> Self {
        Self(1 << direction.number())
    }

    /// The neighbours in the rectangle from a tile to the tile at `dx` and `dy`, each from -1 to 1.
    #[inline]
    pub const fn quarter(dx: i32, dy: i32) -> Self {
        // The directions that do not go right, that go neither way, and that do not go left.
        const ACROSS: [u8; 3] = [0b0111_1100, 0b0100_0100, 0b1100_0111];
        // A quarter turn makes those up and down.
        Self(ACROSS[(dx + 1) as usize] & ACROSS[(dy + 1) as usize].rotate_left(2))
    }

    pub const fn has(self, direction: Direction) -> bool {
        self.0 & Self::only(direction).0 != 0
    }

    pub const fn with(self, direction: Direction) -> Self {
        Self(self.0 | Self::only(direction).0)
    }

    pub const fn and(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }

    pub const fn is_within(self, other: Self) -> bool {
        self.0 & !other.0 == 0
    }
}

impl Iterator for Directions {
    type Item = Direction;

    #[inline]
    fn next(&mut self) -> Option<Direction> {
        let first = Direction::new(self.0.lowest_one()? as u8);
        self.0 &= self.0 - 1;
        Some(first)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_quarter_holds_the_steps_that_stay_in_its_rectangle() {
        for (dx, dy) in Direction::OFFSETS.into_iter().chain([(0, 0)]) {
            for step in Directions::ALL {
                let (x, y) = step.offset();
                let inside = [0, dx].contains(&x) && [0, dy].contains(&y);
                assert_eq!(Directions::quarter(dx, dy).has(step), inside, "{dx}, {dy}: {step:?}");
            }
        }
    }
}

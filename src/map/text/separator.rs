//! What stands between the tiles of a row.

use super::spelling;
use crate::map::Legend;

/// How many rows are looked at to tell how a grid is written.
pub(super) const SAMPLE_ROWS: usize = 32;

const MARKS: [(char, &str); 3] = [(',', "commas"), (';', "semicolons"), ('\t', "tabs")];

/// Whether `glyph` is white space, or what a spreadsheet pads a line with.
pub(super) fn is_padding(glyph: char) -> bool {
    glyph.is_whitespace() || glyph == ',' || glyph == ';'
}

/// What stands between the tiles of a row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Separator {
    /// Nothing: each character is a tile.
    None,
    /// White space.
    Space,
    /// A spreadsheet's mark. A cell may be empty, or in quotes.
    Mark(char),
}

impl Separator {
    /// The separator that `rows` are written with. It is never a symbol that `legend` lists.
    pub fn of(rows: &[&str], legend: &Legend) -> Self {
        let sample = &rows[..rows.len().min(SAMPLE_ROWS)];
        // A tab at the edge of a row of symbols is only indentation.
        let separates = |mark: char, row: &str| {
            let inner = row.trim();
            inner.contains(mark)
                || (row.contains(mark) && (inner.is_empty() || spelling::is_tile(inner)))
        };
        // It takes a majority, so that one stray comma is reported as such.
        let in_most_rows =
            |mark| 2 * sample.iter().filter(|row| separates(mark, row)).count() > sample.len();
        if let Some((mark, _)) =
            MARKS.into_iter().find(|&(mark, _)| !legend.lists(mark) && in_most_rows(mark))
        {
            return Self::Mark(mark);
        }
        let spaced = if spelling::are_numbers(sample) {
            // A row of digits alone, as wide as any, is a wall, and the spaces in others are tiles.
            let widest = sample.iter().map(|row| row.trim().len()).max().unwrap_or(0);
            let is_solid =
                |row: &str| row.len() == widest && row.bytes().all(|it| it.is_ascii_digit());
            sample.iter().any(|row| row.trim().contains([' ', '-']))
                && !sample.iter().any(|row| is_solid(row.trim()))
        } else {
            rows.iter().all(|row| alternates(row.trim()))
                && rows.iter().any(|row| row.trim().contains(' '))
        };
        if spaced { Self::Space } else { Self::None }
    }

    /// The cells of `row`, as slices of it.
    pub fn cells<'a>(self, row: &'a str) -> Box<dyn Iterator<Item = &'a str> + 'a> {
        match self {
            Self::None => Box::new(row.split_inclusive(|_| true)),
            Self::Space => Box::new(row.split_whitespace()),
            Self::Mark(mark) => Box::new(row.split([mark]).map(|cell| match cell.as_bytes() {
                [glyph] if glyph.is_ascii_graphic() => cell,
                _ => {
                    cell.trim_matches(|glyph: char| glyph.is_whitespace() || "\"'".contains(glyph))
                }
            })),
        }
    }

    /// The character to write between tiles.
    pub fn glyph(self) -> Option<char> {
        match self {
            Self::None => None,
            Self::Space => Some(' '),
            Self::Mark(mark) => Some(mark),
        }
    }

    /// Says how the tiles are set apart.
    pub fn note(self) -> String {
        let mark = MARKS.into_iter().find(|&(mark, _)| self == Self::Mark(mark));
        match (self, mark) {
            (_, Some((_, name))) => format!("tiles are separated by {name}"),
            (Self::Space, _) => "tiles are separated by spaces".into(),
            _ => "each character is a tile".into(),
        }
    }
}

/// Whether `row` has exactly one space between each two other characters.
fn alternates(row: &str) -> bool {
    row.chars().enumerate().all(|(column, glyph)| (glyph == ' ') == (column % 2 == 1))
}

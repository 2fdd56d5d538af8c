//! Tells a line of words above the grid from the grid's first row.

use super::cell;
use super::separator::{SAMPLE_ROWS, Separator, is_padding};
use crate::map::Symbol;

/// Whether `line` is the level's name, given the `rows` under it.
///
/// A first row with a mistake in it must not pass for a name, or the map would quietly lose it.
pub(super) fn is_title(line: &str, rows: &[&str]) -> bool {
    let rows = &rows[..rows.len().min(SAMPLE_ROWS)];
    let words = line.trim_matches(is_padding);
    if rows.is_empty()
        || !words.contains(char::is_alphabetic)
        || words.contains(['.', '#', '~', '$'])
    {
        return false;
    }
    let is_terrain = |glyph| matches!(glyph, 'o' | 'x' | 'O' | 'X');
    let glyphs = || words.chars().filter(|&glyph| !is_padding(glyph));
    let all_symbols = glyphs().all(|glyph| Symbol::from_glyph(glyph).is_some());
    let half_terrain = 2 * glyphs().filter(|&glyph| is_terrain(glyph)).count() >= glyphs().count();
    if all_symbols && half_terrain && rows.iter().any(|row| row.contains(is_terrain)) {
        return false;
    }

    match Separator::of(rows) {
        Separator::None => {
            let as_wide = |a: &str, b: &str| a.chars().count() == b.chars().count();
            // Spaces at the edge of a row may be floor.
            let like =
                |row: &&str| as_wide(words, row.trim()) || (all_symbols && as_wide(line, row));
            !rows.iter().any(like)
        }
        separator => {
            let cells = || separator.cells(line).filter(|cell| !cell.is_empty());
            let is_word = |cell: &&str| cell.len() > 1 && !cell::is_tile(cell);
            2 * cells().filter(is_word).count() >= cells().count()
        }
    }
}

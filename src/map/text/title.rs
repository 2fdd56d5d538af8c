//! Tells a line of words above the grid from the grid's first row.

use super::separator::{SAMPLE_ROWS, Separator, is_padding};
use super::spelling;
use crate::map::{Legend, Symbol};

/// The letters that the first row of a grid of `o` and `x` is likely to have.
const COMMON_LETTERS: &str = "OXSGEMKAND";
/// How many cells of the line are looked at.
const SAMPLE_CELLS: usize = 16;

/// Whether `line` is the level's name, given the `rows` under it.
///
/// A first row with a mistake in it must not pass for a name, or the map would quietly lose it.
pub(super) fn is_title(line: &str, rows: &[&str], legend: &Legend) -> bool {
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
    let is_common = |glyph: char| COMMON_LETTERS.contains(glyph.to_ascii_uppercase());
    if glyphs().all(|glyph| legend.lists(glyph))
        || (glyphs().all(is_common)
            && half_terrain
            && rows.iter().any(|row| row.contains(is_terrain)))
    {
        return false;
    }
    // `Maze` is all symbols, but in a case that the rows do not use.
    let is_small_piece = |glyph: char| glyph.is_lowercase() && !is_terrain(glyph);
    let is_word = words.starts_with(char::is_uppercase)
        && words.chars().all(char::is_alphabetic)
        && words.matches(is_small_piece).count() >= 2
        && !rows.iter().any(|row| row.contains(is_small_piece));

    match Separator::of(rows, legend) {
        Separator::None => {
            let as_wide = |a: &str, b: &str| a.chars().count() == b.chars().count();
            // Spaces at the edge of a row may be floor.
            let like =
                |row: &&str| as_wide(words, row.trim()) || (all_symbols && as_wide(line, row));
            (is_word && all_symbols) || !rows.iter().any(like)
        }
        separator => {
            let cells = || separator.cells(line).filter(|cell| !cell.is_empty());
            let is_word = |cell: &&str| {
                let is_in_grid = |row: &&str| separator.cells(row).any(|other| other == *cell);
                cell.len() > 1 && !spelling::is_tile(cell) && !rows.iter().any(is_in_grid)
            };
            2 * cells().take(SAMPLE_CELLS).filter(is_word).count()
                >= cells().take(SAMPLE_CELLS).count()
        }
    }
}

//! The second pass over a text map: cuts its rows into a rectangle of tiles.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::Layout;
use super::cell::Spelling;
use super::page::Page;
use super::separator::{Separator, is_padding};
use crate::map::{Header, Map, MapError, Symbol};
use crate::nav::MAX_SIDE;

/// One row, read.
struct Row<'a> {
    text: &'a str,
    /// Blank cells are floor here.
    tiles: Vec<Symbol>,
    /// How many cells are blank.
    blanks: usize,
    /// How many tiles there are without the blank cells at the end.
    written: usize,
}

/// Reads the tiles of `rows`, and notes how they were written.
pub(super) fn read(
    page: &Page,
    rows: &[&str],
    header: Header,
    layout: &mut Layout,
    notes: &mut Vec<String>,
) -> Result<Map, MapError> {
    let holds_tiles = |row: &&str| !row.chars().all(is_padding);
    let full_rows: Vec<&str> = rows.iter().copied().filter(holds_tiles).collect();
    let telling_rows = if full_rows.is_empty() { rows } else { &full_rows };
    let separator = Separator::of(telling_rows);
    let mut spelling = Spelling::of(telling_rows);

    let texts = match separator {
        Separator::None => without_indentation(&full_rows),
        Separator::Space => full_rows,
        Separator::Mark(mark) => {
            rows.iter().copied().filter(|row| holds_tiles(row) || row.contains(mark)).collect()
        }
    };
    let read = |text| read_row(page, text, separator, &mut spelling);
    let mut rows = texts.into_iter().map(read).collect::<Result<Vec<_>, _>>()?;

    notes.push(separator.note());
    if separator == Separator::None {
        trim_trailing_spaces(&mut rows, spelling.has_floor());
    } else if spelling.has_floor() && trim_margin(&mut rows) {
        notes.push("empty cells at the edge are left out, as the grid writes its floor".into());
    }
    if rows.iter().any(|row| row.blanks > 0) {
        let blanks = if separator == Separator::None { "spaces" } else { "empty cells" };
        notes.push(format!("{blanks} are floor"));
    }
    layout.separator = separator;
    spelling.record(layout, notes);
    assemble(page, &rows, separator, header)
}

/// Removes what is only indentation. Where the rows are ragged, some of the spaces are floor.
fn without_indentation<'a>(rows: &[&'a str]) -> Vec<&'a str> {
    let indent = |row: &str| row.bytes().take_while(u8::is_ascii_whitespace).count();
    let common = rows.iter().map(|row| indent(row)).min().unwrap_or(0);
    let ragged = rows.windows(2).any(|pair| pair[0].trim().len() != pair[1].trim().len());
    let writes_floor = || rows.iter().any(|row| row.contains(['.', 'o', 'O', '0']));
    if ragged && !writes_floor() {
        rows.iter().map(|row| &row[common..]).collect()
    } else {
        rows.iter().map(|row| row.trim()).collect()
    }
}

fn read_row<'a>(
    page: &Page,
    text: &'a str,
    separator: Separator,
    spelling: &mut Spelling,
) -> Result<Row<'a>, MapError> {
    let limit = MAX_SIDE as usize;
    let mut row =
        Row { text, tiles: Vec::with_capacity(text.len().min(limit)), blanks: 0, written: 0 };
    for cell in separator.cells(text) {
        let is_blank = matches!(cell, "" | " ");
        if row.tiles.len() == limit {
            // Trailing spaces and commas are not columns.
            if is_blank && (separator == Separator::None || spelling.has_floor()) {
                continue;
            }
            return Err(page
                .error_at(cell, format!("the map has more than the limit of {MAX_SIDE} columns")));
        }
        if is_blank {
            row.tiles.push(Symbol::Floor);
            row.blanks += 1;
        } else {
            row.tiles.push(spelling.read(cell).map_err(|cause| page.error_at(cell, cause))?);
            row.written = row.tiles.len();
        }
    }
    Ok(row)
}

impl Row<'_> {
    /// Drops blank cells from the end, down to `width` tiles at the least.
    fn trim_to(&mut self, width: usize) {
        let dropped = self.tiles.len().saturating_sub(width.max(self.written));
        self.tiles.truncate(self.tiles.len() - dropped);
        self.blanks -= dropped;
    }
}

/// Spaces at the end of a row are floor only where spaces are the grid's way of writing it.
fn trim_trailing_spaces(rows: &mut [Row], writes_floor: bool) {
    let widest = rows.iter().map(|row| row.written).max().filter(|_| !writes_floor);
    rows.iter_mut().for_each(|row| row.trim_to(widest.unwrap_or(0)));
}

/// Drops trailing commas and a spreadsheet's empty rows, if without them the grid is a rectangle
/// with no empty cell. Says whether there were any.
fn trim_margin(rows: &mut Vec<Row>) -> bool {
    let first = rows.iter().position(|row| row.written > 0).unwrap_or(0);
    let last = rows.iter().rposition(|row| row.written > 0).unwrap_or(0);
    let width = rows[first].written;
    let is_whole = |row: &Row| row.written == width && row.tiles.len() - row.blanks == width;
    let has_margin =
        rows.iter().any(|row| row.blanks > 0) && rows[first..=last].iter().all(is_whole);
    if has_margin {
        rows.retain(|row| row.written > 0);
        rows.iter_mut().for_each(|row| row.trim_to(width));
    }
    has_margin
}

/// Joins the rows into a map, if they make a rectangle that can be played.
fn assemble(
    page: &Page,
    rows: &[Row],
    separator: Separator,
    header: Header,
) -> Result<Map, MapError> {
    let error_at = |row: &Row, x: usize, cause: String| {
        let end = &row.text[row.text.trim_end().len()..];
        page.error_at(separator.cells(row.text).nth(x).unwrap_or(end), cause)
    };
    let Some(width) = usual_width(rows) else {
        return Err(page
            .source
            .error("there is no grid here: a map needs rows of symbols, such as `S.#.G`"));
    };
    if let Some(row) = rows.iter().find(|row| row.tiles.len() != width) {
        let length = row.tiles.len();
        let fault = if length < width { "short" } else { "long" };
        let cause =
            format!("this row is too {fault}: it is {length} wide, and the grid is {width}");
        return Err(error_at(row, length.min(width), cause));
    }
    if let Some(row) = rows.get(MAX_SIDE as usize) {
        return Err(error_at(
            row,
            0,
            format!("the map has more than the limit of {MAX_SIDE} rows"),
        ));
    }
    let tiles: Vec<&[Symbol]> = rows.iter().map(|row| &row.tiles[..]).collect();
    let mut map = Map::from_cells(width as u32, tiles.concat());
    map.header = header;
    match map.flaw() {
        Some((Some(tile), cause)) => Err(error_at(&rows[tile.y as usize], tile.x as usize, cause)),
        Some((None, cause)) => Err(page.source.error(cause)),
        None => Ok(map),
    }
}

/// The width that most rows have, so that an error blames the odd one out. Ties go to the earlier.
fn usual_width(rows: &[Row]) -> Option<usize> {
    let mut tally = BTreeMap::new();
    for (y, row) in rows.iter().enumerate() {
        tally.entry(row.tiles.len()).or_insert((0, Reverse(y))).0 += 1;
    }
    let (width, _) = tally.into_iter().max_by_key(|&(_, votes)| votes)?;
    (width > 0).then_some(width)
}

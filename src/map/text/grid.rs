//! The second pass over a text map: cuts its rows into a rectangle of tiles.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::foreign;
use super::outline::Outline;
use super::page::Page;
use super::separator::{Separator, is_padding};
use super::spelling::{BLANK, Kinds, Spelling, are_numbers};
use crate::map::{Format, Legend, Loaded, Map, MapError, ReadOptions};
use crate::nav::MAX_SIDE;

/// One row, cut into cells.
struct Row<'a> {
    text: &'a str,
    /// The place of each cell among the [`Kinds`].
    cells: Vec<u16>,
    /// How many cells there are without the blank ones at the end.
    written: usize,
    /// The first blank cell past the limit on columns.
    overflow: Option<&'a str>,
}

/// Reads the tiles of an outline's rows, and notes how they were written.
pub(super) fn read(page: &Page, outline: Outline) -> Result<Loaded, MapError> {
    let Outline { header, legend, mut layout, rows, mut notes, .. } = outline;
    let holds_tiles = |row: &&str| !row.chars().all(|it| is_padding(it) && !legend.lists(it));
    let full_rows: Vec<&str> = rows.iter().copied().filter(holds_tiles).collect();
    let telling_rows = if full_rows.is_empty() { &rows } else { &full_rows };
    let (separator, is_numeric) = (Separator::of(telling_rows, &legend), are_numbers(telling_rows));
    let is_packed = separator == Separator::None;
    let texts = match separator {
        Separator::None => without_indentation(&full_rows, &legend),
        Separator::Space => full_rows,
        Separator::Mark(mark) => {
            rows.iter().copied().filter(|row| holds_tiles(row) || row.contains(mark)).collect()
        }
    };
    let mut kinds = Kinds::new();
    let cut = |text| Row::cut(page, text, separator, &mut kinds);
    let mut rows = texts.into_iter().map(cut).collect::<Result<Vec<_>, _>>()?;
    count_edge(&rows, &mut kinds);

    let refusal = |cell, cause: String| {
        let legend = foreign::legend(&kinds, &legend, is_numeric);
        let options = ReadOptions { legend, ..ReadOptions::default() };
        let advice = format!("If another program wrote this map, try {options}");
        let error = page.error_at(cell, cause);
        if foreign::is_a_slip(&kinds) { error } else { error.suggesting(options) }.advising(&advice)
    };
    let spelling = Spelling::of(&kinds, &legend, is_numeric, is_packed)
        .map_err(|(cell, cause)| refusal(cell, cause))?;
    // Trailing spaces and commas are not columns.
    let counts_blanks = !is_packed && !spelling.has_floor();
    if let Some(cell) = rows.iter().find_map(|row| row.overflow).filter(|_| counts_blanks) {
        return Err(too_wide(page, cell));
    }

    notes.push(separator.note());
    if is_packed {
        square_off(&mut rows, spelling.has_floor(), &legend);
    } else if spelling.has_floor() && trim_margin(&mut rows) {
        notes.push("empty cells at the edge are left out, as the grid writes its floor".into());
    }
    if rows.iter().any(|row| row.cells.contains(&BLANK)) {
        let blanks = if is_packed { "spaces" } else { "empty cells" };
        notes.push(format!("{blanks} are {}", spelling.symbols[usize::from(BLANK)].name()));
    }
    layout.separator = separator;
    spelling.record(&kinds, &mut layout, &mut notes);

    let mut map = assemble(page, &rows, separator, &spelling)?;
    map.header = header;
    map.layout = layout;
    if let Some((tile, cause)) = map.flaw() {
        return Err(match tile {
            Some(tile) => rows[tile.y as usize].error_at(page, separator, tile.x as usize, cause),
            None => page.source.error(cause),
        });
    }
    if spelling.format == Format::Text
        && let Some(piece) = foreign::mistaken_piece(&map)
        && let Some(index) = spelling.symbols.iter().position(|&symbol| symbol == piece)
    {
        let (glyph, name) = (piece.glyph(), piece.name());
        let cause = format!(
            "`{glyph}` is a {name}, but seems to stand for wall or floor here; \
             the line `legend: {glyph}={name}` says that it is meant"
        );
        return Err(refusal(kinds.list[index].text, cause));
    }
    let doubt =
        (spelling.format == Format::TiledCsv).then(|| foreign::doubt_export(&map)).flatten();
    let is_foreign = matches!(spelling.format, Format::Legend | Format::TiledCsv);
    let parts = if is_foreign { foreign::parts(&kinds, &spelling) } else { Vec::new() };
    Ok(Loaded { doubt, parts, ..Loaded::new(map, spelling.format, notes) })
}

/// Removes what is only indentation. Where the rows are ragged, some of the spaces are floor.
fn without_indentation<'a>(rows: &[&'a str], legend: &Legend) -> Vec<&'a str> {
    let indent = |row: &str| row.bytes().take_while(u8::is_ascii_whitespace).count();
    let common = rows.iter().map(|row| indent(row)).min().unwrap_or(0);
    let width = |row: &str| row.trim().chars().count();
    let ragged = rows.windows(2).any(|pair| width(pair[0]) != width(pair[1]));
    let writes_floor = || rows.iter().any(|row| row.contains(['.', 'o', 'O', '0']));
    if ragged && (!legend.is_empty() || !writes_floor()) {
        rows.iter().map(|row| &row[common..]).collect()
    } else {
        rows.iter().map(|row| row.trim()).collect()
    }
}

fn too_wide(page: &Page, cell: &str) -> MapError {
    page.error_at(cell, format!("the map has more than the limit of {MAX_SIDE} columns"))
}

impl<'a> Row<'a> {
    fn cut(
        page: &Page,
        text: &'a str,
        separator: Separator,
        kinds: &mut Kinds<'a>,
    ) -> Result<Self, MapError> {
        let limit = MAX_SIDE as usize;
        let cells = Vec::with_capacity(text.len().min(limit));
        let mut row = Self { text, cells, written: 0, overflow: None };
        for cell in separator.cells(text) {
            let too_many = || page.error_at(cell, "the grid has too many different cells");
            match kinds.add(cell).ok_or_else(too_many)? {
                BLANK if row.cells.len() == limit => _ = row.overflow.get_or_insert(cell),
                _ if row.cells.len() == limit => return Err(too_wide(page, cell)),
                BLANK => row.cells.push(BLANK),
                kind => {
                    row.cells.push(kind);
                    row.written = row.cells.len();
                }
            }
        }
        Ok(row)
    }

    /// Drops blank cells from the end, down to `width` cells at the least.
    fn trim_to(&mut self, width: usize) {
        self.cells.truncate(width.max(self.written));
    }

    fn has_inner_blanks(&self) -> bool {
        self.cells[..self.written].contains(&BLANK)
    }

    fn error_at(&self, page: &Page, separator: Separator, x: usize, cause: String) -> MapError {
        let end = &self.text[self.text.trim_end().len()..];
        page.error_at(separator.cells(self.text).nth(x).unwrap_or(end), cause)
    }
}

/// Counts the cells of the first and last rows, and the outermost written cells of the rest.
fn count_edge(rows: &[Row], kinds: &mut Kinds) {
    let rows: Vec<&Row> = rows.iter().filter(|row| row.written > 0).collect();
    for (y, row) in rows.iter().enumerate() {
        let first = row.cells.iter().position(|&cell| cell != BLANK).unwrap_or(0);
        let cells = &row.cells[first..row.written];
        let stride = if y == 0 || y == rows.len() - 1 { 1 } else { (cells.len() - 1).max(1) };
        cells.iter().step_by(stride).for_each(|&cell| kinds.list[usize::from(cell)].on_edge += 1);
    }
}

/// Spaces at the end of a row are floor only where spaces are the grid's way of writing it. Other
/// programs leave them off.
fn square_off(rows: &mut [Row], writes_floor: bool, legend: &Legend) {
    let widest = rows.iter().map(|row| row.written).max().unwrap_or(0);
    if !legend.is_empty() && rows.iter().any(Row::has_inner_blanks) {
        rows.iter_mut().for_each(|row| row.cells.resize(widest, BLANK));
    } else {
        rows.iter_mut().for_each(|row| row.trim_to(if writes_floor { 0 } else { widest }));
    }
}

/// Drops trailing commas and a spreadsheet's empty rows, if without them the grid is a rectangle
/// with no empty cell. Says whether there were any.
fn trim_margin(rows: &mut Vec<Row>) -> bool {
    let first = rows.iter().position(|row| row.written > 0).unwrap_or(0);
    let last = rows.iter().rposition(|row| row.written > 0).unwrap_or(0);
    let width = rows[first].written;
    let is_whole = |row: &Row| row.written == width && !row.has_inner_blanks();
    let has_margin = rows.iter().any(|row| row.cells.len() > row.written)
        && rows[first..=last].iter().all(is_whole);
    if has_margin {
        rows.retain(|row| row.written > 0);
        rows.iter_mut().for_each(|row| row.trim_to(width));
    }
    has_margin
}

/// Joins the rows into a map, if they make a rectangle.
fn assemble(
    page: &Page,
    rows: &[Row],
    separator: Separator,
    spelling: &Spelling,
) -> Result<Map, MapError> {
    let Some(width) = usual_width(rows) else {
        let cause = "there is no grid here: a map needs rows of symbols, such as `S.#.G`";
        return Err(page.source.error(cause));
    };
    if let Some(row) = rows.iter().find(|row| row.cells.len() != width) {
        let length = row.cells.len();
        let fault = if length < width { "short" } else { "long" };
        let cause =
            format!("this row is too {fault}: it is {length} wide, and the grid is {width}");
        return Err(row.error_at(page, separator, length.min(width), cause));
    }
    if let Some(row) = rows.get(MAX_SIDE as usize) {
        let cause = format!("the map has more than the limit of {MAX_SIDE} rows");
        return Err(row.error_at(page, separator, 0, cause));
    }
    let mut symbols = Vec::with_capacity(width * rows.len());
    for row in rows {
        symbols.extend(row.cells.iter().map(|&cell| spelling.symbols[usize::from(cell)]));
    }
    Ok(Map::from_cells(width as u32, symbols))
}

/// The width that most rows have, so that an error blames the odd one out. Ties go to the earlier.
fn usual_width(rows: &[Row]) -> Option<usize> {
    let mut tally = BTreeMap::new();
    for (y, row) in rows.iter().enumerate() {
        tally.entry(row.cells.len()).or_insert((0, Reverse(y))).0 += 1;
    }
    let (width, _) = tally.into_iter().max_by_key(|&(_, votes)| votes)?;
    (width > 0).then_some(width)
}

//! The maps and scenario files of the Moving AI pathfinding benchmarks.

use std::path::Path;
use std::str::FromStr;

use super::error::quoted;
use super::source::{Source, read_file};
use super::{Format, Loaded, Map, MapError, Symbol};
use crate::nav::Tile;

/// Scenario files round their lengths to two decimals, which is this many tiles...
const ABSOLUTE_TOLERANCE: f64 = 0.01;
/// ...or to six digits, which is this share of the length.
const RELATIVE_TOLERANCE: f64 = 1e-5;

/// Whether `text` opens as a Moving AI map does.
pub(super) fn is_map(text: &str) -> bool {
    let mut words = text.split_whitespace();
    words.next() == Some("type") && matches!(words.nth(1), Some("height" | "width"))
}

/// Reads a map: lines for `type`, `height`, `width` and `map`, and then the rows.
pub(super) fn read(source: &Source) -> Result<Loaded, MapError> {
    let mut lines = source.text.lines().map(str::trim).filter(|line| !line.is_empty());
    let mut map = read_size(source, &mut lines)?;
    let (width, height) = (map.width() as usize, map.height());

    for (y, cells) in map.cells.chunks_mut(width).enumerate() {
        let Some(row) = lines.next() else {
            let cause = format!("the file ends after {y} rows, but the height is {height}");
            return Err(source.error_after(source.text.trim_end(), cause));
        };
        for (x, cell) in cells.iter_mut().enumerate() {
            // Every byte before `x` was ASCII, so the row can be cut there.
            *cell = match row.as_bytes().get(x) {
                Some(b'.' | b'G' | b'S') => Symbol::Floor,
                Some(b'@' | b'O' | b'T' | b'W') => Symbol::Wall,
                Some(_) => {
                    return Err(source.error_at(
                        &row[x..],
                        "unknown terrain: Moving AI maps have . G S @ O T W",
                    ));
                }
                None => {
                    return Err(source.error_at(
                        &row[x..],
                        format!("this row has {x} tiles, but the width is {width}"),
                    ));
                }
            };
        }
        if row.len() > width {
            return Err(
                source.error_at(&row[width..], format!("this row goes past the width of {width}"))
            );
        }
    }
    if let Some(row) = lines.next() {
        return Err(source.error_at(row, format!("this row is past the height of {height}")));
    }
    if let Some((_, cause)) = map.flaw() {
        return Err(source.error(cause));
    }
    let note = "`.`, `G` and `S` are floor; `@`, `O`, `T` and `W` are wall";
    Ok(Loaded::new(map, Format::MovingAi, vec![note.into()]))
}

/// Reads up to the line `map`, and makes an empty map of the size given there.
fn read_size<'a>(
    source: &Source,
    lines: &mut impl Iterator<Item = &'a str>,
) -> Result<Map, MapError> {
    let (mut width, mut height) = (None, None);
    for line in lines {
        let (key, value) = line.split_once(char::is_whitespace).unwrap_or((line, line));
        match (key, width, height) {
            ("type", ..) => {}
            ("width", ..) => width = Some(number(source, value.trim(), "a width")?),
            ("height", ..) => height = Some(number(source, value.trim(), "a height")?),
            ("map", Some(width), Some(height)) => {
                return Map::filled(width, height, Symbol::Wall)
                    .map_err(|error| source.error(error));
            }
            _ => return Err(source.error_at(line, "expected `height`, `width` and then `map`")),
        }
    }
    Err(source.error("the file ends before the line `map`"))
}

fn number<T: FromStr>(source: &Source, field: &str, meaning: &str) -> Result<T, MapError> {
    field.parse().map_err(|_| source.error_at(field, format!("{} is not {meaning}", quoted(field))))
}

/// One line of a scenario file: a route, and the length of the cheapest way under rule `eight`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Query {
    /// Where the route starts.
    pub from: Tile,
    /// Where it ends.
    pub to: Tile,
    /// The known length, rounded.
    pub length: f64,
    /// The line of the file, from 1.
    pub line: usize,
}

impl Query {
    /// Whether `cost` is the known length, give or take the file's rounding.
    pub fn accepts(&self, cost: f64) -> bool {
        (cost - self.length).abs() <= ABSOLUTE_TOLERANCE + self.length * RELATIVE_TOLERANCE
    }
}

/// Reads the queries of a `.scen` file. A file with none is an error.
pub fn load_scenario(path: &Path) -> Result<Vec<Query>, MapError> {
    let name = path.display().to_string();
    let bytes = read_file(path)?;
    let source = Source::decode(&name, &bytes)?;
    let queries = (source.text.lines().map(str::trim).zip(1..))
        .filter(|(text, _)| !text.is_empty() && !text.starts_with("version"))
        .map(|(text, line)| read_query(&source, text, line))
        .collect::<Result<Vec<_>, _>>()?;
    if queries.is_empty() {
        return Err(source.error("the scenario has no queries"));
    }
    Ok(queries)
}

fn read_query(source: &Source, text: &str, line: usize) -> Result<Query, MapError> {
    // Counted from the end, because the map's name may have spaces in it.
    let fields: Vec<&str> = text.split_whitespace().rev().take(9).collect();
    let [length, to_y, to_x, from_y, from_x, _, _, _, _] = fields[..] else {
        let cause = "a query has nine fields: bucket, map, width, height, start x and y, goal x and y, and length";
        return Err(source.error_at(text, cause));
    };
    let tile = |x, y| Ok(Tile::new(number(source, x, "a column")?, number(source, y, "a row")?));
    let query = Query {
        from: tile(from_x, from_y)?,
        to: tile(to_x, to_y)?,
        length: number(source, length, "a length")?,
        line,
    };
    if !(0.0..f64::INFINITY).contains(&query.length) {
        return Err(source.error_at(length, "a length must be finite and not negative"));
    }
    Ok(query)
}

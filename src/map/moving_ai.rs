//! The maps and scenario files of the Moving AI pathfinding benchmarks.

use std::path::Path;
use std::str::FromStr;

use super::error::quoted;
use super::source::{Source, read_file};
use super::{Format, Loaded, Map, MapError, SizeError, Symbol};
use crate::nav::Tile;

/// Scenario files round their lengths to two decimals, which is this many tiles...
const ABSOLUTE_TOLERANCE: f64 = 0.01;
/// ...or to six digits, which is this share of the length.
const RELATIVE_TOLERANCE: f64 = 1e-5;

/// The type of map that has heights at its tiles' corners, in a layout of its own.
const CORNER_TYPE: &str = "octile-corner";

/// Whether `text` opens as a Moving AI map does.
pub(super) fn is_map(text: &str) -> bool {
    let mut words = text.split_whitespace().take(3).map(str::to_ascii_lowercase);
    words.next().is_some_and(|word| word == "type")
        && words.any(|word| matches!(&*word, "height" | "width" | CORNER_TYPE))
}

/// Reads a map: lines for `type`, `height`, `width` and `map`, and then the rows.
pub(super) fn read(source: &Source) -> Result<Loaded, MapError> {
    let mut lines = source.text.lines().map(str::trim).filter(|line| !line.is_empty());
    let (width, height) = read_size(source, &mut lines)?;
    let mut cells = Vec::new();
    for y in 0..height {
        let Some(row) = lines.next() else {
            let cause = format!("the file ends after {y} rows, but the height is {height}");
            return Err(source.error_after(source.text.trim_end(), cause));
        };
        read_row(row, width as usize, &mut cells)
            .map_err(|(x, cause)| source.error_at(&row[x..], cause))?;
    }
    if let Some(row) = lines.next() {
        return Err(source.error_at(row, format!("this row is past the height of {height}")));
    }
    let map = Map::from_cells(width, cells);
    if let Some((_, cause)) = map.flaw() {
        return Err(source.error(cause));
    }
    let note = "`.`, `G` and `S` are floor; `@`, `O`, `T` and `W` are wall";
    Ok(Loaded::new(map, Format::MovingAi, vec![note.into()]))
}

/// Adds a row to `cells`, or gives the column of a fault. Every byte before that is ASCII.
fn read_row(row: &str, width: usize, cells: &mut Vec<Symbol>) -> Result<(), (usize, String)> {
    for (x, letter) in row.bytes().take(width).enumerate() {
        cells.push(match letter.to_ascii_uppercase() {
            b'.' | b'G' | b'S' => Symbol::Floor,
            b'@' | b'O' | b'T' | b'W' => Symbol::Wall,
            _ => return Err((x, "unknown terrain: Moving AI maps have . G S @ O T W".into())),
        });
    }
    match row.len() {
        x if x < width => Err((x, format!("this row has {x} tiles, but the width is {width}"))),
        x if x > width => Err((width, format!("this row goes past the width of {width}"))),
        _ => Ok(()),
    }
}

/// Reads up to the line `map`, and gives the width and height that were stated.
fn read_size<'a>(
    source: &Source,
    lines: &mut impl Iterator<Item = &'a str>,
) -> Result<(u32, u32), MapError> {
    let (mut width, mut height) = (None::<u32>, None::<u32>);
    for line in lines {
        let (key, value) = line.split_once(char::is_whitespace).unwrap_or((line, line));
        let value = value.trim();
        match (&*key.to_ascii_lowercase(), width, height) {
            ("type", ..) if value.eq_ignore_ascii_case(CORNER_TYPE) => {
                let cause = format!("`{CORNER_TYPE}` maps are not read: only `octile` ones are");
                return Err(source.error_at(value, cause));
            }
            ("type", ..) => {}
            ("width", ..) => width = Some(number(source, value, "a width")?),
            ("height", ..) => height = Some(number(source, value, "a height")?),
            ("map", Some(width), Some(height)) => {
                SizeError::check(width.into(), height.into(), 1)
                    .map_err(|error| source.error(error))?;
                return Ok((width, height));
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
    /// Whether `cost` is the known length, give or take the file's rounding. `None` is no route,
    /// which a file gives as a length of 0 between two different tiles.
    pub fn accepts(&self, cost: Option<f64>) -> bool {
        let tolerance = ABSOLUTE_TOLERANCE + self.length * RELATIVE_TOLERANCE;
        match cost {
            Some(cost) => (cost - self.length).abs() <= tolerance,
            None => self.length == 0.0 && self.from != self.to,
        }
    }
}

/// Reads the queries of a `.scen` file for `map`. It is an error if there are none, or if they
/// are for a map of another size. A query may still have an end in a wall.
pub fn load_scenario(path: &Path, map: &Map) -> Result<Vec<Query>, MapError> {
    let name = path.display().to_string();
    let bytes = read_file(path)?;
    let source = Source::decode(&name, &bytes)?;
    let is_version = |text: &str| text.trim_start().starts_with("version");
    let has_version = is_version(&source.text);
    let queries = (source.text.lines().map(str::trim).zip(1..))
        .filter(|(text, _)| !text.is_empty() && !is_version(text))
        .map(|(text, line)| read_query(&source, map, has_version, text, line))
        .collect::<Result<Vec<_>, _>>()?;
    if queries.is_empty() {
        return Err(source.error("the scenario has no queries"));
    }
    Ok(queries)
}

fn read_query(
    source: &Source,
    map: &Map,
    has_version: bool,
    text: &str,
    line: usize,
) -> Result<Query, MapError> {
    // Counted from the end, because the map's name may have spaces in it.
    let fields: Vec<&str> = text.split_whitespace().rev().take(9).collect();
    let size = match fields[..] {
        [_, _, _, _, _, height, width, _, _] if has_version || height.parse::<u32>().is_ok() => {
            (number(source, width, "a width")?, number(source, height, "a height")?)
        }
        _ if !has_version && fields.len() >= 7 => (map.width(), map.height()),
        _ => {
            let cause = "a query has nine fields: bucket, map, width, height, start x and y, \
                goal x and y, and length. With no `version` line it has no width and height";
            return Err(source.error_at(text, cause));
        }
    };
    if size != (map.width(), map.height()) {
        let (theirs, ours) =
            (format!("{}x{}", size.0, size.1), format!("{}x{}", map.width(), map.height()));
        let cause = format!("the scenario is for a map of {theirs} tiles, and this one is {ours}");
        return Err(source.error_at(fields[6], cause));
    }
    let tile = |x, y| {
        let tile = Tile::new(number(source, x, "a column")?, number(source, y, "a row")?);
        let off_map = || source.error_at(x, format!("{tile} is off the map"));
        map.contains(tile).then_some(tile).ok_or_else(off_map)
    };
    let query = Query {
        from: tile(fields[4], fields[3])?,
        to: tile(fields[2], fields[1])?,
        length: number(source, fields[0], "a length")?,
        line,
    };
    if !(0.0..f64::INFINITY).contains(&query.length) {
        return Err(source.error_at(fields[0], "a length must be finite and not negative"));
    }
    Ok(query)
}

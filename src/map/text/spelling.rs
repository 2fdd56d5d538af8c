//! Decodes a grid's tokens into symbols: by legend, by character or by number.

use std::collections::HashMap;

use super::Layout;
use super::separator::SAMPLE_ROWS;
use crate::map::error::quoted;
use crate::map::{Format, Legend, Symbol};

/// How much of a row is looked at to tell numbers from symbols, in characters.
const SAMPLE_COLUMNS: usize = 256;

/// Whether `rows` are a number grid.
pub(super) fn are_numbers(rows: &[&str]) -> bool {
    let sample =
        rows.iter().take(SAMPLE_ROWS).flat_map(|row| row.trim().chars().take(SAMPLE_COLUMNS));
    let digits = sample.clone().filter(char::is_ascii_digit).count();
    digits > 0 && digits >= sample.filter_map(Symbol::from_glyph).count()
}

/// Whether `cell` is one symbol or one number.
pub(super) fn is_tile(cell: &str) -> bool {
    symbol(cell).is_some() || number(cell).is_some()
}

fn symbol(cell: &str) -> Option<Symbol> {
    match cell.as_bytes() {
        &[byte] => Symbol::from_glyph(byte.into()),
        _ => None,
    }
}

pub(super) fn number(cell: &str) -> Option<f64> {
    cell.parse().ok().filter(|number: &f64| number.is_finite())
}

/// What `cell` means where no legend lists it.
pub(super) fn usual(cell: &str) -> Option<Symbol> {
    match number(cell) {
        _ if cell.is_empty() => Some(Symbol::Floor),
        Some(0.0) => Some(Symbol::Floor),
        Some(1.0 | -1.0) => Some(Symbol::Wall),
        _ => symbol(cell),
    }
}

/// All the cells of a grid that have one text.
pub(super) struct Kind<'a> {
    /// The first of them, as a slice of the page. That of blank cells is empty.
    pub text: &'a str,
    pub count: usize,
    /// How many are on the grid's edge.
    pub on_edge: usize,
}

impl Kind<'_> {
    /// What a legend calls it.
    pub fn name(&self) -> &str {
        if self.text.is_empty() { Legend::SPACE } else { self.text }
    }
}

/// The kinds of cell in a grid, in the order that they first appear.
pub(super) struct Kinds<'a> {
    pub list: Vec<Kind<'a>>,
    /// The places in the list of cells of one byte, and of the rest. [`BLANK`] for those not met.
    by_byte: [u16; 256],
    by_text: HashMap<&'a str, u16>,
}

/// The place of blank cells among the [`Kinds`].
pub(super) const BLANK: u16 = 0;

impl<'a> Kinds<'a> {
    pub fn new() -> Self {
        let list = vec![Kind { text: "", count: 0, on_edge: 0 }];
        Self { list, by_byte: [BLANK; 256], by_text: HashMap::new() }
    }

    /// Counts `cell`, and gives its place in the list, unless that is full.
    pub fn add(&mut self, cell: &'a str) -> Option<u16> {
        let place = match cell.as_bytes() {
            b"" | b" " => {
                self.list[usize::from(BLANK)].count += 1;
                return Some(BLANK);
            }
            &[byte] => &mut self.by_byte[usize::from(byte)],
            _ => self.by_text.entry(cell).or_insert(BLANK),
        };
        if *place == BLANK {
            *place = self.list.len().try_into().ok()?;
            self.list.push(Kind { text: cell, count: 0, on_edge: 0 });
        }
        self.list[usize::from(*place)].count += 1;
        Some(*place)
    }

    /// The kinds that are not blank.
    pub fn written(&self) -> &[Kind<'a>] {
        &self.list[1..]
    }

    /// How many cells hold a number that is `wanted`.
    fn count(&self, wanted: impl Fn(f64) -> bool) -> usize {
        let kinds = self.written().iter().filter(|kind| number(kind.text).is_some_and(&wanted));
        kinds.map(|kind| kind.count).sum()
    }
}

/// A cell that cannot be read, and why.
pub(super) type Unknown<'a> = (&'a str, String);

/// The meaning of each kind of cell.
pub(super) struct Spelling {
    pub symbols: Vec<Symbol>,
    pub format: Format,
}

impl Spelling {
    /// The spelling of a grid that either `is_numeric` or is made of symbols. In a `packed` one,
    /// each character is a tile.
    pub fn of<'a>(
        kinds: &Kinds<'a>,
        legend: &Legend,
        is_numeric: bool,
        is_packed: bool,
    ) -> Result<Self, Unknown<'a>> {
        let format = match legend.is_empty() {
            false => Format::Legend,
            true if !is_numeric => Format::Text,
            true if is_tiled_export(kinds) => Format::TiledCsv,
            true => Format::Numbers,
        };
        let mut wall_number = None;
        let meaning = |kind: &Kind<'a>| {
            let cell = kind.text;
            let meaning = match format {
                Format::Legend => by_legend(kind, legend).ok_or_else(|| unknown_symbol(cell)),
                _ if cell.is_empty() => Ok(Symbol::Floor),
                Format::TiledCsv if number(cell) == Some(-1.0) => Ok(Symbol::Floor),
                Format::TiledCsv => Ok(Symbol::Wall),
                Format::Numbers => by_number(cell, &mut wall_number),
                _ => symbol(cell).ok_or_else(|| unknown_symbol(cell)),
            };
            meaning.map_err(|cause| (cell, cause))
        };
        let symbols: Vec<_> = kinds.list.iter().map(meaning).collect::<Result<_, _>>()?;
        if format == Format::Numbers
            && is_packed
            && wall_number.is_none()
            && kinds.list[0].count > 0
        {
            let cause = "the grid has only zeros and spaces, and both mean floor";
            return Err((kinds.written().first().map_or("", |kind| kind.text), cause.into()));
        }
        Ok(Self { symbols, format })
    }

    /// Whether any floor was written out, and not left blank.
    pub fn has_floor(&self) -> bool {
        self.symbols[1..].contains(&Symbol::Floor)
    }

    /// Keeps what the writer needs to spell the map alike, and says what the numbers mean.
    pub fn record(&self, kinds: &Kinds, layout: &mut Layout, notes: &mut Vec<String>) {
        let first = |wanted| {
            let mut written = kinds.written().iter().zip(&self.symbols[1..]);
            written.find(|&(_, &symbol)| symbol == wanted).map(|(kind, _)| kind.text)
        };
        match self.format {
            Format::Text => {
                let [floor, wall] =
                    [Symbol::Floor, Symbol::Wall].map(|it| first(it)?.chars().next());
                // `o` and `x` go together, so a file that has only one of them gets the other.
                let lettered = floor.or(wall).is_some_and(char::is_alphabetic);
                layout.floor = floor.unwrap_or(if lettered { 'o' } else { layout.floor });
                layout.wall = wall.unwrap_or(if lettered { 'x' } else { layout.wall });
            }
            Format::Numbers => {
                let wall =
                    if first(Symbol::Wall).and_then(number) == Some(-1.0) { "-1" } else { "1" };
                layout.wall_number = Some(wall);
                notes.push(format!("0 is floor and {wall} is wall"));
            }
            Format::TiledCsv => {
                notes.push("-1 is empty and so floor, and every tile is a wall".into())
            }
            _ => {}
        }
    }
}

fn by_legend(kind: &Kind, legend: &Legend) -> Option<Symbol> {
    let in_other_case = || {
        [str::to_uppercase, str::to_lowercase]
            .into_iter()
            .find_map(|it| legend.listed(&it(kind.text)))
    };
    legend.get(kind.name()).or_else(|| usual(kind.text)).or_else(in_other_case)
}

fn by_number(cell: &str, wall_number: &mut Option<f64>) -> Result<Symbol, String> {
    match number(cell) {
        Some(0.0) => Ok(Symbol::Floor),
        Some(wall @ (1.0 | -1.0)) => match *wall_number.get_or_insert(wall) {
            first if first == wall => Ok(Symbol::Wall),
            first => {
                Err(format!("the grid has both {first} and {wall}: use only one of them for walls"))
            }
        },
        _ => Err(format!(
            "a number grid has 0 for floor and either 1 or -1 for wall, not {}",
            quoted(cell)
        )),
    }
}

/// Whether the grid is a layer as Tiled exports it: -1 where it is empty, and tile ids elsewhere.
/// One that is mostly 0 and -1 may be a grid of those with a slip in it.
fn is_tiled_export(kinds: &Kinds) -> bool {
    // A flipped tile has its flags in the top bits, which can make it negative.
    let is_id =
        |number: f64| number.fract() == 0.0 && !(-f64::from(1 << 24)..0.0).contains(&number);
    let (empty, zeros) = (kinds.count(|it| it == -1.0), kinds.count(|it| it == 0.0));
    let (ids, ones) = (kinds.count(is_id), kinds.count(|it| it == 1.0));
    let all: usize = kinds.written().iter().map(|kind| kind.count).sum();
    empty > 0
        && empty + ids == all
        && ids > zeros
        && (zeros == 0 || (ids > zeros + ones && zeros * 2 <= ids))
}

fn unknown_symbol(cell: &str) -> String {
    if cell.contains(char::REPLACEMENT_CHARACTER) {
        return "this is not UTF-8: save the file as UTF-8".into();
    }
    let shown = match cell.parse::<char>() {
        Ok(glyph) if !glyph.is_ascii_graphic() => {
            format!("{} (U+{:04X})", quoted(cell), glyph as u32)
        }
        _ => quoted(cell),
    };
    let known = Symbol::ALL.map(|symbol| symbol.glyph().to_string()).join(" ");
    format!("unknown symbol {shown}; a tile is one of {known} o x")
}

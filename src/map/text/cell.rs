//! The meaning of one cell of a grid.

use super::Layout;
use super::separator::SAMPLE_ROWS;
use crate::map::Symbol;
use crate::map::error::quoted;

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

fn number(cell: &str) -> Option<f32> {
    match cell {
        "0" => Some(0.0),
        "1" => Some(1.0),
        "-1" => Some(-1.0),
        _ => cell.parse().ok().filter(|number: &f32| number.is_finite()),
    }
}

/// Reads cells one by one, and learns how the file spells floor and wall.
pub(super) struct Spelling {
    numbers: bool,
    floor: Option<char>,
    wall: Option<char>,
    wall_number: Option<&'static str>,
}

impl Spelling {
    pub fn of(rows: &[&str]) -> Self {
        Self { numbers: are_numbers(rows), floor: None, wall: None, wall_number: None }
    }

    /// The symbol in a cell that is not blank, or what is wrong with the cell.
    pub fn read(&mut self, cell: &str) -> Result<Symbol, String> {
        if self.numbers {
            return self.read_number(cell);
        }
        let symbol = symbol(cell).ok_or_else(|| unknown_symbol(cell))?;
        match symbol {
            Symbol::Floor if self.floor.is_none() => self.floor = cell.chars().next(),
            Symbol::Wall if self.wall.is_none() => self.wall = cell.chars().next(),
            _ => {}
        }
        Ok(symbol)
    }

    fn read_number(&mut self, cell: &str) -> Result<Symbol, String> {
        let wall = match number(cell) {
            Some(0.0) => {
                self.floor = Some(Symbol::Floor.glyph());
                return Ok(Symbol::Floor);
            }
            Some(1.0) => "1",
            Some(-1.0) => "-1",
            _ => {
                return Err(format!(
                    "a number grid has 0 for floor and either 1 or -1 for wall, not {}",
                    quoted(cell)
                ));
            }
        };
        match *self.wall_number.get_or_insert(wall) {
            first if first == wall => Ok(Symbol::Wall),
            first => {
                Err(format!("the grid has both {first} and {wall}: use only one of them for walls"))
            }
        }
    }

    /// Whether any floor was written out, and not left blank.
    pub fn has_floor(&self) -> bool {
        self.floor.is_some()
    }

    /// Keeps what was learned for the writer, and says which number is a wall.
    pub fn record(&self, layout: &mut Layout, notes: &mut Vec<String>) {
        // `o` and `x` go together, so a file that has only one of them gets the other.
        let lettered = self.floor.or(self.wall).is_some_and(char::is_alphabetic);
        layout.floor = self.floor.unwrap_or(if lettered { 'o' } else { layout.floor });
        layout.wall = self.wall.unwrap_or(if lettered { 'x' } else { layout.wall });
        if self.numbers {
            let wall = self.wall_number.unwrap_or("1");
            layout.wall_number = Some(wall);
            notes.push(format!("0 is floor and {wall} is wall"));
        }
    }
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

//! What a file leaves open, and how a person settles it.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::{Format, Legend, Piece, Symbol, printable};

/// How many [`Part`]s of one kind are listed.
pub(super) const MAX_PARTS: usize = 200;

/// Choices that a file leaves to its reader. They show as the flags that give them.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct ReadOptions {
    /// The layers of a Tiled or LDtk map that hold the walls, in place of the usual rules. An
    /// empty name alone says that none does.
    pub walls: Vec<String>,
    /// What the tile ids of a Tiled map, or the integer grid values of an LDtk one, mean.
    pub tiles: Legend,
    /// What the symbols or numbers of a text map mean.
    pub legend: Legend,
    /// The level of an LDtk project, in place of its first.
    pub level: Option<String>,
}

/// Why a reading may be wrong, and what to try.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Doubt {
    /// For people.
    pub cause: String,
    /// The likeliest options.
    pub suggestion: ReadOptions,
}

impl fmt::Display for Doubt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}. Try {}", self.cause, self.suggestion)
    }
}

/// What a [`Part`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PartKind {
    /// A layer, which holds walls or does not.
    Layer,
    /// A tile id.
    Tile,
    /// A symbol or number in a text.
    Cell,
}

/// Something in a file that a person can give a meaning to.
#[derive(Clone, Debug, PartialEq)]
pub struct Part {
    /// What it is.
    pub kind: PartKind,
    /// What [`ReadOptions`] call it.
    pub name: String,
    /// How many tiles or objects it has.
    pub count: usize,
    /// What it was read as. A layer with only some walls has no one meaning.
    pub meaning: Option<Symbol>,
    /// How a tile looks.
    pub picture: Option<Piece>,
}

impl ReadOptions {
    /// Whether they say what anything in the file is.
    pub fn gives_meanings(&self) -> bool {
        !(self.walls.is_empty() && self.tiles.is_empty() && self.legend.is_empty())
    }

    /// Gives `meaning` to `part`, which is one of the `parts` that these options gave.
    pub fn assign(&mut self, parts: &[Part], part: &Part, meaning: Symbol) {
        match part.kind {
            PartKind::Cell => self.legend.set(&part.name, meaning),
            PartKind::Tile => self.tiles.set(&part.name, meaning),
            PartKind::Layer => {
                let is_wall = |other: &&Part| {
                    let meaning =
                        if other.name == part.name { Some(meaning) } else { other.meaning };
                    other.kind == PartKind::Layer && meaning == Some(Symbol::Wall)
                };
                self.walls = parts.iter().filter(is_wall).map(|part| part.name.clone()).collect();
                if self.walls.is_empty() {
                    self.walls.push(String::new());
                }
            }
        }
    }

    /// Refuses a choice that a file in `format` does not leave open.
    pub(super) fn check(&self, format: Format) -> Result<(), String> {
        let has_layers = matches!(format, Format::Tiled | Format::Ldtk);
        let (flag, subject) = if !self.walls.is_empty() && !has_layers {
            ("walls", "Tiled and LDtk maps")
        } else if !self.tiles.is_empty() && !has_layers {
            ("tiles", "Tiled and LDtk maps; text and number grids take `--legend`")
        } else if !self.legend.is_empty() && format != Format::Text {
            ("legend", "text and number grids; Tiled and LDtk maps take `--walls` and `--tiles`")
        } else if self.level.is_some() && format != Format::Ldtk {
            ("level", "LDtk projects")
        } else {
            return Ok(());
        };
        Err(format!("`--{flag}` does not apply to this format ({format}): it is for {subject}"))
    }
}

impl fmt::Display for ReadOptions {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let legends = [("tiles", &self.tiles), ("legend", &self.legend)];
        let legends = legends.into_iter().filter(|(_, legend)| !legend.is_empty());
        let flags: Vec<String> = (self.level.iter().map(|level| ("level", level.clone())))
            .chain(self.walls.iter().map(|layer| ("walls", layer.clone())))
            .chain(legends.map(|(flag, legend)| (flag, legend.to_string())))
            .map(|(flag, value)| format!("--{flag} '{}'", value.replace('\'', r"'\''")))
            .collect();
        f.write_str(&printable(&flags.join(" ")))
    }
}

//! What a file had besides the level, kept so that saving changes as little as it can.

use std::collections::BTreeMap;

use super::separator::Separator;
use crate::map::Symbol;
use crate::map::header::Key;

/// How a text map was written. All text in it is printable, and its lines end in `\n`.
#[derive(Clone, Debug)]
pub(in crate::map) struct Layout {
    pub floor: char,
    pub wall: char,
    /// In a number grid, the number for a wall.
    pub(super) wall_number: Option<&'static str>,
    pub(super) separator: Separator,
    pub(super) line_end: &'static str,
    /// The header's lines, in the file's order.
    pub(super) settings: Vec<Setting>,
    /// The comments at each row that has any. Those above row 0 follow the header.
    pub(super) row_comments: BTreeMap<usize, Comments>,
    /// The comment lines under the grid.
    pub(super) footer: String,
}

impl Default for Layout {
    fn default() -> Self {
        Self {
            floor: Symbol::Floor.glyph(),
            wall: Symbol::Wall.glyph(),
            wall_number: None,
            separator: Separator::None,
            line_end: "\n",
            settings: Vec::new(),
            row_comments: BTreeMap::new(),
            footer: String::new(),
        }
    }
}

/// The comments that belong to one line.
#[derive(Clone, Debug, Default)]
pub(super) struct Comments {
    /// The whole lines above it, blank ones included.
    pub above: String,
    /// The comment at its end, with a space in front.
    pub after: String,
}

/// One line of the header.
#[derive(Clone, Debug)]
pub(super) struct Setting {
    pub key: Key,
    /// What the line set, as `Header::get` gives it.
    pub value: Option<String>,
    /// The whole line.
    pub line: String,
    /// Whether the line is a bare name with no key.
    pub is_title: bool,
    pub comments: Comments,
}

//! Text maps and number grids, as people save them.
//!
//! Reading takes two passes. The `outline` sorts lines into header, comments and rows, and then
//! `grid` cuts the rows into tiles. Both note how the file was written in a [`Layout`], which
//! `write` follows when the map is saved.

mod cell;
mod grid;
mod layout;
mod outline;
mod page;
mod separator;
mod setting;
mod title;
mod write;

pub(super) use layout::Layout;

use super::source::Source;
use super::{Format, Loaded, MapError};
use outline::Outline;
use page::Page;

/// Reads a text map or a number grid.
pub(super) fn read(source: &Source) -> Result<Loaded, MapError> {
    let page = Page::new(source);
    let Outline { header, mut layout, rows, mut notes, doubtful_line } = Outline::of(&page)?;
    let mut map = grid::read(&page, &rows, header, &mut layout, &mut notes).map_err(|error| {
        if error.line().is_some() && error.line() == doubtful_line {
            error.advising("If this line is words, start it with `name:` or `//`")
        } else {
            error
        }
    })?;
    if source.text.contains(char::REPLACEMENT_CHARACTER) {
        notes
            .push("some text is not UTF-8, and shows as `\u{fffd}`: save the file as UTF-8".into());
    }
    let format = if layout.wall_number.is_some() { Format::Numbers } else { Format::Text };
    map.layout = layout;
    Ok(Loaded::new(map, format, notes))
}

//! Text maps and number grids, as people save them.
//!
//! Reading takes two passes. The `outline` sorts lines into header, comments and rows, and then
//! `grid` cuts the rows into cells, which `spelling` gives their meaning. Both note how the file was written in a [`Layout`], which
//! `write` follows when the map is saved.

mod foreign;
mod grid;
mod layout;
mod outline;
mod page;
mod separator;
mod setting;
mod spelling;
mod title;
mod write;

pub(super) use layout::Layout;
pub(super) use page::narrowed;

use super::source::Source;
use super::{Format, Legend, Loaded, MapError};
use outline::Outline;
use page::Page;

/// Reads a text map or a number grid. `legend` overrides any in its header.
pub(super) fn read(source: &Source, legend: &Legend) -> Result<Loaded, MapError> {
    let page = Page::new(source);
    let outline = Outline::of(&page, legend.clone())?;
    let doubtful_line = outline.doubtful_line;
    let mut loaded = grid::read(&page, outline).map_err(|error| {
        if error.line().is_some() && error.line() == doubtful_line {
            error.advising("If this line is words, start it with `name:` or `//`")
        } else {
            error
        }
    })?;
    if source.text.contains(char::REPLACEMENT_CHARACTER) {
        let note = "some text is not UTF-8, and shows as `\u{fffd}`: save the file as UTF-8";
        loaded.notes.push(note.into());
    }
    // A file with a legend of its own was written for this game.
    if loaded.format == Format::Legend && legend.is_empty() {
        loaded.format = Format::Text;
        loaded.parts.clear();
    }
    Ok(loaded)
}

//! Writes a map as text, in the manner of the file that it came from.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::foreign::mistaken_piece;
use super::layout::Setting;
use super::page::narrowed;
use super::separator::Separator;
use super::setting::{self, split_comment};
use super::title::is_title;
use crate::map::header::Key;
use crate::map::{Legend, Map, Symbol};

/// How many symbolic links are followed before they are taken for a loop.
const MAX_LINKS: usize = 40;

impl Map {
    /// The map as a text file, with the header lines, comments, symbols, separator and line ends
    /// of the one it was read from.
    ///
    /// A number grid stays one while it holds only floor and wall. The text reads back as an
    /// equal map, unless the map has a [flaw](Self::flaw).
    pub fn to_text(&self) -> String {
        let layout = &self.layout;
        let rows = self.row_texts();
        let mut text = String::with_capacity(rows.iter().map(|row| row.len() + 1).sum());

        for setting in &layout.settings {
            text += &setting.comments.above;
            text += &self.setting_line(setting, &rows);
        }
        for key in Key::ALL {
            let is_new = layout.settings.iter().all(|setting| setting.key != key);
            if is_new && let Some(value) = self.header.get(key) {
                text.extend([&setting::line(key, &value), "\n"]);
            }
        }
        if let Some(piece) = mistaken_piece(self) {
            text += &format!("legend: {}={}\n", piece.glyph(), piece.name());
        }
        for (y, row) in rows.iter().enumerate() {
            let comments = layout.row_comments.get(&y).cloned().unwrap_or_default();
            text.extend([&comments.above, row, &comments.after, "\n"]);
        }
        // Comments outlive rows that were cut off.
        for (_, comments) in layout.row_comments.range(rows.len()..) {
            text.extend([comments.above.as_str(), &own_line(&comments.after)]);
        }
        text += &layout.footer;

        if layout.line_end == "\n" { text } else { text.replace('\n', layout.line_end) }
    }

    fn row_texts(&self) -> Vec<String> {
        let is_terrain = |symbol: &Symbol| matches!(symbol, Symbol::Floor | Symbol::Wall);
        let wall_number = self.layout.wall_number.filter(|_| self.cells().iter().all(is_terrain));
        let separator = match (self.layout.separator, wall_number) {
            (Separator::None, Some("-1")) => Some(' '),
            (separator, _) => separator.glyph(),
        };
        let write = |row: &[Symbol]| {
            let mut text = String::with_capacity(row.len());
            for &symbol in row {
                if let Some(separator) = separator.filter(|_| !text.is_empty()) {
                    text.push(separator);
                }
                match wall_number {
                    Some(wall) => text += if symbol == Symbol::Wall { wall } else { "0" },
                    None => text.push(self.glyph(symbol)),
                }
            }
            text
        };
        self.rows().map(write).collect()
    }

    /// The file's own line while it still says the right thing, and otherwise a new one.
    fn setting_line(&self, setting: &Setting, rows: &[String]) -> String {
        let value = self.header.get(setting.key);
        // A bare name turns into a row if the grid is resized to its width.
        let reads_the_same = !setting.is_title || {
            let rows: Vec<&str> = rows.iter().map(String::as_str).collect();
            is_title(split_comment(&narrowed(&setting.line)).0, &rows, &Legend::default())
        };
        match value {
            _ if value == setting.value && reads_the_same => format!("{}\n", setting.line),
            Some(value) => {
                format!("{}{}\n", setting::line(setting.key, &value), setting.comments.after)
            }
            None => own_line(&setting.comments.after),
        }
    }

    /// Writes [`Self::to_text`] to `path` in one step: a reader sees the old file or the new one.
    ///
    /// A file that is already there keeps its permissions, and a symbolic link stays one. Nothing
    /// is written over a read-only file, or if the map has a [flaw](Self::flaw).
    pub fn save(&self, path: &Path) -> io::Result<()> {
        if let Some((_, cause)) = self.flaw() {
            return Err(io::Error::new(io::ErrorKind::InvalidInput, cause));
        }
        let path = follow_links(path)?;
        let permissions = fs::metadata(&path).ok().map(|metadata| metadata.permissions());
        if permissions.as_ref().is_some_and(fs::Permissions::readonly) {
            return Err(io::Error::new(io::ErrorKind::PermissionDenied, "the file is read-only"));
        }
        let folder =
            path.parent().filter(|folder| *folder != Path::new("")).unwrap_or(Path::new("."));
        // Made like any new file, where a temporary one would be private to its owner.
        let mut file =
            tempfile::Builder::new().make_in(folder, |path| fs::File::create_new(path))?;
        if let Some(permissions) = permissions {
            file.as_file().set_permissions(permissions)?;
        }
        file.write_all(self.to_text().as_bytes())?;
        file.as_file().sync_all()?;
        file.persist(&path)?;
        Ok(())
    }
}

/// The comment from the end of a line that is gone, as a line of its own.
pub(super) fn own_line(comment: &str) -> String {
    if comment.is_empty() { String::new() } else { format!("{}\n", comment.trim_start()) }
}

/// The file that `path` leads to, which need not exist yet.
fn follow_links(path: &Path) -> io::Result<PathBuf> {
    let mut path = path.to_owned();
    for _ in 0..MAX_LINKS {
        let Ok(target) = fs::read_link(&path) else {
            return Ok(path);
        };
        path.pop();
        path.push(target);
    }
    Err(io::Error::other("too many symbolic links"))
}

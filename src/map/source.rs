//! A file's text, and the way from any slice of it back to a line and column.

use std::borrow::Cow;
use std::fmt::Display;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use super::MapError;

/// The largest file that is read, in bytes.
pub(super) const MAX_FILE_BYTES: u64 = 64 << 20;

/// Reads a whole file, unless it is over the limit.
pub(super) fn read_file(path: &Path) -> Result<Vec<u8>, MapError> {
    let unreadable =
        |error: io::Error| MapError::new(path.display(), format!("cannot read it: {error}"));
    let file = File::open(path).map_err(unreadable)?;
    let size = file.metadata().map_err(unreadable)?.len();
    check_length(path.display(), size)?;
    // A pipe has no size to check beforehand.
    let mut bytes = Vec::with_capacity(size as usize);
    file.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes).map_err(unreadable)?;
    check_length(path.display(), bytes.len() as u64)?;
    Ok(bytes)
}

/// Reads a text file as a map's is read: within the size limit, and with plain line ends.
pub fn read_text(path: &Path) -> Result<String, MapError> {
    Ok(Source::decode(&path.to_string_lossy(), &read_file(path)?)?.text.into_owned())
}

pub(super) fn check_length(name: impl Display, bytes: u64) -> Result<(), MapError> {
    if bytes > MAX_FILE_BYTES {
        let cause = format!("the file is larger than the limit of {} MB", MAX_FILE_BYTES >> 20);
        return Err(MapError::new(name, cause));
    }
    Ok(())
}

/// A named text whose lines all end in `\n`.
pub(super) struct Source<'a> {
    pub name: &'a str,
    pub text: Cow<'a, str>,
    /// How the file itself ends its lines.
    pub line_end: &'static str,
}

impl<'a> Source<'a> {
    /// Reads `bytes` as UTF-8, or as the UTF-16 that a byte-order mark announces.
    pub fn decode(name: &'a str, bytes: &'a [u8]) -> Result<Self, MapError> {
        let (mut text, _, _) = encoding_rs::UTF_8.decode(bytes);
        if text.contains('\0') {
            return Err(MapError::new(
                name,
                "this is not a text file or a PNG; save the map as one of those",
            ));
        }
        let mut line_end = "\n";
        if text.contains('\r') {
            line_end = if text.contains("\r\n") { "\r\n" } else { "\r" };
            text = text.replace("\r\n", "\n").replace('\r', "\n").into();
        }
        Ok(Self { name, text, line_end })
    }

    /// A fault of the whole file.
    pub fn error(&self, cause: impl Display) -> MapError {
        MapError::new(self.name, cause)
    }

    /// A fault at the start of `part`, which is a slice of [`Self::text`].
    pub fn error_at(&self, part: &str, cause: impl Display) -> MapError {
        self.error_after(text_before(&self.text, part), cause)
    }

    /// A fault at the character that follows as many lines and columns as `before` has.
    pub fn error_after(&self, before: &str, cause: impl Display) -> MapError {
        let line = before.matches('\n').count();
        let column = before.chars().rev().take_while(|&glyph| glyph != '\n').count();
        let text = self.text.split('\n').nth(line).unwrap_or_default();
        self.error(cause).at(line + 1, column + 1, text)
    }
}

/// The part of `whole` that comes before its slice `part`.
pub(super) fn text_before<'a>(whole: &'a str, part: &str) -> &'a str {
    let offset = part.as_ptr().addr().wrapping_sub(whole.as_ptr().addr());
    whole.get(..offset).unwrap_or(whole)
}

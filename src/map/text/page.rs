//! Normalises full-width characters to ASCII, and keeps the positions for errors.

use std::borrow::Cow;
use std::fmt::Display;

use crate::map::MapError;
use crate::map::source::{Source, text_before};

/// The distance from a full-width form down to its ASCII character, in code points.
const FULL_WIDTH_SHIFT: u32 = '！' as u32 - '!' as u32;

/// A [`Source`] beside a narrowed copy. The two have the same lines and columns.
pub(super) struct Page<'a> {
    pub source: &'a Source<'a>,
    pub narrow: Cow<'a, str>,
}

impl<'a> Page<'a> {
    pub fn new(source: &'a Source<'a>) -> Self {
        Self { source, narrow: narrowed(&source.text) }
    }

    /// A fault at the start of `part`, which is a slice of [`Self::narrow`].
    pub fn error_at(&self, part: &str, cause: impl Display) -> MapError {
        self.source.error_after(text_before(&self.narrow, part), cause)
    }
}

/// `text` with each character replaced by the one that an ASCII keyboard would have typed.
pub(in crate::map) fn narrowed(text: &str) -> Cow<'_, str> {
    if text.is_ascii() {
        return text.into();
    }
    let narrow = |glyph| match glyph {
        '！'..='～' => char::from_u32(glyph as u32 - FULL_WIDTH_SHIFT).unwrap_or(glyph),
        '\u{3000}' | '\u{a0}' | '\u{202f}' => ' ',
        '。' => '.',
        '、' => ',',
        '〜' => '~',
        '−' | '–' | 'ー' => '-',
        _ => glyph,
    };
    text.chars().map(narrow).collect()
}

/// The end of `line` that matches `narrow_end`, the end of its narrowed copy.
pub(super) fn matching_end<'a>(line: &'a str, narrow_end: &str) -> &'a str {
    let start = line.char_indices().rev().take(narrow_end.chars().count()).last();
    &line[start.map_or(line.len(), |(index, _)| index)..]
}

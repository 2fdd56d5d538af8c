//! Errors that point at a place in a file, and text that is safe to show.

use std::fmt;

use super::{Doubt, ReadOptions};

/// How much of a long line an error shows on each side of the caret, in characters.
const CONTEXT: usize = 36;

/// How much of a file's text a message quotes, in characters.
const QUOTED: usize = 32;

/// How many names a message lists.
const LISTED: usize = 24;

/// Why a file could not be read.
///
/// It shows as `file:line:column: cause`, then the line and a caret. A fault of the whole file
/// shows as `file: cause`. The only control character in it is the line break.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MapError {
    file: String,
    pub(super) cause: String,
    place: Option<Box<Place>>,
    doubt: Option<Box<Doubt>>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
struct Place {
    line: usize,
    column: usize,
    /// The line's text before the column, and from it on.
    halves: [String; 2],
}

impl MapError {
    /// A fault of the whole of `file`.
    pub(super) fn new(file: impl fmt::Display, cause: impl fmt::Display) -> Self {
        Self {
            file: printable(&file.to_string()),
            cause: printable(&cause.to_string()),
            place: None,
            doubt: None,
        }
    }

    /// Points the error at a `line` and `column`, both from 1. `text` is that line.
    pub(super) fn at(mut self, line: usize, column: usize, text: &str) -> Self {
        let hidden = (column - 1).saturating_sub(CONTEXT);
        let mut glyphs = text.chars().skip(hidden);
        let mut before: String = glyphs.by_ref().take(column - 1 - hidden).collect();
        if hidden > 0 {
            before.insert(0, '…');
        }
        let halves = [printable(&before), shortened(glyphs, CONTEXT)];
        self.place = Some(Box::new(Place { line, column, halves }));
        self
    }

    /// Adds a sentence on what to do.
    pub(super) fn advising(mut self, advice: &str) -> Self {
        self.cause = format!("{}. {}", self.cause, printable(advice));
        self
    }

    /// Adds options that may open the file.
    pub(super) fn suggesting(mut self, suggestion: ReadOptions) -> Self {
        let cause = self.cause.split("; ").next().unwrap_or_default().to_owned();
        self.doubt = Some(Box::new(Doubt { cause, suggestion }));
        self
    }

    /// What to try, if the file was refused for what it seems to mean.
    pub fn doubt(&self) -> Option<&Doubt> {
        self.doubt.as_deref()
    }

    /// The line that the error points at, from 1.
    pub(super) fn line(&self) -> Option<usize> {
        self.place.as_ref().map(|place| place.line)
    }
}

impl fmt::Display for MapError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { file, cause, place, .. } = self;
        let Some(Place { line, column, halves: [before, after] }) = place.as_deref() else {
            return write!(f, "{file}: {cause}");
        };
        let indent: usize = before.chars().map(terminal_width).sum();
        write!(f, "{file}:{line}:{column}: {cause}\n  {before}{after}\n  {:indent$}^", "")
    }
}

impl std::error::Error for MapError {}

/// The columns that a terminal gives to `glyph`: two for East Asian scripts.
fn terminal_width(glyph: char) -> usize {
    match glyph {
        '\u{2e80}'..='\u{d7a3}' | '\u{ff01}'..='\u{ff60}' => 2,
        _ => 1,
    }
}

/// `text` without the characters that could drive a terminal or reorder a line.
///
/// Tabs and line breaks become spaces. Other control characters, and the marks that set the
/// direction of writing, become `�`.
pub fn printable(text: &str) -> String {
    text.chars().map(printable_glyph).collect()
}

fn printable_glyph(glyph: char) -> char {
    match glyph {
        '\t'..='\r' | '\u{85}' | '\u{2028}' | '\u{2029}' => ' ',
        '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => {
            char::REPLACEMENT_CHARACTER
        }
        _ if glyph.is_control() => char::REPLACEMENT_CHARACTER,
        _ => glyph,
    }
}

/// A piece of a file's text, made fit to stand inside a message.
pub(super) fn quoted(text: &str) -> String {
    format!("`{}`", shortened(text.chars(), QUOTED))
}

/// The first few `names`, in quotes.
pub(super) fn list<'a>(names: impl IntoIterator<Item = &'a str>) -> String {
    let mut names = names.into_iter();
    let mut listed: Vec<String> = names.by_ref().take(LISTED).map(quoted).collect();
    listed.extend(names.next().map(|_| "…".into()));
    listed.join(", ")
}

fn shortened(mut glyphs: impl Iterator<Item = char>, limit: usize) -> String {
    let mut text: String = glyphs.by_ref().take(limit).map(printable_glyph).collect();
    text.extend(glyphs.next().map(|_| '…'));
    text
}

//! The syntax of a `key: value` line, in both directions.

use super::page::{matching_end, narrowed};
use super::separator::is_padding;
use crate::map::header::Key;

/// A value, and the comment after it.
pub(super) struct Value {
    pub text: String,
    pub comment: String,
}

/// Splits a line into its key and value, if it has one word before a colon.
pub(super) fn split(line: &str) -> Option<(String, Value)> {
    // A spreadsheet puts quotes round a whole cell that has a comma in it.
    let cell = quoted_value(line.trim_start());
    let line = cell.as_ref().map_or(line, |cell| &cell.text);
    let (word, rest) = line.split_once([':', '：'])?;
    let word = narrowed(word.trim());
    let is_word = word.starts_with(char::is_alphabetic)
        && word.chars().all(|glyph| glyph.is_alphanumeric() || "_-".contains(glyph));
    is_word.then(|| (word.into_owned(), value(rest)))
}

/// Reads a value, which is either in quotes or runs up to a comment.
pub(super) fn value(text: &str) -> Value {
    let text = text.trim_start_matches(is_padding);
    quoted_value(text).unwrap_or_else(|| {
        let (text, comment) = split_comment(text);
        Value { text: text.trim_end_matches(is_padding).to_owned(), comment: comment.to_owned() }
    })
}

/// Reads a value in quotes, in which `""` stands for one quote.
fn quoted_value(text: &str) -> Option<Value> {
    let inside = text.strip_prefix('"')?;
    let mut end = inside.find('"')?;
    while inside[end..].starts_with("\"\"") {
        end += 2 + inside[end + 2..].find('"')?;
    }
    let (between, comment) = split_comment(&inside[end + 1..]);
    let value = Value { text: inside[..end].replace("\"\"", "\""), comment: comment.to_owned() };
    between.chars().all(is_padding).then_some(value)
}

/// Splits `line` before the `//` that starts its comment. The one in `https://` starts none.
pub(super) fn split_comment(line: &str) -> (&str, &str) {
    let narrow = narrowed(line);
    let start = (narrow.match_indices('/').map(|(index, _)| index))
        .find(|&index| narrow[index..].starts_with("//") && !narrow[..index].ends_with(':'));
    let comment = matching_end(line, &narrow[start.unwrap_or(narrow.len())..]);
    (&line[..line.len() - comment.len()], comment)
}

/// The line that sets `key` to `text`, with quotes only where it would not read back without.
pub(super) fn line(key: Key, text: &str) -> String {
    if text.is_empty() || text.starts_with('"') || value(text).text != text {
        format!("{}: \"{}\"", key.word(), text.replace('"', "\"\""))
    } else {
        format!("{}: {text}", key.word())
    }
}

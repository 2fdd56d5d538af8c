//! JSON, with errors that point at their place in the file.

use serde::Deserialize;

use super::MapError;
use super::source::Source;

/// Whether `text` opens as a JSON object does.
pub(super) fn is_object(text: &str) -> bool {
    let members = text.trim_start().strip_prefix('{');
    members.is_some_and(|members| members.trim_start().starts_with('"') && members.contains(':'))
}

/// Reads `part`, which is a slice of the text of `source`.
pub(super) fn parse<'a, T: Deserialize<'a>>(source: &Source, part: &'a str) -> Result<T, MapError> {
    serde_json::from_str(part).map_err(|error| {
        let lines = part.split_inclusive('\n').take(error.line().saturating_sub(1));
        let offset = lines.map(str::len).sum::<usize>() + error.column().saturating_sub(1);
        let message = error.to_string();
        let cause = message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause);
        let cause: String = cause.chars().take(200).collect();
        let place = &part[part.floor_char_boundary(offset)..];
        source.error_at(place, format!("the JSON cannot be read: {cause}"))
    })
}

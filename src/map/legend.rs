//! Says what another program's symbols or tile ids mean.

use std::collections::BTreeMap;
use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::error::quoted;
use super::text::narrowed;
use super::{Symbol, printable};

/// Meanings for a map's symbols or numbers, written like `%=wall P=start other=floor`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Legend(BTreeMap<String, Symbol>);

/// Why a text is not a [`Legend`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct LegendError(String);

impl Legend {
    /// Stands for a space or an empty cell.
    pub const SPACE: &str = "space";
    /// Stands for all that is not listed.
    pub const OTHER: &str = "other";

    /// Whether it lists nothing.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Gives `from` a meaning, in place of any that it had.
    pub fn set(&mut self, from: &str, meaning: Symbol) {
        self.0.insert(key(from), meaning);
    }

    /// The meaning that is listed for `from` itself.
    pub(super) fn listed(&self, from: &str) -> Option<Symbol> {
        (!self.is_empty()).then(|| self.0.get(&key(from)).copied())?
    }

    pub(super) fn lists(&self, glyph: char) -> bool {
        self.0.contains_key(&*glyph.encode_utf8(&mut [0; 4]))
    }

    /// The meaning of `from`, or else that of [`Self::OTHER`].
    pub(super) fn get(&self, from: &str) -> Option<Symbol> {
        self.listed(from).or_else(|| self.listed(Self::OTHER))
    }

    /// Everything that is listed, but for [`Self::OTHER`].
    pub(super) fn names(&self) -> impl Iterator<Item = &str> {
        self.0.keys().map(String::as_str).filter(|&from| from != Self::OTHER)
    }

    /// Adds the entries of `other` that this legend has no say on.
    pub(super) fn fall_back_on(&mut self, other: Self) {
        for (from, meaning) in other.0 {
            self.0.entry(from).or_insert(meaning);
        }
    }
}

/// One spelling for each number, so that `1.0` is `1`, and one without spaces for each word.
fn key(from: &str) -> String {
    let number = from.parse().ok().filter(|number: &f64| number.is_finite());
    number.map_or_else(
        || printable(from).replace(char::is_whitespace, "_"),
        |number| number.to_string(),
    )
}

impl FromStr for Legend {
    type Err = LegendError;

    fn from_str(text: &str) -> Result<Self, LegendError> {
        let mut legend = Self::default();
        for entry in narrowed(text).split_whitespace() {
            let fault = |cause: &str| LegendError(format!("{} {cause}", quoted(entry)));
            let (from, word) = (entry.rsplit_once('=').filter(|(from, _)| !from.is_empty()))
                .ok_or_else(|| fault("is not FROM=MEANING, as in `%=wall P=start`"))?;
            let word = word.trim_end_matches([',', ';']);
            let meaning = (Symbol::ALL.into_iter())
                .find(|symbol| symbol.name().eq_ignore_ascii_case(word))
                .ok_or_else(|| {
                    let known = Symbol::ALL.map(Symbol::name).join(", ");
                    fault(&format!("has an unknown meaning; the meanings are {known}"))
                })?;
            if legend.0.insert(key(from), meaning).is_some_and(|earlier| earlier != meaning) {
                return Err(fault("gives a second meaning to the same thing"));
            }
        }
        Ok(legend)
    }
}

impl fmt::Display for Legend {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let names = self.names().chain(self.listed(Self::OTHER).map(|_| Self::OTHER));
        let entries: Vec<_> = names.map(|from| format!("{from}={}", self.0[from].name())).collect();
        f.write_str(&entries.join(" "))
    }
}

impl TryFrom<String> for Legend {
    type Error = LegendError;

    fn try_from(text: String) -> Result<Self, LegendError> {
        text.parse()
    }
}

impl From<Legend> for String {
    fn from(legend: Legend) -> Self {
        legend.to_string()
    }
}

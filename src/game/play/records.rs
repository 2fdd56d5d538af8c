//! The best round on each level.

use std::collections::BTreeMap;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::library::Source;

/// The best of the rounds on one level.
#[derive(Serialize, Deserialize, Clone, Copy, Debug, PartialEq)]
pub struct Record {
    /// The quickest escape or, where there is no exit, the longest survival.
    pub seconds: f64,
    /// The most hearts left on escaping, or zero for a survival.
    pub hearts: u8,
}

impl Record {
    /// Whether this time is better. An escape beats any survival.
    pub fn beats(self, other: Self) -> bool {
        match (self.hearts > 0, other.hearts > 0) {
            (true, true) => self.seconds < other.seconds,
            (false, false) => self.seconds > other.seconds,
            (escaped, _) => escaped,
        }
    }
}

#[derive(Resource, Serialize, Deserialize, Default)]
#[serde(default)]
pub struct Records {
    pub records: BTreeMap<String, Record>,
}

impl Records {
    /// Keeps whatever of `new` is better than the level's record.
    pub fn add(&mut self, level: &str, new: Record) {
        let best = self.records.entry(level.to_owned()).or_insert(new);
        if new.beats(*best) {
            best.seconds = new.seconds;
        }
        best.hearts = best.hearts.max(new.hearts);
    }
}

/// What a level's record is kept under.
pub fn record_name(source: &Source) -> String {
    match source {
        Source::File(path) => {
            std::path::absolute(path).as_ref().unwrap_or(path).to_string_lossy().into_owned()
        }
        Source::Code(code) => code.rsplit('#').next().unwrap_or(code).to_owned(),
        Source::BuiltIn(_) => source.name(),
    }
}

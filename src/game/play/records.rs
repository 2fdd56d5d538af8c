//! The best round on each level.
//!
//! A record's key is the level's name, then `#` and a checksum of all that bears on play. So when
//! a level changes, its records stay in the file, and show as earlier ones.

use std::collections::BTreeMap;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::{
    library::{self, Source},
    map::{Header, Map},
};

/// The best of the rounds on one level, each part from whichever round did best at it.
#[derive(Serialize, Deserialize, Clone, Copy, Debug, PartialEq)]
pub struct Record {
    /// The quickest win or, until there is one, the longest survival.
    pub seconds: f64,
    /// The most hearts left on winning, or zero for a survival.
    pub hearts: u8,
    #[serde(default, skip_serializing_if = "is_zero")]
    pub score: u32,
}

fn is_zero(score: &u32) -> bool {
    *score == 0
}

impl Record {
    pub fn is_win(self) -> bool {
        self.hearts > 0
    }

    /// Whether this time is better. A win beats any survival.
    pub fn beats(self, other: Self) -> bool {
        match (self.is_win(), other.is_win()) {
            (true, true) => self.seconds < other.seconds,
            (false, false) => self.seconds > other.seconds,
            (won, _) => won,
        }
    }

    fn merged(self, other: Self) -> Self {
        Self {
            seconds: if other.beats(self) { other.seconds } else { self.seconds },
            hearts: self.hearts.max(other.hearts),
            score: self.score.max(other.score),
        }
    }

    /// Whether it earns the level's medal for time, and for score, if the level has each.
    pub fn medals(self, header: &Header) -> [Option<bool>; 2] {
        [
            header.time.map(|time| self.is_win() && self.seconds <= time.into()),
            header.score.map(|score| self.is_win() && self.score >= score),
        ]
    }
}

/// One version of one level.
#[derive(Clone, Debug, PartialEq)]
pub struct RecordKey {
    level: String,
    version: u32,
    /// Whether a record with no checksum is known to be for an earlier version. Others count.
    has_been_redrawn: bool,
}

impl RecordKey {
    pub fn of(source: &Source, map: &Map) -> Self {
        let level = match source {
            Source::File(path) => {
                std::path::absolute(path).as_ref().unwrap_or(path).to_string_lossy().into_owned()
            }
            Source::BuiltIn(name) => library::unnumbered(name).to_owned(),
            _ => source.name(),
        };
        let Header { aim, enemies, speed, hatch, brood, weight, .. } = map.header;
        let mut sum = flate2::Crc::new();
        sum.update(
            format!("{} {aim} {:?} {:?}", map.width(), [enemies, brood, weight], [speed, hatch])
                .as_bytes(),
        );
        sum.update(&Vec::from_iter(map.symbols().map(|(_, symbol)| symbol.glyph() as u8)));
        let has_been_redrawn =
            matches!(source, Source::BuiltIn(name) if library::is_campaign(name));
        Self { level, version: sum.sum(), has_been_redrawn }
    }

    /// Every arena shares one record.
    pub fn swarm() -> Self {
        Self { level: "swarm".into(), version: 1, has_been_redrawn: true }
    }

    fn text(&self) -> String {
        format!("{}#{:08x}", self.level, self.version)
    }

    /// A short name for files that go with the record.
    pub fn file_stem(&self) -> String {
        let mut sum = flate2::Crc::new();
        sum.update(self.level.as_bytes());
        format!("{:08x}-{:08x}", sum.sum(), self.version)
    }
}

#[derive(Resource, Serialize, Deserialize, Default)]
#[serde(default)]
pub struct Records {
    pub records: BTreeMap<String, Record>,
}

impl Records {
    /// The record on the level as it is now.
    pub fn best(&self, key: &RecordKey) -> Option<Record> {
        let unsummed = self.records.get(&key.level).filter(|_| !key.has_been_redrawn);
        self.records.get(&key.text()).or(unsummed).copied()
    }

    /// The best of the records on other versions of the level.
    pub fn earlier(&self, key: &RecordKey) -> Option<Record> {
        let current = key.text();
        let is_earlier = |text: &str| match text.rsplit_once('#') {
            Some((level, _)) if level == key.level => text != current,
            _ => key.has_been_redrawn && library::unnumbered(text) == key.level,
        };
        let earlier = self.records.iter().filter(|(text, _)| is_earlier(text));
        earlier.map(|(_, &record)| record).reduce(Record::merged)
    }

    /// Keeps whatever of `new` is better than the level's record.
    pub fn add(&mut self, key: &RecordKey, new: Record) {
        self.records.insert(key.text(), self.best(key).map_or(new, |best| best.merged(new)));
    }
}

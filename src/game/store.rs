//! Settings and best times, kept between runs.

use std::{collections::BTreeMap, io};

use bevy::{
    prelude::*,
    window::{MonitorSelection, WindowMode},
};
use serde::{Deserialize, Serialize};

use super::{Phase, shelf::Shelf};

/// The format that this program writes.
const VERSION: u32 = 1;
pub const FULL_VOLUME: u8 = 10;

pub fn plugin(app: &mut App) {
    app.insert_resource(Store::open(Shelf::of_user()))
        .add_systems(Update, fill_screen.run_if(resource_changed::<Store>).in_set(Phase::Present));
}

/// The best of the rounds on one level.
#[derive(Serialize, Deserialize, Clone, Copy, Debug, PartialEq)]
pub struct Record {
    /// The quickest escape or, where there is no exit, the longest survival.
    pub seconds: f64,
    /// The most hearts left on escaping, or zero for a survival.
    pub hearts: u8,
}

/// The contents of the file.
#[derive(Serialize, Deserialize, Clone, Debug, PartialEq)]
#[serde(default)]
pub struct Saved {
    version: u32,
    pub volume: u8,
    pub full_screen: bool,
    pub screen_shake: bool,
    pub records: BTreeMap<String, Record>,
}

impl Default for Saved {
    fn default() -> Self {
        Self {
            version: VERSION,
            volume: 7,
            full_screen: false,
            screen_shake: true,
            records: default(),
        }
    }
}

/// A change to a setting.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Setting {
    Volume(u8),
    FullScreen(bool),
    ScreenShake(bool),
}

#[derive(Resource, Deref)]
pub struct Store {
    #[deref]
    saved: Saved,
    shelf: Shelf,
}

impl Store {
    fn open(shelf: Shelf) -> Self {
        Self { saved: Self::read(&shelf).unwrap_or_default(), shelf }
    }

    pub fn adjust(&mut self, setting: Setting) -> io::Result<()> {
        self.update(|saved| match setting {
            Setting::Volume(volume) => saved.volume = volume,
            Setting::FullScreen(on) => saved.full_screen = on,
            Setting::ScreenShake(on) => saved.screen_shake = on,
        })
    }

    /// Keeps whatever of `new` is better than the level's record.
    pub fn record(&mut self, level: &str, new: Record) -> io::Result<()> {
        self.update(|saved| {
            let best = saved.records.entry(level.to_owned()).or_insert(new);
            if new.beats(*best) {
                best.seconds = new.seconds;
            }
            best.hearts = best.hearts.max(new.hearts);
        })
    }

    /// Changes the file as it is now, since another copy of the game may have written to it.
    fn update(&mut self, change: impl Fn(&mut Saved)) -> io::Result<()> {
        change(&mut self.saved);
        let mut on_shelf = Self::read(&self.shelf)?;
        change(&mut on_shelf);
        self.shelf.write(&serde_json::to_vec_pretty(&on_shelf)?)?;
        self.saved = on_shelf;
        Ok(())
    }

    /// Sets a damaged file aside. Any error means that the file must be left as it is.
    fn read(shelf: &Shelf) -> io::Result<Saved> {
        let Some(bytes) = shelf.read()? else { return Ok(Saved::default()) };
        let json: serde_json::Value = serde_json::from_slice(&bytes).unwrap_or_default();
        if json["version"].as_u64().is_some_and(|version| version > VERSION.into()) {
            return Err(io::Error::other(
                "the saved settings are from a newer Wassa, and are left alone",
            ));
        }
        Saved::deserialize(json).or_else(|_| shelf.set_aside().map(|()| Saved::default()))
    }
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

fn fill_screen(store: Res<Store>, mut window: Single<&mut Window>) {
    let full = WindowMode::BorderlessFullscreen(MonitorSelection::Current);
    window.mode = if store.full_screen { full } else { WindowMode::Windowed };
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    fn open(folder: &tempfile::TempDir) -> Store {
        Store::open(Shelf(Some(folder.path().join("saved.json"))))
    }

    #[test]
    fn version_1_opens_whole() {
        let folder = tempfile::tempdir().unwrap();
        let file = r#"{"version": 1, "volume": 3, "full_screen": true, "screen_shake": false,
            "records": {"01-first-steps": {"seconds": 9.5, "hearts": 2}}}"#;
        fs::write(folder.path().join("saved.json"), file).unwrap();
        let store = open(&folder);
        assert_eq!((store.volume, store.full_screen, store.screen_shake), (3, true, false));
        assert_eq!(store.records["01-first-steps"], Record { seconds: 9.5, hearts: 2 });
    }

    #[test]
    fn two_games_at_once_keep_the_best_of_both() {
        let folder = tempfile::tempdir().unwrap();
        let (mut first, mut second) = (open(&folder), open(&folder));
        first.record("run", Record { seconds: 9.0, hearts: 1 }).unwrap();
        second.record("run", Record { seconds: 12.0, hearts: 3 }).unwrap();
        first.record("swarm", Record { seconds: 40.0, hearts: 0 }).unwrap();
        second.record("swarm", Record { seconds: 30.0, hearts: 0 }).unwrap();
        let records = Vec::from_iter(open(&folder).records.values().copied());
        assert_eq!(
            records,
            [Record { seconds: 9.0, hearts: 3 }, Record { seconds: 40.0, hearts: 0 }]
        );
    }

    #[test]
    fn damaged_files_are_set_aside_and_newer_ones_left_alone() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("saved.json");
        for damaged in ["{\"volume\": ", "{\"volume\": \"loud\"}"] {
            fs::write(&path, damaged).unwrap();
            open(&folder).adjust(Setting::Volume(2)).unwrap();
            let mut files = fs::read_dir(folder.path()).unwrap();
            assert!(files.any(|file| fs::read_to_string(file.unwrap().path()).unwrap() == damaged));
        }
        assert_eq!((open(&folder).volume, fs::read_dir(folder.path()).unwrap().count()), (2, 3));

        fs::write(&path, "{\"version\": 2}").unwrap();
        assert!(open(&folder).adjust(Setting::Volume(2)).is_err());
        assert_eq!(fs::read_to_string(&path).unwrap(), "{\"version\": 2}");
    }
}

//! The map that is open, and where it came from.

use std::path::{Path, PathBuf};

use bevy::prelude::*;

use crate::{
    game::{
        Mode,
        storage::{FileStamp, files},
    },
    library::{self, Source},
    map::{
        self, EnemyKind, Format, Loaded, Map, MapError, ReadOptions, SizeError, Style, Symbol,
        Theme,
    },
    nav::Tile,
};

/// The size of generated and blank maps, which fills the default window at twice the art's size.
const USUAL_SIZE: (u32, u32) = (40, 21);
/// The chase behind the title.
const TITLE_SEED: u64 = 11;
const TITLE_HORDE: u32 = 70;

/// The map that is open, as it was last read or saved. Unsaved edits are in the level.
#[derive(Resource)]
pub struct OpenMap {
    /// `None` for a map that was generated or is new.
    pub source: Option<Source>,
    pub options: ReadOptions,
    pub loaded: Loaded,
    /// The state of each of `loaded.files` when it was read.
    pub(super) stamps: Vec<FileStamp>,
    /// The name in the map's header, with any unsaved edit of it.
    pub title: Option<String>,
}

impl OpenMap {
    /// Reads a map.
    ///
    /// # Errors
    ///
    /// If it cannot be read.
    pub fn load(source: Source, options: ReadOptions) -> Result<Self, MapError> {
        let loaded = match &source {
            Source::File(path) => files::load_map(path, &options)?,
            _ => source.load(&options)?,
        };
        let title = loaded.map.header.name.clone();
        Ok(Self {
            stamps: FileStamp::of_all(&loaded.files),
            source: Some(source),
            title,
            options,
            loaded,
        })
    }

    /// As [`Self::load`], but a map that is refused for what it seems to mean, or whose wall layer
    /// is unknown, is read by the likeliest options. It keeps its doubt.
    ///
    /// # Errors
    ///
    /// If not even that reads it.
    pub fn load_or_guess(source: Source, options: ReadOptions) -> Result<Self, MapError> {
        let plain = Self::load(source.clone(), options);
        let doubt = match &plain {
            Ok(open) => open.loaded.doubt.as_ref().filter(|it| !it.suggestion.walls.is_empty()),
            Err(error) => error.doubt(),
        };
        let guess = doubt.and_then(|doubt| {
            let mut open = Self::load(source, doubt.suggestion.clone()).ok()?;
            open.loaded.doubt = Some(doubt.clone());
            Some(open)
        });
        guess.map_or(plain, Ok)
    }

    /// A bare room with one of each thing that a level needs, which will be saved at `path` if there is one.
    pub fn blank(path: Option<PathBuf>) -> Self {
        let mut map = Map::new(USUAL_SIZE.0, USUAL_SIZE.1).expect("the usual size is allowed");
        for (x, symbol) in [
            (3, Symbol::Start),
            (20, Symbol::Gem),
            (30, Symbol::Enemy(EnemyKind::Hunter)),
            (36, Symbol::Exit),
        ] {
            map.set(Tile::new(x, USUAL_SIZE.1 as i32 / 2), symbol);
        }
        Self::of_text(map, path)
    }

    /// What `mode` opens when no map is named.
    ///
    /// # Errors
    ///
    /// If that map cannot be read or made.
    pub fn usual(mode: Mode, seed: u64) -> Result<Self> {
        let generated = |style, (width, height), seed: u64| -> Result<_, SizeError> {
            let mut map = map::generate(style, width, height, seed)?;
            map.header.theme = Theme::ALL[(seed % 3) as usize];
            Ok(map)
        };
        let map = match mode {
            Mode::Edit | Mode::Learn | Mode::Loading => return Ok(Self::blank(None)),
            Mode::Play => {
                let first = Source::BuiltIn(library::built_in()[0]);
                return Ok(Self::load(first, ReadOptions::default())?);
            }
            Mode::Title => {
                let mut map = generated(Style::Caves, (44, 26), TITLE_SEED)?;
                map.header.enemies = Some(TITLE_HORDE);
                map.header.theme = Theme::Garden;
                map
            }
            Mode::Swarm => map::arena(seed),
            Mode::Lab => generated(Style::Rooms, (40, 28), seed)?,
        };
        Ok(Self::of_text(map, None))
    }

    /// A text map, which is at `path` if there is one.
    pub fn of_text(map: Map, path: Option<PathBuf>) -> Self {
        let files = Vec::from_iter(path.clone());
        Self {
            source: path.map(Source::File),
            title: map.header.name.clone(),
            options: ReadOptions::default(),
            stamps: FileStamp::of_all(&files),
            loaded: Loaded { files, ..Loaded::new(map, Format::Text, Vec::new()) },
        }
    }

    /// The map as it was last read or saved.
    pub fn map(&self) -> &Map {
        &self.loaded.map
    }

    pub fn name(&self) -> String {
        let of_source = || self.source.as_ref().map(Source::name);
        self.title.clone().or_else(of_source).unwrap_or_else(|| "New level".into())
    }

    /// What to call its file, unless the user says otherwise.
    pub fn file_name(&self) -> String {
        let name = self.name().to_lowercase();
        let name = name.strip_suffix(".txt").unwrap_or(&name);
        let words = name.split(|letter: char| !letter.is_alphanumeric());
        let words = Vec::from_iter(words.filter(|word| !word.is_empty()).take(6));
        let stem = String::from_iter(words.join("-").chars().take(60));
        format!("{}.txt", if stem.is_empty() { "level" } else { &stem })
    }

    /// The file that saving writes to. Built-in and imported maps have none.
    pub fn own_file(&self) -> Option<&Path> {
        match (&self.source, self.loaded.format) {
            (Some(Source::File(path)), Format::Text | Format::Numbers) => Some(path),
            _ => None,
        }
    }
}

//! The map that is open, where it came from, and beginning a round on it.

use std::path::{Path, PathBuf};

use bevy::prelude::*;

use super::{
    Mode,
    clock::Hold,
    editor,
    reload::Stamp,
    ui::{
        menu::{Menu, Page},
        notice::Notice,
    },
};
use crate::{
    library::Source,
    map::{
        self, EnemyKind, Format, Loaded, Map, MapError, ReadOptions, SizeError, Style, Symbol,
        Theme,
    },
    nav::Tile,
    sim::{self, Autopilot, Level, Rules, Setup},
};

/// The size of generated and blank maps, which fills the default window at twice the art's size.
const USUAL_SIZE: (u32, u32) = (40, 21);
/// The chase behind the title.
const TITLE_SEED: u64 = 11;
const TITLE_HORDE: u32 = 70;

/// The map that is open, as it was last read or saved. Unsaved edits are in the [`Level`].
#[derive(Resource)]
pub struct Stage {
    /// `None` for a map that was generated or is new.
    pub(super) source: Option<Source>,
    pub(super) options: ReadOptions,
    pub(super) loaded: Loaded,
    /// The state of each of `loaded.files` when it was read.
    pub(super) stamps: Vec<Stamp>,
}

impl Stage {
    /// Reads a map.
    ///
    /// # Errors
    ///
    /// If it cannot be read.
    pub fn load(source: Source, options: ReadOptions) -> Result<Self, MapError> {
        let loaded = source.load(&options)?;
        Ok(Self { stamps: Stamp::of_all(&loaded.files), source: Some(source), options, loaded })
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
    pub fn usual(mode: Mode, seed: u64) -> Result<Self, Box<dyn std::error::Error>> {
        let generated = |style, (width, height), seed: u64| -> Result<_, SizeError> {
            let mut map = map::generate(style, width, height, seed)?;
            map.header.theme = Theme::ALL[(seed % 3) as usize];
            Ok(map)
        };
        let map = match mode {
            Mode::Edit => return Ok(Self::blank(None)),
            Mode::Play => {
                let first = Source::BuiltIn(crate::library::built_in()[0]);
                return Ok(Self::load(first, ReadOptions::default())?);
            }
            Mode::Title => {
                let mut map = generated(Style::Caves, (44, 26), TITLE_SEED)?;
                (map.header.enemies, map.header.theme) = (Some(TITLE_HORDE), Theme::Garden);
                map
            }
            Mode::Swarm => {
                generated([Style::Caves, Style::Rooms][(seed % 2) as usize], (60, 36), seed)?
            }
            Mode::Lab => generated(Style::Rooms, (40, 28), seed)?,
        };
        Ok(Self::of_text(map, None))
    }

    /// A text map, which is at `path` if there is one.
    pub(super) fn of_text(map: Map, path: Option<PathBuf>) -> Self {
        let files = Vec::from_iter(path.clone());
        Self {
            source: path.map(Source::File),
            options: ReadOptions::default(),
            stamps: Stamp::of_all(&files),
            loaded: Loaded { map, format: Format::Text, notes: Vec::new(), art: None, files },
        }
    }

    /// The map as it was last read or saved.
    pub fn map(&self) -> &Map {
        &self.loaded.map
    }

    pub(super) fn name(&self) -> String {
        let of_source = || self.source.as_ref().map(Source::name);
        self.map().header.name.clone().or_else(of_source).unwrap_or_else(|| "New map".into())
    }

    /// The file that saving writes to. Built-in and imported maps have none.
    pub(super) fn own_file(&self) -> Option<&Path> {
        match (&self.source, self.loaded.format) {
            (Some(Source::File(path)), Format::Text | Format::Numbers) => Some(path),
            _ => None,
        }
    }
}

/// What carries over from one round to the next.
#[derive(Resource)]
pub struct Session {
    pub enemies: Option<u32>,
    pub seed: u64,
    /// Whether this round has been played as its map was made, so that its time may be a record.
    pub fair: bool,
    /// The mode that this round began in.
    pub first_mode: Mode,
    /// The mode that the editor goes back to.
    pub mode_before: Mode,
}

impl Session {
    pub fn new(enemies: Option<u32>, seed: u64) -> Self {
        Self { enemies, seed, fair: true, first_mode: Mode::Play, mode_before: Mode::Play }
    }
}

impl Mode {
    /// Whether the round can be lost.
    pub(super) fn is_for_playing(self) -> bool {
        self.rules() != Rules::Sandbox
    }

    pub(super) fn rules(self) -> Rules {
        match self {
            Self::Play => Rules::Escape,
            Self::Swarm => Rules::Swarm,
            Self::Title | Self::Lab | Self::Edit => Rules::Sandbox,
        }
    }
}

pub fn has_unsaved_work(world: &World) -> bool {
    world.resource::<Level>().map() != world.resource::<Stage>().map()
}

/// Replaces the open map, and begins a round on it.
pub fn open(world: &mut World, stage: Stage, mode: Mode) {
    let map = stage.map().clone();
    // How a Tiled map was read is not plain from its look.
    let mut notice = Notice::default();
    if stage.loaded.format == Format::Tiled {
        notice.explain(&stage.loaded.notes);
    }
    world.insert_resource(notice);
    world.insert_resource(stage);
    world.insert_resource(editor::History::default());
    begin(world, map, mode);
    world.trigger(Opened);
}

/// Another map has been opened.
#[derive(Event)]
pub struct Opened;

/// Begins a round on `map`, which is the open map with any unsaved edits.
pub fn begin(world: &mut World, map: Map, mode: Mode) {
    let as_made = world.resource::<Stage>().map() == &map;
    let mut session = world.resource_mut::<Session>();
    session.fair = as_made && session.enemies.is_none();
    session.first_mode = mode;
    let enemies = session.enemies.filter(|_| mode != Mode::Title);
    let setup = Setup { rules: mode.rules(), enemies, seed: session.seed };
    sim::start(world, map, setup);

    world.resource_mut::<Stage>().set_changed();
    enter(world, mode);
    world.remove_resource::<Autopilot>();
    if matches!(mode, Mode::Title | Mode::Lab) {
        world.init_resource::<Autopilot>();
    }
    if mode == Mode::Title {
        world.resource_mut::<Menu>().push(Page::Title);
    }
}

/// Closes the menu, and carries on in `mode` after a moment.
pub fn enter(world: &mut World, mode: Mode) {
    let before = **world.resource::<State<Mode>>();
    if mode != before {
        world.insert_resource(NextState::Pending(mode));
        world.resource_mut::<Session>().mode_before =
            if before == Mode::Title { Mode::Play } else { before };
    }
    world.insert_resource(Menu::default());
    world.insert_resource(Hold::BRIEFLY);
}

//! Asks how another program's map is to be read, when no reading convinces, and keeps the answer.

mod page;

use std::collections::BTreeMap;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::{
    GameSystems, Mode, Slot,
    session::{self, Edits, OpenMap, Opened, Replaced},
    storage::{StorageApp, Stored},
    ui::{Menu, Notice, Page, UiApp, button},
    view::View,
};
use crate::{
    library::Source,
    map::{Part, ReadOptions, Symbol},
};

const PAGE: &str = "import";

pub fn plugin(app: &mut App) {
    let entry = |open: Res<OpenMap>, edits: Res<Edits>| {
        let is_imported = !open.loaded.parts.is_empty() && !edits.unsaved;
        Vec::from_iter(is_imported.then(|| button("How this map is read", ask)))
    };
    app.init_stored::<Answers>()
        .init_resource::<Question>()
        .add_entries(Slot::Pause, 55, entry)
        .add_systems(Update, page::show_walls.in_set(GameSystems::Markers))
        .add_observer(|opened: On<Opened>, mut commands: Commands| {
            let mode = opened.0;
            commands.queue(move |world: &mut World| settle(world, mode));
        })
        .add_observer(|_: On<Replaced>, mut commands: Commands| commands.queue(ask_if_unsure));
}

/// How each file is to be read, by its [`key`].
#[derive(Resource, Serialize, Deserialize, Default)]
#[serde(default)]
struct Answers {
    imports: BTreeMap<String, ReadOptions>,
}

/// The state of the page.
#[derive(Resource)]
struct Question {
    /// What a click makes of a tile or a symbol.
    meaning: Symbol,
    /// Whether the map must begin afresh once the page closes.
    has_changed: bool,
}

impl Default for Question {
    fn default() -> Self {
        Self { meaning: Symbol::Wall, has_changed: false }
    }
}

/// The file's whole path, and the level in it. A map that leaves nothing to ask has none.
fn key(open: &OpenMap) -> Option<String> {
    let path = match open.source.as_ref().filter(|_| !open.loaded.parts.is_empty())? {
        Source::File(path) => path.canonicalize().unwrap_or_else(|_| path.clone()),
        other => other.name().into(),
    };
    let level = open.options.level.as_deref().map(|level| format!("#{}", level.to_lowercase()));
    Some(format!("{}{}", path.display(), level.unwrap_or_default()))
}

fn answer(world: &World) -> Option<&ReadOptions> {
    world.resource::<Answers>().imports.get(&key(world.resource())?)
}

/// Reads a map that has just been opened as it was last answered for, or else asks if need be.
fn settle(world: &mut World, mode: Mode) {
    let open = world.resource::<OpenMap>();
    // Flags on the command line beat an answer.
    let is_unasked = open.loaded.doubt.is_some() || !open.options.gives_meanings();
    let answer = answer(world).filter(|&answer| is_unasked && *answer != open.options);
    let (Some(source), Some(answer)) = (open.source.clone(), answer.cloned()) else {
        return ask_if_unsure(world);
    };
    match OpenMap::load(source, answer) {
        Ok(answered) => session::open(world, answered, mode),
        // The file has outgrown its answer, as when a layer is renamed.
        Err(_) => ask(world),
    }
}

fn ask_if_unsure(world: &mut World) {
    let is_unsure = world.resource::<OpenMap>().loaded.doubt.is_some();
    if is_unsure && answer(world).is_none() && world.resource::<Menu>().top() != Some(PAGE) {
        ask(world);
    }
}

fn ask(world: &mut World) {
    world.insert_resource(Question::default());
    world.insert_resource(Notice::default());
    world.resource_mut::<View>().show_whole(true);
    let mut menu = world.resource_mut::<Menu>();
    menu.close_all();
    menu.open(Page::new(PAGE, page::describe).on_back(back));
}

/// Reads the map again with `part` as `meaning`.
fn assign(world: &mut World, part: &Part, meaning: Symbol) -> Result {
    let open = world.resource::<OpenMap>();
    let mut options = open.options.clone();
    options.assign(&open.loaded.parts, part, meaning);
    read_with(world, options)
}

fn read_with(world: &mut World, options: ReadOptions) -> Result {
    session::reread(world, options)?;
    world.resource_mut::<Question>().has_changed = true;
    Ok(world.run_system_cached::<(), _, _>(remember)?)
}

/// Reads the map again with no answer but its level.
fn guess_again(world: &mut World) -> Result {
    let open = world.resource::<OpenMap>();
    let plain = ReadOptions { level: open.options.level.clone(), ..default() };
    let source = open.source.clone().ok_or("this map has no file")?;
    read_with(world, OpenMap::load_or_guess(source, plain)?.options)
}

fn remember(open: Res<OpenMap>, mut answers: Stored<Answers>, mut notice: ResMut<Notice>) {
    let keep = |answers: &mut Answers| {
        answers.imports.extend(key(&open).map(|key| (key, open.options.clone())));
    };
    if let Err(error) = answers.update(keep) {
        notice.complain(&format!("This answer cannot be kept for next time: {error}"));
    }
}

/// Keeps the reading that is on show, and goes on with it.
fn accept(world: &mut World) -> Result {
    world.run_system_cached::<(), _, _>(remember)?;
    world.resource_mut::<Menu>().close(PAGE);
    world.resource_mut::<View>().show_whole(false);
    if world.resource::<Question>().has_changed {
        session::restart(world);
    }
    Ok(())
}

/// A guess that nobody has looked at is not played.
fn back(world: &mut World) -> Result {
    if answer(world).is_none() && world.resource::<OpenMap>().loaded.doubt.is_some() {
        session::opening_usual(Mode::Title).run(world);
        return Ok(());
    }
    accept(world)
}

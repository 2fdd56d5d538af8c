//! The open map and the round on it: opening, changing, saving, reloading and pausing.
//!
//! Features reset themselves by observing [`Opened`] and [`RoundStarted`].

mod assists;
mod edits;
mod links;
mod open_map;
mod pause;
mod recovery;
mod reload;
mod save;

pub use assists::Assists;
use bevy::{prelude::*, window::WindowCloseRequested};
pub use edits::{Edits, Replaced, TILES_AT_ONCE, repaint, repaint_to, replace, settle};
pub use links::{Linked, link_to};
pub use open_map::OpenMap;
pub use pause::{Pace, Pause};
pub use recovery::OffersRecovery;
pub use reload::reread;
pub use save::unless_unsaved;

use super::{
    GameSystems, Mode,
    input::{InputApp, Shortcut, Task, perform},
    storage::SavedFile,
    ui::{Menu, Notice},
};
use crate::{
    library::Source,
    map::{Format, ReadOptions},
    sim::{self, Autopilot, Level, Round, Rules, Setup},
};

pub fn plugin(app: &mut App) {
    let quit = |mut edits: ResMut<Edits>, mut exit: MessageWriter<AppExit>| {
        // The user has chosen to drop it, so no recovery copy stays.
        edits.unsaved = false;
        exit.write(AppExit::Success);
    };
    let each_frame =
        (take_window_requests, links::follow, reload::reload, report_damage, pause::follow_menu)
            .chain();
    app.init_resource::<Edits>()
        .add_plugins((
            pause::plugin,
            assists::plugin,
            reload::plugin,
            save::plugin,
            recovery::plugin,
        ))
        .add_action(Shortcut::new("quit", ""), unless_unsaved(quit))
        .add_systems(PreUpdate, edits::carry_on.in_set(GameSystems::Repaint))
        .add_systems(PreUpdate, each_frame.in_set(GameSystems::Session));
}

/// What carries over from one round to the next.
#[derive(Resource)]
pub struct Session {
    /// Replaces every map's enemies with this many hunters.
    pub enemies: Option<u32>,
    pub seed: u64,
    /// Why this round cannot be a record, if it cannot: "the map has unsaved edits".
    pub uncounted: Option<&'static str>,
    /// The mode that this round began in.
    pub first_mode: Mode,
    /// The mode that the editor goes back to.
    pub mode_before: Mode,
}

impl Session {
    pub fn new(enemies: Option<u32>, seed: u64) -> Self {
        Self { enemies, seed, uncounted: None, first_mode: Mode::Play, mode_before: Mode::Play }
    }

    /// Keeps this round from being a record. The first reason stands.
    pub fn disqualify(&mut self, reason: &'static str) {
        self.uncounted.get_or_insert(reason);
    }
}

/// Another map has been opened, for this mode. It follows that map's first [`RoundStarted`].
#[derive(Event)]
pub struct Opened(pub Mode);

/// A round has begun, in this mode. `State<Mode>` follows before the next fixed step.
#[derive(Event)]
pub struct RoundStarted(pub Mode);

/// The round carries on in this other mode.
#[derive(Event)]
pub struct Switched(pub Mode);

fn rules_of(mode: Mode) -> Rules {
    match mode {
        Mode::Play => Rules::Escape,
        Mode::Swarm => Rules::Swarm,
        _ => Rules::Sandbox,
    }
}

/// Replaces the open map without asking, and begins a round on it.
pub fn open(world: &mut World, open: OpenMap, mode: Mode) {
    // How an imported map was read is not plain from its look.
    let mut notice = Notice::default();
    if matches!(open.loaded.format, Format::Tiled | Format::Ldtk | Format::TiledCsv | Format::Png) {
        notice.explain(&open.loaded.notes);
    }
    let map = open.map().clone();
    world.insert_resource(notice);
    world.insert_resource(open);
    world.resource_mut::<Edits>().reset();
    begin(world, map, mode);
    world.resource_mut::<Session>().mode_before = Mode::Play;
    world.trigger(Opened(mode));
}

/// A task that opens a map, once any unsaved work has been asked about.
pub fn opening(source: Source, mode: Mode) -> Task {
    unless_unsaved(move |world: &mut World| -> Result {
        open(world, OpenMap::load_or_guess(source.clone(), ReadOptions::default())?, mode);
        Ok(())
    })
}

/// As [`opening`], for what a mode uses when no map is named, with a new seed.
pub fn opening_usual(mode: Mode) -> Task {
    Task::new(move |world: &mut World| opening_seeded(mode, sim::random_seed()).run(world))
}

pub fn opening_seeded(mode: Mode, seed: u64) -> Task {
    unless_unsaved(move |world: &mut World| -> Result {
        let map = OpenMap::usual(mode, seed)?;
        world.resource_mut::<Session>().seed = seed;
        open(world, map, mode);
        Ok(())
    })
}

/// Begins the round again, with any unsaved edits.
pub fn restart(world: &mut World) {
    restart_in(world, **world.resource::<State<Mode>>());
}

pub fn restart_in(world: &mut World, mode: Mode) {
    let map = settle(world).clone();
    begin(world, map, mode);
}

/// A task that changes mode, and carries on with the same round if it can.
pub fn switching(mode: Mode) -> Task {
    Task::new(move |world: &mut World| {
        // A swarm is laid out without exits, so a round cannot turn into or out of one.
        let was_swarm = world.resource::<Session>().first_mode == Mode::Swarm;
        let misfit = mode.is_for_playing() && was_swarm != (mode == Mode::Swarm);
        let round = world.resource::<Round>();
        // One that has not begun is laid out afresh, with whatever has been painted.
        if misfit || round.outcome.is_some() || round.seconds == 0.0 && mode != Mode::Edit {
            return restart_in(world, mode);
        }
        world.resource_mut::<Level>().set_rules(rules_of(mode));
        enter(world, mode);
        world.trigger(Switched(mode));
    })
}

fn begin(world: &mut World, map: crate::map::Map, mode: Mode) {
    let unsaved = world.resource::<Edits>().unsaved;
    let mut session = world.resource_mut::<Session>();
    session.first_mode = mode;
    session.uncounted = match session.enemies {
        Some(_) => Some("the map's enemies were replaced"),
        None => unsaved.then_some("the map has unsaved edits"),
    };
    let enemies = session.enemies.filter(|_| mode != Mode::Title);
    let setup = Setup { rules: rules_of(mode), enemies, seed: session.seed };
    sim::start(world, map, setup);
    world.remove_resource::<Autopilot>();
    enter(world, mode);
    world.trigger(RoundStarted(mode));
    world.flush();
}

fn enter(world: &mut World, mode: Mode) {
    let before = **world.resource::<State<Mode>>();
    if mode != before {
        let goes_back = before.is_for_playing() || before == Mode::Lab;
        world.resource_mut::<Session>().mode_before = if goes_back { before } else { Mode::Play };
    }
    if mode == Mode::Lab {
        world.resource_mut::<Session>().disqualify("the round went through the lab");
    }
    world.insert_resource(NextState::PendingIfDifferent(mode));
    world.resource_mut::<Menu>().close_all();
}

fn take_window_requests(
    mut commands: Commands,
    mut closes: MessageReader<WindowCloseRequested>,
    mut drops: MessageReader<FileDragAndDrop>,
    mode: Res<State<Mode>>,
) {
    if closes.read().count() > 0 {
        commands.queue(perform("quit"));
    }
    for drop in drops.read() {
        if let FileDragAndDrop::DroppedFile { path_buf, .. } = drop {
            let mode =
                if matches!(**mode, Mode::Title | Mode::Learn) { Mode::Play } else { **mode };
            commands.queue(opening(Source::File(path_buf.clone()), mode));
        }
    }
}

fn report_damage(mut file: ResMut<SavedFile>, mut notice: ResMut<Notice>) {
    if let Some(copy) = file.set_aside.take() {
        notice.complain(&format!(
            "The saved settings and records were damaged, and what could not be read starts afresh.\n\
             The old ones are kept as {}",
            copy.display()
        ));
    }
}

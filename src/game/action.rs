//! Everything that a menu or a key can ask for, carried out in one place.

use std::{error::Error, path::PathBuf};

use bevy::{prelude::*, window::WindowCloseRequested};

use super::{
    Mode, Phase, Stage,
    clock::Hold,
    editor,
    stage::{self, Session},
    store::{Setting, Store},
    ui::{
        menu::{Menu, Page},
        notice::Notice,
        pages,
    },
};
use crate::{
    library::Source,
    map::ReadOptions,
    sim::{self, Level, Round},
};

pub fn plugin(app: &mut App) {
    app.add_message::<Action>()
        .add_systems(PreUpdate, (take_window_requests, perform_all).chain().in_set(Phase::Act));
}

#[derive(Message, Clone, Debug, PartialEq)]
pub enum Action {
    Open(Source, Mode),
    /// Opens what a mode uses when no map is named, with a new seed.
    OpenUsual(Mode),
    Retry,
    /// Changes mode, and carries on with the same round.
    Switch(Mode),
    Show(Page),
    /// Shows the level list, whose levels open in this mode.
    ListLevels(Mode),
    Back,
    Adjust(Setting),
    /// Saves, asking for a name or for leave to overwrite if need be, and then does another thing.
    Save(Option<Box<Action>>),
    SaveAs {
        path: PathBuf,
        overwrite: bool,
        then: Option<Box<Action>>,
    },
    Resize(u32, u32),
    /// Does this even though it drops unsaved work.
    Discarding(Box<Action>),
    Quit,
}

fn take_window_requests(
    mut closes: MessageReader<WindowCloseRequested>,
    mut drops: MessageReader<FileDragAndDrop>,
    mode: Res<State<Mode>>,
    mut actions: MessageWriter<Action>,
) {
    actions.write_batch(closes.read().map(|_| Action::Quit));
    for drop in drops.read() {
        if let FileDragAndDrop::DroppedFile { path_buf, .. } = drop {
            let mode = if **mode == Mode::Title { Mode::Play } else { **mode };
            actions.write(Action::Open(Source::File(path_buf.clone()), mode));
        }
    }
}

fn perform_all(world: &mut World) {
    for action in Vec::from_iter(world.resource_mut::<Messages<Action>>().drain()) {
        if let Err(error) = action.perform(world) {
            world.resource_mut::<Notice>().complain(&error);
        }
    }
}

impl Action {
    /// Carries this out, but first asks if it would drop unsaved work.
    pub fn perform(self, world: &mut World) -> Result<(), Box<dyn Error>> {
        let drops_map = matches!(self, Self::Open(..) | Self::OpenUsual(_) | Self::Quit);
        if drops_map && stage::has_unsaved_work(world) {
            world.resource_mut::<Menu>().push(Page::Unsaved(Box::new(self)));
            return Ok(());
        }
        self.force(world)
    }

    fn force(self, world: &mut World) -> Result<(), Box<dyn Error>> {
        match self {
            Self::Open(source, mode) => {
                stage::open(world, Stage::load(source, ReadOptions::default())?, mode);
                world.insert_resource(Hold::UNTIL_A_KEY);
            }
            Self::OpenUsual(mode) => {
                let seed = sim::random_seed();
                let stage = Stage::usual(mode, seed)?;
                world.resource_mut::<Session>().seed = seed;
                stage::open(world, stage, mode);
                world.insert_resource(Hold::UNTIL_A_KEY);
            }
            Self::Retry => restart(world, **world.resource::<State<Mode>>()),
            Self::Switch(mode) => {
                // A swarm is laid out without exits, so a round cannot turn into or out of one.
                let was_swarm = world.resource::<Session>().first_mode == Mode::Swarm;
                let misfit = mode.is_for_playing() && was_swarm != (mode == Mode::Swarm);
                if misfit || world.resource::<Round>().outcome.is_some() {
                    restart(world, mode);
                } else {
                    world.resource_mut::<Level>().set_rules(mode.rules());
                    world.resource_mut::<Session>().fair = false;
                    stage::enter(world, mode);
                }
            }
            Self::Show(page) => world.resource_mut::<Menu>().push(page),
            Self::ListLevels(mode) => {
                Self::Show(pages::level_list(world.resource(), mode)).force(world)?
            }
            Self::Back => world.resource_mut::<Menu>().pop(),
            Self::Adjust(setting) => world.resource_mut::<Store>().adjust(setting)?,
            Self::Save(then) => editor::save(world, then)?,
            Self::SaveAs { path, overwrite, then } => {
                editor::save_as(world, path, overwrite, then)?
            }
            Self::Resize(width, height) => editor::resize(world, width, height)?,
            Self::Discarding(action) => action.force(world)?,
            Self::Quit => _ = world.write_message(AppExit::Success),
        }
        Ok(())
    }
}

fn restart(world: &mut World, mode: Mode) {
    stage::begin(world, world.resource::<Level>().map().clone(), mode);
}

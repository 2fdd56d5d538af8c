//! Lessons on how searches work, each on a small map that the student can change.
//!
//! A [`Setup`] and a number of steps give a [`Scene`], which holds real [`Textbook`] searches. The
//! page only shows that scene. It covers the window, and the game's own level waits behind it.
//!
//! [`Textbook`]: crate::nav::Textbook

mod board;
mod budget;
mod horde;
mod layout;
mod lessons;
mod narration;
mod open_list;
mod page;
mod pointer;
mod scene;
mod setup;
mod shapes;
mod study;

use std::collections::BTreeSet;

use bevy::{clipboard::Clipboard, prelude::*};
pub use lessons::{Exercise, LESSONS, Lesson};
pub use scene::{Board, Chase, END, Scene};
use serde::{Deserialize, Serialize};
pub use setup::{Piece, Setting, Setup};
pub use study::Study;

use super::{
    GameSystems, InMode, Mode, Slot,
    input::{InputApp, Shortcut, Task, perform},
    session::{self, Linked, OpenMap, Pace},
    storage::{StorageApp, Stored},
    ui::{Notice, Panel, UiApp, Widget, button},
};
use crate::nav::Ground;

/// In a browser, this and a lesson's number after the `#` of the address open that lesson.
const LINK: &str = "learn-";
/// The keys of a lesson's first setting, its second, and so on.
const SETTING_KEYS: [&str; 4] = ["a", "s", "d", "f"];

pub fn plugin(app: &mut App) {
    let each_frame = (layout::fit, pointer::follow, study::play, note_solution).chain();
    let each_frame = each_frame.after(GameSystems::Brush).before(GameSystems::Interface);
    app.insert_resource(Study::new(0))
        .init_resource::<layout::Layout>()
        .init_stored::<Solved>()
        .add_plugins((add_stepping, add_choices, pointer::plugin))
        .add_entries(Slot::Title, 25, || vec![button("Learn A*", opening(0))])
        .add_entries(Slot::Pause, 45, link_entry)
        .add_observer(follow_link)
        .add_systems(OnEnter(Mode::Learn), enter)
        .add_systems(OnExit(Mode::Learn), |mut pace: ResMut<Pace>| pace.set("learn", 1.0))
        .add_systems(Update, each_frame.in_set(InMode(Mode::Learn)));
}

/// The lessons whose exercises have been solved, counted from 1.
#[derive(Resource, Serialize, Deserialize, Default)]
#[serde(default)]
struct Solved {
    lessons: BTreeSet<usize>,
}

fn shortcut(name: impl Into<String>, help: &str, keys: &str) -> Shortcut {
    Shortcut::new(name, help).keys(keys).in_modes(&[Mode::Learn])
}

/// A task that opens the lesson with this index, from any mode.
fn opening(index: usize) -> Task {
    session::unless_unsaved(move |world: &mut World| {
        if *world.resource::<State<Mode>>() != Mode::Learn {
            session::open(world, OpenMap::blank(None), Mode::Learn);
        }
        world.insert_resource(Study::new(index));
        world.insert_resource(pointer::Pointer::default());
        name_window(world);
    })
}

fn link_entry(mode: Res<State<Mode>>, study: Res<Study>) -> Vec<Widget> {
    let link = session::link_to(&format!("{LINK}{}", study.index + 1));
    Vec::from_iter(link.filter(|_| **mode == Mode::Learn).map(|link| {
        let copy =
            move |mut clipboard: ResMut<Clipboard>, mut notice: ResMut<Notice>| match clipboard
                .set_text(link.clone())
            {
                Ok(()) => notice.tell("Copied the link"),
                Err(error) => notice.complain(&format!("It could not be copied: {error}")),
            };
        button("Copy a link to this lesson", copy)
    }))
}

fn follow_link(linked: On<Linked>, mut commands: Commands, mut notice: ResMut<Notice>) {
    match linked.0.strip_prefix(LINK).map(str::parse::<usize>) {
        Some(Ok(number)) if (1..=LESSONS.len()).contains(&number) => {
            commands.queue(opening(number - 1))
        }
        Some(_) => notice
            .complain(&format!("This link names no lesson. They go from 1 to {}.", LESSONS.len())),
        None => {}
    }
}

fn name_window(world: &mut World) {
    let index = world.resource::<Study>().index;
    let name = format!("Lesson {}: {}", index + 1, LESSONS[index].title);
    world.resource_mut::<OpenMap>().title = Some(name);
}

fn enter(world: &mut World) {
    if world.resource::<OpenMap>().source.is_some() {
        let news = "The lessons have maps of their own. The lab takes any.";
        world.resource_mut::<Notice>().tell(news);
    }
    name_window(world);
    world.resource_mut::<Pace>().set("learn", 0.0);
    world.spawn((Panel::new(page::describe), GlobalZIndex(2), DespawnOnExit(Mode::Learn)));
}

fn add_stepping(app: &mut App) {
    use GamepadButton as Pad;

    let step = |by| move |mut study: ResMut<Study>| study.step_by(by);
    let back = shortcut("step back", "Step back or on", "ArrowLeft").button(Pad::DPadLeft);
    let on = shortcut("step on", "Step back or on", "ArrowRight").button(Pad::DPadRight);
    let play = shortcut("play steps", "Play or pause", "Space").button(Pad::South);
    app.add_action(back.repeating(), step(-1))
        .add_action(on.repeating(), step(1))
        .add_action(shortcut("first step", "First or last step", "Home"), step(i32::MIN))
        .add_action(shortcut("last step", "First or last step", "End"), step(i32::MAX))
        .add_action(play, |mut study: ResMut<Study>| study.play_or_pause());

    let next = |mut commands: Commands, study: Res<Study>| match study.index + 1 {
        index if index < LESSONS.len() => commands.queue(opening(index)),
        _ => commands.queue(session::opening_usual(Mode::Lab)),
    };
    app.add_action(shortcut("next lesson", "Next lesson", "n").button(Pad::RightTrigger), next);
    for number in 1..=LESSONS.len() {
        let lesson = shortcut(format!("lesson {number}"), "Go to a lesson", &number.to_string());
        app.add_action(lesson, opening(number - 1));
    }
}

fn add_choices(app: &mut App) {
    for (name, key, ground) in [("wall", "w", Ground::Wall), ("mud", "m", Ground::Mud)] {
        let take = move |mut study: ResMut<Study>| study.brush = ground;
        app.add_action(shortcut(format!("paint {name}"), "Paint walls or mud", key), take);
    }
    let reset = |mut commands: Commands, study: Res<Study>| {
        commands.queue(perform(format!("lesson {}", study.index + 1)));
    };
    app.add_action(shortcut("reset lesson", "Reset the lesson", "r"), reset);
    for (number, key) in SETTING_KEYS.into_iter().enumerate() {
        let next_option = move |mut study: ResMut<Study>| {
            if let Some(&(setting, _)) = study.setup().lesson.settings.get(number) {
                let option = (study.setup().choice(setting) + 1) % setting.options().len();
                study.choose(setting, option);
            }
        };
        app.add_action(shortcut(format!("setting {number}"), "Change a setting", key), next_option);
    }
}

fn note_solution(study: Res<Study>, mut solved: Stored<Solved>, mut notice: ResMut<Notice>) {
    let number = study.index + 1;
    if study.is_solved()
        && !solved.lessons.contains(&number)
        && let Err(error) = solved.update(|solved| _ = solved.lessons.insert(number))
    {
        notice.complain(&error);
    }
}

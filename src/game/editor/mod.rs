//! The editor. It paints straight onto the level, whose round stands still unless it is let run.

mod checks;
mod clip;
mod drawing;
mod level_page;
mod my_levels;
mod resize;
mod rush;
mod selection;
mod sidebar;
mod testing;
mod toolbar;
mod tools;

use bevy::prelude::*;
pub use checks::Checks;
pub use tools::{Editor, Tool};

use super::{
    GameSystems, InMode, Mode, Slot,
    input::{InputApp, Shortcut},
    session,
    storage::page::IN_BROWSER,
    ui::{Inset, Panel, UiApp, button, sidebar::INSET},
};

pub fn plugin(app: &mut App) {
    let input = (selection::follow_gestures, tools::follow_gestures, tools::take_up_brush);
    let draw = (drawing::pieces, drawing::guides, checks::draw, selection::draw);
    let frame = (
        (checks::run, rush::carry_on).chain().after(GameSystems::React).before(GameSystems::Camera),
        draw.chain().in_set(GameSystems::Markers),
    );
    let edit = Shortcut::new("edit", "Edit this map").keys("Tab").on_pages(&["result"]);
    let entry = |mode: Res<State<Mode>>| {
        let entry = button("Edit this map", session::switching(Mode::Edit));
        Vec::from_iter((!matches!(**mode, Mode::Edit | Mode::Learn)).then_some(entry))
    };
    let new = shortcut("new", "New level", &unless_reserved("Ctrl+n", "Ctrl+b"));
    app.add_plugins((tools::plugin, selection::plugin, testing::plugin, drawing::plugin))
        .add_plugins((
            level_page::plugin,
            resize::plugin,
            my_levels::plugin,
            checks::plugin,
            rush::plugin,
        ))
        .add_action(
            edit.in_modes(&[Mode::Play, Mode::Swarm, Mode::Lab]),
            session::switching(Mode::Edit),
        )
        .add_action(new, session::opening_usual(Mode::Edit))
        .add_entries(Slot::Title, 40, || vec![button("Editor", session::opening_usual(Mode::Edit))])
        .add_entries(Slot::Pause, 40, entry)
        .add_entries(Slot::Result, 10, entry)
        .add_systems(OnEnter(Mode::Edit), spawn_panels)
        .add_systems(PreUpdate, input.chain().in_set(GameSystems::Input).in_set(InMode(Mode::Edit)))
        .add_systems(Update, frame.in_set(InMode(Mode::Edit)));
}

fn spawn_panels(mut commands: Commands) {
    let top = Inset { top: toolbar::HEIGHT, ..default() };
    commands.spawn((Panel::new(toolbar::describe), top, DespawnOnExit(Mode::Edit)));
    commands.spawn((Panel::new(sidebar::describe), INSET, DespawnOnExit(Mode::Edit)));
}

/// An action of the editor.
fn shortcut(name: &str, help: &str, keys: &str) -> Shortcut {
    Shortcut::new(name, help).keys(keys).in_modes(&[Mode::Edit])
}

/// The keys for an action whose usual key a browser keeps for itself.
fn unless_reserved(usual: &str, other: &str) -> String {
    if IN_BROWSER { other.to_owned() } else { format!("{usual} {other}") }
}

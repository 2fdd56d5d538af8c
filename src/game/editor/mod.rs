//! The editor. It paints straight onto the running level, so the chase adapts as it goes.

mod brush;
mod files;
mod history;
mod shapes;
mod sidebar;

use bevy::prelude::*;
pub use brush::{Brush, Tool};
pub use files::{path_for, save, save_as};
pub use history::{History, replace, resize};

use super::{
    Mode, Phase,
    action::Action,
    keys::{Keys, Press},
    ui::menu::Page,
};
use crate::map::Symbol;

pub fn plugin(app: &mut App) {
    app.init_resource::<Editor>()
        .add_plugins((brush::plugin, sidebar::plugin))
        .add_systems(OnEnter(Mode::Edit), |editor: Res<Editor>, mut brush: ResMut<Brush>| {
            brush.take_up(Some(editor.choice))
        })
        .add_systems(OnExit(Mode::Edit), |mut brush: ResMut<Brush>| brush.take_up(None))
        .add_systems(
            PreUpdate,
            choose.run_if(in_state(Mode::Edit)).before(brush::paint).in_set(Phase::Input),
        )
        .add_systems(
            PreUpdate,
            file_keys
                .run_if(in_state(Mode::Edit).or_else(in_state(Mode::Lab)))
                .after(brush::paint)
                .in_set(Phase::Input),
        );
}

#[derive(Resource)]
pub struct Editor {
    choice: (Tool, Symbol),
    /// Whether the enemies run while the map is being edited.
    pub chase_runs: bool,
}

impl Default for Editor {
    fn default() -> Self {
        Self { choice: (Tool::Pen, Symbol::Wall), chase_runs: false }
    }
}

/// Typing a map's symbol picks it. So does paging through them, for keyboards that hide `#` or `~`.
fn choose(keys: Res<Keys>, mut editor: ResMut<Editor>, mut brush: ResMut<Brush>) {
    for press in keys.iter().filter(|press| !press.control) {
        let (tool, symbol) = editor.choice;
        let paged = |step| {
            let at = Symbol::ALL.iter().position(|&other| other == symbol).unwrap_or(0);
            Symbol::ALL[(at + step) % Symbol::ALL.len()]
        };
        let typed = |letter: Option<char>| letter.and_then(Symbol::from_glyph);
        editor.choice = match (press.code, typed(press.text).or(typed(press.label()))) {
            (KeyCode::PageDown, _) => (tool, paged(1)),
            (KeyCode::PageUp, _) => (tool, paged(Symbol::ALL.len() - 1)),
            (_, Some(symbol)) => (tool, symbol),
            _ => (
                Tool::ALL
                    .into_iter()
                    .find(|tool| press.label() == Some(tool.key()))
                    .unwrap_or(tool),
                symbol,
            ),
        };
    }
    editor.chase_runs ^= keys.commanded('t');
    brush.take_up(Some(editor.choice));
}

fn file_keys(mut commands: Commands, keys: Res<Keys>, mut actions: MessageWriter<Action>) {
    for press in keys.iter().filter(|press| press.control) {
        match (press.label(), press) {
            (Some('z'), Press { shift: false, .. }) => commands.queue(history::undo),
            (Some('z' | 'y'), _) => commands.queue(history::redo),
            (_, Press { repeat: true, .. }) => {}
            (Some('s'), Press { shift: false, .. }) => _ = actions.write(Action::Save(None)),
            (Some('s'), _) => _ = actions.write(Action::Show(Page::SaveAs(None))),
            (Some('n'), _) => _ = actions.write(Action::OpenUsual(Mode::Edit)),
            (Some('r'), _) => _ = actions.write(Action::Show(Page::Resize)),
            _ => {}
        }
    }
}

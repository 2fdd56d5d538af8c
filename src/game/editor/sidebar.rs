//! The editor's palette and keys.

use bevy::prelude::*;

use super::{Editor, Tool};
use crate::{
    game::{
        Mode,
        input::Shortcuts,
        session::{Edits, OpenMap},
        ui::{
            Panel, Widget, gap, palette, row, scrolling, shorten,
            sidebar::{self, control, remark, sidebar},
            small, spring, text,
        },
        view::Cursor,
    },
    map::Symbol,
    sim::Level,
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Mode::Edit), |mut commands: Commands| {
        commands.spawn((Panel::new(describe), sidebar::INSET, DespawnOnExit(Mode::Edit)));
    });
}

fn describe(
    (editor, edits, cursor): (Res<Editor>, Res<Edits>, Res<Cursor>),
    (open, level, shortcuts): (Res<OpenMap>, Res<Level>, Shortcuts),
) -> Widget {
    let map = level.map();
    let state = small(if edits.unsaved { "unsaved" } else { "" }, palette::CORAL);
    let mut lines = vec![
        row([text(shorten(&open.name(), 18), palette::CREAM), spring(), state]),
        remark(format!("{} x {} tiles, cursor at {}", map.width(), map.height(), cursor.tile())),
    ];
    lines.extend(Symbol::ALL.map(|symbol| {
        control(&shortcuts, &format!("{} brush", symbol.name()), symbol.name(), "")
            .selected(symbol == editor.symbol)
    }));
    lines.push(gap(8.0));
    lines.extend(Tool::ALL.map(|tool| {
        let action = format!("{} tool", tool.name());
        control(&shortcuts, &action, tool.name(), "").selected(tool == editor.tool)
    }));
    lines.push(gap(8.0));
    let actions = ["run chase", "undo", "redo", "save", "resize", "new", "test"];
    lines.extend(actions.map(|action| control(&shortcuts, action, action, "")));
    sidebar([scrolling(lines)])
}

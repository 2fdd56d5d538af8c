//! The editor's palette and keys.

use bevy::prelude::*;

use super::{Editor, History, Tool};
use crate::{
    game::{
        Mode, Phase, Stage,
        pointer::Pointer,
        ui::{
            palette,
            panel::{Bit, Clickable, Panel, Row},
            shorten,
            sidebar::{Sidebar, control, remark},
        },
        view::{symbol_cell, tile_rect},
    },
    map::Symbol,
    sim::Level,
};

const KEYS: [(&str, &str); 9] = [
    ("Click, Space", "paint"),
    ("Right click, Del", "erase"),
    ("Arrows", "move the cursor"),
    ("+ - V", "zoom, whole map"),
    ("Ctrl+Z Ctrl+Y", "undo, redo"),
    ("Ctrl+S", "save"),
    ("Ctrl+R", "resize"),
    ("Ctrl+N", "new map"),
    ("Tab", "play"),
];

pub fn plugin(app: &mut App) {
    app.add_systems(
        PreUpdate,
        click.run_if(in_state(Mode::Edit)).before(super::choose).in_set(Phase::Input),
    )
    .add_systems(Update, show.run_if(in_state(Mode::Edit)).in_set(Phase::Interface));
}

/// Rows are numbered through the symbols, and on through the tools.
fn click(
    rows: Query<(&Interaction, &Clickable), Changed<Interaction>>,
    mut editor: ResMut<Editor>,
) {
    let pressed = rows.iter().filter(|(interaction, _)| **interaction == Interaction::Pressed);
    for number in pressed.filter_map(|(_, row)| row.0) {
        match number.checked_sub(Symbol::ALL.len()) {
            None => editor.choice.1 = Symbol::ALL[number],
            Some(tool) => editor.choice.0 = Tool::ALL[tool % Tool::ALL.len()],
        }
    }
}

fn show(
    (editor, history, pointer): (Res<Editor>, Res<History>, Res<Pointer>),
    (stage, level): (Res<Stage>, Res<Level>),
    mut panel: Single<&mut Panel, With<Sidebar>>,
    mut unsaved: Local<bool>,
) {
    let map = level.map();
    if history.is_changed() || stage.is_changed() {
        *unsaved = map != stage.map();
    }
    let state = Bit::data(if *unsaved { "unsaved" } else { "" }, palette::CORAL);
    let mut rows = vec![
        Row::of([Bit::text(shorten(&stage.name(), 18), palette::CREAM), Bit::Spring, state]),
        remark(format!("{} x {} tiles, cursor at {}", map.width(), map.height(), pointer.tile())),
        Row::gap(8.0),
    ];
    for (number, symbol) in Symbol::ALL.into_iter().enumerate() {
        let picture = symbol_cell(symbol)
            .map_or(Bit::Terrain(tile_rect(map.header.theme, symbol)), |cell| {
                Bit::Icon(cell, 16.0, Color::WHITE)
            });
        let mut row = control(&symbol.glyph().to_string(), symbol.name(), "");
        row.bits.insert(1, picture);
        row.bits.push(Bit::Gap(18.0));
        rows.push(Row { chosen: symbol == editor.choice.1, click: Some(number), ..row });
    }
    rows.push(Row::gap(8.0));
    for (number, tool) in Tool::ALL.into_iter().enumerate() {
        let row = control(&tool.key().to_uppercase().to_string(), tool.name(), "");
        rows.push(Row {
            chosen: tool == editor.choice.0,
            click: Some(Symbol::ALL.len() + number),
            ..row
        });
    }
    rows.extend([
        Row::gap(8.0),
        control("T", "let the chase run", if editor.chase_runs { "on" } else { "off" }),
        Row::gap(8.0),
    ]);
    rows.extend(KEYS.map(|(keys, does)| {
        Row::of([Bit::data(keys, palette::GOLD), Bit::Spring, Bit::data(does, palette::CREAM)])
    }));
    panel.set_if_neq(Panel(rows));
}

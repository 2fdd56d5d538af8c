//! The editor's brushes and tools, and what the checks have found.

use bevy::prelude::*;

use super::{
    Editor, Tool,
    checks::Checks,
    drawing::Guides,
    selection::Selection,
    testing::Chase,
    toolbar,
    tools::{TOOLS, brush_action},
};
use crate::{
    game::{
        input::{Shortcuts, perform},
        paint::{self, Mirror},
        session::{Edits, OpenMap},
        ui::{
            Picture, Widget, button_with, column, gap, palette, picture, row, scrolling, shorten,
            sidebar::{remark, sidebar},
            small, spring, text, wrapped,
        },
        view::{Cursor, symbol_cell, tile_rect},
    },
    map::{Map, Symbol},
    sim::{Enemy, Level},
};

pub(super) fn describe(
    (editor, selection, guides, chase): (Res<Editor>, Res<Selection>, Res<Guides>, Res<Chase>),
    (open, level, edits, cursor): (Res<OpenMap>, Res<Level>, Res<Edits>, Res<Cursor>),
    (checks, shortcuts): (Res<Checks>, Shortcuts),
    enemies: Query<(), With<Enemy>>,
) -> Widget {
    let map = level.map();
    let chip = |action: &str, label: &str| {
        let key = Some(shortcuts.key(action)).filter(|key| key.len() == 1);
        let parts = key.map(|key| small(key, palette::GOLD)).into_iter();
        let name = label.split(':').next().unwrap_or(label);
        button_with(name, parts.chain([small(label, palette::CREAM)]), perform(action))
            .padding(4.0, 1.0)
            .background(palette::SHADE)
    };
    let tool = |(tool, name, _)| chip(&format!("{name} tool"), name).selected(tool == editor.tool);
    let mirror = match editor.mirror {
        Mirror { left_right: false, top_bottom: false } => "mirror: off",
        Mirror { left_right: true, top_bottom: false } => "mirror: left, right",
        Mirror { left_right: false, top_bottom: true } => "mirror: top, bottom",
        Mirror { left_right: true, top_bottom: true } => "mirror: both",
    };
    let state = small(if edits.unsaved { "unsaved" } else { "" }, palette::GOLD);
    let name = [text(shorten(&open.name(), 20), palette::CREAM), spring(), state];

    let mut lines = vec![
        button_with("Rename", name, perform("level settings")).padding(4.0, 0.0),
        remark(format!("{} x {}, cursor at {}", map.width(), map.height(), cursor.tile())),
        gap(4.0),
        wrapped(Symbol::ALL.map(|symbol| brush(symbol, map, &editor, &shortcuts))),
        remark(advice(&editor, &selection)).style(|node| node.min_height = px(36)),
        wrapped(
            TOOLS
                .map(tool)
                .into_iter()
                .chain([chip("mirror", mirror).selected(editor.mirror != default())]),
        ),
        gap(6.0),
    ];
    if editor.tool == Tool::Select {
        let edits = [("copy", "copy"), ("cut", "cut"), ("paste", "paste"), ("clear", "clear")];
        let turns = [("flip left to right", "flip across"), ("flip top to bottom", "flip down")];
        let all = edits.into_iter().chain(turns).chain([("rotate", "rotate")]);
        let usable = all.filter(|&(action, _)| action != "paste" || selection.can_paste());
        lines.extend([wrapped(usable.map(|(action, label)| chip(action, label))), gap(6.0)]);
    }
    lines.extend([
        wrapped([
            chip("show routes", "routes").selected(guides.routes),
            chip("show grid", "grid").selected(guides.grid),
            chip("run chase", "chase").selected(chase.runs),
            chip("zoom out", "out"),
            chip("zoom in", "in"),
            chip("whole map", "whole map"),
        ]),
        gap(8.0),
    ]);

    let finding = |line: String, colour| column([small(line, colour)]).padding(6.0, 1.0);
    lines.extend(checks.found.problems.iter().map(|line| finding(line.clone(), palette::YELLOW)));
    if checks.found.problems.is_empty() {
        lines.push(finding("Nothing is missing or cut off.".into(), palette::TEAL));
    }
    match map.header.enemies {
        None if map.drawn_enemies() == 0 && map.count(Symbol::Nest) == 0 => {
            let line =
                format!("No enemy is drawn, so some are placed at random: {}.", enemies.count());
            let none =
                |world: &mut World| paint::adjust(world, "none", |header| header.enemies = Some(0));
            let none = button_with("Have none", [small("Have none", palette::CREAM)], none);
            lines.extend([finding(line, palette::YELLOW), row([none.background(palette::SHADE)])]);
        }
        Some(count @ 1..) => lines.push(remark(format!("Random hunters: {count}."))),
        _ => {}
    }
    sidebar([scrolling(lines)]).style(|node| node.top = px(toolbar::HEIGHT))
}

fn brush(symbol: Symbol, map: &Map, editor: &Editor, shortcuts: &Shortcuts) -> Widget {
    let tile = || Picture::Tile(tile_rect(map.header.theme, symbol));
    let image = picture(symbol_cell(symbol).map_or_else(tile, Picture::Sprite), Color::WHITE);
    let key = shortcuts.key(&brush_action(symbol)).replace("Shift+", "^");
    let corner = UiRect { right: px(-1), bottom: px(-2), ..UiRect::AUTO };
    let key = row([small(key, palette::GOLD)]).background(palette::INK).pinned(corner);
    button_with(
        format!("{} brush", symbol.name()),
        [image.size(32.0, 32.0), key],
        perform(brush_action(symbol)),
    )
    .padding(3.0, 1.0)
    .background(palette::SHADE)
    .selected(symbol == editor.symbol)
}

/// What a click would do now.
fn advice(editor: &Editor, selection: &Selection) -> String {
    use crate::map::EnemyKind::*;

    let does = match (editor.tool, editor.symbol) {
        (Tool::Select, _) if selection.is_pasting() => {
            return "Click to put it down. Esc cancels.".into();
        }
        (Tool::Select, _) if selection.exists() => return "Drag the selection to move it.".into(),
        (Tool::Select, _) => return "Drag over what to select.".into(),
        (Tool::Eyedropper, _) => return "Click what to paint with.".into(),
        (Tool::PlayFrom, _) => return "Click where to play from.".into(),
        (_, Symbol::Floor) => "the right button paints it too",
        (_, Symbol::Wall) => "blocks everyone",
        (_, Symbol::Mud) => "three times as slow",
        (_, Symbol::Water) => "slow, but quick for slimes",
        (_, Symbol::Chasm) => "only a dash or a flier crosses it",
        (_, Symbol::Door) => "the player can slam it",
        (_, Symbol::Trap) => "springs once the player has crossed it",
        (_, Symbol::Bridge) => "falls once the player has crossed it",
        (_, Symbol::Plate) => "opens gates while enemies stand on it",
        (_, Symbol::Gate) => "shut unless the nearest plate is pressed",
        (_, Symbol::Pen) => "holds the enemies that walk in",
        (_, Symbol::Start) => "there is one, so painting moves it",
        (_, Symbol::Exit) => "opens once every gem is taken",
        (_, Symbol::Gem) => "must be taken",
        (_, Symbol::Power) => "makes the enemies flee for a while",
        (_, Symbol::Nest) => "hatches hunters",
        (_, Symbol::Enemy(Hunter)) => "takes the shortest way",
        (_, Symbol::Enemy(Marcher)) => "quick, but never walks diagonally",
        (_, Symbol::Enemy(Slime)) => "slips through diagonal gaps",
        (_, Symbol::Enemy(Ambusher)) => "goes where the player is going",
        (_, Symbol::Enemy(Flier)) => "crosses mud, water and chasms",
        (_, Symbol::Enemy(Sleeper)) => "wakes when the player passes",
        (_, Symbol::Enemy(Brute)) => "two tiles wide, and fast",
        (_, Symbol::Enemy(Queen)) => "three tiles wide, and hatches others",
    };
    let name = editor.symbol.name();
    format!("{}{}: {does}.", name[..1].to_uppercase(), &name[1..])
}

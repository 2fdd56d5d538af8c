//! The editor's brushes and tools, and what the checks have found.

use bevy::{picking::hover::Hovered, prelude::*};

use super::{
    Editor, Tool,
    checks::Checks,
    drawing::Guides,
    rush::Rush,
    selection::Selection,
    testing::Chase,
    toolbar,
    tools::{TOOLS, brush_action},
};
use crate::{
    game::{
        input::{Shortcuts, capitalised, perform},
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
    (checks, rush, shortcuts): (Res<Checks>, Res<Rush>, Shortcuts),
    enemies: Query<(), With<Enemy>>,
    controls: Query<(&Name, &Hovered)>,
) -> Widget {
    let map = level.map();
    let is_hovered = |symbol: &Symbol| {
        controls
            .iter()
            .any(|(name, hovered)| hovered.get() && name.as_str() == brush_action(*symbol))
    };
    let advice = match Symbol::ALL.into_iter().find(is_hovered) {
        Some(symbol) => describe_symbol(symbol),
        None => advice(&editor, &selection),
    };
    let chip = |action: &str, label: &str| {
        let key = Some(as_typed(&shortcuts, action)).filter(|key| key.len() == 1);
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
        gap(3.0),
        remark(advice).style(|node| node.min_height = px(36)),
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
            chip("zoom out", "zoom out"),
            chip("zoom in", "zoom in"),
            chip("whole map", "whole map"),
        ]),
        gap(8.0),
    ]);

    let finding = |line: String, colour| column([small(line, colour)]).padding(6.0, 1.0);
    lines.extend(checks.found.problems.iter().map(|line| finding(line.clone(), palette::YELLOW)));
    if checks.found.is_sound {
        lines.push(finding("Nothing is missing or cut off.".into(), palette::TEAL));
    }
    match map.header.enemies {
        None if map.threats() == 0 => {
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
    lines.extend([gap(6.0), row([chip("rush", "Does rushing win?")])]);
    lines.extend(rush.verdict().map(|verdict| finding(verdict, palette::CREAM)));
    sidebar([scrolling(lines)]).style(|node| node.top = px(toolbar::HEIGHT))
}

fn brush(symbol: Symbol, map: &Map, editor: &Editor, shortcuts: &Shortcuts) -> Widget {
    let tile = || Picture::Tile(tile_rect(map.header.theme, symbol));
    let image = picture(symbol_cell(symbol).map_or_else(tile, Picture::Sprite), Color::WHITE);
    let key = as_typed(shortcuts, &brush_action(symbol));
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

/// An action's key, as the character that it types: a capital needs Shift.
fn as_typed(shortcuts: &Shortcuts, action: &str) -> String {
    let key = shortcuts.key(action);
    key.strip_prefix("Shift+").map_or_else(|| key.to_lowercase(), str::to_owned)
}

/// What a click would do now.
fn advice(editor: &Editor, selection: &Selection) -> String {
    match editor.tool {
        Tool::Paint(_) => return describe_symbol(editor.symbol),
        Tool::Select if selection.is_pasting() => "Click to put it down. Esc cancels.",
        Tool::Select if selection.exists() => "Drag the selection to move it.",
        Tool::Select => "Drag over what to select.",
        Tool::Eyedropper => "Click what to paint with.",
        Tool::PlayFrom => "Click where to play from.",
    }
    .into()
}

fn describe_symbol(symbol: Symbol) -> String {
    use crate::map::EnemyKind::*;

    let does = match symbol {
        Symbol::Floor => "the right button paints it too",
        Symbol::Wall => "blocks everyone",
        Symbol::Mud => "three times as slow",
        Symbol::Water => "slow, but quick for slimes",
        Symbol::Chasm => "only a dash or a flier crosses it",
        Symbol::Door => "the player can slam it",
        Symbol::Trap => "springs once the player has crossed it",
        Symbol::Bridge => "falls once the player has crossed it",
        Symbol::Plate => "opens gates while enemies stand on it",
        Symbol::Gate => "shut unless the nearest plate is pressed",
        Symbol::Pen => "holds the enemies that walk in",
        Symbol::Start => "there is one, so painting moves it",
        Symbol::Exit => "opens once every gem is taken",
        Symbol::Gem => "must be taken",
        Symbol::Power => "makes the enemies flee for a while",
        Symbol::Nest => "hatches hunters",
        Symbol::Enemy(Hunter) => "takes the shortest way",
        Symbol::Enemy(Marcher) => "quick, but never walks diagonally",
        Symbol::Enemy(Slime) => "slips through diagonal gaps",
        Symbol::Enemy(Ambusher) => "goes where the player is going",
        Symbol::Enemy(Flier) => "crosses mud, water and chasms",
        Symbol::Enemy(Sleeper) => "wakes when the player passes",
        Symbol::Enemy(Brute) => "two tiles wide, and fast",
        Symbol::Enemy(Queen) => "three tiles wide, and hatches others",
    };
    format!("{}: {does}.", capitalised(symbol.name()))
}

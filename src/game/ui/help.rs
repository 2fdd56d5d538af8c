//! The help page.

use super::{
    pages::{Sheet, item},
    palette,
    panel::{Bit, Row},
};
use crate::{
    game::{action::Action, assets::Cell},
    map::EnemyKind,
};

const KEYS: [(Cell, &str, &str); 4] = [
    (Cell::PLAYER, "Arrows or WASD", "Run. Take every gem, then reach the exit."),
    (Cell::DASH_ICON, "Space", "Dash, even straight through enemies."),
    (Cell::DOOR_ICON, "E", "Slam a door. They must find another way."),
    (Cell::LURE_ICON, "F", "Drop a lure that draws them off."),
];

const ENEMIES: [(Cell, &str, &str); 5] = [
    (Cell::enemy(EnemyKind::Hunter), "Hunter", "Always takes the shortest way."),
    (Cell::enemy(EnemyKind::Marcher), "Marcher", "Quick, but never walks diagonally."),
    (Cell::enemy(EnemyKind::Slime), "Slime", "Slips through diagonal gaps."),
    (Cell::enemy(EnemyKind::Ambusher), "Ambusher", "Goes where you are going."),
    (Cell::NEST, "Nest", "Keeps hatching hunters."),
];

const MORE: [&[(&str, &str)]; 2] = [
    &[("R", "retry"), ("Esc", "pause"), ("Tab", "edit the map"), ("H", "help")],
    &[("+ -", "zoom"), ("V", "whole map"), ("1", "routes"), ("2 3 4 5 0", "more overlays")],
];

pub fn sheet() -> Sheet {
    let line = |colour| {
        move |(cell, name, text): (Cell, &str, &str)| {
            Row::of([
                Bit::icon(cell),
                Bit::text(name, colour),
                Bit::Gap(16.0),
                Bit::Spring,
                Bit::text(text, palette::CREAM),
            ])
        }
    };
    let pair = |&(key, does): &(&str, &str)| {
        [Bit::text(key, palette::GOLD), Bit::text(does, palette::DIM), Bit::Gap(8.0)]
    };
    let mut sheet = Sheet::new("How to play", palette::CREAM, vec![item("Back", Action::Back)]);
    sheet.heading.extend(KEYS.map(line(palette::GOLD)));
    sheet.heading.push(Row::gap(4.0));
    sheet.heading.extend(ENEMIES.map(line(palette::CORAL)));
    sheet.heading.push(Row::gap(4.0));
    sheet.heading.extend(MORE.map(|keys| Row::centred(keys.iter().flat_map(pair))));
    sheet
}

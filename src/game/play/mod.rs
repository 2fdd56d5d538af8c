//! Playing: the controls, the top bar, the level list, records and results.

mod controls;
mod hud;
mod levels;
mod records;
mod result;

use bevy::prelude::*;
pub use records::{Record, Records};

use super::{
    Mode, Slot,
    assets::Cell,
    input::perform,
    session,
    ui::{UiApp, Widget, button, icon, palette, row, spring, text},
};
use crate::map::EnemyKind;

const ENEMIES: [(Cell, &str, &str); 5] = [
    (Cell::enemy(EnemyKind::Hunter), "Hunter", "Always takes the shortest way."),
    (Cell::enemy(EnemyKind::Marcher), "Marcher", "Quick, but never walks diagonally."),
    (Cell::enemy(EnemyKind::Slime), "Slime", "Slips through diagonal gaps."),
    (Cell::enemy(EnemyKind::Ambusher), "Ambusher", "Goes where you are going."),
    (Cell::NEST, "Nest", "Keeps hatching hunters."),
];

pub fn plugin(app: &mut App) {
    app.add_plugins((controls::plugin, hud::plugin, levels::plugin, result::plugin))
        .add_entries(Slot::Title, 10, || {
            vec![
                button("Play", perform("levels")),
                button("Swarm", session::opening_usual(Mode::Swarm)),
            ]
        })
        .add_entries(Slot::Pause, 10, |mode: Res<State<Mode>>| {
            Vec::from_iter((**mode != Mode::Learn).then(|| button("Restart", perform("retry"))))
        })
        .add_entries(Slot::Pause, 30, |mode: Res<State<Mode>>| {
            let entry = button("Play this map", session::switching(Mode::Play));
            Vec::from_iter((!matches!(**mode, Mode::Play | Mode::Learn)).then_some(entry))
        })
        .add_entries(Slot::Pause, 60, || vec![button("Levels", perform("levels"))])
        .add_entries(Slot::Help, 10, help);
}

fn help(mode: Res<State<Mode>>) -> Vec<Widget> {
    if !mode.is_for_playing() && **mode != Mode::Title {
        return Vec::new();
    }
    let line = |(cell, name, does)| {
        row([icon(cell, 32.0), text(name, palette::CORAL), spring(), text(does, palette::CREAM)])
    };
    let aim = text("Take every gem, then reach the exit.", palette::TEAL);
    [aim].into_iter().chain(ENEMIES.map(line)).collect()
}

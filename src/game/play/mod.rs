//! Playing: the controls, the bars round the map, the level list, Swarm's pages, records and results.

mod combo;
mod controls;
mod ghost;
mod hud;
mod levels;
mod meter;
mod records;
mod reroute_arrows;
mod result;
mod swarm;

use bevy::prelude::*;
pub use ghost::Ghost;
pub use records::{Record, Records};

use super::{
    GameSystems, Mode, Slot,
    input::perform,
    session,
    ui::{UiApp, Widget, button, icon, palette, row, spring, text},
    view::symbol_cell,
};
use crate::map::{EnemyKind, Symbol};

/// What the help page says of each piece.
const PIECES: [(Symbol, &str); 16] = [
    (Symbol::Enemy(EnemyKind::Hunter), "Always takes the shortest way."),
    (Symbol::Enemy(EnemyKind::Marcher), "Quick, but never walks diagonally."),
    (Symbol::Enemy(EnemyKind::Slime), "Slips through diagonal gaps, and swims fast."),
    (Symbol::Enemy(EnemyKind::Ambusher), "Goes where you are going."),
    (Symbol::Enemy(EnemyKind::Flier), "Crosses water, chasms and traps."),
    (Symbol::Enemy(EnemyKind::Sleeper), "Harmless until you pass."),
    (Symbol::Enemy(EnemyKind::Brute), "Faster than you. A narrow gap stops it."),
    (Symbol::Enemy(EnemyKind::Queen), "Takes three blows, and breaks the trap that deals one."),
    (Symbol::Nest, "Keeps hatching hunters."),
    (Symbol::Trap, "Springs just after you cross it."),
    (Symbol::Bridge, "Falls behind you, with those on it."),
    (Symbol::Plate, "Opens its gate while enough of them stand on it."),
    (Symbol::Pen, "Holds those who walk in. You cannot enter."),
    (Symbol::Power, "For a while they flee, and you eat them."),
    (Symbol::Door, "Slam it, and they go the long way."),
    (Symbol::Gem, "The exit waits until you have them all."),
];

pub fn plugin(app: &mut App) {
    let react = (
        result::conclude.run_if(not(resource_exists::<result::Summary>)),
        result::show.run_if(resource_exists::<result::Summary>),
        (swarm::offer, swarm::stand_back, combo::freeze).chain(),
    );
    let draw = (reroute_arrows::draw, ghost::draw)
        .chain()
        .after(GameSystems::Props)
        .before(GameSystems::Horde);
    let is_playing = |mode: Res<State<Mode>>| mode.is_for_playing();
    app.add_plugins((controls::plugin, hud::plugin, meter::plugin, combo::plugin))
        .add_plugins((levels::plugin, swarm::plugin, ghost::plugin, result::plugin))
        .add_systems(Update, (react.chain().in_set(GameSystems::React), draw.run_if(is_playing)))
        .add_entries(Slot::Title, 10, || {
            vec![button("Play", perform("levels")), button("Swarm", perform("swarm"))]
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
    let line = |(symbol, does): (Symbol, _)| {
        let name =
            text(symbol.name(), if symbol.is_threat() { palette::CORAL } else { palette::GOLD });
        Some(row([icon(symbol_cell(symbol)?, 32.0), name, spring(), text(does, palette::CREAM)]))
    };
    let idea = text("You cannot fight them, but you can steer them.", palette::TEAL);
    [idea].into_iter().chain(PIECES.into_iter().filter_map(line)).collect()
}

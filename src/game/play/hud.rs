//! What the player needs to know while running, in bars above and below the map.

use bevy::prelude::*;

use super::controls::Wait;
use crate::{
    game::{
        Mode,
        assets::Cell,
        input::{Device, Shortcuts},
        session::OpenMap,
        ui::{
            Inset, Menu, Panel, Picture, Widget, centred, clock_face, column, gauge, icon, palette,
            picture, row, shorten, small, spring, text,
        },
    },
    map::Aim,
    sim::{Cooldown, Exit, Gem, Level, Player, Queen, Round, Rules, Upgrades},
};

/// The height of each bar, in pixels.
const HEIGHT: f32 = 48.0;
/// A hint of more characters than this is set in small print, and is cut at the second number.
const LONGEST_HINT: (usize, usize) = (78, 160);

pub(super) fn plugin(app: &mut App) {
    for &mode in Mode::PLAYING {
        app.add_systems(OnEnter(mode), move |mut commands: Commands| {
            let inset = Inset { top: HEIGHT, bottom: HEIGHT, ..default() };
            commands.spawn((Panel::new(top_bar), inset, DespawnOnExit(mode)));
            commands.spawn((Panel::new(bottom_bar), DespawnOnExit(mode)));
        });
    }
}

fn bar(widget: Widget, sides: UiRect) -> Widget {
    let bar = widget.pinned(sides).padding(6.0, 0.0).background(palette::INK);
    bar.style(|node| node.min_height = px(HEIGHT))
}

fn top_bar(
    (level, round, upgrades): (Res<Level>, Res<Round>, Res<Upgrades>),
    (player, shortcuts): (Single<&Player>, Shortcuts),
    (gems, exits, queens): (Query<(), With<Gem>>, Query<&Exit>, Query<&Queen>),
) -> Widget {
    let heart = |heart| if heart < player.hearts { Cell::HEART } else { Cell::HEART_LOST };
    let hearts = (0..Player::HEARTS.max(player.hearts)).map(|number| icon(heart(number), 32.0));
    let figure =
        |cell, value: String, colour| row([icon(cell, 32.0), text(value, colour)]).spacing(2.0);

    let is_swarm = level.setup().rules == Rules::Swarm;
    let (taken, wanted) = if is_swarm {
        upgrades.savings(&round)
    } else {
        (round.gems, round.gems + gems.count() as u32)
    };
    let gems = (taken < wanted || is_swarm)
        .then(|| figure(Cell::GEM, format!("{taken}/{wanted}"), palette::GOLD));
    let left = round.remaining.to_string();
    let aim = match (level.aim(), queens.iter().next()) {
        _ if exits.iter().any(|exit| exit.open) => {
            Some(figure(Cell::EXIT_OPEN, "Get out!".into(), palette::TEAL))
        }
        _ if round.remaining == 0 => None,
        (Aim::Destroy, Some(queen)) => {
            Some(row((0..queen.lives).map(|_| icon(Cell::CROWN, 32.0))).spacing(0.0))
        }
        (Aim::Destroy, None) => Some(figure(Cell::SKULL, left + " left", palette::CORAL)),
        (Aim::Herd, _) => Some(figure(Cell::PEN_ICON, left + " to pen", palette::GOLD)),
        _ => Some(text(
            format!("Hold out {}:{:02}", round.remaining / 60, round.remaining % 60),
            palette::CORAL,
        )),
    };

    let ability = |cell, action, cooldown: Cooldown| {
        let ready = cooldown.readiness() == 1.0;
        let tint = Color::WHITE.with_alpha(if ready { 1.0 } else { 0.3 });
        let key = text(shortcuts.key(action), if ready { palette::CREAM } else { palette::SLATE });
        let wait =
            gauge(32.0, cooldown.readiness(), if ready { palette::TEAL } else { palette::DIM });
        row([picture(Picture::Sprite(cell), tint).size(32.0, 32.0), column([key, wait])])
            .spacing(2.0)
    };
    let rest = [
        spring(),
        figure(Cell::STAR, round.score.to_string(), palette::CREAM),
        ability(Cell::DASH_ICON, "dash", player.dash),
        ability(Cell::LURE_ICON, "lure", player.lure),
    ];
    let clock = (!is_swarm).then(|| figure(Cell::CLOCK, clock_face(round.seconds), palette::CREAM));
    let parts =
        [row(hearts).spacing(0.0)].into_iter().chain(gems).chain(aim).chain(rest).chain(clock);
    bar(row(parts).spacing(12.0), UiRect { bottom: auto(), ..UiRect::ZERO })
}

fn bottom_bar(
    (round, level, open, wait): (Res<Round>, Res<Level>, Res<OpenMap>, Res<Wait>),
    (upgrades, menu, shortcuts): (Res<Upgrades>, Res<Menu>, Shortcuts),
    exits: Query<(), With<Exit>>,
) -> Widget {
    let hint = match (level.map().header.hint.as_deref(), level.aim()) {
        _ if level.setup().rules == Rules::Swarm => {
            "Outlast twelve waves. Gems blast the enemies near them, and buy upgrades."
        }
        (Some(hint), _) => hint,
        (None, Aim::Escape) if exits.is_empty() => {
            "There is no way out. Stay alive as long as you can."
        }
        (None, Aim::Escape) => "Leave no gem behind, and reach the exit.",
        (None, Aim::Destroy) => "Destroy them all.",
        (None, Aim::Herd) => "Fill every pen.",
        (None, Aim::Survive(_)) => "Hold out until the time is up.",
    };
    let hint = shorten(&shortcuts.fill(hint), LONGEST_HINT.1);
    let first = match &upgrades.taken[..] {
        _ if round.is_hopeless => {
            let why = match level.aim() {
                Aim::Herd => "Too few are left to fill the pens.",
                _ => "Nothing is left to destroy them with.",
            };
            let how = if shortcuts.device() == Device::Touch { "Pause" } else { "Press {retry}" };
            centred([text(shortcuts.fill(&format!("{why} {how} to try again.")), palette::CORAL)])
        }
        [] if hint.chars().count() > LONGEST_HINT.0 => centred([small(hint, palette::CREAM)]),
        [] => centred([text(hint, palette::CREAM)]),
        taken => centred(taken.iter().map(|&upgrade| icon(super::swarm::icon_of(upgrade), 24.0))),
    };
    let prompt = match round.seconds {
        _ if !wait.0 || round.outcome.is_some() || menu.is_open() => "",
        0.0 => "To begin, move: {move}",
        _ => "Move to carry on",
    };
    let side = |widgets: [Widget; 2]| row(widgets).grow().style(|node| node.flex_basis = px(0));
    let keys = match shortcuts.device() {
        Device::Touch => String::new(),
        _ => shortcuts.fill("{retry} retry   {pause} pause"),
    };
    let second = row([
        side([text(shorten(&open.name(), 26), palette::DIM), spring()]),
        text(shortcuts.fill(prompt), palette::GOLD),
        side([spring(), text(keys, palette::DIM)]),
    ]);
    bar(column([first, second]), UiRect { top: auto(), ..UiRect::ZERO })
}

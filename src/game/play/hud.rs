//! What the player needs to know while running: the top bar, the hint, and the budget's meter.

use bevy::prelude::*;

use super::controls::Wait;
use crate::{
    chase::{Budget, ChaseStats},
    game::{
        Mode,
        assets::Cell,
        input::Shortcuts,
        session::{OpenMap, Session},
        ui::{
            Inset, Menu, Panel, Picture, Widget, centred, clock_face, column, gap, gauge, icon,
            nothing, palette, picture, row, shorten, small, spring, text,
        },
    },
    map::EnemyKind,
    sim::{Cooldown, Enemy, Exit, Gem, Level, Player, Round},
};

/// The height of the top bar, in pixels.
const HEIGHT: f32 = 48.0;
/// Seconds of play for which the hint stays.
const HINT_TIME: f64 = 3.5;
/// The meter shows the slowest frame of so many seconds.
const METER_PERIOD: f32 = 0.25;

pub(super) fn plugin(app: &mut App) {
    for &mode in Mode::PLAYING {
        app.add_systems(OnEnter(mode), move |mut commands: Commands| {
            let inset = Inset { top: HEIGHT, ..default() };
            commands.spawn((Panel::new(top_bar), inset, DespawnOnExit(mode)));
            commands.spawn((Panel::new(hint), DespawnOnExit(mode)));
            commands.spawn((Panel::new(meter), DespawnOnExit(mode)));
        });
    }
}

fn top_bar(
    (mode, round, open, session): (Res<State<Mode>>, Res<Round>, Res<OpenMap>, Res<Session>),
    (player, shortcuts): (Single<&Player>, Shortcuts),
    (gems, exits, enemies): (Query<(), With<Gem>>, Query<(), With<Exit>>, Query<(), With<Enemy>>),
) -> Widget {
    let heart = |heart| if heart < player.hearts { Cell::HEART } else { Cell::HEART_LOST };
    let hearts = row((0..Player::HEARTS).map(|number| icon(heart(number), 32.0)));
    let (aim, progress, colour) = match gems.count() as u32 {
        _ if exits.is_empty() => {
            (Cell::enemy(EnemyKind::Hunter), enemies.count().to_string(), palette::CORAL)
        }
        0 => (Cell::EXIT_OPEN, "Get out!".to_owned(), palette::TEAL),
        left => (Cell::GEM, format!("{}/{}", round.gems, round.gems + left), palette::GOLD),
    };
    let name = match **mode {
        Mode::Swarm => format!("Swarm, seed {}", session.seed),
        _ => shorten(&open.name(), 22),
    };
    let ability = |cell, action, cooldown: Cooldown| {
        let ready = cooldown.readiness() == 1.0;
        let tint = Color::WHITE.with_alpha(if ready { 1.0 } else { 0.3 });
        row([
            picture(Picture::Sprite(cell), tint).size(32.0, 32.0),
            text(shortcuts.key(action), if ready { palette::CREAM } else { palette::SLATE }),
            gauge(24.0, cooldown.readiness(), if ready { palette::TEAL } else { palette::DIM }),
        ])
    };
    row([
        hearts,
        gap(4.0),
        icon(aim, 32.0),
        text(progress, colour),
        spring(),
        text(name, palette::DIM),
        spring(),
        ability(Cell::DASH_ICON, "dash", player.dash),
        ability(Cell::LURE_ICON, "lure", player.lure),
        gap(4.0),
        icon(Cell::CLOCK, 32.0),
        text(clock_face(round.seconds), palette::CREAM),
    ])
    .pinned(UiRect { bottom: auto(), ..UiRect::ZERO })
    .padding(6.0, 0.0)
    .background(palette::INK)
    .style(|node| node.height = px(HEIGHT))
}

fn hint(
    (mode, round, level): (Res<State<Mode>>, Res<Round>, Res<Level>),
    (wait, menu): (Res<Wait>, Res<Menu>),
    exits: Query<(), With<Exit>>,
) -> Widget {
    let hint = match level.map().header.hint.as_deref() {
        _ if **mode == Mode::Swarm => {
            "Stay alive as the horde grows. Gems blast the enemies near them."
        }
        Some(hint) => hint,
        None if exits.is_empty() => "There is no way out. Stay alive as long as you can.",
        None => "Take any gems, then reach the exit.",
    };
    let mut lines = Vec::new();
    if round.seconds < HINT_TIME {
        lines.push(centred([text(shorten(hint, 200), palette::CREAM)]));
    }
    if *wait == Wait::FOR_A_MOVE {
        let prompt = match round.seconds {
            0.0 => "Move to begin: arrows or WASD",
            _ => "Paused. Move to carry on.",
        };
        lines.push(centred([text(prompt, palette::GOLD)]));
    }
    if lines.is_empty() || menu.is_open() || round.outcome.is_some() {
        return nothing();
    }
    column(lines)
        .pinned(UiRect { bottom: px(20), ..UiRect::AUTO })
        .padding(12.0, 2.0)
        .background(palette::INK.with_alpha(0.96))
        .click_through()
        .style(|node| node.max_width = percent(96))
}

fn meter(
    (time, stats, budget): (Res<Time<Real>>, Res<ChaseStats>, Res<Budget>),
    (mut slowest, mut shown, mut due): (Local<ChaseStats>, Local<ChaseStats>, Local<f32>),
) -> Widget {
    if stats.time >= slowest.time {
        slowest.time = stats.time;
        slowest.steps = stats.steps;
    }
    if time.elapsed_secs() >= *due {
        *due = time.elapsed_secs() + METER_PERIOD;
        *shown = std::mem::take(&mut *slowest);
    }
    let reading = format!("A* {:.2}ms of {}", shown.time.as_secs_f32() * 1e3, *budget);
    row([small(reading, palette::DIM), gauge(48.0, budget.share_used(&shown), palette::TEAL)])
        .pinned(UiRect { right: px(0), bottom: px(0), ..UiRect::AUTO })
        .padding(6.0, 2.0)
        .background(palette::INK.with_alpha(0.96))
        .click_through()
}

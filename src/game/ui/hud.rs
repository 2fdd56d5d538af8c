//! What the player needs to know while running: the top bar, the hint, and the budget's meter.

use bevy::prelude::*;

use super::{
    clock_face,
    menu::Menu,
    palette,
    panel::{Bit, Panel, Row},
    shorten,
};
use crate::{
    chase::{Budget, ChaseStats},
    game::{Mode, Phase, Stage, assets::Cell, clock::Hold, stage::Session},
    sim::{Cooldown, Enemy, Exit, Gem, Level, Player, Round},
};

/// The height of the top bar, in pixels.
pub const HEIGHT: f32 = 48.0;
/// Seconds of play for which the hint stays.
const HINT_TIME: f64 = 3.5;
/// The meter shows the slowest frame of so many seconds.
const METER_PERIOD: f32 = 0.25;

pub fn plugin(app: &mut App) {
    let absolute = Node { position_type: PositionType::Absolute, ..default() };
    let bar = Node {
        width: percent(100),
        height: px(HEIGHT),
        justify_content: JustifyContent::Center,
        ..absolute.clone()
    };
    let hint = Node {
        bottom: px(20),
        justify_self: JustifySelf::Center,
        margin: UiRect::horizontal(auto()),
        max_width: percent(96),
        padding: UiRect::axes(px(6), px(2)),
        ..absolute.clone()
    };
    let meter = Node { right: px(0), bottom: px(0), padding: UiRect::vertical(px(2)), ..absolute };
    let shade = BackgroundColor(palette::INK.with_alpha(0.96));
    app.world_mut().spawn((TopBar, Panel::default(), bar, BackgroundColor(palette::INK)));
    app.world_mut().spawn((Hint, Panel::default(), hint, shade));
    app.world_mut().spawn((Meter, Panel::default(), meter, shade));
    app.add_systems(Update, (top_bar, hint_box, meter_box).in_set(Phase::Interface));
}

#[derive(Component)]
struct TopBar;

#[derive(Component)]
struct Hint;

#[derive(Component)]
struct Meter;

fn top_bar(
    (mode, round, stage, session): (Res<State<Mode>>, Res<Round>, Res<Stage>, Res<Session>),
    player: Single<&Player>,
    (gems, exits, enemies): (Query<(), With<Gem>>, Query<(), With<Exit>>, Query<(), With<Enemy>>),
    mut panel: Single<&mut Panel, With<TopBar>>,
) {
    let mut bits: Vec<_> = (0..Player::HEARTS)
        .map(|heart| Bit::icon(if heart < player.hearts { Cell::HEART } else { Cell::HEART_LOST }))
        .collect();
    let (aim, text, colour) = match gems.count() as u32 {
        _ if exits.is_empty() => (
            Cell::enemy(crate::map::EnemyKind::Hunter),
            enemies.count().to_string(),
            palette::CORAL,
        ),
        0 => (Cell::EXIT_OPEN, "Get out!".to_owned(), palette::TEAL),
        left => (Cell::GEM, format!("{}/{}", round.gems, round.gems + left), palette::GOLD),
    };
    let name = if **mode == Mode::Swarm {
        format!("Swarm, seed {}", session.seed)
    } else {
        shorten(&stage.name(), 22)
    };
    let ability = |cell, key: &str, cooldown: Cooldown| {
        let ready = cooldown.readiness() == 1.0;
        let tint = Color::WHITE.with_alpha(if ready { 1.0 } else { 0.3 });
        let gauge =
            Bit::bar(24.0, cooldown.readiness(), if ready { palette::TEAL } else { palette::DIM });
        [
            Bit::Icon(cell, 32.0, tint),
            Bit::text(key, if ready { palette::CREAM } else { palette::SLATE }),
            gauge,
        ]
    };
    bits.extend([
        Bit::Gap(4.0),
        Bit::icon(aim),
        Bit::text(text, colour),
        Bit::Spring,
        Bit::text(name, palette::DIM),
        Bit::Spring,
    ]);
    bits.extend(ability(Cell::DASH_ICON, "Space", player.dash));
    bits.extend(ability(Cell::LURE_ICON, "F", player.lure));
    bits.extend([
        Bit::Gap(4.0),
        Bit::icon(Cell::CLOCK),
        Bit::text(clock_face(round.seconds), palette::CREAM),
    ]);
    panel.set_if_neq(Panel(Vec::from_iter(mode.is_for_playing().then(|| Row::of(bits)))));
}

fn hint_box(
    (mode, round, level, hold, menu): (
        Res<State<Mode>>,
        Res<Round>,
        Res<Level>,
        Res<Hold>,
        Res<Menu>,
    ),
    exits: Query<(), With<Exit>>,
    mut panel: Single<&mut Panel, With<Hint>>,
) {
    let hint = match level.map().header.hint.as_deref() {
        _ if **mode == Mode::Swarm => {
            "Stay alive as the horde grows. Gems blast the enemies near them."
        }
        Some(hint) => hint,
        None if exits.is_empty() => "There is no way out. Stay alive as long as you can.",
        None => "Take any gems, then reach the exit.",
    };
    let mut rows = Vec::new();
    if round.seconds < HINT_TIME {
        rows.push(Row::centred([Bit::text(shorten(hint, 200), palette::CREAM)]));
    }
    if *hold == Hold::UNTIL_A_KEY {
        let prompt = if round.seconds == 0.0 {
            "Move to begin: arrows or WASD"
        } else {
            "Paused. Move to carry on."
        };
        rows.push(Row::centred([Bit::text(prompt, palette::GOLD)]));
    }
    rows.retain(|_| mode.is_for_playing() && menu.is_empty() && round.outcome.is_none());
    panel.set_if_neq(Panel(rows));
}

fn meter_box(
    (time, mode, stats, budget): (Res<Time<Real>>, Res<State<Mode>>, Res<ChaseStats>, Res<Budget>),
    mut panel: Single<&mut Panel, With<Meter>>,
    mut slowest: Local<ChaseStats>,
    mut due: Local<f32>,
) {
    if stats.time >= slowest.time {
        (slowest.time, slowest.steps) = (stats.time, stats.steps);
    }
    if time.elapsed_secs() < *due && !mode.is_changed() {
        return;
    }
    *due = time.elapsed_secs() + METER_PERIOD;
    let slowest = std::mem::take(&mut *slowest);
    let text = format!("A* {:.2}ms of {}", slowest.time.as_secs_f32() * 1e3, *budget);
    let row = Row::of([
        Bit::data(text, palette::DIM),
        Bit::bar(48.0, budget.share_used(&slowest), palette::TEAL),
    ]);
    panel.set_if_neq(Panel(Vec::from_iter(mode.is_for_playing().then_some(row))));
}

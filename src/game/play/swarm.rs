//! Swarm's pages: choosing an arena, announcing the waves, and choosing upgrades.

use bevy::prelude::*;
use web_time::SystemTime;

use super::{Records, controls::Wait, records::RecordKey};
use crate::{
    game::{
        Mode,
        assets::Cell,
        input::{InputApp, Shortcut, Task, perform},
        session,
        ui::{
            self, Menu, Page, Panel, Widget, back_button, button, button_with, card, centred,
            clock_face, column, field, gap, heading, icon, labelled, nothing, palette, text,
        },
        view::View,
    },
    sim::{self, Level, Round, Rules, Upgrade, Upgrades, WAVES, Wave},
};

/// Seconds for which a wave's name shows.
const BANNER_TIME: f64 = 2.5;
/// Seconds before an upgrade can be chosen, so that a dash does not choose one.
const CHOICE_DELAY: f32 = 0.5;
/// How near the camera follows at the start, and during the flood, as a share of the usual scale.
const CLOSENESS: (f32, f32) = (0.75, 0.375);

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<TypedSeed>()
        .add_action(Shortcut::new("swarm", ""), ui::show("swarm", arenas))
        .add_systems(OnEnter(Mode::Swarm), |mut commands: Commands| {
            commands.spawn((Panel::new(banner), DespawnOnExit(Mode::Swarm)));
        });
}

#[derive(Resource, Default)]
struct TypedSeed(String);

/// The same for everyone, from one midnight to the next in UTC.
fn daily_seed() -> u64 {
    SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs() / (24 * 60 * 60)
}

fn arenas(typed: Res<TypedSeed>, records: Res<Records>) -> Widget {
    let opening = |seed| session::opening_seeded(Mode::Swarm, seed);
    let seed = typed.0.trim().parse::<u64>().ok();
    let play_typed = seed.map_or(Task::new(|| ()), opening);
    let entry = field("Seed", &typed.0, |In(text), mut typed: ResMut<TypedSeed>| typed.0 = text);
    let is_wrong = seed.is_none() && !typed.0.trim().is_empty();
    let key = RecordKey::swarm();
    let record = match (records.best(&key), records.earlier(&key)) {
        (Some(best), _) if best.is_win() => format!("Won. Best score {}", best.score),
        (Some(best), _) => format!("Best {}, score {}", clock_face(best.seconds), best.score),
        (None, Some(earlier)) => {
            format!("Best in the earlier Swarm: {}", clock_face(earlier.seconds))
        }
        (None, None) => "Twelve waves in six minutes".into(),
    };
    let lines = [
        centred([text(record, palette::TEAL)]),
        gap(8.0),
        button("A new arena", session::opening_usual(Mode::Swarm)),
        button("Today's arena", opening(daily_seed())),
        labelled("Seed", entry.width(200.0).on_submit(play_typed.clone())),
        button(if is_wrong { "A seed is a whole number" } else { "Play that seed" }, play_typed)
            .disabled(seed.is_none()),
        back_button(),
    ];
    card("Swarm", palette::CREAM, lines)
}

fn banner(round: Res<Round>) -> Widget {
    let (number, age) = Wave::at(round.seconds);
    if number >= WAVES.len() || age == 0.0 || age > BANNER_TIME || round.outcome.is_some() {
        return nothing();
    }
    let fade = ((BANNER_TIME - age) as f32 * 3.0).min(1.0);
    column([
        centred([text(
            format!("Wave {} of {}", number + 1, WAVES.len()),
            palette::CREAM.with_alpha(fade),
        )]),
        centred([heading(WAVES[number].name, palette::CORAL.with_alpha(fade))]),
    ])
    .padding(16.0, 4.0)
    .background(palette::INK.with_alpha(0.8 * fade))
    .click_through()
    .pinned(UiRect { top: px(64), ..UiRect::AUTO })
}

/// The camera stands back for the flood, so that it can be seen coming.
pub(super) fn stand_back(level: Res<Level>, round: Res<Round>, mut view: ResMut<View>) {
    view.closeness = match level.setup().rules {
        Rules::Swarm if Wave::at(round.seconds).0 >= WAVES.len() - 1 => CLOSENESS.1,
        Rules::Swarm => CLOSENESS.0,
        _ => 1.0,
    };
}

pub(super) fn icon_of(upgrade: Upgrade) -> Cell {
    Cell::UPGRADES.frame(match upgrade {
        Upgrade::QuickDash => 0,
        Upgrade::Blade => 1,
        Upgrade::Bomb => 2,
        Upgrade::QuickLure => 3,
        Upgrade::TrapBlast => 4,
        Upgrade::Spikes => 5,
        Upgrade::Flippers => 7,
        Upgrade::Magnet => 8,
        Upgrade::Heart => 9,
        Upgrade::Shockwave => 10,
        Upgrade::Feast => 11,
        Upgrade::Boots => 12,
        Upgrade::Thorns => 13,
        Upgrade::Frost => 15,
    })
}

pub(super) fn offer(
    (time, round, upgrades): (Res<Time<Real>>, Res<Round>, Res<Upgrades>),
    mode: Res<State<Mode>>,
    mut menu: ResMut<Menu>,
) {
    if upgrades.offer.is_empty()
        || menu.is_open()
        || round.outcome.is_some()
        || **mode != Mode::Swarm
    {
        return;
    }
    let ready = time.elapsed_secs() + CHOICE_DELAY;
    let page = move |time: Res<Time<Real>>, upgrades: Res<Upgrades>| {
        let choice = |(place, &upgrade): (usize, &Upgrade)| {
            let (name, does) = upgrade.describe();
            let level = match upgrades.level(upgrade) {
                0.0 => String::new(),
                level => format!(" {}", level + 1.0),
            };
            let words =
                column([text(format!("{name}{level}"), palette::GOLD), text(does, palette::CREAM)]);
            let take = move |world: &mut World| {
                sim::take_upgrade(world, place);
                world.resource_mut::<Menu>().close("upgrades");
                world.insert_resource(Wait(true));
            };
            button_with(name, [icon(icon_of(upgrade), 48.0), words], take)
                .padding(8.0, 6.0)
                .disabled(time.elapsed_secs() < ready)
        };
        card("Choose one", palette::GOLD, upgrades.offer.iter().enumerate().map(choice))
    };
    menu.open(Page::new("upgrades", page).on_back(perform("pause")));
}

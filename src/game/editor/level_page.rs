//! The page for a level's settings. Each change takes effect at once, and can be undone.

use bevy::prelude::*;

use super::shortcut;
use crate::{
    game::{
        input::InputApp,
        paint,
        ui::{
            self, Widget, button, card, field, gap, labelled, palette, row, scrolling, slider, text,
        },
    },
    map::{Aim, Header, Theme, printable},
    sim::Level,
};

/// The widths of a field and of a slider, in pixels.
const FIELD: f32 = 500.0;
const SLIDER: f32 = 330.0;
/// What the sliders for counts stop at.
const COUNTS: [u32; 28] = [
    1, 2, 3, 4, 5, 6, 8, 10, 12, 15, 20, 25, 30, 40, 50, 60, 75, 100, 150, 200, 300, 500, 750,
    1000, 2000, 5000, 10_000, 20_000,
];
const HATCH_RATES: [f32; 14] =
    [0.1, 0.2, 0.3, 0.5, 0.75, 1.0, 1.5, 2.0, 3.0, 5.0, 10.0, 20.0, 50.0, 100.0];
/// Where "usual" stands on the sliders for speed and hatching.
const USUAL_SPEED: f32 = 4.0;
const USUAL_HATCH: f32 = 0.5;
/// The seconds to hold out for, when that aim is first chosen.
const USUAL_HOLD: u32 = 30;

pub(super) fn plugin(app: &mut App) {
    let open = shortcut("level settings", "Name and settings", "F2 Ctrl+e");
    app.add_action(open, ui::show("level settings", page));
}

fn page(level: Res<Level>) -> Widget {
    let header = &level.map().header;
    let line = |name: &'static str, now: &Option<String>, set: fn(&mut Header, Option<String>)| {
        let change = move |In(typed): In<String>, world: &mut World| {
            let line = Some(printable(typed.trim())).filter(|line| !line.is_empty());
            paint::adjust(world, name, |header| set(header, line.clone()))
        };
        labelled(name, field(name, now.as_deref().unwrap_or_default(), change).width(FIELD))
    };
    let theme = |theme: Theme| {
        let set =
            move |world: &mut World| paint::adjust(world, "Theme", |header| header.theme = theme);
        button(theme.name(), set).selected(header.theme == theme)
    };
    let hold = if let Aim::Survive(seconds) = header.aim { Some(seconds) } else { None };
    let aim = |(name, aim): (&str, Aim)| {
        let set = move |world: &mut World| paint::adjust(world, "Aim", |header| header.aim = aim);
        button(name, set).selected(header.aim == aim)
    };
    let aims = [
        ("escape", Aim::Escape),
        ("destroy all", Aim::Destroy),
        ("herd", Aim::Herd),
        ("hold out", Aim::Survive(hold.unwrap_or(USUAL_HOLD))),
    ];
    let up_to = |most| COUNTS.into_iter().filter(move |&count| count <= most).map(Some);
    let counts = |most| [None].into_iter().chain(up_to(most));
    let speeds = (5..=80).map(|tenths| tenths as f32 / 10.0).chain([10.0, 12.0, 16.0, 20.0]);
    let speeds = speeds.map(|speed| (speed != USUAL_SPEED).then_some(speed));
    let number = |unit: &'static str, unset: &'static str| {
        move |value: Option<u32>| value.map_or(unset.into(), |value| format!("{value}{unit}"))
    };
    let rate =
        |value: Option<f32>| value.map_or("usual".into(), |value| format!("{value} a second"));
    let random = |value| match value {
        None => "if none are drawn".into(),
        Some(0) => "none".into(),
        Some(count) => format!("{count}"),
    };

    let mut lines = vec![
        line("Name", &header.name, |header, name| header.name = name),
        line("Hint", &header.hint, |header, hint| header.hint = hint),
        labelled("Theme", row(Theme::ALL.map(theme)).width(FIELD)),
        labelled("Aim", row(aims.map(aim)).width(FIELD)),
    ];
    lines.extend(hold.map(|_| {
        let set = |header: &mut Header, seconds: Option<_>| {
            header.aim = Aim::Survive(seconds.unwrap_or(USUAL_HOLD))
        };
        stepped("Hold out for", hold, up_to(3600), number(" s", ""), set)
    }));
    lines.extend([
        stepped("Enemy speed", header.speed, speeds, rate, |header, to| header.speed = to),
        stepped(
            "Random hunters",
            header.enemies,
            [None, Some(0)].into_iter().chain(up_to(u32::MAX)),
            random,
            |header, to| header.enemies = to,
        ),
        stepped(
            "Nests hatch",
            header.hatch,
            HATCH_RATES.map(|rate| (rate != USUAL_HATCH).then_some(rate)),
            rate,
            |header, to| header.hatch = to,
        ),
        stepped(
            "A nest holds",
            header.brood,
            counts(u32::MAX),
            number("", "no end of them"),
            |header, to| header.brood = to,
        ),
        stepped("A plate needs", header.weight, counts(100), number("", "usual"), |header, to| {
            header.weight = to
        }),
        stepped("Time medal", header.time, counts(750), number(" s", "none"), |header, to| {
            header.time = to
        }),
        stepped(
            "Score medal",
            header.score,
            counts(u32::MAX).map(|count| Some(100 * count?)),
            number("", "none"),
            |header, to| header.score = to,
        ),
    ]);
    card("Level", palette::CREAM, [scrolling(lines), gap(6.0), button("Done", ui::back)])
}

/// A slider whose stops rise. `None` among them leaves the setting out of the map.
fn stepped<T: Copy + PartialOrd + Send + Sync + 'static>(
    name: &'static str,
    now: Option<T>,
    stops: impl IntoIterator<Item = Option<T>>,
    show: impl Fn(Option<T>) -> String,
    set: fn(&mut Header, Option<T>),
) -> Widget {
    let stops = Vec::from_iter(stops);
    let exact = stops.iter().position(|&stop| stop == now);
    let below = || stops.iter().rposition(|&stop| stop.is_some() && stop <= now);
    let (at, last) = (exact.or_else(below).unwrap_or(0), stops.len() - 1);
    let change = move |In(to): In<f32>, world: &mut World| {
        paint::adjust(world, name, |header| set(header, stops[to as usize]))
    };
    let slider = slider(name, at as f32, (0.0..=last as f32, 1.0), change).width(SLIDER);
    labelled(name, row([slider, text(show(now), palette::TEAL)]).width(FIELD))
}

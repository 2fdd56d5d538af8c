//! The lab's keys, settings and readings.

use bevy::prelude::*;

use super::{
    Lab, Tempo,
    compare::{Comparison, METHODS},
    graph::{self, Samples},
    inspect::Findings,
    overlays::{Overlay, Overlays},
};
use crate::{
    chase::Budget,
    game::{
        Mode,
        input::Shortcuts,
        ui::{
            Panel, Widget, column, gap, palette, row,
            sidebar::{self, remark, sidebar},
            small, spring, swatch,
        },
    },
    sim::{Autopilot, Enemy},
};

/// Seconds between two readings, unless a key is pressed. Faster figures could not be read.
const INTERVAL: f32 = 0.15;

pub fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Mode::Lab), |mut commands: Commands| {
        let panel = Panel::new(describe).every(INTERVAL);
        commands.spawn((panel, sidebar::INSET, DespawnOnExit(Mode::Lab)));
    });
}

fn describe(
    (lab, tempo, overlays, budget): (Res<Lab>, Res<Tempo>, Res<Overlays>, Res<Budget>),
    (comparison, findings, autopilot): (Res<Comparison>, Res<Findings>, Option<Res<Autopilot>>),
    (shortcuts, samples): (Shortcuts, Res<Samples>),
    enemies: Query<(), With<Enemy>>,
) -> Widget {
    let control =
        |name: &str, label: &str, value: &str| sidebar::control(&shortcuts, name, label, value);
    let on = |on: bool| if on { "on" } else { "" };
    let overlay =
        |overlay: &Overlay| control(overlay.name(), overlay.name(), on(overlays.contains(overlay)));
    let mut rows: Vec<_> = Overlay::ALL[..5].iter().map(overlay).collect();
    rows.extend([
        gap(5.0),
        control("lab pause", "pause", on(tempo.paused)),
        control("lab slow", "slow motion", on(tempo.slow)),
        control("lab frame", "one frame", ""),
        control("lab step", "one search step", ""),
        gap(5.0),
        control("lab budget", "budget", &budget.to_string().replace('µ', "u")),
        control("lab enemies", "enemies", &enemies.count().to_string()),
        control(
            "lab moves",
            "moves",
            &lab.moves.map_or("by kind".into(), |moves| moves.to_string()),
        ),
        control("lab search", "search", if lab.separate { "one each" } else { "shared" }),
        control("lab autopilot", "player runs alone", on(autopilot.is_some())),
        control(
            "lab pointer",
            "pointer",
            &lab.hand.map_or("inspects".into(), |symbol| format!("paints {}", symbol.name())),
        ),
        gap(5.0),
        control("lab inspect", "inspect", findings.0[0].as_str()),
        remark(findings.0[1].as_str()),
        remark(findings.0[2].as_str()),
        gap(5.0),
    ]);

    if comparison.runners.is_empty() {
        rows.extend([
            control("lab compare", "compare four searches", ""),
            gap(5.0),
            remark("Shift steps a setting back."),
            remark("Tab edits, Esc pauses."),
        ]);
    } else {
        rows.push(control(
            "lab compare",
            "method",
            &format!("{:>6}{:>7}{:>7}", "cost", "nodes", "ms"),
        ));
    }
    for (number, (runner, (_, name, colour))) in comparison.runners.iter().zip(METHODS).enumerate()
    {
        let cost =
            runner.cost.map_or(if runner.is_searching() { "..." } else { "none" }.into(), |cost| {
                format!("{cost:.1}")
            });
        let figures =
            format!("{cost:>6}{:>7}{:>7.2}", runner.expanded(), runner.time.as_secs_f64() * 1e3);
        let line =
            [swatch(colour), small(name, palette::CREAM), spring(), small(figures, palette::CREAM)];
        rows.push(row(line).padding(6.0, 0.0).selected(number == comparison.chosen));
    }
    rows.push(graph_labels(&samples));
    sidebar(rows)
}

fn graph_labels(samples: &Samples) -> Widget {
    let labels = [
        ("A* time vs budget", format!("peak {:.2}ms", samples.peak(|sample| sample.path_ms))),
        ("frame time", format!("mean {:.1}ms", samples.mean(|sample| sample.frame_ms))),
        ("nodes expanded", format!("peak {}", samples.peak(|sample| sample.expanded))),
        ("route age, frames", format!("peak {}", samples.peak(|sample| sample.age))),
    ];
    let rows = labels.into_iter().flat_map(|(name, value)| {
        let label =
            [small(name, palette::DIM), spring(), small(value, palette::CREAM), gap(graph::LABEL)];
        [row(label), gap(graph::HEIGHT)]
    });
    column(rows).pinned(UiRect { left: px(10), right: px(0), bottom: px(4), top: auto() })
}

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
        Mode, Phase,
        keys::Keys,
        ui::{
            palette,
            panel::{Bit, Panel, Row},
            sidebar::{Sidebar, control, remark},
        },
    },
    sim::{Autopilot, Enemy},
};

/// Seconds between two readings, unless a key is pressed. Faster figures could not be read.
const INTERVAL: f32 = 0.15;

pub fn plugin(app: &mut App) {
    let node = Node {
        position_type: PositionType::Absolute,
        right: px(0),
        bottom: px(4),
        width: px(crate::game::ui::sidebar::WIDTH - 4.0),
        ..default()
    };
    app.world_mut().spawn((GraphLabels, Panel::default(), node, ZIndex(1)));
    app.add_systems(
        Update,
        (show, label_graphs).run_if(in_state(Mode::Lab).and_then(is_due)).after(Phase::Present),
    )
    .add_systems(OnExit(Mode::Lab), |mut panel: Single<&mut Panel, With<GraphLabels>>| {
        panel.0.clear()
    });
}

#[derive(Component)]
struct GraphLabels;

fn is_due(time: Res<Time<Real>>, keys: Res<Keys>, mut due: Local<f32>) -> bool {
    let is_due = time.elapsed_secs() >= *due || !keys.is_empty();
    if is_due {
        *due = time.elapsed_secs() + INTERVAL;
    }
    is_due
}

fn show(
    (lab, tempo, overlays, budget): (Res<Lab>, Res<Tempo>, Res<Overlays>, Res<Budget>),
    (comparison, findings, autopilot): (Res<Comparison>, Res<Findings>, Option<Res<Autopilot>>),
    enemies: Query<(), With<Enemy>>,
    mut panel: Single<&mut Panel, With<Sidebar>>,
) {
    let on = |on: bool| if on { "on" } else { "" };
    let overlay = |overlay: &Overlay| {
        control(&overlay.key().to_string(), overlay.name(), on(overlays.contains(overlay)))
    };
    let mut rows: Vec<_> = Overlay::ALL[..5].iter().map(overlay).collect();
    rows.extend([
        Row::gap(5.0),
        control("P", "pause", on(tempo.paused)),
        control("T", "slow motion", on(tempo.slow)),
        control("J", "one frame", ""),
        control("K", "one search step", ""),
        Row::gap(5.0),
        control("B", "budget", budget.to_string().replace('µ', "u")),
        control("N", "enemies", enemies.count().to_string()),
        control("M", "moves", lab.moves.map_or("by kind".into(), |moves| moves.to_string())),
        control("X", "search", if lab.separate { "one each" } else { "shared" }),
        control("U", "player runs alone", on(autopilot.is_some())),
        control(
            "O",
            "pointer",
            lab.hand.map_or("inspects".into(), |symbol| format!("paints {}", symbol.name())),
        ),
        Row::gap(5.0),
        control("I", "inspect", findings.0[0].as_str()),
        remark(findings.0[1].as_str()),
        remark(findings.0[2].as_str()),
        Row::gap(5.0),
    ]);

    if comparison.runners.is_empty() {
        rows.extend([
            control("C", "compare four searches", ""),
            Row::gap(5.0),
            remark("Shift steps a setting back."),
            remark("Tab edits, Esc pauses."),
        ]);
    } else {
        rows.push(control("C", "method", format!("{:>6}{:>7}{:>7}", "cost", "nodes", "ms")));
    }
    for (number, (runner, (_, name, colour))) in comparison.runners.iter().zip(METHODS).enumerate()
    {
        let cost =
            runner.cost.map_or(if runner.is_searching() { "..." } else { "none" }.into(), |cost| {
                format!("{cost:.1}")
            });
        let figures =
            format!("{cost:>6}{:>7}{:>7.2}", runner.expanded(), runner.time.as_secs_f64() * 1e3);
        let bits = [
            Bit::Swatch(colour),
            Bit::data(name, palette::CREAM),
            Bit::Spring,
            Bit::data(figures, palette::CREAM),
        ];
        rows.push(Row { chosen: number == comparison.chosen, ..Row::of(bits) });
    }
    panel.set_if_neq(Panel(rows));
}

fn label_graphs(samples: Res<Samples>, mut panel: Single<&mut Panel, With<GraphLabels>>) {
    let labels = [
        ("A* time vs budget", format!("peak {:.2}ms", samples.peak(|sample| sample.path_ms))),
        ("frame time", format!("mean {:.1}ms", samples.mean(|sample| sample.frame_ms))),
        ("nodes expanded", format!("peak {}", samples.peak(|sample| sample.expanded))),
        ("route age, frames", format!("peak {}", samples.peak(|sample| sample.age))),
    ];
    let rows = labels.into_iter().flat_map(|(name, value)| {
        let label = [
            Bit::data(name, palette::DIM),
            Bit::Spring,
            Bit::data(value, palette::CREAM),
            Bit::Gap(graph::LABEL),
        ];
        [Row::of(label), Row::gap(graph::HEIGHT)]
    });
    panel.set_if_neq(Panel(rows.collect()));
}

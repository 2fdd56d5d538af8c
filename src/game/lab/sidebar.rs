//! The lab's keys, settings and readings, in groups of which one is open at a time.

use bevy::{ecs::system::SystemParam, prelude::*};

use super::{
    Lab, Reset, Tempo,
    compare::{Comparison, METHODS, Runner},
    graph::{self, Samples},
    inspect::{Findings, Inspected},
    overlays::{Overlay, Overlays},
};
use crate::{
    chase::Budget,
    game::{
        Mode,
        input::{Shortcuts, perform},
        ui::{
            Panel, Widget, button_with, column, gap, palette, row,
            sidebar::{self, remark, sidebar},
            small, spring, swatch, text,
        },
    },
    sim::{Autopilot, Enemy},
};

/// Seconds between two readings, unless a key is pressed. Faster figures could not be read.
const INTERVAL: f32 = 0.15;

pub fn plugin(app: &mut App) {
    app.init_resource::<Open>()
        .add_observer(|_: On<Reset>, mut open: ResMut<Open>| open.0 = None)
        .add_systems(OnEnter(Mode::Lab), |mut commands: Commands| {
            let panel = Panel::new(describe).every(INTERVAL);
            commands.spawn((panel, sidebar::INSET, DespawnOnExit(Mode::Lab)));
        });
}

#[derive(Clone, Copy, PartialEq)]
pub enum Group {
    Overlays,
    Time,
    Inspect,
    Horde,
    Budget,
    Compare,
}

impl Group {
    const ALL: [Self; 6] =
        [Self::Overlays, Self::Time, Self::Inspect, Self::Horde, Self::Budget, Self::Compare];

    fn name(self) -> &'static str {
        ["Show", "Time", "Inspect", "Horde", "Budget", "Compare"][self as usize]
    }

    fn advice(self) -> &'static str {
        match self {
            Self::Overlays => {
                "One search spreads out from the player, and every enemy follows it back."
            }
            Self::Time => {
                "This is Dijkstra's search, built for speed: a step does 8x8 tiles at once."
            }
            Self::Inspect => "Click an enemy or a tile, or use Shift+arrows and Enter.",
            Self::Horde => {
                "More enemies cost the shared search little. A search each costs far more."
            }
            Self::Budget => {
                "The time, or the steps, that the searches may take in a frame. Lower it, and \
                 routes grow old while the frame time stays level."
            }
            Self::Compare => {
                "Four searches race from the ring to the star. Drag either. \
                 Tuned is the game's own: it closes jump points, or blocks of 8x8 tiles. \
                 The horde is hidden meanwhile."
            }
        }
    }

    fn actions(self) -> Vec<&'static str> {
        match self {
            Self::Overlays => Overlay::ALL[..5].iter().map(|overlay| overlay.name()).collect(),
            Self::Time => vec!["lab pause", "lab slow", "lab frame", "lab step"],
            Self::Inspect => vec!["lab inspect", "lab pointer"],
            Self::Horde => vec!["lab enemies", "lab search", "lab moves", "lab autopilot"],
            Self::Budget => vec!["lab budget"],
            Self::Compare => vec!["lab compare"],
        }
    }
}

#[derive(Resource, Default)]
pub struct Open(pub Option<Group>);

/// A key opens its group, but for the keys of the overlays and of time, which serve them all.
pub fn follow_use(shortcuts: Shortcuts, inspected: Res<Inspected>, mut open: ResMut<Open>) {
    let is_down =
        |name: &&str| shortcuts.value(name) + shortcuts.value(&format!("{name} back")) > 0.0;
    let mut groups = Group::ALL.into_iter().skip(if open.0.is_some() { 2 } else { 0 });
    if inspected.is_changed() && !matches!(*inspected, Inspected::Nothing) {
        open.0 = Some(Group::Inspect);
    } else if let Some(group) = groups.find(|group| group.actions().iter().any(is_down)) {
        open.0 = Some(group);
    }
}

#[derive(SystemParam)]
struct Readings<'w, 's> {
    lab: Res<'w, Lab>,
    tempo: Res<'w, Tempo>,
    overlays: Res<'w, Overlays>,
    budget: Res<'w, Budget>,
    comparison: Res<'w, Comparison>,
    findings: Res<'w, Findings>,
    samples: Res<'w, Samples>,
    autopilot: Option<Res<'w, Autopilot>>,
    shortcuts: Shortcuts<'w, 's>,
    enemies: Query<'w, 's, (), With<Enemy>>,
}

fn describe(open: Res<Open>, readings: Readings) -> Widget {
    let groups = Group::ALL.map(|group| {
        let is_open = open.0 == Some(group);
        let keys =
            Vec::from_iter(group.actions().into_iter().map(|name| readings.shortcuts.key(name)));
        let face = [
            text(group.name(), palette::CREAM),
            small(readings.summary(group), palette::TEAL),
            spring(),
            small(keys.join(" "), palette::GOLD),
        ];
        let fold = move |mut open: ResMut<Open>| open.0 = (!is_open).then_some(group);
        let heading = button_with(group.name(), face, fold).background(palette::SHADE);
        let inside = is_open.then(|| column(readings.lines(group)).spacing(3.0).padding(0.0, 4.0));
        column([heading.selected(is_open)].into_iter().chain(inside))
    });
    let footer = match open.0 {
        Some(Group::Budget) => graph_labels(&readings.samples),
        _ => column([
            remark(if open.0.is_none() {
                "These are the real searches of a live chase. You cannot be hurt. Click a heading, or press one of its keys."
            } else {
                ""
            }),
            gap(8.0),
            button_with(
                "Lessons",
                [small("New to A*? Take the lessons.", palette::TEAL)],
                perform("lesson 1"),
            )
            .padding(4.0, 2.0),
        ]),
    };
    sidebar([column(groups).spacing(3.0), gap(6.0), footer])
}

impl Readings<'_, '_> {
    /// What a closed group is set to, where that could be a surprise.
    fn summary(&self, group: Group) -> String {
        match group {
            Group::Time if self.tempo.paused => "paused".into(),
            Group::Time if self.tempo.slow => "slow".into(),
            Group::Inspect => {
                self.lab.hand.map_or(String::new(), |hand| format!("paints {}", hand.name()))
            }
            Group::Horde => self.enemies.count().to_string(),
            Group::Budget => self.budget.to_string(),
            Group::Compare if !self.comparison.runners.is_empty() => "on".into(),
            _ => String::new(),
        }
    }

    fn lines(&self, group: Group) -> Vec<Widget> {
        let control =
            |name, label, value: &str| sidebar::control(&self.shortcuts, name, label, value);
        let on = |on: bool| if on { "on" } else { "" };
        let Self { lab, tempo, .. } = self;
        let mut lines = match group {
            Group::Overlays => Vec::from_iter(Overlay::ALL[..5].iter().map(|overlay| {
                control(overlay.name(), overlay.name(), on(self.overlays.contains(overlay)))
            })),
            Group::Time => vec![
                control("lab pause", "pause", on(tempo.paused)),
                control("lab slow", "slow motion", on(tempo.slow)),
                control("lab frame", "one frame", ""),
                control("lab step", "one search step", ""),
            ],
            Group::Inspect => {
                let hand = lab.hand.map_or("inspects".into(), |_| self.summary(group));
                let controls = [
                    control("lab inspect", "next enemy", ""),
                    control("lab pointer", "pointer", &hand),
                ];
                let findings = self.findings.0.iter().filter(|line| !line.is_empty());
                let findings =
                    findings.map(|line| column([small(line, palette::CREAM)]).padding(6.0, 0.0));
                controls.into_iter().chain(findings).collect()
            }
            Group::Horde => vec![
                self.stepper("lab enemies", ["more enemies", "fewer enemies"]),
                control("lab search", "search", if lab.separate { "one each" } else { "shared" }),
                control(
                    "lab moves",
                    "moves",
                    &lab.moves.map_or("by kind".into(), |moves| moves.to_string()),
                ),
                control("lab autopilot", "autopilot", on(self.autopilot.is_some())),
            ],
            Group::Budget => vec![self.stepper("lab budget", ["less budget", "more budget"])],
            Group::Compare if self.comparison.runners.is_empty() => {
                vec![control("lab compare", "start the race", "")]
            }
            Group::Compare => self.table(),
        };
        lines.push(remark(group.advice()));
        lines
    }

    /// A setting that goes both ways: on with its key, and back with Shift.
    fn stepper(&self, action: &str, [on, back]: [&str; 2]) -> Widget {
        let control = |action: &str, label| sidebar::control(&self.shortcuts, action, label, "");
        column([control(action, on), control(&format!("{action} back"), back)]).spacing(3.0)
    }

    fn table(&self) -> Vec<Widget> {
        let Comparison { runners, chosen, .. } = &*self.comparison;
        let line = |(number, (runner, (_, name, colour))): (usize, (&Runner, (_, &str, Color)))| {
            let waiting = if runner.is_searching() { "..." } else { "none" };
            let cost = runner.cost.map_or(waiting.into(), |cost| format!("{cost:.1}"));
            let figures = format!(
                "{cost:>6}{:>7}{:>7.2}",
                runner.expanded(),
                runner.time.as_secs_f64() * 1e3
            );
            let line = [
                swatch(colour),
                small(name, palette::CREAM),
                spring(),
                small(figures, palette::CREAM),
            ];
            row(line).padding(6.0, 0.0).selected(number == *chosen)
        };
        let next =
            if chosen + 1 == METHODS.len() { "end the race" } else { "show the next one's tiles" };
        let head =
            [spring(), small(format!("{:>6}{:>7}{:>7}", "cost", "closed", "ms"), palette::DIM)];
        [sidebar::control(&self.shortcuts, "lab compare", next, ""), row(head).padding(6.0, 0.0)]
            .into_iter()
            .chain(runners.iter().zip(METHODS).enumerate().map(line))
            .collect()
    }
}

fn graph_labels(samples: &Samples) -> Widget {
    let labels = [
        ("search vs budget", format!("peak {:.2}ms", samples.peak(|sample| sample.path_ms))),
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

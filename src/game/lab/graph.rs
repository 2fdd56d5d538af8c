//! Rolling graphs of what the last few seconds cost.

use std::collections::VecDeque;

use bevy::prelude::*;

use super::sidebar::{Group, Open};
use crate::{
    chase::{Budget, ChaseStats},
    game::{
        Mode,
        ui::{
            palette::{self, pixel},
            sidebar,
        },
        view::Canvas,
    },
};

/// Frames on show, one pixel each.
const FRAMES: usize = sidebar::WIDTH as usize - 20;
/// The height of one graph, and of the gap above it for its label, in pixels.
pub const HEIGHT: f32 = 24.0;
pub const LABEL: f32 = 16.0;
/// The budget's line is this far up its graph.
const BUDGET_LINE: f32 = 0.75;
/// Seconds between two pictures.
const INTERVAL: f32 = 0.1;

pub fn plugin(app: &mut App) {
    app.init_resource::<Samples>().add_systems(OnEnter(Mode::Lab), spawn);
}

fn spawn(mut commands: Commands) {
    let node = Node {
        position_type: PositionType::Absolute,
        right: px(10),
        bottom: px(4),
        width: px(FRAMES as f32),
        height: px(4.0 * (HEIGHT + LABEL)),
        ..default()
    };
    let picture = (Canvas::default(), ImageNode::default(), node, GlobalZIndex(1));
    commands.spawn((Graphs, picture, DespawnOnExit(Mode::Lab)));
}

#[derive(Component)]
pub(super) struct Graphs;

/// One frame's figures.
#[derive(Clone, Copy, Default)]
pub struct Sample {
    /// The share of the budget that was used.
    pub share: f32,
    pub path_ms: f32,
    pub frame_ms: f32,
    pub expanded: f32,
    /// Frames that the slowest enemy has waited, or did wait, for a current route.
    pub age: f32,
}

#[derive(Resource, Default)]
pub struct Samples(VecDeque<Sample>);

impl Samples {
    /// The greatest of one figure on show.
    pub fn peak(&self, figure: fn(&Sample) -> f32) -> f32 {
        self.0.iter().map(figure).fold(0.0, f32::max)
    }

    /// The mean of one figure on show.
    pub fn mean(&self, figure: fn(&Sample) -> f32) -> f32 {
        self.0.iter().map(figure).sum::<f32>() / self.0.len().max(1) as f32
    }
}

pub(super) fn record(
    time: Res<Time<Real>>,
    stats: Res<ChaseStats>,
    budget: Res<Budget>,
    mut samples: ResMut<Samples>,
) {
    if samples.0.len() == FRAMES {
        samples.0.pop_front();
    }
    let waits = stats.refreshes.iter().copied().chain(stats.backlog());
    samples.0.push_back(Sample {
        share: budget.share_used(&stats),
        path_ms: stats.time.as_secs_f32() * 1e3,
        frame_ms: time.delta_secs() * 1e3,
        expanded: stats.expanded as f32,
        age: waits.map(|wait| wait.frames).max().unwrap_or(0) as f32,
    });
}

pub(super) fn paint(
    time: Res<Time<Real>>,
    (samples, open): (Res<Samples>, Res<Open>),
    mut canvas: Single<&mut Canvas, With<Graphs>>,
    mut due: Local<f32>,
) {
    if open.0 != Some(Group::Budget) {
        return **canvas = Canvas::default();
    } else if time.elapsed_secs() < *due {
        return;
    }
    *due = time.elapsed_secs() + INTERVAL;
    let graphs: [(fn(&Sample) -> f32, Color); 4] = [
        (|sample| sample.share, palette::SKY),
        (|sample| sample.frame_ms, palette::DIM),
        (|sample| sample.expanded, palette::YELLOW),
        (|sample| sample.age, palette::ORANGE),
    ];
    canvas.cover(Rect::new(0.0, 0.0, FRAMES as f32, 4.0 * (HEIGHT + LABEL)), 1.0);
    for (number, (figure, colour)) in graphs.into_iter().enumerate() {
        let bottom = (number + 1) as f32 * (HEIGHT + LABEL);
        let top = if number == 0 { BUDGET_LINE.recip() } else { samples.peak(figure).max(4.0) };
        let [bar, empty, line] = [colour, palette::SLATE.with_alpha(0.3), Color::WHITE].map(pixel);
        canvas.paint(Rect::new(0.0, bottom - HEIGHT, FRAMES as f32, bottom), |point| {
            let height = bottom - point.y;
            let value = samples.0.get(point.x as usize).map_or(0.0, figure);
            match () {
                () if number == 0 && height.ceil() == HEIGHT * BUDGET_LINE => line,
                () if height.floor() < value / top * HEIGHT => bar,
                () => empty,
            }
        });
    }
}

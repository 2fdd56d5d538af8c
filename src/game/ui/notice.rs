//! A message across the top of the window.

use std::fmt::Display;

use bevy::prelude::*;

use super::{
    palette,
    panel::{Bit, Panel, Row},
    shorten,
};
use crate::{game::Phase, map::printable};

/// Seconds for which news and complaints stay.
const NEWS_TIME: f32 = 2.5;
const COMPLAINT_TIME: f32 = 10.0;

pub fn plugin(app: &mut App) {
    let node = Node {
        position_type: PositionType::Absolute,
        top: px(4),
        margin: UiRect::horizontal(auto()),
        max_width: percent(96),
        justify_self: JustifySelf::Center,
        padding: UiRect::all(px(6)),
        border: UiRect::left(px(4)),
        ..default()
    };
    app.world_mut().spawn((
        Banner,
        Panel::default(),
        node,
        BackgroundColor(palette::INK),
        GlobalZIndex(2),
    ));
    app.init_resource::<Notice>().add_systems(Update, show.in_set(Phase::Interface));
}

#[derive(Component)]
struct Banner;

#[derive(Resource, Default)]
pub struct Notice {
    rows: Vec<Row>,
    colour: Color,
    seconds_left: f32,
}

impl Notice {
    /// Good news, shown briefly.
    pub fn tell(&mut self, news: &str) {
        let rows = vec![Row::of([Bit::text(shorten(&printable(news), 200), palette::CREAM)])];
        *self = Self { rows, colour: palette::TEAL, seconds_left: NEWS_TIME };
    }

    /// An error, shown long enough to read.
    pub fn complain(&mut self, error: &dyn Display) {
        let text = error.to_string();
        let rows = text
            .lines()
            .take(8)
            .map(|line| Row::of([Bit::data(shorten(&printable(line), 400), palette::CREAM)]));
        *self = Self { rows: rows.collect(), colour: palette::CORAL, seconds_left: COMPLAINT_TIME };
    }

    /// Notes in small print.
    pub fn explain(&mut self, notes: &[String]) {
        self.complain(&notes.join("\n"));
        (self.colour, self.seconds_left) = (palette::TEAL, COMPLAINT_TIME / 2.0);
    }

    /// An error, shown until other news replaces it.
    pub fn insist(&mut self, error: &dyn Display) {
        self.complain(error);
        self.seconds_left = f32::INFINITY;
    }
}

fn show(
    time: Res<Time<Real>>,
    mut notice: ResMut<Notice>,
    banner: Single<(&mut Panel, &mut BorderColor), With<Banner>>,
) {
    let (mut panel, mut border) = banner.into_inner();
    notice.seconds_left -= time.delta_secs();
    panel.set_if_neq(Panel(if notice.seconds_left > 0.0 {
        notice.rows.clone()
    } else {
        Vec::new()
    }));
    border.set_if_neq(BorderColor::all(notice.colour));
}

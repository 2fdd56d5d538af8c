//! A message across the top of the window, under any bar that is there.

use std::fmt::Display;

use bevy::prelude::*;

use super::{Inset, Panel, Widget, column, nothing, palette, shorten, small, text};
use crate::{game::input::Failed, map::printable};

/// Seconds for which news and complaints stay.
const NEWS_TIME: f32 = 2.5;
const COMPLAINT_TIME: f32 = 10.0;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Notice>()
        .add_systems(Startup, |mut commands: Commands| {
            commands.spawn((Panel::new(banner), GlobalZIndex(20)));
        })
        .add_observer(|failed: On<Failed>, mut notice: ResMut<Notice>| notice.complain(&failed.0));
}

#[derive(Resource, Default)]
pub struct Notice {
    lines: Vec<Widget>,
    colour: Color,
    seconds_left: f32,
}

impl Notice {
    /// Good news, shown briefly.
    pub fn tell(&mut self, news: &str) {
        let lines = vec![text(shorten(&printable(news), 200), palette::CREAM)];
        *self = Self { lines, colour: palette::TEAL, seconds_left: NEWS_TIME };
    }

    /// An error, shown long enough to read.
    pub fn complain(&mut self, error: &dyn Display) {
        let line = |line| small(shorten(&printable(line), 400), palette::CREAM);
        let error = error.to_string();
        let lines = error.lines().take(8).map(line).collect();
        *self = Self { lines, colour: palette::CORAL, seconds_left: COMPLAINT_TIME };
    }

    /// Notes in small print.
    pub fn explain(&mut self, notes: &[String]) {
        self.complain(&notes.join("\n"));
        self.colour = palette::TEAL;
        self.seconds_left = COMPLAINT_TIME / 2.0;
    }

    /// An error, shown until other news replaces it.
    pub fn insist(&mut self, error: &dyn Display) {
        self.complain(error);
        self.seconds_left = f32::INFINITY;
    }
}

fn banner(time: Res<Time<Real>>, mut notice: ResMut<Notice>, bars: Query<&Inset>) -> Widget {
    notice.seconds_left -= time.delta_secs();
    if notice.seconds_left <= 0.0 || notice.lines.is_empty() {
        return nothing();
    }
    let top = bars.iter().map(|inset| inset.top).fold(0.0, f32::max);
    column(notice.lines.clone())
        .pinned(UiRect { top: px(top + 4.0), ..UiRect::AUTO })
        .padding(12.0, 6.0)
        .background(palette::INK)
        .border(UiRect::left(px(4)), notice.colour)
        .click_through()
        .style(|node| node.max_width = percent(96))
}

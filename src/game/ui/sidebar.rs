//! The strip down the right of the window, which the editor and the lab fill.

use bevy::prelude::*;

use super::{
    palette,
    panel::{Bit, Panel, Row},
};
use crate::game::Mode;

/// In pixels.
pub const WIDTH: f32 = 280.0;

pub fn plugin(app: &mut App) {
    let node = Node {
        position_type: PositionType::Absolute,
        right: px(0),
        width: px(WIDTH),
        height: percent(100),
        padding: UiRect::all(px(4)),
        overflow: Overflow::clip(),
        ..default()
    };
    app.world_mut().spawn((Sidebar, Panel::default(), node, BackgroundColor(palette::INK)));
    for mode in [Mode::Edit, Mode::Lab] {
        app.add_systems(OnExit(mode), |mut panel: Single<&mut Panel, With<Sidebar>>| {
            panel.0.clear()
        });
    }
}

#[derive(Component)]
pub struct Sidebar;

/// A key, what it does, and how that stands.
pub fn control(key: &str, label: &str, value: impl Into<String>) -> Row {
    Row::of([
        Bit::data(format!("{key:<2}"), palette::GOLD),
        Bit::data(label, palette::CREAM),
        Bit::Spring,
        Bit::data(value, palette::TEAL),
    ])
}

/// A line of small print.
pub fn remark(text: impl Into<String>) -> Row {
    Row::of([Bit::data(text, palette::DIM)])
}

//! Widgets that are placed by their middles, to draw with.

use bevy::prelude::*;

use crate::game::ui::{Widget, centred, palette, small};

/// A box with its middle at a point of its parent, and its children in its middle.
pub fn at(middle: Vec2, size: Vec2, children: impl IntoIterator<Item = Widget>) -> Widget {
    place(centred(children), middle, size)
}

pub fn place(widget: Widget, middle: Vec2, size: Vec2) -> Widget {
    let corner = middle - size / 2.0;
    widget.size(size.x, size.y).pinned(UiRect {
        left: px(corner.x),
        top: px(corner.y),
        ..UiRect::AUTO
    })
}

/// Widgets that are drawn together, over those before them.
pub fn layer(children: impl IntoIterator<Item = Widget>) -> Widget {
    at(Vec2::ZERO, Vec2::ZERO, children)
}

pub fn rounded(widget: Widget, radius: f32) -> Widget {
    widget.style(|node| node.border_radius = BorderRadius::all(px(radius)))
}

pub fn line(from: Vec2, to: Vec2, width: f32, colour: Color) -> Widget {
    let size = Vec2::new(from.distance(to) + width, width);
    rounded(at(from.midpoint(to), size, []), width)
        .background(colour)
        .turned((to - from).to_angle())
}

/// A word on a plate.
pub fn tag(word: &str, colour: Color) -> Widget {
    rounded(centred([small(word, palette::INK)]).padding(2.0, 0.0).background(colour), 4.0)
}

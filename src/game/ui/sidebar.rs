//! A strip down the right of the window, and the lines that go in it.

use bevy::prelude::*;

use super::{Inset, Widget, button_with, column, palette, small, spring};
use crate::game::input::{Shortcuts, perform};

/// In pixels.
pub const WIDTH: f32 = 280.0;
/// Goes with a panel that shows a [`sidebar`].
pub const INSET: Inset = Inset { top: 0.0, right: WIDTH, bottom: 0.0, left: 0.0 };

pub fn sidebar(children: impl IntoIterator<Item = Widget>) -> Widget {
    column(children)
        .pinned(UiRect { left: auto(), ..UiRect::ZERO })
        .width(WIDTH)
        .padding(4.0, 4.0)
        .background(palette::INK)
        .style(|node| node.overflow = Overflow::clip())
}

/// A button for the action with this name: its key, a label, and how that stands.
pub fn control(shortcuts: &Shortcuts, name: &str, label: &str, value: impl Into<String>) -> Widget {
    let line = [
        small(format!("{:<2}", shortcuts.key(name)), palette::GOLD),
        small(label, palette::CREAM),
        spring(),
        small(value, palette::TEAL),
    ];
    button_with(label, line, perform(name))
        .style(|node| node.border = UiRect::horizontal(px(2)))
        .padding(4.0, 0.0)
}

/// A line of small print.
pub fn remark(text: impl Into<String>) -> Widget {
    column([small(text, palette::DIM)]).padding(6.0, 0.0)
}

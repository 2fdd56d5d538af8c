//! The buttons along the top of the editor.

use bevy::prelude::*;

use crate::game::{
    input::perform,
    paint::History,
    session::Edits,
    ui::{Widget, button_with, gap, palette, row, spring, text},
    view::Cursor,
};

/// In pixels.
pub const HEIGHT: f32 = 36.0;

pub(super) fn describe(history: Res<History>, edits: Res<Edits>) -> Widget {
    let coloured = |label, action, colour| {
        button_with(label, [text(label, colour)], perform(action)).padding(5.0, 0.0)
    };
    let plain = |label, action| coloured(label, action, palette::CREAM);
    let when = |label, action, possible: bool| {
        coloured(label, action, if possible { palette::CREAM } else { palette::SLATE })
            .disabled(!possible)
    };
    // The action would first let go of a selection.
    let menu = |mut commands: Commands, mut cursor: ResMut<Cursor>| {
        cursor.is_carrying = false;
        commands.queue(perform("pause"));
    };
    row([
        button_with("Menu", [text("Menu", palette::CREAM)], menu).padding(5.0, 0.0),
        plain("New", "new"),
        plain("Open", "my levels"),
        coloured("Save", "save", if edits.unsaved { palette::GOLD } else { palette::CREAM }),
        plain("Share", "share"),
        gap(10.0),
        when("Undo", "undo", history.can_undo()),
        when("Redo", "redo", history.can_redo()),
        gap(10.0),
        plain("Level", "level settings"),
        plain("Size", "resize"),
        spring(),
        plain("Help", "help"),
        plain("Play from…", "play from"),
        coloured("Play", "play", palette::TEAL).padding(16.0, 0.0).background(palette::SHADE),
    ])
    .spacing(0.0)
    .pinned(UiRect { bottom: auto(), ..UiRect::ZERO })
    .padding(4.0, 0.0)
    .background(palette::INK)
    .style(|node| node.height = px(HEIGHT))
}

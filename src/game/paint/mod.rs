//! Brushes and undo. A feature takes up a [`Brush`], and drags of the cursor then paint the level.

mod brush;
mod history;
mod shapes;

use bevy::prelude::*;
pub use brush::{Brush, Mirror, Tool};
pub use history::{History, adjust, begin_step, paint, redo, replace, undo};
pub use shapes::line;

use super::{
    GameSystems, Mode,
    input::{InputApp, Shortcut},
    session::Opened,
    view::Cursor,
};

pub fn plugin(app: &mut App) {
    let shortcut =
        |name, help, keys| Shortcut::new(name, help).keys(keys).in_modes(Cursor::MODES).repeating();
    let has_cursor = |mode: Res<State<Mode>>| Cursor::MODES.contains(&mode);
    app.init_resource::<Brush>()
        .init_resource::<History>()
        .add_action(shortcut("undo", "Undo", "Ctrl+z"), undo)
        .add_action(shortcut("redo", "Redo", "Ctrl+y Ctrl+Shift+z"), redo)
        .add_systems(PreUpdate, brush::paint.in_set(GameSystems::Paint))
        .add_systems(Update, brush::draw.run_if(has_cursor).in_set(GameSystems::Brush))
        .add_observer(|_: On<Opened>, mut history: ResMut<History>| *history = default())
        .add_observer(history::record_reload);
}

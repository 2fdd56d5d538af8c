//! What the cursor does, and with which symbol.

use bevy::prelude::*;

use super::{selection::Selection, shortcut, testing};
use crate::{
    game::{
        Mode,
        input::InputApp,
        paint::{self, Brush, Mirror},
        view::{Cursor, Gesture},
    },
    map::Symbol,
    sim::Level,
};

/// The tools, each with its name and its key.
pub const TOOLS: [(Tool, &str, &str); 7] = [
    (Tool::Paint(paint::Tool::Pencil), "pencil", "p"),
    (Tool::Paint(paint::Tool::Line), "line", "l"),
    (Tool::Paint(paint::Tool::Rectangle), "rectangle", "r"),
    (Tool::Paint(paint::Tool::Block), "block", "b"),
    (Tool::Paint(paint::Tool::Fill), "fill", "f"),
    (Tool::Select, "select", "c"),
    (Tool::Eyedropper, "eyedropper", "i"),
];

pub(super) fn plugin(app: &mut App) {
    for symbol in Symbol::ALL {
        let pick = move |mut editor: ResMut<Editor>| editor.pick(symbol);
        app.add_action(shortcut(&brush_action(symbol), "", &keys_of(symbol)), pick);
    }
    for (name, keys, step) in
        [("previous", "PageUp", Symbol::ALL.len() - 1), ("next", "PageDown", 1)]
    {
        let page = move |mut editor: ResMut<Editor>| {
            let at = Symbol::ALL.iter().position(|&other| other == editor.symbol).unwrap_or(0);
            editor.pick(Symbol::ALL[(at + step) % Symbol::ALL.len()]);
        };
        app.add_action(shortcut(&format!("{name} brush"), "Another brush", keys).repeating(), page);
    }
    for (tool, name, key) in TOOLS {
        let choose = move |mut editor: ResMut<Editor>, cursor: Res<Cursor>, level: Res<Level>| {
            // The keyboard has put the cursor there already.
            if tool == Tool::Eyedropper && cursor.by_keys {
                return editor.pick(level.map().get(cursor.tile()));
            }
            editor.choose(tool);
        };
        app.add_action(shortcut(&format!("{name} tool"), "Tools", key), choose);
    }
    let mirror = |mut editor: ResMut<Editor>| {
        let Mirror { left_right, top_bottom } = editor.mirror;
        editor.mirror = Mirror { left_right: !left_right, top_bottom: top_bottom != left_right };
    };
    app.init_resource::<Editor>()
        .add_action(shortcut("mirror", "Mirror the strokes", "w"), mirror)
        .add_systems(OnExit(Mode::Edit), |mut brush: ResMut<Brush>| *brush = default());
}

pub fn brush_action(symbol: Symbol) -> String {
    format!("{} brush", symbol.name())
}

/// A symbol's key is its character, with Shift where the plain key has other work.
fn keys_of(symbol: Symbol) -> String {
    match symbol.glyph().to_ascii_lowercase() {
        '.' => ". o".into(),
        '#' => "# x".into(),
        '=' => "Shift+b".into(),
        key if "bcfhijlprtvw".contains(key) => format!("Shift+{key}"),
        key => key.into(),
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Tool {
    Paint(paint::Tool),
    Select,
    /// Takes the symbol that is clicked, and goes back to painting.
    Eyedropper,
    /// Plays from the tile that is clicked.
    PlayFrom,
}

#[derive(Resource)]
pub struct Editor {
    pub tool: Tool,
    pub symbol: Symbol,
    pub mirror: Mirror,
    /// The tool to go back to for painting.
    painter: paint::Tool,
}

impl Default for Editor {
    fn default() -> Self {
        let painter = paint::Tool::Pencil;
        Self { tool: Tool::Paint(painter), symbol: Symbol::Wall, mirror: default(), painter }
    }
}

impl Editor {
    pub(super) fn choose(&mut self, tool: Tool) {
        self.tool = tool;
        if let Tool::Paint(painter) = tool {
            self.painter = painter;
        }
    }

    fn pick(&mut self, symbol: Symbol) {
        self.symbol = symbol;
        self.tool = Tool::Paint(self.painter);
    }
}

/// The tools that act once do so when the button is let go, so that the same click does not paint.
pub(super) fn follow_gestures(
    mut commands: Commands,
    (cursor, level): (Res<Cursor>, Res<Level>),
    mut gestures: MessageReader<Gesture>,
    mut editor: ResMut<Editor>,
) {
    for gesture in gestures.read() {
        let symbol = match (editor.tool, gesture) {
            (Tool::Eyedropper, Gesture::End) => level.map().get(cursor.tile()),
            (Tool::PlayFrom, Gesture::End) => {
                commands.queue(testing::play_from_cursor());
                editor.symbol
            }
            (Tool::Eyedropper | Tool::PlayFrom, Gesture::Cancel) => editor.symbol,
            _ => continue,
        };
        editor.pick(symbol);
    }
}

pub(super) fn take_up_brush(
    (editor, selection): (Res<Editor>, Res<Selection>),
    (mut brush, mut cursor): (ResMut<Brush>, ResMut<Cursor>),
) {
    let painter = if let Tool::Paint(painter) = editor.tool { Some(painter) } else { None };
    brush.take_up(painter.map(|painter| (painter, editor.symbol)));
    brush.mirror = editor.mirror;
    cursor.is_carrying =
        selection.exists() || matches!(editor.tool, Tool::Eyedropper | Tool::PlayFrom);
}

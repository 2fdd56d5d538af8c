//! The editor. It paints straight onto the running level, so the chase adapts as it goes.

mod sidebar;

use bevy::prelude::*;

use super::{
    GameSystems, InMode, Mode, Slot,
    input::{InputApp, Shortcut},
    paint::{self, Brush, Tool},
    session::{self, Pace, Session},
    ui::{self, Menu, UiApp, Widget, button, card, field, palette},
    view::{Batch, View, symbol_cell},
};
use crate::{
    chase::{ChaseGrid, centre_of},
    map::Symbol,
    sim::Level,
};

pub fn plugin(app: &mut App) {
    for symbol in Symbol::ALL {
        let key = symbol.glyph().to_ascii_lowercase().to_string();
        let keys = if "bfhlprtv=".contains(&key) { "" } else { &key };
        let pick = move |mut editor: ResMut<Editor>| editor.symbol = symbol;
        app.add_action(shortcut(&format!("{} brush", symbol.name()), "", keys), pick);
    }
    for tool in Tool::ALL {
        let pick = move |mut editor: ResMut<Editor>| editor.tool = tool;
        app.add_action(
            shortcut(&format!("{} tool", tool.name()), "", &tool.key().to_string()),
            pick,
        );
    }
    let edit = Shortcut::new("edit", "Edit this map").keys("Tab").on_pages(&["result"]);
    let test = |mut commands: Commands, session: Res<Session>| {
        commands.queue(session::switching(session.mode_before));
    };
    let run = |mut editor: ResMut<Editor>| editor.chase_runs = !editor.chase_runs;
    let entry = |mode: Res<State<Mode>>| {
        let entry = button("Edit this map", session::switching(Mode::Edit));
        Vec::from_iter((!matches!(**mode, Mode::Edit | Mode::Learn)).then_some(entry))
    };
    app.insert_resource(Editor {
        tool: Tool::Pen,
        symbol: Symbol::Wall,
        chase_runs: false,
        size: String::new(),
    })
    .add_plugins(sidebar::plugin)
    .add_action(
        edit.in_modes(&[Mode::Play, Mode::Swarm, Mode::Lab]),
        session::switching(Mode::Edit),
    )
    .add_action(shortcut("test", "Play", "Tab"), test)
    .add_action(shortcut("run chase", "Let the chase run", "t"), run)
    .add_action(shortcut("new", "New map", "Ctrl+n"), session::opening_usual(Mode::Edit))
    .add_action(shortcut("resize", "Resize", "Ctrl+r"), ui::show("resize", resize_page))
    .add_entries(Slot::Title, 40, || vec![button("Editor", session::opening_usual(Mode::Edit))])
    .add_entries(Slot::Pause, 40, entry)
    .add_entries(Slot::Result, 10, entry)
    .add_systems(OnEnter(Mode::Edit), apply)
    .add_systems(OnExit(Mode::Edit), |mut brush: ResMut<Brush>, mut pace: ResMut<Pace>| {
        brush.take_up(None);
        pace.set("editor", 1.0);
    })
    .add_systems(PreUpdate, apply.in_set(GameSystems::Input).in_set(InMode(Mode::Edit)))
    .add_systems(Update, draw_symbols.in_set(GameSystems::Markers).in_set(InMode(Mode::Edit)));
}

/// An action of the editor.
fn shortcut(name: &str, help: &str, keys: &str) -> Shortcut {
    Shortcut::new(name, help).keys(keys).in_modes(&[Mode::Edit])
}

#[derive(Resource)]
struct Editor {
    tool: Tool,
    symbol: Symbol,
    /// Whether the enemies run while the map is being edited.
    chase_runs: bool,
    /// The size that is being typed.
    size: String,
}

fn apply(
    editor: Res<Editor>,
    (mut brush, mut pace, mut session): (ResMut<Brush>, ResMut<Pace>, ResMut<Session>),
) {
    brush.take_up(Some((editor.tool, editor.symbol)));
    pace.set("editor", f32::from(editor.chase_runs));
    if editor.chase_runs {
        session.disqualify("the chase ran in the editor");
    }
}

fn resize_page(editor: Res<Editor>) -> Widget {
    let typed = editor.size.clone();
    let resize = move |world: &mut World| -> Result {
        let mut numbers = typed.split(|letter: char| !letter.is_ascii_digit()).flat_map(str::parse);
        let map = world.resource::<Level>().map();
        let width = numbers.next().unwrap_or(map.width());
        let height = numbers.next().unwrap_or(map.height());
        paint::replace(world, map.resize(width, height, default())?.map);
        world.resource_mut::<Menu>().close("resize");
        Ok(())
    };
    let typing = |In(typed), mut editor: ResMut<Editor>| editor.size = typed;
    let size = field("Size", &editor.size, typing).on_submit(resize.clone());
    card(
        "Width × height",
        palette::CREAM,
        [size, button("Resize", resize), button("Cancel", ui::back)],
    )
}

/// Ghosts of what the map holds, since its enemies may have left and its gems been taken.
fn draw_symbols(
    view: Res<View>,
    grid: Res<ChaseGrid>,
    level: Res<Level>,
    mut batch: ResMut<Batch>,
) {
    batch.outline(grid.bounds(), 1.0 / view.scale, palette::DIM);
    for tile in view.tiles(&grid).take_while(|_| !view.is_far()) {
        let symbol = level.map().get(tile);
        if let Some(cell) = symbol_cell(symbol).filter(|_| symbol != Symbol::Door) {
            let alpha = if symbol == Symbol::Start { 1.0 } else { 0.35 };
            batch.tinted(cell, centre_of(tile), 1.0, Color::WHITE.with_alpha(alpha));
        }
    }
}

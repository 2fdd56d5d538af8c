//! The map as it was made, in place of the live round, and the lines that guide the hand.

use bevy::prelude::*;

use super::{Editor, shortcut, testing::Chase};
use crate::{
    chase::{Body, ChaseGrid, centre_of},
    game::{
        GameSystems, Mode,
        assets::Cell,
        input::InputApp,
        session::Edits,
        ui::palette,
        view::{Batch, Canvas, Cursor, Layer, View, symbol_cell},
    },
    map::{EnemyKind, Symbol},
    nav::Tile,
    sim::{Enemy, Level, Player, Round},
};

/// The grid is left out when a tile is fewer pixels wide than this.
const SMALLEST_GRID: f32 = 8.0;
/// The side of a piece's dot from afar, in pixels.
const DOT: f32 = 2.0;

/// How far along a door, a gate or a bridge its ends are looked for, in tiles.
const LONGEST_RUN: i32 = 16;

pub(super) fn plugin(app: &mut App) {
    let is_live = |mode: Res<State<Mode>>, chase: Res<Chase>| **mode != Mode::Edit || chase.runs;
    let live = (GameSystems::Props, GameSystems::Horde, GameSystems::Player);
    let grid = |mut guides: ResMut<Guides>| guides.grid = !guides.grid;
    let routes = |mut guides: ResMut<Guides>| guides.routes = !guides.routes;
    app.insert_resource(Guides { grid: true, routes: true })
        .add_action(shortcut("show routes", "Routes, grid", "1"), routes)
        .add_action(shortcut("show grid", "Routes, grid", "2"), grid)
        .configure_sets(Update, live.run_if(is_live))
        .add_systems(OnEnter(Mode::Edit), |mut commands: Commands| {
            commands.spawn((Dots(None), Canvas::on_map(Layer::Dots), DespawnOnExit(Mode::Edit)));
        });
}

#[derive(Resource)]
pub struct Guides {
    pub grid: bool,
    pub routes: bool,
}

/// The pieces from afar, with the revision of the map and the size of dot that they are drawn for.
#[derive(Component)]
pub(super) struct Dots(Option<(u64, f32)>);

/// Draws a piece. What is `beside` it turns a door, a gate or a bridge the right way.
pub fn draw_symbol(batch: &mut Batch, symbol: Symbol, tile: Tile, beside: impl Fn(Tile) -> Symbol) {
    let Some(cell) = symbol_cell(symbol) else { return };
    let row = |dx| (1..LONGEST_RUN).map(move |steps| tile.offset(dx * steps, 0)).map(&beside);
    let between = |flank| [-1, 1].map(|dx| row(dx).find(|&it| it != symbol)) == [Some(flank); 2];
    let cell = match symbol {
        Symbol::Door if !between(Symbol::Wall) => Cell::DOOR_ALONG.frame(2),
        Symbol::Gate if !between(Symbol::Wall) => Cell::GATE_ALONG.frame(2),
        Symbol::Bridge if between(Symbol::Chasm) => Cell::BRIDGE_NORTH_SOUTH,
        Symbol::Enemy(EnemyKind::Sleeper) => Cell::ASLEEP,
        _ => cell,
    };
    batch.tinted(cell, centre_of(tile), cell.side(), Color::WHITE);
}

pub(super) fn pieces(
    (view, grid, level): (Res<View>, Res<ChaseGrid>, Res<Level>),
    (chase, edits, round, cursor): (Res<Chase>, Res<Edits>, Res<Round>, Res<Cursor>),
    player: Single<&Body, With<Player>>,
    enemies: Query<(&Enemy, &Body)>,
    dots: Single<(&mut Dots, &mut Canvas)>,
    mut batch: ResMut<Batch>,
) {
    let (map, (mut dots, mut canvas)) = (level.map(), dots.into_inner());
    let side = (DOT / view.scale).ceil();
    let wanted = (view.is_far() && !chase.runs).then_some((edits.revision, side));
    // This reads the whole map, so it waits for the end of a stroke.
    if edits.is_settled()
        && !cursor.is_dragging()
        && std::mem::replace(&mut dots.0, wanted) != wanted
    {
        canvas.cover(if wanted.is_some() { grid.bounds() } else { default() }, side);
        let [threat, other] = [palette::CORAL, palette::GOLD].map(palette::pixel);
        let pieces = map.symbols().take_while(|_| wanted.is_some());
        for (tile, symbol) in pieces.filter(|(_, symbol)| !symbol.is_terrain()) {
            canvas.plot(centre_of(tile), if symbol.is_threat() { threat } else { other });
        }
    }
    if view.is_far() {
        return;
    }
    for tile in view.tiles(&grid).filter(|&tile| !chase.runs || map.get(tile) == Symbol::Start) {
        draw_symbol(&mut batch, map.get(tile), tile, |tile| map.get(tile));
    }
    // Where the round would carry on from.
    if round.seconds > 0.0 && round.outcome.is_none() && !chase.runs {
        batch.tinted(Cell::PLAYER, player.position, 1.0, Color::WHITE.with_alpha(0.3));
    }
    // With none drawn, every enemy is a random one. They show as ghosts, which cannot be erased.
    if map.threats() == 0 && !chase.runs {
        for (enemy, body) in enemies.iter().filter(|(_, body)| view.area().contains(body.position))
        {
            if let Some(cell) = symbol_cell(Symbol::Enemy(enemy.kind)) {
                batch.tinted(cell, body.position, 1.0, Color::WHITE.with_alpha(0.3));
            }
        }
    }
}

pub(super) fn guides(
    (view, grid, guides, editor): (Res<View>, Res<ChaseGrid>, Res<Guides>, Res<Editor>),
    mut batch: ResMut<Batch>,
) {
    let (whole, pixel) = (grid.bounds(), view.scale.recip());
    let seen = view.area().intersect(whole);
    let column = |x| [Vec2::new(x, seen.min.y), Vec2::new(x, seen.max.y)];
    let row = |y| [Vec2::new(seen.min.x, y), Vec2::new(seen.max.x, y)];
    if guides.grid && view.scale >= SMALLEST_GRID {
        let columns = (seen.min.x.ceil() as i32..=seen.max.x as i32).map(|x| column(x as f32));
        let rows = (seen.min.y.ceil() as i32..=seen.max.y as i32).map(|y| row(y as f32));
        for [from, to] in columns.chain(rows) {
            batch.line(from, to, pixel, Color::WHITE.with_alpha(0.06));
        }
    }
    let axes = [
        editor.mirror.left_right.then(|| column(whole.center().x)),
        editor.mirror.top_bottom.then(|| row(whole.center().y)),
    ];
    for [from, to] in axes.into_iter().flatten() {
        batch.line(from, to, 2.0 * pixel, palette::TEAL.with_alpha(0.5));
    }
    batch.outline(whole, pixel, palette::DIM);
}

//! What is cut off, what the level still lacks, and the way that the enemies would come.
//!
//! The searches run off the main thread, on a copy of the map, so that a large one costs no frame.

use std::collections::HashSet;

use bevy::{
    prelude::*,
    tasks::{AsyncComputeTaskPool, Task, futures::check_ready},
};

use super::drawing::Guides;
use crate::{
    chase::centre_of,
    game::{
        assets::Cell,
        input::capitalised,
        session::{Edits, Opened},
        storage::page::IN_BROWSER,
        ui::palette,
        view::{Batch, Cursor, View},
    },
    map::{self, Aim, EnemyKind, Map, Symbol},
    nav::{Field, Tile},
    sim::{self, Level},
};

/// The most enemies of each kind whose routes are shown, and the most steps of them all.
const MOST_ROUTES: usize = 200;
const MOST_STEPS: usize = 10_000;
/// The most rings that are drawn.
const MOST_RINGS: usize = 2000;
/// A browser has one thread, so a map with more tiles than this is checked only between strokes.
const MOST_TILES_MID_STROKE: u32 = 40_000;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Checks>()
        .add_observer(|_: On<Opened>, mut checks: ResMut<Checks>| *checks = default());
}

#[derive(Resource, Default)]
pub struct Checks {
    pub found: Findings,
    /// The revision of the map that was last handed to a check.
    asked: Option<u64>,
    running: Option<Task<Findings>>,
}

impl Checks {
    /// Whether the findings are for the map as it is.
    pub fn is_current(&self, edits: &Edits) -> bool {
        self.running.is_none() && self.asked == Some(edits.revision)
    }
}

#[derive(Default)]
pub struct Findings {
    /// Whether a check has ended, and found nothing wrong.
    pub is_sound: bool,
    /// A sentence for each thing that is wrong or missing.
    pub problems: Vec<String>,
    pub cut_off: Vec<Tile>,
    /// Each step of the enemies' routes to the start, once.
    pub routes: Vec<[Tile; 2]>,
}

impl Findings {
    fn of(map: &Map) -> Self {
        let Some(start) = map.start_or_default() else {
            return Self { problems: vec!["There is no floor.".into()], ..default() };
        };
        let mut cut_off = map::cut_off(map, start);
        let mut problems = lacks(map);
        for symbol in Symbol::ALL {
            match cut_off.iter().filter(|&&tile| map.get(tile) == symbol).count() {
                0 => {}
                1 => problems.push(format!("1 {} is cut off.", symbol.name())),
                count => problems.push(format!("{count} {}s are cut off.", symbol.name())),
            }
        }
        cut_off.truncate(MOST_RINGS);
        Self { is_sound: problems.is_empty(), problems, cut_off, routes: routes(map, start) }
    }
}

fn lacks(map: &Map) -> Vec<String> {
    let has_no_exit = map.header.aim == Aim::Escape && map.count(Symbol::Exit) == 0;
    let start = (map.count(Symbol::Start) == 0).then_some("there is no start");
    let exit = has_no_exit.then_some("there is no exit, so it cannot be won");
    let notes = start.into_iter().chain(exit).chain(map::lacks(map));
    notes.map(|note| capitalised(note) + ".").collect()
}

fn routes(map: &Map, start: Tile) -> Vec<[Tile; 2]> {
    let (grid, mut steps) = (map.grid(), Vec::new());
    for kind in EnemyKind::ALL {
        let symbols = [Symbol::Enemy(kind), Symbol::Nest];
        let symbols = &symbols[..if kind == EnemyKind::Hunter { 2 } else { 1 }];
        if symbols.iter().all(|&symbol| map.count(symbol) == 0) {
            continue;
        }
        let homes = map.symbols().filter(|(_, symbol)| symbols.contains(symbol));
        // A search names a large body by its top left tile, and a map by its middle one.
        let profile = sim::profile_of(kind);
        let half = (i32::from(profile.size()) - 1) / 2;
        let corners = homes.take(MOST_ROUTES).map(|(tile, _)| tile.offset(-half, -half));
        let homes =
            Vec::from_iter(corners.filter_map(|tile| grid.terrain(profile).nearest_open(tile)));
        let (mut field, mut traced) = (Field::new(profile), HashSet::new());
        field.advance(&grid, start, &homes, &mut { u32::MAX });
        for home in homes {
            // Where routes merge, the rest has been traced already.
            let route = field.route(&grid, home);
            let pairs =
                route.skip(1).scan(home, |from, to| Some([std::mem::replace(from, to), to]));
            let fresh = pairs.take_while(|&[from, _]| traced.insert(from));
            steps.extend(
                fresh
                    .map(|step| step.map(|tile| tile.offset(half, half)))
                    .take(MOST_STEPS - steps.len()),
            );
        }
    }
    steps
}

pub(super) fn run(
    (level, edits, cursor): (Res<Level>, Res<Edits>, Res<Cursor>),
    mut checks: ResMut<Checks>,
) {
    if let Some(found) = checks.running.as_mut().and_then(check_ready) {
        checks.found = found;
        checks.running = None;
    }
    let map = level.map();
    let would_stall = IN_BROWSER && map.width() * map.height() > MOST_TILES_MID_STROKE;
    let waits =
        checks.running.is_some() || !edits.is_settled() || would_stall && cursor.is_dragging();
    if !waits && checks.asked.replace(edits.revision) != Some(edits.revision) {
        let map = map.clone();
        checks.running = Some(AsyncComputeTaskPool::get().spawn(async move { Findings::of(&map) }));
    }
}

pub(super) fn draw(
    (view, checks, guides): (Res<View>, Res<Checks>, Res<Guides>),
    mut batch: ResMut<Batch>,
) {
    let (area, pixel) = (view.area().inflate(1.0), view.scale.recip());
    let steps = checks.found.routes.iter().map(|step| step.map(centre_of));
    for [from, to] in steps.filter(|&[from, _]| guides.routes && area.contains(from)) {
        batch.line(from, to, 2.0 * pixel, palette::CORAL.with_alpha(0.45));
    }
    for centre in checks.found.cut_off.iter().map(|&tile| centre_of(tile)) {
        let size = (24.0 * pixel).max(1.7);
        batch.tinted(Cell::RING, centre, size + 5.0 * pixel, palette::INK);
        batch.tinted(Cell::RING, centre, size, palette::YELLOW);
    }
}

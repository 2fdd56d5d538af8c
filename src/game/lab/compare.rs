//! Four settings of the one search loop, racing between two points that can be dragged.

use std::time::Duration;

use bevy::{platform::time::Instant, prelude::*};

use super::{
    Lab, Reset, Tempo,
    overlays::{Overlay, Overlays},
    shortcut,
};
use crate::{
    chase::{Body, Budget, ChaseGrid, centre_of},
    game::{
        GameSystems, Mode,
        assets::Cell,
        input::InputApp,
        ui::palette,
        view::{Batch, Gesture, View},
    },
    map::WALKER,
    nav::{Grid, Method, Moves, Progress, Revision, Router, Tile},
    sim::Player,
};

/// The contestants, with the name and the colour of each.
pub const METHODS: [(Method, &str, Color); 4] = [
    (Method::AStar, "A*", palette::SKY),
    (Method::Dijkstra, "Dijkstra", Color::WHITE),
    (Method::Greedy, "greedy", palette::VERMILION),
    (Method::Tuned, "tuned", palette::YELLOW),
];
/// Steps between two looks at the clock.
const SLICE: u32 = 256;
/// A press this near an end takes hold of it, in tiles.
const GRIP: f32 = 1.5;

pub fn plugin(app: &mut App) {
    app.init_resource::<Comparison>()
        .add_action(shortcut("lab compare", "Compare four searches", "c"), next_method)
        .configure_sets(Update, GameSystems::Horde.run_if(is_off.or_else(not(in_state(Mode::Lab)))))
        .add_observer(|_: On<Reset>, mut comparison: ResMut<Comparison>| *comparison = default());
}

/// The horde would cover the searches, so it is not drawn while they race.
fn is_off(comparison: Res<Comparison>) -> bool {
    comparison.runners.is_empty()
}

/// One method's attempt.
pub struct Runner {
    router: Router,
    progress: Progress,
    /// The router's count of expansions when this attempt began.
    expanded_before: u64,
    pub time: Duration,
    pub cost: Option<f64>,
}

impl Runner {
    fn new(method: Method) -> Self {
        let router = Router::with_method(Moves::Eight, method);
        Self {
            router,
            progress: Progress::NoRoute,
            expanded_before: 0,
            time: Duration::ZERO,
            cost: None,
        }
    }

    fn start(&mut self, grid: &Grid, moves: Moves, [from, to]: [Tile; 2]) {
        self.router.set_profile(WALKER.with_moves(moves));
        self.progress =
            self.router.start(grid, from, to).map_or(Progress::NoRoute, |()| Progress::Searching);
        (self.expanded_before, self.time, self.cost) =
            (self.router.expanded(), Duration::ZERO, None);
    }

    /// Searches for as many steps as the budget has, or for a quarter of its time.
    fn run(&mut self, grid: &Grid, budget: Budget) {
        let started = Instant::now();
        while self.is_searching() {
            let mut steps = if let Budget::Steps(steps) = budget { steps } else { SLICE };
            self.progress = self.router.advance(grid, &mut steps);
            let spent = started.elapsed();
            if !self.is_searching() || !matches!(budget, Budget::Time(time) if spent < time / 4) {
                self.time += spent;
                self.cost =
                    (self.progress == Progress::Found).then(|| self.router.route().cost(grid));
                return;
            }
        }
    }

    /// Searches until it has expanded one more node, or has finished.
    fn step(&mut self, grid: &Grid) {
        let before = self.expanded();
        while self.is_searching() && self.expanded() == before {
            self.run(grid, Budget::Steps(1));
        }
    }

    pub fn is_searching(&self) -> bool {
        self.progress == Progress::Searching
    }

    pub fn expanded(&self) -> u64 {
        self.router.expanded() - self.expanded_before
    }
}

#[derive(Resource, Default)]
pub struct Comparison {
    /// One for each of [`METHODS`], or none while the comparison is off.
    pub runners: Vec<Runner>,
    /// Whose tiles the overlays show.
    pub chosen: usize,
    ends: [Tile; 2],
    held: Option<usize>,
    /// Whether the runners wait for each press of the key that steps the searches.
    pub stepping: bool,
    asked: Option<([Tile; 2], Moves, Revision)>,
}

impl Comparison {
    pub fn shown(&self) -> Option<&Router> {
        self.runners.get(self.chosen).map(|runner| &runner.router)
    }

    /// Whether the search that is shown has more to do, if there is one.
    pub fn is_searching(&self) -> Option<bool> {
        self.runners.get(self.chosen).map(Runner::is_searching)
    }

    pub fn restart(&mut self) {
        self.asked = None;
    }

    /// Which end a press at `point` takes hold of.
    pub fn handle_at(&self, point: Vec2) -> Option<usize> {
        let distance = |&end: &usize| centre_of(self.ends[end]).distance(point);
        let near = (0..2).filter(|end| !self.runners.is_empty() && distance(end) < GRIP);
        near.min_by(|a, b| distance(a).total_cmp(&distance(b)))
    }
}

fn next_method(
    (grid, view): (Res<ChaseGrid>, Res<View>),
    player: Single<&Body, With<Player>>,
    mut comparison: ResMut<Comparison>,
    mut overlays: ResMut<Overlays>,
) {
    if comparison.runners.is_empty() {
        overlays.show(Overlay::Search);
        let area = view.clear_area().intersect(grid.bounds());
        let near = |share: Vec2| {
            grid.terrain(WALKER)
                .nearest_open(crate::chase::tile_at(area.min + area.size() * share))
                .unwrap_or(player.tile())
        };
        let runners = METHODS.map(|(method, ..)| Runner::new(method)).into();
        *comparison = Comparison {
            runners,
            ends: [near(Vec2::new(0.15, 0.75)), near(Vec2::new(0.85, 0.25))],
            ..default()
        };
    } else {
        // Round the methods, and then off.
        comparison.chosen += 1;
        comparison.asked = None;
        if comparison.chosen == METHODS.len() {
            *comparison = default();
        }
    }
}

pub(super) fn arrange(
    (grid, lab): (Res<ChaseGrid>, Res<Lab>),
    mut gestures: MessageReader<Gesture>,
    mut comparison: ResMut<Comparison>,
) {
    // The map may have been painted over an end, or cut short of it.
    let terrain = grid.terrain(WALKER);
    for end in &mut comparison.ends {
        *end = terrain.nearest_open(*end).unwrap_or(*end);
    }
    for gesture in gestures.read() {
        match (*gesture, comparison.held) {
            (Gesture::Begin { at, .. }, _) if lab.hand.is_none() => {
                comparison.held = comparison.handle_at(at)
            }
            (Gesture::Drag(tile), Some(end)) if terrain.is_open(tile) => {
                comparison.ends[end] = tile
            }
            (Gesture::End | Gesture::Cancel, _) => comparison.held = None,
            _ => {}
        }
    }
    let question @ (ends, moves, _) =
        (comparison.ends, lab.moves.unwrap_or_default(), grid.revision());
    if comparison.asked.replace(question) != Some(question) {
        comparison.runners.iter_mut().for_each(|runner| runner.start(&grid, moves, ends));
    }
}

pub(super) fn race(
    grid: Res<ChaseGrid>,
    budget: Res<Budget>,
    tempo: Res<Tempo>,
    mut comparison: ResMut<Comparison>,
) {
    comparison.stepping &= tempo.paused;
    if !comparison.stepping {
        comparison.runners.iter_mut().for_each(|runner| runner.run(&grid, *budget));
    } else if tempo.thinks {
        comparison.runners.iter_mut().for_each(|runner| runner.step(&grid));
    }
}

pub(super) fn draw(view: Res<View>, comparison: Res<Comparison>, mut batch: ResMut<Batch>) {
    let pixel = view.scale.recip();
    // A dark edge under them all, so that they show on any overlay.
    let passes = [(Some(palette::INK), 7.0), (None, 3.0)].into_iter();
    let runners = comparison.runners.iter().zip(METHODS).enumerate();
    for ((edge, width), (number, (runner, (.., colour)))) in
        passes.flat_map(|pass| std::iter::repeat(pass).zip(runners.clone()))
    {
        // Side by side, so that equal routes do not hide each other.
        let shift = Vec2::new(1.0, 0.5) * (number as f32 - 1.5) * 5.0 * pixel;
        for pair in runner.router.route().waypoints().windows(2).filter(|_| runner.cost.is_some()) {
            let (from, to) = (centre_of(pair[0]) + shift, centre_of(pair[1]) + shift);
            batch.line(from, to, width * pixel, edge.unwrap_or(colour));
        }
    }
    for (end, cell) in comparison
        .ends
        .into_iter()
        .zip([Cell::START, Cell::STAR])
        .filter(|_| !comparison.runners.is_empty())
    {
        let size = (28.0 * pixel).max(1.2);
        batch.tinted(Cell::DOT, centre_of(end), 1.6 * size, palette::INK);
        batch.tinted(cell, centre_of(end), size, Color::WHITE);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn stepping_ends_on_the_same_figures_as_running() {
        let map = crate::map::parse("classic", include_bytes!("../../../maps/classic-25x10.txt"))
            .unwrap()
            .map;
        let (grid, ends) = (map.grid(), [map.start().unwrap(), map.exit().unwrap()]);
        for (method, ..) in METHODS {
            let mut plain = Router::with_method(WALKER, method);
            let cost = plain.find(&grid, ends[0], ends[1]).unwrap().unwrap().cost(&grid);
            let mut runner = Runner::new(method);
            for budget in [Budget::default(), Budget::Steps(1)] {
                runner.start(&grid, Moves::Eight, ends);
                while runner.is_searching() {
                    runner.run(&grid, budget);
                }
                assert_eq!((runner.cost, runner.expanded()), (Some(cost), plain.expanded()));
                assert_eq!(runner.router.route(), plain.route());
            }
        }
    }
}

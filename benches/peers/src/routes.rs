//! One route at a time.

use wassa::nav::{Grid, Ground, Moves, Router, Tile};

use crate::{
    arena::Arena,
    flow_field::{FlowField, agree},
    peers::{self, Answer},
    table::{Table, median, timed},
};

/// Passes over the queries. The median pass counts, for us and for each peer.
const PASSES: usize = 3;

/// The queries of one arena, and their true costs.
struct Exam<'a> {
    arena: &'a Arena,
    moves: Moves,
    graph: FlowField,
    truth: Vec<Option<f64>>,
}

/// Mean microseconds a query, and how many answers were not a cheapest route.
struct Marks {
    micros: f64,
    wrong: usize,
}

impl<'a> Exam<'a> {
    fn new(arena: &'a Arena, moves: Moves) -> Self {
        let mut graph = FlowField::new(&arena.grid, moves.into());
        let solve = |&(from, to): &(Tile, Tile)| {
            graph.fill_by_buckets(to);
            graph.cost(from)
        };
        let truth = arena.queries.iter().map(solve).collect();
        Self { arena, moves, graph, truth }
    }

    fn sit(&self, mut search: impl FnMut(Tile, Tile) -> Answer) -> Marks {
        let mut wrong = 0;
        let mut pass = || {
            let answers: Vec<_> =
                self.arena.queries.iter().map(|&(from, to)| search(from, to)).collect();
            wrong = answers
                .iter()
                .zip(&self.truth)
                .filter(|(answer, truth)| !agree(answer.0, **truth))
                .count();
            answers.iter().map(|answer| answer.1).sum::<f64>() * 1e6 / answers.len() as f64
        };
        Marks { micros: median((0..PASSES).map(|_| pass()).collect()), wrong }
    }

    fn exact(&self, who: &str, search: impl FnMut(Tile, Tile) -> Answer) -> f64 {
        let marks = self.sit(search);
        assert_eq!(marks.wrong, 0, "{who} is wrong on {} under {}", self.arena.name, self.moves);
        marks.micros
    }

    fn wassa(&self, router: &mut Router) -> f64 {
        let grid = &self.arena.grid;
        self.exact("wassa", |from, to| {
            // The peers return a list of tiles, so ours is timed with one too.
            let (tiles, seconds) = timed(|| {
                router
                    .find(grid, from, to)
                    .ok()
                    .flatten()
                    .map(|route| Vec::from_iter(route.tiles()))
            });
            (tiles.is_some().then(|| router.route().cost(grid)), seconds)
        })
    }

    fn pathfinding(&self) -> f64 {
        self.exact("pathfinding", |from, to| peers::pathfinding(&self.graph, self.moves, from, to))
    }
}

/// How many times faster than the `pathfinding` crate we are.
pub fn ratio(arena: &Arena, moves: Moves) -> f64 {
    let (exam, mut router) = (Exam::new(arena, moves), Router::new(moves));
    router.prepare(&arena.grid);
    exam.pathfinding() / exam.wassa(&mut router)
}

pub fn beside_every_peer(arenas: &[Arena]) {
    let mut table = Table::new(
        "One route, `eight`: µs a query, and our speed against each peer",
        &[
            "Map",
            "Wassa µs",
            "× `pathfinding`",
            "× `grid_pathfinding`",
            "× `bevy_northstar`",
            "Unprepared µs",
            "Prepare ms",
            "Bytes a tile",
        ],
    );
    let mut inexact = [0; 2];
    for arena in arenas {
        let (exam, grid) = (Exam::new(arena, Moves::Eight), &arena.grid);
        let ((rebuilt, mut router), prepare) = timed(|| {
            let rebuilt =
                Grid::new(grid.width(), grid.height(), |tile| grid.get(tile)).expect("same size");
            let mut router = Router::new(Moves::Eight);
            router.prepare(&rebuilt);
            (rebuilt, router)
        });
        let unprepared = exam.wassa(&mut Router::new(Moves::Eight));
        // An index holds for the grid that it was made from, and no other.
        router.prepare(grid);
        let ours = exam.wassa(&mut router);
        let bytes =
            (rebuilt.bytes() + router.bytes()) as f64 / f64::from(grid.width() * grid.height());
        let others = [exam.sit(peers::grid_pathfinding(grid)), exam.sit(peers::northstar(grid))];
        inexact = [0, 1].map(|peer| inexact[peer] + others[peer].wrong);
        let ratios =
            [exam.pathfinding(), others[0].micros, others[1].micros].map(|theirs| theirs / ours);
        table.row(
            &arena.name,
            &[&[ours][..], &ratios, &[unprepared, prepare * 1e3, bytes]].concat(),
        );
    }
    table.close_with_means();
    let queries: usize = arenas.iter().map(|arena| arena.queries.len()).sum();
    println!(
        "\nOf {queries} answers, not the cheapest legal route: Wassa 0, `pathfinding` 0, `grid_pathfinding` {}, `bevy_northstar` {}.",
        inexact[0], inexact[1]
    );
}

/// Many units that each want a route at once, from a router that has never seen the map.
pub fn from_cold(arenas: &[Arena]) {
    const UNITS: usize = 500;
    let mut table = Table::new(
        "500 routes between random tiles from cold, `eight`: ms in all",
        &["Map", "No index", "With `prepare_for`", "Again, after a wall appears"],
    );
    for arena in arenas {
        let ends: Vec<_> =
            arena.scatter(UNITS, 8).into_iter().zip(arena.scatter(UNITS, 9)).collect();
        let serve = |router: &mut Router, grid: &Grid, indexed: bool| {
            let route = |(done, &(from, to))| {
                if indexed {
                    router.prepare_for(grid, UNITS - done, &mut { u32::MAX });
                }
                _ = router.find(grid, from, to);
            };
            timed(|| ends.iter().enumerate().for_each(route)).1 * 1e3
        };
        let passes = [(); PASSES].map(|()| {
            let (mut grid, mut router) = (arena.grid.clone(), Router::new(Moves::Eight));
            let plain = serve(&mut router.clone(), &grid, false);
            let cold = serve(&mut router, &grid, true);
            grid.set(arena.region[arena.region.len() / 2], Ground::Wall);
            [plain, cold, serve(&mut router, &grid, true)]
        });
        table.row(
            &arena.name,
            &[0, 1, 2].map(|column| median(passes.map(|pass| pass[column]).into())),
        );
    }
    table.close_with_means();
}

//! A lesson after so many steps, as data. It is worked out afresh for each step, so stepping back
//! is the same as stepping on.

use super::{narration, setup::Setup};
use crate::nav::{Algorithm, Progress, Route, Textbook, Tile};

/// A step past the end of every lesson.
pub const END: u32 = u32::MAX;

pub struct Scene {
    /// One, or two side by side. The last is the lesson's subject.
    pub boards: Vec<Board>,
    /// What the latest step did and why or, at the end, what came of it all.
    pub sentence: String,
    /// The steps that have been taken.
    pub step: u32,
}

impl Scene {
    pub fn subject(&self) -> &Board {
        self.boards.last().expect("a scene has a board")
    }
}

/// The map, with one way of searching it.
pub struct Board {
    pub title: String,
    pub algorithm: Algorithm,
    pub search: Textbook,
    /// The searches that it has finished before this one.
    pub earlier: Vec<Textbook>,
    /// Whether it shows how often each tile has been closed, in place of one search's numbers.
    pub is_tallied: bool,
    /// The routes that have been found.
    pub routes: Vec<Route>,
    pub is_finished: bool,
    /// Its result so far, in a few words.
    pub figures: String,
    pub chase: Option<Chase>,
}

/// Who is where, on a board whose pieces run.
pub struct Chase {
    pub player: Tile,
    pub enemies: Vec<Tile>,
    /// The last search to finish, which the enemies follow.
    pub followed: Option<Textbook>,
    /// The tiles closed in each frame so far.
    pub work: Vec<u32>,
    /// The most tiles that the player has been ahead of where that search began.
    pub worst_lag: u32,
}

impl Board {
    pub fn new(title: impl Into<String>, algorithm: Algorithm, search: Textbook) -> Self {
        Self {
            title: title.into(),
            algorithm,
            search,
            earlier: Vec::new(),
            is_tallied: false,
            routes: Vec::new(),
            is_finished: false,
            figures: String::new(),
            chase: None,
        }
    }

    /// One search between two tiles, after at most so many steps.
    pub fn between(setup: &Setup, algorithm: Algorithm, ends: [Tile; 2], mut steps: u32) -> Self {
        let search = Textbook::new(&setup.grid, setup.moves(), algorithm, ends[0], ends[1]);
        let mut search = search.expect("pieces stand on open tiles");
        let is_finished = search.advance(&setup.grid, &mut steps) != Progress::Searching;
        let routes = Vec::from_iter(search.route_to(ends[1]).filter(|_| is_finished));
        let mut board = Self::new(narration::name(algorithm), algorithm, search);
        board.routes = routes;
        board.is_finished = is_finished;
        board.figures = match board.cost(setup) {
            Some(cost) => format!("{} closed, cost {}", board.closed(), narration::figure(cost)),
            None if is_finished => format!("{} closed, no route", board.closed()),
            None => format!("{} closed", board.closed()),
        };
        board
    }

    /// The search from the start to the goal.
    pub fn of(setup: &Setup, algorithm: Algorithm, steps: u32) -> Self {
        Self::between(setup, algorithm, [setup.start, setup.goal.unwrap_or(setup.start)], steps)
    }

    /// The tiles that all its searches have closed.
    pub fn closed(&self) -> u32 {
        self.earlier.iter().chain([&self.search]).map(Textbook::expanded).sum::<u64>() as u32
    }

    /// The true cost of its first route.
    pub fn cost(&self, setup: &Setup) -> Option<f64> {
        self.routes.first().map(|route| route.cost(&setup.grid))
    }

    /// How much more its route costs than a cheapest one, if it does.
    pub fn excess(&self, setup: &Setup) -> Option<f64> {
        let cheapest = Self::of(setup, Algorithm::Dijkstra, END).cost(setup)?;
        Some(self.cost(setup)? - cheapest).filter(|&excess| excess > 0.0)
    }
}

/// Searches from the start to the goal, each taking one step for each of the scene's.
pub fn race(setup: &Setup, algorithms: impl IntoIterator<Item = Algorithm>, step: u32) -> Scene {
    let boards = Vec::from_iter(algorithms.into_iter().map(|each| Board::of(setup, each, step)));
    let step = boards.iter().map(Board::closed).max().unwrap_or(0);
    let latest = boards.iter().rfind(|board| board.closed() == step);
    let sentence = match latest {
        Some(board) if boards.iter().any(|board| !board.is_finished) => {
            narration::step(setup, board)
        }
        _ => narration::result(setup, &boards),
    };
    Scene { boards, sentence, step }
}

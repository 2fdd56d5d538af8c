//! Point-to-point search: start, advance, read the route.

use super::{
    Grid, Method, Moves, NavError, Revision, Route, Tile,
    corners::Corners,
    landmarks::Landmarks,
    method::{Textbook, Tuned},
    search::{Plan, Search},
};

/// Waypoints traced in one step.
const TRACED_PER_STEP: usize = 16;

/// How far a [`Router`] has got.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Progress {
    /// It needs more steps.
    Searching,
    /// [`Router::route`] holds the answer.
    Found,
    /// The goal cannot be reached.
    NoRoute,
}

/// What a search knows about a tile, in steps over floor.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Score {
    /// The cost of the best known way between the tile and the goal, where the search began.
    pub g: f64,
    /// The heuristic's bound on the rest of the way, to the start.
    pub h: f64,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Phase {
    Asked,
    Searching,
    Tracing,
    Done(Progress),
}

/// What [`Router::prepare`] makes.
#[derive(Clone)]
struct Index {
    /// The one state of the grid that it holds for.
    revision: Revision,
    landmarks: Landmarks,
    corners: Option<Corners>,
}

/// Finds cheapest routes one at a time, and allocates nothing once warm.
///
/// ```
/// use wassa::nav::{Grid, Ground, Moves, Progress, Router, Tile};
///
/// let grid = Grid::new(200, 200, |_| Ground::Floor)?;
/// let mut router = Router::new(Moves::King);
/// router.start(&grid, Tile::new(0, 0), Tile::new(199, 50))?;
/// while router.advance(&grid, &mut 10) == Progress::Searching {
///     // Draw a frame.
/// }
/// assert_eq!(router.route().cost(&grid), 199.0);
/// # Ok::<(), wassa::nav::NavError>(())
/// ```
#[derive(Clone)]
pub struct Router {
    method: Method,
    search: Search,
    index: Option<Index>,
    from: Tile,
    to: Tile,
    revision: Option<Revision>,
    phase: Phase,
    route: Route,
}

impl Router {
    /// A router for bodies that step by `moves`.
    pub fn new(moves: Moves) -> Self {
        Self::with_method(moves, Method::Tuned)
    }

    /// A router that searches by `method`.
    pub fn with_method(moves: Moves, method: Method) -> Self {
        Self {
            method,
            search: Search::default(),
            index: None,
            from: Tile::default(),
            to: Tile::default(),
            revision: None,
            phase: Phase::Done(Progress::NoRoute),
            route: Route { moves, waypoints: Vec::new() },
        }
    }

    /// Sets the rule for the next search.
    pub fn set_moves(&mut self, moves: Moves) {
        if moves != self.route.moves {
            *self = Self {
                search: std::mem::take(&mut self.search),
                ..Self::with_method(moves, self.method)
            };
        }
    }

    /// Builds an index that makes long searches several times faster: the graph of the walls'
    /// corners where the rule and the ground allow, and distances to landmarks. It takes about as
    /// long as ten floods of the grid, and is set aside once the grid changes.
    pub fn prepare(&mut self, grid: &Grid) {
        let moves = self.route.moves;
        let landmarks = (self.method == Method::Tuned).then(|| Landmarks::new(grid, moves));
        self.index = landmarks.flatten().map(|landmarks| {
            let corners = (moves == Moves::Eight).then(|| Corners::new(grid, &landmarks)).flatten();
            Index { revision: grid.revision(), landmarks, corners }
        });
        if self.corners().is_some() {
            self.search.release_memory();
        }
        if let Phase::Searching | Phase::Tracing = self.phase {
            self.phase = Phase::Asked;
        }
    }

    /// Finds a route in one go. `None` if there is none.
    ///
    /// # Errors
    ///
    /// If either end is in a wall or off the grid.
    pub fn find(&mut self, grid: &Grid, from: Tile, to: Tile) -> Result<Option<&Route>, NavError> {
        self.start(grid, from, to)?;
        let found = self.advance(grid, &mut { u32::MAX }) == Progress::Found;
        Ok(found.then_some(&self.route))
    }

    /// Drops any search in progress, and asks for a new route.
    ///
    /// # Errors
    ///
    /// If either end is in a wall or off the grid.
    pub fn start(&mut self, grid: &Grid, from: Tile, to: Tile) -> Result<(), NavError> {
        self.route.waypoints.clear();
        if let Some(bad) = [from, to].into_iter().find(|&end| !grid.is_open(end)) {
            (self.phase, self.revision) = (Phase::Done(Progress::NoRoute), None);
            return Err(if grid.contains(bad) { NavError::InWall } else { NavError::OffMap }(bad));
        }
        (self.from, self.to, self.phase) = (from, to, Phase::Asked);
        self.revision = Some(grid.revision());
        Ok(())
    }

    /// Works until the answer is known or `steps` is spent, and takes off the steps it used.
    ///
    /// If the grid has changed, the search starts again: the answer is always for `grid` as it is.
    pub fn advance(&mut self, grid: &Grid, steps: &mut u32) -> Progress {
        if self.revision.is_some_and(|revision| revision != grid.revision()) {
            self.phase = Phase::Asked;
            self.revision = Some(grid.revision());
        }
        self.press_on(grid, steps)
    }

    /// Like [`advance`](Self::advance), but carries on over edits, so that a grid that never stops
    /// changing still gets an answer. That answer may be out of date.
    pub(crate) fn press_on(&mut self, grid: &Grid, steps: &mut u32) -> Progress {
        loop {
            let next = match self.phase {
                Phase::Asked => self.begin(grid, steps),
                Phase::Searching => self.search(grid, steps),
                Phase::Tracing => self.trace(grid, steps),
                Phase::Done(progress) => return progress,
            };
            match next {
                Some(phase) => self.phase = phase,
                None => return Progress::Searching,
            }
        }
    }

    /// The route, once [`advance`](Self::advance) has found it.
    pub fn route(&self) -> &Route {
        &self.route
    }

    /// Trades the route for another's memory, without copying it.
    pub fn swap_route(&mut self, other: &mut Route) {
        other.moves = self.route.moves;
        std::mem::swap(&mut self.route, other);
        self.route.waypoints.clear();
    }

    /// Tiles expanded by this router so far, over all its searches.
    pub fn expanded(&self) -> u64 {
        self.search.expanded() + self.corners().map_or(0, Corners::expanded)
    }

    /// The tiles on the open list. A search over a prepared graph of corners shows none.
    pub fn frontier(&self, grid: &Grid) -> impl Iterator<Item = Tile> {
        self.search.frontier(grid).filter(|_| self.corners().is_none())
    }

    /// The score of `tile`, if the current search has reached it and is not over such a graph.
    pub fn score(&self, grid: &Grid, tile: Tile) -> Option<Score> {
        let (label, moves) = (self.search.label(grid, tile), self.route.moves);
        let current =
            self.phase != Phase::Asked && self.revision.is_some() && self.corners().is_none();
        (current && label.epoch() == self.search.epoch() && grid.contains(self.from)).then(|| {
            let h = match self.method {
                Method::Dijkstra => 0,
                Method::AStar | Method::Greedy => moves.distance(tile, self.from),
                Method::Tuned => Tuned::new(grid, self.landmarks(), self.from).priority(
                    moves,
                    tile,
                    grid.index(tile),
                    0,
                ),
            };
            Score { g: moves.in_tiles(label.cost()), h: moves.in_tiles(h) }
        })
    }

    /// The memory that the router holds.
    pub fn bytes(&self) -> usize {
        self.search.bytes()
            + self.landmarks().map_or(0, Landmarks::bytes)
            + self.corners().map_or(0, Corners::bytes)
    }

    fn corners(&self) -> Option<&Corners> {
        self.index.as_ref()?.corners.as_ref()
    }

    fn landmarks(&self) -> Option<&Landmarks> {
        self.index.as_ref().map(|index| &index.landmarks)
    }

    fn begin(&mut self, grid: &Grid, steps: &mut u32) -> Option<Phase> {
        self.route.waypoints.clear();
        self.index.take_if(|index| index.revision != grid.revision());
        if !(grid.is_open(self.from) && grid.is_open(self.to)) {
            self.search.begin(grid, steps)?;
            return Some(Phase::Done(Progress::NoRoute));
        } else if let Some(Index { landmarks, corners: Some(corners), .. }) = &mut self.index {
            corners.begin(grid, landmarks, self.to, self.from);
        } else {
            self.search.begin(grid, steps)?;
            self.search.seed(grid, self.to);
        }
        Some(Phase::Searching)
    }

    fn search(&mut self, grid: &Grid, steps: &mut u32) -> Option<Phase> {
        let (moves, goal, search) = (self.route.moves, self.from, &mut self.search);
        let found = if let Some(Index { landmarks, corners: Some(corners), .. }) = &mut self.index {
            corners.advance(grid, landmarks, steps)?
        } else {
            let landmarks = self.index.as_ref().map(|index| &index.landmarks);
            let finished = match self.method {
                Method::Tuned => {
                    search.advance(grid, moves, &Tuned::new(grid, landmarks, goal), steps)
                }
                method => search.advance(grid, moves, &Textbook { goal, method }, steps),
            };
            finished.then(|| search.label(grid, goal).epoch() == search.epoch())?
        };
        self.route.waypoints.extend(found.then_some(goal));
        Some(if found { Phase::Tracing } else { Phase::Done(Progress::NoRoute) })
    }

    fn trace(&mut self, grid: &Grid, steps: &mut u32) -> Option<Phase> {
        let mut tile = *self.route.waypoints.last()?;
        while tile != self.to {
            *steps = steps.checked_sub(1)?;
            for _ in 0..TRACED_PER_STEP {
                let turns = match &mut self.index {
                    _ if tile == self.to => break,
                    Some(Index { corners: Some(corners), .. }) => corners.trace(tile),
                    _ => [self.search.label(grid, tile).run_back(tile); 2],
                };
                for turn in turns {
                    if std::mem::replace(&mut tile, turn) != turn {
                        self.route.waypoints.push(turn);
                    }
                }
            }
        }
        Some(Phase::Done(Progress::Found))
    }
}

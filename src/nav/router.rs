//! Point-to-point search: start, advance, read the route.

use super::{
    Grid, Moves, NavError, Revision, Route, Tile,
    landmarks::{Distances, Landmarks},
    moves::Units,
    search::{Plan, Search, Stride},
};

/// Waypoints traced in one step.
const TRACED_PER_STEP: usize = 16;

/// A setting of the search loop. All but `Tuned` are there to be compared with it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Method {
    /// A* that jumps from corner to corner, with landmarks after [`Router::prepare`].
    #[default]
    Tuned,
    /// A* tile by tile, ranked by g + h.
    AStar,
    /// Tile by tile, ranked by g alone.
    Dijkstra,
    /// Tile by tile, ranked by h alone. Its route need not be a cheapest one.
    Greedy,
}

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
    landmarks: Option<Landmarks>,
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
            landmarks: None,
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

    /// Measures landmarks, which make long searches several times faster, at the price of up to
    /// nine floods of the grid and 16 bytes a tile. They are set aside once the grid changes.
    pub fn prepare(&mut self, grid: &Grid) {
        self.landmarks = Landmarks::new(grid, self.route.moves, &mut self.search);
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
        self.search.expanded
    }

    /// The tiles on the open list.
    pub fn frontier(&self, grid: &Grid) -> impl Iterator<Item = Tile> {
        self.search.frontier(grid)
    }

    /// The score of `tile`, if the current search has reached it.
    pub fn score(&self, grid: &Grid, tile: Tile) -> Option<Score> {
        let (label, moves) = (self.search.label(grid, tile), self.route.moves);
        let current = self.phase != Phase::Asked && self.revision.is_some();
        (current && label.epoch() == self.search.epoch() && grid.contains(self.from)).then(|| {
            let h = match self.method {
                Method::Dijkstra => 0,
                Method::AStar | Method::Greedy => moves.distance(tile, self.from),
                Method::Tuned => Tuned::new(grid, &self.landmarks, self.from).priority(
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
        self.search.bytes() + self.landmarks.as_ref().map_or(0, Landmarks::bytes)
    }

    fn begin(&mut self, grid: &Grid, steps: &mut u32) -> Option<Phase> {
        self.route.waypoints.clear();
        let epoch = self.search.begin(grid, steps)?;
        if !(grid.is_open(self.from) && grid.is_open(self.to)) {
            return Some(Phase::Done(Progress::NoRoute));
        }
        self.search.seed(grid, self.to, epoch, 0);
        Some(Phase::Searching)
    }

    fn search(&mut self, grid: &Grid, steps: &mut u32) -> Option<Phase> {
        let (moves, goal) = (self.route.moves, self.from);
        let finished = match self.method {
            Method::Tuned => {
                let mut plan = Tuned::new(grid, &self.landmarks, goal);
                self.search.advance(grid, moves, &mut plan, steps)
            }
            method => self.search.advance(grid, moves, &mut Textbook { goal, method }, steps),
        };
        finished.then(|| {
            if self.search.label(grid, goal).epoch() != self.search.epoch() {
                return Phase::Done(Progress::NoRoute);
            }
            self.route.waypoints.push(goal);
            Phase::Tracing
        })
    }

    fn trace(&mut self, grid: &Grid, steps: &mut u32) -> Option<Phase> {
        let mut tile = *self.route.waypoints.last()?;
        while tile != self.to {
            if self.route.waypoints.len().is_multiple_of(TRACED_PER_STEP) {
                *steps = steps.checked_sub(1)?;
            }
            tile = self.search.label(grid, tile).run_back(tile);
            self.route.waypoints.push(tile);
        }
        Some(Phase::Done(Progress::Found))
    }
}

/// [`Method::Tuned`].
struct Tuned<'a> {
    goal: Tile,
    landmarks: Option<(&'a Landmarks, Distances)>,
}

impl<'a> Tuned<'a> {
    fn new(grid: &Grid, landmarks: &'a Option<Landmarks>, goal: Tile) -> Self {
        let valid = landmarks.as_ref().filter(|landmarks| landmarks.revision == grid.revision());
        Self { goal, landmarks: valid.map(|valid| (valid, *valid.of(grid.index(goal)))) }
    }
}

impl Plan for Tuned<'_> {
    const STRIDE: Stride = Stride::Jump;

    fn goal(&self) -> Option<Tile> {
        Some(self.goal)
    }

    #[inline(always)]
    fn priority(&self, moves: Moves, tile: Tile, index: usize, cost: Units) -> Units {
        let bound = match &self.landmarks {
            Some((landmarks, goal)) => landmarks.bound(landmarks.of(index), goal),
            None => 0,
        };
        cost + moves.distance(tile, self.goal).max(bound)
    }
}

/// The methods that go tile by tile.
struct Textbook {
    goal: Tile,
    method: Method,
}

impl Plan for Textbook {
    const STRIDE: Stride = Stride::Step;

    fn goal(&self) -> Option<Tile> {
        Some(self.goal)
    }

    fn priority(&self, moves: Moves, tile: Tile, _: usize, cost: Units) -> Units {
        match self.method {
            Method::Dijkstra => cost,
            Method::Greedy => moves.distance(tile, self.goal),
            Method::AStar | Method::Tuned => cost + moves.distance(tile, self.goal),
        }
    }

    fn arrived(&self, cost: Units) -> Units {
        if self.method == Method::Greedy { 0 } else { cost }
    }
}

//! Point-to-point search: start, advance, read the route.

mod insight;

pub use self::insight::Score;
use super::{
    Grid, Method, Moves, NavError, Revision, Route, Tile,
    corners::Corners,
    flood::Stream,
    landmarks::Landmarks,
    method::{Textbook, Tuned},
    search::Search,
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

/// What a search steps between.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Way {
    Tiles,
    Corners,
    Patches,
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
    way: Way,
    search: Search,
    stream: Stream,
    index: Option<Index>,
    from: Tile,
    to: Tile,
    revision: Option<Revision>,
    /// The size of the grid on which the search began.
    size: (u32, u32),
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
            way: Way::Tiles,
            search: Search::default(),
            stream: Stream::default(),
            index: None,
            from: Tile::default(),
            to: Tile::default(),
            revision: None,
            size: (0, 0),
            phase: Phase::Done(Progress::NoRoute),
            route: Route { moves, waypoints: Vec::new() },
        }
    }

    /// Sets the rule for the next search.
    pub fn set_moves(&mut self, moves: Moves) {
        if moves != self.route.moves {
            *self = Self {
                search: std::mem::take(&mut self.search),
                stream: std::mem::take(&mut self.stream),
                ..Self::with_method(moves, self.method)
            };
        }
    }

    /// Builds an index that makes long searches several times faster: the graph of the walls'
    /// corners where the rule and the ground allow, and distances to landmarks. It takes about as
    /// long as ten floods of the grid, and is set aside once the grid changes. A grid that is
    /// thick with corners or mud is searched another way, and gets no index.
    pub fn prepare(&mut self, grid: &Grid) {
        let moves = self.route.moves;
        let helps = self.method == Method::Tuned && !grid.roughness().favours_patches(moves, true);
        let landmarks = helps.then(|| Landmarks::new(grid, moves));
        self.index = landmarks.flatten().map(|landmarks| {
            let corners = (moves == Moves::Eight).then(|| Corners::new(grid, &landmarks)).flatten();
            Index { revision: grid.revision(), landmarks, corners }
        });
        if self.index.as_ref().is_some_and(|index| index.corners.is_some()) {
            self.search.release_memory();
        }
        self.begin_again();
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
        let size = (grid.width(), grid.height());
        if std::mem::replace(&mut self.size, size) != size {
            self.begin_again();
        }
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

    fn begin_again(&mut self) {
        if let Phase::Searching | Phase::Tracing = self.phase {
            self.phase = Phase::Asked;
        }
    }

    fn begin(&mut self, grid: &Grid, steps: &mut u32) -> Option<Phase> {
        self.route.waypoints.clear();
        self.index.take_if(|index| index.revision != grid.revision());
        let (root, goal) = (self.to, self.from);
        self.way = Way::Tiles;
        if !(grid.is_open(root) && grid.is_open(goal)) {
            self.search.begin(grid, steps)?;
            return Some(Phase::Done(Progress::NoRoute));
        } else if let Some(Index { landmarks, corners: Some(corners), .. }) = &mut self.index {
            self.way = Way::Corners;
            corners.begin(grid, landmarks, root, goal);
        } else if self.method == Method::Tuned
            && grid.roughness().favours_patches(self.route.moves, self.index.is_some())
        {
            self.way = Way::Patches;
            self.stream.begin(grid, self.route.moves, root, goal);
        } else {
            self.search.begin(grid, steps)?;
            self.search.seed(grid, root);
        }
        Some(Phase::Searching)
    }

    fn search(&mut self, grid: &Grid, steps: &mut u32) -> Option<Phase> {
        let (moves, goal, search) = (self.route.moves, self.from, &mut self.search);
        let found = match &mut self.index {
            _ if self.way == Way::Patches => self.stream.advance(grid, steps)?,
            Some(Index { landmarks, corners: Some(corners), .. }) => {
                corners.advance(grid, landmarks, steps)?
            }
            index => {
                let landmarks = index.as_ref().map(|index| &index.landmarks);
                let finished = match self.method {
                    Method::Tuned => {
                        search.advance(grid, moves, &Tuned::new(grid, landmarks, goal), steps)
                    }
                    method => search.advance(grid, moves, &Textbook { goal, method }, steps),
                };
                finished.then(|| search.cost(grid, goal).is_some())?
            }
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
                    _ if self.way == Way::Patches => match self.stream.trace(grid, tile) {
                        Some(next) => [next; 2],
                        None => return Some(Phase::Asked),
                    },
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

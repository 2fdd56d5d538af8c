//! Point-to-point search: start, advance, read the route. It picks the algorithm that suits the grid.

mod index;
mod insight;
mod method;

use self::index::{Index, Part};
pub use self::{insight::Score, method::Method};
use super::{
    Grid, NavError, Profile, Progress, Revision, Route, Terrain, Tile,
    blocks::BlockAStar,
    jump_points::{Estimate, JumpSearch},
    textbook::Textbook,
};

/// Waypoints traced in one step.
const TRACED_PER_STEP: usize = 16;
/// The largest grid on which a router decides for itself to take the memory for an index.
const MOST_TILES_UNASKED: u32 = 2048 * 2048;

/// The algorithm that the current search uses.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Engine {
    JumpPoints,
    JumpGraph,
    Blocks,
    Textbook,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Phase {
    Asked,
    Searching,
    Tracing,
    Done(Progress),
}

/// Point-to-point A*: finds cheapest routes one at a time, and allocates nothing once warm.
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
#[doc(alias("AStar", "Pathfinder"))]
#[derive(Clone)]
pub struct Router {
    method: Method,
    engine: Engine,
    jumps: JumpSearch,
    blocks: BlockAStar,
    textbook: Textbook,
    index: Index,
    from: Tile,
    to: Tile,
    revision: Option<Revision>,
    /// The size of the grid on which the search began.
    size: (u32, u32),
    phase: Phase,
    route: Route,
}

impl Router {
    /// A router for bodies with this [`Profile`], or with these [`Moves`](super::Moves) and the
    /// default costs.
    pub fn new(profile: impl Into<Profile>) -> Self {
        Self::with_method(profile, Method::Tuned)
    }

    /// A router that searches by `method`.
    pub fn with_method(profile: impl Into<Profile>, method: Method) -> Self {
        let profile = profile.into();
        Self {
            method,
            engine: Engine::JumpPoints,
            jumps: JumpSearch::default(),
            blocks: BlockAStar::default(),
            textbook: Textbook::idle(profile, method.algorithm(profile.moves())),
            index: Index::default(),
            from: Tile::default(),
            to: Tile::default(),
            revision: None,
            size: (0, 0),
            phase: Phase::Done(Progress::NoRoute),
            route: Route { profile, waypoints: Vec::new() },
        }
    }

    /// Sets the profile for the next search.
    pub fn set_profile(&mut self, profile: impl Into<Profile>) {
        let profile = profile.into();
        if profile != self.route.profile {
            self.textbook = Textbook::idle(profile, self.method.algorithm(profile.moves()));
            self.route.profile = profile;
            self.give_up();
        }
    }

    /// Builds an index that makes long searches several times faster: distances to landmarks and,
    /// where the rule and the ground allow, the graph of the walls' corners. It takes about as long
    /// as a dozen searches of the whole grid.
    ///
    /// Any edit sets the graph aside. The landmarks last until a tile becomes cheaper than it has
    /// been since they were made. There is no index for a grid that is thick with corners or changes
    /// of ground, for a large body, or for costs other than the default ones.
    pub fn prepare(&mut self, grid: &Grid) {
        let moves = self.route.profile.moves();
        self.begin_again();
        self.index.restart(moves);
        self.index.update(grid);
        if self.gains_from_index(grid) {
            self.index.build(Part::Landmarks, grid, moves, &mut { u32::MAX });
        }
        if self.index.graph(moves).is_some() {
            self.jumps.release_memory();
        }
    }

    /// Like [`prepare`](Self::prepare), but in counted steps, and only once that will pay, going by
    /// the searches so far and the number still `waiting`. It also mends the index after edits. A
    /// grid of over 2048×2048 tiles gets none this way.
    ///
    /// Call it before each search until it returns `true`. `false` means that `steps` is spent.
    pub fn prepare_for(&mut self, grid: &Grid, waiting: usize, steps: &mut u32) -> bool {
        let is_busy = matches!(self.phase, Phase::Searching | Phase::Tracing);
        if is_busy
            || grid.width() * grid.height() > MOST_TILES_UNASKED
            || !self.gains_from_index(grid)
        {
            return true;
        }
        let moves = self.route.profile.moves();
        self.index.update(grid);
        let part = self.index.worth_building(grid, moves, waiting);
        part.is_none_or(|part| self.index.build(part, grid, moves, steps))
    }

    /// Finds a route in one go. `None` if there is none.
    ///
    /// # Errors
    ///
    /// If either end is closed or off the grid.
    pub fn find(&mut self, grid: &Grid, from: Tile, to: Tile) -> Result<Option<&Route>, NavError> {
        self.start(grid, from, to)?;
        let found = self.advance(grid, &mut { u32::MAX }) == Progress::Found;
        Ok(found.then_some(&self.route))
    }

    /// Drops any search in progress, and asks for a new route.
    ///
    /// # Errors
    ///
    /// If either end is closed or off the grid.
    pub fn start(&mut self, grid: &Grid, from: Tile, to: Tile) -> Result<(), NavError> {
        self.give_up();
        let terrain = grid.terrain(self.route.profile);
        terrain.check_end(from)?;
        terrain.check_end(to)?;
        self.from = from;
        self.to = to;
        self.phase = Phase::Asked;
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
        self.advance_despite_edits(grid, steps)
    }

    /// Like [`advance`](Self::advance), but carries on over edits, so that a grid that never stops
    /// changing still gets an answer. That answer may be out of date.
    pub fn advance_despite_edits(&mut self, grid: &Grid, steps: &mut u32) -> Progress {
        let size = (grid.width(), grid.height());
        if std::mem::replace(&mut self.size, size) != size {
            self.begin_again();
        }
        let terrain = grid.terrain(self.route.profile);
        loop {
            let before = *steps;
            let next = match self.phase {
                Phase::Asked => self.begin(terrain, steps),
                Phase::Searching => self.search(terrain, steps),
                Phase::Tracing => self.trace(terrain, steps),
                Phase::Done(progress) => return progress,
            };
            self.index.count(before - *steps, matches!(next, Some(Phase::Done(_))));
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
        other.profile = self.route.profile;
        std::mem::swap(&mut self.route, other);
        self.route.waypoints.clear();
    }

    fn gains_from_index(&self, grid: &Grid) -> bool {
        self.method == Method::Tuned && !favours_blocks(grid.terrain(self.route.profile), true)
    }

    fn give_up(&mut self) {
        self.route.waypoints.clear();
        self.phase = Phase::Done(Progress::NoRoute);
        self.revision = None;
    }

    fn begin_again(&mut self) {
        if let Phase::Searching | Phase::Tracing = self.phase {
            self.phase = Phase::Asked;
        }
    }

    /// All but the textbook searches run backwards, so that tracing lists the route in order.
    fn begin(&mut self, terrain: Terrain, steps: &mut u32) -> Option<Phase> {
        let (grid, moves) = (terrain.grid(), terrain.profile().moves());
        self.route.waypoints.clear();
        self.index.update(grid);
        let (root, goal) = (self.to, self.from);
        self.engine = Engine::JumpPoints;
        if !(terrain.is_open(root) && terrain.is_open(goal)) {
            self.jumps.begin(grid, steps)?;
            return Some(Phase::Done(Progress::NoRoute));
        } else if self.method != Method::Tuned {
            self.engine = Engine::Textbook;
            self.textbook.restart(grid, self.from, self.to);
        } else if favours_blocks(terrain, self.index.landmarks(moves).is_some()) {
            self.engine = Engine::Blocks;
            self.blocks.begin(terrain, root, goal);
        } else if let Some((graph, landmarks)) = self.index.graph(moves) {
            self.engine = Engine::JumpGraph;
            graph.begin(grid, landmarks, root, goal);
        } else {
            self.jumps.begin(grid, steps)?;
            self.jumps.seed(grid, root);
        }
        Some(Phase::Searching)
    }

    fn search(&mut self, terrain: Terrain, steps: &mut u32) -> Option<Phase> {
        let (grid, moves) = (terrain.grid(), terrain.profile().moves());
        let found = match (self.engine, self.index.graph(moves)) {
            (Engine::Blocks, _) => self.blocks.advance(terrain, steps)?,
            (Engine::Textbook, _) => match self.textbook.advance(grid, steps) {
                Progress::Searching => return None,
                progress => progress == Progress::Found,
            },
            (Engine::JumpGraph, Some((graph, landmarks))) => {
                graph.advance(grid, landmarks, steps)?
            }
            _ => {
                let estimate = Estimate::new(grid, self.index.landmarks(moves), self.from);
                let finished = self.jumps.advance(grid, moves, &estimate, steps);
                finished.then(|| self.jumps.cost(grid, self.from).is_some())?
            }
        };
        let first = if self.engine == Engine::Textbook { self.to } else { self.from };
        self.route.waypoints.extend(found.then_some(first));
        Some(if found { Phase::Tracing } else { Phase::Done(Progress::NoRoute) })
    }

    fn trace(&mut self, terrain: Terrain, steps: &mut u32) -> Option<Phase> {
        let last = if self.engine == Engine::Textbook { self.from } else { self.to };
        let mut tile = *self.route.waypoints.last()?;
        while tile != last {
            *steps = steps.checked_sub(1)?;
            for _ in 0..TRACED_PER_STEP {
                let turns = match (self.engine, self.index.graph(terrain.profile().moves())) {
                    _ if tile == last => break,
                    (Engine::Blocks, _) => self.blocks.trace(terrain, tile).map(|next| [next; 2]),
                    (Engine::Textbook, _) => self.textbook.parent(tile).map(|next| [next; 2]),
                    (Engine::JumpGraph, Some((graph, _))) => Some(graph.trace(tile)),
                    _ => Some([self.jumps.parent(terrain.grid(), tile); 2]),
                };
                let Some(turns) = turns else { return Some(Phase::Asked) };
                for turn in turns {
                    if std::mem::replace(&mut tile, turn) != turn {
                        self.route.waypoints.push(turn);
                    }
                }
            }
        }
        if self.engine == Engine::Textbook {
            self.route.waypoints.reverse();
        }
        Some(Phase::Done(Progress::Found))
    }
}

/// Whether block A* is the only choice, or a quicker one than jump points with or without an index.
fn favours_blocks(terrain: Terrain, indexed: bool) -> bool {
    !terrain.is_default()
        || terrain.grid().roughness().favours_blocks(terrain.profile().moves(), indexed)
}

//! The shared search: routes from everywhere to one moving target.

use super::{
    Grid, Moves, Tile,
    flood::{Depth, Flood, Slope},
    sweep::{Question, Sweep},
};

/// How far the quick search around the target reaches, in steps over floor.
const NEAR_RADIUS: u64 = 24;

/// What a [`Field`] says about one tile.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Lead {
    /// The next tile of the route, or the same tile at the route's end.
    pub next: Tile,
    /// The cost of the rest of the route.
    pub cost: f64,
    /// How many sweeps have begun since this route was found: 0 or 1.
    pub age: u16,
    /// Whether the latest sweep has proved the route a cheapest one.
    pub settled: bool,
    /// Whether the target is out of reach, so that the route ends as near to it as it can.
    pub cut_off: bool,
}

/// Leads any number of chasers to one target, for the price of one search.
///
/// Each *sweep* floods outwards from the target and stops at the furthest chaser. The routes of
/// the last sweep serve meanwhile. A sweep always finishes before the next begins, so a restless
/// target starves nobody; while it lags, a quick search serves the nearest chasers.
///
/// ```
/// use wassa::nav::{Field, Grid, Ground, Moves, Tile};
///
/// let grid = Grid::new(50, 50, |_| Ground::Floor)?;
/// let (player, enemies) = (Tile::new(5, 5), [Tile::new(9, 5), Tile::new(5, 40)]);
/// let mut field = Field::new(Moves::Eight);
/// while !field.advance(&grid, player, &enemies, &mut 100) {
///     // Draw a frame.
/// }
/// let lead = field.lead(&grid, enemies[0]).unwrap();
/// assert_eq!((lead.next, lead.cost), (Tile::new(8, 5), 4.0));
/// # Ok::<(), wassa::nav::NavError>(())
/// ```
#[derive(Clone)]
pub struct Field {
    moves: Moves,
    sweep: Sweep,
    last_sweep: Sweep,
    sweeps: u64,
    near: Flood,
    /// What `near` answers, until a sweep that is at least as new has covered the same ground.
    near_question: Option<Question>,
    /// Whether the next step that both could use goes to `near`.
    near_turn: bool,
    size: (u32, u32),
}

impl Field {
    /// A field for chasers that step by `moves`.
    pub fn new(moves: Moves) -> Self {
        Self {
            moves,
            sweep: Sweep::default(),
            last_sweep: Sweep::default(),
            sweeps: 0,
            near: Flood::default(),
            near_question: None,
            near_turn: false,
            size: (0, 0),
        }
    }

    /// Forgets every route and keeps the memory, to serve another target.
    pub fn reset(&mut self, moves: Moves) {
        (self.moves, self.near_question) = (moves, None);
        self.sweep.abandon();
        self.last_sweep.abandon();
    }

    /// Forgets every route, and claims all the memory that sweeps over `grid` need. Otherwise the
    /// system hands it over page by page, which makes the steps of the first sweep slower.
    pub fn prepare(&mut self, grid: &Grid) {
        self.sweep.flood.claim_memory(grid);
        self.last_sweep.flood.claim_memory(grid);
        // This one stays small, so it only reserves its memory.
        self.near.drain(grid);
        self.reset(self.moves);
    }

    /// Works until every one of `chasers` has a cheapest route to `target` on `grid` as it is
    /// (`true`), or until `steps` is spent (`false`), and takes off the steps it used.
    ///
    /// Once it has returned `true`, it does nothing until the target or the grid changes, or
    /// [`recheck`](Self::recheck) is called.
    pub fn advance(
        &mut self,
        grid: &Grid,
        target: Tile,
        chasers: &[Tile],
        steps: &mut u32,
    ) -> bool {
        let now = Question { target, revision: grid.revision() };
        if self.size != (grid.width(), grid.height()) {
            self.size = (grid.width(), grid.height());
            self.reset(self.moves);
        }
        if self.sweep.question != Some(now) {
            if !self.sweep.is_finished() {
                self.advance_near(grid, now, steps);
                self.sweep.advance(grid, self.moves, chasers, steps);
            }
            if self.sweep.is_finished() {
                std::mem::swap(&mut self.sweep, &mut self.last_sweep);
                self.sweep.ask(grid, now, &self.last_sweep);
                self.sweeps += 1;
            }
        }
        self.sweep.advance(grid, self.moves, chasers, steps);
        let overtaken = self.sweep.is_finished() || self.sweep.flood.settled() > self.near_radius();
        if overtaken && self.sweep.question == Some(now) {
            self.near_question = None;
        }
        self.sweep.is_finished()
    }

    /// Makes [`advance`](Self::advance) look at the chasers again. Call it whenever one has appeared
    /// or jumped, or has strayed to a tile without a settled [`Lead`].
    pub fn recheck(&mut self) {
        self.sweep.reopen();
    }

    /// The way on from `tile`, if any sweep has reached it.
    pub fn lead(&self, grid: &Grid, tile: Tile) -> Option<Lead> {
        let (slope, depth, age) = self.slope(grid, tile)?;
        let step = slope.downhill(grid, self.moves, tile, depth);
        Some(Lead {
            next: step.map_or(tile, |step| step.walk(tile, 1)),
            cost: self.moves.in_tiles(depth.cost()),
            age,
            settled: age == 0,
            cut_off: depth.spring() > 1,
        })
    }

    /// The `cost` and `settled` of the [`lead`](Self::lead) at `tile`, in a fraction of the time.
    #[inline]
    pub fn cost(&self, grid: &Grid, tile: Tile) -> Option<(f64, bool)> {
        let (_, depth, age) = self.slope(grid, tile)?;
        Some((self.moves.in_tiles(depth.cost()), age == 0))
    }

    /// The tiles from `tile` to the end of its route, both included.
    pub fn route(&self, grid: &Grid, tile: Tile) -> impl Iterator<Item = Tile> {
        std::iter::successors(self.lead(grid, tile).map(|_| tile), move |&tile| {
            self.lead(grid, tile).map(|lead| lead.next).filter(|&next| next != tile)
        })
    }

    /// The rule that the routes obey.
    pub fn moves(&self) -> Moves {
        self.moves
    }

    /// The number of sweeps begun so far.
    pub fn sweeps(&self) -> u64 {
        self.sweeps
    }

    /// Patches of 8×8 tiles expanded so far, over all sweeps.
    pub fn expanded(&self) -> u64 {
        self.sweep.flood.expanded() + self.last_sweep.flood.expanded() + self.near.expanded()
    }

    /// The tiles that the sweep has reached and not yet settled.
    pub fn frontier(&self, grid: &Grid) -> impl Iterator<Item = Tile> {
        self.sweep.frontier(grid)
    }

    /// The newest search that has settled `tile`, the tile's depth in it, and that search's age.
    #[inline]
    pub(super) fn slope<'a>(&'a self, grid: &Grid, tile: Tile) -> Option<(Slope<'a>, Depth, u16)> {
        let read = |slope: Slope<'a>, age| Some((slope, slope.depth(grid, tile)?, age));
        (self.near_question.and_then(|_| read(self.near.slope(self.near_radius()), 0)))
            .or_else(|| read(self.sweep.slope(), 0))
            .or_else(|| read(self.last_sweep.slope(), 1))
    }

    fn near_radius(&self) -> Depth {
        Depth::of(NEAR_RADIUS * self.moves.straight())
    }

    /// Spends up to half of `steps` on the tiles around the target's newest place.
    fn advance_near(&mut self, grid: &Grid, now: Question, steps: &mut u32) {
        let radius = self.near_radius();
        self.near_turn = !self.near_turn;
        let mut share = *steps / 2 + (*steps % 2) * u32::from(self.near_turn);
        *steps -= share;
        let idle = self.near_question.is_none() || self.near.settled() >= radius;
        if idle && self.near_question != Some(now) {
            self.near_question = None;
            if grid.is_open(now.target) {
                self.near.drain(grid);
                self.near.open_spring(grid, now.target, 1);
                self.near_question = Some(now);
            }
        }
        if self.near_question.is_some() {
            self.near.advance(grid, self.moves, radius, &mut share);
        }
        *steps += share;
    }
}

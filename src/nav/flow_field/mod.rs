//! A flow field: routes from everywhere to one moving goal, from one search that all chasers share.

mod goal;
mod lookahead;
mod read;
mod sweep;

pub use self::{
    goal::Goal,
    lookahead::{Guidance, Waypoint},
    read::{Cost, Entry, Lead},
};
use self::{goal::Query, sweep::Sweep};
use super::{
    Grid, Moves, Profile, Terrain, Tile,
    blocks::{BlockSearch, RegionCost},
};

/// How far the quick search around the goal reaches, in steps over floor.
const NEAR_RADIUS: u64 = 24;

/// A flow field: leads any number of chasers to one [`Goal`], for the price of one search.
///
/// Each *sweep* searches outwards from the goal and stops at the furthest chaser. It copies
/// most of its work from the last sweep, whose routes serve meanwhile. A sweep always finishes before the next begins, so a restless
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
#[doc(alias("FlowField", "DijkstraMap"))]
#[derive(Clone)]
pub struct Field {
    profile: Profile,
    /// What the latest call of `advance` asked.
    query: Query,
    sweep: Sweep,
    /// Whether `sweep` answers `query`.
    sweep_is_current: bool,
    last_sweep: Sweep,
    sweeps: u64,
    near: BlockSearch,
    /// What `near` answers, until a current sweep has covered the same ground.
    near_query: Query,
    near_is_current: bool,
    /// Whether the next step that both could use goes to `near`.
    near_turn: bool,
    size: (u32, u32),
}

impl Field {
    /// A field for chasers with this [`Profile`], or with these [`Moves`] and the default costs.
    pub fn new(profile: impl Into<Profile>) -> Self {
        Self {
            profile: profile.into(),
            query: Query::default(),
            sweep: Sweep::default(),
            sweep_is_current: false,
            last_sweep: Sweep::default(),
            sweeps: 0,
            near: BlockSearch::default(),
            near_query: Query::default(),
            near_is_current: false,
            near_turn: false,
            size: (0, 0),
        }
    }

    /// Forgets every route and keeps the memory, to serve other chasers.
    pub fn reset(&mut self, profile: impl Into<Profile>) {
        self.profile = profile.into();
        self.near_query.revision = None;
        self.sweep_is_current = false;
        self.sweep.abandon();
        self.last_sweep.abandon();
    }

    /// Forgets every route, and claims all the memory that sweeps over `grid` need. Otherwise the
    /// system hands it over page by page, which makes the steps of the first sweep slower.
    pub fn prepare(&mut self, grid: &Grid) {
        self.sweep.search.claim_memory(grid);
        self.last_sweep.search.claim_memory(grid);
        // This one stays small, so it only reserves its memory.
        self.near.clear(grid);
        self.reset(self.profile);
    }

    /// Works until every one of `chasers` has a cheapest route to `goal` on `grid` as it is
    /// (`true`), or until `steps` is spent (`false`), and takes off the steps it used.
    ///
    /// Once it has returned `true`, it does nothing until the goal or the grid changes, or
    /// [`recheck`](Self::recheck) is called.
    pub fn advance<'a>(
        &mut self,
        grid: &Grid,
        goal: impl Into<Goal<'a>>,
        chasers: &[Tile],
        steps: &mut u32,
    ) -> bool {
        self.advance_to(grid.terrain(self.profile), goal.into(), chasers, steps)
    }

    /// Makes [`advance`](Self::advance) look at the chasers again. Call it whenever one has appeared
    /// or jumped, or has strayed to a tile without a settled [`Lead`].
    pub fn recheck(&mut self) {
        self.sweep.reopen();
    }

    /// The profile that the routes are for.
    #[inline]
    pub fn profile(&self) -> Profile {
        self.profile
    }

    /// The rule that the routes obey.
    #[inline]
    pub fn moves(&self) -> Moves {
        self.profile.moves()
    }

    /// The number of sweeps begun so far.
    pub fn sweeps(&self) -> u64 {
        self.sweeps
    }

    /// Blocks of 8×8 tiles expanded so far, over all sweeps. Those that a sweep has copied from the one
    /// before do not count.
    pub fn expanded(&self) -> u64 {
        self.sweep.expanded() + self.last_sweep.expanded() + self.near.expanded()
    }

    /// The tiles that the sweep has reached and not yet settled.
    pub fn frontier(&self, grid: &Grid) -> impl Iterator<Item = Tile> {
        self.sweep.frontier(grid)
    }

    fn advance_to(
        &mut self,
        terrain: Terrain,
        goal: Goal,
        chasers: &[Tile],
        steps: &mut u32,
    ) -> bool {
        let size = (terrain.grid().width(), terrain.grid().height());
        if std::mem::replace(&mut self.size, size) != size {
            self.reset(self.profile);
        }
        if self.query.revision.is_some_and(|seen| terrain.grid().edits_since(seen).is_none()) {
            // Another grid may be a copy of the one that a search began on, from before its edits.
            self.sweep.query.outdate();
            self.near_query.outdate();
        }
        self.query.set(terrain, goal);
        self.sweep_is_current = self.sweep.query == self.query;
        if !self.sweep_is_current {
            if !self.sweep.is_finished() {
                self.advance_near(terrain, steps);
                self.sweep.advance(terrain, &mut self.last_sweep, chasers, steps);
            }
            if self.sweep.is_finished() {
                std::mem::swap(&mut self.sweep, &mut self.last_sweep);
                self.sweep.begin(terrain, &self.query, &mut self.last_sweep);
                self.sweep_is_current = true;
                self.sweeps += 1;
            }
        }
        self.sweep.advance(terrain, &mut self.last_sweep, chasers, steps);
        let overtaken = self.sweep.is_finished() || self.sweep.search.floor() > self.near_radius();
        if overtaken && self.sweep_is_current {
            self.near_query.revision = None;
        }
        self.near_is_current = self.near_query == self.query;
        self.sweep_is_current && self.sweep.is_finished()
    }

    #[inline]
    fn near_radius(&self) -> RegionCost {
        RegionCost::of(NEAR_RADIUS * self.profile.metric().straight)
    }

    /// Spends up to half of `steps` on the tiles around the goal's newest place.
    fn advance_near(&mut self, terrain: Terrain, steps: &mut u32) {
        if self.query.safe_cost.is_some() {
            return self.near_query.revision = None;
        }
        let radius = self.near_radius();
        self.near_turn = !self.near_turn;
        let mut share = *steps / 2 + (*steps % 2) * u32::from(self.near_turn);
        *steps -= share;
        let idle = self.near_query.revision.is_none() || self.near.floor() >= radius;
        if idle && self.near_query != self.query {
            self.near_query.copy(&self.query);
            self.near.clear(terrain.grid());
            self.near.begin(terrain.grid(), self.query.sources(terrain), 1);
        }
        self.near.advance(terrain, radius, &mut share);
        *steps += share;
    }
}

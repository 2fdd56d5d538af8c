//! Breadth-first search, Dijkstra, greedy search, A* and jump points, as textbooks give them.
//!
//! These are settings of the one [A* loop](super::astar), kept plain so that they can be watched.

mod algorithm;
mod space;

pub use self::algorithm::{Algorithm, Heuristic};
use self::{
    algorithm::metric,
    space::{Heap, Record, Records, TileSpace},
};
use super::{Grid, NavError, Profile, Progress, Route, Tile, astar::advance};

/// What a [`Textbook`] search knows of a tile. Costs are in steps over ground that costs 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Node {
    /// The tile itself.
    pub tile: Tile,
    /// The cost of the best known way from the start.
    pub g: f64,
    /// The heuristic's guess at the rest, before any weight.
    pub h: f64,
    /// What the open list ranks the tile by.
    pub f: f64,
    /// The tile before this one on that way. The start has none.
    pub parent: Option<Tile>,
    /// Whether the tile has been expanded. If not, it is on the open list.
    pub closed: bool,
}

/// A search from start to goal that expands one tile in each step, and shows all that it knows.
///
/// It takes the least f, then the least h, then the tile that was queued first. Neighbours are
/// queued clockwise from east. A closed tile is never opened again.
///
/// ```
/// use wassa::nav::{Algorithm, Grid, Ground, Moves, Textbook, Tile};
///
/// let grid = Grid::new(5, 5, |_| Ground::Floor)?;
/// let (start, goal) = (Tile::new(0, 0), Tile::new(4, 0));
/// let mut search = Textbook::new(&grid, Moves::Four, Algorithm::Dijkstra, start, goal)?;
/// search.advance(&grid, &mut 2);
/// assert_eq!(search.current().map(|node| (node.tile, node.g)), Some((Tile::new(1, 0), 1.0)));
/// assert_eq!(search.open_list()[0].tile, Tile::new(0, 1));
/// # Ok::<(), wassa::nav::NavError>(())
/// ```
#[derive(Clone)]
pub struct Textbook {
    profile: Profile,
    algorithm: Algorithm,
    goal: Tile,
    records: Records,
    open: Heap,
}

impl Textbook {
    /// A search with only `start` on its open list.
    ///
    /// # Errors
    ///
    /// If either end is closed or off the grid.
    pub fn new(
        grid: &Grid,
        profile: impl Into<Profile>,
        algorithm: Algorithm,
        start: Tile,
        goal: Tile,
    ) -> Result<Self, NavError> {
        let terrain = grid.terrain(profile);
        terrain.check_end(start).and(terrain.check_end(goal))?;
        let mut search = Self::idle(terrain.profile(), algorithm);
        search.restart(grid, start, goal);
        Ok(search)
    }

    /// Dijkstra's search with no goal. It ends in [`Progress::NoRoute`], once it has closed every
    /// tile that `start` leads to.
    ///
    /// # Errors
    ///
    /// If `start` is closed or off the grid.
    pub fn outwards(
        grid: &Grid,
        profile: impl Into<Profile>,
        start: Tile,
    ) -> Result<Self, NavError> {
        let mut search = Self::new(grid, profile, Algorithm::Dijkstra, start, start)?;
        search.goal = Tile::new(-1, -1);
        Ok(search)
    }

    /// Expands a tile for each of `steps`, up to and including the goal, and takes off the steps
    /// that it used. After an edit, make a new search: this one keeps what it had found.
    pub fn advance(&mut self, grid: &Grid, steps: &mut u32) -> Progress {
        if !self.records.is_for(grid) {
            return Progress::NoRoute;
        }
        let (mut space, open) = self.space(grid);
        match (advance(&mut space, open, steps), self.records.get(self.goal)) {
            (false, _) => Progress::Searching,
            (true, Some(_)) => Progress::Found,
            (true, None) => Progress::NoRoute,
        }
    }

    /// What is known of `tile`, if it has been reached.
    pub fn node(&self, tile: Tile) -> Option<Node> {
        self.records.get(tile).map(|record| self.describe(record))
    }

    /// Every tile that has been reached, in the order in which that first happened.
    pub fn nodes(&self) -> impl Iterator<Item = Node> {
        self.records.list.iter().map(|record| self.describe(record))
    }

    /// The open tiles, in the order in which they would be taken.
    pub fn open_list(&self) -> Vec<Node> {
        let mut entries: Vec<_> = self.open.entries.iter().map(|entry| entry.0).collect();
        entries.retain(|&queued| self.records.is_current(queued));
        entries.sort_unstable();
        entries.into_iter().map(|queued| self.numbered(queued.record)).collect()
    }

    /// The tile that the latest step expanded.
    pub fn current(&self) -> Option<Node> {
        self.records.current.map(|record| self.numbered(record))
    }

    /// The tiles that the latest step queued, each with the g that it had if it was open already.
    pub fn relaxed(&self) -> impl Iterator<Item = (Node, Option<f64>)> {
        let metric = metric(self.profile.moves());
        (self.records.relaxed.iter())
            .map(move |&(record, g)| (self.numbered(record), g.map(|g| metric.in_tiles(g))))
    }

    /// The number of tiles expanded so far.
    pub fn expanded(&self) -> u64 {
        self.open.expanded
    }

    /// The best known way from the start to `tile`, if it has been reached.
    pub fn route_to(&self, tile: Tile) -> Option<Route> {
        self.records.get(tile)?;
        let mut waypoints: Vec<_> =
            std::iter::successors(Some(tile), |&tile| self.parent(tile)).collect();
        waypoints.reverse();
        Some(Route { profile: self.profile, waypoints })
    }

    /// A search that has reached nothing.
    pub(super) fn idle(profile: Profile, algorithm: Algorithm) -> Self {
        let (records, open) = Default::default();
        Self { profile, algorithm, goal: Tile::default(), records, open }
    }

    /// Begins again between two open tiles, in the same memory.
    pub(super) fn restart(&mut self, grid: &Grid, start: Tile, goal: Tile) {
        self.goal = goal;
        self.records.clear(grid.width(), grid.height());
        self.open.entries.clear();
        let (mut space, open) = self.space(grid);
        space.relax(start, start, 0, open);
        self.records.relaxed.clear();
    }

    pub(super) fn parent(&self, tile: Tile) -> Option<Tile> {
        self.records.get(tile).map(|record| record.parent).filter(|&parent| parent != tile)
    }

    /// The open tiles, in no useful order.
    pub(super) fn frontier(&self) -> impl Iterator<Item = Tile> {
        let current = self.open.entries.iter().filter(|entry| self.records.is_current(entry.0));
        current.map(|entry| self.records.list[entry.0.record as usize].tile)
    }

    pub(super) fn bytes(&self) -> usize {
        self.records.bytes() + size_of_val(self.open.entries.as_slice())
    }

    fn space<'a>(&'a mut self, grid: &'a Grid) -> (TileSpace<'a>, &'a mut Heap) {
        let Self { profile, algorithm, goal, ref mut records, ref mut open } = *self;
        (TileSpace { terrain: grid.terrain(profile), algorithm, goal, records }, open)
    }

    fn numbered(&self, record: u32) -> Node {
        self.describe(&self.records.list[record as usize])
    }

    fn describe(&self, &Record { tile, parent, g, closed, .. }: &Record) -> Node {
        let h = self.algorithm.h(self.profile.moves(), tile, self.goal);
        let [g, h, f] = [g, h, self.algorithm.f(g, h)]
            .map(|units| metric(self.profile.moves()).in_tiles(units));
        Node { tile, g, h, f, parent: (parent != tile).then_some(parent), closed }
    }
}

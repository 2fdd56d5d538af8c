//! Jump point search (JPS), for all three movement rules at the default costs, and its index.
//!
//! It runs backwards, from where a body wants to be, so that the label on each tile points the way
//! to go. A straight scan reads 56 tiles at once from the grid's jump bits. Where two grounds meet,
//! the search goes tile by tile.

mod expand;
mod graph;
mod label;
mod landmarks;
mod scan;

use self::{
    expand::Expander,
    label::{Generation, Label},
    landmarks::Distances,
};
pub use self::{
    graph::JumpGraph,
    landmarks::{LandmarkBuilder, Landmarks},
};
use super::{
    Grid, Moves, Tile,
    astar::{BucketQueue, advance},
    metric::{Metric, Units},
};

/// Labels wiped in one step, on the rare occasion that the generations run out.
const WIPED_PER_STEP: usize = 512;

/// The heuristic: the distance to the goal on an empty grid, or the landmarks' bound if greater.
pub struct Estimate<'a> {
    grid: &'a Grid,
    goal: Tile,
    /// The landmarks, and the goal's distances to them.
    landmarks: Option<(&'a Landmarks, Distances)>,
}

impl<'a> Estimate<'a> {
    pub fn new(grid: &'a Grid, landmarks: Option<&'a Landmarks>, goal: Tile) -> Self {
        Self { grid, goal, landmarks: landmarks.map(|all| (all, *all.of(grid, goal))) }
    }

    /// A cost that no way to the goal from `tile` can beat.
    #[inline(always)]
    pub fn from(&self, metric: Metric, tile: Tile) -> Units {
        let bound = match &self.landmarks {
            Some((landmarks, goal)) => landmarks.bound(landmarks.of(self.grid, tile), goal),
            None => 0,
        };
        metric.distance(tile, self.goal).max(bound)
    }
}

/// The state of one search, which can pause after any step. Its memory serves the next search.
#[derive(Clone, Default)]
pub struct JumpSearch {
    /// Plain numbers, so that the system hands out zeroed pages as they are first touched.
    labels: Vec<u64>,
    open: BucketQueue<(Tile, Label)>,
    generation: Generation,
    wiped: usize,
}

impl JumpSearch {
    /// Disowns the last search. `None` if `steps` ran out while making room for the next.
    pub fn begin(&mut self, grid: &Grid, steps: &mut u32) -> Option<()> {
        if self.labels.len() != grid.neighbourhoods().len() {
            self.labels = vec![0; grid.neighbourhoods().len()];
            self.generation = 0;
            self.wiped = 0;
        }
        self.open.restart();
        if self.generation == Generation::MAX {
            for chunk in self.labels[self.wiped..].chunks_mut(WIPED_PER_STEP) {
                *steps = steps.checked_sub(1)?;
                chunk.fill(0);
                self.wiped += chunk.len();
            }
            self.generation = 0;
            self.wiped = 0;
        }
        self.generation += 1;
        Some(())
    }

    /// Makes the open tile `root` the place where the search sets out.
    pub fn seed(&mut self, grid: &Grid, root: Tile) {
        let label = Label::root(self.generation);
        self.labels[grid.index(root)] = label.0;
        self.open.push((root, label), 0);
    }

    /// Gives the labels' memory back until the next search.
    pub fn release_memory(&mut self) {
        self.labels = Vec::new();
    }

    /// Expands tiles until the goal's cost is certain or nothing is left (`true`), or until
    /// `steps` is spent (`false`).
    pub fn advance(
        &mut self,
        grid: &Grid,
        moves: Moves,
        estimate: &Estimate,
        steps: &mut u32,
    ) -> bool {
        // One copy of the loop for each rule lets the compiler fold the rule away.
        match moves {
            Moves::Four => self.run::<0>(grid, estimate, steps),
            Moves::Eight => self.run::<1>(grid, estimate, steps),
            Moves::King => self.run::<2>(grid, estimate, steps),
        }
    }

    #[inline(never)]
    fn run<const RULE: usize>(
        &mut self,
        grid: &Grid,
        estimate: &Estimate,
        steps: &mut u32,
    ) -> bool {
        let mut tiles = Expander::<RULE>::new(grid, &mut self.labels, self.generation, estimate);
        advance(&mut tiles, &mut self.open, steps)
    }

    /// Tiles expanded over the life of this value.
    pub fn expanded(&self) -> u64 {
        self.open.expanded
    }

    /// The cost of the best way to `tile` that the latest search has found.
    pub fn cost(&self, grid: &Grid, tile: Tile) -> Option<Units> {
        Some(self.label(grid, tile))
            .filter(|label| label.generation() == self.generation)
            .map(Label::cost)
    }

    /// The tile from which the search came to `tile` in a straight line.
    #[inline]
    pub fn parent(&self, grid: &Grid, tile: Tile) -> Tile {
        self.label(grid, tile).run_back(tile)
    }

    /// The label on `tile`, from whichever search last reached it.
    #[inline]
    fn label(&self, grid: &Grid, tile: Tile) -> Label {
        let known = grid.contains(tile).then(|| self.labels.get(grid.index(tile)));
        Label(known.flatten().copied().unwrap_or(0))
    }

    /// The tiles that wait to be expanded.
    pub fn frontier(&self, grid: &Grid) -> impl Iterator<Item = Tile> {
        self.open
            .iter()
            .filter(|&(tile, label)| self.label(grid, tile) == label)
            .map(|(tile, _)| tile)
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&*self.labels) + self.open.bytes()
    }
}

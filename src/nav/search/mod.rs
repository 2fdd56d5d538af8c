//! Searches over tiles. A [`Plan`] sets the heuristic, the goal and the stride of the [loop](astar).
//!
//! A search always runs backwards, from where a body wants to be, so that the label on each tile
//! points the way to go.

mod astar;
mod expand;
mod label;
mod open;

pub(super) use astar::{Space, advance};
pub(super) use label::{Epoch, Label};
pub(super) use open::{BUCKET, Open, bucket_of};

use self::expand::Expander;
use super::{Grid, Moves, Tile, moves::Units};

/// Labels wiped in one step, on the rare occasion that the epochs run out.
const WIPED_PER_STEP: usize = 512;

/// How far one expansion reaches.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Stride {
    /// To each neighbour, as in a textbook.
    Step,
    /// Along straight runs to the next corner, labelling only the turns.
    Jump,
}

/// The settings of the loop.
pub(super) trait Plan {
    const STRIDE: Stride;

    /// The tile at which the search may stop.
    fn goal(&self) -> Tile;

    /// Ranks a tile reached at `cost`, lowest first. For A* this is f = g + h.
    fn priority(&self, moves: Moves, tile: Tile, index: usize, cost: Units) -> Units;

    /// The priority of the goal, once it has been reached at `cost`.
    fn arrived(&self, cost: Units) -> Units {
        cost
    }

    /// Whether a step may replace a label of this search with a cheaper one.
    fn relabels(&self) -> bool {
        true
    }
}

/// The state of one search, which can pause after any step. Its memory serves the next search.
#[derive(Clone, Default)]
pub(super) struct Search {
    /// Plain numbers, so that the system hands out zeroed pages as they are first touched.
    labels: Vec<u64>,
    open: Open<(Tile, Label)>,
    epoch: Epoch,
    wiped: usize,
}

impl Search {
    /// Disowns the last search. `None` if `steps` ran out while making room for the next.
    pub fn begin(&mut self, grid: &Grid, steps: &mut u32) -> Option<()> {
        if self.labels.len() != grid.sites().len() {
            self.labels = vec![0; grid.sites().len()];
            (self.epoch, self.wiped) = (0, 0);
        }
        self.open.restart();
        if self.epoch == Epoch::MAX {
            for chunk in self.labels[self.wiped..].chunks_mut(WIPED_PER_STEP) {
                *steps = steps.checked_sub(1)?;
                chunk.fill(0);
                self.wiped += chunk.len();
            }
            (self.epoch, self.wiped) = (0, 0);
        }
        self.epoch += 1;
        Some(())
    }

    /// Makes the open tile `root` the place where the search sets out.
    pub fn seed(&mut self, grid: &Grid, root: Tile) {
        let label = Label::root(self.epoch);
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
        plan: &impl Plan,
        steps: &mut u32,
    ) -> bool {
        // One copy of the loop for each rule lets the compiler fold the rule away.
        match moves {
            Moves::Four => self.run::<0, _>(grid, plan, steps),
            Moves::Eight => self.run::<1, _>(grid, plan, steps),
            Moves::King => self.run::<2, _>(grid, plan, steps),
        }
    }

    #[inline(never)]
    fn run<const RULE: usize, P: Plan>(&mut self, grid: &Grid, plan: &P, steps: &mut u32) -> bool {
        let mut tiles = Expander::<RULE, P>::new(grid, &mut self.labels, self.epoch, plan);
        advance(&mut tiles, &mut self.open, steps)
    }

    /// Tiles expanded over the life of this value.
    pub fn expanded(&self) -> u64 {
        self.open.expanded
    }

    /// The cost of the best way to `tile` that the latest search has found.
    pub fn cost(&self, grid: &Grid, tile: Tile) -> Option<Units> {
        Some(self.label(grid, tile)).filter(|label| label.epoch() == self.epoch).map(Label::cost)
    }

    /// The label on `tile`, from whichever search last reached it.
    #[inline]
    pub fn label(&self, grid: &Grid, tile: Tile) -> Label {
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

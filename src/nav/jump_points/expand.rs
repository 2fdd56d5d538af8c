//! One expansion: from a tile, along diagonal and straight scans, to the next jump points.

use super::{Estimate, Generation, Label, scan::StraightScan};
use crate::nav::{
    Grid, Moves, Tile,
    astar::{BucketQueue, SearchSpace},
    direction::{Direction, Directions},
    grid::{Neighbourhood, WORD_RUN},
    metric::{Metric, Units},
};

/// Steps along a diagonal before it goes back on the open list. This bounds the work in one step,
/// and keeps the search from running far in a direction that will not pay.
const DIAGONAL_STEPS: u32 = 16;
/// The same bound for a straight scan.
const STRAIGHT_STEPS: u32 = 4 * WORD_RUN;

/// A tile, with its place in the flat arrays and the label it has just been given.
#[derive(Clone, Copy)]
struct Reached {
    tile: Tile,
    index: usize,
    label: Label,
}

type Queue = BucketQueue<(Tile, Label)>;

/// A search's arrays, borrowed for one slice of work under the rule `Moves::ALL[RULE]`.
pub struct Expander<'a, const RULE: usize> {
    grid: &'a Grid,
    neighbourhoods: &'a [Neighbourhood],
    labels: &'a mut [u64],
    generation: Generation,
    goal: usize,
    estimate: &'a Estimate<'a>,
}

impl<const RULE: usize> SearchSpace<Queue> for Expander<'_, RULE> {
    #[inline(always)]
    fn best(&self) -> Units {
        let label = Label(self.labels[self.goal]);
        if label.generation() == self.generation { label.cost() } else { Units::MAX }
    }

    #[inline(always)]
    fn is_current(&self, (tile, label): (Tile, Label)) -> bool {
        self.labels[self.grid.index(tile)] == label.0
    }

    #[inline(always)]
    fn expand(&mut self, (tile, label): (Tile, Label), open: &mut Queue) {
        let from = Reached { tile, index: self.grid.index(tile), label };
        let around = self.neighbourhoods[from.index];
        let successors = match label.heading() {
            Some(heading) => Self::MOVES.successors(heading, around),
            None => Self::MOVES.legal(around.open()),
        };
        if around.is_uneven() {
            for heading in successors {
                self.step(from, around, heading, open);
            }
            return;
        }
        // A scan stops at the first uneven tile, so all of it has the weight of its start.
        let weight = Units::from(around.weight());
        for heading in successors {
            match Self::MOVES.branches(heading) {
                Some(branches) => self.scan_diagonal(from, heading, branches, weight, open),
                None => self.scan_straight(from, self.straight(heading), weight, open),
            }
        }
    }
}

impl<'a, const RULE: usize> Expander<'a, RULE> {
    const MOVES: Moves = Moves::ALL[RULE];
    const METRIC: Metric = Metric::fine(Self::MOVES);

    #[inline(always)]
    pub fn new(
        grid: &'a Grid,
        labels: &'a mut [u64],
        generation: Generation,
        estimate: &'a Estimate<'a>,
    ) -> Self {
        let (neighbourhoods, goal) = (grid.neighbourhoods(), grid.index(estimate.goal));
        // With one length, one bounds check covers both arrays.
        Self {
            grid,
            neighbourhoods,
            labels: &mut labels[..neighbourhoods.len()],
            generation,
            goal,
            estimate,
        }
    }

    #[inline(always)]
    fn step(&mut self, from: Reached, around: Neighbourhood, heading: Direction, open: &mut Queue) {
        let index = from.index.wrapping_add_signed(self.grid.index_step(heading));
        let weight = Units::from(around.weight() + self.neighbourhoods[index].weight()) / 2;
        let to = self.walk(from.turned(heading), heading, 1, weight);
        if self.improve(to) {
            self.queue(to, open);
        }
    }

    /// Walks a diagonal, and scans straight to both sides of each tile.
    #[inline(always)]
    fn scan_diagonal(
        &mut self,
        from: Reached,
        heading: Direction,
        branches: [Direction; 2],
        weight: Units,
        open: &mut Queue,
    ) {
        let usual = Directions::only(heading).with(branches[0]).with(branches[1]);
        let (mut at, branches) =
            (from.turned(heading), [self.straight(branches[0]), self.straight(branches[1])]);
        for taken in 1.. {
            at = self.walk(at, heading, 1, weight);
            if !self.improve(at) {
                return;
            }
            let around = self.neighbourhoods[at.index];
            let successors = Self::MOVES.successors(heading, around);
            if taken == DIAGONAL_STEPS || around.is_uneven() || !successors.is_within(usual) {
                return self.queue(at, open);
            }
            if successors.has(branches[0].heading) {
                self.scan_straight(at, branches[0], weight, open);
            }
            if successors.has(branches[1].heading) {
                self.scan_straight(at, branches[1], weight, open);
            }
            if !successors.has(heading) {
                return;
            }
        }
    }

    #[inline(always)]
    fn straight(&self, heading: Direction) -> StraightScan<'a> {
        StraightScan::new(self.grid, Self::MOVES, heading)
    }

    /// Scans straight to the next stop, and queues it unless it is a dead end.
    #[inline(always)]
    fn scan_straight(
        &mut self,
        from: Reached,
        scan: StraightScan,
        weight: Units,
        open: &mut Queue,
    ) {
        let (heading, to_goal) = (scan.heading, scan.steps(from.tile, self.estimate.goal));
        let run = scan.run(from.tile, STRAIGHT_STEPS).min(to_goal);
        let around = self.neighbourhoods[scan.walk(from.index, run)];
        if Self::MOVES.successors(heading, around) != Directions::NONE || run == to_goal {
            let end = self.walk(from.turned(heading), heading, run, weight);
            if self.improve(end) {
                self.queue(end, open);
            }
        }
    }

    #[inline(always)]
    fn walk(&self, from: Reached, heading: Direction, steps: u32, weight: Units) -> Reached {
        Reached {
            tile: heading.walk(from.tile, steps as i32),
            index: from.index.wrapping_add_signed(self.grid.index_step(heading) * steps as isize),
            label: from.label.after(steps, weight * Self::METRIC.length(heading)),
        }
    }

    /// Keeps the new label if it beats the old one.
    #[inline(always)]
    fn improve(&mut self, at: Reached) -> bool {
        let known = &mut self.labels[at.index];
        let better = at.label.beats(Label(*known));
        if better {
            *known = at.label.0;
        }
        better
    }

    #[inline(always)]
    fn queue(&mut self, Reached { tile, label, .. }: Reached, open: &mut Queue) {
        let priority = label.cost() + self.estimate.from(Self::METRIC, tile);
        open.push((tile, label), priority);
    }
}

impl Reached {
    #[inline(always)]
    fn turned(self, heading: Direction) -> Self {
        Self { label: self.label.turned(heading), ..self }
    }
}

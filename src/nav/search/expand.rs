//! One expansion: from a tile, along spines and ribs, to the tiles that must wait their turn.

use super::{Epoch, Label, Open, Plan, Space, Stride};
use crate::nav::{
    Grid, Moves, Tile,
    direction::{Direction, Directions},
    lanes::WORD_RUN,
    moves::Units,
    rib::Rib,
    site::Site,
};

/// Steps along a spine before it goes back on the open list. This bounds the work in one step,
/// and keeps the search from running far in a direction that will not pay.
const SPINE_STEPS: u32 = 16;
/// The same bound for a rib.
const RIB_STEPS: u32 = 4 * WORD_RUN;

/// A tile, with its place in the flat arrays and the label it has just been given.
#[derive(Clone, Copy)]
struct Reached {
    tile: Tile,
    index: usize,
    label: Label,
}

type Queue = Open<(Tile, Label)>;

/// A search's arrays, borrowed for one slice of work under the rule `Moves::ALL[RULE]`.
pub struct Expander<'a, const RULE: usize, P> {
    grid: &'a Grid,
    sites: &'a [Site],
    labels: &'a mut [u64],
    epoch: Epoch,
    goal: usize,
    plan: &'a P,
}

impl<const RULE: usize, P: Plan> Space for Expander<'_, RULE, P> {
    type Node = (Tile, Label);

    #[inline(always)]
    fn best(&self) -> Units {
        let label = Label(self.labels[self.goal]);
        if label.epoch() == self.epoch { self.plan.arrived(label.cost()) } else { Units::MAX }
    }

    #[inline(always)]
    fn is_current(&self, (tile, label): Self::Node) -> bool {
        self.labels[self.grid.index(tile)] == label.0
    }

    #[inline(always)]
    fn expand(&mut self, (tile, label): Self::Node, open: &mut Queue) {
        let from = Reached { tile, index: self.grid.index(tile), label };
        let site = self.sites[from.index];
        let onward = match label.heading() {
            Some(heading) if P::STRIDE != Stride::Step => Self::MOVES.onward(heading, site),
            _ => Self::MOVES.legal(site.open()),
        };
        if P::STRIDE == Stride::Step || site.is_uneven() {
            for heading in onward {
                self.step(from, site, heading, open);
            }
            return;
        }
        // A run stops at the first uneven tile, so all of it has the weight of its start.
        let weight = Units::from(site.weight());
        for heading in onward {
            match Self::MOVES.ribs(heading) {
                Some(ribs) => self.spine(from, heading, ribs, weight, open),
                None => self.run_out(from, self.rib(heading), weight, open),
            }
        }
    }
}

impl<'a, const RULE: usize, P: Plan> Expander<'a, RULE, P> {
    const MOVES: Moves = Moves::ALL[RULE];

    #[inline(always)]
    pub fn new(grid: &'a Grid, labels: &'a mut [u64], epoch: Epoch, plan: &'a P) -> Self {
        let (sites, goal) = (grid.sites(), grid.index(plan.goal()));
        // With one length, one bounds check covers both arrays.
        Self { grid, sites, labels: &mut labels[..sites.len()], epoch, goal, plan }
    }

    #[inline(always)]
    fn step(&mut self, from: Reached, site: Site, heading: Direction, open: &mut Queue) {
        let index = from.index.wrapping_add_signed(self.grid.index_step(heading));
        let weight = Units::from(site.weight() + self.sites[index].weight()) / 2;
        let to = self.walk(from.turned(heading), heading, 1, weight);
        if (self.plan.relabels() || Label(self.labels[index]).epoch() != self.epoch)
            && self.improve(to)
        {
            self.queue(to, open);
        }
    }

    /// Walks a spine, and runs out the ribs on both sides of each tile.
    #[inline(always)]
    fn spine(
        &mut self,
        from: Reached,
        heading: Direction,
        ribs: [Direction; 2],
        weight: Units,
        open: &mut Queue,
    ) {
        let usual = Directions::only(heading).with(ribs[0]).with(ribs[1]);
        let (mut at, ribs) = (from.turned(heading), [self.rib(ribs[0]), self.rib(ribs[1])]);
        for taken in 1.. {
            at = self.walk(at, heading, 1, weight);
            if !self.improve(at) {
                return;
            }
            let site = self.sites[at.index];
            let onward = Self::MOVES.onward(heading, site);
            if taken == SPINE_STEPS || site.is_uneven() || !onward.is_within(usual) {
                return self.queue(at, open);
            }
            if onward.has(ribs[0].heading) {
                self.run_out(at, ribs[0], weight, open);
            }
            if onward.has(ribs[1].heading) {
                self.run_out(at, ribs[1], weight, open);
            }
            if !onward.has(heading) {
                return;
            }
        }
    }

    #[inline(always)]
    fn rib(&self, heading: Direction) -> Rib<'a> {
        Rib::new(self.grid, Self::MOVES, heading)
    }

    /// Runs straight to the next stop, and queues it unless it is a dead end.
    #[inline(always)]
    fn run_out(&mut self, from: Reached, rib: Rib, weight: Units, open: &mut Queue) {
        let (heading, to_goal) = (rib.heading, rib.steps(from.tile, self.plan.goal()));
        let run = rib.run(from.tile, RIB_STEPS).min(to_goal);
        let site = self.sites[rib.walk(from.index, run)];
        if Self::MOVES.onward(heading, site) != Directions::NONE || run == to_goal {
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
            label: from.label.after(steps, weight * Self::MOVES.length(heading)),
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
    fn queue(&mut self, Reached { tile, index, label }: Reached, open: &mut Queue) {
        let priority = self.plan.priority(Self::MOVES, tile, index, label.cost());
        open.push((tile, label), priority);
    }
}

impl Reached {
    #[inline(always)]
    fn turned(self, heading: Direction) -> Self {
        Self { label: self.label.turned(heading), ..self }
    }
}

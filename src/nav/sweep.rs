//! One shared search, from a fixed target outwards until every chaser has been reached.

use super::{
    Grid, Moves, Revision, Tile,
    flood::{Depth, Flood, Slope},
};

/// Chasers looked at in one step.
const CHECKED_PER_STEP: usize = 64;
/// A chaser's depth is fetched into the cache this many chasers before it is looked at.
const CHECKING_LEAD: usize = 32;
/// Steps of flooding between two looks at the chaser who is next in line.
const FLOOD_STEPS: u32 = 32;

/// What a sweep answers: the way to this tile, on the grid as it stood.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Question {
    pub target: Tile,
    pub revision: Revision,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Phase {
    /// Flooding from the target until the next chaser is reached.
    Reaching,
    /// Flooding the region of a cut-off chaser from where it stands, to learn what it holds.
    Surveying(Survey),
    /// Taking that back, while looking for the tile nearest to the target.
    Choosing(Survey),
    /// Flooding the region from that tile.
    Consoling,
    #[default]
    Finished,
}

#[derive(Clone, Copy, PartialEq, Eq)]
struct Survey {
    /// The sheets of the flood before the survey.
    sheets: usize,
    nearest: Tile,
}

/// The target is the flood's first spring. Each region that is cut off from it gets a later one.
#[derive(Clone, Default)]
pub(super) struct Sweep {
    pub flood: Flood,
    pub question: Option<Question>,
    phase: Phase,
    /// The number of the latest spring whose depths may be read.
    spring: u64,
    /// Chasers before this one have their routes.
    served: usize,
    /// Whether every chaser is known to share the target's region, as the last sweep found. Then a
    /// flood that runs out has reached them all, and they need not be looked at one by one.
    connected: bool,
    /// Whether no chaser has appeared since this sweep began to go through them.
    complete: bool,
}

impl Sweep {
    /// Begins to answer `question`, as the sweep after `last`.
    pub fn ask(&mut self, grid: &Grid, question: Question, last: &Self) {
        // Invariant: on an unchanged grid nobody changes region, unless the target has jumped.
        self.connected = last.connected
            && last.question.is_some_and(|last| last.revision == question.revision)
            && last.flood.depth(grid, question.target).spring() == 1;
        (self.question, self.phase, self.served) = (Some(question), Phase::Reaching, 0);
        (self.spring, self.complete) = (1, true);
        self.flood.drain(grid);
        if grid.is_open(question.target) {
            self.flood.open_spring(grid, question.target, 1);
        }
    }

    /// Drops the question, and disowns what has been found.
    pub fn abandon(&mut self) {
        (self.question, self.phase, self.spring) = (None, Phase::Finished, 0);
    }

    /// Goes through the chasers again, and carries on for any that are not reached yet.
    pub fn reopen(&mut self) {
        self.connected = false;
        self.complete = false;
        if self.is_finished() && self.question.is_some() {
            (self.phase, self.served, self.complete) = (Phase::Reaching, 0, true);
        }
    }

    pub fn is_finished(&self) -> bool {
        self.phase == Phase::Finished
    }

    /// What this sweep has found for certain.
    #[inline]
    pub fn slope(&self) -> Slope<'_> {
        self.flood.slope(Depth::end_of(self.spring))
    }

    pub fn frontier(&self, grid: &Grid) -> impl Iterator<Item = Tile> {
        (self.spring > 0).then(|| self.flood.frontier(grid)).into_iter().flatten()
    }

    /// Works until every chaser is served or `steps` is spent.
    pub fn advance(&mut self, grid: &Grid, moves: Moves, chasers: &[Tile], steps: &mut u32) {
        let Some(Question { target, .. }) = self.question else { return };
        while *steps > 0 {
            match self.phase {
                Phase::Reaching => self.reach(grid, moves, chasers, steps),
                Phase::Surveying(survey) => {
                    if self.flood.advance(grid, moves, Depth::UNLIMITED, steps) {
                        self.phase = Phase::Choosing(survey);
                    }
                }
                Phase::Choosing(survey) => self.choose(grid, target, survey, steps),
                Phase::Consoling => {
                    if self.flood.advance(grid, moves, Depth::UNLIMITED, steps) {
                        self.phase = Phase::Reaching;
                    }
                }
                Phase::Finished => return,
            }
        }
    }

    /// Ticks off the chasers that have routes, then does a little work for the first that has none.
    fn reach(&mut self, grid: &Grid, moves: Moves, chasers: &[Tile], steps: &mut u32) {
        let exhausted = self.flood.settled() == Depth::UNLIMITED;
        if exhausted && self.connected {
            self.served = chasers.len();
        }
        let (slope, rest) = (self.slope(), chasers.get(self.served..).unwrap_or_default());
        let is_served = |&(number, &tile): &(usize, &Tile)| {
            if let Some(&ahead) = rest.get(number + CHECKING_LEAD) {
                slope.prefetch(grid, ahead);
            }
            slope.depth(grid, tile).is_some() || !grid.is_open(tile)
        };
        let ready = rest.iter().enumerate().take(CHECKED_PER_STEP).take_while(is_served).count();
        self.served += ready;
        match chasers.get(self.served) {
            None => {
                self.connected = self.complete && self.spring == 1;
                self.phase = Phase::Finished;
            }
            // The flood may run out sooner than the queue does, so it is kept going.
            Some(_) if ready == CHECKED_PER_STEP => {
                *steps -= 1;
                if self.connected {
                    self.spread(grid, moves, steps);
                }
            }
            Some(&cut_off) if exhausted => {
                self.phase =
                    Phase::Surveying(Survey { sheets: self.flood.len(), nearest: cut_off });
                self.flood.open_spring(grid, cut_off, self.spring + 1);
            }
            Some(_) => self.spread(grid, moves, steps),
        }
    }

    /// Looks over the last sheet of a survey and drops it, or opens the spring once none is left.
    fn choose(&mut self, grid: &Grid, target: Tile, mut survey: Survey, steps: &mut u32) {
        if self.flood.len() == survey.sheets {
            (self.spring, self.phase) = (self.spring + 1, Phase::Consoling);
            return self.flood.open_spring(grid, survey.nearest, self.spring);
        }
        // Ties go by position, so that the answer does not depend on who asked.
        let rank = |tile: &Tile| (tile.distance_squared(target), *tile);
        let nearer = |best, tile| std::cmp::min_by_key(best, tile, rank);
        survey.nearest = self.flood.ebb(grid).fold(survey.nearest, nearer);
        self.phase = Phase::Choosing(survey);
        *steps -= 1;
    }

    fn spread(&mut self, grid: &Grid, moves: Moves, steps: &mut u32) {
        let mut share = FLOOD_STEPS.min(*steps);
        *steps -= share;
        self.flood.advance(grid, moves, Depth::UNLIMITED, &mut share);
        *steps += share;
    }
}

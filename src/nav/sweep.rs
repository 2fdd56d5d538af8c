//! One shared search, from a fixed target outwards until every chaser has been reached.

use super::{
    Grid, Moves, Revision, Tile,
    search::{Epoch, Flood, Label, Plan, Search, Stride},
};

/// Chasers looked at in one step.
const CHECKED_PER_STEP: usize = 64;
/// Steps of flooding between two looks at the chaser who is next in line.
const FLOOD_STEPS: u32 = 32;
/// Steps of flooding that take about as long as looking at one step's worth of chasers.
const RACING_STEPS: u32 = 3;

/// What a sweep answers: the way to this tile, on the grid as it stood.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Question {
    pub target: Tile,
    pub revision: Revision,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Phase {
    /// Waiting for an epoch.
    Asked,
    /// Flooding from the target until the next chaser is reached.
    Reaching,
    /// Exploring the region of a cut-off chaser, for its tile nearest to the target.
    Surveying(Tile),
    /// Flooding that region from that tile.
    Consoling,
    #[default]
    Finished,
}

/// Regions that are cut off from the target get labels of the odd epoch just below the target's.
#[derive(Clone, Default)]
pub(super) struct Sweep {
    pub search: Search,
    pub question: Option<Question>,
    phase: Phase,
    /// Chasers before this one have their routes.
    served: usize,
    survey: Search,
    /// The survey's epoch, once this sweep has met a cut-off chaser.
    surveyed: Option<Epoch>,
    /// Whether every chaser is known to share the target's region, as the last sweep found. Then a
    /// flood that runs out has reached them all, and they need not be looked at one by one.
    connected: bool,
    /// Whether no chaser has appeared since this sweep began to go through them.
    complete: bool,
}

impl Sweep {
    pub fn ask(&mut self, grid: &Grid, question: Question) {
        // Invariant: on an unchanged grid nobody changes region, unless the target has jumped.
        self.connected &= self.question.is_some_and(|last| last.revision == question.revision)
            && self.search.label(grid, question.target).epoch() == self.search.epoch();
        (self.question, self.phase, self.served) = (Some(question), Phase::Asked, 0);
        (self.surveyed, self.complete) = (None, true);
    }

    /// Drops the question, and disowns every label written so far.
    pub fn abandon(&mut self) {
        (self.question, self.phase) = (None, Phase::Finished);
        self.search.forget();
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

    /// Whether `label` is this sweep's last word on its tile.
    #[inline]
    pub fn has_settled(&self, label: Label) -> bool {
        if self.phase == Phase::Asked {
            false
        } else if label.epoch() == self.search.epoch() {
            label.cost() <= self.search.settled() || self.surveyed.is_some()
        } else {
            label.epoch() == self.search.epoch() - 1 && self.phase != Phase::Consoling
        }
    }

    /// Works until every chaser is served or `steps` is spent.
    pub fn advance(&mut self, grid: &Grid, moves: Moves, chasers: &[Tile], steps: &mut u32) {
        let Some(Question { target, .. }) = self.question else { return };
        while *steps > 0 {
            match self.phase {
                Phase::Asked => {
                    let Some(epoch) = self.search.begin(grid, steps) else { return };
                    if grid.is_open(target) {
                        self.search.seed(grid, target, epoch);
                    }
                    self.phase = Phase::Reaching;
                }
                Phase::Reaching => self.reach(grid, moves, chasers, steps),
                Phase::Surveying(nearest) => {
                    let mut plan = Survey { target, nearest };
                    let done = self.survey.advance(grid, moves, &mut plan, steps);
                    self.phase = Phase::Surveying(plan.nearest);
                    if done {
                        self.search.seed(grid, plan.nearest, self.search.epoch() - 1);
                        self.phase = Phase::Consoling;
                    }
                }
                Phase::Consoling => {
                    if self.search.advance(grid, moves, &mut Flood, steps) {
                        self.phase = Phase::Reaching;
                    }
                }
                Phase::Finished => return,
            }
        }
    }

    /// Ticks off the chasers that have routes, then does a little work for the first that has none.
    fn reach(&mut self, grid: &Grid, moves: Moves, chasers: &[Tile], steps: &mut u32) {
        let exhausted = self.search.is_exhausted();
        if exhausted && self.connected {
            self.served = chasers.len();
        }
        let rest = chasers.get(self.served..).unwrap_or_default();
        let (batch, size) = (rest.iter().take(CHECKED_PER_STEP), rest.len().min(CHECKED_PER_STEP));
        // Most batches are served whole. Finding that out takes no branch, so the misses overlap.
        let worst =
            batch.clone().fold(u64::MAX, |worst, &tile| worst.min(self.search.label(grid, tile).0));
        let all_settled =
            Label(worst).epoch() == self.search.epoch() && self.has_settled(Label(worst));
        let ready = if all_settled {
            size
        } else {
            batch.take_while(|&&tile| self.serves(grid, tile)).count()
        };
        self.served += ready;
        match chasers.get(self.served) {
            None => {
                self.connected = self.complete && self.surveyed.is_none();
                self.phase = Phase::Finished;
            }
            // The flood may run out sooner than the queue does, so it is kept going.
            Some(_) if ready == size => {
                *steps -= 1;
                self.flood(grid, moves, u32::from(self.connected) * RACING_STEPS, steps);
            }
            Some(&cut_off) if exhausted => {
                self.surveyed = self.surveyed.or_else(|| self.survey.begin(grid, steps));
                if let Some(epoch) = self.surveyed {
                    self.survey.seed(grid, cut_off, epoch);
                    self.phase = Phase::Surveying(cut_off);
                }
            }
            Some(_) => self.flood(grid, moves, FLOOD_STEPS, steps),
        }
    }

    fn flood(&mut self, grid: &Grid, moves: Moves, most: u32, steps: &mut u32) {
        let mut share = most.min(*steps);
        *steps -= share;
        self.search.advance(grid, moves, &mut Flood, &mut share);
        *steps += share;
    }

    /// Whether nothing more can be done for a chaser on `tile`.
    #[inline]
    fn serves(&self, grid: &Grid, tile: Tile) -> bool {
        self.has_settled(self.search.label(grid, tile))
            || !grid.is_open(tile)
            || self.surveyed == Some(self.survey.label(grid, tile).epoch())
    }

    pub fn expanded(&self) -> u64 {
        self.search.expanded() + self.survey.expanded()
    }
}

/// A flood that remembers the tile it passed nearest to `target`.
struct Survey {
    target: Tile,
    nearest: Tile,
}

impl Plan for Survey {
    const STRIDE: Stride = Stride::Fill;

    fn labelled(&mut self, first: Tile, last: Tile) {
        let clamp = |value: i32, a: i32, b: i32| value.clamp(a.min(b), a.max(b));
        let candidate =
            Tile::new(clamp(self.target.x, first.x, last.x), clamp(self.target.y, first.y, last.y));
        // Ties go by position, so that the answer does not depend on who asked.
        let rank = |tile: &Tile| (tile.distance_squared(self.target), *tile);
        self.nearest = std::cmp::min_by_key(self.nearest, candidate, rank);
    }
}

//! Builds the integration field. One *sweep* is a resumable Dijkstra's search from a fixed goal,
//! which stops once every chaser is reached. It also covers cut-off regions, and fleeing.

use super::goal::Query;
use crate::nav::{
    Grid, Terrain, Tile,
    blocks::{BlockSearch, RegionCost, Safety, Settled},
    metric::Units,
};

/// Chasers looked at, or blocks queued, in one step.
const CHECKED_PER_STEP: usize = 64;
/// A chaser's cost is fetched into the cache this many chasers before it is looked at.
const CHECKING_LEAD: usize = 32;
/// Steps of searching between two looks at the chaser who is next in line.
const SEARCH_STEPS: u32 = 32;
/// A sweep with fewer pages than this is quicker done afresh than replayed.
const FEWEST_REPLAYED: usize = 256;
/// Nor is one replayed after more edits than this, as they are all looked at in one go.
const MOST_EDITS: usize = 256;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Phase {
    /// Searching from the goal until the next chaser is reached.
    Reaching,
    /// Searching the region of a cut-off chaser from where it stands, to list its tiles. The
    /// search had so many pages before.
    Exploring(usize),
    /// Undoing that, while looking for the tiles nearest to the goal.
    Undoing(usize),
    /// Searching the cut-off region from those tiles.
    SearchingCutOff,
    /// Searching from the threats, as far as safety.
    MeasuringThreats,
    /// Queueing the blocks of that search, of which so many are done.
    QueueingFlight(usize),
    /// Searching back from safety.
    Fleeing,
    #[default]
    Finished,
}

/// The goal's region is the search's first. Each one that is cut off from it gets a later number.
#[derive(Clone, Default)]
pub struct Sweep {
    pub search: BlockSearch,
    pub query: Query,
    phase: Phase,
    /// The number of the latest region whose costs may be read.
    region: u64,
    /// Chasers before this one have their routes.
    served: usize,
    /// Whether every chaser has a route to the goal or, until this sweep is over, had one to
    /// `former_sources` on the same grid.
    connected: bool,
    former_sources: Vec<Tile>,
    /// Whether the search copies what it can from that of the last sweep.
    replays: bool,
    /// Whether no chaser has appeared since this sweep began to go through them.
    complete: bool,
    /// The tiles of a cut-off region that are nearest to the goal, and their squared distance.
    nearest: (Vec<Tile>, u64),
    /// When fleeing, the search from the threats, and the cost in it from which a tile is safe.
    threats: BlockSearch,
    safe_cost: Option<Units>,
}

impl Sweep {
    /// Begins to answer `query`, as the sweep after `last`.
    pub fn begin(&mut self, terrain: Terrain, query: &Query, last: &mut Self) {
        let grid = terrain.grid();
        self.query.copy(query);
        self.safe_cost =
            (query.safe_cost).map(|cost| Units::from(cost) * terrain.profile().metric().straight);
        self.search.clear(grid);
        if self.safe_cost.is_some() {
            self.threats.clear(grid);
            self.threats.begin(grid, query.sources(terrain), 1);
            self.phase = Phase::MeasuringThreats;
            self.region = 0;
            self.connected = false;
            return;
        }
        self.search.begin_with_history(grid, query.sources(terrain));
        self.replays = last.offer_replay(terrain);
        self.connected = last.connected && last.query.revision == query.revision;
        self.former_sources.clear();
        if self.connected {
            self.former_sources.extend(last.query.sources(terrain));
        }
        self.phase = Phase::Reaching;
        self.served = 0;
        self.region = 1;
        self.complete = true;
    }

    /// Tells the search of the edits since it began, and says whether it is fit to be replayed.
    fn offer_replay(&mut self, terrain: Terrain) -> bool {
        let is_useful = self.safe_cost.is_none() && self.search.pages() >= FEWEST_REPLAYED;
        let revision = self.query.revision.filter(|_| is_useful);
        let Some(mut edits) = revision.and_then(|revision| terrain.grid().edits_since(revision))
        else {
            return false;
        };
        edits.by_ref().take(MOST_EDITS).for_each(|edit| self.search.note_edit(terrain, edit.tile));
        edits.next().is_none()
    }

    /// Drops the query, and disowns what has been found.
    pub fn abandon(&mut self) {
        self.query.revision = None;
        self.phase = Phase::Finished;
        self.region = 0;
        self.safe_cost = None;
    }

    /// Goes through the chasers again, and carries on for any that are not reached yet.
    pub fn reopen(&mut self) {
        self.connected = false;
        self.complete = false;
        if self.is_finished() && self.query.revision.is_some() && self.safe_cost.is_none() {
            self.phase = Phase::Reaching;
            self.served = 0;
            self.complete = true;
        }
    }

    pub fn is_finished(&self) -> bool {
        self.phase == Phase::Finished
    }

    /// Whether every tile that has a route to the goal is settled.
    pub fn has_run_out(&self) -> bool {
        self.region > 0 && self.search.floor() > RegionCost::end_of(1)
    }

    /// What this sweep has found for certain.
    #[inline]
    pub fn settled(&self) -> Settled<'_> {
        let safety = self.safe_cost.map(|safe_cost| Safety { threats: &self.threats, safe_cost });
        Settled::new(&self.search, RegionCost::end_of(self.region), safety)
    }

    pub fn frontier(&self, grid: &Grid) -> impl Iterator<Item = Tile> {
        (self.region > 0).then(|| self.search.frontier(grid)).into_iter().flatten()
    }

    pub fn expanded(&self) -> u64 {
        self.search.expanded() + self.threats.expanded()
    }

    /// Works until every chaser is served or `steps` is spent. `last` is the sweep that it began after.
    pub fn advance(
        &mut self,
        terrain: Terrain,
        last: &mut Self,
        chasers: &[Tile],
        steps: &mut u32,
    ) {
        while *steps > 0 {
            let safe_cost = self.safe_cost.unwrap_or(0);
            let safety = Safety { threats: &self.threats, safe_cost };
            match self.phase {
                Phase::Reaching => self.reach(terrain, last, chasers, steps),
                Phase::Exploring(pages) => {
                    if self.search.advance(terrain, RegionCost::UNLIMITED, steps) {
                        self.phase = Phase::Undoing(pages);
                    }
                }
                Phase::Undoing(pages) if self.search.pages() > pages => {
                    self.undo_page(terrain.grid());
                    *steps -= 1;
                }
                Phase::Undoing(_) => {
                    self.region += 1;
                    self.search.begin(terrain.grid(), self.nearest.0.drain(..), self.region);
                    self.phase = Phase::SearchingCutOff;
                }
                Phase::SearchingCutOff => {
                    if self.search.advance(terrain, RegionCost::UNLIMITED, steps) {
                        self.phase = Phase::Reaching;
                    }
                }
                Phase::MeasuringThreats => {
                    if self.threats.advance(terrain, RegionCost::of(safe_cost), steps) {
                        self.search.begin(terrain.grid(), [], 1);
                        self.phase = Phase::QueueingFlight(0);
                    }
                }
                Phase::QueueingFlight(done) if done < self.threats.pages() => {
                    let end = self.threats.pages().min(done + CHECKED_PER_STEP);
                    (done..end).for_each(|page| self.search.queue_for_flight(safety, page));
                    self.phase = Phase::QueueingFlight(end);
                    *steps -= 1;
                }
                Phase::QueueingFlight(_) | Phase::Fleeing => {
                    let finished = self.search.advance_flight(terrain, safety, steps);
                    self.phase = if finished { Phase::Finished } else { Phase::Fleeing };
                    // Sources are final only once their blocks have been expanded.
                    self.region = u64::from(self.search.floor() > RegionCost::of(0));
                }
                Phase::Finished => return,
            }
        }
    }

    /// Ticks off the chasers that have routes, then does a little work for the first that has none.
    fn reach(&mut self, terrain: Terrain, last: &mut Self, chasers: &[Tile], steps: &mut u32) {
        let exhausted = self.search.floor() == RegionCost::UNLIMITED;
        if exhausted {
            // Invariant: on an unchanged grid nobody changes region. So a search that has reached
            // all the former sources has reached every chaser, and none need be looked at.
            let is_reached = |tile| self.search.cost(terrain.grid(), tile).region() == 1;
            self.connected &= self.former_sources.drain(..).all(is_reached);
        }
        if exhausted && (self.connected || self.query.places.is_empty()) {
            self.served = chasers.len();
        }
        let (settled, rest) = (self.settled(), chasers.get(self.served..).unwrap_or_default());
        let is_served = |&(number, &tile): &(usize, &Tile)| {
            if let Some(&ahead) = rest.get(number + CHECKING_LEAD) {
                self.search.prefetch(terrain.grid(), ahead);
            }
            settled.cost(terrain, tile).is_some() || !terrain.is_open(tile)
        };
        let ready = rest.iter().enumerate().take(CHECKED_PER_STEP).take_while(is_served).count();
        self.served += ready;
        match chasers.get(self.served) {
            None => {
                self.connected = self.complete && self.region == 1 && !self.query.places.is_empty();
                self.phase = Phase::Finished;
            }
            // The search may run out sooner than the chasers do, so it is kept going.
            Some(_) if ready == CHECKED_PER_STEP => {
                *steps -= 1;
                if self.connected {
                    self.search_on(terrain, last, steps);
                }
            }
            Some(&cut_off) if exhausted => {
                self.phase = Phase::Exploring(self.search.pages());
                self.nearest.1 = u64::MAX;
                self.nearest.0.clear();
                self.search.begin(terrain.grid(), [cut_off], self.region + 1);
            }
            Some(_) => self.search_on(terrain, last, steps),
        }
    }

    /// Drops the last page of a cut-off region, and notes any of its tiles that are nearest to the
    /// goal. All that tie are kept, so that each chaser goes to the one nearest itself.
    fn undo_page(&mut self, grid: &Grid) {
        let Some((block, tiles)) = self.search.undo(grid) else { return };
        let (nearest, least) = &mut self.nearest;
        for area in &self.query.places {
            if area.distance_squared(block) > *least {
                continue;
            }
            for tile in tiles.clone() {
                let distance = area.distance_squared(tile);
                if distance < *least {
                    *least = distance;
                    nearest.clear();
                }
                nearest.extend((distance == *least).then_some(tile));
            }
        }
    }

    fn search_on(&mut self, terrain: Terrain, last: &mut Self, steps: &mut u32) {
        let mut share = SEARCH_STEPS.min(*steps);
        *steps -= share;
        self.search.advance_after(terrain, self.replays.then_some(&mut last.search), &mut share);
        *steps += share;
    }
}

//! A router's index: landmarks, then a jump point graph. It is built in counted steps, and keeps
//! what an edit has not spoiled.

use crate::nav::{
    Edit, Grid, Ground, Moves, Revision,
    grid::Blocks,
    jump_points::{JumpGraph, LandmarkBuilder, Landmarks},
};

/// Blocks copied in one step.
const COPIED_PER_STEP: usize = 8;
/// About how many steps of searching the landmarks, and the graph, take as long as, for each block.
const LANDMARKS_PRICE: u64 = 12;
const GRAPH_PRICE: u64 = 4;
/// An index that has served this many searches was worth building.
const WORTHWHILE: u32 = 32;

#[derive(Clone, Default)]
enum Stage {
    /// Copying the grid's blocks.
    #[default]
    Copying,
    Landmarks(Option<Box<LandmarkBuilder>>),
    Graph,
    Finished,
}

#[derive(Clone, Default)]
pub struct Index {
    moves: Moves,
    /// The state of the grid that has been taken into account.
    revision: Option<Revision>,
    /// Each tile as the cheapest ground that it has had. The landmarks are measured on this, so
    /// they last while doors open and shut.
    cheapest: Blocks,
    stage: Stage,
    landmarks: Landmarks,
    graph: JumpGraph,
    /// Steps spent on searches, and their number, since the index last gained or lost a part.
    spent: u64,
    searches: u32,
    is_building: bool,
    /// Whether the last build was begun on a forecast, and has yet to prove worthwhile.
    is_unproven: bool,
}

impl Index {
    /// Drops the parts that the edits to `grid` have spoiled.
    pub fn update(&mut self, grid: &Grid) {
        let revision = self.revision.replace(grid.revision());
        if revision == self.revision || self.cheapest.all().is_empty() {
            return;
        }
        let edits = revision.and_then(|revision| grid.edits_since(revision));
        let Some(edits) = edits.filter(|_| !matches!(self.stage, Stage::Copying)) else {
            return self.restart(self.moves);
        };
        let price = |ground: Ground| ground.weight().wrapping_sub(1);
        for Edit { tile, after, .. } in edits {
            let cheapest = self.cheapest.get(tile);
            if price(after) < price(cheapest) {
                self.cheapest.set(tile, cheapest, after);
                self.fall_back_to(Stage::Landmarks(None));
            }
        }
        if matches!(self.stage, Stage::Graph | Stage::Finished) && self.moves == Moves::Eight {
            self.fall_back_to(Stage::Graph);
        }
    }

    /// Forgets everything, to be built for `moves`.
    pub fn restart(&mut self, moves: Moves) {
        self.moves = moves;
        self.cheapest = Blocks::default();
        self.fall_back_to(Stage::Copying);
    }

    /// Counts work that a search has done, and whether that has `finished` it.
    pub fn count(&mut self, steps: u32, finished: bool) {
        self.spent += u64::from(steps);
        self.searches = self.searches.saturating_add(finished.into());
        self.is_unproven &= !(matches!(self.stage, Stage::Finished) && self.searches >= WORTHWHILE);
    }

    /// Whether to build now, with so many searches `waiting`.
    ///
    /// A part is built once searches have cost as much as it would, so a grid that keeps spoiling it
    /// at most doubles the work. The waiting searches count too, unless that has misled before.
    pub fn is_worth_building(&mut self, grid: &Grid, moves: Moves, waiting: usize) -> bool {
        let price = grid.blocks().all().len() as u64
            * match self.stage {
                _ if moves != self.moves => LANDMARKS_PRICE + GRAPH_PRICE,
                Stage::Copying | Stage::Landmarks(_) => LANDMARKS_PRICE + GRAPH_PRICE,
                Stage::Graph => GRAPH_PRICE,
                Stage::Finished => return false,
            };
        let forecast = self.spent * waiting as u64 / u64::from(self.searches + 1);
        if self.is_building && moves == self.moves || self.spent >= price {
            return true;
        }
        let is_forecast = !self.is_unproven && self.spent + forecast >= price;
        self.is_unproven |= is_forecast;
        is_forecast
    }

    /// Works until the index is whole (`true`), or until `steps` is spent (`false`).
    pub fn build(&mut self, grid: &Grid, moves: Moves, steps: &mut u32) -> bool {
        if moves != self.moves {
            self.restart(moves);
        }
        self.is_building = true;
        while *steps > 0 {
            match &mut self.stage {
                Stage::Copying => {
                    *steps -= 1;
                    if self.cheapest.copy_more(grid.blocks(), COPIED_PER_STEP) {
                        self.stage = Stage::Landmarks(None);
                    }
                }
                Stage::Landmarks(None) => match LandmarkBuilder::new(grid, moves) {
                    Some(builder) => self.stage = Stage::Landmarks(Some(Box::new(builder))),
                    None => break,
                },
                Stage::Landmarks(Some(builder)) => {
                    if let Some(landmarks) = builder.advance(grid, &self.cheapest, steps) {
                        self.landmarks = landmarks;
                        self.stage = Stage::Graph;
                    }
                }
                Stage::Graph if moves != Moves::Eight => self.finish(),
                Stage::Graph => {
                    if self.graph.build(grid, &self.landmarks, steps) {
                        self.finish();
                    }
                }
                Stage::Finished => break,
            }
        }
        *steps > 0 || matches!(self.stage, Stage::Finished)
    }

    /// The landmarks, if they are ready for `moves`.
    pub fn landmarks(&self, moves: Moves) -> Option<&Landmarks> {
        let is_ready = matches!(self.stage, Stage::Graph | Stage::Finished) && moves == self.moves;
        is_ready.then_some(&self.landmarks)
    }

    /// The graph, and the landmarks that it needs, if it is ready for `moves`.
    pub fn graph(&mut self, moves: Moves) -> Option<(&mut JumpGraph, &Landmarks)> {
        let is_ready = self.graph.is_ready() && moves == self.moves;
        is_ready.then_some((&mut self.graph, &self.landmarks))
    }

    pub fn expanded(&self) -> u64 {
        self.graph.expanded()
    }

    pub fn bytes(&self) -> usize {
        self.cheapest.bytes() + self.landmarks.bytes() + self.graph.bytes()
    }

    fn fall_back_to(&mut self, stage: Stage) {
        // A part that was never begun loses nothing, and keeps what has been spent towards it.
        let was_begun = self.is_building || matches!(self.stage, Stage::Finished);
        self.graph.clear();
        self.stage = stage;
        self.is_building = false;
        if was_begun {
            self.spent = 0;
            self.searches = 0;
        }
    }

    fn finish(&mut self) {
        self.stage = Stage::Finished;
        self.is_building = false;
        self.spent = 0;
        self.searches = 0;
    }
}

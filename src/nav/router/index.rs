//! A router's index: a jump point graph, and landmarks. Each is built in counted steps once it
//! pays, and is kept until an edit spoils it.

use crate::nav::{
    Edit, Grid, Ground, Moves, Revision,
    grid::Blocks,
    jump_points::{JumpGraph, LandmarkBuilder, Landmarks},
};

/// Blocks copied in one step.
const COPIED_PER_STEP: usize = 8;
/// About how many steps of searching the landmarks, and the graph, take as long as, for each block.
const LANDMARKS_PRICE: u64 = 16;
const GRAPH_PRICE: u64 = 4;
/// An index that has served this many searches was worth building.
const WORTHWHILE: u32 = 32;

/// How far the landmarks have got.
#[derive(Clone, Default)]
enum Stage {
    /// Copying the grid's blocks.
    #[default]
    Copying,
    Measuring(Option<Box<LandmarkBuilder>>),
    Ready,
}

/// The graph is the cheaper part, so it comes first. It is built again after the landmarks, to take
/// in their distances.
#[derive(Clone, Copy, PartialEq)]
pub enum Part {
    Graph,
    Landmarks,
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
    /// Empty until they are ready.
    landmarks: Landmarks,
    graph: JumpGraph,
    /// Whether the graph is ready, or has been found not to suit the grid.
    has_tried_graph: bool,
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
        if revision == self.revision {
            return;
        }
        if self.missing_part() == Some(Part::Graph) && self.is_building || self.graph.is_ready() {
            self.begin_count();
        }
        self.drop_graph();
        let edits = revision.and_then(|revision| grid.edits_since(revision));
        let Some(edits) = edits.filter(|_| !matches!(self.stage, Stage::Copying)) else {
            return self.restart(self.moves);
        };
        let price = |ground: Ground| ground.weight().wrapping_sub(1);
        for Edit { tile, after, .. } in edits {
            let cheapest = self.cheapest.get(tile);
            if price(after) < price(cheapest) {
                self.cheapest.set(tile, cheapest, after);
                self.drop_landmarks(Stage::Measuring(None));
            }
        }
    }

    /// Forgets everything, to be built for `moves`.
    pub fn restart(&mut self, moves: Moves) {
        self.moves = moves;
        self.cheapest = Blocks::default();
        self.drop_graph();
        self.drop_landmarks(Stage::Copying);
    }

    /// Counts work that a search has done, and whether that has `finished` it.
    pub fn count(&mut self, steps: u32, finished: bool) {
        self.spent += u64::from(steps);
        self.searches = self.searches.saturating_add(finished.into());
        let has_part = self.graph.is_ready() || matches!(self.stage, Stage::Ready);
        self.is_unproven &= !(has_part && self.searches >= WORTHWHILE);
    }

    /// The part to build now, if any, with so many searches `waiting`.
    ///
    /// A part is built once searches have cost as much as it would, so a grid that keeps spoiling it
    /// at most doubles the work. The waiting searches count too, unless that has misled before.
    pub fn worth_building(&mut self, grid: &Grid, moves: Moves, waiting: usize) -> Option<Part> {
        let is_other_rule = moves != self.moves;
        let part = if is_other_rule { Part::Landmarks } else { self.missing_part()? };
        let price = grid.blocks().all().len() as u64
            * match part {
                Part::Graph => GRAPH_PRICE,
                Part::Landmarks => LANDMARKS_PRICE,
            };
        if self.is_building && !is_other_rule || self.spent >= price {
            return Some(part);
        }
        let forecast = self.spent * waiting as u64 / u64::from(self.searches + 1);
        let is_forecast = !self.is_unproven && self.spent + forecast >= price;
        self.is_unproven |= is_forecast;
        is_forecast.then_some(part)
    }

    /// Works until `part` is done (`true`), or until `steps` is spent (`false`).
    pub fn build(&mut self, part: Part, grid: &Grid, moves: Moves, steps: &mut u32) -> bool {
        if moves != self.moves {
            self.restart(moves);
        }
        if part == Part::Landmarks && self.build_landmarks(grid, steps) {
            self.drop_graph();
        }
        let is_done = (part == Part::Graph || matches!(self.stage, Stage::Ready))
            && (moves != Moves::Eight || self.graph.build(grid, &self.landmarks, steps));
        self.is_building = !is_done;
        if is_done {
            // A graph that does not suit the grid leaves the count to the landmarks.
            if part == Part::Landmarks || self.graph.is_ready() {
                self.begin_count();
            } else {
                self.is_unproven = false;
            }
            self.has_tried_graph = true;
        }
        is_done
    }

    fn build_landmarks(&mut self, grid: &Grid, steps: &mut u32) -> bool {
        while *steps > 0 {
            match &mut self.stage {
                Stage::Copying => {
                    *steps -= 1;
                    if self.cheapest.copy_more(grid.blocks(), COPIED_PER_STEP) {
                        self.stage = Stage::Measuring(None);
                    }
                }
                Stage::Measuring(None) => match LandmarkBuilder::new(grid, self.moves) {
                    Some(builder) => self.stage = Stage::Measuring(Some(Box::new(builder))),
                    None => self.stage = Stage::Ready,
                },
                Stage::Measuring(Some(builder)) => {
                    if let Some(landmarks) = builder.advance(grid, &self.cheapest, steps) {
                        self.landmarks = landmarks;
                        self.stage = Stage::Ready;
                    }
                }
                Stage::Ready => break,
            }
        }
        matches!(self.stage, Stage::Ready)
    }

    /// The landmarks, if they are ready for `moves`.
    pub fn landmarks(&self, moves: Moves) -> Option<&Landmarks> {
        (matches!(self.stage, Stage::Ready) && moves == self.moves).then_some(&self.landmarks)
    }

    /// The graph, and the landmarks that it was built with, if it is ready for `moves`.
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

    fn missing_part(&self) -> Option<Part> {
        let lacks_graph = self.moves == Moves::Eight && !self.has_tried_graph;
        match self.stage {
            Stage::Measuring(Some(_)) => Some(Part::Landmarks),
            _ if lacks_graph => Some(Part::Graph),
            Stage::Ready => None,
            _ => Some(Part::Landmarks),
        }
    }

    fn drop_graph(&mut self) {
        self.graph.clear();
        self.has_tried_graph = false;
    }

    fn drop_landmarks(&mut self, stage: Stage) {
        // A part that was never begun loses nothing, and keeps what has been spent towards it.
        if self.is_building || matches!(self.stage, Stage::Ready) {
            self.begin_count();
        }
        self.stage = stage;
        self.landmarks = Landmarks::default();
    }

    fn begin_count(&mut self) {
        self.is_building = false;
        self.spent = 0;
        self.searches = 0;
    }
}

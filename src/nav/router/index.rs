//! What [`Router::prepare`](super::Router::prepare) makes.

use crate::nav::{
    Grid, Moves, Revision,
    jump_points::{JumpGraph, Landmarks},
};

#[derive(Clone)]
pub struct Index {
    /// The one state of the grid, and the one rule, that it holds for.
    revision: Revision,
    moves: Moves,
    pub landmarks: Landmarks,
    pub graph: Option<JumpGraph>,
}

impl Index {
    /// `None` if all is wall.
    pub fn new(grid: &Grid, moves: Moves) -> Option<Self> {
        let landmarks = Landmarks::new(grid, moves)?;
        let graph = (moves == Moves::Eight).then(|| JumpGraph::new(grid, &landmarks)).flatten();
        Some(Self { revision: grid.revision(), moves, landmarks, graph })
    }

    pub fn serves(&self, grid: &Grid, moves: Moves) -> bool {
        self.revision == grid.revision() && self.moves == moves
    }

    pub fn bytes(&self) -> usize {
        self.landmarks.bytes() + self.graph.as_ref().map_or(0, JumpGraph::bytes)
    }
}

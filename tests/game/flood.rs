//! A plain Dijkstra, for a bot that prices tiles in its own way.

use std::{cmp::Reverse, collections::BinaryHeap, iter::successors};

use bevy::{math::FloatOrd, platform::collections::HashMap};
use wassa::nav::{Grid, Moves, Tile};

pub const EIGHT_WAYS: [(i32, i32); 8] =
    [(1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (-1, 1), (-1, -1), (1, -1)];

/// For each tile reached, its cost and the tile before it.
pub struct Flood(HashMap<Tile, (f32, Option<Tile>)>);

impl Flood {
    /// Spreads from `sources`. A step costs its time times the `price` of the tile that it enters.
    pub fn new(
        grid: &Grid,
        moves: Moves,
        sources: impl IntoIterator<Item = Tile>,
        price: impl Fn(Tile) -> f32,
    ) -> Self {
        let mut reached = HashMap::new();
        let mut open: BinaryHeap<_> =
            sources.into_iter().map(|tile| Reverse((FloatOrd(0.0), tile, None))).collect();
        while let Some(Reverse((FloatOrd(cost), tile, before))) = open.pop() {
            if reached.try_insert(tile, (cost, before)).is_err() {
                continue;
            }
            for next in EIGHT_WAYS.map(|(dx, dy)| tile.offset(dx, dy)) {
                if grid.terrain(moves).allows(tile, next) && !reached.contains_key(&next) {
                    let length = (tile.distance_squared(next) as f32).sqrt();
                    let step = length * f32::from(grid.get(next).weight()) * price(next);
                    open.push(Reverse((FloatOrd(cost + step), next, Some(tile))));
                }
            }
        }
        Self(reached)
    }

    /// Infinite, if `tile` was not reached.
    pub fn cost(&self, tile: Tile) -> f32 {
        self.0.get(&tile).map_or(f32::INFINITY, |&(cost, _)| cost)
    }

    /// The tiles from a source to `end`, both included.
    pub fn route(&self, end: Tile) -> Vec<Tile> {
        let mut route: Vec<_> = successors(Some(end), |tile| self.0.get(tile)?.1).collect();
        route.reverse();
        route
    }
}

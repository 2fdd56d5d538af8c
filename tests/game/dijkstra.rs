//! A plain Dijkstra, for a bot that prices tiles in its own way.

use std::{cmp::Reverse, collections::BinaryHeap, iter::successors};

use bevy::{math::FloatOrd, platform::collections::HashMap};
use wassa::nav::{Terrain, Tile};

pub const EIGHT_WAYS: [(i32, i32); 8] =
    [(1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (-1, 1), (-1, -1), (1, -1)];

/// For each tile reached, its cost and the tile before it.
pub struct Dijkstra(HashMap<Tile, (f32, Option<Tile>)>);

impl Dijkstra {
    /// Spreads from `sources`. A step costs its time times the `price` of the tile that it enters.
    /// It stops after the first tile that is `enough`, with its cost.
    pub fn new(
        terrain: Terrain,
        sources: impl IntoIterator<Item = Tile>,
        price: impl Fn(Tile) -> f32,
        mut enough: impl FnMut(Tile, f32) -> bool,
    ) -> Self {
        let mut reached = HashMap::new();
        let mut open: BinaryHeap<_> =
            sources.into_iter().map(|tile| Reverse((FloatOrd(0.0), tile, None))).collect();
        while let Some(Reverse((FloatOrd(cost), tile, before))) = open.pop() {
            if reached.try_insert(tile, (cost, before)).is_err() {
                continue;
            }
            if enough(tile, cost) {
                break;
            }
            for next in EIGHT_WAYS.map(|(dx, dy)| tile.offset(dx, dy)) {
                if terrain.allows(tile, next) && !reached.contains_key(&next) {
                    let length = (tile.distance_squared(next) as f32).sqrt();
                    let step = length * f32::from(terrain.cost(next).unwrap()) * price(next);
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

    /// Every tile reached.
    pub fn tiles(&self) -> impl Iterator<Item = Tile> {
        self.0.keys().copied()
    }

    /// The tiles from a source to `end`, both included.
    pub fn route(&self, end: Tile) -> Vec<Tile> {
        let mut route: Vec<_> = successors(Some(end), |tile| self.0.get(tile)?.1).collect();
        route.reverse();
        route
    }
}

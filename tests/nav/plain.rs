//! The movement rules and Dijkstra's search, written as plainly as they can be.

use std::{
    cmp::Reverse,
    collections::{BinaryHeap, HashMap},
};

use wassa::nav::{Grid, Ground, Moves, Tile};

/// The cost of one step, or `None` if it is illegal.
pub fn step_cost(grid: &Grid, moves: Moves, from: Tile, to: Tile) -> Option<f64> {
    let weight = |tile| match grid.get(tile) {
        Ground::Wall => None,
        Ground::Floor => Some(1.0),
        Ground::Mud => Some(3.0),
    };
    let length = match ((to.x - from.x).abs(), (to.y - from.y).abs(), moves) {
        (1, 0, _) | (0, 1, _) | (1, 1, Moves::King) => 1.0,
        (1, 1, Moves::Eight) => {
            weight(Tile::new(from.x, to.y)).and(weight(Tile::new(to.x, from.y)))?;
            2f64.sqrt()
        }
        _ => return None,
    };
    Some(length * (weight(from)? + weight(to)?) / 2.0)
}

/// The cost of walking `tiles`. Panics on an illegal step.
pub fn walk_cost(grid: &Grid, moves: Moves, tiles: &[Tile]) -> f64 {
    let step = |pair: &[Tile]| {
        step_cost(grid, moves, pair[0], pair[1]).unwrap_or_else(|| panic!("illegal step {pair:?}"))
    };
    tiles.windows(2).map(step).sum()
}

/// The cheapest cost from `from` to every tile that it can reach.
pub fn costs(grid: &Grid, moves: Moves, from: Tile) -> HashMap<Tile, f64> {
    let mut costs = HashMap::new();
    // The bits of positive floats sort as the floats do.
    let mut heap = BinaryHeap::from([Reverse((0f64.to_bits(), from))]);
    while let Some(Reverse((cost, tile))) = heap.pop() {
        if costs.contains_key(&tile) || grid.get(tile) == Ground::Wall {
            continue;
        }
        let cost = f64::from_bits(cost);
        costs.insert(tile, cost);
        for next in (0..9).map(|n| tile.offset(n % 3 - 1, n / 3 - 1)) {
            if let Some(step) = step_cost(grid, moves, tile, next) {
                heap.push(Reverse(((cost + step).to_bits(), next)));
            }
        }
    }
    costs
}

pub fn same_cost(a: f64, b: f64) -> bool {
    (a - b).abs() < 1e-6
}

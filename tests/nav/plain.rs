//! The movement rules and Dijkstra's search, written as plainly as they can be.

use std::{
    cmp::Reverse,
    collections::{BinaryHeap, HashMap},
};

use wassa::nav::{Grid, Moves, Profile, Tile};

/// The tiles under a body.
pub fn footprint(profile: Profile, tile: Tile) -> impl Iterator<Item = Tile> {
    let size = i32::from(profile.size());
    (0..size * size).map(move |n| tile.offset(n % size, n / size))
}

/// The cost of the dearest tile under a body, or `None` if it cannot stand there.
pub fn weight(grid: &Grid, profile: Profile, tile: Tile) -> Option<f64> {
    footprint(profile, tile).try_fold(0.0, |dearest, tile| {
        let cost = profile.cost(grid.get(tile)).filter(|_| grid.contains(tile))?;
        Some(f64::from(cost).max(dearest))
    })
}

/// The cost of one step, or `None` if it is illegal.
pub fn step_cost(grid: &Grid, profile: Profile, from: Tile, to: Tile) -> Option<f64> {
    let weight = |tile| weight(grid, profile, tile);
    let length = match ((to.x - from.x).abs(), (to.y - from.y).abs(), profile.moves()) {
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
pub fn walk_cost(grid: &Grid, profile: Profile, tiles: &[Tile]) -> f64 {
    let step = |pair: &[Tile]| {
        step_cost(grid, profile, pair[0], pair[1])
            .unwrap_or_else(|| panic!("illegal step {pair:?}"))
    };
    tiles.windows(2).map(step).sum()
}

/// The cheapest cost from `from` to every tile that it can reach.
pub fn costs(grid: &Grid, profile: Profile, from: Tile) -> HashMap<Tile, f64> {
    costs_from(grid, profile, [(from, 0.0)])
}

/// The same from several tiles, each with a cost to begin with.
pub fn costs_from(
    grid: &Grid,
    profile: Profile,
    sources: impl IntoIterator<Item = (Tile, f64)>,
) -> HashMap<Tile, f64> {
    let mut costs = HashMap::new();
    // The bits of positive floats sort as the floats do.
    let mut heap: BinaryHeap<_> =
        sources.into_iter().map(|(tile, cost)| Reverse((cost.to_bits(), tile))).collect();
    while let Some(Reverse((cost, tile))) = heap.pop() {
        if costs.contains_key(&tile) || weight(grid, profile, tile).is_none() {
            continue;
        }
        let cost = f64::from_bits(cost);
        costs.insert(tile, cost);
        for next in (0..9).map(|n| tile.offset(n % 3 - 1, n / 3 - 1)) {
            if !costs.contains_key(&next)
                && let Some(step) = step_cost(grid, profile, tile, next)
            {
                heap.push(Reverse(((cost + step).to_bits(), next)));
            }
        }
    }
    costs
}

pub fn same_cost(a: f64, b: f64) -> bool {
    (a - b).abs() < 1e-6
}

/// A field's own figures take √2 as a fraction, which is off by under three parts in ten million.
pub fn same_figure(a: f64, b: f64) -> bool {
    (a - b).abs() < 1e-4_f64.max(3e-7 * b)
}

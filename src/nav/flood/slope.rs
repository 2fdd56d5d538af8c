//! Reading routes from the settled part of a flood.

use prefetch_index::prefetch_index;

use super::{Depth, Flood};
use crate::nav::{Grid, Moves, Tile, direction::Direction, moves::Units, patch::Spot};

/// Straight steps first, so that a route has few bends.
const PREFERENCE: [u8; 8] = [0, 4, 2, 6, 1, 3, 5, 7];

/// A flood, down to a depth that is final. Every step that it suggests leads to a lower depth, so
/// no route goes in a circle, whatever has happened to the grid since.
#[derive(Clone, Copy)]
pub struct Slope<'a> {
    pub flood: &'a Flood,
    /// Less than [`Depth::UNLIMITED`].
    pub settled: Depth,
}

impl Slope<'_> {
    #[inline(always)]
    pub fn depth(self, grid: &Grid, tile: Tile) -> Option<Depth> {
        Some(self.flood.depth(grid, tile)).filter(|&depth| depth <= self.settled)
    }

    /// Starts to fetch what [`depth`](Self::depth) will read for `tile`.
    #[inline(always)]
    pub fn prefetch(self, grid: &Grid, tile: Tile) {
        if grid.contains(tile) {
            let Spot { patch, row, .. } = grid.patches().spot(tile);
            let sheet = self.flood.piles.top(patch);
            prefetch_index(std::slice::from_ref(sheet), 0);
            prefetch_index(sheet.rows.as_slice(), row);
        }
    }

    /// Whether `tile` is exactly `cost` lower than `depth`.
    #[inline(always)]
    pub fn is_below(self, grid: &Grid, tile: Tile, depth: Depth, cost: Units) -> bool {
        self.flood.depth(grid, tile).0 == depth.0 - cost
    }

    /// The way [`downhill`] from `tile`, which is at `depth`.
    #[inline]
    pub fn downhill(
        self,
        grid: &Grid,
        moves: Moves,
        tile: Tile,
        depth: Depth,
    ) -> Option<Direction> {
        downhill(grid, moves, tile, depth, |next| self.flood.depth(grid, next))
    }
}

/// The first step of a cheapest route from `tile`, which is at `depth`. If the grid has changed
/// under that route, the best other step down. `None` at the spring, or if there is no such step.
#[inline(always)]
pub fn downhill(
    grid: &Grid,
    moves: Moves,
    tile: Tile,
    depth: Depth,
    depth_of: impl Fn(Tile) -> Depth,
) -> Option<Direction> {
    let site = grid.site_at(tile);
    let (legal, mut best) = (moves.legal(site.open()), (Units::MAX, None));
    for step in PREFERENCE.map(Direction::new).into_iter().filter(|&step| legal.has(step)) {
        let next = step.walk(tile, 1);
        let there = depth_of(next);
        if there < depth && there.spring() == depth.spring() {
            let other = if site.is_uneven() { grid.site_at(next) } else { site };
            let weight = Units::from(site.weight() + other.weight()) / 2;
            let total = there.0 + weight * moves.length(step);
            if total == depth.0 {
                return Some(step);
            } else if total < best.0 {
                best = (total, Some(step));
            }
        }
    }
    best.1
}

//! The heuristic as a potential, which turns Dijkstra's search into A*.
//!
//! The pages of such a search hold f = g + h, where h is the distance to the goal on an empty
//! grid. Steps are relaxed by g, so h is taken out of a block beforehand and put back afterwards.

use fearless_simd::{Simd, prelude::*, u16x8};

use super::{
    page::{Headroom, UNREACHED},
    relax::{BlockCosts, Line},
};
use crate::nav::{
    Tile,
    grid::SIDE,
    metric::{Metric, Units},
};

/// For each tile of a block, how much less its h is than the greatest in the block.
pub struct Potential<S: Simd>([Line<S>; SIDE]);

impl<S: Simd> Potential<S> {
    /// The potential of the block whose top left tile is `corner`.
    #[inline(always)]
    pub fn new(simd: S, metric: Metric, corner: Tile, goal: Tile) -> Self {
        let along = |first: i32, goal: i32| {
            u16x8::from_fn(simd, |place| (first + place as i32).abs_diff(goal) as u16)
        };
        let (dx, dy) = (along(corner.x, goal.x), along(corner.y, goal.y));
        let furthest = Tile::new(dx[0].max(dx[SIDE - 1]).into(), dy[0].max(dy[SIDE - 1]).into());
        // Distances wrap round in 16 bits, but the differences between them fit.
        let greatest = Line::splat(simd, metric.distance(furthest, Tile::new(0, 0)) as u16);
        let (straight, extra) = (metric.straight, metric.diagonal - metric.straight);
        let mut lines = [greatest; SIDE];
        for (n, line) in lines.iter_mut().enumerate() {
            let (a, b) =
                (dx.combine(dy), u16x8::splat(simd, dy[n]).combine(u16x8::splat(simd, dx[n])));
            *line -= a.max(b) * straight as u16 + a.min(b) * extra as u16;
        }
        Self(lines)
    }

    /// The greatest potential of any tile.
    #[inline(always)]
    pub fn most(metric: Metric) -> Headroom {
        ((SIDE - 1) as Units * metric.diagonal) as Headroom
    }

    /// From f to g. The highest costs no longer fit, and become unreached.
    #[inline(always)]
    pub fn remove(&self, mut costs: BlockCosts<S>) -> BlockCosts<S> {
        for (line, potential) in costs.lines.iter_mut().zip(self.0) {
            *line = line.saturating_sub(potential);
        }
        costs
    }

    /// Lowers f in `costs` wherever g in `relaxed` is better.
    #[inline(always)]
    pub fn restore(&self, costs: &mut BlockCosts<S>, relaxed: BlockCosts<S>) {
        for n in 0..SIDE {
            let line = relaxed.lines[n];
            let line = line.simd_eq(UNREACHED).select(line, line.saturating_add(self.0[n]));
            costs.lines[n] = costs.lines[n].max(line);
        }
    }

    /// Whether any tile with an f in `costs` would have no more than `headroom` as a g.
    #[inline(always)]
    pub fn any_within(&self, mut costs: BlockCosts<S>, headroom: Headroom) -> bool {
        for (line, potential) in costs.lines.iter_mut().zip(self.0) {
            *line = line.simd_eq(UNREACHED).select(*line, line.saturating_sub(potential).max(1));
        }
        costs.any_within(headroom)
    }
}

//! Tilting a flood towards a goal, which turns Dijkstra's search into A*.
//!
//! The sheets of a tilted flood hold f = g + h, where h is the distance to the goal on an empty
//! grid. Water settles by g, so h is taken out of a patch beforehand and put back afterwards.

use fearless_simd::{Simd, prelude::*, u16x8};

use super::{
    sheet::{DRY, Level},
    water::{Line, Water},
};
use crate::nav::{Moves, Tile, moves::Units, patch::SIDE};

/// For each tile of a patch, how much less its h is than the greatest in the patch.
pub struct Tilt<S: Simd>([Line<S>; SIDE]);

impl<S: Simd> Tilt<S> {
    /// The tilt of the patch whose top left tile is `corner`.
    #[inline(always)]
    pub fn new(simd: S, moves: Moves, corner: Tile, goal: Tile) -> Self {
        let along = |first: i32, goal: i32| {
            u16x8::from_fn(simd, |place| (first + place as i32).abs_diff(goal) as u16)
        };
        let (dx, dy) = (along(corner.x, goal.x), along(corner.y, goal.y));
        let furthest = Tile::new(dx[0].max(dx[SIDE - 1]).into(), dy[0].max(dy[SIDE - 1]).into());
        // Distances wrap round in 16 bits, but the differences between them fit.
        let greatest = Line::splat(simd, moves.distance(furthest, Tile::new(0, 0)) as u16);
        let (straight, extra) = (moves.straight(), moves.diagonal() - moves.straight());
        let mut lines = [greatest; SIDE];
        for (n, line) in lines.iter_mut().enumerate() {
            let (a, b) =
                (dx.combine(dy), u16x8::splat(simd, dy[n]).combine(u16x8::splat(simd, dx[n])));
            *line -= a.max(b) * straight as u16 + a.min(b) * extra as u16;
        }
        Self(lines)
    }

    /// The most that any tile can be tilted.
    #[inline(always)]
    pub fn most(moves: Moves) -> Level {
        ((SIDE - 1) as Units * moves.diagonal()) as Level
    }

    /// From levels of f to levels of g. The lowest run dry.
    #[inline(always)]
    pub fn remove(&self, mut water: Water<S>) -> Water<S> {
        for (line, tilt) in water.lines.iter_mut().zip(self.0) {
            *line = line.saturating_sub(tilt);
        }
        water
    }

    /// Raises the levels of f in `water` to those of g in `settled`.
    #[inline(always)]
    pub fn restore(&self, water: &mut Water<S>, settled: Water<S>) {
        for n in 0..SIDE {
            let line = settled.lines[n];
            let line = line.simd_eq(DRY).select(line, line.saturating_add(self.0[n]));
            water.lines[n] = water.lines[n].max(line);
        }
    }

    /// Whether any level of f in `water` is wet, but would be no more than `level` as one of g.
    #[inline(always)]
    pub fn is_shallower(&self, mut water: Water<S>, level: Level) -> bool {
        for (line, tilt) in water.lines.iter_mut().zip(self.0) {
            *line = line.simd_eq(DRY).select(*line, line.saturating_sub(tilt).max(1));
        }
        water.is_shallower(level)
    }
}

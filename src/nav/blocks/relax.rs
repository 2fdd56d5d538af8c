//! Relaxing all 64 tiles of a block at once, in SIMD registers.
//!
//! Costs pass from one row to the next in a few instructions, but not along a row. So each register
//! holds a row and also a column, and a sweep down the registers goes both south and east.

use fearless_simd::{Simd, prelude::*, u16x8, u16x16};

use super::page::{EARLIER, Headroom, UNREACHED};
use crate::nav::{grid::SIDE, metric::Units};

/// Row `n` of a block, then its column `n`.
pub type Line<S> = u16x16<S>;

/// What each step between one line and the next costs. An illegal step costs `u16::MAX`.
#[derive(Clone, Copy)]
pub struct Gap<S: Simd> {
    pub straight: Line<S>,
    /// Between place `n` of the upper line and place `n + 1` of the lower.
    pub falling: Line<S>,
    /// Between place `n + 1` of the upper line and place `n` of the lower.
    pub rising: Line<S>,
}

/// The [`Headroom`] of each tile of a block. Each is there twice, in its row and in its column.
#[derive(Clone, Copy)]
pub struct BlockCosts<S: Simd> {
    pub lines: [Line<S>; SIDE],
}

impl<S: Simd> BlockCosts<S> {
    /// Sweeps until no step could lower any cost.
    ///
    /// Invariant: that is so once a sweep leaves rows and columns in agreement. A step that both
    /// missed would double back on the way north and on the way west, say, and such a way has a
    /// short cut. That holds while no weight is over three times another. Where weights are
    /// `steep`, the sweep must also have changed nothing.
    #[inline(always)]
    pub fn relax(&mut self, gaps: &[Gap<S>; SIDE - 1], steep: bool) {
        self.keep_best(self.transposed());
        loop {
            self.sweep(gaps);
            let transposed = self.transposed();
            if self.is(transposed) && !(steep && self.can_gain(gaps)) {
                return;
            }
            self.keep_best(transposed);
        }
    }

    /// The same for a block that is all one open ground, and has costs only on its borders.
    ///
    /// Invariant: the neighbours have relaxed the steps along the borders, and from a border every
    /// tile has a cheapest way that never runs beside that border again. So one sweep is enough.
    #[inline(always)]
    pub fn relax_open(&mut self, straight: Line<S>, diagonal: Line<S>) {
        self.sweep(&[Gap { straight, falling: diagonal, rising: diagonal }; _]);
        self.keep_best(self.transposed());
    }

    /// Whether any tile is reached, with no more than `headroom`.
    #[inline(always)]
    pub fn any_within(&self, headroom: Headroom) -> bool {
        // Unreached tiles wrap round to the top.
        let mut lowest = self.lines[0] - 1;
        for line in &self.lines[1..] {
            lowest = lowest.min(*line - 1);
        }
        lowest.simd_lt(headroom).any_true()
    }

    /// The highest headroom that is no more than `headroom`.
    #[inline(always)]
    pub fn highest_within(&self, headroom: Headroom) -> Headroom {
        let unreached = Line::splat(self.lines[0].simd, UNREACHED);
        let mut highest = unreached;
        for line in self.lines {
            highest = highest.max(line.simd_gt(headroom).select(unreached, line));
        }
        highest_above(highest, unreached)[0]
    }

    #[inline(always)]
    fn can_gain(&self, gaps: &[Gap<S>; SIDE - 1]) -> bool {
        let mut swept = *self;
        swept.sweep(gaps);
        !self.is(swept)
    }

    /// Relaxes from the first line down and from the last line up. The two take turns, so that neither
    /// waits for its own last result.
    #[inline(always)]
    fn sweep(&mut self, gaps: &[Gap<S>; SIDE - 1]) {
        let lines = &mut self.lines;
        for down in 0..SIDE - 1 {
            let Gap { straight, falling, rising } = gaps[down];
            lines[down + 1] = lines[down + 1].max(step(lines[down], straight, falling, rising));
            let up = SIDE - 2 - down;
            let Gap { straight, falling, rising } = gaps[up];
            lines[up] = lines[up].max(step(lines[up + 1], straight, rising, falling));
        }
    }

    /// What the rows say of the columns, and the columns of the rows.
    #[inline(always)]
    pub fn transposed(&self) -> Self {
        // Three perfect shuffles transpose eight lines.
        let mut lines = self.lines;
        for _ in 0..3 {
            let before = lines;
            for n in 0..SIDE / 2 {
                [lines[2 * n], lines[2 * n + 1]] = zip(before[n], before[n + SIDE / 2]);
            }
        }
        for line in &mut lines {
            let (row, column) = line.split();
            *line = column.combine(row);
        }
        Self { lines }
    }

    #[inline(always)]
    pub fn keep_best(&mut self, other: Self) {
        for (line, other) in self.lines.iter_mut().zip(other.lines) {
            *line = line.max(other);
        }
    }

    #[inline(always)]
    fn is(&self, other: Self) -> bool {
        let mut differences = self.lines[0] ^ other.lines[0];
        for n in 1..SIDE {
            differences |= self.lines[n] ^ other.lines[n];
        }
        differences.simd_eq(0).all_true()
    }
}

/// A row of one page, as it stands on a page whose base is `rise` higher.
#[inline(always)]
pub fn rebased<S: Simd>(simd: S, row: &[Headroom; SIDE], rise: Units) -> u16x8<S> {
    let row = u16x8::load_array_ref(simd, row);
    row.simd_eq(UNREACHED).select(row, row.saturating_add(rise.min(EARLIER.into()) as Headroom))
}

/// The highest headroom in the row, and in the column, among those of `line` that are above `known`.
#[inline(always)]
pub fn highest_above<S: Simd>(line: Line<S>, known: Line<S>) -> [Headroom; 2] {
    let mut best = line.simd_gt(known).select(line, Line::splat(line.simd, UNREACHED));
    best = best.max(best.slide_within_blocks::<4>(best));
    best = best.max(best.slide_within_blocks::<2>(best));
    best = best.max(best.slide_within_blocks::<1>(best));
    [best[0], best[SIDE]]
}

/// Zips the rows of two lines together, and their columns: the first halves, then the second.
#[inline(always)]
fn zip<S: Simd>(first: Line<S>, second: Line<S>) -> [Line<S>; 2] {
    // Both come to the same. Each is what compiles to single instructions at its register width.
    if S::u16s::LEN == Line::<S>::LEN {
        let (rows, columns) = first.interleave(second);
        let ((a, b), (c, d)) = (rows.split(), columns.split());
        [a.combine(c), b.combine(d)]
    } else {
        let ((a, b), (c, d)) = (first.split(), second.split());
        [a.zip_low(c).combine(b.zip_low(d)), a.zip_high(c).combine(b.zip_high(d))]
    }
}

/// The best headroom that one step from `from` brings to each place of the next line.
#[inline(always)]
fn step<S: Simd>(from: Line<S>, straight: Line<S>, onward: Line<S>, back: Line<S>) -> Line<S> {
    let unreached = Line::splat(from.simd, UNREACHED);
    let onward = unreached.slide_within_blocks::<{ SIDE - 1 }>(from.saturating_sub(onward));
    from.saturating_sub(straight).max(onward).max(next(from).saturating_sub(back))
}

/// At each place, what `line` has at the place after it.
#[inline(always)]
pub fn next<S: Simd>(line: Line<S>) -> Line<S> {
    line.slide_within_blocks::<1>(Line::splat(line.simd, UNREACHED))
}

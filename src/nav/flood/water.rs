//! Relaxing all 64 tiles of a patch at once, in SIMD registers.
//!
//! Water runs from one row to the next in a few instructions, but not along a row. So each register
//! holds a row and also a column, and running down the registers runs both south and east.

use fearless_simd::{Simd, mask16x16, prelude::*, u16x8, u16x16};

use super::sheet::{BRIM, DRY, Level};
use crate::nav::{
    Moves,
    moves::Units,
    patch::{Patch, SIDE},
};

/// Row `n` of a patch, then its column `n`.
pub type Line<S> = u16x16<S>;

/// What each step between one line and the next costs. A step that is not allowed costs [`BRIM`].
#[derive(Clone, Copy)]
struct Gap<S: Simd> {
    straight: Line<S>,
    /// Between place `n` of the upper line and place `n + 1` of the lower.
    falling: Line<S>,
    /// Between place `n + 1` of the upper line and place `n` of the lower.
    rising: Line<S>,
}

/// The levels over one patch. Each tile is there twice, in its row and in its column.
#[derive(Clone, Copy)]
pub struct Water<S: Simd> {
    pub lines: [Line<S>; SIDE],
}

impl<S: Simd> Water<S> {
    /// Lets the water run until no step could raise any tile.
    ///
    /// Invariant: that is so once a run leaves rows and columns in agreement. A step that both
    /// missed would double back on the way north and on the way west, say, and such a way always
    /// has a short cut.
    #[inline(always)]
    pub fn settle(&mut self, moves: Moves, patch: &Patch) {
        let gaps = gaps(self.lines[0].simd, moves, patch);
        self.raise_to(self.mirrored());
        loop {
            self.run(&gaps);
            let mirrored = self.mirrored();
            if self.is(mirrored) {
                return;
            }
            self.raise_to(mirrored);
        }
    }

    /// The same for a patch of bare floor that is dry but for its rims.
    ///
    /// Invariant: the neighbours have let the water run along the rims, and from a rim every tile
    /// has a cheapest way that never runs beside that rim again. So one run is enough.
    #[inline(always)]
    pub fn settle_on_floor(&mut self, moves: Moves) {
        let simd = self.lines[0].simd;
        let [straight, diagonal] = lengths(moves).map(|length| Line::splat(simd, length));
        self.run(&[Gap { straight, falling: diagonal, rising: diagonal }; _]);
        self.raise_to(self.mirrored());
    }

    /// Whether any tile is wet, but no higher than `level`.
    #[inline(always)]
    pub fn is_shallower(&self, level: Level) -> bool {
        // Dry tiles wrap round to the top.
        let mut lowest = self.lines[0] - 1;
        for line in &self.lines[1..] {
            lowest = lowest.min(*line - 1);
        }
        lowest.simd_lt(level).any_true()
    }

    /// Runs from the first line down and from the last line up. The two take turns, so that neither
    /// waits for its own last result.
    #[inline(always)]
    fn run(&mut self, gaps: &[Gap<S>; SIDE - 1]) {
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
    fn mirrored(&self) -> Self {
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
    fn raise_to(&mut self, other: Self) {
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

/// `levels` as they stand against a base that is `rise` dearer.
#[inline(always)]
pub fn rebased<S: Simd>(simd: S, levels: &[Level; SIDE], rise: Units) -> u16x8<S> {
    let levels = u16x8::load_array_ref(simd, levels);
    levels.simd_eq(DRY).select(levels, levels.saturating_add(rise.min(BRIM.into()) as Level))
}

/// The highest level in the row, and in the column, among those of `line` that are above `known`.
#[inline(always)]
pub fn highest_above<S: Simd>(line: Line<S>, known: Line<S>) -> [Level; 2] {
    let mut best = line.simd_gt(known).select(line, Line::splat(line.simd, DRY));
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

/// The best level that one step from `from` brings to each place of the next line.
#[inline(always)]
fn step<S: Simd>(from: Line<S>, straight: Line<S>, onward: Line<S>, back: Line<S>) -> Line<S> {
    let dry = Line::splat(from.simd, DRY);
    let onward = dry.slide_within_blocks::<{ SIDE - 1 }>(from.saturating_sub(onward));
    from.saturating_sub(straight).max(onward).max(next(from).saturating_sub(back))
}

/// At each place, what `line` has at the place after it.
#[inline(always)]
fn next<S: Simd>(line: Line<S>) -> Line<S> {
    line.slide_within_blocks::<1>(Line::splat(line.simd, DRY))
}

#[inline(always)]
fn lengths(moves: Moves) -> [Level; 2] {
    [moves.straight() as Level, moves.diagonal() as Level]
}

#[inline(always)]
fn gaps<S: Simd>(simd: S, moves: Moves, patch: &Patch) -> [Gap<S>; SIDE - 1] {
    let [straight, diagonal] = lengths(moves);
    let zero = Line::splat(simd, 0);
    let mut gaps = [Gap { straight: zero, falling: zero, rising: zero }; _];

    for (n, gap) in gaps.iter_mut().enumerate() {
        let (upper, lower) = (spread(simd, patch.walls[n]), spread(simd, patch.walls[n + 1]));
        let (falling, rising) = (upper | next(lower), next(upper) | lower);
        // The ends of each diagonal are the tiles that the other one passes.
        let (falling, rising) = match moves {
            Moves::King => (falling, rising),
            Moves::Eight => (falling | rising, falling | rising),
            Moves::Four => (falling | (next(upper) & lower), rising | (upper & next(lower))),
        };
        *gap = Gap {
            straight: upper | lower | straight,
            falling: falling | diagonal,
            rising: rising | diagonal,
        };
    }
    if patch.mud == [0; SIDE] {
        return gaps;
    }

    // The mean of weights 1 and 3: each end in mud adds the step's length once more.
    for (n, gap) in gaps.iter_mut().enumerate() {
        let (upper, lower) = (spread(simd, patch.mud[n]), spread(simd, patch.mud[n + 1]));
        gap.straight = gap.straight.saturating_add((upper & straight) + (lower & straight));
        let (falling, rising) = if moves == Moves::Four {
            (!zero, !zero)
        } else {
            let (upper, lower) = (upper & diagonal, lower & diagonal);
            (upper + next(lower), next(upper) + lower)
        };
        gap.falling = gap.falling.saturating_add(falling);
        gap.rising = gap.rising.saturating_add(rising);
    }
    gaps
}

/// All ones in the places whose bits are set.
#[inline(always)]
fn spread<S: Simd>(simd: S, bits: u16) -> Line<S> {
    mask16x16::from_bitmask(simd, bits.into()).to_vector().bitcast()
}

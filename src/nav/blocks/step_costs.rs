//! From a block's kinds of ground to what each of its steps costs one profile.
//!
//! Sixteen kinds fit one byte shuffle, so the profile's costs are looked up afresh in each
//! expansion, and nothing is stored for a profile.

use fearless_simd::{Simd, prelude::*, u8x16, u8x32, u16x8};

use super::{
    page::Headroom,
    relax::{BlockCosts, Gap, Line, next},
};
use crate::nav::{
    Area, Ground, Moves, Profile, Terrain, Tile, bits,
    grid::{Blocks, SIDE},
    ground::Kinds,
    metric::Metric,
};

/// The rows under a body anywhere in a block.
const MOST_ROWS: usize = SIDE + Profile::MAX_SIZE as usize - 1;

/// The cost of each tile of a block, laid out as [`BlockCosts`] are. Zero is closed.
type Weights<S> = [Line<S>; SIDE];

pub struct StepCosts<'a, S: Simd> {
    pub metric: Metric,
    pub blocks: &'a Blocks,
    terrain: Terrain<'a>,
    avoided: Option<Area>,
    /// The weight of each kind, twice.
    table: u8x32<S>,
    open_kinds: Kinds,
    /// Whether a block's own kinds say all: the body is one tile, and keeps off wall.
    is_local: bool,
}

impl<'a, S: Simd> StepCosts<'a, S> {
    #[inline(always)]
    pub fn new(simd: S, terrain: Terrain<'a>, blocks: &'a Blocks, avoided: Option<Area>) -> Self {
        let profile = terrain.profile();
        let table = u8x16::load_array(simd, profile.weights());
        Self {
            metric: profile.metric(),
            blocks,
            terrain,
            avoided,
            table: table.combine(table),
            open_kinds: profile.open_kinds(),
            is_local: profile.size() == 1 && profile.weight(Ground::Wall) == 0 && avoided.is_none(),
        }
    }

    /// Relaxes every step in `block`, which is `fresh` if only its borders have costs. Returns a
    /// cost that no step in it is above.
    #[inline(always)]
    pub fn relax(&self, costs: &mut BlockCosts<S>, block: usize, fresh: bool) -> Headroom {
        let (simd, profile) = (self.table.simd, self.terrain.profile());
        let kinds = self.kinds_under(block);
        let open = kinds & self.open_kinds;
        let is_even = open.is_power_of_two();
        let mut dearest = profile.weight(Ground::new(open.trailing_zeros() as u8 % Ground::KINDS));
        for kind in bits::ones(open).skip(1) {
            dearest = dearest.max(profile.weight(Ground::new(kind as u8)));
        }
        let straight = Line::splat(simd, self.metric.straight as u16 * u16::from(dearest));
        let dearest_step = self.metric.diagonal as u16 * u16::from(dearest);
        let diagonal = Line::splat(simd, dearest_step);

        // What counts as wall may be off the grid, or avoided.
        if fresh && is_even && open == kinds && kinds != Ground::Wall.bit() {
            costs.relax_open(straight, diagonal);
        } else {
            let weights = if self.is_local { self.look_up(block) } else { self.gather(block) };
            let mut gaps = closed_gaps(profile.moves(), &weights, straight, diagonal, is_even);
            if !is_even {
                self.add_mean_weights(&mut gaps, &weights);
            }
            costs.relax(&gaps, !is_even && dearest > 3);
        }
        dearest_step
    }

    /// At least every kind that the body can stand on from a place in `block`.
    #[inline(always)]
    fn kinds_under(&self, block: usize) -> Kinds {
        let kinds = self.blocks.kinds();
        if self.is_local {
            return kinds[block];
        }
        let [_, _, south, east] = self.blocks.beside(block);
        let south_east = kinds.get(south + 1).copied().unwrap_or(0);
        let avoided = if self.avoided.is_some() { Ground::Wall.bit() } else { 0 };
        kinds[block] | kinds[east] | kinds[south] | south_east | avoided
    }

    /// The weights of a body of one tile, from the block's own cache line.
    #[inline(always)]
    fn look_up(&self, block: usize) -> Weights<S> {
        let simd = self.table.simd;
        let mut weights = [Line::splat(simd, 0); SIDE];
        for (half, packed) in self.blocks.all()[block].0.iter().enumerate() {
            let packed = Line::load_array_ref(simd, packed);
            for (line, nibbles) in [packed, packed >> 4].into_iter().enumerate() {
                let kinds: u8x32<S> = (nibbles & 0x0F0F).bitcast();
                let two: Line<S> = self.table.swizzle_dyn_within_blocks(kinds).bitcast();
                weights[4 * half + line] = two & 0xFF;
                weights[4 * half + line + 2] = two >> 8;
            }
        }
        weights
    }

    /// The weights of any body, from the grid's rows: at each place, the dearest tile under it.
    #[inline(always)]
    fn gather(&self, block: usize) -> Weights<S> {
        let (simd, grid) = (self.table.simd, self.terrain.grid());
        let (corner, size) = (self.blocks.corner(block), self.terrain.profile().size() as usize);
        // Less one, a closed tile wraps round to the greatest.
        let table = self.table.split().0;
        let mut rows = [table; MOST_ROWS];
        let (kinds, stride) = grid.kinds_below(corner);
        for (y, row) in rows.iter_mut().enumerate() {
            // What is off the grid is out of the table's range, and so has the weight 0.
            *row =
                table.swizzle_dyn_precise(u8x16::from_slice(simd, &kinds[y * stride..][..16])) - 1;
        }
        for _ in 1..size {
            for y in 0..MOST_ROWS {
                let taller = rows[y].max(rows[(y + 1).min(MOST_ROWS - 1)]);
                rows[y] = taller.max(taller.slide::<1>(taller));
            }
        }
        if let Some(avoided) = self.avoided {
            for Tile { x, y } in avoided.intersection(self.blocks.area(block)).tiles() {
                rows[(y - corner.y) as usize][(x - corner.x) as usize] = u8::MAX;
            }
        }
        let mut weights = BlockCosts { lines: [Line::splat(simd, 0); SIDE] };
        for (line, row) in weights.lines.iter_mut().zip(rows) {
            *line = simd.widen_u8x16(row + 1).0.combine(u16x8::splat(simd, 0));
        }
        weights.keep_best(weights.transposed());
        weights.lines
    }

    /// Prices each legal step of `gaps` at its length times the mean weight of its two ends.
    #[inline(always)]
    fn add_mean_weights(&self, gaps: &mut [Gap<S>; SIDE - 1], weights: &Weights<S>) {
        let (straight, diagonal) = (self.metric.straight as u16, self.metric.diagonal as u16);
        // An odd length comes only with weights of 1 and 3. Each end then loses half a unit here,
        // and the upper one gets both back.
        let mut halves = *weights;
        for half in &mut halves {
            *half = (*half * diagonal) >> 1;
        }
        let has_diagonals = self.terrain.profile().moves() != Moves::Four;
        for (n, gap) in gaps.iter_mut().enumerate() {
            gap.straight |= (weights[n] + weights[n + 1]) * (straight / 2);
            if has_diagonals {
                let upper = halves[n] + diagonal % 2;
                let lower = halves[n + 1];
                gap.falling |= upper + next(lower);
                gap.rising |= next(upper) + lower;
            } else {
                gap.falling |= u16::MAX;
                gap.rising |= u16::MAX;
            }
        }
    }
}

/// Gaps in which illegal steps cost `u16::MAX`. The others cost `straight` and `diagonal` if the
/// open ground `is_even`, and otherwise nothing.
///
/// On even ground `Four` has diagonals too, which stand for two straight steps.
#[inline(always)]
fn closed_gaps<S: Simd>(
    moves: Moves,
    weights: &Weights<S>,
    straight: Line<S>,
    diagonal: Line<S>,
    is_even: bool,
) -> [Gap<S>; SIDE - 1] {
    let zero = Line::splat(straight.simd, 0);
    let (straight, diagonal) = if is_even { (straight, diagonal) } else { (zero, zero) };
    let mut gaps = [Gap { straight: zero, falling: zero, rising: zero }; _];
    for (n, gap) in gaps.iter_mut().enumerate() {
        let upper: Line<S> = weights[n].simd_eq(0).to_vector().bitcast();
        let lower: Line<S> = weights[n + 1].simd_eq(0).to_vector().bitcast();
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
    gaps
}

//! One expansion of a flood: take water from the rims, settle the patch, and wake its neighbours.

use fearless_simd::{Simd, prelude::*, u16x8};
use prefetch_index::prefetch_index;

use super::{
    pile::Piles,
    queue::{Node, Queue},
    sheet::{BRIM, DRY, Sheet},
    water::{Line, Water, highest_above, rebased},
};
use crate::nav::{
    Moves,
    moves::Units,
    patch::{Patch, Patches, SIDE, Spot},
    search::{Open, Space},
};

/// A flood's arrays, borrowed for one slice of work.
pub struct Pour<'a, S> {
    pub simd: S,
    pub moves: Moves,
    pub patches: &'a Patches,
    pub piles: &'a mut Piles,
    pub queue: &'a mut Queue,
    pub spring: &'a mut Option<Spot>,
    /// The cost beyond which nothing is wanted.
    pub limit: Units,
}

impl<S: Simd> Space for Pour<'_, S> {
    type Node = Node;

    #[inline(always)]
    fn best(&self) -> Units {
        self.limit
    }

    #[inline(always)]
    fn is_current(&self, node: Node) -> bool {
        self.queue.is_current(node)
    }

    #[inline(always)]
    fn expand(&mut self, (patch, _): Node, open: &mut Open<Node>) {
        // Invariant: every cost below the open list's floor is final and has been passed on, so
        // it does no harm for those to reach this patch rounded up to the base.
        let (simd, base, number) = (self.simd, open.reached() - 1, patch as usize);
        let beside = self.patches.beside(number);
        let (north, west) = (self.piles.top(beside[0]), self.piles.top(beside[1]));
        let (south, east) = (self.piles.top(beside[2]), self.piles.top(beside[3]));
        let first = rebased(simd, &north.rows[SIDE - 1], base - north.base).combine(rebased(
            simd,
            &west.east,
            base - west.base,
        ));
        let last = rebased(simd, &south.rows[0], base - south.base).combine(rebased(
            simd,
            &east.west,
            base - east.base,
        ));

        let mut water = Water { lines: [Line::splat(simd, DRY); SIDE] };
        (water.lines[0], water.lines[SIDE - 1]) = (first, last);
        let (earlier, ground) = (self.piles.top_number(number), &self.patches.all()[number]);
        let fresh = earlier == 0 && self.spring.is_none();
        if fresh && *ground == Patch::FLOOR {
            water.settle_on_floor(self.moves);
        } else {
            if !fresh {
                self.refill(&mut water, number, base);
            }
            water.settle(self.moves, ground);
        }

        let mut sheet = Sheet { base, patch, earlier, ..Sheet::default() };
        for (row, line) in sheet.rows.iter_mut().zip(water.lines) {
            *row = line.split().0.to_array();
        }
        sheet.west = water.lines[0].split().1.to_array();
        sheet.east = water.lines[SIDE - 1].split().1.to_array();
        self.piles.push(sheet);
        self.queue.serve(number);

        if let Some(level) = water.shallows(self.moves) {
            self.queue.wake(number, sheet.cost(level), open);
        }
        let [north, west] = highest_above(water.lines[0], first);
        let [south, east] = highest_above(water.lines[SIDE - 1], last);
        let (levels, mut gaining) = ([north, west, south, east], 0u32);
        for side in 0..4 {
            let sooner = self.queue.is_later(beside[side], sheet.cost(levels[side]));
            gaining |= u32::from((levels[side] != DRY) & sooner) << side;
        }
        while gaining != 0 {
            let side = gaining.trailing_zeros() as usize % 4;
            self.queue.wake(beside[side], sheet.cost(levels[side]), open);
            prefetch_index(self.patches.all(), beside[side]);
            gaining &= gaining - 1;
        }
    }
}

impl<S: Simd> Pour<'_, S> {
    /// Adds what the patch held before, and the spring if the flood has only just begun.
    #[inline(always)]
    fn refill(&mut self, water: &mut Water<S>, patch: usize, base: Units) {
        let (simd, sheet) = (self.simd, self.piles.top(patch));
        let mut rows = [[DRY; SIDE]; SIDE];
        for (row, before) in rows.iter_mut().zip(&sheet.rows) {
            *row = rebased(simd, before, base - sheet.base).to_array();
        }
        if let Some(Spot { column, row, .. }) = self.spring.take() {
            rows[row][column] = BRIM - 1;
        }
        for (line, row) in water.lines.iter_mut().zip(&rows) {
            *line = line.max(u16x8::load_array_ref(simd, row).combine(u16x8::splat(simd, DRY)));
        }
    }
}

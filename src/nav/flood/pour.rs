//! One expansion of a flood: take water from the rims, settle the patch, and wake its neighbours.

use fearless_simd::{Simd, prelude::*, u16x8};
use prefetch_index::prefetch_index;

use super::{
    aim::Aim,
    pile::Piles,
    queue::{Node, Queue},
    sheet::{BRIM, DRY, Level, Sheet},
    water::{Line, Water, highest_above, rebased},
};
use crate::nav::{
    Moves,
    moves::Units,
    patch::{Patches, SIDE, Spot},
    search::{Open, Space},
};

/// A flood's arrays, borrowed for one slice of work.
pub struct Pour<'a, S, A> {
    pub simd: S,
    pub moves: Moves,
    pub patches: &'a Patches,
    pub piles: &'a mut Piles,
    pub queue: &'a mut Queue,
    pub spring: &'a mut Option<Spot>,
    pub aim: A,
}

impl<S: Simd, A: Aim> Space for Pour<'_, S, A> {
    type Node = Node;

    #[inline(always)]
    fn best(&self) -> Units {
        self.aim.limit(self.patches, self.piles)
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
        let rims = self.rims(number, base);
        let mut water = Water { lines: [Line::splat(simd, DRY); SIDE] };
        [water.lines[0], water.lines[SIDE - 1]] = rims;
        let earlier = self.piles.top_number(number);
        let fresh = earlier == 0 && self.spring.is_none();
        if !fresh {
            self.refill(&mut water, number, base);
        }
        let shallows = self.aim.settle(&mut water, self.moves, self.patches, number, fresh);

        let mut sheet = Sheet { base, patch, earlier, ..Sheet::default() };
        for (row, line) in sheet.rows.iter_mut().zip(water.lines) {
            *row = line.split().0.to_array();
        }
        sheet.west = water.lines[0].split().1.to_array();
        sheet.east = water.lines[SIDE - 1].split().1.to_array();
        self.piles.push(sheet);
        self.queue.serve(number);

        if let Some(level) = shallows {
            self.queue.wake(number, sheet.cost(level), open);
        }
        let [north, west] = highest_above(water.lines[0], rims[0]);
        let [south, east] = highest_above(water.lines[SIDE - 1], rims[1]);
        self.wake_neighbours(&sheet, [north, west, south, east], open);
    }
}

impl<S: Simd, A: Aim> Pour<'_, S, A> {
    /// The first and last lines of `patch`, as its neighbours have them.
    #[inline(always)]
    fn rims(&self, patch: usize, base: Units) -> [Line<S>; 2] {
        let (simd, piles) = (self.simd, &*self.piles);
        let [north, west, south, east] = self.patches.beside(patch);
        let (north, west) = (piles.top(north), piles.top(west));
        let (south, east) = (piles.top(south), piles.top(east));
        let first_row = rebased(simd, &north.rows[SIDE - 1], base - north.base);
        let first_column = rebased(simd, &west.east, base - west.base);
        let last_row = rebased(simd, &south.rows[0], base - south.base);
        let last_column = rebased(simd, &east.west, base - east.base);
        [first_row.combine(first_column), last_row.combine(last_column)]
    }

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

    /// Queues each neighbour for which `sheet` has a better level on their rim, if it is not
    /// due sooner.
    #[inline(always)]
    fn wake_neighbours(&mut self, sheet: &Sheet, levels: [Level; 4], open: &mut Open<Node>) {
        // One loop that is hard to predict costs less than four such branches.
        let (beside, mut gaining) = (self.patches.beside(sheet.patch as usize), 0u32);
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

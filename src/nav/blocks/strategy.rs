//! The two orders in which blocks can be expanded: by cost, or by cost and heuristic.

use fearless_simd::Simd;

use super::{
    page::Headroom, page_chains::PageChains, potential::Potential, relax::BlockCosts,
    step_costs::StepCosts,
};
use crate::nav::{Tile, grid::Blocks, metric::Units};

pub trait Strategy: Copy {
    /// The cost at which the search may stop.
    fn limit(self, blocks: &Blocks, pages: &PageChains) -> Units;

    /// Relaxes every step in `block`, which is `fresh` if only its borders have costs.
    ///
    /// A step may lead to a cost that is too high for the page. Then this returns the headroom from
    /// which the block must be expanded again, on a page with a later base.
    fn relax<S: Simd>(
        self,
        costs: &mut BlockCosts<S>,
        steps: &StepCosts<S>,
        block: usize,
        fresh: bool,
    ) -> Option<Headroom>;
}

/// Dijkstra's search, as far as this cost.
#[derive(Clone, Copy)]
pub struct Dijkstra(pub Units);

impl Strategy for Dijkstra {
    #[inline(always)]
    fn limit(self, _: &Blocks, _: &PageChains) -> Units {
        self.0
    }

    #[inline(always)]
    fn relax<S: Simd>(
        self,
        costs: &mut BlockCosts<S>,
        steps: &StepCosts<S>,
        block: usize,
        fresh: bool,
    ) -> Option<Headroom> {
        let dearest = steps.relax(costs, block, fresh);
        if costs.any_within(dearest) { Some(costs.highest_within(dearest)) } else { None }
    }
}

/// A*, as far as this tile.
#[derive(Clone, Copy)]
pub struct AStar(pub Tile);

impl Strategy for AStar {
    /// Just beyond the goal, so that the tiles of its route which tie with it are settled too.
    #[inline(always)]
    fn limit(self, blocks: &Blocks, pages: &PageChains) -> Units {
        pages.cost(blocks.spot(self.0)).saturating_add(1)
    }

    #[inline(always)]
    fn relax<S: Simd>(
        self,
        f: &mut BlockCosts<S>,
        steps: &StepCosts<S>,
        block: usize,
        _: bool,
    ) -> Option<Headroom> {
        let (simd, metric) = (f.lines[0].simd, steps.metric);
        let potential = Potential::new(simd, metric, steps.blocks.corner(block), self.0);
        let mut g = potential.remove(*f);
        let dearest = steps.relax(&mut g, block, false);
        potential.restore(f, g);
        if potential.any_within(*f, dearest) {
            Some(f.highest_within(dearest + Potential::<S>::most(metric)))
        } else {
            None
        }
    }
}

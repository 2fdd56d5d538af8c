//! The two ways in which a flood can spread: evenly, or towards a goal.

use fearless_simd::Simd;

use super::{pile::Piles, sheet::Level, tilt::Tilt, water::Water};
use crate::nav::{
    Ground, Moves, Tile,
    moves::Units,
    patch::{Patch, Patches},
};

/// The settings of a flood.
pub trait Aim: Copy {
    /// The cost at which the flood may stop.
    fn limit(self, patches: &Patches, piles: &Piles) -> Units;

    /// Lets the water run over `patch`, which is `fresh` if only its rims are wet.
    ///
    /// Water may run dry before it runs out of tiles. Then this returns the level from which the
    /// patch must be expanded again, on a sheet with a later base.
    fn settle<S: Simd>(
        self,
        water: &mut Water<S>,
        moves: Moves,
        patches: &Patches,
        patch: usize,
        fresh: bool,
    ) -> Option<Level>;
}

/// Dijkstra's search, as far as this cost.
#[derive(Clone, Copy)]
pub struct Outwards(pub Units);

impl Aim for Outwards {
    #[inline(always)]
    fn limit(self, _: &Patches, _: &Piles) -> Units {
        self.0
    }

    #[inline(always)]
    fn settle<S: Simd>(
        self,
        water: &mut Water<S>,
        moves: Moves,
        patches: &Patches,
        patch: usize,
        fresh: bool,
    ) -> Option<Level> {
        let ground = &patches.all()[patch];
        if fresh && *ground == Patch::FLOOR {
            water.settle_on_floor(moves);
        } else {
            water.settle(moves, ground);
        }
        water.is_shallower(dearest_step(moves)).then_some(dearest_step(moves))
    }
}

/// A*, as far as this tile.
#[derive(Clone, Copy)]
pub struct Towards(pub Tile);

impl Aim for Towards {
    /// Just beyond the goal, so that the tiles of its route which tie with it are settled too.
    #[inline(always)]
    fn limit(self, patches: &Patches, piles: &Piles) -> Units {
        piles.cost(patches.spot(self.0)).saturating_add(1)
    }

    #[inline(always)]
    fn settle<S: Simd>(
        self,
        water: &mut Water<S>,
        moves: Moves,
        patches: &Patches,
        patch: usize,
        _: bool,
    ) -> Option<Level> {
        let tilt = Tilt::new(water.lines[0].simd, moves, patches.corner(patch), self.0);
        let mut level = tilt.remove(*water);
        level.settle(moves, &patches.all()[patch]);
        tilt.restore(water, level);
        let shallows = dearest_step(moves) + Tilt::<S>::most(moves);
        tilt.is_shallower(*water, dearest_step(moves)).then_some(shallows)
    }
}

#[inline(always)]
fn dearest_step(moves: Moves) -> Level {
    moves.diagonal() as Level * Level::from(Ground::Mud.weight())
}

//! The kinds of ground that maps add to floor, mud and wall.

use crate::nav::{Ground, Moves, Profile};

/// Shallow water.
pub const WATER: Ground = Ground::new(3);
/// A drop.
pub const CHASM: Ground = Ground::new(4);
/// The floor of a pen.
pub const PEN: Ground = Ground::new(5);

/// What the ground costs a hunter: mud 3, water 4, and no way over a chasm.
pub const WALKER: Profile = Profile::new(Moves::Eight).with_cost(WATER, 4).forbidding(CHASM);

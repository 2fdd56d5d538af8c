//! What a level is furnished with, a file for each piece.

pub(super) mod bridge;
pub(super) mod door;
pub(super) mod gate;
pub(super) mod gem;
pub(super) mod lure;
pub(super) mod patch;
pub(super) mod pen;
pub(super) mod power;
pub(super) mod trap;

pub use bridge::Bridge;
pub use door::Door;
pub use gate::{Gate, Plate};
pub use gem::Gem;
pub use lure::Lure;
pub use patch::Patch;
pub use pen::{Pen, Penned};
pub use power::PowerGem;
pub use trap::{Trap, TrapPhase};

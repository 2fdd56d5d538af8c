//! Swarm: six minutes in an arena, against waves that end in a flood. Gems buy upgrades.

mod upgrade;
mod wave;

pub use upgrade::{Upgrade, Upgrades, take_upgrade};
pub(super) use upgrade::{arm_dash, offer_upgrades};
pub(super) use wave::{RUN_TIME, send_waves};
pub use wave::{WAVES, Wave};

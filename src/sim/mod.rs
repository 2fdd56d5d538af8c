//! The game's rules, without a window.
//!
//! [`start`] turns a [`Map`](crate::map::Map) into a grid and entities. [`Controls`] go in;
//! bodies, the [`Round`] and [`GameEvent`]s come out. The window, `wassa sim` and the tests all
//! run these same systems.

mod ambusher;
mod autopilot;
mod churn;
mod door;
mod enemy;
mod gem;
mod headless;
mod level;
mod lure;
mod nest;
mod player;
mod repaint;
mod round;
mod swarm;
mod touch;

pub use autopilot::Autopilot;
use bevy::prelude::*;
pub use churn::Churn;
pub use door::Door;
pub use enemy::{Enemy, moves_of, set_horde_size};
pub use gem::{Exit, Gem};
pub use headless::headless;
pub use level::{Level, Prop, Rules, Setup, start};
pub use lure::Lure;
pub use nest::Nest;
pub use player::{Controls, Cooldown, Player};
pub use repaint::{Repainted, reload, repaint};
pub use round::{EventKind, GameEvent, Outcome, Round};
pub use touch::Vanish;

use crate::chase::{ChasePlugin, ChaseSystems};

/// Fixed steps in a second.
pub const STEP_RATE: u32 = 60;

/// A seed that is short enough to read out to a friend.
pub fn random_seed() -> u64 {
    use rand::{RngExt, rand_core::UnwrapErr, rngs::SysRng};
    UnwrapErr(SysRng).random_range(1..100_000)
}

/// The rules, on top of [`ChasePlugin`]. They do nothing until [`start`] is called.
pub struct SimPlugin;

impl Plugin for SimPlugin {
    /// One fixed step, in order. The frame's search follows the last of its steps.
    fn build(&self, app: &mut App) {
        let before_the_chase = (
            churn::flip_tiles.run_if(resource_exists::<Churn>),
            autopilot::roam.run_if(resource_exists::<Autopilot>),
            (door::slam, lure::drop, player::dash).chain().run_if(round::is_on),
            door::reopen,
            player::walk,
            lure::attract,
            ambusher::aim,
            (nest::hatch, swarm::grow).chain().run_if(round::is_on),
        );
        let after_the_chase = (touch::catch_player, gem::collect, gem::escape, round::tick)
            .chain()
            .run_if(round::is_on);

        app.add_plugins(ChasePlugin)
            .insert_resource(Time::<Fixed>::from_hz(STEP_RATE.into()))
            .init_resource::<Controls>()
            .add_message::<GameEvent>()
            .add_message::<Repainted>()
            .add_observer(ambusher::equip)
            .add_systems(
                FixedUpdate,
                (
                    before_the_chase.chain().before(ChaseSystems::Read),
                    after_the_chase.after(ChaseSystems::Move),
                )
                    .run_if(resource_exists::<Level>),
            );
    }
}

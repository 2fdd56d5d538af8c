//! The game's rules, without a window.
//!
//! [`start`] turns a [`Map`](crate::map::Map) into a grid and entities. [`Controls`] go in;
//! bodies, the [`Round`] and [`GameEvent`]s come out. The window, `wassa sim` and the tests all
//! run these same systems.

mod aim;
mod blast;
mod bots;
mod churn;
mod damage;
mod enemies;
mod event;
mod headless;
mod level;
mod pieces;
mod player;
mod repaint;
mod round;
mod score;
mod swarm;

pub use aim::Exit;
use bevy::prelude::*;
pub use blast::Blast;
pub use bots::{Autopilot, Order, Pilot, Plan, PlanError};
pub use churn::Churn;
pub use damage::Vanish;
pub use enemies::{Asleep, Enemy, Nest, Queen, moves_of, profile_of, radius_of, set_horde_size};
pub use event::{EventKind, GameEvent};
pub use headless::{LONGEST_ROUND, headless};
pub use level::{Level, Prop, Rules, Setup, is_piece, start};
pub use pieces::{
    Bridge, Door, Gate, Gem, Lure, Patch, Pen, Penned, Plate, PowerGem, Trap, TrapPhase,
};
pub use player::{Controls, Cooldown, Player};
pub use repaint::{Repainted, prepare_repaint, reload, repaint, repaint_part};
pub use round::{Outcome, Round};
pub use score::Combo;
pub use swarm::{Upgrade, Upgrades, WAVES, Wave, take_upgrade};

use self::{
    enemies::{ambusher, nest, queen, sleeper},
    pieces::{bridge, door, gate, gem, lure, patch, pen, power, trap},
};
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

/// The rules' work in `FixedUpdate`, on either side of the chase.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum SimSystems {
    /// The player acts, and the enemies choose whom to chase.
    BeforeChase,
    /// The pieces react, and the round is judged.
    AfterChase,
}

impl Plugin for SimPlugin {
    /// One fixed step, in order. The frame's search follows the last of its steps.
    fn build(&self, app: &mut App) {
        let before_the_chase = (
            churn::flip_tiles.run_if(resource_exists::<Churn>),
            bots::roam.run_if(resource_exists::<Autopilot>),
            bots::follow_plan.run_if(resource_exists::<Pilot>),
            (door::slam, lure::drop, player::dash).chain().run_if(round::is_on),
            door::reopen,
            player::walk,
            (power::frighten, lure::attract, ambusher::aim, sleeper::wake).chain(),
            (nest::hatch, queen::hatch, swarm::send_waves).chain().run_if(round::is_on),
        );
        let after_the_chase = (
            patch::count_occupants,
            (trap::spring, bridge::crumble, gate::press, gate::open, pen::hold).chain(),
            (gem::collect, power::collect, swarm::arm_dash, swarm::offer_upgrades).chain(),
            (blast::strike, queen::wound, score::destroy).chain(),
            (damage::catch_player, damage::hurt_player).chain(),
            (round::tick, aim::judge, aim::check_means).chain(),
        );

        app.add_plugins(ChasePlugin)
            .insert_resource(Time::<Fixed>::from_hz(STEP_RATE.into()))
            .init_resource::<Controls>()
            .add_message::<GameEvent>()
            .add_message::<Repainted>()
            .add_message::<score::Struck>()
            .add_message::<damage::PlayerHit>()
            .configure_sets(
                FixedUpdate,
                (
                    SimSystems::BeforeChase.before(ChaseSystems::Read),
                    SimSystems::AfterChase.after(ChaseSystems::Move).run_if(round::is_on),
                )
                    .chain()
                    .run_if(resource_exists::<Level>),
            )
            .add_systems(
                FixedUpdate,
                (
                    before_the_chase.chain().in_set(SimSystems::BeforeChase),
                    after_the_chase.chain().in_set(SimSystems::AfterChase),
                ),
            );
    }
}

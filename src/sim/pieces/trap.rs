//! A trap springs just after the player has crossed it, and destroys whoever walks on it.

use bevy::prelude::*;

use super::Patch;
use crate::sim::{
    Blast, EventKind, GameEvent, Player, Queen, Upgrade, Upgrades, damage::PlayerHit, score::Struck,
};

/// Seconds from the player's stepping off until it springs.
const DELAY: f32 = 0.25;
/// The spikes stay up for at least and at most this many seconds.
const SHORTEST: f32 = 2.5;
const LONGEST: f32 = 8.0;
/// Between those, they stay up while victims come no more than this many seconds apart. So a
/// close train is destroyed whole, and stragglers get through.
const GAP: f32 = 0.6;
/// Seconds until a spent trap is armed again.
const REST: f32 = 4.0;
/// How far past its edge a trap blasts with each level of [`Upgrade::TrapBlast`], in tiles.
const BLAST_REACH: f32 = 4.0;

/// A patch of spikes.
#[derive(Component, Clone, Copy, Debug, Default)]
pub struct Trap {
    /// What it is doing.
    pub phase: TrapPhase,
    /// Seconds in this phase.
    age: f32,
    /// Seconds since its last victim.
    idle: f32,
}

/// A trap goes through these in order, and then is armed again.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum TrapPhase {
    /// Harmless, and waiting for the player.
    #[default]
    Armed,
    /// The player is on it, or has just left.
    Set,
    /// The spikes are up. They hurt the player too.
    Sprung,
    /// Harmless, and deaf to the player.
    Spent,
    /// It has struck a queen, and will never spring again.
    Broken,
}

impl Trap {
    /// For a spent trap: from 0, just spent, to 1, armed.
    pub fn readiness(&self) -> f32 {
        self.age / REST
    }
}

pub(in crate::sim) fn spring(
    mut commands: Commands,
    (time, upgrades): (Res<Time>, Res<Upgrades>),
    player: Single<&Player>,
    mut traps: Query<(&Patch, &mut Trap)>,
    queens: Query<&Queen>,
    (mut blows, mut hits): (MessageWriter<Struck>, MessageWriter<PlayerHit>),
    mut events: MessageWriter<GameEvent>,
) {
    use TrapPhase::{Armed, Broken, Set, Spent, Sprung};

    for (patch, mut trap) in &mut traps {
        trap.age += time.delta_secs();
        trap.idle += time.delta_secs();
        if trap.phase == Sprung {
            blows.write_batch(patch.occupants.iter().copied().map(Struck));
            if !patch.occupants.is_empty() {
                trap.idle = 0.0;
            }
            if patch.holds_player && player.airborne == 0.0 {
                hits.write(PlayerHit);
            }
        }

        let centre = patch.bounds.center();
        let next = match trap.phase {
            Armed if patch.holds_player => {
                events.write(EventKind::TrapSet.at(centre));
                Set
            }
            Set if patch.holds_player => Set,
            Set if trap.age > DELAY => {
                events.write(EventKind::TrapSprang.at(centre));
                if upgrades.has(Upgrade::TrapBlast) {
                    let beyond = BLAST_REACH * upgrades.level(Upgrade::TrapBlast);
                    commands.spawn(Blast::spreading(
                        centre,
                        patch.bounds.half_size().length() + beyond,
                    ));
                }
                Sprung
            }
            Sprung if queens.iter_many(&patch.occupants).matched().any(Queen::is_exposed) => Broken,
            Sprung if trap.age > LONGEST || (trap.age > SHORTEST && trap.idle > GAP) => Spent,
            Spent if trap.age > REST => Armed,
            _ => continue,
        };
        *trap = Trap { phase: next, ..default() };
    }
}

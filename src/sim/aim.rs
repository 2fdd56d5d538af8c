//! Win conditions: the level's aim, the exit that it opens, and whether it can still be met.

use bevy::prelude::*;

use super::{
    Blast, Bridge, Enemy, EventKind, GameEvent, Gem, Level, Nest, Outcome, Pen, Player, PowerGem,
    Prop, Queen, Round, Rules, Trap, TrapPhase, swarm,
};
use crate::{
    chase::{Body, centre_of},
    map::Aim,
};

/// The player leaves by an exit from this far, in tiles.
const EXIT_REACH: f32 = 0.75;
/// Points for each heart left after a win.
const HEART_POINTS: u32 = 500;

/// A way out.
#[derive(Component, Clone, Copy, Debug, Default)]
pub struct Exit {
    /// Whether every gem has been collected, and the aim met.
    pub open: bool,
}

impl Level {
    /// What the player must do. In Swarm, it is to outlast the waves.
    pub fn aim(&self) -> Aim {
        match self.setup.rules {
            Rules::Swarm => Aim::Survive(swarm::RUN_TIME),
            Rules::Escape | Rules::Sandbox => self.map.header.aim,
        }
    }
}

pub(super) fn judge(
    level: Res<Level>,
    mut round: ResMut<Round>,
    player: Single<(&Player, &Body)>,
    (gems, enemies): (Query<(), With<Gem>>, Query<(), With<Enemy>>),
    (nests, pens): (Query<&Nest>, Query<&Pen>),
    mut exits: Query<(&Prop, &mut Exit)>,
    mut events: MessageWriter<GameEvent>,
) {
    let (player, body) = *player;
    round.remaining = match level.aim() {
        Aim::Escape => 0,
        Aim::Destroy => {
            let unhatched = nests.iter().map(|nest| nest.left(&level.map.header).unwrap_or(1));
            unhatched.fold(enemies.count() as u32, u32::saturating_add)
        }
        // A level with no pens cannot be won by doing nothing.
        Aim::Herd => pens.iter().map(Pen::room).reduce(u32::saturating_add).unwrap_or(1),
        Aim::Survive(seconds) => (f64::from(seconds) - round.seconds).ceil() as u32,
    };
    let done = round.remaining == 0 && (gems.is_empty() || level.setup.rules == Rules::Swarm);

    let mut won = done && exits.is_empty() && level.aim() != Aim::Escape;
    for (prop, mut exit) in &mut exits {
        let at = centre_of(prop.0);
        if done && !exit.open && round.seconds > 0.0 {
            events.write(EventKind::Unlocked.at(at));
        }
        exit.open = done;
        won |= done && at.distance(body.position) <= EXIT_REACH;
    }
    if won && level.setup.rules != Rules::Sandbox && round.outcome.is_none() && round.seconds > 0.0
    {
        round.outcome = Some(Outcome::Escaped);
        round.score = round.score.saturating_add(HEART_POINTS * u32::from(player.hearts));
        events.write(EventKind::Ended(Outcome::Escaped).at(body.position));
    }
}

/// Notices when nothing is left to destroy the enemies with, or too few are left to fill the pens.
pub(super) fn check_means(
    (level, mut round): (Res<Level>, ResMut<Round>),
    player: Single<&Player>,
    (enemies, queens, nests): (Query<(), With<Enemy>>, Query<(), With<Queen>>, Query<&Nest>),
    (traps, bridges, pens): (Query<&Trap>, Query<&Bridge>, Query<&Pen>),
    powers: Query<(), Or<(With<PowerGem>, With<Blast>)>>,
) {
    let has_means = match level.aim() {
        Aim::Destroy => {
            player.power > 0.0
                || !powers.is_empty()
                || traps.iter().any(|trap| trap.phase != TrapPhase::Broken)
                || bridges.iter().any(|&bridge| bridge != Bridge::Fallen)
                || pens.iter().any(|pen| pen.room() > 0)
        }
        Aim::Herd => {
            let unhatched =
                nests.iter().map(|nest| nest.left(&level.map.header).unwrap_or(u32::MAX));
            !queens.is_empty()
                || unhatched.fold(enemies.count() as u32, u32::saturating_add) >= round.remaining
        }
        Aim::Escape | Aim::Survive(_) => true,
    };
    round.is_hopeless = round.remaining > 0 && !has_means;
}

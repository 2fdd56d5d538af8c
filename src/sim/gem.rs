//! Gems, and the exit that they open.

use bevy::prelude::*;

use super::{Enemy, EventKind, GameEvent, Level, Outcome, Player, Prop, Round, Rules};
use crate::chase::{Body, ChaseGrid, centre_of};

/// The player takes a gem from this far, in tiles.
const GEM_REACH: f32 = 0.75;
/// The player leaves by an exit from this far, in tiles.
const EXIT_REACH: f32 = 0.7;
/// In swarm mode, a gem removes the enemies this near it, in tiles.
const BLAST: f32 = 5.0;

/// A gem that has not been collected.
#[derive(Component, Clone, Copy, Debug)]
pub struct Gem;

/// A way out.
#[derive(Component, Clone, Copy, Debug, Default)]
pub struct Exit {
    /// Whether every gem has been collected.
    pub open: bool,
}

pub(super) fn collect(
    mut commands: Commands,
    (grid, mut level, mut round): (Res<ChaseGrid>, ResMut<Level>, ResMut<Round>),
    player: Single<&Body, With<Player>>,
    mut gems: Query<(Entity, &mut Prop), With<Gem>>,
    enemies: Query<(Entity, &Body), With<Enemy>>,
    mut events: MessageWriter<GameEvent>,
) {
    for (gem, mut prop) in &mut gems {
        let at = centre_of(prop.0);
        if level.setup.rules == Rules::Sandbox || at.distance(player.position) > GEM_REACH {
            continue;
        }
        round.gems += 1;
        events.write(EventKind::Collected.at(at));
        if level.setup.rules == Rules::Escape {
            commands.entity(gem).despawn();
            continue;
        }
        prop.0 = level.random_place(&grid, player.tile());
        for (enemy, body) in enemies.iter().filter(|(_, body)| body.position.distance(at) < BLAST) {
            commands.entity(enemy).try_despawn();
            events.write(EventKind::Popped.at(body.position));
        }
    }
}

pub(super) fn escape(
    level: Res<Level>,
    mut round: ResMut<Round>,
    player: Single<&Body, With<Player>>,
    gems: Query<(), With<Gem>>,
    mut exits: Query<(&Prop, &mut Exit)>,
    mut events: MessageWriter<GameEvent>,
) {
    for (prop, mut exit) in &mut exits {
        let at = centre_of(prop.0);
        if gems.is_empty() && !exit.open && round.gems > 0 {
            events.write(EventKind::Unlocked.at(at));
        }
        exit.open = gems.is_empty();
        let leaving = exit.open && at.distance(player.position) <= EXIT_REACH;
        if leaving && level.setup.rules == Rules::Escape && round.outcome.is_none() {
            round.outcome = Some(Outcome::Escaped);
            events.write(EventKind::Ended(Outcome::Escaped).at(at));
        }
    }
}

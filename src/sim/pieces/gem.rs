//! Gems: each must be taken before the exit opens. In Swarm they buy upgrades instead.

use bevy::prelude::*;

use crate::{
    chase::{Body, ChaseGrid, centre_of},
    sim::{Blast, EventKind, GameEvent, Level, Player, Prop, Round, Rules, Upgrade, Upgrades},
};

/// The player takes a gem from this far, in tiles.
pub(super) const REACH: f32 = 0.75;
/// What each level of [`Upgrade::Magnet`] adds to that.
const MAGNET_REACH: f32 = 1.75;
const POINTS: u32 = 100;
/// In Swarm, a gem destroys the enemies this near it, in tiles.
const BLAST_REACH: f32 = 4.0;
/// What each level of [`Upgrade::Shockwave`] adds to that.
const SHOCKWAVE_REACH: f32 = 2.5;

/// A gem that has not been collected.
#[derive(Component, Clone, Copy, Debug)]
pub struct Gem;

pub(in crate::sim) fn collect(
    mut commands: Commands,
    (grid, upgrades): (Res<ChaseGrid>, Res<Upgrades>),
    (mut level, mut round): (ResMut<Level>, ResMut<Round>),
    player: Single<&Body, With<Player>>,
    mut gems: Query<(Entity, &mut Prop), With<Gem>>,
    mut events: MessageWriter<GameEvent>,
) {
    let reach = REACH + MAGNET_REACH * upgrades.level(Upgrade::Magnet);
    for (gem, mut prop) in &mut gems {
        let at = centre_of(prop.0);
        if level.setup.rules == Rules::Sandbox || at.distance(player.position) > reach {
            continue;
        }
        round.gems += 1;
        round.score = round.score.saturating_add(POINTS);
        events.write(EventKind::Collected.at(at));
        if level.setup.rules == Rules::Swarm {
            prop.0 = level.random_place(&grid, player.tile());
            let wider = SHOCKWAVE_REACH * upgrades.level(Upgrade::Shockwave);
            commands.spawn(Blast::spreading(at, BLAST_REACH + wider));
        } else {
            commands.entity(gem).despawn();
        }
    }
}

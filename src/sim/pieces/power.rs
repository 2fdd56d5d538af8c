//! A power gem turns the chase round: for a while they flee, and the player eats them.

use bevy::prelude::*;

use super::gem::REACH;
use crate::{
    chase::{Body, ChaseGrid, Chaser, Flee, centre_of},
    sim::{
        Asleep, Blast, Enemy, EventKind, GameEvent, Level, Player, Prop, Rules, Upgrade, Upgrades,
        enemies::speed,
    },
};

/// How long the power lasts, in seconds.
const POWER_TIME: f32 = 7.0;
/// What each level of [`Upgrade::Feast`] adds to that.
const FEAST_TIME: f32 = 4.0;
/// The player eats the enemies this near, in tiles.
const BITE: f32 = 1.5;
/// The share of its speed that a fleeing enemy keeps.
const FLEEING_PACE: f32 = 0.55;

/// A power gem that has not been collected. The exit does not wait for it.
#[derive(Component, Clone, Copy, Debug)]
pub struct PowerGem;

pub(in crate::sim) fn collect(
    mut commands: Commands,
    (grid, upgrades, mut level): (Res<ChaseGrid>, Res<Upgrades>, ResMut<Level>),
    player: Single<(&mut Player, &Body)>,
    mut gems: Query<(Entity, &mut Prop), With<PowerGem>>,
    mut events: MessageWriter<GameEvent>,
) {
    let (mut player, body) = player.into_inner();
    for (gem, mut prop) in &mut gems {
        let at = centre_of(prop.0);
        if level.setup.rules == Rules::Sandbox || at.distance(body.position) > REACH {
            continue;
        }
        player.power = POWER_TIME + FEAST_TIME * upgrades.level(Upgrade::Feast);
        events.write(EventKind::PoweredUp.at(at));
        if level.setup.rules == Rules::Swarm {
            prop.0 = level.random_place(&grid, body.tile());
        } else {
            commands.entity(gem).despawn();
        }
    }
    if player.power > 0.0 {
        commands.spawn(Blast::fixed(body.position, BITE, 0.0));
    }
}

/// Makes everyone who is awake flee while the player has the power, and chase again afterwards.
pub(in crate::sim) fn frighten(
    mut commands: Commands,
    level: Res<Level>,
    player: Single<&Player>,
    mut chasing: Query<(Entity, &Enemy, &mut Chaser), (Without<Flee>, Without<Asleep>)>,
    mut fleeing: Query<(Entity, &Enemy, &mut Chaser), With<Flee>>,
) {
    if player.power > 0.0 {
        for (entity, enemy, mut chaser) in &mut chasing {
            chaser.target = level.player;
            chaser.speed = FLEEING_PACE * speed(enemy.kind, &level.map.header);
            commands.entity(entity).insert(Flee::default());
        }
    } else {
        for (entity, enemy, mut chaser) in &mut fleeing {
            chaser.speed = speed(enemy.kind, &level.map.header);
            commands.entity(entity).remove::<Flee>();
        }
    }
}

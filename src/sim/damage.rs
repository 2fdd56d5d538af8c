//! Damage to the player: contact, knockback, and a moment of safety after a hit.

use bevy::prelude::*;

use super::{
    Asleep, Blast, Enemy, EventKind, GameEvent, Level, Outcome, Player, Round, Rules, Upgrade,
    Upgrades, radius_of,
};
use crate::chase::{Body, Knockback, Stun};

/// An enemy's edge this close to the player's centre touches, in tiles. It is less than any wall
/// between them allows.
const TOUCH: f32 = 0.25;
/// No enemy touches from further than this, in tiles.
const FURTHEST_TOUCH: f32 = 2.0;
/// Seconds of safety after a hit.
const SAFE_TIME: f32 = 1.6;
/// A hit or a slam throws back the enemies this near, by this much, in tiles.
const RECOIL_REACH: f32 = 3.0;
const RECOIL: f32 = 2.0;
/// How far the blast reaches with each level of [`Upgrade::Thorns`], in tiles.
const THORNS_REACH: f32 = 8.0;

/// While this resource exists, an enemy is removed once it touches the player.
#[derive(Resource)]
pub struct Vanish;

/// An enemy, a trap or a fall has struck the player.
#[derive(Message)]
pub(super) struct PlayerHit;

pub(super) fn catch_player(
    mut commands: Commands,
    (vanish, mut round): (Option<Res<Vanish>>, ResMut<Round>),
    player: Single<(&Player, &Body)>,
    mut enemies: Query<(Entity, &mut Enemy, &Body), (Without<Asleep>, Without<Stun>)>,
    mut hits: MessageWriter<PlayerHit>,
) {
    let (player, &Body { position, .. }) = *player;
    let mut touched = false;
    enemies.iter_mut().for_each(|(entity, mut enemy, body)| {
        let within = |reach: f32| body.position.distance_squared(position) < reach * reach;
        if within(FURTHEST_TOUCH) && within(TOUCH + radius_of(enemy.kind)) {
            touched = true;
            round.arrived += u32::from(!std::mem::replace(&mut enemy.has_arrived, true));
            if vanish.is_some() {
                commands.entity(entity).despawn();
            }
        }
    });
    if touched && player.airborne == 0.0 && player.power == 0.0 {
        hits.write(PlayerHit);
    }
}

pub(super) fn hurt_player(
    mut commands: Commands,
    (level, upgrades, mut round): (Res<Level>, Res<Upgrades>, ResMut<Round>),
    mut hits: MessageReader<PlayerHit>,
    player: Single<(&mut Player, &Body)>,
    enemies: Query<(Entity, &Body), With<Enemy>>,
    mut events: MessageWriter<GameEvent>,
) {
    let (mut player, &Body { position, .. }) = player.into_inner();
    if hits.read().count() == 0 || level.setup.rules == Rules::Sandbox || player.safe > 0.0 {
        return;
    }
    player.hearts -= 1;
    player.safe = SAFE_TIME;
    events.write(EventKind::Hurt.at(position));
    throw_back(&mut commands, position, enemies);
    if upgrades.has(Upgrade::Thorns) {
        commands.spawn(Blast::spreading(position, THORNS_REACH * upgrades.level(Upgrade::Thorns)));
    }
    if player.hearts == 0 {
        round.outcome = Some(Outcome::Caught);
        events.write(EventKind::Ended(Outcome::Caught).at(position));
    }
}

/// Throws the enemies near `centre` away from it.
pub(super) fn throw_back(
    commands: &mut Commands,
    centre: Vec2,
    enemies: Query<(Entity, &Body), With<Enemy>>,
) {
    for (enemy, body) in enemies {
        let away = body.position - centre;
        if away.length() < RECOIL_REACH {
            commands.entity(enemy).try_insert(Knockback(away.normalize_or(Vec2::X) * RECOIL));
        }
    }
}

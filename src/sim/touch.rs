//! What happens when an enemy touches the player.

use bevy::prelude::*;

use super::{Enemy, EventKind, GameEvent, Level, Outcome, Player, Round, Rules};
use crate::chase::Body;

/// Centres this close touch, in tiles. It is less than any wall between them allows.
const TOUCH: f32 = 0.55;
/// Seconds of safety after a hit.
const SAFE_TIME: f32 = 1.6;
/// A hit or a slam throws back the enemies this near, in tiles, at this speed, in tiles a second.
const RECOIL_REACH: f32 = 3.0;
const RECOIL_SPEED: f32 = 28.0;

/// While this resource exists, an enemy is removed once it touches the player.
#[derive(Resource)]
pub struct Vanish;

pub(super) fn catch_player(
    mut commands: Commands,
    (level, vanish, mut round): (Res<Level>, Option<Res<Vanish>>, ResMut<Round>),
    player: Single<(&mut Player, &Body)>,
    mut enemies: Query<(Entity, &mut Enemy, &mut Body), Without<Player>>,
    mut events: MessageWriter<GameEvent>,
) {
    let (mut player, &Body { position, .. }) = player.into_inner();
    let mut touched = false;
    enemies.iter_mut().for_each(|(entity, mut enemy, body)| {
        if body.position.distance_squared(position) < TOUCH * TOUCH {
            touched = true;
            round.arrived += u32::from(!std::mem::replace(&mut enemy.has_arrived, true));
            if vanish.is_some() {
                commands.entity(entity).despawn();
            }
        }
    });
    if !touched || level.setup.rules == Rules::Sandbox || player.safe > 0.0 || player.dashing > 0.0
    {
        return;
    }

    player.hearts -= 1;
    player.safe = SAFE_TIME;
    events.write(EventKind::Hurt.at(position));
    throw_back(position, enemies.iter_mut().map(|(.., body)| body));
    if player.hearts == 0 {
        round.outcome = Some(Outcome::Caught);
        events.write(EventKind::Ended(Outcome::Caught).at(position));
    }
}

/// Throws the bodies near `centre` away from it.
pub(super) fn throw_back<'a>(centre: Vec2, bodies: impl Iterator<Item = Mut<'a, Body>>) {
    for mut body in bodies.filter(|body| body.position.distance(centre) < RECOIL_REACH) {
        body.velocity = (body.position - centre).normalize_or(Vec2::X) * RECOIL_SPEED;
    }
}

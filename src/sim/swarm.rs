//! Swarm mode: ever more enemies, until the player is caught.

use bevy::prelude::*;
use rand::seq::IndexedRandom;

use super::{Enemy, EventKind, GameEvent, Level, Player, Round, Rules, enemy::MOST_HATCHED};
use crate::{
    chase::{Body, ChaseGrid},
    map::EnemyKind::{self, Ambusher, Hunter, Marcher, Slime},
};

/// Newcomers a second at the start.
const FIRST_RATE: f64 = 0.5;
/// What that rate gains each second.
const GROWTH: f64 = 0.06;
/// What newcomers are drawn from. One more entry comes into play every [`STAGE_TIME`] seconds.
const MIX: [EnemyKind; 10] =
    [Hunter, Hunter, Hunter, Marcher, Hunter, Slime, Hunter, Hunter, Ambusher, Hunter];
const STAGE_TIME: f64 = 4.0;

pub(super) fn grow(
    mut commands: Commands,
    (time, round, grid): (Res<Time>, Res<Round>, Res<ChaseGrid>),
    mut level: ResMut<Level>,
    player: Single<&Body, With<Player>>,
    enemies: Query<(), With<Enemy>>,
    mut events: MessageWriter<GameEvent>,
) {
    if level.setup.rules != Rules::Swarm || enemies.count() >= MOST_HATCHED {
        return;
    }
    let due_by = |seconds: f64| (seconds * (FIRST_RATE + seconds * GROWTH / 2.0)) as u32;
    let mix = &MIX[..=((round.seconds / STAGE_TIME) as usize).min(MIX.len() - 1)];
    for _ in due_by(round.seconds)..due_by(round.seconds + time.delta_secs_f64()) {
        let kind = mix.choose(&mut level.rng).copied().unwrap_or(Hunter);
        let tile = level.random_place(&grid, player.tile());
        let position = level.somewhere_on(tile);
        commands.spawn(level.enemy(kind, position));
        events.write(EventKind::Hatched.at(position));
    }
}

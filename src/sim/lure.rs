//! The lure: a second target, which enemies near it prefer for a while.

use bevy::prelude::*;

use super::{Controls, EventKind, GameEvent, Level, Player, Prop};
use crate::chase::{Body, ChaseTarget, Chaser};

/// How long a lure rings, in seconds.
const RING_TIME: f32 = 4.0;

/// A dropped lure.
#[derive(Component, Clone, Copy, Debug)]
#[require(ChaseTarget)]
pub struct Lure {
    /// Seconds until it falls silent.
    pub left: f32,
}

impl Lure {
    /// How far it is heard, in tiles.
    pub const EARSHOT: f32 = 14.0;
}

pub(super) fn drop(
    mut commands: Commands,
    mut controls: ResMut<Controls>,
    player: Single<(&mut Player, &Body)>,
    mut events: MessageWriter<GameEvent>,
) {
    let (mut player, body) = player.into_inner();
    if player.lure.fire(&mut controls.lure) {
        commands.spawn((Lure { left: RING_TIME }, Prop(body.tile()), Body::at(body.position)));
        events.write(EventKind::Lured.at(body.position));
    }
}

pub(super) fn attract(
    mut commands: Commands,
    time: Res<Time>,
    level: Res<Level>,
    mut lures: Query<(Entity, &mut Lure, &Body)>,
    mut enemies: Query<(&mut Chaser, &Body)>,
) {
    for (entity, mut lure, source) in &mut lures {
        lure.left -= time.delta_secs();
        let ringing = lure.left > 0.0;
        for (mut chaser, body) in &mut enemies {
            if ringing && body.position.distance_squared(source.position) < Lure::EARSHOT.powi(2) {
                chaser.target = entity;
            } else if !ringing && chaser.target == entity {
                chaser.target = level.player;
            }
        }
        if !ringing {
            commands.entity(entity).despawn();
        }
    }
}

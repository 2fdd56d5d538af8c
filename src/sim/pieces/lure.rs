//! The lure: a second target, which enemies near it prefer for a while.

use bevy::prelude::*;

use crate::{
    chase::{Body, ChaseTarget, Chaser, Flee, centre_of, tile_at},
    sim::{
        Asleep, Blast, Controls, EventKind, GameEvent, Level, Patch, Plate, Player, Prop, Upgrade,
        Upgrades,
    },
};

/// How long a lure rings, in seconds.
const RING_TIME: f32 = 4.0;
/// A lure dropped this near a plate lands on it, in tiles.
const PLATE_REACH: f32 = 1.2;
/// How far it blasts with [`Upgrade::Bomb`], and what each level adds, in tiles.
const BOMB_REACH: (f32, f32) = (3.0, 2.5);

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

pub(in crate::sim) fn drop(
    mut commands: Commands,
    mut controls: ResMut<Controls>,
    player: Single<(&mut Player, &Body)>,
    plates: Query<&Patch, With<Plate>>,
    mut events: MessageWriter<GameEvent>,
) {
    let (mut player, body) = player.into_inner();
    if player.lure.fire(&mut controls.lure) {
        // One meant for a plate lands in its middle, so that the crowd round it stands on it.
        let plate =
            plates.iter().find(|plate| plate.bounds.inflate(PLATE_REACH).contains(body.position));
        let at = plate.map_or(body.position, |plate| centre_of(plate.middle()));
        commands.spawn((Lure { left: RING_TIME }, Prop(tile_at(at)), Body::at(at)));
        events.write(EventKind::Lured.at(at));
    }
}

pub(in crate::sim) fn attract(
    mut commands: Commands,
    (time, level, upgrades): (Res<Time>, Res<Level>, Res<Upgrades>),
    mut lures: Query<(Entity, &mut Lure, &Body)>,
    mut enemies: Query<(&mut Chaser, &Body), (Without<Flee>, Without<Asleep>)>,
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
            if upgrades.has(Upgrade::Bomb) {
                let reach = BOMB_REACH.0 + BOMB_REACH.1 * upgrades.level(Upgrade::Bomb);
                commands.spawn(Blast::spreading(source.position, reach));
            }
        }
    }
}

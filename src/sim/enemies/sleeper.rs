//! A sleeper stands still, and is harmless, until the player passes.

use bevy::prelude::*;

use crate::{
    chase::{Body, IdleUntil, Reach, Stun},
    sim::{EventKind, GameEvent},
};

/// It wakes when it sees the player this near, in tiles.
const EARSHOT: f32 = 2.5;
/// Seconds from waking until it gives chase.
const YAWN: f32 = 0.6;

/// Marks a sleeper that has not woken.
#[derive(Component, Clone, Copy, Debug)]
#[require(IdleUntil(Reach::in_sight(EARSHOT)))]
pub struct Asleep;

pub(in crate::sim) fn wake(
    mut commands: Commands,
    woken: Query<(Entity, &Body), (With<Asleep>, Without<IdleUntil>)>,
    mut events: MessageWriter<GameEvent>,
) {
    for (sleeper, body) in woken {
        commands.entity(sleeper).remove::<Asleep>().insert(Stun(YAWN));
        events.write(EventKind::Woke.at(body.position));
    }
}

//! Nests keep hatching hunters.

use bevy::prelude::*;

use super::{Enemy, EventKind, GameEvent, Level, Prop, enemy::MOST_HATCHED};
use crate::map::EnemyKind;

/// Hunters a second from each nest, unless the map sets another rate.
const USUAL_RATE: f32 = 0.5;

/// A nest.
#[derive(Component, Clone, Copy, Debug, Default)]
pub struct Nest {
    /// Hunters that are due, and a part of the next.
    due: f32,
}

pub(super) fn hatch(
    mut commands: Commands,
    time: Res<Time>,
    mut level: ResMut<Level>,
    mut nests: Query<(&Prop, &mut Nest)>,
    enemies: Query<(), With<Enemy>>,
    mut events: MessageWriter<GameEvent>,
) {
    let rate = level.map.header.hatch.unwrap_or(USUAL_RATE);
    let mut room = MOST_HATCHED.saturating_sub(enemies.count());
    for (prop, mut nest) in &mut nests {
        nest.due += rate * time.delta_secs();
        for _ in 0..(nest.due as usize).min(room) {
            let position = level.somewhere_on(prop.0);
            commands.spawn(level.enemy(EnemyKind::Hunter, position));
            events.write(EventKind::Hatched.at(position));
            room -= 1;
        }
        nest.due = nest.due.fract();
    }
}

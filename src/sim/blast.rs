//! Circles within which enemies and nests are destroyed.

use bevy::prelude::*;

use super::{Enemy, EventKind, GameEvent, Nest, Prop, level::InLevel, score::Struck};
use crate::chase::{Body, centre_of};

/// How fast a blast spreads, in tiles a second.
const SPREAD: f32 = 28.0;

/// A circle that destroys whoever is inside it.
#[derive(Component, Clone, Copy, Debug)]
#[require(InLevel)]
pub struct Blast {
    /// In tile space.
    pub centre: Vec2,
    /// In tiles.
    pub radius: f32,
    /// Whether it grows. One that does not is a patch of spikes, or the player's own reach.
    pub spreads: bool,
    /// Seconds until it is over.
    pub left: f32,
}

impl Blast {
    /// One that spreads from `centre` to `reach` tiles.
    pub(super) fn spreading(centre: Vec2, reach: f32) -> Self {
        Self { centre, radius: 0.0, spreads: true, left: reach / SPREAD }
    }

    /// One that stays as it is for `seconds`, and at least for one step.
    pub(super) fn fixed(centre: Vec2, radius: f32, seconds: f32) -> Self {
        Self { centre, radius, spreads: false, left: seconds }
    }

    fn covers(&self, point: Vec2) -> bool {
        point.distance_squared(self.centre) < self.radius.powi(2)
    }
}

pub(super) fn strike(
    mut commands: Commands,
    time: Res<Time>,
    mut blasts: Query<(Entity, &mut Blast)>,
    enemies: Query<(Entity, &Body), With<Enemy>>,
    nests: Query<(Entity, &Prop), With<Nest>>,
    (mut blows, mut events): (MessageWriter<Struck>, MessageWriter<GameEvent>),
) {
    let (mut live, mut bounds) = (Vec::new(), Rect::EMPTY);
    for (entity, mut blast) in &mut blasts {
        if blast.radius == 0.0 {
            events.write(EventKind::Blasted.at(blast.centre));
        }
        if blast.spreads {
            blast.radius += SPREAD * time.delta_secs();
        }
        bounds = bounds.union(Rect::from_center_half_size(blast.centre, Vec2::splat(blast.radius)));
        live.push(*blast);
        blast.left -= time.delta_secs();
        if blast.left <= 0.0 {
            commands.entity(entity).despawn();
        }
    }
    if live.is_empty() {
        return;
    }
    let is_hit = |point| bounds.contains(point) && live.iter().any(|blast| blast.covers(point));
    let inside = enemies.iter().filter(|(_, body)| is_hit(body.position));
    blows.write_batch(inside.map(|(enemy, _)| Struck(enemy)));
    for (nest, prop) in nests.iter().filter(|(_, prop)| is_hit(centre_of(prop.0))) {
        commands.entity(nest).despawn();
        events.write(EventKind::Blasted.at(centre_of(prop.0)));
    }
}

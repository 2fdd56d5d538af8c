//! Destroying enemies, and the combo and the points that it earns.

use bevy::{ecs::entity::EntityHashSet, prelude::*};

use super::{Enemy, EventKind, GameEvent, Queen, Round};
use crate::chase::Body;

/// Points for an enemy, before the multiplier.
const ENEMY_POINTS: u32 = 10;
/// The lengths of combo at which the multiplier rises by one.
const TIERS: [u32; 9] = [5, 15, 30, 60, 120, 250, 500, 1000, 2000];
/// A combo ends after this many seconds in which no enemy goes.
const COMBO_TIME: f32 = 1.2;

/// Enemies destroyed or penned in quick succession.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Combo {
    /// Its length. Zero between combos.
    pub count: u32,
    /// The longest of the round.
    pub best: u32,
    left: f32,
}

impl Combo {
    /// What each enemy's points are multiplied by.
    pub fn multiplier(self) -> u8 {
        1 + TIERS.partition_point(|&tier| tier <= self.count) as u8
    }

    /// From 1, just extended, to 0, over.
    pub fn freshness(self) -> f32 {
        self.left / COMBO_TIME
    }

    pub(super) fn fade(&mut self, seconds: f32) {
        self.left = (self.left - seconds).max(0.0);
        if self.left == 0.0 {
            self.count = 0;
        }
    }
}

impl Round {
    /// Scores one enemy that has left the chase `at` this point.
    pub(super) fn score_enemy(&mut self, at: Vec2, events: &mut MessageWriter<GameEvent>) {
        let before = self.combo.multiplier();
        self.combo.count += 1;
        self.combo.best = self.combo.best.max(self.combo.count);
        self.combo.left = COMBO_TIME;
        self.destroyed += 1;

        let multiplier = self.combo.multiplier();
        self.score = self.score.saturating_add(ENEMY_POINTS * u32::from(multiplier));
        if multiplier > before {
            events.write(EventKind::Multiplied(multiplier).at(at));
        }
    }
}

/// A blow to an enemy, from a trap, a fall or a blast. It destroys any but a queen.
#[derive(Message, Clone, Copy)]
pub(super) struct Struck(pub Entity);

pub(super) fn destroy(
    mut commands: Commands,
    mut round: ResMut<Round>,
    mut blows: MessageReader<Struck>,
    enemies: Query<(&Enemy, &Body, Option<&Queen>)>,
    mut events: MessageWriter<GameEvent>,
) {
    let mut gone = EntityHashSet::new();
    for &Struck(entity) in blows.read() {
        if let Ok((enemy, body, queen)) = enemies.get(entity)
            && queen.is_none_or(|queen| queen.lives == 0)
            && gone.insert(entity)
        {
            commands.entity(entity).despawn();
            events.write(EventKind::Destroyed(enemy.kind).at(body.position));
            round.score_enemy(body.position, &mut events);
        }
    }
}

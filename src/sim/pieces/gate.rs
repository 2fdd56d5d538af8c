//! A gate is open while enough enemies stand on the plate nearest to it.

use bevy::{math::FloatOrd, prelude::*};

use super::Patch;
use crate::{
    chase::ChaseGrid,
    map::Header,
    nav::Ground,
    sim::{Enemy, EventKind, GameEvent, radius_of},
};

/// The enemies that press a plate, unless the map sets another number.
const USUAL_WEIGHT: u32 = 5;
/// An enemy wider than a tile weighs as much as this many others.
const HEAVY: u32 = 20;
/// Seconds for which a gate stays open after its plate has risen.
const LINGER: f32 = 1.5;

/// A pressure plate. The player is too light to count.
#[derive(Component, Clone, Copy, Debug)]
pub struct Plate {
    /// The enemies on it.
    pub load: u32,
    /// The enemies that press it.
    pub weight: u32,
}

impl Plate {
    pub(in crate::sim) fn new(header: &Header) -> Self {
        Self { load: 0, weight: header.weight.unwrap_or(USUAL_WEIGHT) }
    }

    /// Whether it holds its gates open.
    pub fn is_pressed(&self) -> bool {
        self.load >= self.weight
    }
}

/// A gate.
#[derive(Component, Clone, Copy, Debug, Default)]
pub struct Gate {
    /// The plate that opens it, if the level has any.
    pub plate: Option<Entity>,
    /// From 1, held open, to 0, shut.
    pub openness: f32,
}

/// Gives each gate the plate whose middle is nearest to its own.
pub(super) fn link(world: &mut World) {
    let mut plates = world.query_filtered::<(Entity, &Patch), With<Plate>>();
    let mut plates: Vec<_> =
        plates.iter(world).map(|(entity, patch)| (patch.bounds.center(), entity)).collect();
    plates.sort_by_key(|(at, _)| FloatOrd(at.x));

    for (patch, mut gate) in world.query::<(&Patch, &mut Gate)>().iter_mut(world) {
        // Outwards along x, until x alone is further than the best so far.
        let here = patch.bounds.center();
        let (left, right) = plates.split_at(plates.partition_point(|(at, _)| at.x < here.x));
        let mut best = f32::INFINITY;
        gate.plate = None;
        let mut weigh = |&(at, plate): &(Vec2, Entity)| {
            if at.distance(here) < best {
                best = at.distance(here);
                gate.plate = Some(plate);
            }
            (at.x - here.x).abs() < best
        };
        left.iter().rev().all(&mut weigh);
        right.iter().all(&mut weigh);
    }
}

pub(in crate::sim) fn press(
    mut plates: Query<(&Patch, &mut Plate)>,
    enemies: Query<&Enemy>,
    mut events: MessageWriter<GameEvent>,
) {
    for (patch, mut plate) in &mut plates {
        let was_pressed = plate.is_pressed();
        let weight = |enemy: &Enemy| if radius_of(enemy.kind) > 0.5 { HEAVY } else { 1 };
        plate.load = enemies.iter_many(&patch.occupants).matched().map(weight).sum();
        if plate.is_pressed() && !was_pressed {
            events.write(EventKind::Pressed.at(patch.bounds.center()));
        }
    }
}

pub(in crate::sim) fn open(
    time: Res<Time>,
    mut grid: ResMut<ChaseGrid>,
    plates: Query<&Plate>,
    mut gates: Query<(&Patch, &mut Gate)>,
    mut events: MessageWriter<GameEvent>,
) {
    for (patch, mut gate) in &mut gates {
        let was_open = gate.openness > 0.0;
        if plates.iter_many(gate.plate).matched().any(Plate::is_pressed) {
            gate.openness = 1.0;
        } else if !patch.holds_player {
            gate.openness = (gate.openness - time.delta_secs() / LINGER).max(0.0);
        }
        if was_open != (gate.openness > 0.0) {
            patch.cover(&mut grid, if was_open { Ground::Wall } else { Ground::Floor });
            events.write(EventKind::GateMoved.at(patch.bounds.center()));
        }
    }
}

//! What sets the kinds of enemy apart: how they step, what the ground costs them, their size and
//! their speed.

use bevy::{ecs::bundle::NoBundleEffect, prelude::*};

use super::{Asleep, Basics, PlacedAt, Queen, ambusher::Ambusher};
use crate::{
    chase::{Radius, TerrainCosts},
    map::{CHASM, EnemyKind, Header, PEN, WALKER, WATER},
    nav::{Ground, Moves, Profile},
};

/// A hunter's speed unless the map sets another, in tiles a second.
const USUAL_SPEED: f32 = 4.0;
/// A brute outruns the player on any map, in tiles a second.
const BRUTE_SPEED: f32 = 7.0;

/// A slime swims twice as fast as it crawls. Costs are whole, so the others are doubled.
const SWIMMER: Profile = WALKER
    .with_cost(WATER, 1)
    .with_cost(Ground::Floor, 2)
    .with_cost(PEN, 2)
    .with_cost(Ground::Mud, 6);
const FLIER: Profile = WALKER.with_cost(Ground::Mud, 1).with_cost(WATER, 1).with_cost(CHASM, 1);
/// No pen holds a brute or a queen.
const GIANT: Profile = WALKER.forbidding(PEN);

/// The movement rule of a kind of enemy.
pub fn moves_of(kind: EnemyKind) -> Moves {
    match kind {
        EnemyKind::Marcher => Moves::Four,
        EnemyKind::Slime => Moves::King,
        _ => Moves::Eight,
    }
}

/// Half the width of a kind of enemy, in tiles.
pub fn radius_of(kind: EnemyKind) -> f32 {
    match kind {
        EnemyKind::Brute => 0.85,
        EnemyKind::Queen => 1.3,
        _ => 0.3,
    }
}

/// How a kind of enemy is routed: its rule, its size, and what the ground costs it.
pub fn profile_of(kind: EnemyKind) -> Profile {
    let costs = match kind {
        EnemyKind::Slime => SWIMMER,
        EnemyKind::Flier => FLIER,
        EnemyKind::Brute | EnemyKind::Queen => GIANT,
        _ => WALKER,
    };
    costs.with_moves(moves_of(kind)).with_size((2.0 * radius_of(kind)).ceil() as u8)
}

pub(super) fn terrain_of(kind: EnemyKind) -> TerrainCosts {
    profile_of(kind).into()
}

/// The route cost that it covers in a second.
pub(in crate::sim) fn speed(kind: EnemyKind, header: &Header) -> f32 {
    // Each kind's pace makes up for its rule: a marcher's routes are long, a slime's are short.
    let pace = match kind {
        EnemyKind::Hunter => 1.0,
        EnemyKind::Marcher | EnemyKind::Sleeper => 1.2,
        EnemyKind::Slime => 0.75 * 2.0,
        EnemyKind::Ambusher => 1.1,
        EnemyKind::Flier | EnemyKind::Queen => 0.85,
        EnemyKind::Brute => return BRUTE_SPEED,
    };
    pace * header.speed.unwrap_or(USUAL_SPEED)
}

/// Adds what only this kind has.
pub(super) fn equip(enemy: &mut EntityCommands, kind: EnemyKind) {
    match kind {
        EnemyKind::Ambusher => enemy.insert(Ambusher),
        EnemyKind::Sleeper => enemy.insert(Asleep),
        EnemyKind::Brute => enemy.insert(Radius(radius_of(kind))),
        EnemyKind::Queen => enemy.insert((Queen::default(), Radius(radius_of(kind)))),
        _ => enemy,
    };
}

/// Makes room for `count` more that are placed by the map, in the table that [`equip`] puts them in.
/// Otherwise it doubles as they come, and each doubling copies the whole horde in one frame.
pub(in crate::sim) fn reserve(world: &mut World, kind: EnemyKind, count: u32) {
    fn with<Equipment: Bundle<Effect: NoBundleEffect>>(world: &mut World, count: u32) {
        // Bevy reserves as many rows as a batch may have.
        world.spawn_batch((0..count).filter_map(|_| None::<(Basics, PlacedAt, Equipment)>));
    }
    match kind {
        EnemyKind::Ambusher => with::<Ambusher>(world, count),
        EnemyKind::Sleeper => with::<Asleep>(world, count),
        EnemyKind::Brute => with::<Radius>(world, count),
        EnemyKind::Queen => with::<(Queen, Radius)>(world, count),
        _ => with::<()>(world, count),
    }
}

//! Reflection, for inspectors. `nav` has no engine, so its types are mirrored here.

use bevy::{prelude::*, reflect::reflect_remote};

use super::*;
use crate::nav::{Moves, Tile};

#[reflect_remote(Moves)]
pub enum MovesReflect {
    Four,
    Eight,
    King,
}

#[reflect_remote(Tile)]
pub struct TileReflect {
    pub x: i32,
    pub y: i32,
}

#[reflect_remote(Option<Tile>)]
pub enum GoalReflect {
    None,
    Some(#[reflect(remote = TileReflect)] Tile),
}

pub(super) fn register(app: &mut App) {
    app.register_type::<(Chaser, Body, Radius, TerrainCosts, ManualMovement, OwnSearch)>()
        .register_type::<(Flee, StopAt, IdleUntil, Knockback, Stun)>()
        .register_type::<(ChaseStatus, Heading, Facing)>()
        .register_type::<(ChaseTarget, TargetOf, Targets, Footprint)>()
        .register_type::<(Budget, ChasePaused, ChaseStats)>();
}

//! Runs the player between random places.

use bevy::prelude::*;

use crate::{
    chase::{Body, ChaseGrid, centre_of},
    nav::{Progress, RouteCursor, Router},
    sim::{Controls, Level, Player},
};

/// Search steps in one fixed step. The autopilot is not an enemy, so it is outside their budget.
const STEPS: u32 = 4000;

/// While this resource exists, it works the [`Controls`].
#[derive(Resource)]
pub struct Autopilot {
    router: Router,
    searching: bool,
    cursor: Option<RouteCursor>,
}

impl Default for Autopilot {
    fn default() -> Self {
        Self { router: Router::new(Player::ON_FOOT), searching: false, cursor: None }
    }
}

pub(in crate::sim) fn roam(
    autopilot: ResMut<Autopilot>,
    grid: Res<ChaseGrid>,
    mut level: ResMut<Level>,
    mut controls: ResMut<Controls>,
    player: Single<&Body, With<Player>>,
) {
    let (Autopilot { router, searching, cursor }, tile) = (autopilot.into_inner(), player.tile());
    *cursor = cursor
        .and_then(|cursor| router.route().furthest_in_reach(&grid, cursor, tile))
        .filter(|next| next.tile != tile);
    if cursor.is_none() && !*searching {
        *searching = router.start(&grid, tile, level.random_place(&grid, tile)).is_ok();
    }
    if *searching && router.advance_despite_edits(&grid, &mut { STEPS }) != Progress::Searching {
        (*searching, *cursor) = (false, router.route().start());
    }
    controls.direction = cursor
        .map_or(Vec2::ZERO, |next| (centre_of(next.tile) - player.position).normalize_or_zero());
}

//! Following the enemies' routes, to draw them.

use bevy::prelude::*;

use super::overlays::Searches;
use crate::{
    chase::{ChaseGrid, centre_of},
    nav::Tile,
};

/// The most tiles of separate routes that are followed.
const MOST_OWN_TILES: usize = 30_000;
/// After this many tiles of shared routes, enemies who are out of view are left out.
const PLENTY_OF_TILES: usize = 20_000;

/// Calls `step` for each step of the routes, but once only where they have merged.
pub fn trace(searches: &Searches, grid: &ChaseGrid, view: Rect, mut step: impl FnMut(Vec2, Vec2)) {
    // One bit for each rule.
    let mut traced = vec![0u8; (grid.width() * grid.height()) as usize];
    let (mut own_tiles, mut shared_tiles) = (0, 0);
    for (chaser, body, _, own) in &searches.chasers {
        let mut from = body.position;
        let mut walk_to =
            |tile| step(std::mem::replace(&mut from, centre_of(tile)), centre_of(tile));
        if let Some(own) = own.filter(|own| own.ahead().next().is_some()) {
            own_tiles += own.ahead().take(MOST_OWN_TILES - own_tiles).map(&mut walk_to).count();
            continue;
        } else if shared_tiles > PLENTY_OF_TILES && !view.contains(body.position) {
            continue;
        }
        let route =
            searches.field_of(chaser).into_iter().flat_map(|field| field.route(grid, body.tile()));
        for Tile { x, y } in route.skip(1) {
            walk_to(Tile::new(x, y));
            shared_tiles += 1;
            let (seen, bit) =
                (&mut traced[(y * grid.width() as i32 + x) as usize], 1 << chaser.moves as u8);
            if std::mem::replace(seen, *seen | bit) & bit != 0 {
                break;
            }
        }
    }
}

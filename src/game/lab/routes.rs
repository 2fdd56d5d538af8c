//! Following the enemies' routes, to draw them.

use bevy::prelude::*;

use super::Searches;
use crate::{
    chase::{ChaseGrid, tile_at},
    nav::Field,
};

/// The most tiles of separate routes that are followed.
const MOST_OWN_TILES: usize = 30_000;
/// After this many tiles of shared routes, enemies who are out of view are left out.
const PLENTY_OF_TILES: usize = 20_000;

/// Calls `step` for each step of the routes, but once only where they have merged.
pub fn trace(searches: &Searches, grid: &ChaseGrid, view: Rect, mut step: impl FnMut(Vec2, Vec2)) {
    // One bit for each shared search. Any after the fifteenth share the last.
    let mut traced = vec![0u16; (grid.width() * grid.height()) as usize];
    let mut fields: Vec<&Field> = Vec::new();
    let (mut own_tiles, mut shared_tiles) = (0, 0);
    for (enemy, body, ..) in &searches.chasers {
        let mut from = body.position;
        let mut walk_to = |to| step(std::mem::replace(&mut from, to), to);
        let ahead = searches.routes.ahead(enemy).skip(1);
        let Some(field) = searches.routes.field(enemy) else {
            own_tiles += ahead.take(MOST_OWN_TILES - own_tiles).map(walk_to).count();
            continue;
        };
        if shared_tiles > PLENTY_OF_TILES && !view.contains(body.position) {
            continue;
        }
        let known = fields.iter().position(|&other| std::ptr::eq(other, field));
        let bit = 1 << known.unwrap_or(fields.len()).min(15);
        fields.extend(known.is_none().then_some(field));
        for point in ahead {
            walk_to(point);
            shared_tiles += 1;
            let tile = tile_at(point);
            let seen = &mut traced[(tile.y * grid.width() as i32 + tile.x) as usize];
            if std::mem::replace(seen, *seen | bit) & bit != 0 {
                break;
            }
        }
    }
}

//! Applies edits of the map to the running level's grid and entities.

use bevy::{platform::collections::HashSet, prelude::*};

use super::{
    Enemy, Level, enemies,
    level::{PlacedAt, is_piece, lay_grid, place},
    pieces::patch,
};
use crate::{
    chase::{Body, ChaseGrid, Chaser},
    map::{Map, Symbol},
    nav::Tile,
};

/// With more tiles changed than this, a new grid is quicker than mending the old.
const MOST_MENDED: usize = 100_000;

/// The corners, both included, of tiles of the map that have just changed.
#[derive(Message, Clone, Copy, Debug)]
pub struct Repainted(pub IRect);

/// Paints symbols onto the running level. Everyone stays where they are, unless it is now a wall.
///
/// Returns each tile that changed, in order, with the symbol that it had.
pub fn repaint(
    world: &mut World,
    changes: impl IntoIterator<Item = (Tile, Symbol)>,
) -> Vec<(Tile, Symbol)> {
    world.resource_scope(|world, mut level: Mut<Level>| {
        let mut changed = Vec::new();
        for (tile, symbol) in changes {
            if level.map.contains(tile) && level.map.get(tile) != symbol {
                changed.push((tile, level.map.get(tile)));
                level.map.set(tile, symbol);
            }
        }
        catch_up(world, &mut level, &changed);
        if changed.iter().any(|&(tile, was)| was.is_threat() || level.map.get(tile).is_threat()) {
            enemies::top_up(world, &mut level);
        }
        changed
    })
}

/// Swaps the running level's map for a new version of it, which may have another size.
pub fn reload(world: &mut World, map: Map) {
    world.resource_scope(|world, mut level: Mut<Level>| {
        let old = std::mem::replace(&mut level.map, map);
        let (new, level) = (&level.map.clone(), &mut *level);
        let kept = new.symbols().map(|(tile, _)| (tile, old.get(tile)));
        let lost = old.symbols().filter(|&(tile, _)| !new.contains(tile));
        let changed: Vec<_> =
            kept.chain(lost).filter(|&(tile, was)| new.get(tile) != was).collect();
        catch_up(world, level, &changed);
        if old.header.weight != new.header.weight {
            patch::lay(world, new);
        }

        for (enemy, mut chaser) in world.query::<(&Enemy, &mut Chaser)>().iter_mut(world) {
            chaser.speed = enemies::speed(enemy.kind, &new.header);
        }
        if let Some(player) = world.get::<Body>(level.player) {
            level.list_places(player.tile());
        }
        enemies::top_up(world, level);
    });
}

/// Brings the grid and the entities up to date with tiles of the map that were something else.
fn catch_up(world: &mut World, level: &mut Level, changed: &[(Tile, Symbol)]) {
    let cleared: HashSet<_> =
        changed.iter().filter(|&&(_, was)| is_piece(was)).map(|&(tile, _)| tile).collect();
    let mut placed = world.query::<(Entity, &PlacedAt)>();
    let doomed = placed.iter(world).filter(|(_, placed)| cleared.contains(&placed.0));
    for entity in doomed.map(|(entity, _)| entity).collect::<Vec<_>>() {
        world.despawn(entity);
    }

    let grid = world.resource::<ChaseGrid>();
    let (old_size, size) = ((grid.width(), grid.height()), (level.map.width(), level.map.height()));
    if old_size != size || changed.len() > MOST_MENDED {
        lay_grid(world, &level.map);
    }
    // A tile that was painted twice must get its piece once.
    let mut placed = HashSet::new();
    world.resource_scope(|world, mut grid: Mut<ChaseGrid>| {
        for &(tile, _) in changed {
            let symbol = level.map.get(tile);
            grid.set(tile, symbol.ground());
            if is_piece(symbol) && placed.insert(tile) {
                place(world, level, tile, symbol);
            }
        }
        let corners = changed.iter().map(|(tile, _)| IRect::new(tile.x, tile.y, tile.x, tile.y));
        if let Some(bounds) = corners.reduce(|a, b| a.union(b)) {
            world.write_message(Repainted(bounds));
        }
        // The game may be paused, so nobody can wait for the next step to leave a new wall.
        for mut body in world.query::<&mut Body>().iter_mut(world) {
            if !grid.is_open(body.tile()) {
                body.slide(&grid, 0.0);
            }
        }
    });
    let is_patch = |&(tile, was): &(Tile, Symbol)| {
        patch::forms_patches(was) || patch::forms_patches(level.map.get(tile))
    };
    if changed.iter().any(is_patch) {
        patch::lay(world, &level.map);
    }
}

//! Applies edits of the map to the running level's grid and entities.

use bevy::{platform::collections::HashSet, prelude::*};

use super::{
    Enemy, Level, Plate, enemies,
    level::{PlacedAt, is_piece, lay_grid, place},
    pieces::patch::{self, PatchAt},
};
use crate::{
    chase::{Body, ChaseGrid, Chaser},
    map::{EnemyKind, Map, Symbol},
    nav::Tile,
};

/// With more tiles changed than this, a new grid or new patches are quicker than mending the old.
pub(super) const MOST_MENDED: usize = 100_000;

/// The corners, both included, of tiles of the map that have just changed.
#[derive(Message, Clone, Copy, Debug)]
pub struct Repainted(pub IRect);

/// Paints symbols onto the running level. Everyone stays where they are, unless it is now a wall.
pub fn repaint(world: &mut World, changes: impl IntoIterator<Item = (Tile, Symbol)>) {
    repaint_part(world, changes);
    world.resource_scope(|world, mut level: Mut<Level>| patch::mend(world, &mut level));
    leave_walls(world);
}

/// Readies the level for a large stroke that will turn its map into `target`.
pub fn prepare_repaint(world: &mut World, target: &Map) {
    for kind in EnemyKind::ALL {
        let count = |map: &Map| map.count(Symbol::Enemy(kind));
        let more = count(target).saturating_sub(count(world.resource::<Level>().map()));
        enemies::reserve(world, kind, more);
    }
}

/// Paints one part of a large stroke. Traps, pens and other pieces of many tiles wait for the
/// [`repaint`] that paints the last part.
pub fn repaint_part(world: &mut World, changes: impl IntoIterator<Item = (Tile, Symbol)>) {
    world.resource_scope(|world, mut level: Mut<Level>| {
        let mut changed = Vec::new();
        for (tile, symbol) in changes {
            if level.map.contains(tile) && level.map.get(tile) != symbol {
                changed.push((tile, level.map.get(tile)));
                level.map.set(tile, symbol);
            }
        }
        catch_up(world, &mut level, &changed);
        enemies::top_up(world, &mut level);
    });
}

/// Swaps the running level's map for a new version of it, which may have another size.
pub fn reload(world: &mut World, map: Map) {
    world.resource_scope(|world, mut level: Mut<Level>| {
        let (old, level) = (std::mem::replace(&mut level.map, map), &mut *level);
        let new = &level.map;
        let kept = new.symbols().map(|(tile, _)| (tile, old.get(tile)));
        let lost = old.symbols().filter(|&(tile, _)| !new.contains(tile));
        let changed: Vec<_> =
            kept.chain(lost).filter(|&(tile, was)| new.get(tile) != was).collect();
        catch_up(world, level, &changed);
        patch::mend(world, level);
        leave_walls(world);

        let header = &level.map.header;
        for mut plate in world.query::<&mut Plate>().iter_mut(world) {
            plate.weight = Plate::new(header).weight;
        }
        for (enemy, mut chaser) in world.query::<(&Enemy, &mut Chaser)>().iter_mut(world) {
            chaser.speed = enemies::speed(enemy.kind, header);
        }
        if let Some(player) = world.get::<Body>(level.player).filter(|_| !changed.is_empty()) {
            level.list_places(player.tile());
        }
        enemies::top_up(world, level);
    });
}

/// Brings the grid and the entities up to date with tiles of the map that were something else.
fn catch_up(world: &mut World, level: &mut Level, changed: &[(Tile, Symbol)]) {
    let cleared: HashSet<_> =
        changed.iter().filter(|&&(_, was)| is_piece(was)).map(|&(tile, _)| tile).collect();
    if !cleared.is_empty() {
        let mut placed = world.query::<(Entity, &PlacedAt)>();
        let doomed = placed.iter(world).filter(|(_, placed)| cleared.contains(&placed.0));
        for entity in doomed.map(|(entity, _)| entity).collect::<Vec<_>>() {
            world.despawn(entity);
        }
    }

    let grid = world.resource::<ChaseGrid>();
    let (old_size, size) = ((grid.width(), grid.height()), (level.map.width(), level.map.height()));
    if old_size != size || changed.len() > MOST_MENDED {
        patch::clear(world, level);
        lay_grid(world, &level.map);
    } else {
        let mut grid = world.resource_mut::<ChaseGrid>();
        changed.iter().for_each(|&(tile, _)| grid.set(tile, level.map.get(tile).ground()));
        let is_patch = |&&(tile, was): &&(Tile, Symbol)| {
            patch::forms_patches(was) || patch::forms_patches(level.map.get(tile))
        };
        let outdated = changed.iter().filter(is_patch).map(|&(tile, _)| tile);
        world.resource_mut::<PatchAt>().outdated.extend(outdated);
    }
    // A tile that was painted twice must get its piece once.
    let mut placed = HashSet::new();
    for &(tile, _) in changed {
        let symbol = level.map.get(tile);
        if is_piece(symbol) && placed.insert(tile) {
            place(world, level, tile, symbol);
        }
    }
    let corners = changed.iter().map(|(tile, _)| IRect::new(tile.x, tile.y, tile.x, tile.y));
    if let Some(bounds) = corners.reduce(|a, b| a.union(b)) {
        world.write_message(Repainted(bounds));
    }
}

/// The game may be paused, so nobody can wait for the next step to leave a new wall.
fn leave_walls(world: &mut World) {
    world.resource_scope(|world, grid: Mut<ChaseGrid>| {
        for mut body in world.query::<&mut Body>().iter_mut(world) {
            if !grid.is_open(body.tile()) {
                body.slide(&grid, 0.0);
            }
        }
    });
}

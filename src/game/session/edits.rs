//! Changes to the open map. They all pass through here, so that unsaved work is known.

use bevy::prelude::*;

use super::{OpenMap, Session};
use crate::{
    map::{Map, Symbol},
    nav::Tile,
    sim::{self, Level},
};

/// The tiles of terrain that are painted in one frame. A larger stroke takes several.
const TILES_A_FRAME: usize = 20_000;
/// A piece has an entity to spawn or despawn, and so counts as this many tiles.
const PIECE_WEIGHT: usize = 10;
/// The most tiles that [`repaint`] should be given.
pub const TILES_AT_ONCE: usize = TILES_A_FRAME / PIECE_WEIGHT;
/// So many tiles are compared in the time that it takes to paint one.
const COMPARED_EACH: usize = 16;

#[derive(Resource, Default)]
pub struct Edits {
    /// Whether the level's map differs from the one that was opened or saved.
    pub unsaved: bool,
    /// Grows with every change of the map, and with every map that is opened.
    pub revision: u64,
    /// What a large stroke makes of the map, and the first row that has yet to be painted.
    waiting: Option<(Map, i32)>,
}

impl Edits {
    /// Whether the level's map has all that has been painted.
    pub fn is_settled(&self) -> bool {
        self.waiting.is_none()
    }

    pub(super) fn reset(&mut self) {
        *self = Self { revision: self.revision + 1, ..default() };
    }
}

/// The whole map has been swapped for another version of it.
#[derive(Event)]
pub struct Replaced {
    /// The version before, if the new one came from its file and differs.
    pub reloaded_over: Option<Map>,
}

/// Paints symbols onto the level, in order and at once.
pub fn repaint(world: &mut World, changes: &[(Tile, Symbol)]) {
    settle(world);
    sim::repaint(world, changes.iter().copied());
    let (now, saved) = (world.resource::<Level>().map(), world.resource::<OpenMap>().map());
    // One look at a tile spares nearly every stroke a comparison of the whole maps.
    let differs = changes.last().is_some_and(|&(tile, _)| now.get(tile) != saved.get(tile));
    note_edit(world, differs || now != saved);
}

/// Paints the tiles of `target`, which has the level's size, over the next frames.
pub fn repaint_to(world: &mut World, target: Map) {
    settle(world);
    world.resource_mut::<Edits>().waiting = Some((target, 0));
    note_edit(world, true);
}

/// Finishes any large stroke, and returns the map with every edit.
pub fn settle(world: &mut World) -> &Map {
    paint_waiting(world, usize::MAX);
    world.resource::<Level>().map()
}

pub(super) fn carry_on(world: &mut World) {
    paint_waiting(world, TILES_A_FRAME);
}

fn paint_waiting(world: &mut World, mut room: usize) {
    let Some((target, mut y)) = world.resource_mut::<Edits>().waiting.take() else { return };
    if y == 0 {
        sim::prepare_repaint(world, &target);
    }
    let (map, mut changes) = (world.resource::<Level>().map(), Vec::new());
    while room > 0 && y < target.height() as i32 {
        for tile in (0..target.width() as i32).map(|x| Tile::new(x, y)) {
            let (old, new) = (map.get(tile), target.get(tile));
            if old != new {
                let is_piece = sim::is_piece(old) || sim::is_piece(new);
                room = room.saturating_sub(if is_piece { PIECE_WEIGHT } else { 1 });
                changes.push((tile, new));
            }
        }
        room = room.saturating_sub(target.width() as usize / COMPARED_EACH);
        y += 1;
    }
    if y == target.height() as i32 {
        return repaint(world, &changes);
    }
    sim::repaint_part(world, changes);
    note_edit(world, true);
    world.resource_mut::<Edits>().waiting = Some((target, y));
}

/// Swaps in another version of the whole map, and returns the one before.
pub fn replace(world: &mut World, map: Map) -> Map {
    let old = swap(world, map);
    world.trigger(Replaced { reloaded_over: None });
    old
}

pub(super) fn swap(world: &mut World, map: Map) -> Map {
    let old = settle(world).clone();
    if old != map {
        note_edit(world, &map != world.resource::<OpenMap>().map());
    }
    world.resource_mut::<OpenMap>().title.clone_from(&map.header.name);
    sim::reload(world, map);
    old
}

fn note_edit(world: &mut World, unsaved: bool) {
    let mut edits = world.resource_mut::<Edits>();
    edits.unsaved = unsaved;
    edits.revision += 1;
    world.resource_mut::<Session>().disqualify("the map was changed during the round");
}

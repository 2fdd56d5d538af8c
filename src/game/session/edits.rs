//! Changes to the open map. They all pass through here, so that unsaved work is known.

use std::collections::VecDeque;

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

#[derive(Resource, Default)]
pub struct Edits {
    /// Whether the level's map differs from the one that was opened or saved.
    pub unsaved: bool,
    /// Grows with every change of the map, and with every map that is opened.
    pub revision: u64,
    /// What is left of a large stroke.
    waiting: VecDeque<(Tile, Symbol)>,
}

impl Edits {
    /// Whether the level's map has all that has been painted.
    pub fn is_settled(&self) -> bool {
        self.waiting.is_empty()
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

/// Paints symbols onto the level, in order: at once, unless there are very many.
pub fn repaint(world: &mut World, changes: Vec<(Tile, Symbol)>) {
    settle(world);
    world.resource_mut::<Edits>().waiting = changes.into();
    if world.resource::<Edits>().waiting.len() * PIECE_WEIGHT <= TILES_A_FRAME {
        settle(world);
    } else {
        note_edit(world, true);
    }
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
    if world.resource::<Edits>().is_settled() {
        return;
    }
    let mut waiting = std::mem::take(&mut world.resource_mut::<Edits>().waiting);
    let map = world.resource::<Level>().map();
    let fits = |&&(tile, symbol): &&(Tile, Symbol)| {
        let is_piece = sim::is_piece(symbol) || sim::is_piece(map.get(tile));
        room = room.saturating_sub(if is_piece { PIECE_WEIGHT } else { 1 });
        room > 0
    };
    let count = waiting.iter().take_while(fits).count();
    let last = waiting[count - 1].0;
    if count < waiting.len() {
        sim::repaint_part(world, waiting.drain(..count));
    } else {
        sim::repaint(world, waiting.drain(..));
    }

    let (now, saved) = (world.resource::<Level>().map(), world.resource::<OpenMap>().map());
    // One look at a tile spares nearly every stroke a comparison of the whole maps.
    note_edit(world, !waiting.is_empty() || now.get(last) != saved.get(last) || now != saved);
    if !waiting.is_empty() {
        world.resource_mut::<Edits>().waiting = waiting;
    }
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

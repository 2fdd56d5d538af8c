//! Changes to the open map. They all pass through here, so that unsaved work is known.

use bevy::prelude::*;

use super::{OpenMap, Session};
use crate::{
    map::{Map, Symbol},
    nav::Tile,
    sim::{self, Level},
};

#[derive(Resource, Default)]
pub struct Edits {
    /// Whether the level's map differs from the one that was opened or saved.
    pub unsaved: bool,
    /// Grows with every change of the map, and with every map that is opened.
    pub revision: u64,
}

impl Edits {
    pub(super) fn note(&mut self, unsaved: bool) {
        self.unsaved = unsaved;
        self.revision += 1;
    }
}

/// The whole map has been swapped for another version of it.
#[derive(Event)]
pub struct Replaced {
    /// The version before, if the new one came from its file and differs.
    pub reloaded_over: Option<Map>,
}

/// Paints symbols onto the level. Returns each tile that changed, in order, with what it had.
pub fn repaint(
    world: &mut World,
    changes: impl IntoIterator<Item = (Tile, Symbol)>,
) -> Vec<(Tile, Symbol)> {
    let changed = sim::repaint(world, changes);
    if let Some(&(tile, _)) = changed.last() {
        let (now, saved) = (world.resource::<Level>().map(), world.resource::<OpenMap>().map());
        // One look settles it for nearly every stroke.
        let unsaved = now.get(tile) != saved.get(tile) || now != saved;
        note_edit(world, unsaved);
    }
    changed
}

/// Swaps in another version of the whole map, and returns the one before.
pub fn replace(world: &mut World, map: Map) -> Map {
    let old = swap(world, map);
    world.trigger(Replaced { reloaded_over: None });
    old
}

pub(super) fn swap(world: &mut World, map: Map) -> Map {
    let old = world.resource::<Level>().map().clone();
    if old != map {
        note_edit(world, &map != world.resource::<OpenMap>().map());
    }
    sim::reload(world, map);
    old
}

fn note_edit(world: &mut World, unsaved: bool) {
    world.resource_mut::<Edits>().note(unsaved);
    world.resource_mut::<Session>().disqualify("the map was changed during the round");
}

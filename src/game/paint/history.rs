//! Every edit goes through here, so that it can be undone.

use std::collections::VecDeque;

use bevy::prelude::*;

use crate::{
    chase::{Body, centre_of},
    game::session::{self, Replaced},
    map::{Map, Symbol},
    nav::Tile,
    sim::Level,
};

/// The oldest steps are forgotten once the history holds this many tiles.
const MOST_TILES: usize = 20_000_000;

/// What to put back.
enum Step {
    /// Applied from the last to the first.
    Tiles(Vec<(Tile, Symbol)>),
    Whole(Box<Map>),
}

impl Step {
    /// Puts it back, and returns the step that undoes that.
    fn apply(self, world: &mut World) -> Self {
        match self {
            Self::Tiles(tiles) => {
                let start = tiles
                    .iter()
                    .find(|&&(_, symbol)| symbol == Symbol::Start)
                    .map(|&(tile, _)| tile);
                let undone = session::repaint(world, tiles.into_iter().rev());
                let level = world.resource::<Level>();
                if let Some(start) = start.filter(|&tile| level.map().get(tile) == Symbol::Start) {
                    world.entity_mut(level.player()).insert(Body::at(centre_of(start)));
                }
                Self::Tiles(undone)
            }
            Self::Whole(map) => Self::Whole(Box::new(session::replace(world, *map))),
        }
    }

    fn tiles(&self) -> usize {
        match self {
            Self::Tiles(tiles) => tiles.len(),
            Self::Whole(map) => (map.width() * map.height()) as usize,
        }
    }
}

#[derive(Resource, Default)]
pub struct History {
    past: VecDeque<Step>,
    future: Vec<Step>,
    /// Whether more paint belongs to the last step.
    mid_stroke: bool,
}

impl History {
    fn record(&mut self, step: Step) {
        self.future.clear();
        match (self.past.back_mut(), step) {
            (Some(Step::Tiles(stroke)), Step::Tiles(more)) if self.mid_stroke => {
                stroke.extend(more)
            }
            (_, step) => self.past.push_back(step),
        }
        self.mid_stroke = true;
        while self.past.len() > 1 && self.past.iter().map(Step::tiles).sum::<usize>() > MOST_TILES {
            self.past.pop_front();
        }
    }
}

/// Makes what is painted next a step of its own.
pub fn begin_step(world: &mut World) {
    world.resource_mut::<History>().mid_stroke = false;
}

pub fn paint(world: &mut World, mut changes: Vec<(Tile, Symbol)>) {
    changes.reverse();
    let undo = Step::Tiles(changes).apply(world);
    if undo.tiles() > 0 {
        world.resource_mut::<History>().record(undo);
    }
}

/// Swaps in another version of the whole map, as a step of its own.
pub fn replace(world: &mut World, map: Map) {
    if world.resource::<Level>().map() != &map {
        let undo = Step::Whole(Box::new(map)).apply(world);
        world.resource_mut::<History>().record(undo);
    }
}

/// A change on disk can be undone like any other.
pub(super) fn record_reload(replaced: On<Replaced>, mut history: ResMut<History>) {
    if let Some(old) = &replaced.reloaded_over {
        history.record(Step::Whole(Box::new(old.clone())));
    }
}

pub fn undo(world: &mut World) {
    begin_step(world);
    if let Some(step) = world.resource_mut::<History>().past.pop_back() {
        let redo = step.apply(world);
        world.resource_mut::<History>().future.push(redo);
    }
}

pub fn redo(world: &mut World) {
    if let Some(step) = world.resource_mut::<History>().future.pop() {
        let undo = step.apply(world);
        world.resource_mut::<History>().past.push_back(undo);
    }
}

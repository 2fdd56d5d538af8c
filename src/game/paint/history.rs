//! Every edit goes through here, so that it can be undone.

use std::collections::VecDeque;

use bevy::prelude::*;

use crate::{
    chase::{Body, centre_of},
    game::{
        session::{self, Replaced},
        ui::Notice,
    },
    map::{Header, Map, Symbol},
    nav::Tile,
    sim::Level,
};

/// The oldest steps are forgotten once the history holds this many tiles.
const MOST_TILES: usize = 20_000_000;

/// What to put back.
enum Step {
    /// Applied from the last to the first.
    Tiles(Vec<(Tile, Symbol)>),
    /// The tiles of a large stroke, as the map had them.
    Painted(Box<Map>),
    Header(Header),
    Whole(Box<Map>),
}

impl Step {
    /// Puts it back, and returns the step that undoes that.
    fn apply(self, world: &mut World) -> Self {
        let map = session::settle(world);
        match self {
            Self::Tiles(mut tiles) => {
                let undo = Vec::from_iter(tiles.iter().map(|&(tile, _)| (tile, map.get(tile))));
                let start = tiles.iter().find(|&&(_, symbol)| symbol == Symbol::Start).copied();
                tiles.reverse();
                session::repaint(world, &tiles);
                move_player(world, start.map(|(tile, _)| tile));
                Self::Tiles(undo)
            }
            Self::Painted(target) => {
                let (undo, start) = (Box::new(map.clone()), target.start());
                session::repaint_to(world, *target);
                move_player(world, start.filter(|_| start != undo.start()));
                Self::Painted(undo)
            }
            Self::Header(header) => {
                let mut map = map.clone();
                map.header = header;
                Self::Header(session::replace(world, map).header)
            }
            Self::Whole(map) => Self::Whole(Box::new(session::replace(world, *map))),
        }
    }

    fn tiles(&self) -> usize {
        match self {
            Self::Tiles(tiles) => tiles.len(),
            Self::Header(_) => 1,
            Self::Painted(map) | Self::Whole(map) => (map.width() * map.height()) as usize,
        }
    }
}

fn move_player(world: &mut World, start: Option<Tile>) {
    if let Some(start) = start {
        let player = world.resource::<Level>().player();
        world.entity_mut(player).insert(Body::at(centre_of(start)));
    }
}

#[derive(Resource, Default)]
pub struct History {
    past: VecDeque<Step>,
    future: Vec<Step>,
    /// The kind of edit that would join the last step: more of a stroke, or of a name.
    open: Option<&'static str>,
}

impl History {
    pub fn can_undo(&self) -> bool {
        !self.past.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.future.is_empty()
    }

    fn record(&mut self, step: Step, kind: Option<&'static str>) {
        self.future.clear();
        let joins = std::mem::replace(&mut self.open, kind) == kind && kind.is_some();
        match (self.past.back_mut().filter(|_| joins), step) {
            (Some(Step::Tiles(stroke)), Step::Tiles(more)) => stroke.extend(more),
            (Some(Step::Painted(_)), _) | (Some(Step::Header(_)), Step::Header(_)) => {}
            (Some(last), Step::Painted(mut map)) => {
                if let Step::Tiles(stroke) = last {
                    stroke.iter().rev().for_each(|&(tile, symbol)| map.set(tile, symbol));
                }
                *last = Step::Painted(map);
            }
            (_, step) => self.past.push_back(step),
        }
        while self.past.len() > 1 && self.past.iter().map(Step::tiles).sum::<usize>() > MOST_TILES {
            self.past.pop_front();
        }
    }
}

/// Makes the next edit a step of its own.
pub fn begin_step(world: &mut World) {
    world.resource_mut::<History>().open = None;
}

/// Paints tiles, as part of the step that is open. Where a tile is named twice, the first counts.
///
/// There is one start, so painting it moves it. A stroke that would pass the map's limits is
/// refused with a notice, and returns `false`.
pub fn paint(world: &mut World, changes: impl IntoIterator<Item = (Tile, Symbol)>) -> bool {
    let map = session::settle(world);
    let mut seen = vec![false; (map.width() * map.height()) as usize];
    // A large stroke goes onto a copy of the map, which takes far less memory than a list.
    let (mut tiles, mut copy, mut start) = (Vec::new(), None, None);
    changes.into_iter().for_each(|(tile, symbol)| {
        let is_first = map.index(tile).is_some_and(|at| !std::mem::replace(&mut seen[at], true));
        if is_first && map.get(tile) != symbol {
            start = if symbol == Symbol::Start { Some(tile) } else { start };
            if tiles.len() < session::TILES_AT_ONCE {
                tiles.push((tile, symbol));
            } else {
                copy.get_or_insert_with(|| map.clone()).set(tile, symbol);
            }
        }
    });
    let is_kept = |&old: &Tile| {
        copy.as_ref().unwrap_or(map).get(old) == Symbol::Start
            && tiles.iter().all(|&(tile, _)| tile != old)
    };
    let old_start = start.and_then(|_| map.start()).filter(is_kept);
    tiles.extend(old_start.map(|old| (old, Symbol::Floor)));
    if let Err(error) = copy.as_ref().unwrap_or(map).check_edit(tiles.iter().copied()) {
        world.resource_mut::<Notice>().complain(&format!("That cannot be painted: {error}."));
        return false;
    }
    let step = match copy {
        Some(mut copy) => {
            tiles.into_iter().for_each(|(tile, symbol)| copy.set(tile, symbol));
            Step::Painted(Box::new(copy))
        }
        None if tiles.is_empty() => return true,
        None => Step::Tiles(tiles),
    };
    let undo = step.apply(world);
    world.resource_mut::<History>().record(undo, Some("paint"));
    true
}

/// Takes back what has been painted since the step began, as if it never had been.
pub(super) fn abandon_step(world: &mut World) {
    let mut history = world.resource_mut::<History>();
    if history.open.take().is_some()
        && let Some(step) = history.past.pop_back()
    {
        step.apply(world);
    }
}

/// Changes the map's settings. Changes in a row to the `setting` of one name are one step.
pub fn adjust(world: &mut World, setting: &'static str, change: impl Fn(&mut Header)) -> Result {
    let mut map = session::settle(world).clone();
    let before = map.header.clone();
    change(&mut map.header);
    map.check_limits()?;
    if map.header != before {
        session::replace(world, map);
        world.resource_mut::<History>().record(Step::Header(before), Some(setting));
    }
    Ok(())
}

/// Swaps in another version of the whole map, as a step of its own.
pub fn replace(world: &mut World, map: Map) {
    if session::settle(world) != &map {
        let undo = Step::Whole(Box::new(map)).apply(world);
        world.resource_mut::<History>().record(undo, None);
    }
}

/// A change on disk can be undone like any other. It is not the user's doing, so what they have
/// undone can still be redone, beginning with the version that they worked on.
pub(super) fn record_reload(replaced: On<Replaced>, mut history: ResMut<History>) {
    if let Some(old) = &replaced.reloaded_over {
        let mut future = std::mem::take(&mut history.future);
        if !future.is_empty() {
            future.push(Step::Whole(Box::new(old.clone())));
        }
        history.record(Step::Whole(Box::new(old.clone())), None);
        history.future = future;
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
    begin_step(world);
    if let Some(step) = world.resource_mut::<History>().future.pop() {
        let undo = step.apply(world);
        world.resource_mut::<History>().past.push_back(undo);
    }
}

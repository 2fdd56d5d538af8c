//! What the A* loop needs for a textbook search: a binary heap, and each tile's successors.

use std::{cmp::Reverse, collections::BinaryHeap};

use super::{Algorithm, algorithm::metric};
use crate::nav::{
    Grid, Terrain, Tile,
    astar::{OpenList, SearchSpace},
    direction::{Direction, Directions},
    metric::Units,
};

/// An entry of the open list. The fields are in the order that ranks it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Queued {
    f: Units,
    h: Units,
    order: u32,
    pub record: u32,
}

#[derive(Clone, Default)]
pub struct Heap {
    pub entries: BinaryHeap<Reverse<Queued>>,
    pub expanded: u64,
}

impl OpenList for Heap {
    type Node = Queued;

    fn floor(&self) -> Units {
        self.entries.peek().map_or(Units::MAX, |first| first.0.f)
    }

    fn pop(&mut self) -> Option<(Queued, Units)> {
        self.entries.pop().map(|Reverse(queued)| (queued, queued.f))
    }

    fn count_expansion(&mut self) {
        self.expanded += 1;
    }
}

/// What is known of a tile that has been reached.
#[derive(Clone, Copy)]
pub struct Record {
    pub tile: Tile,
    /// The start is its own parent.
    pub parent: Tile,
    pub g: Units,
    /// Which entry of the open list is the tile's latest.
    order: u32,
    pub closed: bool,
}

/// The tiles that have been reached, as a sparse set, which is emptied in constant time.
#[derive(Clone, Default)]
pub struct Records {
    pub list: Vec<Record>,
    /// For each tile, its place in `list` if it has one, and otherwise anything.
    places: Vec<u32>,
    width: usize,
    queued: u32,
    /// The record that was last expanded, and those that it improved, with the g that they had.
    pub current: Option<u32>,
    pub relaxed: Vec<(u32, Option<Units>)>,
}

impl Records {
    pub fn clear(&mut self, width: u32, height: u32) {
        self.width = width as usize;
        if self.places.len() != self.width * height as usize {
            self.places = vec![0; self.width * height as usize];
        }
        self.list.clear();
        self.relaxed.clear();
        self.queued = 0;
        self.current = None;
    }

    /// Whether the records were cleared for a grid of this size.
    pub fn is_for(&self, grid: &Grid) -> bool {
        self.width == grid.width() as usize
            && self.places.len() == self.width * grid.height() as usize
    }

    pub fn get(&self, tile: Tile) -> Option<&Record> {
        let place = *self.places.get(self.index(tile))?;
        self.list.get(place as usize).filter(|record| record.tile == tile)
    }

    pub fn is_current(&self, queued: Queued) -> bool {
        self.list[queued.record as usize].order == queued.order
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&*self.list) + size_of_val(&*self.places)
    }

    fn index(&self, tile: Tile) -> usize {
        (tile.y as usize).wrapping_mul(self.width).wrapping_add(tile.x as usize)
    }
}

/// A search's records, borrowed for one slice of work.
pub struct TileSpace<'a> {
    pub terrain: Terrain<'a>,
    pub algorithm: Algorithm,
    pub goal: Tile,
    pub records: &'a mut Records,
}

impl SearchSpace<Heap> for TileSpace<'_> {
    /// A textbook stops when it has expanded the goal, and not before.
    fn best(&self) -> Units {
        if self.records.get(self.goal).is_some_and(|goal| goal.closed) { 0 } else { Units::MAX }
    }

    fn is_current(&self, queued: Queued) -> bool {
        self.records.is_current(queued)
    }

    fn expand(&mut self, queued: Queued, open: &mut Heap) {
        self.records.current = Some(queued.record);
        self.records.relaxed.clear();
        let record = &mut self.records.list[queued.record as usize];
        record.closed = true;
        let Record { tile, parent, g, .. } = *record;

        let (moves, around) = (self.terrain.profile().moves(), self.terrain.neighbourhood(tile));
        let headings = match Direction::towards(parent, tile) {
            _ if tile == self.goal => Directions::NONE,
            Some(heading) if self.algorithm == Algorithm::JumpPoints => {
                moves.successors(heading, around)
            }
            _ => moves.legal(around.open()),
        };
        for heading in headings {
            let successor = match self.algorithm {
                Algorithm::JumpPoints => self.jump(tile, heading),
                Algorithm::BreadthFirst => Some((heading.walk(tile, 1), metric(moves).straight)),
                _ => Some(self.step(tile, heading)),
            };
            if let Some((next, cost)) = successor {
                self.relax(next, tile, g + cost, open);
            }
        }
        // With outdated entries out of the way, each step expands a tile.
        while open.entries.peek().is_some_and(|first| !self.is_current(first.0)) {
            open.entries.pop();
        }
    }
}

impl TileSpace<'_> {
    /// Queues `tile`, if it is new or if the way from `parent` is a cheaper one to an open tile.
    pub fn relax(&mut self, tile: Tile, parent: Tile, g: Units, open: &mut Heap) {
        let records = &mut *self.records;
        let known = records.get(tile).copied();
        let keeps_first = matches!(self.algorithm, Algorithm::Greedy(_));
        if known.is_some_and(|known| known.closed || known.g <= g || keeps_first) {
            return;
        }
        records.queued += 1;
        let (order, index) = (records.queued, records.index(tile));
        let record = Record { tile, parent, g, order, closed: false };
        if known.is_some() {
            records.list[records.places[index] as usize] = record;
        } else {
            records.places[index] = records.list.len() as u32;
            records.list.push(record);
        }
        let record = records.places[index];
        records.relaxed.push((record, known.map(|known| known.g)));
        let h = self.algorithm.h(self.terrain.profile().moves(), tile, self.goal);
        open.entries.push(Reverse(Queued { f: self.algorithm.f(g, h), h, order, record }));
    }

    /// The neighbour of `from` along `heading`, and the cost of the step.
    fn step(&self, from: Tile, heading: Direction) -> (Tile, Units) {
        let (terrain, to) = (self.terrain, heading.walk(from, 1));
        (
            to,
            metric(terrain.profile().moves()).step(
                heading,
                terrain.weight(from),
                terrain.weight(to),
            ),
        )
    }

    /// The first jump point from `tile` along `heading`, and the cost of the way there.
    fn jump(&self, mut tile: Tile, heading: Direction) -> Option<(Tile, Units)> {
        let moves = self.terrain.profile().moves();
        let branches = moves.branches(heading).into_iter().flatten();
        let natural = branches.clone().fold(Directions::only(heading), Directions::with);
        let mut total = 0;
        loop {
            let (next, cost) = self.step(tile, heading);
            tile = next;
            total += cost;
            let around = self.terrain.neighbourhood(tile);
            let successors = moves.successors(heading, around);
            let leads_on = |branch| successors.has(branch) && self.jump(tile, branch).is_some();
            let is_forced = around.is_uneven() || !successors.is_within(natural);
            if tile == self.goal || is_forced || branches.clone().any(leads_on) {
                return Some((tile, total));
            } else if !successors.has(heading) {
                return None;
            }
        }
    }
}

//! One [`Field`] for each target and rule that has chasers.

use bevy::prelude::*;

use super::{Chaser, stats::Frame, tile_at};
use crate::nav::{Entry, Field, Grid, Moves, Revision, Tile};

/// The searches that chasers share. Read them to draw routes or distances.
#[derive(Resource, Default)]
pub struct SharedSearches {
    /// A group that nobody uses keeps its place and its memory for the next that is needed.
    pub(super) groups: Vec<Group>,
}

impl SharedSearches {
    /// The field that leads chasers with this rule to `target`, if there are any.
    pub fn field(&self, target: Entity, moves: Moves) -> Option<&Field> {
        self.groups.iter().find(|group| group.is_for(target, moves)).map(|group| &group.field)
    }

    /// Forgets every route, so that each search begins again.
    pub fn restart(&mut self) {
        for group in &mut self.groups {
            group.field.reset(group.field.moves());
            group.asked = None;
        }
    }

    /// Forgets every route, and makes the memory of one search on `grid` ready, so that the first
    /// frames do not wait for it. Call it while a level loads, if the grid is very large.
    pub fn prepare(&mut self, grid: &Grid) {
        self.groups.resize_with(1, Group::vacant);
        self.groups[0].target = None;
        self.groups[0].field.prepare(grid);
    }

    /// The group at `number`, if it is still the right one for `chaser`.
    #[inline]
    pub(super) fn group(&self, number: u32, chaser: &Chaser) -> Option<&Group> {
        self.groups.get(number as usize).filter(|group| group.is_for(chaser.target, chaser.moves))
    }

    /// The number of the group for `chaser`, which is founded if need be.
    pub(super) fn join(&mut self, chaser: &Chaser, target_position: Vec2) -> u32 {
        let groups = &mut self.groups;
        let existing = groups.iter().position(|group| group.is_for(chaser.target, chaser.moves));
        existing.unwrap_or_else(|| {
            let number =
                groups.iter().position(|group| group.target.is_none()).unwrap_or_else(|| {
                    groups.push(Group::vacant());
                    groups.len() - 1
                });
            let group = &mut groups[number];
            (group.target, group.position, group.asked) =
                (Some(chaser.target), target_position, None);
            group.field.reset(chaser.moves);
            number
        }) as u32
    }
}

/// The chasers with one target and one rule.
pub(super) struct Group {
    pub target: Option<Entity>,
    /// Where the target is.
    pub position: Vec2,
    pub field: Field,
    /// Where the members stand, but for those with a route of their own.
    pub tiles: Vec<Tile>,
    /// Whether anyone answered the last roll call.
    pub attended: bool,
    /// Whether every member has a cheapest route.
    pub current: bool,
    /// The last frame in which any route may have changed, cut short to fit beside each chaser.
    pub changed: u16,
    asked: Option<(Tile, Revision)>,
    /// Whether any sweep has finished.
    swept: bool,
    sweep_began: Frame,
    /// The latest frame for whose state every member has had a cheapest route.
    pub answered: Frame,
}

impl Group {
    fn vacant() -> Self {
        Self {
            target: None,
            position: Vec2::ZERO,
            field: Field::new(Moves::Eight),
            tiles: Vec::new(),
            attended: false,
            current: true,
            changed: 0,
            asked: None,
            swept: false,
            sweep_began: 0,
            answered: 0,
        }
    }

    #[inline]
    fn is_for(&self, target: Entity, moves: Moves) -> bool {
        self.target == Some(target) && self.field.moves() == moves
    }

    /// Whether the search must be told of a member on `tile` who had no current route when it last
    /// `read` one.
    pub fn has_overlooked(&self, grid: &Grid, tile: Tile, read: Option<u16>) -> bool {
        // One who has yet to read the latest routes will say so again if they do not help. Until
        // the first sweep is over, nobody can expect one.
        let has_looked = read.is_none_or(|read| read == self.changed);
        let is_served = |entry: Entry| entry.settled || !self.current;
        has_looked
            && self.swept
            && grid.is_open(tile)
            && !self.field.entry(grid, tile).is_some_and(is_served)
    }

    /// Notes the state of this frame, and returns whether it differs from the last.
    pub fn notice(&mut self, grid: &Grid, frame: Frame) -> bool {
        let now = (tile_at(self.position), grid.revision());
        if self.asked.is_none() {
            (self.sweep_began, self.answered, self.swept) = (frame - 1, frame - 1, false);
        }
        self.advance(grid, frame, &mut 0);
        let differs = self.asked.replace(now) != Some(now);
        if differs || !self.current {
            self.changed = frame as u16;
        }
        differs
    }

    pub fn advance(&mut self, grid: &Grid, frame: Frame, steps: &mut u32) {
        let (sweeps, answered) = (self.field.sweeps(), self.answered);
        self.current = self.field.advance(grid, tile_at(self.position), &self.tiles, steps);
        if self.field.sweeps() != sweeps {
            // A sweep only begins once the one before it has finished.
            self.answered = self.answered.max(std::mem::replace(&mut self.sweep_began, frame));
        }
        if self.current {
            self.answered = frame;
        }
        self.swept |= self.answered > answered;
    }
}

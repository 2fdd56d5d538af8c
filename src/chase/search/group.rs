//! The chasers that share one flow field, and how up to date that field is.

use std::{
    collections::BTreeMap,
    sync::atomic::{AtomicBool, Ordering::Relaxed},
};

use bevy::prelude::*;

use super::Frame;
use crate::{
    chase::{Flee, target::Shape},
    nav::{Area, Field, Goal, Grid, Guidance, Profile, Revision, Tile},
};

/// The search keeps reaching for a tile for so many frames after its cost was last asked.
const ASKED_FRAMES: Frame = 120;

/// What the members of a group have in common.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(in crate::chase) struct Key {
    pub target: Entity,
    pub profile: Profile,
    pub flee: Option<Flee>,
}

pub(in crate::chase) struct Group {
    /// `None` while the group is vacant.
    pub key: Option<Key>,
    /// Tells it from the other groups that have had its place.
    pub id: u32,
    pub field: Field,
    /// Where the targets are.
    pub shapes: Vec<Shape>,
    areas: Vec<Area>,
    revision: Option<Revision>,
    /// Whether `areas` or `revision` has changed since the field was last told of them.
    outdated: bool,
    /// Whether either has changed since the members last steered.
    pub superseded: bool,
    /// Whether the field has a cheapest route from each of `tiles`.
    finished: bool,
    /// Changes whenever any route may have.
    pub version: u32,
    /// Where the members stand, but for those with a route of their own, and the tiles in `asked`.
    pub(super) tiles: Vec<Tile>,
    /// Whether someone needs a route from a tile that the field may not know of.
    overlooked: AtomicBool,
    /// The tiles whose cost a game has asked, and when.
    asked: BTreeMap<Tile, Frame>,
    /// The last frame in which anyone needed the group.
    pub(super) used: Frame,
    /// Whether the field has yet to be told of any goal.
    is_new: bool,
    /// Whether any sweep has finished.
    swept: bool,
    sweep_began: Frame,
    /// The latest frame for whose state every member has had a cheapest route.
    pub(super) answered: Frame,
}

impl Group {
    pub(super) fn new(key: Option<Key>, id: u32, field: Field) -> Self {
        Self {
            key,
            id,
            field,
            shapes: Vec::new(),
            areas: Vec::new(),
            revision: None,
            outdated: false,
            superseded: false,
            finished: true,
            version: 0,
            tiles: Vec::new(),
            overlooked: AtomicBool::new(false),
            asked: BTreeMap::new(),
            used: 0,
            is_new: true,
            swept: false,
            sweep_began: 0,
            answered: 0,
        }
    }

    /// Forgets every route.
    pub(super) fn restart(&mut self) {
        self.field.reset(self.field.profile());
        self.revision = None;
        self.is_new = true;
    }

    /// Notes where the targets now are, and the state of the grid.
    pub(super) fn track(&mut self, grid: &Grid, shapes: impl Iterator<Item = Shape>) {
        self.shapes.clear();
        self.shapes.extend(shapes);
        let areas = || self.shapes.iter().flat_map(Shape::areas);
        if self.revision != Some(grid.revision()) || !areas().eq(self.areas.iter().copied()) {
            self.areas.clear();
            self.areas.extend(areas());
            self.revision = Some(grid.revision());
            self.outdated = true;
            self.superseded = true;
        }
    }

    /// Whether the field has been told to lead to these `areas`.
    pub fn is_searching_for(&self, areas: impl Iterator<Item = Area>) -> bool {
        !self.outdated && areas.eq(self.areas.iter().copied())
    }

    /// Whether the search has nothing left to find for the members that it knows of.
    #[inline]
    pub fn is_finished(&self) -> bool {
        self.finished && !self.outdated
    }

    pub(super) fn has_work(&self) -> bool {
        self.key.is_some() && (!self.finished || self.has_news())
    }

    /// Whether the goal, the grid or the members have changed since the field was last told.
    pub(super) fn has_news(&self) -> bool {
        self.outdated || self.overlooked.load(Relaxed)
    }

    /// Whether what a member on an open tile has read is a cheapest route for the present state.
    /// If the search would not otherwise get round to that member, this makes sure that it does.
    #[inline]
    pub fn check(&self, guidance: Option<&Guidance>) -> bool {
        let settled = guidance.is_some_and(|guidance| guidance.settled) && !self.outdated;
        // Until the first sweep is over, nobody can expect a route.
        let overlooked = !settled && (self.is_finished() || guidance.is_none() && self.swept);
        if overlooked && !self.overlooked.load(Relaxed) {
            self.overlooked.store(true, Relaxed);
        }
        settled
    }

    /// Makes the search reach `tile`.
    pub(super) fn ask(&mut self, tile: Tile, frame: Frame) {
        if self.asked.insert(tile, frame).is_none() {
            *self.overlooked.get_mut() = true;
        }
    }

    /// Begins a census.
    pub(super) fn clear_members(&mut self, frame: Frame) {
        self.asked.retain(|_, asked| frame - *asked < ASKED_FRAMES);
        self.tiles.clear();
        self.tiles.extend(self.asked.keys());
        if !self.asked.is_empty() {
            self.used = frame;
        }
    }

    /// Tells the field the state of this frame, and returns whether that differs from the last.
    pub(super) fn start_frame(&mut self, grid: &Grid, frame: Frame) -> bool {
        if std::mem::take(&mut self.is_new) {
            self.sweep_began = frame - 1;
            self.answered = frame - 1;
            self.swept = false;
        }
        if std::mem::take(self.overlooked.get_mut()) {
            self.field.recheck();
        }
        self.advance(grid, frame, &mut 0);
        let changed = std::mem::take(&mut self.outdated);
        if changed || !self.finished {
            self.version = self.version.wrapping_add(1);
        }
        changed
    }

    pub(super) fn advance(&mut self, grid: &Grid, frame: Frame, steps: &mut u32) {
        let goal = match self.key.and_then(|key| key.flee) {
            Some(Flee { safe_cost }) => Goal::Flee { threats: &self.areas, safe_cost },
            None => Goal::Nearest(&self.areas),
        };
        let sweeps = self.field.sweeps();
        let answered = self.answered;
        self.finished = self.field.advance(grid, goal, &self.tiles, steps);
        if self.field.sweeps() != sweeps {
            // A sweep only begins once the one before it has finished.
            self.answered = self.answered.max(std::mem::replace(&mut self.sweep_began, frame));
        }
        if self.finished {
            self.answered = frame;
        }
        self.swept |= self.answered > answered;
    }
}

//! One flow field for each target and profile that is in use.

use std::collections::BTreeSet;
use std::sync::{
    Mutex, PoisonError,
    atomic::{AtomicBool, Ordering::Relaxed},
};

use bevy::{platform::collections::HashMap, prelude::*};

use super::{Frame, Group, KEPT_FRAMES, Key};
use crate::{
    chase::target::TargetShapes,
    nav::{Field, Grid, Profile, Tile},
};

/// The flow fields that chasers share. [`Routes`](crate::chase::Routes) reads them by chaser.
#[derive(Resource, Default)]
pub struct SharedSearches {
    /// A vacant group keeps its place, and for a while its memory, for the next that is needed.
    pub(in crate::chase) groups: Vec<Group>,
    indices: HashMap<Key, usize>,
    last_id: u32,
    /// The frame of the last census.
    frame: Frame,
    /// Whether a chaser has found no group to join.
    wanted: AtomicBool,
    /// The costs that were asked since the last search.
    questions: Mutex<HashMap<Key, BTreeSet<Tile>>>,
}

impl SharedSearches {
    /// The field that leads chasers with this rule, or this whole profile, to `target`, if there
    /// are any.
    pub fn field(&self, target: Entity, profile: impl Into<Profile>) -> Option<&Field> {
        self.find(Key { target, profile: profile.into(), flee: None }).map(|group| &group.field)
    }

    /// Every field that is in use.
    pub fn fields(&self) -> impl Iterator<Item = &Field> {
        self.groups.iter().filter(|group| group.key.is_some()).map(|group| &group.field)
    }

    /// Forgets every route, so that each search begins again.
    pub fn restart(&mut self) {
        self.groups.iter_mut().for_each(Group::restart);
    }

    /// Forgets every route, and makes the memory of one search on `grid` ready, so that the first
    /// frames do not wait for it. Call it while a level loads, if the grid is very large.
    pub fn prepare(&mut self, grid: &Grid) {
        self.indices.clear();
        self.groups.resize_with(1, vacant);
        self.groups[0].key = None;
        self.groups[0].used = self.frame;
        self.groups[0].field.prepare(grid);
    }

    pub(in crate::chase) fn find(&self, key: Key) -> Option<&Group> {
        self.index_of(key).map(|index| &self.groups[index])
    }

    pub(in crate::chase) fn index_of(&self, key: Key) -> Option<usize> {
        self.indices.get(&key).copied()
    }

    /// Asks for a census, in which the groups that are missing are added.
    pub(in crate::chase) fn want_group(&self) {
        if !self.wanted.load(Relaxed) {
            self.wanted.store(true, Relaxed);
        }
    }

    pub(super) fn take_wanted(&mut self) -> bool {
        std::mem::take(self.wanted.get_mut())
    }

    /// Makes the search with this `key` reach `tile`.
    pub(in crate::chase) fn ask(&self, key: Key, tile: Tile) {
        let mut questions = self.questions.lock().unwrap_or_else(PoisonError::into_inner);
        questions.entry(key).or_default().insert(tile);
    }

    pub(super) fn take_questions(&mut self) -> impl Iterator<Item = (Key, Tile)> + use<> {
        let questions = self.questions.get_mut().unwrap_or_else(PoisonError::into_inner);
        let by_key = std::mem::take(questions).into_iter();
        by_key.flat_map(|(key, tiles)| tiles.into_iter().map(move |tile| (key, tile)))
    }

    /// The index of the group with this `key`. `None` if its target is gone.
    pub(super) fn find_or_add(
        &mut self,
        key: Key,
        grid: &Grid,
        targets: &TargetShapes,
    ) -> Option<usize> {
        if let Some(index) = self.index_of(key) {
            return Some(index);
        }
        targets.of(key.target).next()?;
        let index = self.groups.iter().position(|group| group.key.is_none()).unwrap_or_else(|| {
            self.groups.push(vacant());
            self.groups.len() - 1
        });
        let group = &mut self.groups[index];
        let mut field = std::mem::replace(group, vacant()).field;
        field.reset(key.profile);
        self.last_id = self.last_id.wrapping_add(1);
        *group = Group::new(Some(key), self.last_id, field);
        group.track(grid, targets.of(key.target));
        self.indices.insert(key, index);
        Some(index)
    }

    /// Tells each group where its targets are, and vacates those that have none left.
    pub(super) fn track(&mut self, grid: &Grid, targets: &TargetShapes) {
        for group in &mut self.groups {
            let Some(key) = group.key else { continue };
            group.track(grid, targets.of(key.target));
            if group.shapes.is_empty() {
                group.key = None;
                self.indices.remove(&key);
            }
        }
    }

    /// Ends a census: vacates the groups that had nobody, and frees those that are long vacant.
    pub(super) fn retire_unused(&mut self, frame: Frame) {
        self.frame = frame;
        for group in self.groups.iter_mut().filter(|group| group.used != frame) {
            if let Some(key) = group.key.take() {
                self.indices.remove(&key);
            } else if frame - group.used > KEPT_FRAMES {
                *group = vacant();
            }
        }
    }
}

fn vacant() -> Group {
    Group::new(None, 0, Field::new(Profile::default()))
}

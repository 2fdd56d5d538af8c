//! The keys that the user has chosen in place of the usual ones.

use std::collections::BTreeMap;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::{Key, Shortcut};

/// The keys of each action that has been rebound, by its name.
#[derive(Resource, Serialize, Deserialize, Default)]
#[serde(default)]
pub struct Rebound {
    pub keys: BTreeMap<String, Vec<Key>>,
}

impl Rebound {
    /// What changes when a press, with these [`Key::meanings`], becomes key number `slot` of
    /// `action`. An action that had the key, and listens at the same time, gets the old one instead.
    pub fn after_binding(
        all: &[&Shortcut],
        action: &Shortcut,
        slot: usize,
        meanings: &[Key],
    ) -> Self {
        let old = action.keys.get(slot);
        let swapped = |keys: &[Key]| {
            let swap = |key| if meanings.contains(key) { old } else { Some(key) };
            Vec::from_iter(keys.iter().filter_map(swap).cloned())
        };
        let rivals = all.iter().filter(|other| {
            other.when.modes.iter().any(|mode| action.when.modes.contains(mode))
                && other.keys.iter().any(|key| meanings.contains(key))
        });
        let mut keys =
            BTreeMap::from_iter(rivals.map(|other| (other.name.clone(), swapped(&other.keys))));

        // The least exact meaning is the key's label, if it has one.
        let mut own = swapped(&action.keys);
        let slot = slot.min(own.len());
        own.splice(slot..own.len().min(slot + 1), meanings.last().cloned());
        keys.insert(action.name.clone(), own);
        Self { keys }
    }
}

pub(super) fn apply(rebound: Res<Rebound>, mut shortcuts: Query<&mut Shortcut>) {
    for mut shortcut in &mut shortcuts {
        shortcut.keys = rebound.keys.get(&shortcut.name).unwrap_or(&shortcut.usual_keys).clone();
    }
}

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
    ///
    /// # Errors
    ///
    /// If that would leave the other action with no key.
    pub fn after_binding(
        all: &[&Shortcut],
        action: &Shortcut,
        slot: usize,
        meanings: &[Key],
    ) -> Result<Self, String> {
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

        let mut own = swapped(&action.keys);
        let slot = slot.min(own.len());
        let label = meanings.iter().find(|key| key.0.len() == 1);
        own.splice(slot..own.len().min(slot + 1), label.or(meanings.first()).cloned());
        keys.insert(action.name.clone(), own);

        match keys.iter().find(|(_, keys)| keys.is_empty()) {
            Some((other, _)) => Err(format!("That is the only key for {other}.")),
            None => Ok(Self { keys }),
        }
    }
}

pub(super) fn apply(rebound: Res<Rebound>, mut shortcuts: Query<&mut Shortcut>) {
    for mut shortcut in &mut shortcuts {
        shortcut.keys = rebound.keys.get(&shortcut.name).unwrap_or(&shortcut.usual_keys).clone();
    }
}

//! The part of a browser's address after `#`, which opens the game straight into something.

use bevy::prelude::*;

use crate::game::storage::page;

/// The address has this after its `#`: at the start, or because it has changed.
#[derive(Event)]
pub struct Linked(pub String);

/// The address that opens the game with this after its `#`. Outside a browser there is none.
pub fn link_to(fragment: &str) -> Option<String> {
    let address = page::address()?;
    Some(format!("{}#{fragment}", address.split('#').next()?))
}

pub(super) fn follow(mut commands: Commands, mut known: Local<Option<String>>) {
    let address = page::address();
    if address != *known {
        let fragment = address.as_deref().and_then(|address| address.split_once('#'));
        if let Some((_, fragment)) = fragment.filter(|(_, fragment)| !fragment.is_empty()) {
            commands.trigger(Linked(fragment.to_owned()));
        }
        *known = address;
    }
}

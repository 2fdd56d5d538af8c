//! A bridge falls behind the player, with those on it. The rest must find another way.

use bevy::prelude::*;

use super::Patch;
use crate::{
    chase::{ChaseGrid, centre_of},
    map::CHASM,
    sim::{EventKind, GameEvent, score::Struck},
};

/// Seconds from the player's stepping off until it falls.
const DELAY: f32 = 0.45;

/// Planks over a chasm.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq)]
pub enum Bridge {
    /// The player has not been on it.
    #[default]
    Whole,
    /// It holds for as long as the player stays.
    Cracked,
    /// It falls in this many seconds.
    Breaking(f32),
    /// It is chasm now.
    Fallen,
}

pub(in crate::sim) fn crumble(
    time: Res<Time>,
    mut grid: ResMut<ChaseGrid>,
    mut bridges: Query<(&Patch, &mut Bridge)>,
    (mut blows, mut events): (MessageWriter<Struck>, MessageWriter<GameEvent>),
) {
    for (patch, mut bridge) in &mut bridges {
        *bridge = match *bridge {
            Bridge::Whole | Bridge::Breaking(_) if patch.holds_player => Bridge::Cracked,
            Bridge::Cracked if !patch.holds_player => Bridge::Breaking(DELAY),
            Bridge::Breaking(left) if left > 0.0 => Bridge::Breaking(left - time.delta_secs()),
            Bridge::Breaking(_) => {
                patch.cover(&mut grid, CHASM);
                blows.write_batch(patch.occupants.iter().copied().map(Struck));
                events.write_batch(
                    patch.tiles.iter().map(|&tile| EventKind::Crumbled.at(centre_of(tile))),
                );
                Bridge::Fallen
            }
            _ => continue,
        };
    }
}

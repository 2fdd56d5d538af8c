//! What the rules tell the picture and the sound.

use bevy::prelude::*;

use super::Outcome;
use crate::map::EnemyKind;

/// Something worth a sound or a sparkle.
#[derive(Message, Clone, Copy, Debug, PartialEq)]
pub struct GameEvent {
    /// What happened.
    pub kind: EventKind,
    /// Where, in tile space.
    pub at: Vec2,
}

/// The kinds of [`GameEvent`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EventKind {
    /// The player took a gem.
    Collected,
    /// The player took a power gem.
    PoweredUp,
    /// An exit opened.
    Unlocked,
    /// The player lost a heart.
    Hurt,
    /// The player began a dash.
    Dashed,
    /// The player stepped into water.
    Splashed,
    /// The player dropped into a chasm.
    Fell,
    /// One tile of a door shut.
    Slammed,
    /// The player dropped a lure.
    Lured,
    /// The player stepped onto an armed trap.
    TrapSet,
    /// A trap's spikes came up.
    TrapSprang,
    /// One tile of a bridge fell.
    Crumbled,
    /// Enough enemies came to stand on a plate.
    Pressed,
    /// A gate opened or shut.
    GateMoved,
    /// A pen took in an enemy.
    Penned,
    /// A pen filled, and closed.
    PenFilled,
    /// An enemy of this kind joined the chase.
    Hatched(EnemyKind),
    /// A sleeper woke.
    Woke,
    /// The queen took a blow, and began her next phase.
    Roared,
    /// A blast went off.
    Blasted,
    /// An enemy of this kind was destroyed.
    Destroyed(EnemyKind),
    /// The combo raised the score's multiplier to this.
    Multiplied(u8),
    /// This one of the [`WAVES`](super::WAVES) began.
    Wave(usize),
    /// The player took an upgrade.
    Upgraded,
    /// The round is over.
    Ended(Outcome),
}

impl EventKind {
    pub(super) fn at(self, at: Vec2) -> GameEvent {
        GameEvent { kind: self, at }
    }

    /// Whether the ground changes with it, so that the horde may take another way.
    pub fn reroutes(self) -> bool {
        matches!(self, Self::Slammed | Self::Crumbled | Self::GateMoved | Self::PenFilled)
    }
}

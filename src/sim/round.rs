//! How the current attempt at a level is going.

use bevy::prelude::*;

/// The state of one attempt.
#[derive(Resource, Clone, Debug, Default, PartialEq)]
pub struct Round {
    /// Seconds played.
    pub seconds: f64,
    /// Gems collected.
    pub gems: u32,
    /// Enemies that have touched the player.
    pub arrived: u32,
    /// How it ended, once it has.
    pub outcome: Option<Outcome>,
}

/// How a round ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// The player reached an open exit.
    Escaped,
    /// The player ran out of hearts.
    Caught,
}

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
    /// The last gem opened an exit.
    Unlocked,
    /// The player lost a heart.
    Hurt,
    /// The player began a dash.
    Dashed,
    /// A door shut.
    Slammed,
    /// The player dropped a lure.
    Lured,
    /// An enemy joined the chase.
    Hatched,
    /// A gem's blast removed an enemy.
    Popped,
    /// The round is over.
    Ended(Outcome),
}

impl EventKind {
    pub(super) fn at(self, at: Vec2) -> GameEvent {
        GameEvent { kind: self, at }
    }
}

pub(super) fn is_on(round: Option<Res<Round>>) -> bool {
    round.is_some_and(|round| round.outcome.is_none())
}

pub(super) fn tick(time: Res<Time>, mut round: ResMut<Round>) {
    round.seconds += time.delta_secs_f64();
}

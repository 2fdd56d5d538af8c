//! How the current attempt at a level is going.

use bevy::prelude::*;

use super::Combo;

/// The state of one attempt.
#[derive(Resource, Clone, Debug, Default, PartialEq)]
pub struct Round {
    /// Seconds played.
    pub seconds: f64,
    /// Gems collected.
    pub gems: u32,
    /// Points for gems and enemies and, after a win, for hearts.
    pub score: u32,
    /// Enemies destroyed or penned.
    pub destroyed: u32,
    /// The enemies that have lately gone in quick succession.
    pub combo: Combo,
    /// What the level's aim still asks for: enemies, places in pens, or seconds.
    pub remaining: u32,
    /// Whether the means to meet the aim are certainly spent.
    pub is_hopeless: bool,
    /// Enemies that have touched the player.
    pub arrived: u32,
    /// How it ended, once it has.
    pub outcome: Option<Outcome>,
}

/// How a round ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// The player won.
    Escaped,
    /// The player ran out of hearts.
    Caught,
}

pub(super) fn is_on(round: Option<Res<Round>>) -> bool {
    round.is_some_and(|round| round.outcome.is_none())
}

pub(super) fn tick(time: Res<Time>, mut round: ResMut<Round>) {
    round.seconds += time.delta_secs_f64();
    round.combo.fade(time.delta_secs());
}

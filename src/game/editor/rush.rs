//! An automatic playtest: a bot rushes the level in a headless app, a slice in each frame.

use std::time::Duration;

use bevy::{platform::time::Instant, prelude::*};

use super::shortcut;
use crate::{
    chase::Budget,
    game::{
        input::InputApp,
        session::{self, Edits, Session},
        ui::clock_face,
    },
    sim::{self, LONGEST_ROUND, Outcome, Pilot, Round, Rules, STEP_RATE, Setup},
};

/// The time that the trial gets in each frame.
const SLICE: Duration = Duration::from_millis(8);
/// Enough for every enemy to have its route at once, on a map of a usual size.
const BUDGET: Budget = Budget::Steps(20_000);

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Rush>().add_action(shortcut("rush", "Does rushing win?", "j"), begin);
}

#[derive(Resource, Default)]
pub struct Rush {
    /// The revision of the map that is being tried.
    revision: u64,
    /// How the trial stands, if one has been asked for since the last edit.
    round: Option<Round>,
}

/// The game that the bot plays.
struct Trial(App);

impl Rush {
    pub fn verdict(&self) -> Option<String> {
        let round = self.round.as_ref()?;
        let time = clock_face(round.seconds);
        Some(match round.outcome {
            Some(Outcome::Escaped) => format!("Rushing wins, in {time}."),
            Some(Outcome::Caught) => format!("Rushing loses: caught at {time}."),
            None if is_over(round) => "Rushing does not win: it never gets out.".into(),
            None => format!("Rushing... {time}"),
        })
    }
}

fn is_over(round: &Round) -> bool {
    round.outcome.is_some() || round.seconds >= LONGEST_ROUND.into()
}

fn begin(world: &mut World) {
    let map = session::settle(world).clone();
    let &Session { seed, enemies, .. } = world.resource();
    let mut app =
        sim::headless(map, Setup { rules: Rules::Escape, enemies, seed }, BUDGET, STEP_RATE);
    app.insert_resource(Pilot::rush(seed));
    world.insert_non_send(Trial(app));
    let revision = world.resource::<Edits>().revision;
    world.insert_resource(Rush { revision, round: Some(default()) });
}

pub(super) fn carry_on(world: &mut World) {
    let trial = world.remove_non_send::<Trial>();
    if world.resource::<Rush>().revision != world.resource::<Edits>().revision {
        world.resource_mut::<Rush>().round = None;
    } else if let Some(Trial(mut app)) = trial {
        let started = Instant::now();
        while started.elapsed() < SLICE && !is_over(app.world().resource()) {
            app.update();
        }
        world.resource_mut::<Rush>().round = Some(app.world().resource::<Round>().clone());
        if !is_over(app.world().resource()) {
            world.insert_non_send(Trial(app));
        }
    }
}

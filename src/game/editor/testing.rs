//! Trying the level out.

use bevy::prelude::*;

use super::{Editor, Tool, shortcut};
use crate::{
    chase::{Body, centre_of},
    game::{
        Mode,
        input::{InputApp, Task},
        session::{self, Pace, RoundStarted, Session},
        view::Cursor,
    },
    sim::Level,
};

pub(super) fn plugin(app: &mut App) {
    let run = |mut chase: ResMut<Chase>, mut pace: ResMut<Pace>, mut session: ResMut<Session>| {
        chase.runs = !chase.runs;
        pace.set("editor", f32::from(chase.runs));
        session.disqualify("the chase ran in the editor");
    };
    let play = |world: &mut World| session::restart_in(world, Mode::Play);
    let ask_where = |mut editor: ResMut<Editor>| editor.choose(Tool::PlayFrom);
    app.init_resource::<Chase>()
        .add_action(shortcut("play", "Play from the start", "Ctrl+Enter"), play)
        .add_action(shortcut("play here", "Play from the cursor", "Shift+Tab"), play_from_cursor())
        .add_action(shortcut("play from", "", ""), ask_where)
        .add_action(shortcut("test", "Play, or carry on", "Tab"), carry_on)
        .add_action(shortcut("run chase", "Let the chase run", "t"), run)
        .add_systems(OnEnter(Mode::Edit), stop_chase)
        .add_observer(|started: On<RoundStarted>, mut commands: Commands| {
            if started.0 == Mode::Edit {
                commands.run_system_cached(stop_chase);
            }
        })
        .add_systems(OnExit(Mode::Edit), |mut pace: ResMut<Pace>| pace.set("editor", 1.0));
}

#[derive(Resource, Default)]
pub struct Chase {
    /// Whether the enemies run while the map is being edited.
    pub runs: bool,
}

fn stop_chase(mut chase: ResMut<Chase>, mut pace: ResMut<Pace>) {
    chase.runs = false;
    pace.set("editor", 0.0);
}

/// Goes back to the round that was left for the editor.
fn carry_on(world: &mut World) {
    session::switching(world.resource::<Session>().mode_before).run(world);
}

pub(super) fn play_from_cursor() -> Task {
    Task::new(|world: &mut World| -> Result {
        let tile = world.resource::<Cursor>().tile();
        if !session::settle(world).get(tile).is_walkable() {
            return Err("Choose a tile that the player can stand on.".into());
        }
        session::restart_in(world, Mode::Play);
        world.resource_mut::<Session>().disqualify("it did not begin at the start");
        let player = world.resource::<Level>().player();
        world.entity_mut(player).insert(Body::at(centre_of(tile)));
        Ok(())
    })
}

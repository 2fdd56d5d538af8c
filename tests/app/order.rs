//! No two of our systems may touch the same data in an order that is left to chance.

use std::{any::TypeId, collections::HashSet};

use bevy::{
    ecs::schedule::{NodeId, SystemKey},
    prelude::*,
};
use wassa::game::{self, Mode};

use crate::harness::Game;

/// Each pair of conflicting systems that are not the engine's, named by the sets that they are in.
fn ambiguities(app: &mut App) -> Vec<String> {
    let mut engine = App::new();
    engine.add_plugins(game::headless_engine()).finish();
    let schedules = engine.world().resource::<Schedules>().iter();
    let engines: HashSet<TypeId> = schedules
        .flat_map(|(_, schedule)| schedule.graph().systems.iter())
        .map(|(_, system, _)| system.system_type())
        .collect();

    let mut found = Vec::new();
    for (label, schedule) in app.world().resource::<Schedules>().iter() {
        let Ok(systems) = schedule.systems() else { continue };
        let ours = systems.filter(|(_, system)| !engines.contains(&system.system_type()));
        let ours: HashSet<SystemKey> = ours.map(|(key, _)| key).collect();
        let graph = schedule.graph();
        let sets_of = |key| {
            let edges = graph.hierarchy().graph().all_edges();
            let sets = edges.filter(|&(_, to)| to == NodeId::System(key));
            let sets = sets.filter_map(|(set, _)| graph.system_sets.get(set.as_set()?));
            let named = sets.filter(|set| set.system_type().is_none() && !set.is_anonymous());
            format!("{key:?} in {:?}", Vec::from_iter(named))
        };
        // Bevy's own systems for each type of state run here.
        if format!("{label:?}") != "StateTransition" {
            let conflicts = graph.conflicting_systems().iter();
            let between_ours = conflicts.filter(|(a, b, _)| ours.contains(a) && ours.contains(b));
            let describe = |&(a, b, _): &_| format!("{label:?}: {} and {}", sets_of(a), sets_of(b));
            found.extend(between_ours.map(describe));
        }
    }
    found
}

#[test]
fn no_system_order_is_ambiguous() {
    let mut game = Game::new(Mode::Title);
    // A schedule is checked when it first runs.
    for &mode in Mode::ON_A_MAP.iter().chain(&[Mode::Title]) {
        game::session::opening_usual(mode).run(game.app.world_mut());
        game.frames(3);
    }
    let found = ambiguities(&mut game.app);
    assert!(found.is_empty(), "{}", found.join("\n"));

    let draw = |_: ResMut<game::view::Batch>| ();
    game.app.add_systems(Update, draw.in_set(game::GameSystems::Horde)).update();
    assert_eq!(ambiguities(&mut game.app).len(), 1);
}

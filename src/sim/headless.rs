//! The game without a window, on a clock that is stepped by hand.

use std::time::Duration;

use bevy::{
    app::TaskPoolThreadAssignmentPolicy,
    ecs::schedule::SingleThreadedExecutor,
    prelude::*,
    time::{TimePlugin, TimeUpdateStrategy},
};

use super::{Setup, SimPlugin, start};
use crate::{chase::Budget, map::Map};

/// A round that has not ended after this many seconds is taken never to end.
pub const LONGEST_ROUND: u32 = 600;

/// An app in which each `update` is one frame, at `fps` frames a simulated second.
pub fn headless(map: Map, setup: Setup, budget: Budget, fps: u32) -> App {
    // With no assets to load, every core can help to move the horde.
    let mut pools = TaskPoolOptions::default();
    let none =
        TaskPoolThreadAssignmentPolicy { min_threads: 0, max_threads: 0, ..pools.io.clone() };
    (pools.io, pools.async_compute) = (none.clone(), none);

    let mut app = App::new();
    app.add_plugins((TaskPoolPlugin { task_pool_options: pools }, TimePlugin, SimPlugin))
        .insert_resource(budget)
        .insert_resource(Time::<Virtual>::from_max_delta(Duration::MAX))
        .insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_secs_f64(
            1.0 / f64::from(fps),
        )));
    // The systems form one chain, so handing them to other threads would only add latency.
    for (_, schedule) in app.world_mut().resource_mut::<Schedules>().iter_mut() {
        schedule.set_executor(SingleThreadedExecutor::new());
    }
    // The first update only starts the clock.
    app.update();
    start(app.world_mut(), map, setup);
    app
}

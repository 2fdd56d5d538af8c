//! The reusable Bevy plugin: chasers that follow cheapest routes, within a budget, as a crowd.
//!
//! Add [`ChasePlugin`], insert a [`ChaseGrid`], mark a [`ChaseTarget`] and spawn [`Chaser`]s. Their
//! `Transform`s are read into [`Body`]s, which live in tile space, and are written back smoothed.
//! Entities without a `Transform` work on their `Body` alone.
//!
//! ```
//! use bevy::{prelude::*, time::TimeUpdateStrategy};
//! use wassa::{chase::*, nav::{Grid, Ground}};
//!
//! let grid = ChaseGrid::new(Grid::new(10, 10, |_| Ground::Floor)?).with_tile_size(32.0);
//! let mut app = App::new();
//! app.add_plugins((MinimalPlugins, ChasePlugin)).insert_resource(grid);
//!
//! let world = app.world_mut();
//! let player = world.spawn((ChaseTarget, Transform::from_xyz(16.0, -16.0, 0.0))).id();
//! let enemy = world.spawn((Chaser::new(player), Transform::from_xyz(200.0, -200.0, 0.0))).id();
//!
//! app.insert_resource(TimeUpdateStrategy::FixedTimesteps(1));
//! (0..200).for_each(|_| app.update());
//! assert_eq!(app.world().get::<ChaseStatus>(enemy), Some(&ChaseStatus::Arrived));
//! # Ok::<(), wassa::nav::NavError>(())
//! ```

mod behaviour;
mod body;
mod chaser;
mod collision;
mod crowd;
#[cfg(feature = "debug")]
mod debug;
mod forces;
mod grid;
mod movement;
mod parallel;
mod reflect;
mod routes;
mod search;
mod steering;
mod target;
mod transform;

pub use behaviour::{Flee, IdleUntil, Reach, StopAt};
use bevy::prelude::*;
pub use body::{Body, Radius};
pub use chaser::{
    ChaseStatus, Chaser, Facing, GoalReached, GoalUnreachable, Heading, ManualMovement,
    TerrainCosts,
};
#[cfg(feature = "debug")]
pub use debug::{ChaseDebug, ChaseDebugPlugin};
pub use forces::{Knockback, Stun};
pub use grid::{ChaseGrid, centre_of, tile_at};
pub use movement::ChasePaused;
pub use routes::Routes;
pub use search::{Budget, ChaseStats, OwnSearch, OwnSearches, Refresh, SharedSearches};
pub use target::{ChaseTarget, Footprint, TargetOf, Targets};

/// Makes [`Chaser`]s chase. It does nothing until there is a [`ChaseGrid`].
pub struct ChasePlugin;

/// The plugin's work, in the order in which it runs.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ChaseSystems {
    /// In `FixedUpdate`: copies each `Transform` that the game has changed into its [`Body`].
    Read,
    /// In `FixedUpdate`: sets each chaser's [`Heading`], [`Facing`] and [`ChaseStatus`].
    Steer,
    /// In `FixedUpdate`: moves the chasers.
    Move,
    /// In `RunFixedMainLoop`, after the fixed steps: brings routes up to date within the [`Budget`].
    Search,
    /// In `RunFixedMainLoop`, after that: writes each moved chaser's `Transform`.
    Write,
}

impl Plugin for ChasePlugin {
    fn build(&self, app: &mut App) {
        use ChaseSystems::{Move, Read, Search, Steer, Write};

        let is_running = || resource_equals(ChasePaused(false));
        let steer = (
            behaviour::wake,
            search::track_targets,
            steering::count_step,
            crowd::rebuild,
            steering::steer,
            forces::apply,
        );
        reflect::register(app);
        app.init_resource::<Budget>()
            .init_resource::<ChasePaused>()
            .init_resource::<ChaseStats>()
            .init_resource::<SharedSearches>()
            .init_resource::<OwnSearches>()
            .init_resource::<crowd::Crowd>()
            .init_resource::<movement::Moved>()
            .init_resource::<steering::Detail>()
            .init_resource::<transform::LastWrite>()
            .configure_sets(
                FixedUpdate,
                (Read, (Steer, Move).chain().run_if(is_running()))
                    .chain()
                    .run_if(resource_exists::<ChaseGrid>),
            )
            .add_systems(
                FixedUpdate,
                (
                    transform::read.in_set(Read),
                    // Commands wait until every chaser has steered.
                    steer.chain_ignore_deferred().in_set(Steer),
                    movement::walk.in_set(Move),
                ),
            )
            .add_systems(FixedLast, movement::come_to_rest)
            // Searching once a fixed step would multiply its cost in just the frames that are slow.
            .configure_sets(
                RunFixedMainLoop,
                (Search.run_if(is_running()), Write)
                    .chain()
                    .in_set(RunFixedMainLoopSystems::AfterFixedMainLoop)
                    .run_if(resource_exists::<ChaseGrid>),
            )
            .add_systems(
                RunFixedMainLoop,
                (
                    (search::take_census, search::advance).chain().in_set(Search),
                    transform::write.in_set(Write),
                ),
            );
    }
}

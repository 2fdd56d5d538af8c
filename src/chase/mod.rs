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

mod body;
mod budget;
mod cells;
mod chaser;
mod course;
mod crowd;
mod grid;
mod movement;
mod own_search;
mod parallel;
mod pathfinding;
mod roll_call;
mod shared_search;
mod stats;
mod steering;
mod transform;

use bevy::prelude::*;
pub use body::Body;
pub use budget::Budget;
pub use chaser::{ChaseStatus, ChaseTarget, Chaser, Heading, ManualMovement};
pub use grid::{ChaseGrid, centre_of, tile_at};
pub use own_search::{OwnSearch, OwnSearches};
pub use shared_search::SharedSearches;
pub use stats::{ChaseStats, Refresh};

/// Makes [`Chaser`]s chase. It does nothing until there is a [`ChaseGrid`].
pub struct ChasePlugin;

/// The plugin's work, in the order in which it runs.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ChaseSystems {
    /// In `FixedUpdate`: copies each `Transform` that the game has changed into its [`Body`].
    Read,
    /// In `FixedUpdate`: sets each chaser's [`Heading`] and [`ChaseStatus`].
    Steer,
    /// In `FixedUpdate`: moves the chasers, and notes where they now stand.
    Move,
    /// Once a frame, after the fixed steps: brings routes up to date within the [`Budget`].
    Search,
    /// Once a frame, before `Update`: writes each moved chaser's `Transform`.
    Write,
}

impl Plugin for ChasePlugin {
    fn build(&self, app: &mut App) {
        use ChaseSystems::{Move, Read, Search, Steer, Write};

        app.init_resource::<Budget>()
            .init_resource::<ChaseStats>()
            .init_resource::<SharedSearches>()
            .init_resource::<OwnSearches>()
            .init_resource::<crowd::Crowd>()
            .configure_sets(
                FixedUpdate,
                (Read, Steer, Move).chain().run_if(resource_exists::<ChaseGrid>),
            )
            .add_systems(
                FixedUpdate,
                (
                    transform::read.in_set(Read),
                    (steering::follow_own_routes, steering::steer).chain().in_set(Steer),
                    (movement::walk, roll_call::call).chain().in_set(Move),
                ),
            )
            // Searching once a fixed step would multiply its cost in just the frames that are slow.
            .configure_sets(
                RunFixedMainLoop,
                (Search, Write)
                    .chain()
                    .in_set(RunFixedMainLoopSystems::AfterFixedMainLoop)
                    .run_if(resource_exists::<ChaseGrid>),
            )
            .add_systems(
                RunFixedMainLoop,
                (pathfinding::update_routes.in_set(Search), transform::write.in_set(Write)),
            );
    }
}

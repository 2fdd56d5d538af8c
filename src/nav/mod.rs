//! Exact routes on a tile grid, found in slices of counted work. No engine and no clock.
//!
//! A [`Grid`] says what covers each tile. A [`Profile`] says how a body steps, what each kind of
//! [`Ground`] costs it, and how large it is; a [`Terrain`] is the grid as that body sees it. One A*
//! loop then serves three needs:
//!
//! - a [`Router`] finds one [`Route`] between two tiles;
//! - a [`Field`] leads any number of chasers to one moving [`Goal`];
//! - a [`Textbook`] search shows its working, tile by tile.
//!
//! Each takes a number of steps, pauses when it is spent, and resumes with the same result.
//!
//! ```
//! use wassa::nav::{Grid, Ground, Moves, Router, Tile};
//!
//! let mut grid = Grid::new(5, 3, |_| Ground::Floor)?;
//! grid.set(Tile::new(2, 1), Ground::Wall);
//!
//! let mut router = Router::new(Moves::Four);
//! let route = router.find(&grid, Tile::new(0, 1), Tile::new(4, 1))?;
//! assert_eq!(route.map(|route| route.cost(&grid)), Some(6.0));
//! # Ok::<(), wassa::nav::NavError>(())
//! ```

mod astar;
pub(crate) mod bits;
mod blocks;
mod direction;
mod error;
mod flow_field;
mod grid;
mod ground;
mod jump_points;
mod metric;
mod moves;
mod profile;
mod route;
mod router;
mod terrain;
mod textbook;
mod tile;

pub use astar::Progress;
pub use error::NavError;
pub use flow_field::{Cost, Entry, Field, Goal, Guidance, Lead, Waypoint};
pub use grid::{Edit, Grid, Revision};
pub use ground::Ground;
pub use moves::Moves;
pub use profile::Profile;
pub use route::{Route, RouteCursor};
pub use router::{Method, Router, Score};
pub use terrain::Terrain;
pub use textbook::{Algorithm, Heuristic, Node, Textbook};
pub use tile::{Area, Tile};

/// The longest side of a grid, in tiles.
pub const MAX_SIDE: u32 = 4096;

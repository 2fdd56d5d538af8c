//! Exact routes on a tile grid, found in slices of counted work. No engine and no clock.
//!
//! A [`Grid`] says what covers each tile, and [`Moves`] how a body may step. One A* loop then
//! serves two needs:
//!
//! - a [`Router`] finds one [`Route`] between two tiles;
//! - a [`Field`] leads any number of chasers to one moving target.
//!
//! Both take a number of steps, pause when it is spent, and resume with the same result.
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

mod corners;
mod direction;
mod error;
mod field;
mod flood;
mod grid;
mod landmarks;
mod lanes;
mod lookahead;
mod method;
mod moves;
mod patch;
mod rib;
mod roughness;
mod route;
mod router;
mod search;
mod site;
mod sweep;
mod tile;

pub use error::NavError;
pub use field::{Field, Lead};
pub use grid::{Grid, Revision};
pub use lookahead::Waypoint;
pub use method::Method;
pub use moves::Moves;
pub use route::{Route, RouteCursor};
pub use router::{Progress, Router, Score};
pub use tile::{Ground, Tile};

/// The longest side of a grid, in tiles.
pub const MAX_SIDE: u32 = 4096;

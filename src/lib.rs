#![cfg_attr(feature = "plugin", doc = include_str!("../docs/plugin.md"))]
//!
//! # Layers
//!
//! Each layer uses only those above it.
//!
//! | Module | Job | Cargo feature |
//! |---|---|---|
//! | [`nav`] | Grids, movement rules and resumable searches, with no engine | none |
//! | [`map`] | Reading, writing and generating maps | none |
//! | `chase` | The Bevy plugin: budget, steering and crowding | `plugin` |
//! | `library`, `sim`, `game`, `cli` | The game's levels, its rules, its window and its commands; not a stable API | `game` |

#[cfg(feature = "plugin")]
pub mod chase;
#[cfg(feature = "game")]
#[doc(hidden)]
pub mod cli;
#[cfg(feature = "game")]
#[doc(hidden)]
pub mod game;
#[cfg(feature = "game")]
#[doc(hidden)]
pub mod library;
pub mod map;
pub mod nav;
#[cfg(feature = "game")]
#[doc(hidden)]
pub mod sim;

//! Wassa.

pub mod map;
pub mod nav;

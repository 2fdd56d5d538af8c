//! Wassa.

pub mod nav;

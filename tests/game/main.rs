//! The game's rules and its commands.

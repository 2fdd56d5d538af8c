//! The whole game but the renderer, worked by keys and clicks.

mod controls;
mod displays;
mod editor;
mod harness;
mod import;
mod keeping;
mod lab;
mod learn;
mod menus;
mod order;
mod playing;
mod sharing;
mod sound;
mod undo;

/// The player is shut in with nothing to do but run right, to the exit.
const CORRIDOR: &str = "name: Test\n// keep me\nS.......G\n#########\nE........\n";

//! The game in a window: input, pictures, menus, the editor and the lab.
//!
//! Keys become [`Controls`](crate::sim::Controls) and `Action`s before the fixed steps. After
//! them, the views read the simulation and draw it; they never change it.

mod action;
mod assets;
mod clock;
mod controls;
mod editor;
mod keys;
mod lab;
mod pointer;
mod reload;
mod screenshot;
mod shelf;
#[cfg(any(feature = "sound", not(target_os = "linux")))]
mod sound;
mod stage;
mod store;
mod ui;
mod view;
mod window;

use std::path::PathBuf;

use bevy::{input::InputSystems, prelude::*, ui::UiSystems};
pub use stage::Stage;
pub use window::{WindowError, app, run};

use crate::{chase::Budget, sim::SimPlugin};

/// What the window is being used for.
#[derive(States, clap::ValueEnum, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Mode {
    /// A chase plays itself behind the menu
    #[value(skip)]
    Title,
    /// Collect the gems and get out
    #[default]
    Play,
    /// Survive a horde that grows
    Swarm,
    /// Watch the searches think
    Lab,
    /// Paint the map
    Edit,
}

/// How to open the game.
pub struct Launch {
    /// The first map.
    pub stage: Stage,
    /// What to do on it.
    pub mode: Mode,
    /// Replaces every map's enemies with this many hunters.
    pub enemies: Option<u32>,
    /// The pathfinding allowed in a frame.
    pub budget: Budget,
    /// Decides everything random.
    pub seed: u64,
    /// Where to save a picture after a moment of play, and then exit.
    pub screenshot: Option<PathBuf>,
}

/// The parts of one frame, in order. The simulation's fixed steps and its search run between
/// `Act` and `Camera`.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Phase {
    /// Turns the window's events into key presses and pointer gestures.
    Listen,
    /// An open menu takes the keys.
    Menu,
    /// The player, the editor and the lab take them otherwise.
    Input,
    /// Opens, saves and restarts what was asked for, and stops or starts the clock.
    Act,
    /// Decides what is in view.
    Camera,
    /// Draws the tiles.
    Terrain,
    /// Draws the searches.
    Overlays,
    /// Draws gems, doors, nests and exits.
    Props,
    /// Draws the enemies.
    Horde,
    /// Draws the player, then effects and cursors.
    Foreground,
    /// Describes the HUD, the sidebars and the menu.
    Interface,
    /// Hands it all to the renderer.
    Present,
}

fn plugin(app: &mut App) {
    use Phase::*;

    app.configure_sets(
        PreUpdate,
        (Listen, Menu, Input, Act).chain().after(InputSystems).after(UiSystems::Focus),
    )
    .configure_sets(PreUpdate, Input.run_if(ui::menu::is_closed))
    .configure_sets(
        Update,
        (Camera, Terrain, Overlays, Props, Horde, Foreground, Interface, Present).chain(),
    )
    .add_plugins((SimPlugin, assets::plugin, store::plugin, keys::plugin, pointer::plugin))
    .add_plugins((controls::plugin, clock::plugin, action::plugin, reload::plugin))
    .add_plugins((view::plugin, ui::plugin, editor::plugin, lab::plugin));
    #[cfg(any(feature = "sound", not(target_os = "linux")))]
    app.add_plugins(sound::plugin);
}

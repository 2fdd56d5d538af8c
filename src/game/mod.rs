//! The game in a window, in two tiers.
//!
//! Each module of the base uses only those listed before it in [`plugin`]. Each feature is a plugin
//! with its own pages and keys, which uses the base and no other feature. This file holds the words
//! that they all share.

pub mod assets;
pub mod audio;
pub mod editor;
pub mod import;
pub mod input;
pub mod lab;
pub mod learn;
pub mod paint;
pub mod play;
pub mod screens;
mod screenshot;
pub mod session;
pub mod share;
pub mod storage;
pub mod touch;
pub mod ui;
pub mod view;
mod window;

use bevy::{
    input::InputSystems, input_focus::InputFocusSystems, picking::PickingSystems, prelude::*,
};
use bevy_enhanced_input::EnhancedInputSystems;
pub use screenshot::is_screenshot;
pub use window::{Launch, WindowError, app, headless, headless_engine, run};

use crate::sim::SimPlugin;

fn plugin(app: &mut App) {
    let base = (
        storage::plugin,
        assets::plugin,
        input::plugin,
        ui::plugin,
        session::plugin,
        view::plugin,
        paint::plugin,
    );
    app.init_state::<Mode>().add_plugins((order_the_frame, SimPlugin)).add_plugins(base);

    app.add_plugins(screens::plugin);
    app.add_plugins(play::plugin);
    app.add_plugins(touch::plugin);
    app.add_plugins(audio::plugin);
    app.add_plugins(editor::plugin);
    app.add_plugins(share::plugin);
    app.add_plugins(lab::plugin);
    app.add_plugins(import::plugin);
    app.add_plugins(learn::plugin);
}

/// What the window is being used for.
#[derive(States, clap::ValueEnum, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Mode {
    /// The first map is not open yet
    #[default]
    #[value(skip)]
    Loading,
    /// A chase plays itself behind the menu
    #[value(skip)]
    Title,
    /// Collect the gems and get out
    Play,
    /// Survive a horde that grows
    Swarm,
    /// Watch the searches think
    Lab,
    /// Make a level
    Edit,
    /// Learn how A* works
    Learn,
}

impl Mode {
    /// The modes in which the user is at a map.
    pub const ON_A_MAP: &[Self] = &[Self::Play, Self::Swarm, Self::Lab, Self::Edit, Self::Learn];
    /// The modes in which a round can be lost.
    pub const PLAYING: &[Self] = &[Self::Play, Self::Swarm];

    pub fn is_for_playing(self) -> bool {
        Self::PLAYING.contains(&self)
    }
}

/// A place on one feature's page that other features add their entries to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Slot {
    Title,
    Pause,
    Settings,
    /// Under the keys on the help page.
    Help,
    /// The buttons that follow a round.
    Result,
}

/// The parts of one frame. [`order_the_frame`] has their order.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum GameSystems {
    /// Paints more of a large stroke. It is first, so the frame that works one out paints none of it.
    Repaint,
    /// Notes which page or widget has the keyboard.
    Focus,
    /// Works out which actions the keys ask for.
    Keys,
    /// Turns the mouse, touches and the cursor's actions into gestures on the map.
    Cursor,
    /// Features read held actions and gestures.
    Input,
    /// Paints what the gestures ask for.
    Paint,
    /// Reloads files, and pauses or resumes.
    Session,
    /// Features react to what the fixed steps did.
    React,
    /// Decides what is in view.
    Camera,
    /// Draws the tiles.
    Terrain,
    /// Draws the searches.
    Overlays,
    /// Draws what stays put: gems, doors, exits and the like.
    Props,
    /// Draws the enemies.
    Horde,
    /// Draws the player and the effects.
    Player,
    /// Features draw over everything else on the map.
    Markers,
    /// Draws the brush.
    Brush,
    /// Describes the panels and pages, and brings their nodes up to date.
    Interface,
    /// Hands it all to the renderer.
    Present,
}

/// Systems that run only in this mode, and so need no order against those of another.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct InMode(pub Mode);

/// Changes of state, the fixed steps and the search run between `PreUpdate` and `Update`.
fn order_the_frame(app: &mut App) {
    use GameSystems::*;

    // The focused widget hears a key before an action can move the focus to another.
    let keys = (Keys, InputFocusSystems::Dispatch, EnhancedInputSystems::Prepare);
    let actions = (keys.chain(), EnhancedInputSystems::Apply, EnhancedInputSystems::Trigger);
    let widgets = (PickingSystems::Hover, PickingSystems::Last);
    let before_the_steps = (
        Repaint,
        Focus,
        InputSystems,
        actions.chain(),
        widgets.chain(),
        Cursor,
        Input,
        Paint,
        Session,
    );
    let drawing = (Terrain, Overlays, Props, Horde, Player, Markers, Brush);
    app.configure_sets(PreUpdate, before_the_steps.chain())
        .configure_sets(Update, (React, Camera, drawing.chain(), Interface, Present).chain());

    for (number, &mode) in Mode::ON_A_MAP.iter().enumerate() {
        let set = || {
            let others = Mode::ON_A_MAP[..number].iter();
            others.fold(InMode(mode).run_if(in_state(mode)), |set, &other| {
                set.ambiguous_with(InMode(other))
            })
        };
        app.configure_sets(PreUpdate, set()).configure_sets(Update, set());
    }
}

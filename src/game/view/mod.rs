//! Pictures of the simulation. Everything is drawn in tile space, and only while it is in view.
//!
//! Close up, the map is a tilemap and the cast is one mesh. From afar, both are pixels on canvases.

mod autotile;
mod batch;
mod camera;
mod canvas;
mod cast;
mod effects;
mod horde;
mod minimap;
mod overview;
mod props;
mod tiled_art;
mod tiles;

pub use batch::Batch;
use bevy::prelude::*;
pub use camera::{Insets, View};
pub use canvas::{Canvas, Pixel};
pub use props::symbol_cell;
pub use tiles::tile_rect;

use super::{Phase, Stage, assets::Sheets};
use crate::sim::Level;

/// What is drawn over what.
#[derive(Clone, Copy)]
pub enum Layer {
    Overview,
    Tiles,
    Art,
    Overlay,
    Dots,
    Sprites,
}

impl Layer {
    pub fn z(self) -> f32 {
        f32::from(self as u8)
    }
}

pub fn plugin(app: &mut App) {
    app.init_resource::<Outdated>()
        .add_systems(Update, find_outdated.in_set(Phase::Camera))
        .add_plugins((camera::plugin, batch::plugin, canvas::plugin))
        .add_plugins((tiles::plugin, tiled_art::plugin, overview::plugin, minimap::plugin))
        .add_plugins((props::plugin, horde::plugin, cast::plugin, effects::plugin));
}

/// What of the terrain looks different in this frame.
#[derive(Resource, Default, Clone, Copy, PartialEq)]
enum Outdated {
    #[default]
    Nothing,
    /// These tiles, both corners included.
    Tiles(IRect),
    Everything,
}

fn find_outdated(
    stage: Res<Stage>,
    sheets: Res<Sheets>,
    mut repaints: MessageReader<crate::sim::Repainted>,
    mut outdated: ResMut<Outdated>,
) {
    let repainted = repaints
        .read()
        .map(|tiles| tiles.0)
        .reduce(|a, b| a.union(b))
        .map_or(Outdated::Nothing, Outdated::Tiles);
    *outdated =
        if stage.is_changed() || sheets.is_changed() { Outdated::Everything } else { repainted };
}

//! Pictures of the simulation. Everything is drawn in tile space, and only while it is in view.
//!
//! Close up, the map is a tilemap and the sprites are one mesh. From afar, both are pixels on canvases.

mod autotile;
mod batch;
mod camera;
mod canvas;
mod comfort;
mod cursor;
mod effects;
mod horde;
mod imported_art;
mod minimap;
mod overview;
mod patches;
mod player;
mod prop_dots;
mod props;
mod thumbnail;
mod tiles;

pub use batch::Batch;
use bevy::prelude::*;
pub use camera::View;
pub use canvas::Canvas;
pub use comfort::Comfort;
pub use cursor::{Cursor, Gesture};
pub use imported_art::ImportedArt;
pub use overview::terrain_colours;
pub use player::walking;
pub use props::symbol_cell;
pub use thumbnail::thumbnail;
pub use tiles::tile_rect;

pub use super::ui::palette::Pixel;
use super::{
    GameSystems, Mode,
    assets::Sheets,
    session::{OpenMap, Replaced, RoundStarted},
    ui::is_minimised,
};
use crate::sim::Repainted;

/// What is drawn over what.
#[derive(Clone, Copy)]
pub enum Layer {
    Overview,
    Tiles,
    Art,
    Overlay,
    Props,
    Dots,
    Sprites,
}

impl Layer {
    pub fn z(self) -> f32 {
        f32::from(self as u8)
    }
}

pub fn plugin(app: &mut App) {
    use GameSystems as In;

    let terrain = (imported_art::load, imported_art::stream, tiles::stream, tiles::retile);
    let patches = (patches::draw, patches::draw_links, patches::draw_penned);
    let over_the_horde = (patches::draw_gauges, patches::draw_blasts);
    let present =
        (batch::spawn.run_if(resource_changed::<Sheets>), batch::present, canvas::present);
    let frame = (
        (find_outdated, camera::frame.run_if(not(is_minimised)), camera::aim)
            .chain()
            .in_set(In::Camera),
        (terrain.chain(), overview::paint, minimap::paint).chain().in_set(In::Terrain),
        (canvas::wipe::<prop_dots::PropDots>, canvas::wipe::<horde::Dots>)
            .chain()
            .after(In::Overlays)
            .before(In::Props),
        (patches.chain(), prop_dots::draw, props::draw.run_if(prop_dots::are_unused))
            .chain()
            .in_set(In::Props),
        horde::draw.in_set(In::Horde),
        (over_the_horde.chain(), player::draw, player::point_the_way, effects::play)
            .chain()
            .in_set(In::Player),
        present.chain().in_set(In::Present),
    );
    app.init_resource::<Outdated>()
        .init_resource::<Batch>()
        .init_resource::<effects::Shake>()
        .init_resource::<ImportedArt>()
        .add_plugins((
            camera::plugin,
            canvas::plugin,
            cursor::plugin,
            comfort::plugin,
            tiles::plugin,
        ))
        .add_systems(Startup, (overview::spawn, minimap::spawn, horde::spawn, prop_dots::spawn))
        .add_systems(Update, frame)
        .add_systems(OnEnter(Mode::Edit), |mut shake: ResMut<effects::Shake>| *shake = default())
        .add_observer(|_: On<RoundStarted>, mut open: ResMut<OpenMap>| open.set_changed())
        .add_observer(|_: On<Replaced>, mut open: ResMut<OpenMap>| open.set_changed());
}

/// What of the terrain looks different in this frame.
#[derive(Resource, Default, Clone, Copy, PartialEq)]
pub enum Outdated {
    #[default]
    Nothing,
    /// These tiles, both corners included.
    Tiles(IRect),
    Everything,
}

fn find_outdated(
    open: Res<OpenMap>,
    sheets: Res<Sheets>,
    mut repaints: MessageReader<Repainted>,
    mut outdated: ResMut<Outdated>,
) {
    let repainted = repaints
        .read()
        .map(|tiles| tiles.0)
        .reduce(|a, b| a.union(b))
        .map_or(Outdated::Nothing, Outdated::Tiles);
    *outdated =
        if open.is_changed() || sheets.is_changed() { Outdated::Everything } else { repainted };
}

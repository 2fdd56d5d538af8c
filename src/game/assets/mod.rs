//! The art and the font: built in, or read from the checkout so that repainting shows at once.

mod cell;

use std::{borrow::Cow, fs, path::PathBuf};

use bevy::{asset::RenderAssetUsages, prelude::*, time::TimeSystems};
pub use cell::Cell;
use image::RgbaImage;
use include_dir::{Dir, include_dir};

use super::storage::Watch;
use crate::library;

static ASSETS: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets");

/// The side of a cell in both sheets, in pixels.
pub const CELL: u32 = 16;
/// Cells in a row of either sheet.
pub const COLUMNS: u32 = 16;

pub fn plugin(app: &mut App) {
    app.init_resource::<Sheets>().add_systems(First, repaint.after(TimeSystems));
}

/// The pictures and the font.
#[derive(Resource)]
pub struct Sheets {
    pub tiles: Handle<Image>,
    pub sprites: Handle<Image>,
    pub logo: Handle<Image>,
    pub font: Handle<Font>,
    /// The tile sheet again, to take colours from.
    pub tile_pixels: RgbaImage,
}

impl FromWorld for Sheets {
    fn from_world(world: &mut World) -> Self {
        let [tiles, sprites, logo] = PICTURES.map(picture);
        Self {
            tiles: world.add_asset(texture(tiles.clone())),
            sprites: world.add_asset(texture(sprites)),
            logo: world.add_asset(texture(logo)),
            font: world.add_asset(Font::from_bytes(read("font.ttf").into_owned())),
            tile_pixels: tiles,
        }
    }
}

const PICTURES: [&str; 3] = ["tiles.png", "sprites.png", "logo.png"];

fn in_checkout(name: &str) -> Option<PathBuf> {
    library::checkout().map(|root| root.join("assets").join(name))
}

fn built_in(name: &str) -> &'static [u8] {
    ASSETS.get_file(name).map_or(&[], |file| file.contents())
}

/// The bytes of a file in `assets`.
pub fn read(name: &str) -> Cow<'static, [u8]> {
    in_checkout(name).and_then(|path| fs::read(path).ok()).map_or(built_in(name).into(), Cow::Owned)
}

/// A repainted picture counts only if it reads, and has kept its size.
fn picture(name: &str) -> RgbaImage {
    let decode = |bytes: &[u8]| image::load_from_memory(bytes).map(|image| image.into_rgba8());
    let original = decode(built_in(name)).expect("the built-in pictures are PNG files");
    decode(&read(name))
        .ok()
        .filter(|new| new.dimensions() == original.dimensions())
        .unwrap_or(original)
}

pub fn texture(pixels: RgbaImage) -> Image {
    Image::from_dynamic(pixels.into(), true, RenderAssetUsages::default())
}

fn repaint(world: &mut World, mut watch: Local<Watch>) {
    let now = world.resource::<Time<Real>>().elapsed();
    if watch.poll(now, || PICTURES.into_iter().filter_map(in_checkout).collect()).is_some() {
        let sheets = Sheets::from_world(world);
        world.insert_resource(sheets);
    }
}

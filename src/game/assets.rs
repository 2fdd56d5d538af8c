//! The art and the font: built in, or read from the checkout so that repainting shows at once.

use std::{borrow::Cow, fs, path::PathBuf};

use bevy::{asset::RenderAssetUsages, prelude::*, time::TimeSystems};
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

/// A cell of the sprite sheet. `assets/README.md` has the layout.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cell(u32);

impl Cell {
    pub const PLAYER: Self = Self::at(0, 0);
    pub const NEST: Self = Self::at(5, 0);
    pub const GEM: Self = Self::at(5, 4);
    pub const LURE: Self = Self::at(5, 8);
    pub const EXIT_SHUT: Self = Self::at(5, 12);
    pub const EXIT_OPEN: Self = Self::at(5, 13);
    pub const DOOR_ACROSS: Self = Self::at(6, 0);
    pub const DOOR_ALONG: Self = Self::at(6, 3);
    pub const HEART: Self = Self::at(6, 6);
    pub const HEART_LOST: Self = Self::at(6, 7);
    pub const DASH_ICON: Self = Self::at(6, 8);
    pub const LURE_ICON: Self = Self::at(6, 9);
    pub const DOOR_ICON: Self = Self::at(6, 10);
    pub const CLOCK: Self = Self::at(6, 11);
    pub const STAR: Self = Self::at(6, 12);
    pub const STAR_LOST: Self = Self::at(6, 13);
    pub const START: Self = Self::at(6, 14);
    pub const POINTER: Self = Self::at(6, 15);
    pub const DUST: Self = Self::at(7, 0);
    pub const SPARKLE: Self = Self::at(7, 4);
    pub const BURST: Self = Self::at(7, 8);
    pub const DOT: Self = Self::at(7, 12);
    pub const RING: Self = Self::at(7, 13);
    pub const SOLID: Self = Self::at(7, 15);

    /// The size of the sheet, in pixels.
    pub const SHEET: Vec2 = Vec2::new(256.0, 128.0);

    const fn at(row: u32, column: u32) -> Self {
        Self(row * COLUMNS + column)
    }

    pub const fn enemy(kind: crate::map::EnemyKind) -> Self {
        Self::at(1 + kind as u32, 0)
    }

    /// The cell so many to the right.
    pub const fn frame(self, frame: u32) -> Self {
        Self(self.0 + frame)
    }

    /// In pixels.
    pub fn rect(self) -> Rect {
        let corner = (UVec2::new(self.0 % COLUMNS, self.0 / COLUMNS) * CELL).as_vec2();
        Rect { min: corner, max: corner + CELL as f32 }
    }
}

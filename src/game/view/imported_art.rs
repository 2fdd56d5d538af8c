//! An imported map's own art, composed into pictures that exist only while they are in view.
//!
//! Composing on the CPU treats flipped, oversized and loose tiles all alike, which one tilemap
//! for each tileset could not. Walls and mud that the art does not show are hatched.

use std::sync::Arc;

use bevy::{platform::collections::HashMap, prelude::*};
use image::{GenericImageView, Pixel as _, Rgba, RgbaImage, SubImage, imageops};

use super::{Layer, Outdated, View, tiles::squares};
use crate::{
    chase::ChaseGrid,
    game::{
        Mode,
        assets::texture,
        session::{Edits, OpenMap},
        ui::Notice,
    },
    map::{Art, Map, Piece, Stamp, Symbol},
    nav::Tile,
};

/// The side of one composed picture, in pixels of the art.
const SIDE: i32 = 512;
/// Pictures composed in one frame, and the most that may be in view.
const PER_FRAME: usize = 6;
const MOST_IN_VIEW: usize = 160;
/// A stamp that touches more pictures than this is not listed with each.
const MOST_TOUCHED: usize = 9;
/// The stripes of a hatched tile, along one side.
const STRIPES: f32 = 2.0;

/// What lies on one picture.
#[derive(Default)]
struct Square {
    /// Places in [`Art::stamps`].
    stamps: Vec<usize>,
    hatched: Vec<Tile>,
}

/// The open map's art, made ready to compose.
#[derive(Resource, Default)]
pub struct ImportedArt {
    /// The first image file of the art that this was made from.
    origin: Option<Arc<[u8]>>,
    /// Empty if there is no art to show.
    images: Vec<RgbaImage>,
    squares: HashMap<IVec2, Square>,
    /// The stamps that may touch any picture.
    large: Vec<usize>,
    pixels_per_tile: Vec2,
    shown: HashMap<IVec2, Entity>,
}

pub(super) fn load(
    mut commands: Commands,
    (outdated, open): (Res<Outdated>, Res<OpenMap>),
    mut imported: ResMut<ImportedArt>,
    mut notice: ResMut<Notice>,
) {
    // A new round on the same reading keeps its art, and each reading has images of its own.
    let origin = open.loaded.art.as_ref().and_then(|art| art.images.first());
    let is_new = origin.map(Arc::as_ptr) != imported.origin.as_ref().map(Arc::as_ptr);
    if *outdated == Outdated::Everything && is_new {
        imported.shown.values().for_each(|&picture| commands.entity(picture).despawn());
        let ready = open.loaded.art.as_ref().map(|art| ImportedArt::of(art, open.map()));
        *imported = ready.unwrap_or(Ok(default())).unwrap_or_else(|error| {
            notice.complain(&format!("The map's art cannot be read: {error}"));
            default()
        });
        imported.origin = origin.cloned();
    }
}

impl ImportedArt {
    /// Whether the art is on show, in place of our own tiles.
    pub fn is_shown(&self) -> bool {
        !self.shown.is_empty()
    }

    /// A piece of the art, as a square picture with this side.
    pub fn thumbnail(&self, piece: Piece, side: u32) -> Option<RgbaImage> {
        Some(imageops::resize(&*self.pixels(piece)?, side, side, imageops::Nearest))
    }

    fn pixels(&self, (image, [x, y, width, height]): Piece) -> Option<SubImage<&RgbaImage>> {
        Some(imageops::crop_imm(self.images.get(image as usize)?, x, y, width, height))
    }

    fn of(art: &Art, map: &Map) -> image::ImageResult<Self> {
        let pixels_per_tile = UVec2::new(art.tile_width, art.tile_height).as_vec2();
        let mut ready = Self { pixels_per_tile, ..default() };
        for (bytes, key) in art.images.iter().zip(&art.transparent) {
            let mut image = image::load_from_memory(bytes)?.into_rgba8();
            let keyed = image.pixels_mut().filter(|pixel| Some(pixel.to_rgb().0) == *key);
            keyed.for_each(|pixel| pixel[3] = 0);
            ready.images.push(image);
        }
        let touched = |area: IRect| squares(area.as_rect().inflate(-0.5), Vec2::splat(SIDE as f32));
        for (index, stamp) in art.stamps.iter().enumerate() {
            if touched(target(stamp)).nth(MOST_TOUCHED).is_some() {
                ready.large.push(index);
            } else {
                touched(target(stamp))
                    .for_each(|square| ready.squares.entry(square).or_default().stamps.push(index));
            }
        }
        let is_blank = |piece| {
            ready.pixels(piece).is_none_or(|part| part.pixels().all(|(.., pixel)| pixel[3] == 0))
        };
        for tile in art.unshown(map, is_blank) {
            for square in touched(ready.area_of(tile)).take(MOST_TOUCHED) {
                ready.squares.entry(square).or_default().hatched.push(tile);
            }
        }
        Ok(ready)
    }

    fn area_of(&self, tile: Tile) -> IRect {
        let size = self.pixels_per_tile.as_ivec2();
        let min = IVec2::new(tile.x, tile.y) * size;
        IRect { min, max: min + size }
    }

    /// The picture of the part of `art` that is in `area`, which is all of one square.
    fn compose(&self, art: &Art, map: &Map, square: IVec2, area: IRect) -> RgbaImage {
        let ([red, green, blue], size) = (art.background, area.size().as_uvec2());
        let mut picture = RgbaImage::from_pixel(size.x, size.y, Rgba([red, green, blue, 255]));
        // Blends in a colour for each pixel of `target`, by where in `target` it is, from 0 to 1.
        let mut paint = |target: IRect, colour: &dyn Fn(Vec2) -> Rgba<u8>| {
            let part = target.intersect(area);
            for y in part.min.y..part.max.y {
                for at in (part.min.x..part.max.x).map(|x| IVec2::new(x, y)) {
                    let within = ((at - target.min).as_vec2() + 0.5) / target.size().as_vec2();
                    let to = (at - area.min).as_uvec2();
                    picture.get_pixel_mut(to.x, to.y).blend(&colour(within));
                }
            }
        };
        let blank = Square::default();
        let Square { stamps, hatched } = self.squares.get(&square).unwrap_or(&blank);
        let mut order = [&stamps[..], &self.large].concat();
        order.sort_unstable();
        for stamp in order.into_iter().map(|index| &art.stamps[index]) {
            paint(target(stamp), &|within| self.colour(stamp, within));
        }
        for &tile in hatched {
            paint(self.area_of(tile), &|within| hatching(map.get(tile), within));
        }
        picture
    }

    fn colour(&self, stamp: &Stamp, within: Vec2) -> Rgba<u8> {
        let [left, top, width, height] = stamp.source;
        let within = Vec2::select(BVec2::new(stamp.flip_x, stamp.flip_y), 1.0 - within, within);
        let within = if stamp.flip_diagonal { within.yx() } else { within };
        let from =
            (within * UVec2::new(width, height).as_vec2()).as_uvec2() + UVec2::new(left, top);
        let pixel = self.images[stamp.image as usize].get_pixel_checked(from.x, from.y);
        let [red, green, blue, alpha] = pixel.map_or([0; 4], |pixel| pixel.0);
        Rgba([red, green, blue, (f32::from(alpha) * stamp.opacity) as u8])
    }
}

/// Dark and light stripes, so that they show on any art. Those of walls slope the other way.
fn hatching(symbol: Symbol, within: Vec2) -> Rgba<u8> {
    let (along, dark, light) = match symbol {
        Symbol::Mud => (within.x - within.y, [70, 42, 20, 170], [170, 120, 70, 170]),
        Symbol::Water => (within.x - within.y, [20, 60, 130, 170], [110, 180, 240, 170]),
        _ => (within.x + within.y, [20, 18, 31, 150], [200, 196, 220, 110]),
    };
    Rgba(if (along * STRIPES).rem_euclid(1.0) < 0.3 { light } else { dark })
}

fn target(stamp: &Stamp) -> IRect {
    let [x, y, width, height] = stamp.target;
    IRect::new(x, y, x.saturating_add(width), y.saturating_add(height))
}

pub(super) fn stream(
    mut commands: Commands,
    (view, grid, mode): (Res<View>, Res<ChaseGrid>, Res<State<Mode>>),
    (open, edits): (Res<OpenMap>, Res<Edits>),
    mut imported: ResMut<ImportedArt>,
    mut images: ResMut<Assets<Image>>,
) {
    let Some(art) = open.loaded.art.as_ref().filter(|_| !imported.images.is_empty()) else {
        return;
    };
    let scale = imported.pixels_per_tile;
    let whole = Rect { min: Vec2::ZERO, max: grid.bounds().max * scale };
    let in_view = view.area().inflate(2.0);
    let in_view =
        Rect { min: in_view.min * scale, max: in_view.max * scale }.intersect(whole.inflate(-0.5));
    let mut wanted: Vec<_> =
        squares(in_view, Vec2::splat(SIDE as f32)).take(MOST_IN_VIEW + 1).collect();
    // The editor shows the map as it will be saved, and after an edit the art would lie.
    if edits.unsaved || **mode == Mode::Edit || wanted.len() > MOST_IN_VIEW {
        wanted.clear();
    }
    for (_, picture) in imported.shown.extract_if(|square, _| !wanted.contains(square)) {
        commands.entity(picture).despawn();
    }
    wanted.retain(|square| !imported.shown.contains_key(square));
    for square in wanted.into_iter().take(PER_FRAME) {
        let area =
            IRect { min: square * SIDE, max: (square + 1) * SIDE }.intersect(whole.as_irect());
        let image = images.add(texture(imported.compose(art, open.map(), square, area)));
        let sprite =
            Sprite { image, custom_size: Some(area.size().as_vec2() / scale), ..default() };
        let centre = grid.to_world(area.as_rect().center() / scale).extend(Layer::Art.z());
        let entity = commands.spawn((sprite, Transform::from_translation(centre))).id();
        imported.shown.insert(square, entity);
    }
}

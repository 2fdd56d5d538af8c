//! A Tiled map's own art, composed into pictures that exist only while they are in view.
//!
//! Composing on the CPU treats flipped, oversized and loose tiles all alike, which one tilemap
//! for each tileset could not.

use bevy::{platform::collections::HashMap, prelude::*};
use image::{Pixel as _, Rgba, RgbaImage};

use super::{Layer, Outdated, View, tiles::squares};
use crate::{
    chase::ChaseGrid,
    game::{
        Mode,
        assets::texture,
        session::{Edits, OpenMap},
        ui::Notice,
    },
    map::{Art, Stamp},
};

/// The side of one composed picture, in pixels of the art.
const SIDE: i32 = 512;
/// Pictures composed in one frame, and the most that may be in view.
const PER_FRAME: usize = 6;
const MOST_IN_VIEW: usize = 160;

#[derive(Resource, Default)]
pub struct Gallery {
    images: Vec<RgbaImage>,
    /// The stamps that touch each picture, back to front. Empty if there is no art to show.
    stamps: HashMap<IVec2, Vec<Stamp>>,
    pixels_per_tile: Vec2,
    shown: HashMap<IVec2, Entity>,
    /// Whether the map has been edited, so that the art would lie about its walls.
    outgrown: bool,
}

pub(super) fn load(
    mut commands: Commands,
    (outdated, open, edits): (Res<Outdated>, Res<OpenMap>, Res<Edits>),
    mut gallery: ResMut<Gallery>,
    mut notice: ResMut<Notice>,
) {
    if *outdated == Outdated::Everything {
        gallery.shown.values().for_each(|&picture| commands.entity(picture).despawn());
        *gallery =
            open.loaded.art.as_ref().map_or(Ok(default()), Gallery::of).unwrap_or_else(|error| {
                notice.complain(&format!("The map's art cannot be read: {error}"));
                default()
            });
    }
    gallery.outgrown = edits.unsaved;
}

impl Gallery {
    /// Whether the art is on show, in place of our own tiles.
    pub fn is_shown(&self) -> bool {
        !self.shown.is_empty()
    }

    fn of(art: &Art) -> image::ImageResult<Self> {
        let pixels_per_tile = UVec2::new(art.tile_width, art.tile_height).as_vec2();
        let mut gallery = Self { pixels_per_tile, ..default() };
        for (path, key) in art.images.iter().zip(&art.transparent) {
            let mut image =
                image::ImageReader::open(path)?.with_guessed_format()?.decode()?.into_rgba8();
            image
                .pixels_mut()
                .filter(|pixel| Some(pixel.to_rgb().0) == *key)
                .for_each(|pixel| pixel[3] = 0);
            gallery.images.push(image);
        }
        let limit = Rect { min: Vec2::ZERO, max: pixels_per_tile * crate::nav::MAX_SIDE as f32 };
        for stamp in &art.stamps {
            let area = target(stamp).as_rect().inflate(-0.5).intersect(limit);
            for square in squares(area, Vec2::splat(SIDE as f32)).take(MOST_IN_VIEW) {
                gallery.stamps.entry(square).or_default().push(*stamp);
            }
        }
        Ok(gallery)
    }

    /// The picture of this part of the art, on black.
    fn compose(&self, square: IVec2, area: IRect) -> RgbaImage {
        let mut picture =
            RgbaImage::from_pixel(area.width() as u32, area.height() as u32, Rgba([0, 0, 0, 255]));
        for stamp in self.stamps.get(&square).into_iter().flatten() {
            let (image, target) = (&self.images[stamp.image as usize], target(stamp));
            let [left, top, width, height] = stamp.source;
            let part = target.intersect(area);
            for at in (part.min.y..part.max.y)
                .flat_map(|y| (part.min.x..part.max.x).map(move |x| IVec2::new(x, y)))
            {
                let within = ((at - target.min).as_vec2() + 0.5) / target.size().as_vec2();
                let within =
                    Vec2::select(BVec2::new(stamp.flip_x, stamp.flip_y), 1.0 - within, within);
                let within = if stamp.flip_diagonal { within.yx() } else { within };
                let from = (within * UVec2::new(width, height).as_vec2())
                    .as_uvec2()
                    .saturating_add(UVec2::new(left, top));
                if let Some(&Rgba([red, green, blue, alpha])) =
                    image.get_pixel_checked(from.x, from.y)
                {
                    let (to, alpha) =
                        ((at - area.min).as_uvec2(), (f32::from(alpha) * stamp.opacity) as u8);
                    picture.get_pixel_mut(to.x, to.y).blend(&Rgba([red, green, blue, alpha]));
                }
            }
        }
        picture
    }
}

fn target(stamp: &Stamp) -> IRect {
    let [x, y, width, height] = stamp.target;
    IRect::new(x, y, x.saturating_add(width), y.saturating_add(height))
}

pub(super) fn stream(
    mut commands: Commands,
    (view, grid, mode): (Res<View>, Res<ChaseGrid>, Res<State<Mode>>),
    mut gallery: ResMut<Gallery>,
    mut images: ResMut<Assets<Image>>,
) {
    let scale = gallery.pixels_per_tile;
    let whole = Rect { min: Vec2::ZERO, max: grid.bounds().max * scale };
    let in_view = view.area().inflate(2.0);
    let in_view =
        Rect { min: in_view.min * scale, max: in_view.max * scale }.intersect(whole.inflate(-0.5));
    let mut wanted: Vec<_> =
        squares(in_view, Vec2::splat(SIDE as f32)).take(MOST_IN_VIEW + 1).collect();
    // The editor shows the map as it will be saved: in our own tiles.
    if gallery.stamps.is_empty()
        || gallery.outgrown
        || **mode == Mode::Edit
        || wanted.len() > MOST_IN_VIEW
    {
        wanted.clear();
    }
    for (_, picture) in gallery.shown.extract_if(|square, _| !wanted.contains(square)) {
        commands.entity(picture).despawn();
    }
    wanted.retain(|square| !gallery.shown.contains_key(square));
    for square in wanted.into_iter().take(PER_FRAME) {
        let area =
            IRect { min: square * SIDE, max: (square + 1) * SIDE }.intersect(whole.as_irect());
        let image = images.add(texture(gallery.compose(square, area)));
        let sprite =
            Sprite { image, custom_size: Some(area.size().as_vec2() / scale), ..default() };
        let centre = grid.to_world(area.as_rect().center() / scale).extend(Layer::Art.z());
        gallery
            .shown
            .insert(square, commands.spawn((sprite, Transform::from_translation(centre))).id());
    }
}

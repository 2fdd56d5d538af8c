//! Lists what a Tiled map draws.

use std::path::PathBuf;

use tiled::{Image, ImageLayer, LayerType, RenderOrder};

use super::cast::{Actor, Cast};
use super::gallery::{Gallery, Picture};
use super::scene::{Scene, Sheet};
use super::shape::Point;
use super::sprite::{Flips, Sprite};
use crate::map::error::quoted;
use crate::map::{Art, Stamp, Symbol};

/// The most stamps in a map's art.
const MAX_STAMPS: usize = 1 << 22;
/// How far from the level's origin a stamp can be, in pixels. Sums on it then fit an `i32`.
const REACH: f64 = (1 << 29) as f64;

/// The map's art, or why it has none. Adds the images that it depends on to `files`.
pub(super) fn list(scene: &Scene, cast: &Cast, files: &mut Vec<PathBuf>) -> Result<Art, String> {
    let mut easel = Easel { scene, gallery: Gallery::default(), stamps: Vec::new(), fault: None };
    // Masks are drawn only if there is nothing else.
    for masks in [false, true] {
        if easel.stamps.is_empty() && easel.fault.is_none() {
            let sheets = scene
                .sheets
                .iter()
                .zip(cast)
                .filter(|(sheet, _)| sheet.opacity > 0.0 && sheet.is_mask == masks);
            sheets.for_each(|(sheet, actors)| easel.sheet(sheet, actors));
        }
    }
    let Gallery { wanted, images, transparent, .. } = easel.gallery;
    files.extend(wanted);
    let tiled::Map { tile_width, tile_height, .. } = *scene.document;
    match easel.fault {
        Some(fault) => Err(fault),
        None if easel.stamps.is_empty() => Err("the map has nothing to show".into()),
        None => Ok(Art { tile_width, tile_height, images, transparent, stamps: easel.stamps }),
    }
}

struct Easel<'s, 'm> {
    scene: &'s Scene<'m>,
    gallery: Gallery,
    stamps: Vec<Stamp>,
    /// The first thing that went wrong. The listing goes on, to learn of every image.
    fault: Option<String>,
}

impl Easel<'_, '_> {
    fn sheet(&mut self, sheet: &Sheet, actors: &[Actor]) {
        let first = self.stamps.len();
        for (cell, tile) in sheet.tiles() {
            self.sprite(&Sprite::in_cell(self.scene, sheet, cell, &tile), sheet.opacity);
        }
        self.reorder(first);
        // The game draws its own pieces, which move or vanish.
        let is_scenery =
            |actor: &&Actor| matches!(actor.part, None | Some(Symbol::Wall | Symbol::Mud));
        for actor in actors.iter().filter(is_scenery).filter(|actor| actor.object.visible) {
            if let Some(sprite) = &actor.sprite {
                self.sprite(sprite, sheet.opacity * actor.object.opacity);
            }
        }
        if let LayerType::Image(layer) = sheet.layer.layer_type() {
            self.backdrop(sheet, &layer);
        }
    }

    /// Puts one layer's stamps, from `first` on, in the order in which the map overlaps its tiles.
    fn reorder(&mut self, first: usize) {
        let (across, down) = match self.scene.document.render_order {
            RenderOrder::RightDown => return,
            RenderOrder::RightUp => (1, -1),
            RenderOrder::LeftDown => (-1, 1),
            RenderOrder::LeftUp => (-1, -1),
        };
        self.stamps[first..].sort_by_key(|&Stamp { target: [x, y, _, height], .. }| {
            (down * (y + height), across * x)
        });
    }

    fn sprite(&mut self, sprite: &Sprite, opacity: f32) {
        let Some((image, source)) = self.source(sprite) else {
            return;
        };
        // A stamp can only turn by right angles. Each is a diagonal flip and then one in x.
        let (mut flips, mut size) = (sprite.flips, sprite.size());
        for _ in 0..(sprite.degrees / 90.0).round().rem_euclid(4.0) as u32 {
            flips = Flips { x: !flips.y, y: flips.x, diagonal: !flips.diagonal };
            size.reverse();
        }
        let centre = sprite.centre();
        let corner = [0, 1].map(|axis| centre[axis] - size[axis] / 2.0);
        let Flips { x: flip_x, y: flip_y, diagonal: flip_diagonal } = flips;
        self.push(Stamp {
            image,
            source,
            target: target(corner, size),
            flip_x,
            flip_y,
            flip_diagonal,
            opacity,
        });
    }

    /// The image and the piece of it that `sprite` shows. A tile past its image's end has none.
    fn source(&mut self, sprite: &Sprite) -> Option<(u32, [u32; 4])> {
        let tileset = sprite.tileset;
        let (index, size, piece) = if let Some(image) = &tileset.image {
            let (index, size) = self.picture(image)?;
            let [margin, spacing, width, height, id] = [
                tileset.margin,
                tileset.spacing,
                tileset.tile_width,
                tileset.tile_height,
                sprite.id,
            ]
            .map(i64::from);
            let columns = ((i64::from(size[0]) - margin + spacing) / (width + spacing)).max(1);
            let (x, y) = (id % columns * (width + spacing), id / columns * (height + spacing));
            (index, size, [margin + x, margin + y, width, height])
        } else {
            if tileset.tiles().len() == 0 {
                self.fault.get_or_insert_with(|| {
                    format!("the tileset {} has no image file", quoted(&tileset.name))
                });
            }
            let tile = sprite.data()?;
            let (index, size) = self.picture(tile.image.as_ref()?)?;
            let rect = tile.image_rect.filter(|rect| rect.width > 0 && rect.height > 0);
            let whole = [0, 0, size[0], size[1]].map(i64::from);
            (
                index,
                size,
                rect.map_or(whole, |rect| [rect.x, rect.y, rect.width, rect.height].map(i64::from)),
            )
        };
        let fits =
            |axis: usize| piece[axis] >= 0 && piece[axis] + piece[axis + 2] <= size[axis].into();
        (fits(0) && fits(1)).then(|| (index, piece.map(|pixels| pixels as u32)))
    }

    /// An image layer, repeated over the level if it asks to be.
    fn backdrop(&mut self, sheet: &Sheet, layer: &ImageLayer) -> Option<()> {
        let (image, pixels) = self.picture(layer.image.as_ref()?)?;
        let size = pixels.map(f64::from);
        let level = [self.scene.width, self.scene.height].map(f64::from);
        let places = |axis: usize| {
            let repeats = [layer.repeat_x, layer.repeat_y][axis];
            let start = sheet.offset[axis];
            let first = if repeats { -(-start).rem_euclid(size[axis]) } else { start };
            let count = if repeats {
                (level[axis] * self.scene.tile_size[axis] - first) / size[axis]
            } else {
                1.0
            };
            (0..count.ceil() as u32).map(move |step| first + f64::from(step) * size[axis])
        };
        let (columns, rows) = (places(0), places(1));
        let corners = rows.flat_map(|y| columns.clone().map(move |x| [x, y]));
        for corner in corners {
            self.push(Stamp {
                image,
                source: [0, 0, pixels[0], pixels[1]],
                target: target(corner, size),
                flip_x: false,
                flip_y: false,
                flip_diagonal: false,
                opacity: sheet.opacity,
            });
            if self.fault.is_some() {
                return None;
            }
        }
        Some(())
    }

    fn push(&mut self, stamp: Stamp) {
        if self.stamps.len() == MAX_STAMPS {
            self.fault.get_or_insert_with(|| format!("the map draws more than {MAX_STAMPS} tiles"));
        } else if stamp.opacity > 0.0 && stamp.target[2] > 0 && stamp.target[3] > 0 {
            self.stamps.push(Stamp { opacity: stamp.opacity.min(1.0), ..stamp });
        }
    }

    fn picture(&mut self, image: &Image) -> Option<Picture> {
        match self.gallery.picture(image) {
            Ok(picture) => Some(*picture),
            Err(fault) => {
                self.fault.get_or_insert_with(|| fault.clone());
                None
            }
        }
    }
}

fn target([x, y]: Point, [width, height]: Point) -> [i32; 4] {
    [x, y, width, height].map(|pixels| pixels.round().clamp(-REACH, REACH) as i32)
}

//! One tile's picture as it lies in the level. Walls and art both start from this, so they agree.

use tiled::{LayerTile, Object, ObjectAlignment, ObjectShape, TileRenderSize, Tileset};

use super::scene::{Scene, Sheet};
use super::shape::{Bounds, Outline, Point, turned};
use crate::nav::Tile;

/// How a picture is mirrored. The diagonal flip comes first.
#[derive(Clone, Copy)]
pub(super) struct Flips {
    pub x: bool,
    pub y: bool,
    pub diagonal: bool,
}

/// A tile of a tile layer, or a tile object.
#[derive(Clone, Copy)]
pub(super) struct Sprite<'m> {
    pub tileset: &'m Tileset,
    pub id: u32,
    pub flips: Flips,
    /// The picture's area, measured from `origin` before it is turned.
    frame: Bounds,
    /// In the level's pixels.
    origin: Point,
    /// Clockwise, about `origin`.
    pub degrees: f64,
}

impl<'m> Sprite<'m> {
    /// The tile in a layer's `cell`. A picture larger than the cell grows up and to the right.
    pub fn in_cell(scene: &Scene, sheet: &Sheet, cell: Tile, tile: &LayerTile<'m>) -> Self {
        let tileset = tile.get_tileset();
        let mut size = natural_size(tileset, tile.id());
        if tile.flip_d {
            size.reverse();
        }
        if tileset.tile_render_size == TileRenderSize::Grid {
            size = scene.tile_size;
        }
        let [x, y] = [tileset.offset_x, tileset.offset_y].map(f64::from);
        Self {
            tileset,
            id: tile.id(),
            flips: Flips { x: tile.flip_h, y: tile.flip_v, diagonal: tile.flip_d },
            frame: Bounds::new([x, y + scene.tile_size[1] - size[1]], size),
            origin: scene.corner(sheet, cell),
            degrees: 0.0,
        }
    }

    /// The tile that `object` shows, if any. It hangs from its bottom left, unless its tileset
    /// says otherwise.
    pub fn of_object(sheet: &Sheet, object: &Object<'m>) -> Option<Self> {
        let tile = object.get_tile()?;
        let tileset = tile.get_tileset();
        let size = match object.shape {
            ObjectShape::Rect { width, height } if width > 0.0 && height > 0.0 => {
                [width.into(), height.into()]
            }
            _ => natural_size(tileset, tile.id()),
        };
        let anchor = anchor(tileset.object_alignment);
        let offset = [tileset.offset_x, tileset.offset_y].map(f64::from);
        Some(Self {
            tileset,
            id: tile.id(),
            flips: Flips { x: tile.flip_h, y: tile.flip_v, diagonal: tile.flip_d },
            frame: Bounds::new([0, 1].map(|axis| offset[axis] - anchor[axis] * size[axis]), size),
            origin: [sheet.offset[0] + f64::from(object.x), sheet.offset[1] + f64::from(object.y)],
            degrees: object.rotation.into(),
        })
    }

    /// What the tileset says of this tile, if it says anything.
    pub fn data(&self) -> Option<tiled::Tile<'m>> {
        self.tileset.get_tile(self.id)
    }

    /// The picture's size in pixels, before it is turned.
    pub fn size(&self) -> Point {
        self.frame.size()
    }

    /// Whether the picture is wider or taller than `size`.
    pub fn is_larger_than(&self, size: Point) -> bool {
        (0..2).any(|axis| self.size()[axis] > size[axis])
    }

    /// The picture's middle, in the level's pixels.
    pub fn centre(&self) -> Point {
        turned(self.frame.centre(), self.degrees, self.origin)
    }

    /// The picture's edge, in the level's pixels.
    pub fn outline(&self) -> Outline {
        self.frame.outline().mapped(|point| turned(point, self.degrees, self.origin))
    }

    /// The tile's collision shapes, in the level's pixels.
    pub fn collision_outlines(&self) -> Vec<Outline> {
        let natural = natural_size(self.tileset, self.id);
        let place = |point: Point| {
            let mut share = [point[0] / natural[0], point[1] / natural[1]];
            if self.flips.diagonal {
                share.reverse();
            }
            let flipped = [self.flips.x, self.flips.y];
            let within = [0, 1].map(|axis| {
                let share = if flipped[axis] { 1.0 - share[axis] } else { share[axis] };
                self.frame.min[axis] + share * self.size()[axis]
            });
            turned(within, self.degrees, self.origin)
        };
        let outlines = self.data().map(|data| collision_shapes(&data).collect::<Vec<_>>());
        outlines.into_iter().flatten().map(|outline| outline.mapped(place)).collect()
    }
}

/// The collision shapes of a tile, in its own pixels. A lone point is a marker, and blocks nothing.
pub(super) fn collision_shapes(tile: &tiled::TileData) -> impl Iterator<Item = Outline> {
    let objects = tile.collision.iter().flat_map(|layer| layer.object_data());
    objects.filter_map(Outline::of).filter(|outline| outline.bounds().size() != [0.0; 2])
}

/// The size of a tile's picture in its image, in pixels.
fn natural_size(tileset: &Tileset, id: u32) -> Point {
    let own = tileset.image.is_none().then(|| tileset.get_tile(id)?.image_rect).flatten();
    match own.filter(|rect| rect.width > 0 && rect.height > 0) {
        Some(rect) => [rect.width.into(), rect.height.into()],
        None => [tileset.tile_width.into(), tileset.tile_height.into()],
    }
}

/// The point that a tile object hangs from, as shares of its width and height.
fn anchor(alignment: ObjectAlignment) -> Point {
    match alignment {
        ObjectAlignment::TopLeft => [0.0, 0.0],
        ObjectAlignment::Top => [0.5, 0.0],
        ObjectAlignment::TopRight => [1.0, 0.0],
        ObjectAlignment::Left => [0.0, 0.5],
        ObjectAlignment::Center => [0.5, 0.5],
        ObjectAlignment::Right => [1.0, 0.5],
        ObjectAlignment::Unspecified | ObjectAlignment::BottomLeft => [0.0, 1.0],
        ObjectAlignment::Bottom => [0.5, 1.0],
        ObjectAlignment::BottomRight => [1.0, 1.0],
    }
}

//! What every editor's map is read into: layers, tiles and objects, with no meaning yet.
//!
//! Readers build a scene through methods that keep the limits.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::raster;
use super::shape::{Bounds, Outline, Point};
use super::tiles::{Cell, TileKind, Tiles};
use crate::map::SizeError;
use crate::nav::{MAX_SIDE, Tile};

/// The longest side of a map's tiles, in pixels.
pub const MAX_TILE_SIDE: u32 = 16_384;
/// How many layers of the largest size a scene may have.
const FULL_LAYERS: u32 = 4;
const MAX_LAYERS: usize = 10_000;
/// The most different tiles that a scene may use.
const MAX_TILE_KINDS: usize = 1 << 20;

/// Each value as text, by name.
pub type Properties = BTreeMap<String, String>;

/// What an author calls a layer, a tile or an object.
#[derive(Clone, Default)]
pub struct Label {
    pub name: String,
    pub class: String,
    /// Words that it shares with other things.
    pub tags: String,
    pub properties: Properties,
}

pub enum Form {
    /// In the layer's pixels.
    Shape(Outline),
    /// A picture that is turned clockwise about `position`. With no size, it has the tile's own.
    Tile { cell: Cell, position: Point, size: Point, degrees: f64 },
}

pub struct Object {
    pub id: u32,
    pub label: Label,
    pub form: Form,
    /// 0 if it is hidden.
    pub opacity: f32,
}

impl Object {
    /// Whether it is a shape with some length to it, and so could be a wall.
    pub fn is_solid_shape(&self) -> bool {
        matches!(&self.form, Form::Shape(outline) if outline.has_extent())
    }
}

pub enum Content {
    Tiles(Tiles),
    /// From back to front.
    Objects(Vec<Object>),
    /// One picture, which may repeat along either axis.
    Image {
        cell: Cell,
        size: Point,
        repeats: [bool; 2],
    },
}

/// What a layer is for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    /// It says what is where, and is not drawn.
    Data,
    /// It is drawn, and says nothing unless it is picked as walls.
    Decoration,
    Both,
}

/// A layer that is not a group, with what it inherits from the groups round it.
pub struct Layer {
    /// Those of its groups from the outermost in, and then its own.
    pub labels: Vec<Rc<Label>>,
    /// From the layer's origin to the level's, in pixels.
    pub offset: Point,
    /// 0 if it is hidden.
    pub opacity: f32,
    pub purpose: Purpose,
    pub content: Content,
}

impl Layer {
    pub fn name(&self) -> &str {
        self.labels.last().map_or("", |label| &label.name)
    }

    pub fn objects(&self) -> &[Object] {
        if let Content::Objects(objects) = &self.content { objects } else { &[] }
    }

    /// Where its shapes or its image lie, and where its tile objects hang, in the level's pixels.
    fn extents(&self) -> impl Iterator<Item = Bounds> {
        let objects = self.objects().iter().map(|object| match &object.form {
            Form::Shape(outline) => outline.bounds(),
            Form::Tile { position, .. } => Bounds::new(*position, [0.0; 2]),
        });
        let image = match self.content {
            Content::Image { size, .. } => Some(Bounds::new([0.0; 2], size)),
            _ => None,
        };
        objects.chain(image).map(|bounds| {
            Bounds::new([0, 1].map(|axis| bounds.min[axis] + self.offset[axis]), bounds.size())
        })
    }

    /// Its tiles, each with the top left of its cell in the level's pixels.
    pub fn tiles(&self) -> impl Iterator<Item = (Point, Cell)> {
        let (size, chunks, loose) = match &self.content {
            Content::Tiles(tiles) => (tiles.cell_size, &tiles.chunks[..], &tiles.loose[..]),
            _ => ([0.0; 2], &[][..], &[][..]),
        };
        let in_grid = chunks.iter().flat_map(move |chunk| {
            chunk.cells.chunks(chunk.width as usize).zip(chunk.origin.y..).flat_map(
                move |(row, y)| {
                    let filled =
                        row.iter().zip(chunk.origin.x..).filter(|(cell, _)| **cell != Cell::EMPTY);
                    filled.map(move |(&cell, x)| {
                        ([f64::from(x) * size[0], f64::from(y) * size[1]], cell)
                    })
                },
            )
        });
        let [left, top] = self.offset;
        in_grid.chain(loose.iter().copied()).map(move |([x, y], cell)| ([left + x, top + y], cell))
    }
}

#[derive(Default)]
pub struct Scene {
    /// The level's size in tiles.
    pub width: u32,
    pub height: u32,
    /// The size of one of the level's tiles, in pixels.
    pub tile_size: Point,
    /// From back to front.
    pub layers: Vec<Layer>,
    /// The tiles that are used.
    pub tiles: Vec<TileKind>,
    pub properties: Properties,
    pub background: Option<[u8; 3]>,
    /// Whether tiles are drawn from right to left, and from bottom to top.
    pub draws_backwards: [bool; 2],
    pub missing_tilesets: Vec<String>,
    pub notes: Vec<String>,
    /// How many of the level's tiles the layers cover together.
    covered: f64,
}

impl Scene {
    /// A scene with tiles of this size, and nothing in it.
    pub fn new(tile_size: [u32; 2]) -> Result<Self, String> {
        if !tile_size.iter().all(|side| (1..=MAX_TILE_SIDE).contains(side)) {
            return Err(format!("a tile's sides must be from 1 to {MAX_TILE_SIDE} pixels"));
        }
        Ok(Self { tile_size: tile_size.map(f64::from), ..Self::default() })
    }

    pub fn set_size(&mut self, width: u64, height: u64) -> Result<(), String> {
        SizeError::check(width, height, 1).map_err(|error| error.to_string())?;
        (self.width, self.height) = (width as u32, height as u32);
        Ok(())
    }

    /// Checks that there is room for a rectangle of cells, and gives their number.
    pub fn reserve(&mut self, width: u64, height: u64, cell_size: Point) -> Result<usize, String> {
        SizeError::check(width, height, 1).map_err(|error| error.to_string())?;
        let [across, down] = [0, 1].map(|axis| (cell_size[axis] / self.tile_size[axis]).max(1.0));
        self.covered += (width * height) as f64 * across.ceil() * down.ceil();
        if self.covered > f64::from(FULL_LAYERS * MAX_SIDE * MAX_SIDE) {
            return Err(format!(
                "the layers hold more than the limit of {FULL_LAYERS} times {MAX_SIDE}x{MAX_SIDE} tiles"
            ));
        }
        Ok((width * height) as usize)
    }

    pub fn add_tile(&mut self, kind: TileKind) -> Result<Cell, String> {
        if self.tiles.len() == MAX_TILE_KINDS {
            return Err(format!(
                "the map uses more than the limit of {MAX_TILE_KINDS} different tiles"
            ));
        }
        self.tiles.push(kind);
        Ok(Cell::of(self.tiles.len() - 1))
    }

    /// The cells for `ids`, in which 0 is empty. `look_up` gives the cell for a number.
    pub fn cells(
        &mut self,
        ids: Vec<u32>,
        mut look_up: impl FnMut(&mut Self, u32) -> Result<Cell, String>,
    ) -> Result<Vec<Cell>, String> {
        // Most ids were met a moment ago.
        let mut recent = [(0, Cell::EMPTY); 256];
        let cell = |id| {
            let (number, flags) = Cell::split(id);
            if number == 0 {
                return Ok(Cell::EMPTY);
            }
            let slot = &mut recent[usize::from(number as u8)];
            if slot.0 != number {
                *slot = (number, look_up(self, number)?);
            }
            Ok(slot.1.with(flags))
        };
        ids.into_iter().map(cell).collect()
    }

    pub fn add_layer(&mut self, layer: Layer) -> Result<(), String> {
        if self.layers.len() == MAX_LAYERS {
            return Err(format!("the map has more than the limit of {MAX_LAYERS} layers"));
        }
        self.layers.push(layer);
        Ok(())
    }

    /// Makes the level the smallest rectangle round the tiles or, if there are none, round the
    /// objects and images. Says whether there was anything.
    pub fn crop(&mut self) -> Result<bool, String> {
        let tiles = self.layers.iter().flat_map(|layer| {
            layer.tiles().map(|(corner, _)| [0, 1].map(|axis| corner[axis] - layer.offset[axis]))
        });
        let corner = |pixel: Point, round: fn(f64) -> f64| {
            [0, 1].map(|axis| round(pixel[axis] / self.tile_size[axis]) * self.tile_size[axis])
        };
        let others = self.layers.iter().flat_map(Layer::extents).flat_map(|Bounds { min, max }| {
            [corner(min, f64::floor), corner(max, |tiles| tiles.ceil() - 1.0)]
        });
        let Some(Bounds { min, max }) = Bounds::of(tiles).or_else(|| Bounds::of(others)) else {
            return Ok(false);
        };
        for layer in &mut self.layers {
            layer.offset = [0, 1].map(|axis| layer.offset[axis] - min[axis]);
        }
        let side =
            |axis: usize| ((max[axis] - min[axis]) / self.tile_size[axis] + 1.0).round() as u64;
        self.set_size(side(0), side(1)).map(|()| true)
    }

    /// The level's tile at a pixel.
    pub fn tile_at(&self, pixel: Point) -> Tile {
        raster::tile_at(self.in_tiles(pixel))
    }

    /// A place in pixels as one in tiles, near enough to the level for any sum on it to be safe.
    pub fn in_tiles(&self, pixel: Point) -> Point {
        /// How far from the level's origin a place can be, in tiles.
        const REACH: f64 = 16_384.0;
        /// Rounding to this many steps a tile undoes the error of turning by a right angle.
        const STEPS: f64 = 1024.0;
        [0, 1].map(|axis| {
            let tiles = (pixel[axis] / self.tile_size[axis] * STEPS).round() / STEPS;
            if tiles.is_nan() { -REACH } else { tiles.clamp(-REACH, REACH) }
        })
    }
}

/// Reads `rrggbb`, with or without a `#` or an alpha before it.
pub fn colour(text: &str) -> Option<[u8; 3]> {
    let [_, red, green, blue] =
        u32::from_str_radix(text.trim_start_matches('#'), 16).ok()?.to_be_bytes();
    Some([red, green, blue])
}

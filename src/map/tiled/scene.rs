//! A Tiled map's layers as one flat list, placed on the level's grid.

use tiled::{ChunkData, Layer, LayerTile, LayerType, TileLayer};

use super::raster;
use super::shape::Point;
use super::words::{self, Words};
use crate::map::error::quoted;
use crate::map::level::rectangle;
use crate::map::{SizeError, Symbol};
use crate::nav::Tile;

/// How many layers a message lists.
const MAX_LISTED: usize = 24;

/// A layer that is not a group, with what it inherits from the groups round it.
#[derive(Clone, Copy)]
pub(super) struct Sheet<'m> {
    pub layer: Layer<'m>,
    /// From the layer's own origin to the level's, in pixels.
    pub offset: Point,
    /// 0 if it is hidden.
    pub opacity: f32,
    /// What its class, its name or its group's says that it holds.
    pub meaning: Option<Symbol>,
    /// Whether it is named as a collision mask.
    pub is_mask: bool,
    /// Whether the user picked it as the wall layer.
    pub is_picked: bool,
}

impl<'m> Sheet<'m> {
    /// Its tiles, row by row, with their cells in the layer's own coordinates.
    pub fn tiles(&self) -> Box<dyn Iterator<Item = (Tile, LayerTile<'m>)> + 'm> {
        let cells = |width: u32, height: u32| {
            rectangle(Tile::default(), Tile::new(width as i32 - 1, height as i32 - 1))
        };
        match self.layer.layer_type() {
            LayerType::Tiles(TileLayer::Finite(layer)) => Box::new(
                cells(layer.width(), layer.height())
                    .filter_map(move |cell| Some((cell, layer.get_tile(cell.x, cell.y)?))),
            ),
            LayerType::Tiles(TileLayer::Infinite(layer)) => {
                let mut tiles = Vec::new();
                for ((x, y), chunk) in layer.chunks() {
                    let (left, top) = (x * ChunkData::WIDTH as i32, y * ChunkData::HEIGHT as i32);
                    let tile_at = |cell: Tile| {
                        Some((cell.offset(left, top), chunk.get_tile(cell.x, cell.y)?))
                    };
                    tiles.extend(cells(ChunkData::WIDTH, ChunkData::HEIGHT).filter_map(tile_at));
                }
                tiles.sort_unstable_by_key(|(cell, _)| (cell.y, cell.x));
                Box::new(tiles.into_iter())
            }
            _ => Box::new(std::iter::empty()),
        }
    }
}

/// Everything that the rules need to know of a Tiled map.
pub(super) struct Scene<'m> {
    pub document: &'m tiled::Map,
    /// From back to front.
    pub sheets: Vec<Sheet<'m>>,
    /// The level's size in tiles.
    pub width: u32,
    pub height: u32,
    /// The size of a tile in pixels.
    pub tile_size: Point,
    /// Whether the user picked a wall layer, which sets the usual rules aside.
    pub has_pick: bool,
}

impl<'m> Scene<'m> {
    pub fn new(document: &'m tiled::Map, walls_layer: Option<&str>) -> Result<Self, String> {
        let mut scene = Self {
            document,
            sheets: Vec::new(),
            width: document.width,
            height: document.height,
            tile_size: [document.tile_width.into(), document.tile_height.into()],
            has_pick: walls_layer.is_some(),
        };
        for layer in document.layers() {
            scene.add(layer, None, walls_layer);
        }
        if let Some(name) = walls_layer
            && !scene.sheets.iter().any(|sheet| sheet.is_picked)
        {
            return Err(format!("there is no layer {}. {}", quoted(name), scene.layer_advice()));
        }
        if document.infinite() {
            scene.crop_to_tiles();
        }
        SizeError::check(scene.width.into(), scene.height.into(), 1)
            .map_err(|error| error.to_string())?;
        Ok(scene)
    }

    fn add(&mut self, layer: Layer<'m>, group: Option<&Sheet>, pick: Option<&str>) {
        let [x, y] = group.map_or([0.0; 2], |group| group.offset);
        let opacity =
            if layer.visible && layer.opacity > 0.0 { layer.opacity.min(1.0) } else { 0.0 };
        let named =
            words::meaning(&layer.user_type, &layer.name).or(group.and_then(|group| group.meaning));
        let is_picked = group.is_some_and(|group| group.is_picked)
            || pick.is_some_and(|name| name.to_lowercase() == layer.name.to_lowercase());
        let collides =
            if pick.is_some() { Some(is_picked) } else { words::collides(&layer.properties) };
        let sheet = Sheet {
            layer,
            offset: [x + f64::from(layer.offset_x), y + f64::from(layer.offset_y)],
            opacity: opacity * group.map_or(1.0, |group| group.opacity),
            meaning: match collides {
                Some(true) => Some(Symbol::Wall),
                Some(false) => named.filter(|&symbol| symbol != Symbol::Wall),
                None => named,
            },
            is_mask: Words::of(&layer.name).is_mask() || group.is_some_and(|group| group.is_mask),
            is_picked,
        };
        match layer.layer_type() {
            LayerType::Group(group) => {
                group.layers().for_each(|layer| self.add(layer, Some(&sheet), pick))
            }
            _ => self.sheets.push(sheet),
        }
    }

    /// An infinite map has no edges, so the level is the smallest rectangle round its tiles.
    fn crop_to_tiles(&mut self) {
        let cells =
            self.sheets.iter().flat_map(|sheet| sheet.tiles().map(|(cell, _)| (cell, cell)));
        let Some((first, last)) = cells.reduce(|(first, last), (cell, _)| {
            (
                Tile::new(first.x.min(cell.x), first.y.min(cell.y)),
                Tile::new(last.x.max(cell.x), last.y.max(cell.y)),
            )
        }) else {
            return;
        };
        (self.width, self.height) = (last.x.abs_diff(first.x) + 1, last.y.abs_diff(first.y) + 1);
        for sheet in &mut self.sheets {
            sheet.offset[0] -= f64::from(first.x) * self.tile_size[0];
            sheet.offset[1] -= f64::from(first.y) * self.tile_size[1];
        }
    }

    /// The top left of a layer's `cell`, in the level's pixels.
    pub fn corner(&self, sheet: &Sheet, cell: Tile) -> Point {
        let cell = [cell.x, cell.y].map(f64::from);
        [0, 1].map(|axis| sheet.offset[axis] + cell[axis] * self.tile_size[axis])
    }

    /// The level's tile under the middle of a layer's `cell`.
    pub fn tile_under(&self, sheet: &Sheet, cell: Tile) -> Tile {
        let corner = self.corner(sheet, cell);
        self.tile_at([0, 1].map(|axis| corner[axis] + self.tile_size[axis] / 2.0))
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

    /// Lists the layers, and says how to pick one.
    pub fn layer_advice(&self) -> String {
        if self.sheets.is_empty() {
            return "The map has no layers".into();
        }
        let names = list(self.sheets.iter().map(|sheet| sheet.layer.name.as_str()));
        format!("Pick the wall layer with `--walls LAYER`; the layers are {names}")
    }
}

/// The first few `names`, in quotes.
pub(super) fn list<'a>(mut names: impl Iterator<Item = &'a str>) -> String {
    let mut listed: Vec<String> = names.by_ref().take(MAX_LISTED).map(quoted).collect();
    listed.extend(names.next().map(|_| "…".into()));
    listed.join(", ")
}

//! Global tile ids, which number the tiles of all of a file's tilesets in a row.

use std::collections::HashMap;

use super::tileset::Tileset;
use crate::map::import::{Cell, Images, Scene, TileKind};

/// A file's tilesets: the first global id of each, in order, and its place in the [`Palette`].
pub(super) type Numbering = Vec<(u32, usize)>;

/// Turns global tile ids into the scene's cells.
pub(super) struct Palette<'a, 'f> {
    pub images: &'a mut Images<'f>,
    tilesets: Vec<Tileset>,
    pub of_map: Numbering,
    /// The tiles met so far, by tileset and local id.
    cells: HashMap<(Option<usize>, u32), Cell>,
}

impl<'a, 'f> Palette<'a, 'f> {
    pub fn new(images: &'a mut Images<'f>) -> Self {
        Self { images, tilesets: Vec::new(), of_map: Vec::new(), cells: HashMap::new() }
    }

    pub fn add(&mut self, tileset: Tileset) -> usize {
        self.tilesets.push(tileset);
        self.tilesets.len() - 1
    }

    /// The cell for an id with no flags, numbered by a template or else by the map.
    pub fn cell(
        &mut self,
        scene: &mut Scene,
        gid: u32,
        template: Option<&Numbering>,
    ) -> Result<Cell, String> {
        let numbering = template.unwrap_or(&self.of_map);
        let owner = numbering[..numbering.partition_point(|&(first, _)| first <= gid)].last();
        let (tileset, id) = owner.map_or((None, gid), |&(first, index)| (Some(index), gid - first));
        if let Some(&cell) = self.cells.get(&(tileset, id)) {
            return Ok(cell);
        }
        let mut kind = match tileset {
            Some(index) => self.tilesets[index].tile(id, self.images),
            None => TileKind::new(scene.tile_size),
        };
        kind.id = match template {
            None => Some(gid),
            Some(_) => (self.of_map.iter().find(|&&(_, index)| Some(index) == tileset))
                .map(|(first, _)| first.saturating_add(id)),
        };
        let cell = scene.add_tile(kind)?;
        self.cells.insert((tileset, id), cell);
        Ok(cell)
    }
}

//! A map's own pictures, as plain data for the game to compose.

use std::collections::HashMap;
use std::sync::Arc;

use super::level::{rectangle, square};
use super::{Map, Symbol};
use crate::nav::Tile;

/// A picture over more tiles than this is a backdrop, and nothing is known of what it shows.
const MAX_PROP_TILES: i64 = 256;
/// How many tiles under stamps are looked at, all told.
const MAX_WORK: usize = 1 << 25;
/// A picture shows a wall only if it lies on this many times more wall than plain floor.
const TELLING_RATIO: usize = 16;

/// How an imported map looks: pieces of images, to be drawn in order.
#[derive(Clone, Debug, PartialEq)]
pub struct Art {
    /// The width of one of the map's tiles, in pixels. Never 0.
    pub tile_width: u32,
    /// The height of one of the map's tiles, in pixels. Never 0.
    pub tile_height: u32,
    /// The colour behind everything.
    pub background: [u8; 3],
    /// The contents of the PNG and JPEG files that the stamps are cut from.
    pub images: Vec<Arc<[u8]>>,
    /// For each image, the colour that stands for "see through", if it has one.
    pub transparent: Vec<Option<[u8; 3]>>,
    /// What to draw, from back to front.
    pub stamps: Vec<Stamp>,
}

/// A piece of an image: an index into [`Art::images`], and x, y, width and height in pixels.
pub type Piece = (u32, [u32; 4]);

/// One piece of an image, and where it goes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stamp {
    /// An index into [`Art::images`].
    pub image: u32,
    /// The piece as x, y, width and height in pixels. It lies within the image and is not empty.
    pub source: [u32; 4],
    /// The area to fill as x, y, width and height, in pixels from the top left of tile 0,0 with
    /// y down. It is not empty, and may reach past the map's edge.
    pub target: [i32; 4],
    /// Whether left and right swap.
    pub flip_x: bool,
    /// Whether top and bottom swap.
    pub flip_y: bool,
    /// Whether the x and y axes swap. This happens before the other two flips.
    pub flip_diagonal: bool,
    /// From 0 (unseen) to 1.
    pub opacity: f32,
}

impl Art {
    /// The walls, mud and other terrain of `map` that this art does not tell from floor. Walls
    /// that nobody can walk up to are left out.
    ///
    /// A tile is shown if some picture on it is seldom found on floor, and is not one that
    /// `is_blank`.
    pub fn unshown(&self, map: &Map, mut is_blank: impl FnMut(Piece) -> bool) -> Vec<Tile> {
        let is_special = |symbol: Symbol| symbol.is_terrain() && symbol != Symbol::Floor;
        // How often each part of each picture lies on floor, and on other terrain.
        let mut tallies = HashMap::<_, [usize; 2]>::new();
        for (tile, look) in self.looks(map) {
            tallies.entry(look).or_default()[usize::from(is_special(map.get(tile)))] += 1;
        }
        tallies.retain(|&(piece, _), &mut [on_floor, on_special]| {
            on_special > TELLING_RATIO * on_floor && !is_blank(piece)
        });

        let mut is_shown = vec![false; map.cells().len()];
        let special = self.looks(map).filter(|&(tile, _)| is_special(map.get(tile)));
        for (tile, _) in special.filter(|(_, look)| tallies.contains_key(look)) {
            map.index(tile).into_iter().for_each(|index| is_shown[index] = true);
        }
        let can_be_met = |tile| square(tile, 1).any(|near| map.get(near) != Symbol::Wall);
        (map.symbols().zip(is_shown))
            .filter(|&((tile, symbol), is_shown)| {
                is_special(symbol) && !is_shown && can_be_met(tile)
            })
            .map(|((tile, _), _)| tile)
            .collect()
    }

    /// Each tile whose middle a stamp covers, with the picture and which tile's worth of it that is.
    fn looks(&self, map: &Map) -> impl Iterator<Item = (Tile, (Piece, Tile))> {
        let size = [self.tile_width, self.tile_height].map(|side| side as i32);
        let looks = self.stamps.iter().flat_map(move |stamp| {
            let [x, y, width, height] = stamp.target;
            let line =
                |pixel: i32, axis: usize| (pixel + (size[axis] - 1) / 2).div_euclid(size[axis]);
            let first = Tile::new(line(x, 0), line(y, 1));
            let end = Tile::new(line(x + width, 0), line(y + height, 1));
            let tiles = i64::from(end.x - first.x) * i64::from(end.y - first.y);
            let end = if (1..=MAX_PROP_TILES).contains(&tiles) { end } else { first };
            rectangle(first, end.offset(-1, -1)).map(move |tile| {
                (tile, ((stamp.image, stamp.source), tile.offset(-first.x, -first.y)))
            })
        });
        looks.take(MAX_WORK).filter(|&(tile, _)| map.contains(tile))
    }
}

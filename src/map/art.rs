//! A map's own pictures, as plain data for the game to compose.

use std::path::PathBuf;

/// How a Tiled map looks: pieces of images, to be drawn in order.
#[derive(Clone, Debug, PartialEq)]
pub struct Art {
    /// The width of one of the map's tiles, in pixels. Never 0.
    pub tile_width: u32,
    /// The height of one of the map's tiles, in pixels. Never 0.
    pub tile_height: u32,
    /// The PNG and JPEG files that the stamps are cut from.
    pub images: Vec<PathBuf>,
    /// For each image, the colour that stands for "see through", if it has one.
    pub transparent: Vec<Option<[u8; 3]>>,
    /// What to draw, from back to front.
    pub stamps: Vec<Stamp>,
}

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

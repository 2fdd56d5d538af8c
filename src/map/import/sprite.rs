//! One tile's picture as it lies in the level. Walls and art both start from this, so they agree.

use super::scene::{Content, Form, Layer, Object, Scene};
use super::shape::{Bounds, Outline, Point, turned};
use super::tiles::{Cell, TileKind};

/// A tile of a tile layer, a tile object, or an image layer.
#[derive(Clone, Copy)]
pub(super) struct Sprite<'s> {
    pub kind: &'s TileKind,
    pub cell: Cell,
    /// The picture's area, measured from `origin` before it is turned.
    frame: Bounds,
    /// In the level's pixels.
    origin: Point,
    /// Clockwise, about `origin`.
    pub degrees: f64,
}

impl<'s> Sprite<'s> {
    /// The picture of `cell`, scaled into `area`.
    pub fn within(scene: &'s Scene, cell: Cell, area: Bounds) -> Self {
        let kind = &scene.tiles[cell.kind()];
        let mut natural = kind.size.map(|side| side.max(1.0));
        if cell.flips()[2] {
            natural.reverse();
        }
        let mut scale = [0, 1].map(|axis| area.size()[axis] / natural[axis]);
        if kind.keeps_aspect {
            scale = [scale[0].min(scale[1]); 2];
        }
        let size =
            if kind.keeps_aspect { natural.map(|side| side * scale[0]) } else { area.size() };
        let corner = [0, 1].map(|axis| {
            area.min[axis]
                + (area.size()[axis] - size[axis]) / 2.0
                + kind.offset[axis] * scale[axis]
        });
        Self { kind, cell, frame: Bounds::new(corner, size), origin: [0.0; 2], degrees: 0.0 }
    }

    /// The tile in the cell of `layer` whose top left is `corner`. A picture larger than the cell
    /// grows up and to the right.
    pub fn in_cell(scene: &'s Scene, layer: &Layer, corner: Point, cell: Cell) -> Self {
        let cell_size = match &layer.content {
            Content::Tiles(tiles) => tiles.cell_size,
            _ => scene.tile_size,
        };
        let kind = &scene.tiles[cell.kind()];
        let size = match kind.size {
            _ if kind.fills_cell => cell_size,
            [width, height] if cell.flips()[2] => [height, width],
            size => size,
        };
        let area = Bounds::new([0.0, cell_size[1] - size[1]], size);
        Self { origin: corner, ..Self::within(scene, cell, area) }
    }

    /// The tile that `object` shows, if any.
    pub fn of_object(scene: &'s Scene, layer: &Layer, object: &Object) -> Option<Self> {
        let Form::Tile { cell, position, size, degrees } = object.form else {
            return None;
        };
        let kind = &scene.tiles[cell.kind()];
        let size = if size[0] > 0.0 && size[1] > 0.0 { size } else { kind.size };
        let area = Bounds::new([0, 1].map(|axis| -kind.anchor[axis] * size[axis]), size);
        let origin = [0, 1].map(|axis| layer.offset[axis] + position[axis]);
        Some(Self { origin, degrees, ..Self::within(scene, cell, area) })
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
        self.frame.outline().turned(self.degrees, self.origin)
    }

    /// The tile's collision shapes, in the level's pixels.
    pub fn collision_outlines(&self) -> impl Iterator<Item = Outline> {
        let [flip_x, flip_y, flip_diagonal] = self.cell.flips();
        let place = move |point: Point| {
            let mut share = [0, 1].map(|axis| point[axis] / self.kind.size[axis]);
            if flip_diagonal {
                share.reverse();
            }
            let within = [0, 1].map(|axis| {
                let share = if [flip_x, flip_y][axis] { 1.0 - share[axis] } else { share[axis] };
                self.frame.min[axis] + share * self.size()[axis]
            });
            turned(within, self.degrees, self.origin)
        };
        self.kind.shapes.iter().map(move |outline| outline.clone().mapped(place))
    }
}

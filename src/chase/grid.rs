//! The grid that everyone walks on, and where it lies in the game's world.

use bevy::{math::Affine3A, prelude::*};

use crate::nav::{Grid, Tile};

/// How far [`whole`] counts.
const WHOLE_LIMIT: f32 = (1 << 20) as f32;

/// The [`Grid`] of the chase. Edit it at any time with [`Grid::set`]: routes adapt.
///
/// Row 0 is the top one. By default a tile is one world unit wide, and the grid's top left
/// corner is at the origin.
#[derive(Resource, Deref, DerefMut)]
pub struct ChaseGrid {
    #[deref]
    grid: Grid,
    tiles_to_world: Affine3A,
    world_to_tiles: Affine3A,
}

impl ChaseGrid {
    /// Wraps `grid`.
    pub fn new(grid: Grid) -> Self {
        let y_up = Affine3A::from_scale(Vec3::new(1.0, -1.0, -1.0));
        Self { grid, tiles_to_world: y_up, world_to_tiles: y_up }
    }

    /// Makes tiles square, and this many world units wide.
    pub fn with_tile_size(self, size: f32) -> Self {
        self.with_tile_extent(Vec2::splat(size))
    }

    /// Makes tiles this many world units wide and high.
    pub fn with_tile_extent(self, extent: Vec2) -> Self {
        let Affine3A { matrix3: axes, translation } = self.tiles_to_world;
        let column = axes.x_axis.normalize() * extent.x;
        let row = axes.y_axis.normalize() * extent.y;
        self.with_axes(translation.into(), column.into(), row.into())
    }

    /// Puts the grid's top left corner at this world position.
    pub fn with_top_left(self, top_left: Vec2) -> Self {
        let axes = self.tiles_to_world.matrix3;
        self.with_axes(top_left.extend(0.0), axes.x_axis.into(), axes.y_axis.into())
    }

    /// Lays the grid on any plane. The outer corner of tile 0,0 is at `origin`, and `column` and
    /// `row` lead from a tile to the next column and row. They must not be parallel.
    ///
    /// | Layout | `column` | `row` |
    /// |---|---|---|
    /// | The ground of a 3D world | `Vec3::X` | `Vec3::Z` |
    /// | Row 0 at the bottom | `Vec3::X` | `Vec3::Y` |
    /// | Isometric | `vec3(32.0, -16.0, 0.0)` | `vec3(-32.0, -16.0, 0.0)` |
    pub fn with_axes(mut self, origin: Vec3, column: Vec3, row: Vec3) -> Self {
        self.set_axes(origin, column, row);
        self
    }

    /// Moves the grid as [`with_axes`](Self::with_axes) does. Whatever has a `Transform` keeps
    /// its place in the world.
    pub fn set_axes(&mut self, origin: Vec3, column: Vec3, row: Vec3) {
        let normal = column.cross(row).normalize();
        self.tiles_to_world =
            Affine3A::from_cols(column.into(), row.into(), normal.into(), origin.into());
        self.world_to_tiles = self.tiles_to_world.inverse();
    }

    /// The map from tile space to the world. Its z is the distance from the grid's plane.
    pub fn tiles_to_world(&self) -> Affine3A {
        self.tiles_to_world
    }

    /// The inverse of [`tiles_to_world`](Self::tiles_to_world).
    pub fn world_to_tiles(&self) -> Affine3A {
        self.world_to_tiles
    }

    /// The whole grid, in tile space.
    pub fn bounds(&self) -> Rect {
        Rect::new(0.0, 0.0, self.width() as f32, self.height() as f32)
    }

    /// The position in a 2D world of a point in tile space.
    #[inline]
    pub fn to_world(&self, point: Vec2) -> Vec2 {
        self.tiles_to_world.transform_point3(point.extend(0.0)).xy()
    }

    /// The point in tile space at a position in a 2D world.
    pub fn to_tiles(&self, world: Vec2) -> Vec2 {
        self.world_to_tiles.transform_point3(world.extend(0.0)).xy()
    }

    /// Turns a velocity in tile space into one in a 2D world, if rows lie along its x axis.
    #[inline]
    pub fn world_per_tile(&self) -> Vec2 {
        let axes = self.tiles_to_world.matrix3;
        Vec2::new(axes.x_axis.x, axes.y_axis.y)
    }
}

/// The tile that holds a point in tile space, where tile (x, y) spans x..x+1 and y..y+1.
#[inline]
pub fn tile_at(point: Vec2) -> Tile {
    // As bits, negative numbers and NaN are greater than any positive number.
    if point.x.to_bits().max(point.y.to_bits()) < WHOLE_LIMIT.to_bits() {
        Tile::new(whole(point.x) as i32, whole(point.y) as i32)
    } else {
        far_tile_at(point)
    }
}

#[cold]
fn far_tile_at(point: Vec2) -> Tile {
    Tile::new(point.x.floor() as i32, point.y.floor() as i32)
}

/// The whole part of a `value` from 0 up to [`WHOLE_LIMIT`], without the checks that make `as`
/// slow. The horde's hottest lines need it.
#[inline]
fn whole(value: f32) -> u32 {
    // Adding 2^20 fixes the exponent, with 20 bits of the mantissa before the point and 32 after.
    ((f64::from(value) + f64::from(WHOLE_LIMIT)).to_bits() >> 32) as u32 % WHOLE_LIMIT as u32
}

/// The middle of `tile`, in tile space.
#[inline]
pub fn centre_of(tile: Tile) -> Vec2 {
    Vec2::new(tile.x as f32 + 0.5, tile.y as f32 + 0.5)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_point_is_on_the_tile_that_floor_gives() {
        let edges = [0.0, 1.0, 2.0, 255.0, 4096.0, WHOLE_LIMIT, 1e12, f32::INFINITY, f32::NAN];
        let around = |edge: f32| [edge.next_down(), edge, edge.next_up(), edge + 0.5];
        for value in edges.into_iter().flat_map(around).flat_map(|value| [value, -value]) {
            assert_eq!(tile_at(Vec2::new(value, 7.5)), Tile::new(value.floor() as i32, 7));
            assert_eq!(tile_at(Vec2::new(7.5, value)), Tile::new(7, value.floor() as i32));
        }
    }
}

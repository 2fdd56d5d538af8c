//! Spatial queries: line of sight, the nearest open tile, and whether a wall would part two tiles.

use std::cmp::Ordering;

use super::Terrain;
use crate::nav::{Area, Moves, Tile, blocks::BlockAStar};

/// Within this many tiles, the nearest open one is looked for tile by tile.
const NEARBY: i32 = 4;

impl Terrain<'_> {
    /// Whether every tile on the line between the centres of `a` and `b` is open, both included.
    /// Where the line passes exactly through a corner, both tiles beside it must be open, or for
    /// `King` neither. The time taken is in proportion to the distance.
    pub fn line_of_sight(self, a: Tile, b: Tile) -> bool {
        if !(self.is_open(a) && self.is_open(b)) {
            return false;
        }
        let (dx, dy) = (b.x - a.x, b.y - a.y);
        // Positive when the line next crosses a column's edge, and negative when a row's.
        let mut error = dx.abs() - dy.abs();
        let mut tile = a;
        while tile != b {
            let (across, down) = (tile.offset(dx.signum(), 0), tile.offset(0, dy.signum()));
            let next = match error.cmp(&0) {
                Ordering::Greater => across,
                Ordering::Less => down,
                Ordering::Equal => Tile::new(across.x, down.y),
            };
            let clips = error == 0
                && self.profile.moves() != Moves::King
                && !(self.is_open(across) && self.is_open(down));
            if clips || !self.is_open(next) {
                return false;
            }
            error += 2 * (dx * (next.y - tile.y)).abs() - 2 * (dy * (next.x - tile.x)).abs();
            tile = next;
        }
        true
    }

    /// An open tile near `tile`, in a time that is bounded whatever the grid holds.
    ///
    /// Within four tiles, it is one in the smallest square around `tile` that holds any. Further
    /// off, it is in about the nearest opening; a large body gets `None` if that is too small.
    pub fn nearest_open(self, tile: Tile) -> Option<Tile> {
        let (blocks, kinds) = (self.grid.blocks(), self.profile.open_kinds());
        if blocks.all_kinds() & kinds == 0 {
            return None;
        }
        let last = self.grid.area().max;
        let centre = Tile::new(tile.x.clamp(0, last.x), tile.y.clamp(0, last.y));
        let ring = |radius: i32| {
            (-radius..=radius)
                .flat_map(move |n| [(n, -radius), (n, radius), (-radius, n), (radius, n)])
                .map(move |(dx, dy)| centre.offset(dx, dy))
        };
        (0..=NEARBY).find_map(|radius| self.nearest_of(ring(radius), centre)).or_else(|| {
            self.nearest_of(blocks.near_with(centre, kinds).flat_map(Area::tiles), centre)
        })
    }

    /// Whether there would be no route between `from` and `to` if `wall` were closed. This runs one
    /// whole search, outside any budget.
    pub fn would_cut(self, wall: impl Into<Area>, from: Tile, to: Tile) -> bool {
        let closed = self.profile.places_over(wall.into());
        if [from, to].into_iter().any(|end| !self.is_open(end) || closed.contains(end)) {
            return true;
        }
        let mut search = BlockAStar::avoiding(closed);
        search.begin(self, from, to);
        search.advance(self, &mut { u32::MAX }) == Some(false)
    }

    fn nearest_of(self, tiles: impl Iterator<Item = Tile>, centre: Tile) -> Option<Tile> {
        tiles.filter(|&tile| self.is_open(tile)).min_by_key(|tile| tile.distance_squared(centre))
    }
}

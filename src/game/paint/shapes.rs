//! The tiles of a line, a rectangle and a fill.

use bevy::math::Vec2;

use crate::{
    chase::{centre_of, tile_at},
    map::{Map, span_fill},
    nav::Tile,
};

/// Tiles that touch, at least by a corner, from one end to the other.
pub fn line(from: Tile, to: Tile) -> Vec<Tile> {
    let steps = from.x.abs_diff(to.x).max(from.y.abs_diff(to.y));
    let along =
        |step| Vec2::lerp(centre_of(from), centre_of(to), step as f32 / steps.max(1) as f32);
    (0..=steps).map(along).map(tile_at).collect()
}

/// The part on `map` of the rectangle with these corners, or of its outline alone.
pub fn rectangle(map: &Map, a: Tile, b: Tile, filled: bool) -> Vec<Tile> {
    let span = |a: i32, b: i32, side: u32| a.min(b).max(0)..=a.max(b).min(side as i32 - 1);
    let tiles = span(a.y, b.y, map.height())
        .flat_map(|y| span(a.x, b.x, map.width()).map(move |x| Tile::new(x, y)));
    tiles
        .filter(|tile| filled || [a.x, b.x].contains(&tile.x) || [a.y, b.y].contains(&tile.y))
        .collect()
}

/// The tiles with the same symbol as `from` that side steps join to it.
pub fn area(map: &Map, from: Tile) -> Vec<Tile> {
    let same = map.get(from);
    let mut pending = Vec::from_iter(map.cells().iter().map(|&symbol| symbol == same));
    span_fill(from, |tile| map.index(tile).is_some_and(|at| std::mem::take(&mut pending[at])))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn shapes_cover_the_tiles_that_a_person_would_expect() {
        let map = crate::map::parse("test", b"..#..\n..#..\n.#...").unwrap().map;
        let at = Tile::new;
        assert_eq!(line(at(4, 2), at(1, 1)), [at(4, 2), at(3, 2), at(2, 1), at(1, 1)]);
        assert_eq!(rectangle(&map, at(3, 2), at(1, 0), false).len(), 8);
        assert_eq!(rectangle(&map, at(-50, -50), at(1, 1), true).len(), 4);
        assert_eq!([at(0, 0), at(2, 0), at(9, 9)].map(|from| area(&map, from).len()), [5, 2, 0]);
    }
}

//! A route between two tiles, stored by its turns.

use std::f64::consts::SQRT_2;

use super::{Grid, Moves, Tile};

/// A way from one tile to another.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Route {
    pub(super) moves: Moves,
    pub(super) waypoints: Vec<Tile>,
}

impl Route {
    /// The start, some tiles on the way, and the goal. A straight or diagonal line joins each to
    /// the next.
    pub fn waypoints(&self) -> &[Tile] {
        &self.waypoints
    }

    /// Every tile, both ends included.
    pub fn tiles(&self) -> impl Iterator<Item = Tile> + Clone {
        let start = self.start().into_iter();
        start.flat_map(|start| self.onward(start)).map(|cursor| cursor.tile)
    }

    /// The time it takes to walk the route on `grid`, where a straight step over floor takes 1.
    pub fn cost(&self, grid: &Grid) -> f64 {
        let (mut straight, mut diagonal) = (0, 0);
        for (from, to) in self.tiles().zip(self.tiles().skip(1)) {
            let long = self.moves == Moves::Eight && from.x != to.x && from.y != to.y;
            *(if long { &mut diagonal } else { &mut straight }) +=
                u32::from(grid.get(from).weight() + grid.get(to).weight()) / 2;
        }
        f64::from(straight) + f64::from(diagonal) * SQRT_2
    }

    /// A cursor on the first tile, unless the route is empty.
    pub fn start(&self) -> Option<RouteCursor> {
        self.waypoints.first().map(|&tile| RouteCursor { tile, next_waypoint: 1 })
    }

    /// The rest of the route, tile by tile, beginning with `cursor` itself.
    pub fn onward(&self, cursor: RouteCursor) -> impl Iterator<Item = RouteCursor> + Clone {
        std::iter::successors(Some(cursor), |&RouteCursor { tile, next_waypoint }| {
            let waypoint = *self.waypoints.get(next_waypoint)?;
            let tile = tile.offset((waypoint.x - tile.x).signum(), (waypoint.y - tile.y).signum());
            Some(RouteCursor { tile, next_waypoint: next_waypoint + usize::from(tile == waypoint) })
        })
    }
}

/// A place on a [`Route`], from which a walker can carry on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RouteCursor {
    /// The tile that the cursor is on.
    pub tile: Tile,
    next_waypoint: usize,
}

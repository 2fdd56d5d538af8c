//! A route between two tiles, stored by its turns.

use std::{cell::LazyCell, cmp::Ordering, f64::consts::SQRT_2};

use super::{Area, Edit, Grid, Moves, Profile, Revision, Tile};

/// Tiles that [`Route::furthest_in_reach`] considers.
const TILES_AHEAD: usize = 6;
/// More than a distance in whole units can differ from the real one, in tiles.
const ROUNDING: f64 = 0.01;

/// A way from one tile to another.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Route {
    pub(super) profile: Profile,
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

    /// The time it takes to walk the route on `grid`, where a straight step at cost 1 takes 1.
    pub fn cost(&self, grid: &Grid) -> f64 {
        let terrain = grid.terrain(self.profile);
        let (mut straight, mut diagonal) = (0, 0);
        for (from, to) in self.tiles().zip(self.tiles().skip(1)) {
            let long = self.profile.moves() == Moves::Eight && from.x != to.x && from.y != to.y;
            *(if long { &mut diagonal } else { &mut straight }) +=
                u32::from(terrain.weight(from) + terrain.weight(to));
        }
        (f64::from(straight) + f64::from(diagonal) * SQRT_2) / 2.0
    }

    /// Whether a route that was a cheapest one when the grid had this `revision` is sure to be so
    /// still. Dearer ground matters only if the route touches it, and cheaper ground only if a way
    /// through it could be short enough. The time taken grows with the edits and the route.
    pub fn is_still_cheapest(&self, grid: &Grid, revision: Revision) -> bool {
        let Some(mut edits) = grid.edits_since(revision) else { return false };
        let cost = LazyCell::new(|| self.cost(grid));
        let metric = self.profile.metric();
        edits.all(|Edit { tile, before, after }| {
            let [before, after] = [before, after].map(|ground| self.profile.cost(ground));
            // A closed tile also bars the diagonal steps past it.
            let reach = i32::from(before.is_none() || after.is_none());
            let places = self.profile.places_over(tile.into()).grown(reach);
            match (after.unwrap_or(u8::MAX).cmp(&before.unwrap_or(u8::MAX)), &self.waypoints[..]) {
                (Ordering::Equal, _) | (Ordering::Greater, []) => true,
                (Ordering::Greater, _) => !self.enters(places),
                (Ordering::Less, []) => false,
                (Ordering::Less, &[start, ..]) => places.tiles().all(|via| {
                    let goal = self.waypoints[self.waypoints.len() - 1];
                    let least = metric.distance(start, via) + metric.distance(via, goal);
                    metric.in_tiles(least) > *cost + ROUNDING
                }),
            }
        })
    }

    fn enters(&self, area: Area) -> bool {
        let next = self.waypoints.iter().skip(1).chain(self.waypoints.last());
        self.waypoints.iter().zip(next).any(|(&from, &to)| {
            let is_straight = from.x == to.x || from.y == to.y;
            let is_on_line =
                |tile: Tile| is_straight || tile.x.abs_diff(from.x) == tile.y.abs_diff(from.y);
            Area::new(from, to).intersection(area).tiles().any(is_on_line)
        })
    }

    /// The furthest of the next few tiles from `cursor` on that a body on `tile` can head straight
    /// for. `None` if the body has left the route, or a new wall blocks it.
    pub fn furthest_in_reach(
        &self,
        grid: &Grid,
        cursor: RouteCursor,
        tile: Tile,
    ) -> Option<RouteCursor> {
        let terrain = grid.terrain(self.profile);
        let reach = if self.profile.moves() == Moves::Four { 0 } else { 8 };
        let in_reach = |at: &RouteCursor| {
            terrain.allows(tile, at.tile)
                || tile.distance_squared(at.tile) <= reach && terrain.is_even_between(tile, at.tile)
        };
        let furthest = self.onward(cursor).take(TILES_AHEAD).filter(in_reach).last();
        furthest.filter(|at| at.tile != tile || self.waypoints.last() == Some(&tile))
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

//! Reading a route some way ahead, so that a body can walk a line instead of a staircase.

use super::{Field, Grid, Moves, Route, RouteCursor, Tile, search::Label};

/// Straight runs of the route that one look follows.
const RUNS_AHEAD: usize = 4;
/// Tiles of a [`Route`] that one look considers.
const TILES_AHEAD: usize = 6;

/// Somewhere to head straight for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Waypoint {
    /// The tile to head for.
    pub tile: Tile,
    /// Which way the route bends next: 1 clockwise, -1 anticlockwise, 0 if no bend is in sight.
    pub bend: i8,
}

impl From<Tile> for Waypoint {
    fn from(tile: Tile) -> Self {
        Self { tile, bend: 0 }
    }
}

impl Grid {
    /// Whether the rectangle with these corners is all one open ground, so that any line across
    /// it is free and costs its length. Meant for tiles a few steps apart.
    pub fn is_even_between(&self, a: Tile, b: Tile) -> bool {
        let ground = self.get(a);
        let row_is_even =
            |y| (a.x.min(b.x)..=a.x.max(b.x)).all(|x| self.get(Tile::new(x, y)) == ground);
        ground.is_open() && (a.y.min(b.y)..=a.y.max(b.y)).all(row_is_even)
    }
}

impl Route {
    /// The furthest of the next few tiles from `cursor` on that a body on `tile` can head straight
    /// for. `None` if the body has left the route, or a new wall blocks it.
    pub fn furthest_in_reach(
        &self,
        grid: &Grid,
        cursor: RouteCursor,
        tile: Tile,
    ) -> Option<RouteCursor> {
        let in_reach = |at: &RouteCursor| {
            let near =
                tile.distance_squared(at.tile) <= if self.moves == Moves::Four { 0 } else { 8 };
            grid.allows(self.moves, tile, at.tile) || near && grid.is_even_between(tile, at.tile)
        };
        let furthest = self.onward(cursor).take(TILES_AHEAD).filter(in_reach).last();
        furthest.filter(|at| at.tile != tile || self.waypoints.last() == Some(&tile))
    }
}

impl Field {
    /// A tile to head straight for from `tile`, in constant time. The line to it starts along a
    /// cheapest route; ask again on each new tile. `None` if the route is missing or blocked.
    pub fn waypoint(&self, grid: &Grid, tile: Tile) -> Option<Waypoint> {
        let (label, search) = self.label(grid, tile)?;
        let (moves, next) = (self.moves(), label.step_back(tile));
        let Some(heading) = label.heading() else { return Some(tile.into()) };
        if !grid.is_open(tile) || !moves.legal(grid.site_at(tile).open()).has(heading.turn(4)) {
            return None;
        }
        if moves == Moves::Four {
            return Some(next.into());
        }

        // Whether a cheapest route passes `via`, and gets there as if nothing were in the way.
        let weight = u64::from(grid.get(tile).weight());
        let is_direct = |via: Tile, there: Label| {
            there.epoch() == label.epoch()
                && there.cost() + weight * moves.distance(tile, via) == label.cost()
        };

        let (mut far, mut far_label, mut bend) = (tile, label, 0);
        for _ in 0..RUNS_AHEAD {
            let further = far_label.run_back(far);
            far_label = search.label(grid, further);
            if !is_direct(further, far_label) {
                let turn =
                    (far.x - tile.x) * (further.y - far.y) - (far.y - tile.y) * (further.x - far.x);
                bend = turn.signum() as i8;
                break;
            }
            far = further;
        }

        // Two steps of the line to `far`, rounded outwards to cover all that it could touch.
        let (dx, dy) = (far.x - tile.x, far.y - tile.y);
        let length = dx.abs().max(dy.abs());
        let part = |delta: i32| delta.signum() * (1 + i32::from(4 * delta.abs() > 3 * length));
        let probe = tile.offset(part(dx), part(dy));
        let free = length >= 2
            && grid.is_even_between(tile, probe)
            && is_direct(probe, search.label(grid, probe));
        Some(Waypoint { tile: if free { far } else { next }, bend })
    }
}

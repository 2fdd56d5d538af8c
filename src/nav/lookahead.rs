//! Reading a route some way ahead, so that a body can walk a line instead of a staircase.

use super::{
    Field, Grid, Moves, Route, RouteCursor, Tile,
    flood::{Depth, Slope},
};

/// Straight runs of the route that one look follows.
const RUNS_AHEAD: usize = 3;
/// The longest leap in the hunt for the end of a run. Each is half the one before.
const LONGEST_LEAP: i32 = 32;
/// A waypoint with no bend beyond it is looked at afresh from this many tiles away.
const LOOK_AGAIN: u64 = 16;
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

/// All that a chaser asks of a [`Field`].
#[cfg_attr(not(feature = "plugin"), expect(dead_code))]
pub(crate) struct Guidance {
    /// `None` if a new wall blocks the route.
    pub waypoint: Option<Waypoint>,
    pub settled: bool,
    pub cut_off: bool,
}

impl Field {
    /// A tile to head straight for from `tile`, in constant time. The line to it starts along a
    /// cheapest route; ask again on each new tile. `None` if the route is missing or blocked.
    pub fn waypoint(&self, grid: &Grid, tile: Tile) -> Option<Waypoint> {
        self.guide(grid, tile, (tile, tile.into()))?.waypoint
    }

    /// Like [`waypoint`](Self::waypoint), but quicker if an earlier one still serves. `last` is
    /// where the chaser stood then, and that waypoint.
    #[inline]
    pub(crate) fn guide(
        &self,
        grid: &Grid,
        tile: Tile,
        last: (Tile, Waypoint),
    ) -> Option<Guidance> {
        let (slope, depth, age) = self.slope(grid, tile)?;
        let look = Look { grid, moves: self.moves(), slope, tile, depth };
        Some(Guidance {
            waypoint: look.waypoint(last),
            settled: age == 0,
            cut_off: depth.spring() > 1,
        })
    }
}

/// A look down a slope from one tile.
#[derive(Clone, Copy)]
struct Look<'a> {
    grid: &'a Grid,
    moves: Moves,
    slope: Slope<'a>,
    tile: Tile,
    depth: Depth,
}

impl Look<'_> {
    #[inline]
    fn waypoint(self, (from, last): (Tile, Waypoint)) -> Option<Waypoint> {
        let Self { grid, moves, slope, tile, depth } = self;
        if depth.cost() == 0 {
            return Some(tile.into());
        }
        // A new look would only see further if this is a new tile and the last saw no bend.
        let lasting =
            from == tile || last.bend != 0 || tile.distance_squared(last.tile) > LOOK_AGAIN.pow(2);
        let in_reach = || match tile.distance_squared(last.tile) {
            ..=2 => {
                from == tile
                    && grid.allows(moves, tile, last.tile)
                    && grid.get(tile) == grid.get(last.tile)
            }
            _ => moves != Moves::Four && self.sets_out_for(last.tile),
        };
        if lasting && in_reach() && self.is_direct(last.tile) {
            return Some(last);
        }

        let mut heading = slope.downhill(grid, moves, tile, depth)?;
        let next = heading.walk(tile, 1);
        if moves == Moves::Four {
            return Some(next.into());
        }
        let (mut far, mut bend) = (tile, 0);
        for _ in 0..RUNS_AHEAD {
            let further = heading.walk(far, 1);
            if !self.is_direct(further) {
                let turn =
                    (far.x - tile.x) * (further.y - far.y) - (far.y - tile.y) * (further.x - far.x);
                bend = turn.signum() as i8;
                break;
            }
            far = further;
            for halvings in 0..=LONGEST_LEAP.ilog2() {
                let further = heading.walk(far, LONGEST_LEAP >> halvings);
                far = if self.is_direct(further) { further } else { far };
            }
            match slope.downhill(grid, moves, far, slope.flood.depth(grid, far)) {
                Some(onward) => heading = onward,
                None => break,
            }
        }
        Some(Waypoint { tile: if self.sets_out_for(far) { far } else { next }, bend })
    }

    /// Whether `via` is as much nearer to the target as it would be with nothing in the way.
    #[inline(always)]
    fn is_direct(self, via: Tile) -> bool {
        let weight = u64::from(self.grid.get(self.tile).weight());
        self.slope.is_below(
            self.grid,
            via,
            self.depth,
            weight * self.moves.distance(self.tile, via),
        )
    }

    /// Whether the first two steps of the line to `far` are free, and part of a cheapest route.
    #[inline(always)]
    fn sets_out_for(self, far: Tile) -> bool {
        let (dx, dy) = (far.x - self.tile.x, far.y - self.tile.y);
        let length = dx.abs().max(dy.abs());
        // Rounded outwards, to cover all that the line could touch.
        let part = |delta: i32| delta.signum() * (1 + i32::from(4 * delta.abs() > 3 * length));
        let probe = self.tile.offset(part(dx), part(dy));
        let middle = self.tile.offset(dx.signum(), dy.signum());
        let is_free = || self.grid.is_plain(middle) || self.grid.is_even_between(self.tile, probe);
        length >= 2 && is_free() && self.is_direct(probe)
    }
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng, rngs::StdRng, seq::IndexedRandom};

    use super::*;
    use crate::nav::Ground::{Floor, Mud, Wall};

    #[test]
    fn a_next_step_that_is_kept_after_the_target_moves_is_still_a_cheapest_one() {
        let (mut rng, mut kept) = (StdRng::seed_from_u64(1), 0);
        for moves in Moves::ALL.into_iter().cycle().take(90) {
            let grounds = [Floor, Floor, Floor, Mud, Wall];
            let grid = Grid::new(20, 20, |_| *grounds.choose(&mut rng).unwrap()).unwrap();
            let open: Vec<_> = grid.tiles().filter(|&tile| grid.is_open(tile)).collect();
            let [before, after] = [(); 2].map(|()| {
                let (mut field, target) = (Field::new(moves), open[rng.random_range(..open.len())]);
                assert!(field.advance(&grid, target, &open, &mut { u32::MAX }));
                field
            });
            for &tile in &open {
                let last = before.waypoint(&grid, tile).unwrap();
                let now = after.guide(&grid, tile, (tile, last)).unwrap().waypoint.unwrap();
                if now == last && (1..=2).contains(&tile.distance_squared(now.tile)) {
                    let cost = |tile| after.cost(&grid, tile).unwrap().0;
                    let weight = f64::from(grid.get(tile).weight() + grid.get(now.tile).weight());
                    let step = moves.in_tiles(moves.distance(tile, now.tile)) * weight / 2.0;
                    assert!(grid.allows(moves, tile, now.tile));
                    assert!((cost(tile) - cost(now.tile) - step).abs() < 1e-6, "{moves}, {tile:?}");
                    kept += 1;
                }
            }
        }
        assert!(kept > 1000);
    }
}

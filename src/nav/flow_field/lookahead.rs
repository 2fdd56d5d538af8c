//! Path smoothing: looks along the field for a waypoint, so that a body walks a line and not a
//! staircase.

use super::Field;
use crate::nav::{
    Grid, Moves, Terrain, Tile,
    blocks::{RegionCost, Settled},
    direction::Direction,
    metric::Metric,
};

/// Straight runs of the route that one look follows.
const RUNS_AHEAD: usize = 3;
/// The longest leap in the galloping search for the end of a run.
const LONGEST_LEAP: i32 = 32;
/// A waypoint with no bend beyond it is looked at afresh from this many tiles away.
const LOOK_AGAIN: u64 = 16;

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

/// All that a chaser asks of a [`Field`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Guidance {
    /// `None` if a new wall blocks the route.
    pub waypoint: Option<Waypoint>,
    /// As [`Lead::cost`](super::Lead::cost).
    pub cost: f64,
    /// As [`Lead::settled`](super::Lead::settled).
    pub settled: bool,
    /// As [`Lead::cut_off`](super::Lead::cut_off).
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
    pub fn guide(&self, grid: &Grid, tile: Tile, last: (Tile, Waypoint)) -> Option<Guidance> {
        let terrain = grid.terrain(self.profile);
        let reading = self.read(terrain, tile)?;
        let (metric, weight) = (self.profile.metric(), terrain.weight(tile));
        let look =
            Look { terrain, metric, search: reading.search, tile, weight, cost: reading.cost };
        Some(Guidance {
            waypoint: look.waypoint(last),
            cost: metric.in_tiles(reading.cost.cost()),
            settled: reading.is_current,
            cut_off: reading.is_cut_off(),
        })
    }
}

/// A look along the route from one tile.
struct Look<'a> {
    terrain: Terrain<'a>,
    metric: Metric,
    search: Settled<'a>,
    tile: Tile,
    weight: u8,
    cost: RegionCost,
}

impl Look<'_> {
    #[inline]
    fn waypoint(&self, (from, last): (Tile, Waypoint)) -> Option<Waypoint> {
        let Self { terrain, ref search, tile, cost, .. } = *self;
        let moves = terrain.profile().moves();
        if search.ends_on(terrain, tile, cost) {
            return Some(tile.into());
        }
        // A new look would only see further if this is a new tile and the last saw no bend.
        let lasting =
            from == tile || last.bend != 0 || tile.distance_squared(last.tile) > LOOK_AGAIN.pow(2);
        let in_reach = || match tile.distance_squared(last.tile) {
            ..=2 => {
                from == tile
                    && terrain.allows(tile, last.tile)
                    && terrain.weight(last.tile) == self.weight
            }
            _ => moves != Moves::Four && self.sets_out_for(last.tile),
        };
        if lasting && in_reach() && self.is_direct(last.tile) {
            return Some(last);
        }

        let mut heading = search.first_step(terrain, tile, cost)?;
        let next = heading.walk(tile, 1);
        if moves == Moves::Four {
            return Some(next.into());
        }
        let (mut far, mut bend) = (tile, 0);
        for run in 1..=RUNS_AHEAD {
            let further = heading.walk(far, 1);
            if !self.is_direct(further) {
                let turn =
                    (far.x - tile.x) * (further.y - far.y) - (far.y - tile.y) * (further.x - far.x);
                bend = turn.signum() as i8;
                break;
            }
            far = self.end_of_run(further, heading);
            let onward = || search.first_step(terrain, far, search.best_known(terrain, far));
            let Some(onward) = (run < RUNS_AHEAD).then(onward).flatten() else { break };
            heading = onward;
        }
        Some(Waypoint { tile: if self.sets_out_for(far) { far } else { next }, bend })
    }

    /// The last direct tile from `far` on. Most runs are short, so the leaps grow before they shrink.
    #[inline(always)]
    fn end_of_run(&self, mut far: Tile, heading: Direction) -> Tile {
        let mut leap = 1;
        while leap <= LONGEST_LEAP && self.is_direct(heading.walk(far, leap)) {
            far = heading.walk(far, leap);
            leap *= 2;
        }
        while (2..=LONGEST_LEAP).contains(&leap) {
            leap /= 2;
            let further = heading.walk(far, leap);
            far = if self.is_direct(further) { further } else { far };
        }
        far
    }

    /// Whether `via` is as much nearer to the goal as it would be with nothing in the way.
    #[inline(always)]
    fn is_direct(&self, via: Tile) -> bool {
        let drop = u64::from(self.weight) * self.metric.distance(self.tile, via);
        self.search.is_below(self.terrain, via, self.cost, drop)
    }

    /// Whether the first two steps of the line to `far` are free, and part of a cheapest route.
    #[inline(always)]
    fn sets_out_for(&self, far: Tile) -> bool {
        let (dx, dy) = (far.x - self.tile.x, far.y - self.tile.y);
        let length = dx.abs().max(dy.abs());
        // Rounded outwards, to cover all that the line could touch.
        let part = |delta: i32| delta.signum() * (1 + i32::from(4 * delta.abs() > 3 * length));
        let probe = self.tile.offset(part(dx), part(dy));
        let middle = self.tile.offset(dx.signum(), dy.signum());
        let is_free =
            || self.terrain.is_plain(middle) || self.terrain.is_even_between(self.tile, probe);
        length >= 2 && is_free() && self.is_direct(probe)
    }
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng, rngs::StdRng, seq::IndexedRandom};

    use super::*;
    use crate::nav::Ground;

    #[test]
    fn a_next_step_that_is_kept_after_the_target_moves_is_still_a_cheapest_one() {
        let (mut rng, mut kept) = (StdRng::seed_from_u64(1), 0);
        for moves in Moves::ALL.into_iter().cycle().take(90) {
            let grounds = [Ground::Floor, Ground::Floor, Ground::Floor, Ground::Mud, Ground::Wall];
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
                    let cost = |tile| after.entry(&grid, tile).unwrap().cost;
                    let weight = f64::from(grid.get(tile).weight() + grid.get(now.tile).weight());
                    let metric = Metric::fine(moves);
                    let step = metric.in_tiles(metric.distance(tile, now.tile)) * weight / 2.0;
                    assert!(grid.terrain(moves).allows(tile, now.tile));
                    assert!((cost(tile) - cost(now.tile) - step).abs() < 1e-6, "{moves}, {tile:?}");
                    kept += 1;
                }
            }
        }
        assert!(kept > 1000);
    }
}

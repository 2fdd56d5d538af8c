//! A sharper heuristic, from the true distances to a few far-flung tiles.
//!
//! If `a` is 90 from a landmark and `b` is 30, then `a` is at least 60 from `b`, whatever walls
//! lie between.

use super::{
    Grid, Moves, Tile,
    moves::Units,
    search::{Flood, Search},
};

/// Eight 16-bit distances fill one SIMD register.
const MOST: usize = 8;
/// No further landmark is added once the floods have expanded this many tiles for each tile of
/// the grid. It bounds the preparation of cluttered maps.
const EXPANSIONS_PER_TILE: u64 = 2;
/// Open tiles tried in the hunt for the main region.
const SEEDS: usize = 8;

/// One tile's rounded-down distance to each landmark. All zero outside the landmarks' region.
pub(super) type Distances = [u16; MOST];

#[derive(Clone)]
pub(super) struct Landmarks {
    distances: Vec<Distances>,
    /// A stored distance counts in 2^shift units.
    shift: u32,
    /// What rounding can add to a difference of two stored distances.
    slack: u16,
}

impl Landmarks {
    /// Places each landmark as far as it can be from those before it. `None` if all is wall.
    pub fn new(grid: &Grid, moves: Moves, search: &mut Search) -> Option<Self> {
        let allowance = search.expanded() + EXPANSIONS_PER_TILE * grid.sites().len() as u64;
        let (mut landmark, radius) = flood_main_region(grid, moves, search)?;
        // No two tiles of the region are further apart than twice its radius.
        let shift = (2 * radius).max(1).ilog2().saturating_sub(u16::BITS - 1);
        let exact = moves != Moves::Eight && 1 << shift <= moves.straight();
        let mut distances = vec![[0; MOST]; grid.sites().len()];
        let mut to_nearest = vec![u16::MAX; distances.len()];

        for number in 0..MOST {
            flood(grid, moves, search, landmark);
            let mut loneliest = (0, grid.index(landmark));
            let rows = distances.iter_mut().zip(&mut to_nearest);
            for (index, (label, (row, nearest))) in search.labels().zip(rows).enumerate() {
                if label.epoch() == search.epoch() {
                    row[number] = (label.cost() >> shift) as u16;
                    *nearest = row[number].min(*nearest);
                    if *nearest > loneliest.0 {
                        loneliest = (*nearest, index);
                    }
                }
            }
            landmark = grid.tile(loneliest.1);
            if search.expanded() > allowance {
                break;
            }
        }
        Some(Self { distances, shift, slack: u16::from(!exact) })
    }

    #[inline]
    pub fn of(&self, index: usize) -> &Distances {
        &self.distances[index]
    }

    /// A cost that no route between two tiles can beat.
    #[inline(always)]
    pub fn bound(&self, a: &Distances, b: &Distances) -> Units {
        let mut widest = 0;
        for number in 0..MOST {
            widest = widest.max(a[number].abs_diff(b[number]));
        }
        Units::from(widest.saturating_sub(self.slack)) << self.shift
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&*self.distances)
    }
}

fn flood(grid: &Grid, moves: Moves, search: &mut Search, from: Tile) {
    let mut steps = u32::MAX;
    if let Some(epoch) = search.begin(grid, &mut steps) {
        search.seed(grid, from, epoch);
        search.advance(grid, moves, &mut Flood, &mut steps);
    }
}

/// Floods the largest region that a few tries find. Returns its furthest tile, and the cost to it.
fn flood_main_region(grid: &Grid, moves: Moves, search: &mut Search) -> Option<(Tile, Units)> {
    let open = || grid.sites().iter().enumerate().filter(|(_, site)| site.weight() != 0);
    let open_tiles = open().count();
    let mut largest = (0, None);
    for (seed, _) in open().step_by(open_tiles.div_ceil(SEEDS).max(1)) {
        flood(grid, moves, search, grid.tile(seed));
        let (mut size, mut furthest) = (0, (0, seed));
        for (index, label) in search.labels().enumerate() {
            if label.epoch() == search.epoch() {
                size += 1;
                furthest = furthest.max((label.cost(), index));
            }
        }
        largest = largest.max((size, Some((grid.tile(furthest.1), furthest.0))));
        if 2 * size >= open_tiles {
            break;
        }
    }
    largest.1
}

//! The landmark (ALT) heuristic, from the true distances to a few far-flung tiles.
//!
//! If `a` is 90 from a landmark and `b` is 30, then `a` is at least 60 from `b`, whatever walls
//! lie between.

use crate::nav::{
    Grid, Moves, Tile,
    blocks::BlockSearch,
    grid::{PITCH, SIDE, Spot},
    metric::{Metric, Units},
};

/// Eight 16-bit distances fill one SIMD register.
const MOST: usize = 8;
/// Open tiles tried in the hunt for the main region.
const SEEDS: usize = 16;

/// One tile's rounded-down distance to each landmark. All zero outside the landmarks' region.
pub type Distances = [u16; MOST];

#[derive(Clone)]
pub struct Landmarks {
    distances: Vec<Distances>,
    /// A stored distance counts in 2^shift units.
    shift: u32,
    /// What rounding can add to a difference of two stored distances.
    slack: u16,
}

impl Landmarks {
    /// Places each landmark as far as it can be from those before it. `None` if all is wall.
    pub fn new(grid: &Grid, moves: Moves) -> Option<Self> {
        let mut search = BlockSearch::default();
        let (mut landmark, radius) = find_main_region(grid, moves, &mut search)?;
        // No two tiles of the region are further apart than twice its radius.
        let shift = (2 * radius).max(1).ilog2().saturating_sub(u16::BITS - 1);
        let exact = moves != Moves::Eight && 1 << shift <= Metric::fine(moves).straight;

        let mut distances = vec![[0; MOST]; grid.neighbourhoods().len()];
        let mut table = vec![[0; SIDE * SIDE]; grid.blocks().all().len()];
        let mut to_nearest = vec![u16::MAX; table.as_flattened().len()];
        for number in 0..MOST {
            search.fill(grid.terrain(moves), landmark);
            search.tabulate(shift, &mut table);
            landmark =
                furthest_from_all(grid, &mut to_nearest, table.as_flattened()).unwrap_or(landmark);
            copy_table(grid, &table, number, &mut distances);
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

/// Copies the `table` of the landmark with this `number` from blocks into the grid's own order.
fn copy_table(grid: &Grid, table: &[[u16; SIDE * SIDE]], number: usize, to: &mut [Distances]) {
    // The first block of a row begins just off the grid, and the last ends in the row's padding.
    let length = (grid.width() as usize + 1).next_multiple_of(PITCH);
    for first in (0..grid.height()).map(|y| Tile::new(0, y as i32)) {
        let Spot { block, row, .. } = grid.blocks().spot(first);
        let (pieces, _) = to[grid.index(first) - 1..][..length].as_chunks_mut::<PITCH>();
        for (piece, costs) in pieces.iter_mut().zip(&table[block..]) {
            for (distances, &cost) in piece.iter_mut().zip(&costs[row * SIDE..][..PITCH]) {
                distances[number] = cost;
            }
        }
    }
}

/// Takes a new landmark's `table` into `to_nearest`, and finds the tile furthest from them all.
fn furthest_from_all(grid: &Grid, to_nearest: &mut [u16], table: &[u16]) -> Option<Tile> {
    let mut furthest = 0;
    for (nearest, &distance) in to_nearest.iter_mut().zip(table) {
        *nearest = distance.min(*nearest);
        furthest = furthest.max(*nearest);
    }
    let (blocks, _) = to_nearest.as_chunks::<{ SIDE * SIDE }>();
    let block = blocks.iter().position(|block| furthest > 0 && block.contains(&furthest))?;
    let place = blocks[block].iter().position(|&nearest| nearest == furthest)? as i32;
    Some(grid.blocks().corner(block).offset(place % SIDE as i32, place / SIDE as i32))
}

/// Finds the region that holds most of a few open tiles. Returns a tile at its far end, and a cost
/// within which all of it lies from one of those tiles.
fn find_main_region(grid: &Grid, moves: Moves, search: &mut BlockSearch) -> Option<(Tile, Units)> {
    let open =
        || grid.neighbourhoods().iter().enumerate().filter(|(_, around)| around.weight() != 0);
    let spacing = open().count().div_ceil(SEEDS).max(1);
    let mut seeds: Vec<_> = open().step_by(spacing).map(|(index, _)| grid.tile(index)).collect();
    let mut main = (0, None);
    while seeds.len() > main.0 {
        search.fill(grid.terrain(moves), seeds[0]);
        let held = seeds.extract_if(.., |&mut seed| search.cost(grid, seed).region() == 1).count();
        main = main.max((held, search.far_end(grid)));
    }
    main.1
}

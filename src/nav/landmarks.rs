//! A sharper heuristic, from the true distances to a few far-flung tiles.
//!
//! If `a` is 90 from a landmark and `b` is 30, then `a` is at least 60 from `b`, whatever walls
//! lie between.

use std::array;

use super::{
    Grid, Moves, Tile,
    flood::Flood,
    moves::Units,
    patch::{SIDE, Spot},
};

/// Eight 16-bit distances fill one SIMD register.
const MOST: usize = 8;
/// Open tiles tried in the hunt for the main region.
const SEEDS: usize = 16;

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
    pub fn new(grid: &Grid, moves: Moves) -> Option<Self> {
        let mut flood = Flood::default();
        let (mut landmark, radius) = find_main_region(grid, moves, &mut flood)?;
        // No two tiles of the region are further apart than twice its radius.
        let shift = (2 * radius).max(1).ilog2().saturating_sub(u16::BITS - 1);
        let exact = moves != Moves::Eight && 1 << shift <= moves.straight();

        let mut to_nearest = vec![u16::MAX; grid.patches().all().len() * SIDE * SIDE];
        let charts: [_; MOST] = array::from_fn(|_| {
            flood.fill(grid, moves, landmark);
            let chart = flood.chart(shift).into_flattened();
            landmark = loneliest(grid, &mut to_nearest, &chart).unwrap_or(landmark);
            chart
        });
        let mut distances = vec![[0; MOST]; grid.sites().len()];
        grid.tiles().for_each(|tile| {
            let Spot { patch, column, row } = grid.patches().spot(tile);
            let place = (patch * SIDE + row) * SIDE + column;
            distances[grid.index(tile)] = array::from_fn(|number| charts[number][place]);
        });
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

/// Takes a new landmark's `chart` into `to_nearest`, and finds the tile furthest from them all.
fn loneliest(grid: &Grid, to_nearest: &mut [u16], chart: &[u16]) -> Option<Tile> {
    let mut furthest = 0;
    for (nearest, &distance) in to_nearest.iter_mut().zip(chart) {
        *nearest = distance.min(*nearest);
        furthest = furthest.max(*nearest);
    }
    let (patches, _) = to_nearest.as_chunks::<{ SIDE * SIDE }>();
    let patch = patches.iter().position(|patch| furthest > 0 && patch.contains(&furthest))?;
    let place = patches[patch].iter().position(|&nearest| nearest == furthest)? as i32;
    Some(grid.patches().corner(patch).offset(place % SIDE as i32, place / SIDE as i32))
}

/// Finds the region that holds most of a few open tiles. Returns a tile at its far end, and a cost
/// within which all of it lies from one of those tiles.
fn find_main_region(grid: &Grid, moves: Moves, flood: &mut Flood) -> Option<(Tile, Units)> {
    let open = || grid.sites().iter().enumerate().filter(|(_, site)| site.weight() != 0);
    let spacing = open().count().div_ceil(SEEDS).max(1);
    let mut seeds: Vec<_> = open().step_by(spacing).map(|(index, _)| grid.tile(index)).collect();
    let mut main = (0, None);
    while seeds.len() > main.0 {
        flood.fill(grid, moves, seeds[0]);
        let held = seeds.extract_if(.., |&mut seed| flood.depth(grid, seed).spring() == 1).count();
        main = main.max((held, flood.far_end(grid)));
    }
    main.1
}

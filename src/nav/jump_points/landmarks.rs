//! The landmark (ALT) heuristic, from the true distances to a few far-flung tiles.
//!
//! If `a` is 90 from a landmark and `b` is 30, then `a` is at least 60 from `b`, whatever walls
//! lie between. That stays true while costs only rise.

use std::array;

use fearless_simd::{Level, dispatch};

use crate::nav::{
    Grid, Moves, Tile,
    blocks::BlockSearch,
    grid::{Blocks, PITCH, SIDE, Spot},
    metric::{Metric, Units},
};

/// Eight 16-bit distances fill one SIMD register.
const COUNT: usize = 8;
/// Open tiles tried in the hunt for the main region.
const SEEDS: usize = 16;
/// Pages, or blocks of the table, gone through in one step.
const PER_STEP: usize = 4;
/// The tiles of a block, but for its last row, which the next block has.
const TILES: usize = PITCH * SIDE;

/// One tile's rounded-down distance to each landmark. All zero outside the landmarks' region.
pub type Distances = [u16; COUNT];

#[derive(Clone, Default)]
pub struct Landmarks {
    /// For each block, the distances of each tile. Until the table is finished, a block holds each
    /// landmark's rows in turn instead, so that a page is written in one go.
    table: Vec<[Distances; TILES]>,
    /// A stored distance counts in 2^shift units.
    shift: u32,
    /// What rounding can add to a difference of two stored distances.
    slack: u16,
}

impl Landmarks {
    /// All zero while there are no landmarks.
    #[inline]
    pub fn of(&self, grid: &Grid, tile: Tile) -> &Distances {
        let Spot { block, column, row } = grid.blocks().spot(tile);
        self.table.get(block).map_or(&[0; COUNT], |block| &block[row * SIDE + column])
    }

    /// A cost that no route between two tiles can beat.
    #[inline(always)]
    pub fn bound(&self, a: &Distances, b: &Distances) -> Units {
        let mut widest = 0;
        for number in 0..COUNT {
            widest = widest.max(a[number].abs_diff(b[number]));
        }
        Units::from(widest.saturating_sub(self.slack)) << self.shift
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&*self.table)
    }
}

#[derive(Clone, Copy)]
enum Stage {
    /// Searching from the first seed, to see how many of the others share its region.
    FindingRegion,
    /// Taking the table's memory.
    Allocating,
    /// Searching from the latest landmark.
    Searching,
    /// Copying that search into the table, from this page on.
    Tabulating(usize),
    /// Looking for the tile furthest from all landmarks, from this block on.
    Choosing(usize),
    Transposing(usize),
}

/// Makes [`Landmarks`] in counted steps, placing each as far as it can be from those before it.
#[derive(Clone)]
pub struct LandmarkBuilder {
    landmarks: Landmarks,
    moves: Moves,
    stage: Stage,
    search: BlockSearch,
    /// The seeds whose region is not known, and the most that any one region has held.
    seeds: Vec<Tile>,
    most_seeds: usize,
    placed: usize,
    /// For each block, each tile's distance to the nearest landmark so far.
    nearest: Vec<[u16; TILES]>,
    /// Where the next landmark would go, and its distance from the others.
    next: (u16, Tile),
}

impl LandmarkBuilder {
    /// `None` if all is wall.
    pub fn new(grid: &Grid, moves: Moves) -> Option<Self> {
        let (terrain, last) = (grid.terrain(moves), grid.area().max);
        let across = SEEDS.isqrt() as i32;
        let spread = |n: i32, last: i32| (2 * n + 1) * last / (2 * across);
        let lattice = (0..SEEDS as i32)
            .map(|n| Tile::new(spread(n % across, last.x), spread(n / across, last.y)));
        let seeds: Vec<_> = lattice.filter_map(|tile| terrain.nearest_open(tile)).collect();
        let first = *seeds.first()?;
        let mut builder = Self {
            landmarks: Landmarks::default(),
            moves,
            stage: Stage::FindingRegion,
            search: BlockSearch::default(),
            seeds,
            most_seeds: 0,
            placed: 0,
            nearest: Vec::new(),
            next: (0, first),
        };
        builder.search_from(grid, first);
        Some(builder)
    }

    /// Works on the ground in `blocks`, which must be the same in every call and nowhere dearer than
    /// that of `grid`, until the landmarks are ready or `steps` is spent.
    pub fn advance(&mut self, grid: &Grid, blocks: &Blocks, steps: &mut u32) -> Option<Landmarks> {
        loop {
            *steps = steps.checked_sub(1)?;
            let length = self.landmarks.table.len();
            self.stage = match self.stage {
                Stage::FindingRegion | Stage::Searching => {
                    // The search counts its own steps.
                    *steps += 1;
                    self.search.exhaust(grid.terrain(self.moves), blocks, steps).then_some(())?;
                    match self.stage {
                        Stage::FindingRegion => self.weigh_region(grid),
                        _ => Stage::Tabulating(0),
                    }
                }
                Stage::Tabulating(first) if first < self.search.pages() => {
                    self.tabulate(first);
                    Stage::Tabulating(first + PER_STEP)
                }
                Stage::Tabulating(_) => {
                    self.placed += 1;
                    self.next.0 = 0;
                    if self.placed == COUNT { Stage::Transposing(0) } else { Stage::Choosing(0) }
                }
                Stage::Choosing(first) if first < length => {
                    (first..length.min(first + PER_STEP))
                        .for_each(|block| self.consider(blocks, block));
                    Stage::Choosing(first + PER_STEP)
                }
                Stage::Allocating if length < blocks.all().len() => {
                    self.landmarks.table.push([[0; COUNT]; TILES]);
                    self.nearest.push([u16::MAX; TILES]);
                    Stage::Allocating
                }
                Stage::Allocating | Stage::Choosing(_) => {
                    self.search_from(grid, self.next.1);
                    Stage::Searching
                }
                Stage::Transposing(first) if first < length => {
                    self.landmarks.table[first..].iter_mut().take(PER_STEP).for_each(transpose);
                    Stage::Transposing(first + PER_STEP)
                }
                Stage::Transposing(_) => return Some(std::mem::take(&mut self.landmarks)),
            };
        }
    }

    fn search_from(&mut self, grid: &Grid, tile: Tile) {
        self.search.clear(grid);
        self.search.begin(grid, [tile], 1);
    }

    /// Notes the region just searched if it holds the most seeds so far, and begins the next search.
    fn weigh_region(&mut self, grid: &Grid) -> Stage {
        let search = &self.search;
        let held = self.seeds.extract_if(.., |seed| search.cost(grid, *seed).region() == 1).count();
        if let Some((far_end, radius)) = search.far_end(grid).filter(|_| held > self.most_seeds) {
            self.most_seeds = held;
            self.next.1 = far_end;
            // No two tiles of the region are further apart than twice its radius.
            self.landmarks.shift = (2 * radius).max(1).ilog2().saturating_sub(u16::BITS - 1);
        }
        if self.seeds.len() > self.most_seeds {
            self.search_from(grid, self.seeds[0]);
            return Stage::FindingRegion;
        }
        let unit = 1 << self.landmarks.shift;
        let exact = self.moves != Moves::Eight && unit <= Metric::fine(self.moves).straight;
        self.landmarks.slack = u16::from(!exact);
        self.landmarks.table = Vec::with_capacity(grid.blocks().all().len());
        self.nearest = Vec::with_capacity(grid.blocks().all().len());
        Stage::Allocating
    }

    fn tabulate(&mut self, first: usize) {
        let Landmarks { table, shift, .. } = &mut self.landmarks;
        dispatch!(Level::new(), _ => for page in self.search.pages_from(first).take(PER_STEP) {
            let rows = &mut table[page.block as usize][self.placed * PITCH..][..PITCH];
            page.tabulate(*shift, rows.as_flattened_mut());
        });
    }

    /// Takes in the latest landmark's distances over `block`, and notes its furthest tile.
    fn consider(&mut self, blocks: &Blocks, block: usize) {
        let latest = &self.landmarks.table[block][(self.placed - 1) * PITCH..][..PITCH];
        let mut is_further = false;
        for (nearest, &distance) in self.nearest[block].iter_mut().zip(latest.as_flattened()) {
            *nearest = distance.min(*nearest);
            is_further |= *nearest > self.next.0;
        }
        if is_further {
            let tiles = self.nearest[block].into_iter().zip(blocks.area(block).tiles());
            self.next = tiles.fold(self.next, Ord::max);
        }
    }
}

/// From each landmark's rows in turn to each tile's distances.
fn transpose(block: &mut [Distances; TILES]) {
    let by_landmark = *block;
    for (row, tiles) in block.as_chunks_mut::<SIDE>().0.iter_mut().enumerate() {
        let rows: [_; COUNT] = array::from_fn(|number| by_landmark[number * PITCH + row]);
        *tiles = array::from_fn(|column| rows.map(|row| row[column]));
    }
}

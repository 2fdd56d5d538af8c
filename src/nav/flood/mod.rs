//! Dijkstra's search, with [patches](super::patch) for nodes: the cost of every tile, nearest first.
//!
//! Picture water welling up from a spring. Each expansion lets it [settle](water) over one patch,
//! and writes the result down as a new [`Sheet`]. A sheet holds 27 steps' worth of costs, so a patch
//! that the flood comes back to keeps a short pile of them. No directions are stored: the way to
//! the spring is [downhill](Slope) in cost.

mod aim;
mod pile;
mod pour;
mod queue;
mod sheet;
mod slope;
mod stream;
mod tilt;
mod water;

use fearless_simd::{Level, dispatch};

use self::{
    aim::{Aim, Outwards},
    pile::Piles,
    pour::Pour,
    queue::{Node, Queue},
    sheet::{DRY, Sheet},
};
pub(super) use self::{slope::Slope, stream::Stream};
use super::{
    Grid, Moves, Tile,
    moves::Units,
    patch::{SIDE, Spot},
    search::{Open, advance},
};

/// The costs from one spring take up this many bits. The longest route, a 4096² corridor of mud,
/// needs just over 36.
const COST_BITS: u32 = 37;

/// What a flood has found for one tile: the number of its spring, from 1, then the cost to it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Depth(Units);

impl Depth {
    pub const UNLIMITED: Self = Self(Units::MAX);

    /// The depth at `cost` from the first spring.
    pub const fn of(cost: Units) -> Self {
        Self((1 << COST_BITS) + cost)
    }

    /// The greatest depth that counts from the spring with this number.
    #[inline]
    pub fn end_of(spring: u64) -> Self {
        Self(((spring + 1) << COST_BITS) - 1)
    }

    #[inline]
    pub fn cost(self) -> Units {
        self.0 % (1 << COST_BITS)
    }

    #[inline]
    pub fn spring(self) -> u64 {
        self.0 >> COST_BITS
    }
}

/// The state of one flood, which can pause after any step. Its memory serves the next flood.
#[derive(Clone, Default)]
pub(super) struct Flood {
    piles: Piles,
    queue: Queue,
    open: Open<Node>,
    /// A spring whose patch is yet to be expanded.
    spring: Option<Spot>,
}

impl Flood {
    /// Forgets the last flood, in constant time.
    pub fn drain(&mut self, grid: &Grid) {
        let patches = grid.patches().all().len();
        if self.piles.patches() != patches {
            (self.piles, self.queue) = (Piles::new(patches), Queue::new(patches));
        }
        self.piles.clear();
        self.open.restart();
    }

    /// Drains the flood, and makes the system hand over the memory for a whole one now.
    pub fn claim_memory(&mut self, grid: &Grid) {
        self.drain(grid);
        self.piles.claim_memory();
    }

    /// Opens a spring on the open `tile`, in a flood that is drained or has run out. Springs are
    /// numbered from 1, and each must be in a region that those before it did not reach.
    pub fn open_spring(&mut self, grid: &Grid, tile: Tile, number: u64) {
        let spot = *self.spring.insert(grid.patches().spot(tile));
        self.open.restart();
        self.queue.restart();
        self.queue.wake(spot.patch, number << COST_BITS, &mut self.open);
    }

    /// Expands patches until the flood is settled down to `limit` or has run out (`true`), or until
    /// `steps` is spent (`false`). What lies beyond `limit` is given up, and is not to be read.
    pub fn advance(&mut self, grid: &Grid, moves: Moves, limit: Depth, steps: &mut u32) -> bool {
        self.pour(grid, moves, Outwards(limit.0), steps)
    }

    fn pour(&mut self, grid: &Grid, moves: Moves, aim: impl Aim, steps: &mut u32) -> bool {
        let (Self { piles, queue, open, spring }, patches) = (self, grid.patches());
        dispatch!(Level::new(), simd => {
            advance(&mut Pour { simd, moves, patches, piles, queue, spring, aim }, open, steps)
        })
    }

    /// Floods all that `tile` can reach, in one go.
    pub fn fill(&mut self, grid: &Grid, moves: Moves, tile: Tile) {
        self.drain(grid);
        self.open_spring(grid, tile, 1);
        self.advance(grid, moves, Depth::UNLIMITED, &mut { u32::MAX });
    }

    /// The depth down to which the flood is final. [`Depth::UNLIMITED`] once it has run out.
    #[inline]
    pub fn settled(&self) -> Depth {
        Depth(self.open.floor())
    }

    /// The part of the flood that is final, and no deeper than `limit`.
    #[inline]
    pub fn slope(&self, limit: Depth) -> Slope<'_> {
        Slope { flood: self, settled: self.settled().min(limit) }
    }

    /// The best depth so far for `tile`, or `Depth::UNLIMITED` if the flood has not reached it.
    #[inline(always)]
    pub fn depth(&self, grid: &Grid, tile: Tile) -> Depth {
        if grid.contains(tile) {
            Depth(self.piles.cost(grid.patches().spot(tile)))
        } else {
            Depth::UNLIMITED
        }
    }

    /// The number of expansions since the flood was drained.
    pub fn len(&self) -> usize {
        self.piles.sheets().len()
    }

    /// Takes back the latest expansion of a flood that has run out, and lists the tiles it reached.
    pub fn ebb(&mut self, grid: &Grid) -> impl Iterator<Item = Tile> + use<> {
        let tiles = self.piles.pop().map(|sheet| sheet.costs(grid.patches()));
        tiles.into_iter().flatten().map(|(tile, _)| tile)
    }

    /// Writes the cost of each tile that the only spring has reached into `chart`, patch by patch,
    /// in 2^`shift` units rounded down, which must fit in 16 bits.
    pub fn chart(&self, shift: u32, chart: &mut [[u16; SIDE * SIDE]]) {
        dispatch!(Level::new(), _ => for sheet in self.piles.sheets() {
            sheet.chart(Depth::of(0).0, shift, &mut chart[sheet.patch as usize]);
        });
    }

    /// A tile that the flood reached late, and a cost that none of the only spring's is above.
    pub fn far_end(&self, grid: &Grid) -> Option<(Tile, Units)> {
        let sheet = self.piles.sheets().last()?;
        let (tile, _) = sheet.costs(grid.patches()).max_by_key(|&(_, cost)| cost)?;
        Some((tile, Depth(sheet.cost(DRY)).cost()))
    }

    /// The tiles that have been reached and are not yet settled.
    pub fn frontier(&self, grid: &Grid) -> impl Iterator<Item = Tile> {
        let (Depth(settled), patches) = (self.settled(), grid.patches());
        let recent = self.piles.sheets().iter().rev().take_while(move |s| s.cost(DRY) > settled);
        let is_top = |sheet: &&Sheet| std::ptr::eq(*sheet, self.piles.top(sheet.patch as usize));
        recent.filter(is_top).flat_map(move |sheet| {
            // A tile on a rim is listed by one of its patches.
            let is_own =
                |tile| grid.contains(tile) && patches.spot(tile).patch == sheet.patch as usize;
            let is_open = move |&(tile, cost): &(Tile, Units)| cost > settled && is_own(tile);
            sheet.costs(patches).filter(is_open).map(|(tile, _)| tile)
        })
    }

    pub fn bytes(&self) -> usize {
        self.piles.bytes() + self.queue.bytes() + self.open.bytes()
    }

    /// Patches expanded over the life of this value.
    pub fn expanded(&self) -> u64 {
        self.open.expanded
    }
}

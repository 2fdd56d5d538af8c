//! The grid cut into blocks of 8×8 tiles, the nodes of a [block search](crate::nav::blocks).
//!
//! Neighbouring blocks share the row or column between them, their *border*. So every step, with
//! the corners that it passes, lies wholly inside some block.

use std::array;

use super::quadtree::Quadtree;
use crate::nav::{Area, Ground, Tile, ground::Kinds};

/// The tiles along one side of a block.
pub const SIDE: usize = 8;
/// The tiles from one block to the next.
pub const PITCH: usize = SIDE - 1;

/// One block's ground, in one cache line. Line `n` is row `n`, then column `n`. Each of the two
/// arrays holds four lines, one in each nibble.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct Block(pub [[u16; 2 * SIDE]; 2]);

impl Block {
    fn new(rows: &[[u8; SIDE]; SIDE]) -> Self {
        let at = |line: usize, place: usize| match place {
            ..SIDE => rows[line][place],
            _ => rows[place - SIDE][line],
        };
        let pack = |half: usize, place| {
            (0..4).fold(0, |packed, n| packed | u16::from(at(4 * half + n, place)) << (4 * n))
        };
        Self(array::from_fn(|half| array::from_fn(|place| pack(half, place))))
    }

    #[inline]
    fn set(&mut self, column: usize, row: usize, ground: Ground) {
        for (line, place) in [(row, column), (column, SIDE + row)] {
            let (packed, shift) = (&mut self.0[line / 4][place], 4 * (line % 4));
            *packed = *packed & !(0xF << shift) | u16::from(ground.number()) << shift;
        }
    }

    #[inline]
    fn holds(&self, ground: Ground) -> bool {
        // Subtracting one sets the top bit of a nibble that was zero.
        let zeros = |packed: u16| packed.wrapping_sub(0x1111) & !packed & 0x8888;
        let pattern = 0x1111 * u16::from(ground.number());
        self.0.as_flattened().iter().fold(0, |any, packed| any | zeros(packed ^ pattern)) != 0
    }
}

/// A tile's place in one block.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Spot {
    pub block: usize,
    pub column: usize,
    pub row: usize,
}

/// Every block, row by row. The outermost borders are off the grid, so no search crosses them, and
/// a spare row above and below gives every block four neighbours to read. All that is off the grid
/// counts as wall here.
#[derive(Clone, Default)]
pub struct Blocks {
    across: usize,
    blocks: Vec<Block>,
    kinds: Quadtree,
}

impl Blocks {
    /// Asks `row` for the numbers of eight kinds, from the tile given eastwards.
    pub fn new(width: u32, height: u32, row: impl Fn(Tile) -> [u8; SIDE]) -> Self {
        let (across, down) = (width as usize / PITCH + 1, height as usize / PITCH + 1);
        let mut all = Self { across, ..Self::default() };
        let mut blocks = vec![Block::new(&[[Ground::Wall.number(); _]; _]); across * (down + 2)];
        let mut kinds = vec![Ground::Wall.bit(); blocks.len()];
        for number in across..across * (down + 1) {
            let corner = all.corner(number);
            let rows = array::from_fn(|y| row(corner.offset(0, y as i32)));
            blocks[number] = Block::new(&rows);
            kinds[number] = rows.as_flattened().iter().fold(0, |kinds, kind| kinds | 1 << kind);
        }
        all.blocks = blocks;
        all.kinds = Quadtree::new(across, kinds);
        all
    }

    /// Copies up to `count` more blocks of `other`, and says whether that was all of them.
    pub fn copy_more(&mut self, other: &Self, count: usize) -> bool {
        let rest = &other.blocks[self.blocks.len()..];
        if self.blocks.is_empty() {
            self.across = other.across;
            self.kinds = other.kinds.clone();
            self.blocks.reserve_exact(rest.len());
        }
        self.blocks.extend(rest.iter().take(count));
        rest.len() <= count
    }

    /// What covers `tile`, which must be on the grid.
    pub fn get(&self, tile: Tile) -> Ground {
        let Spot { block, column, row } = self.spot(tile);
        Ground::new((self.blocks[block].0[row / 4][column] >> (4 * (row % 4))) as u8 & 0xF)
    }

    #[inline]
    pub fn all(&self) -> &[Block] {
        &self.blocks
    }

    /// The kinds of ground in each block.
    #[inline]
    pub fn kinds(&self) -> &[Kinds] {
        self.kinds.leaves()
    }

    /// The kinds of ground in any block.
    #[inline]
    pub fn all_kinds(&self) -> Kinds {
        self.kinds.root()
    }

    /// A few blocks that hold some of `kinds`, and are about the nearest such to `tile`.
    pub fn near_with(&self, tile: Tile, kinds: Kinds) -> impl Iterator<Item = Area> {
        let Spot { block, .. } = self.spot(tile);
        self.kinds.near_with(block, kinds).map(|block| self.area(block))
    }

    /// Where `tile`, which must be on the grid, lies in the last of the blocks that hold it.
    #[inline]
    pub fn spot(&self, tile: Tile) -> Spot {
        let (x, y, pitch) = (tile.x as u32 + 1, tile.y as u32 + 1, PITCH as u32);
        Spot {
            block: (y / pitch + 1) as usize * self.across + (x / pitch) as usize,
            column: (x % pitch) as usize,
            row: (y % pitch) as usize,
        }
    }

    /// The top left tile of `block`.
    #[inline]
    pub fn corner(&self, block: usize) -> Tile {
        let (block, across) = (block as u32, self.across as u32);
        let (column, row) = ((block % across) as i32, (block / across) as i32 - 1);
        Tile::new(column * PITCH as i32 - 1, row * PITCH as i32 - 1)
    }

    #[inline]
    pub fn area(&self, block: usize) -> Area {
        Area::from(self.corner(block)).extended(0, PITCH as i32)
    }

    /// The blocks that hold some of `area`, which must be on the grid.
    pub fn over(&self, area: Area) -> impl Iterator<Item = usize> + use<> {
        let span = |min: i32, max: i32| min as usize / PITCH..=(max as usize + 1) / PITCH;
        let (across, columns) = (self.across, span(area.min.x, area.max.x));
        span(area.min.y, area.max.y)
            .flat_map(move |row| columns.clone().map(move |column| (row + 1) * across + column))
    }

    /// The blocks to the north, west, south and east of `block`.
    #[inline]
    pub fn beside(&self, block: usize) -> [usize; 4] {
        [block - self.across, block - 1, block + self.across, block + 1]
    }

    /// Replaces `before` with `after` on `tile`, in each of the blocks that hold it.
    #[inline]
    pub fn set(&mut self, tile: Tile, before: Ground, after: Ground) {
        let Spot { block, column, row } = self.spot(tile);
        for up in 0..=usize::from(row == 0) {
            for left in 0..=usize::from(column == 0) {
                let number = block - up * self.across - left;
                let block = &mut self.blocks[number];
                block.set(column + left * PITCH, row + up * PITCH, after);
                let gone = if block.holds(before) { 0 } else { before.bit() };
                self.kinds.set(number, self.kinds()[number] & !gone | after.bit());
            }
        }
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&*self.blocks) + self.kinds.bytes()
    }
}

//! The ground under every tile, kept in the forms that searches read fastest. An edit updates them
//! all in constant time.

mod blocks;
mod edit_log;
mod jump_bits;
mod neighbourhood;
mod quadtree;
mod roughness;
mod successors;

use std::{array, fmt};

use prefetch_index::prefetch_index;

pub use self::{
    blocks::{Blocks, PITCH, SIDE, Spot},
    edit_log::{Edit, Revision},
    jump_bits::{BitOrder, JumpBits, WORD_RUN},
    neighbourhood::Neighbourhood,
};
use self::{edit_log::EditLog, roughness::Roughness};
use super::{
    Area, Ground, MAX_SIDE, NavError, Profile, Tile,
    direction::{Direction, Directions},
    ground::Kinds,
    profile::Nibbles,
};

/// Stands for the kind of a place off the grid, which no profile can enter. Its low nibble is wall.
const OUTSIDE: u8 = 0xF0 | Ground::Wall.number();
/// Stored rows below the grid, so that the largest body can be read anywhere in the last blocks.
const SPARE_ROWS: usize = SIDE + Profile::MAX_SIZE as usize;

/// A rectangle of tiles, each with a kind of [`Ground`]. Nothing can leave it.
#[derive(Clone)]
pub struct Grid {
    width: u32,
    height: u32,
    /// Places in one stored row, which has one off the grid before it and a block's worth after it.
    stride: usize,
    /// What a step in each direction adds to an index.
    steps: [isize; 8],
    /// The number of each tile's kind, or [`OUTSIDE`].
    kinds: Vec<u8>,
    /// All four bits for each kind that is on the grid.
    present: Nibbles,
    /// For the default profile. Any two kinds count as other ground, whatever they cost.
    neighbourhoods: Vec<Neighbourhood>,
    /// A bit for each [plain](Neighbourhood::is_plain) tile. These stay in the cache.
    plain: Vec<u8>,
    jump_bits: JumpBits,
    blocks: Blocks,
    roughness: Roughness,
    log: EditLog,
}

impl Grid {
    /// Makes a grid by asking `ground` about each tile, row by row.
    ///
    /// # Errors
    ///
    /// If a side is zero or longer than [`MAX_SIDE`].
    pub fn new(
        width: u32,
        height: u32,
        mut ground: impl FnMut(Tile) -> Ground,
    ) -> Result<Self, NavError> {
        if ![width, height].iter().all(|side| (1..=MAX_SIDE).contains(side)) {
            return Err(NavError::Size(width, height));
        }
        let (columns, rows) = (width as usize, height as usize);
        // An odd number of cache lines to a row of labels spreads a column over the whole cache.
        let stride = (columns + SIDE).next_multiple_of(8) | 8;
        let mut kinds = vec![OUTSIDE; stride * (1 + rows + SPARE_ROWS)];
        for (y, row) in kinds.chunks_mut(stride).skip(1).take(rows).enumerate() {
            for (x, kind) in row[1..=columns].iter_mut().enumerate() {
                *kind = ground(Tile::new(x as i32, y as i32)).number();
            }
        }
        let mut neighbourhoods = vec![Neighbourhood::CLOSED; stride * (rows + 2)];
        survey(&kinds, stride, &mut neighbourhoods[stride + 1..stride * (rows + 1) - 1]);

        let mut grid = Self {
            width,
            height,
            stride,
            steps: array::from_fn(|number| {
                let (dx, dy) = Direction::new(number as u8).offset();
                dy as isize * stride as isize + dx as isize
            }),
            kinds,
            present: 0,
            plain: neighbourhoods.as_chunks().0.iter().map(plain_bits).collect(),
            jump_bits: JumpBits::new(width as i32, height as i32),
            blocks: Blocks::default(),
            roughness: Roughness::of(&neighbourhoods),
            neighbourhoods,
            log: EditLog::new(),
        };
        grid.tiles().for_each(|tile| {
            let around = grid.neighbourhoods[grid.index(tile)];
            grid.jump_bits.update(tile, Neighbourhood::CLOSED, around);
        });
        grid.blocks = Blocks::new(width, height, |first| {
            let row = &grid.kinds[grid.index(first)..][..SIDE];
            array::from_fn(|x| row[x] & 0xF)
        });
        grid.present = nibbles(grid.blocks.all_kinds());
        Ok(grid)
    }

    /// The number of columns.
    pub fn width(&self) -> u32 {
        self.width
    }

    /// The number of rows.
    pub fn height(&self) -> u32 {
        self.height
    }

    /// Changes whenever a tile does.
    #[inline]
    pub fn revision(&self) -> Revision {
        self.log.revision()
    }

    /// The edits since the grid had this `revision`, oldest first. `None` if it never had it, or
    /// if there have been more than 1,024.
    pub fn edits_since(&self, revision: Revision) -> Option<impl Iterator<Item = Edit>> {
        self.log.since(revision)
    }

    /// Every tile, row by row.
    pub fn tiles(&self) -> impl Iterator<Item = Tile> + use<> {
        let width = self.width as i32;
        (0..self.height as i32).flat_map(move |y| (0..width).map(move |x| Tile::new(x, y)))
    }

    /// Whether `tile` lies on the grid.
    #[inline]
    pub fn contains(&self, tile: Tile) -> bool {
        (tile.x as u32) < self.width && (tile.y as u32) < self.height
    }

    /// What covers `tile`. Off the grid, that is wall.
    #[inline]
    pub fn get(&self, tile: Tile) -> Ground {
        if self.contains(tile) { ground_of(self.kinds[self.index(tile)]) } else { Ground::Wall }
    }

    /// Whether `tile` is anything but wall. [`terrain`](Self::terrain) answers for one profile.
    #[inline]
    pub fn is_open(&self, tile: Tile) -> bool {
        self.neighbourhood(tile).weight() != 0
    }

    /// Starts to fetch into the cache what a [`Terrain`](super::Terrain) will read about `tile`.
    #[inline]
    pub fn prefetch(&self, tile: Tile) {
        if self.contains(tile) {
            prefetch_index(&self.neighbourhoods, self.index(tile));
        }
    }

    /// Covers `tile` with `ground`, in constant time. Tiles off the grid are left alone.
    pub fn set(&mut self, tile: Tile, ground: Ground) {
        let before = self.get(tile);
        if !self.contains(tile) || before == ground {
            return;
        }
        let (index, all_kinds) = (self.index(tile), self.blocks.all_kinds());
        self.kinds[index] = ground.number();
        self.blocks.set(tile, before, ground);
        if self.blocks.all_kinds() != all_kinds {
            self.present = nibbles(self.blocks.all_kinds());
        }
        self.update_neighbourhood(tile);
        for neighbour in Directions::ALL.map(|direction| direction.walk(tile, 1)) {
            if self.contains(neighbour) {
                self.update_neighbourhood(neighbour);
            }
        }
        self.log.record(Edit { tile, before, after: ground });
    }

    /// The memory that the grid holds.
    pub fn bytes(&self) -> usize {
        self.kinds.len()
            + size_of_val(&*self.neighbourhoods)
            + self.plain.len()
            + self.jump_bits.bytes()
            + self.blocks.bytes()
    }

    #[inline]
    fn update_neighbourhood(&mut self, tile: Tile) {
        let index = self.index(tile);
        let before = self.neighbourhoods[index];
        let mut after = [before];
        survey(&self.kinds[index - self.stride - 1..], self.stride, &mut after);
        let [after] = after;
        self.neighbourhoods[index] = after;
        let plain = &mut self.plain[index / 8];
        *plain ^= u8::from(before.is_plain() != after.is_plain()) << (index % 8);
        self.jump_bits.update(tile, before, after);
        self.roughness.update(before, after);
    }

    pub(super) fn area(&self) -> Area {
        Area { min: Tile::new(0, 0), max: Tile::new(self.width as i32 - 1, self.height as i32 - 1) }
    }

    /// Where `tile`, which must be on the grid or next to it, is kept in every flat array.
    #[inline]
    pub(super) fn index(&self, tile: Tile) -> usize {
        (tile.y + 1) as usize * self.stride + (tile.x + 1) as usize
    }

    pub(super) fn tile(&self, index: usize) -> Tile {
        Tile::new((index % self.stride) as i32 - 1, (index / self.stride) as i32 - 1)
    }

    #[inline]
    pub(super) fn index_step(&self, direction: Direction) -> isize {
        self.steps[direction.number()]
    }

    /// The stored kinds from `first` on, and the distance from one row of them to the next.
    #[inline]
    pub(super) fn kinds_below(&self, first: Tile) -> (&[u8], usize) {
        (&self.kinds[self.index(first)..], self.stride)
    }

    #[inline]
    pub(super) fn present(&self) -> Nibbles {
        self.present
    }

    #[inline]
    pub(super) fn neighbourhoods(&self) -> &[Neighbourhood] {
        &self.neighbourhoods
    }

    #[inline]
    pub(super) fn neighbourhood(&self, tile: Tile) -> Neighbourhood {
        if self.contains(tile) {
            self.neighbourhoods[self.index(tile)]
        } else {
            Neighbourhood::CLOSED
        }
    }

    /// Whether `tile` and all eight tiles around it are one kind of ground, and not wall.
    #[inline]
    pub(super) fn is_one_kind_around(&self, tile: Tile) -> bool {
        self.contains(tile) && self.plain[self.index(tile) / 8] >> (self.index(tile) % 8) & 1 == 1
    }

    #[inline]
    pub(super) fn jump_bits(&self) -> &JumpBits {
        &self.jump_bits
    }

    #[inline]
    pub(super) fn blocks(&self) -> &Blocks {
        &self.blocks
    }

    pub(super) fn roughness(&self) -> Roughness {
        self.roughness
    }
}

/// The ground that a stored kind stands for.
#[inline]
pub fn ground_of(kind: u8) -> Ground {
    Ground::new(kind & 0xF)
}

fn nibbles(kinds: Kinds) -> Nibbles {
    (0..Ground::KINDS).map(|kind| (Nibbles::from(kinds >> kind & 1) * 0xF) << (4 * kind)).sum()
}

fn plain_bits(eight: &[Neighbourhood; 8]) -> u8 {
    eight.iter().rev().fold(0, |bits, around| bits << 1 | u8::from(around.is_plain()))
}

/// Fills in a run of neighbourhoods. `kinds` begins to the north-west of the first.
#[inline]
fn survey(kinds: &[u8], stride: usize, run: &mut [Neighbourhood]) {
    // Nine slices of one length, so that the loop compiles to SIMD.
    let length = run.len();
    let at = |column: usize, row: usize| &kinds[row * stride + column..][..length];
    let sides = [at(2, 1), at(2, 2), at(1, 2), at(0, 2), at(0, 1), at(0, 0), at(1, 0), at(2, 0)];
    for (place, (around, &own)) in run.iter_mut().zip(at(1, 1)).enumerate() {
        let neighbours = array::from_fn(|side| sides[side][place]);
        let is_open = |kind| ground_of(kind).is_open();
        *around = Neighbourhood::new(ground_of(own).weight(), own, neighbours, is_open);
    }
}

impl fmt::Debug for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Grid({}x{})", self.width, self.height)
    }
}

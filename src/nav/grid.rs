//! The ground under every tile, kept in the form that searches read fastest.

use std::{
    array, fmt,
    num::NonZeroU64,
    sync::atomic::{AtomicU64, Ordering},
};

use super::{
    Ground, MAX_SIDE, Moves, NavError, Tile,
    direction::{Direction, Directions},
    lanes::Lanes,
    patch::{Patches, SIDE},
    roughness::Roughness,
    site::Site,
};

/// Names one state of one grid. No two different states share a revision.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Revision(
    /// Never zero, so that the `Option` of one which every chaser keeps is no larger.
    NonZeroU64,
);

impl Revision {
    fn fresh() -> Self {
        static NEXT: AtomicU64 = AtomicU64::new(0);
        Self(NonZeroU64::MIN.saturating_add(NEXT.fetch_add(1, Ordering::Relaxed)))
    }
}

/// A rectangle of floor, mud and wall. Everything outside it is wall.
#[derive(Clone)]
pub struct Grid {
    width: u32,
    height: u32,
    /// Sites in one stored row, which has a wall before it and a patch's worth after it.
    stride: usize,
    /// What a step in each direction adds to an index.
    steps: [isize; 8],
    sites: Vec<Site>,
    /// A bit for each site that is [plain](Site::is_plain). Bodies read these, which stay in the cache.
    plain: Vec<u8>,
    lanes: Lanes,
    patches: Patches,
    roughness: Roughness,
    revision: Revision,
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
        // An odd number of cache lines to a row of labels spreads a column over the whole cache.
        let stride = (width as usize + SIDE).next_multiple_of(8) | 8;
        let (columns, wall) = (width as usize, Site::bare(Ground::Wall));
        let mut bare = vec![wall; stride * (height as usize + 2)];
        for (y, row) in bare.chunks_mut(stride).skip(1).take(height as usize).enumerate() {
            for (x, site) in row[1..=columns].iter_mut().enumerate() {
                *site = Site::bare(ground(Tile::new(x as i32, y as i32)));
            }
        }
        let mut sites = vec![wall; bare.len()];
        survey(&bare, stride, &mut sites[stride + 1..bare.len() - stride - 1]);

        let mut grid = Self {
            width,
            height,
            stride,
            steps: array::from_fn(|number| {
                let (dx, dy) = Direction::new(number as u8).offset();
                dy as isize * stride as isize + dx as isize
            }),
            plain: sites.as_chunks().0.iter().map(plain_bits).collect(),
            lanes: Lanes::new(width as i32, height as i32),
            patches: Patches::default(),
            roughness: Roughness::of(&sites),
            sites,
            revision: Revision::fresh(),
        };
        grid.tiles().for_each(|tile| grid.lanes.update(tile, wall, grid.sites[grid.index(tile)]));
        grid.patches = Patches::new(width, height, |first| {
            let row = grid.sites.get(grid.index(first)..).and_then(<[_]>::first_chunk);
            row.map_or([wall; _], |row| *row)
        });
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
    pub fn revision(&self) -> Revision {
        self.revision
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

    /// What covers `tile`.
    #[inline]
    pub fn get(&self, tile: Tile) -> Ground {
        self.site_at(tile).ground()
    }

    /// Whether a body can stand on `tile`.
    #[inline]
    pub fn is_open(&self, tile: Tile) -> bool {
        self.site_at(tile).weight() != 0
    }

    /// Whether `tile` and all eight tiles around it are open.
    #[inline]
    pub fn is_clear_around(&self, tile: Tile) -> bool {
        self.is_plain(tile) || self.site_at(tile).open() == Directions::ALL
    }

    /// Whether the rectangle from `tile` to the tile at `dx` and `dy`, each from -1 to 1, is open.
    #[inline]
    #[cfg_attr(not(feature = "plugin"), expect(dead_code))]
    pub(crate) fn is_open_towards(&self, tile: Tile, dx: i32, dy: i32) -> bool {
        let site = self.site_at(tile);
        (site.weight() != 0) & Directions::quarter(dx, dy).is_within(site.open())
    }

    /// Whether `moves` allows a single step from `from` to `to`.
    pub fn allows(&self, moves: Moves, from: Tile, to: Tile) -> bool {
        let legal = moves.legal(self.site_at(from).open());
        Direction::towards(from, to).is_some_and(|step| legal.has(step) && step.walk(from, 1) == to)
    }

    /// Covers `tile` with `ground`, in constant time. Tiles off the grid are left alone.
    pub fn set(&mut self, tile: Tile, ground: Ground) {
        if !self.contains(tile) || self.get(tile) == ground {
            return;
        }
        let index = self.index(tile);
        let before = std::mem::replace(&mut self.sites[index], Site::bare(ground));
        self.patches.set(tile, ground);
        self.look_around(tile, before);
        for neighbour in Directions::ALL.map(|direction| direction.walk(tile, 1)) {
            if self.contains(neighbour) {
                self.look_around(neighbour, self.site_at(neighbour));
            }
        }
        self.revision = Revision::fresh();
    }

    /// An open tile in the smallest square around `tile` that holds one.
    pub fn nearest_open(&self, tile: Tile) -> Option<Tile> {
        let (right, bottom) = (self.width as i32 - 1, self.height as i32 - 1);
        let centre = Tile::new(tile.x.clamp(0, right), tile.y.clamp(0, bottom));
        (0..=right.max(bottom)).find_map(|ring| {
            (-ring..=ring)
                .flat_map(|along| [(along, -ring), (along, ring), (-ring, along), (ring, along)])
                .map(|(dx, dy)| centre.offset(dx, dy))
                .filter(|&candidate| self.is_open(candidate))
                .min_by_key(|candidate| candidate.distance_squared(centre))
        })
    }

    /// The memory that the grid holds.
    pub fn bytes(&self) -> usize {
        size_of_val(&*self.sites)
            + self.plain.len()
            + self.lanes.bytes()
            + size_of_val(self.patches.all())
    }

    /// Notes the surroundings of `tile`, whose lane bits were last set for `before`.
    #[inline]
    fn look_around(&mut self, tile: Tile, before: Site) {
        let (index, mut after) = (self.index(tile), [before]);
        survey(&self.sites[index - self.stride - 1..], self.stride, &mut after);
        let [after] = after;
        self.sites[index] = after;
        self.plain[index / 8] = plain_bits(&self.sites.as_chunks().0[index / 8]);
        self.lanes.update(tile, before, after);
        self.roughness.update(before, after);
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

    #[inline]
    pub(super) fn sites(&self) -> &[Site] {
        &self.sites
    }

    #[inline]
    pub(super) fn site_at(&self, tile: Tile) -> Site {
        if self.contains(tile) { self.sites[self.index(tile)] } else { Site::bare(Ground::Wall) }
    }

    /// Whether `tile` and all eight tiles around it are one open ground.
    #[inline]
    pub(crate) fn is_plain(&self, tile: Tile) -> bool {
        self.contains(tile) && self.plain[self.index(tile) / 8] >> (self.index(tile) % 8) & 1 == 1
    }

    #[inline]
    pub(super) fn lanes(&self) -> &Lanes {
        &self.lanes
    }

    #[inline]
    pub(super) fn patches(&self) -> &Patches {
        &self.patches
    }

    pub(super) fn roughness(&self) -> Roughness {
        self.roughness
    }
}

fn plain_bits(sites: &[Site; 8]) -> u8 {
    sites.iter().rev().fold(0, |bits, site| bits << 1 | u8::from(site.is_plain()))
}

/// Fills in the surroundings of a run of sites. `from` begins to the north-west of the first.
#[inline]
fn survey(from: &[Site], stride: usize, run: &mut [Site]) {
    // Nine slices of one length, so that the loop compiles to SIMD.
    let length = run.len();
    let at = |column: usize, row: usize| &from[row * stride + column..][..length];
    let around = [at(2, 1), at(2, 2), at(1, 2), at(0, 2), at(0, 1), at(0, 0), at(1, 0), at(2, 0)];
    for (place, (site, bare)) in run.iter_mut().zip(at(1, 1)).enumerate() {
        *site = bare.among(array::from_fn(|side| around[side][place]));
    }
}

impl fmt::Debug for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Grid({}x{})", self.width, self.height)
    }
}

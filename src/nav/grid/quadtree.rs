//! A quadtree of the kinds of ground in each part of the grid, for finding a kind without a scan.

use crate::nav::{Area, Tile, ground::Kinds};

/// The cells of each level that a lookup descends into.
const BEAM: usize = 4;

/// Each level halves the one before it, down to a single cell.
#[derive(Clone, Default)]
pub struct Quadtree {
    levels: Vec<Layer>,
}

#[derive(Clone)]
struct Layer {
    across: usize,
    cells: Vec<Kinds>,
}

impl Layer {
    fn cell(&self, number: usize) -> Tile {
        Tile::new((number % self.across) as i32, (number / self.across) as i32)
    }

    fn number(&self, cell: Tile) -> usize {
        cell.y as usize * self.across + cell.x as usize
    }

    /// The cells of this level under `parent`, and their kinds.
    fn children(&self, parent: Tile) -> impl Iterator<Item = (Tile, Kinds)> {
        [(0, 0), (1, 0), (0, 1), (1, 1)]
            .into_iter()
            .map(move |(dx, dy)| Tile::new(2 * parent.x + dx, 2 * parent.y + dy))
            .filter(|cell| (cell.x as usize) < self.across)
            .filter_map(|cell| Some((cell, *self.cells.get(self.number(cell))?)))
    }

    fn union_under(&self, parent: Tile) -> Kinds {
        self.children(parent).fold(0, |all, (_, kinds)| all | kinds)
    }
}

impl Quadtree {
    /// A tree over `leaves`, in rows of `across`.
    pub fn new(across: usize, leaves: Vec<Kinds>) -> Self {
        let halve = |below: &Layer| {
            let (across, down) = (below.across, below.cells.len() / below.across);
            let last = Tile::new((across as i32 - 1) / 2, (down as i32 - 1) / 2);
            (below.cells.len() > 1).then(|| Layer {
                across: across.div_ceil(2),
                cells: (Area::new(Tile::new(0, 0), last).tiles())
                    .map(|cell| below.union_under(cell))
                    .collect(),
            })
        };
        Self {
            levels: std::iter::successors(Some(Layer { across, cells: leaves }), halve).collect(),
        }
    }

    #[inline]
    pub fn leaves(&self) -> &[Kinds] {
        &self.levels[0].cells
    }

    #[inline]
    pub fn root(&self) -> Kinds {
        self.levels[self.levels.len() - 1].cells[0]
    }

    #[inline]
    pub fn set(&mut self, leaf: usize, mut kinds: Kinds) {
        if self.leaves()[leaf] == kinds {
            return;
        }
        let mut cell = self.levels[0].cell(leaf);
        for level in &mut self.levels {
            let number = level.number(cell);
            if std::mem::replace(&mut level.cells[number], kinds) == kinds {
                return;
            }
            cell = Tile::new(cell.x / 2, cell.y / 2);
            kinds = level.union_under(cell);
        }
    }

    /// A few leaves that hold some of `wanted`, by a beam search for the nearest to `leaf`.
    pub fn near_with(&self, leaf: usize, wanted: Kinds) -> impl Iterator<Item = usize> {
        let origin = self.levels[0].cell(leaf);
        let mut beam = [(0, Tile::new(0, 0)); 4 * BEAM];
        let mut length = 1;
        for (height, level) in self.levels.iter().enumerate().rev().skip(1) {
            let parents = beam.into_iter().take(length);
            let children = parents.flat_map(|(_, parent)| level.children(parent));
            length = 0;
            for (cell, _) in children.filter(|(_, kinds)| kinds & wanted != 0) {
                let first = Tile::new(cell.x << height, cell.y << height);
                let leaves = Area::from(first).extended(0, (1 << height) - 1);
                beam[length] = (leaves.distance_squared(origin), cell);
                length += 1;
            }
            beam[..length].sort_unstable();
            length = length.min(BEAM);
        }
        beam.into_iter().take(length).map(|(_, cell)| self.levels[0].number(cell))
    }

    pub fn bytes(&self) -> usize {
        self.levels.iter().map(|level| size_of_val(&*level.cells)).sum()
    }
}

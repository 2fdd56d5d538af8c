//! Which tiles are joined to which: regions, a default start, and what is cut off.

use std::cmp::Reverse;

use super::level::square;
use super::{EnemyKind, Map, Symbol};
use crate::nav::Tile;

const SIDE_STEPS: &[(i32, i32)] = &[(1, 0), (-1, 0), (0, 1), (0, -1)];
const KING_STEPS: &[(i32, i32)] =
    &[(1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (1, -1), (-1, 1), (-1, -1)];

/// How many tiles of a region are weighed as the default start.
const START_CANDIDATES: usize = 4096;
/// How far a default start would like to be from any enemy, in tiles.
const SAFE_RADIUS: i32 = 5;
/// How far a default start would like to be from any wall, in tiles.
const ROOMY_RADIUS: i32 = 2;
/// How many cut-off things get a note of their own.
const MAX_NOTES: usize = 10;

/// A flood fill that remembers the tiles it has covered.
struct Flood<'a> {
    map: &'a Map,
    steps: &'static [(i32, i32)],
    /// Whether each tile is open and not yet covered.
    dry: Vec<bool>,
}

impl<'a> Flood<'a> {
    fn new(map: &'a Map, steps: &'static [(i32, i32)]) -> Self {
        Self::over(map, steps, |symbol| symbol.ground().is_open())
    }

    fn over(map: &'a Map, steps: &'static [(i32, i32)], floods: impl Fn(Symbol) -> bool) -> Self {
        Self { map, steps, dry: map.cells.iter().copied().map(floods).collect() }
    }

    /// Covers the dry tiles joined to `from`, and lists them nearest first.
    fn spread(&mut self, from: Tile) -> Vec<Tile> {
        let mut region = Vec::new();
        self.cover(from, &mut region);
        let mut next = 0;
        while let Some(&tile) = region.get(next) {
            next += 1;
            for &(dx, dy) in self.steps {
                self.cover(tile.offset(dx, dy), &mut region);
            }
        }
        region
    }

    fn cover(&mut self, tile: Tile, region: &mut Vec<Tile>) {
        if let Some(index) = self.map.index(tile)
            && std::mem::take(&mut self.dry[index])
        {
            region.push(tile);
        }
    }
}

impl Map {
    /// The open tiles that side steps join to `from`, nearest first. None, if `from` is a wall.
    pub fn reachable_from(&self, from: Tile) -> Vec<Tile> {
        Flood::new(self, SIDE_STEPS).spread(from)
    }

    /// The tiles whose symbols `belong` that side steps join to `from`, nearest first.
    pub fn joined_to(&self, from: Tile, belongs: impl Fn(Symbol) -> bool) -> Vec<Tile> {
        Flood::over(self, SIDE_STEPS, belongs).spread(from)
    }

    /// Where the player starts: on `S`, or else on roomy plain floor in the largest open region,
    /// away from enemies. `None` only if every tile is a wall.
    pub fn start_or_default(&self) -> Option<Tile> {
        self.start().or_else(|| self.default_start())
    }

    fn default_start(&self) -> Option<Tile> {
        let mut region = self.largest_region();
        let fallback = *region.first()?;
        region.retain(|&tile| self.get(tile) == Symbol::Floor);

        let centre = Tile::new(self.width() as i32 / 2, self.height() as i32 / 2);
        let merit = |&tile: &Tile| {
            let around = |radius| square(tile, radius).map(|near| self.get(near));
            let safe = !around(SAFE_RADIUS)
                .any(|symbol| matches!(symbol, Symbol::Enemy(_) | Symbol::Nest));
            let room = around(ROOMY_RADIUS).filter(|&symbol| symbol == Symbol::Floor).count();
            (safe, room, Reverse(tile.distance_squared(centre)))
        };
        let stride = region.len() / START_CANDIDATES + 1;
        region.into_iter().step_by(stride).max_by_key(merit).or(Some(fallback))
    }

    /// The largest set of open tiles that side steps join.
    pub(super) fn largest_region(&self) -> Vec<Tile> {
        let mut flood = Flood::new(self, SIDE_STEPS);
        let mut largest = Vec::new();
        for index in 0..self.cells.len() {
            if flood.dry[index] {
                let region = flood.spread(self.tile(index));
                if region.len() > largest.len() {
                    largest = region;
                }
            }
        }
        largest
    }
}

/// A note for each gem, exit, enemy or nest that no route joins to the player's start.
///
/// Past the first few, one more note counts the rest.
pub fn cut_off_notes(map: &Map) -> Vec<String> {
    const SLIME: Symbol = Symbol::Enemy(EnemyKind::Slime);
    let Some(start) = map.start_or_default() else {
        return Vec::new();
    };
    let unreached = |steps| {
        let mut flood = Flood::new(map, steps);
        flood.spread(start);
        flood.dry
    };
    // A diagonal step that cuts no corner reaches nothing that side steps do not.
    let by_walking = unreached(SIDE_STEPS);
    let by_slipping = map.cells.contains(&SLIME).then(|| unreached(KING_STEPS));

    let mut cut_off =
        map.cells.iter().enumerate().filter(|&(index, &symbol)| match (symbol, &by_slipping) {
            (SLIME, Some(unreached)) => unreached[index],
            (Symbol::Gem | Symbol::Exit | Symbol::Enemy(_) | Symbol::Nest, _) => by_walking[index],
            _ => false,
        });
    let describe = |(index, symbol): (usize, &Symbol)| {
        format!("the {} at {} is cut off from the start at {start}", symbol.name(), map.tile(index))
    };
    let mut notes: Vec<String> = cut_off.by_ref().take(MAX_NOTES).map(describe).collect();
    match cut_off.count() {
        0 => {}
        more => notes.push(format!("and {more} more cut off")),
    }
    notes
}

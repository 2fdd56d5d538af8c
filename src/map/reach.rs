//! Which tiles are joined to which: regions, a default start, and what is cut off.

use std::cmp::Reverse;

use super::level::square;
use super::{Aim, EnemyKind, Map, Symbol};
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
/// The widest chasm that a dash crosses, in tiles.
const DASH_REACH: i32 = 3;

/// A flood fill that remembers the tiles it has covered.
pub(super) struct FloodFill<'a> {
    map: &'a Map,
    steps: &'static [(i32, i32)],
    /// Whether each tile is open and not yet covered.
    pending: Vec<bool>,
}

impl<'a> FloodFill<'a> {
    /// A fill by side steps over the symbols that `are_open`.
    pub fn over(map: &'a Map, are_open: impl Fn(Symbol) -> bool) -> Self {
        Self::by_index(map, |index| are_open(map.cells()[index]))
    }

    /// The same over tiles that are given by their place in the map's cells.
    pub fn by_index(map: &'a Map, are_open: impl Fn(usize) -> bool) -> Self {
        let pending = (0..map.cells().len()).map(are_open).collect();
        Self { map, steps: SIDE_STEPS, pending }
    }

    /// Covers the open tiles joined to any of `from`, and lists them nearest first.
    pub fn spread(&mut self, from: impl IntoIterator<Item = Tile>) -> Vec<Tile> {
        let mut region = Vec::new();
        from.into_iter().for_each(|tile| self.cover(tile, &mut region));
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
            && std::mem::take(&mut self.pending[index])
        {
            region.push(tile);
        }
    }
}

/// A span fill: the tiles that side steps join to `from`, in runs along the rows. `claim` must accept
/// each tile of the region once. This keeps to memory's order, so it is quicker than nearest first.
pub fn span_fill(from: Tile, mut claim: impl FnMut(Tile) -> bool) -> Vec<Tile> {
    let mut claim_run = |seed: Tile, region: &mut Vec<Tile>| {
        if claim(seed) {
            region.push(seed);
            for dx in [1, -1] {
                let onward = (1..).map(|steps| seed.offset(dx * steps, 0));
                region.extend(onward.take_while(|&tile| claim(tile)));
            }
        }
    };
    let (mut region, mut next) = (Vec::new(), 0);
    claim_run(from, &mut region);
    while let Some(&tile) = region.get(next) {
        next += 1;
        claim_run(tile.offset(0, -1), &mut region);
        claim_run(tile.offset(0, 1), &mut region);
    }
    region
}

impl Map {
    /// The open tiles that side steps join to `from`, nearest first. None, if `from` is a wall.
    pub fn reachable_from(&self, from: Tile) -> Vec<Tile> {
        FloodFill::over(self, Symbol::is_walkable).spread([from])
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
            let safe = !around(SAFE_RADIUS).any(Symbol::is_threat);
            let room = around(ROOMY_RADIUS).filter(|&symbol| symbol == Symbol::Floor).count();
            (safe, room, Reverse(tile.distance_squared(centre)))
        };
        let stride = region.len() / START_CANDIDATES + 1;
        region.into_iter().step_by(stride).max_by_key(merit).or(Some(fallback))
    }

    /// The largest set of open tiles that side steps join.
    pub(super) fn largest_region(&self) -> Vec<Tile> {
        let mut fill = FloodFill::over(self, Symbol::is_walkable);
        let mut largest = Vec::new();
        for index in 0..self.cells().len() {
            if fill.pending[index] {
                let region = fill.spread([self.tile(index)]);
                if region.len() > largest.len() {
                    largest = region;
                }
            }
        }
        largest
    }
}

/// The tiles that the player can get to from `start`, with dashes over chasms, and the finished
/// fill. Doors and gates count as open.
fn players_reach(map: &Map, start: Tile) -> (Vec<Tile>, FloodFill<'_>) {
    let landing = |tile: Tile, (dx, dy): (i32, i32)| {
        let line = (1..=DASH_REACH + 1).map(|step| tile.offset(dx * step, dy * step));
        line.into_iter().find(|&tile| map.get(tile) != Symbol::Chasm)
    };
    let mut fill = FloodFill::over(map, |symbol| symbol.is_walkable() && symbol != Symbol::Pen);
    let mut reached = fill.spread([start]);
    let mut dashed_from = 0;
    while map.count(Symbol::Chasm) > 0 && dashed_from < reached.len() {
        let landings = (reached[dashed_from..].iter())
            .flat_map(|&tile| SIDE_STEPS.iter().filter_map(move |&step| landing(tile, step)));
        let beyond = fill.spread(landings);
        dashed_from = reached.len();
        reached.extend(beyond);
    }
    (reached, fill)
}

/// The gems and exits that the player cannot get to from `start`, and the enemies and nests that
/// have no route to anywhere the player can be. Where the aim is to herd, so do the pens. They come
/// row by row.
pub fn cut_off(map: &Map, start: Tile) -> Vec<Tile> {
    const SLIME: Symbol = Symbol::Enemy(EnemyKind::Slime);
    const FLIER: Symbol = Symbol::Enemy(EnemyKind::Flier);
    let (reached, player) = players_reach(map, start);
    // A mover needs a fill of its own only if the map has what sets it apart from the player.
    let fill_if = |symbol, steps, are_open: fn(Symbol) -> bool| {
        (map.count(symbol) > 0).then(|| {
            let mut fill = FloodFill { steps, ..FloodFill::over(map, are_open) };
            fill.spread(reached.iter().copied());
            fill
        })
    };
    // A diagonal step that cuts no corner reaches nothing that side steps do not.
    let walkers = fill_if(Symbol::Pen, SIDE_STEPS, Symbol::is_walkable);
    let slimes = fill_if(SLIME, KING_STEPS, Symbol::is_walkable);
    let fliers = fill_if(FLIER, SIDE_STEPS, |symbol| symbol != Symbol::Wall);

    let is_cut_off = |&(index, &symbol): &(usize, &Symbol)| {
        let fill = match symbol {
            SLIME => &slimes,
            FLIER => &fliers,
            Symbol::Enemy(_) | Symbol::Nest => &walkers,
            Symbol::Pen if map.header.aim == Aim::Herd && slimes.is_some() => &slimes,
            Symbol::Pen if map.header.aim == Aim::Herd => &walkers,
            Symbol::Gem | Symbol::Power | Symbol::Exit => &None,
            _ => return false,
        };
        fill.as_ref().unwrap_or(&player).pending[index]
    };
    map.cells().iter().enumerate().filter(is_cut_off).map(|(index, _)| map.tile(index)).collect()
}

/// A note for each piece that is [`cut_off`]. Past the first few, one more note counts the rest.
pub fn cut_off_notes(map: &Map) -> Vec<String> {
    let Some(start) = map.start_or_default() else {
        return Vec::new();
    };
    let tiles = cut_off(map, start);
    let describe = |&tile: &Tile| {
        format!("the {} at {tile} is cut off from the start at {start}", map.get(tile).name())
    };
    let mut notes: Vec<String> = tiles.iter().take(MAX_NOTES).map(describe).collect();
    if tiles.len() > MAX_NOTES {
        notes.push(format!("and {} more cut off", tiles.len() - MAX_NOTES));
    }
    notes
}

//! Rooms joined by straight corridors. Every room has at least two ways out.

use super::dice::Dice;
use super::lattice::Lattice;
use crate::map::level::{rectangle, square};
use crate::map::{Map, Symbol};
use crate::nav::Tile;

/// Open tiles for each pool of mud.
pub(super) const TILES_PER_POOL: usize = 250;
/// The space for a room and its wall, in tiles.
const PITCH: Tile = Tile::new(11, 8);
/// The chance that a room gets a further corridor.
const EXTRA_CORRIDORS: f64 = 0.35;
/// The chance that a corridor is narrow, with a door.
const DOORS: f64 = 0.5;
/// The chance that a room has a pillar.
const PILLARS: f64 = 0.7;

pub(super) fn dig(map: &mut Map, dice: &mut Dice) {
    let lattice = Lattice::new(map, PITCH);
    let centre = |plot| {
        let (first, last) = lattice.bounds(plot);
        Tile::new(first.x.midpoint(last.x), first.y.midpoint(last.y))
    };
    // A room gives up at most a quarter of its plot on each side, so it keeps the centre.
    for plot in lattice.plots() {
        let (first, last) = lattice.bounds(plot);
        let mut inset = |span: i32| dice.within(0..=span / 4);
        let (across, down) = (last.x - first.x, last.y - first.y);
        let first = first.offset(inset(across), inset(down));
        let last = last.offset(-inset(across), -inset(down));
        map.fill(first, last, Symbol::Floor);
    }
    for (first, second) in lattice.links(EXTRA_CORRIDORS, dice) {
        let (from, to) = (centre(first), centre(second));
        if dice.chance(DOORS) {
            let doorway = rectangle(from, to).find(|&tile| map.get(tile) == Symbol::Wall);
            map.fill(from, to, Symbol::Floor);
            doorway.into_iter().for_each(|tile| map.set(tile, Symbol::Door));
        } else {
            map.fill(from, to.offset(1, 1), Symbol::Floor);
        }
    }
    for plot in lattice.plots() {
        let pillar = centre(plot).offset(dice.within(-1..=1), dice.within(-1..=1));
        // With floor all round it, a pillar blocks nothing.
        if dice.chance(PILLARS) && square(pillar, 1).all(|tile| map.get(tile) == Symbol::Floor) {
            map.set(pillar, Symbol::Wall);
        }
    }
}

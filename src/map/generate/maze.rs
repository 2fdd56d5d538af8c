//! A maze with paths two tiles wide and no dead ends.

use super::dice::Dice;
use super::lattice::Lattice;
use crate::map::{Map, Symbol};
use crate::nav::Tile;

/// Open tiles for each pool of mud.
pub(super) const TILES_PER_POOL: usize = 300;
/// A path and its hedge, in tiles.
const PITCH: Tile = Tile::new(3, 3);
/// The chance of a short cut at each crossing.
const SHORT_CUTS: f64 = 0.08;

pub(super) fn dig(map: &mut Map, dice: &mut Dice) {
    let lattice = Lattice::new(map, PITCH);
    for (first, second) in lattice.links(SHORT_CUTS, dice) {
        map.fill(lattice.bounds(first).0, lattice.bounds(second).1, Symbol::Floor);
    }
}

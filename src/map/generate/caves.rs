//! Caves grown from noise by a cellular automaton.

use std::collections::HashMap;

use super::dice::Dice;
use super::lattice::Lattice;
use crate::map::{Map, Symbol};
use crate::nav::Tile;

/// Open tiles for each pool of mud.
pub(super) const TILES_PER_POOL: usize = 130;
/// The share of tiles that start as rock.
const ROCK: f64 = 0.5;
/// How many times the noise is smoothed.
const SMOOTHINGS: usize = 3;
/// A tile becomes rock when at least this many of the nine tiles round it are.
const CROWD: u8 = 5;
/// The distance between the places that tunnels join, in tiles.
const PITCH: Tile = Tile::new(11, 8);
/// The chance of a further tunnel from each of those places.
const EXTRA_TUNNELS: f64 = 0.1;

pub(super) fn dig(map: &mut Map, dice: &mut Dice) {
    let width = map.width() as usize;
    let is_inside = |x: usize, y: usize| {
        (1..width - 1).contains(&x) && (1..map.height() as usize - 1).contains(&y)
    };
    let mut rock = Vec::with_capacity(map.cells().len());
    for y in 0..map.height() as usize {
        rock.extend((0..width).map(|x| u8::from(!is_inside(x, y) || dice.chance(ROCK))));
    }
    for _ in 0..SMOOTHINGS {
        rock = smoothed(&rock, width);
    }
    let symbol = |rock| if rock == 0 { Symbol::Floor } else { Symbol::Wall };
    *map = Map::from_cells(map.width(), rock.into_iter().map(symbol).collect());
    dig_tunnels(map, dice);

    let cave = map.largest_region();
    *map = Map::from_fn(map.width(), map.height(), |_| Symbol::Wall);
    cave.into_iter().for_each(|tile| map.set(tile, Symbol::Floor));
}

/// One step of the automaton, on tiles that are 1 for rock. The border stays as it is.
fn smoothed(rock: &[u8], width: usize) -> Vec<u8> {
    let mut next = rock.to_vec();
    for y in 1..rock.len() / width - 1 {
        let row = |y: usize| &rock[y * width..][..width];
        let columns: Vec<u8> =
            (row(y - 1).iter().zip(row(y)).zip(row(y + 1))).map(|((a, b), c)| a + b + c).collect();
        for (tile, three) in next[y * width + 1..].iter_mut().zip(columns.windows(3)) {
            *tile = u8::from(three[0] + three[1] + three[2] >= CROWD);
        }
    }
    next
}

/// Runs crooked tunnels, two tiles wide, so that the cave spans the map and has loops.
fn dig_tunnels(map: &mut Map, dice: &mut Dice) {
    let lattice = Lattice::new(map, PITCH);
    let mut pick_stop = |plot| {
        let (first, last) = lattice.bounds(plot);
        Tile::new(dice.within(first.x..=last.x - 1), dice.within(first.y..=last.y - 1))
    };
    let stops: HashMap<Tile, Tile> = lattice.plots().map(|plot| (plot, pick_stop(plot))).collect();
    for (first, second) in lattice.links(EXTRA_TUNNELS, dice) {
        let (mut tile, goal) = (stops[&first], stops[&second]);
        loop {
            map.fill(tile, tile.offset(1, 1), Symbol::Floor);
            let (dx, dy) = (goal.x - tile.x, goal.y - tile.y);
            if tile == goal {
                break;
            } else if dice.within(1..=dx.abs() + dy.abs()) <= dx.abs() {
                tile.x += dx.signum();
            } else {
                tile.y += dy.signum();
            }
        }
    }
}

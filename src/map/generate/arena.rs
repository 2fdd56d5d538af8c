//! The Swarm arena: a field of blocks, each drawn by the seed and turned at random.

use super::dice::Dice;
use crate::{
    map::{Map, Symbol, Theme},
    nav::Tile,
};

/// The side of a block, and of the square that it stands in, in tiles.
const BLOCK: i32 = 12;
const PITCH: i32 = 15;
/// Blocks across and down. Both are odd, so that there is a middle one to start in.
const COLUMNS: i32 = 11;
const ROWS: i32 = 9;

/// The blocks, in map symbols, apart by commas. The first is the start. No block cuts off
/// any floor for good, and open ground runs round each.
const BLOCKS: &str = include_str!("arena.txt");

/// The arena for `seed`. It is the same on every platform.
pub fn arena(seed: u64) -> Map {
    let blocks: Vec<Vec<_>> = (BLOCKS.split(','))
        .map(|block| block.chars().filter_map(Symbol::from_glyph).collect())
        .collect();
    let side = |blocks: i32| (blocks * PITCH + PITCH - BLOCK + 2) as u32;
    let mut map = Map::new(side(COLUMNS), side(ROWS)).expect("the arena is within the limits");
    map.header.name = Some(format!("Swarm {seed}"));
    map.header.theme = Theme::ALL[(seed % Theme::ALL.len() as u64) as usize];
    map.header.enemies = Some(0);

    let mut dice = Dice::new(seed);
    for (column, row) in (0..ROWS).flat_map(|row| (0..COLUMNS).map(move |column| (column, row))) {
        let is_middle = (column, row) == (COLUMNS / 2, ROWS / 2);
        let block = &blocks[if is_middle { 0 } else { 1 + dice.below(blocks.len() - 1) }];
        let [flip_x, flip_y, swap] = [(); 3].map(|()| dice.coin());
        let corner =
            Tile::new(column * PITCH, row * PITCH).offset(1 + PITCH - BLOCK, 1 + PITCH - BLOCK);
        for (&symbol, index) in block.iter().zip(0..) {
            let flip = |along: i32, flips| if flips { BLOCK - 1 - along } else { along };
            let (x, y) = (flip(index % BLOCK, flip_x), flip(index / BLOCK, flip_y));
            map.set(if swap { corner.offset(y, x) } else { corner.offset(x, y) }, symbol);
        }
    }
    map
}

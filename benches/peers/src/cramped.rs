//! Maps with no room in them, which the game's generator does not make and searches find hardest.

use std::error::Error;

use rand::{RngExt, SeedableRng, rngs::StdRng, seq::IndexedRandom};
use wassa::{
    map::{Map, Symbol},
    nav::Tile,
};

use crate::arena::Arena;

const SIDE: i32 = 512;

pub fn arenas() -> Result<Vec<Arena>, Box<dyn Error>> {
    let mazes = [1, 2, 4].map(|width| Arena::new(&format!("maze, {width} wide"), &maze(width)?));
    let rubbles = [10, 40].map(|share| Arena::new(&format!("{share}% rubble"), &rubble(share)?));
    mazes.into_iter().chain(rubbles).collect()
}

/// A maze without loops, whose corridors are `width` tiles wide.
fn maze(width: i32) -> Result<Map, Box<dyn Error>> {
    let (mut map, mut rng, pitch) = (rubble(100)?, StdRng::seed_from_u64(6), width + 1);
    let mut trail = vec![Tile::new(0, 0)];
    while let Some(&here) = trail.last() {
        let steps = [(pitch, 0), (-pitch, 0), (0, pitch), (0, -pitch)];
        let mut undug = steps.map(|(dx, dy)| here.offset(dx, dy)).to_vec();
        undug.retain(|&next| map.contains(next) && map.get(next) == Symbol::Wall);
        let Some(&next) = undug.choose(&mut rng) else {
            trail.pop();
            continue;
        };
        for x in here.x.min(next.x)..here.x.max(next.x) + width {
            for y in here.y.min(next.y)..here.y.max(next.y) + width {
                map.set(Tile::new(x, y), Symbol::Floor);
            }
        }
        trail.push(next);
    }
    Ok(map)
}

/// Floor, with this percentage of its tiles turned to wall at random.
fn rubble(percent: u32) -> Result<Map, Box<dyn Error>> {
    let (mut map, mut rng) = (Map::new(SIDE as u32, SIDE as u32)?, StdRng::seed_from_u64(7));
    for tile in map.grid().tiles() {
        map.set(tile, if rng.random_ratio(percent, 100) { Symbol::Wall } else { Symbol::Floor });
    }
    Ok(map)
}

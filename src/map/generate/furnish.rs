//! Puts the mud and the pieces on a level that has been dug.

use std::ops::RangeInclusive;

use super::dice::Dice;
use crate::map::level::square;
use crate::map::{EnemyKind, Map, Symbol};
use crate::nav::Tile;

/// Open tiles for each gem.
const TILES_PER_GEM: usize = 90;
/// How many gems a level has, whatever its size.
const GEMS: RangeInclusive<usize> = 2..=30;
/// Open tiles for each enemy.
const TILES_PER_ENEMY: usize = 150;
/// How many enemies a level has, whatever its size.
const ENEMIES: RangeInclusive<usize> = 1..=500;
/// The order in which enemies are added, over and over.
const LINE_UP: [EnemyKind; 5] = [
    EnemyKind::Hunter,
    EnemyKind::Marcher,
    EnemyKind::Ambusher,
    EnemyKind::Hunter,
    EnemyKind::Slime,
];
/// How far a pool of mud may reach from its middle, in tiles.
const POOL_RADIUS: i32 = 2;
/// How many places are drawn for each gem. The one farthest from the other gems wins.
const GEM_DRAWS: usize = 6;

pub(super) fn furnish(map: &mut Map, tiles_per_pool: usize, dice: &mut Dice) {
    // Start near a corner, so that the exit can be a long way off.
    let mut edge = |side: u32| if dice.coin() { 0 } else { side as i32 };
    let corner = Tile::new(edge(map.width()), edge(map.height()));
    let floor = map.symbols().filter(|&(_, symbol)| symbol == Symbol::Floor);
    let Some((start, _)) = floor.min_by_key(|&(tile, _)| tile.distance_squared(corner)) else {
        return;
    };
    map.set(start, Symbol::Start);

    let mut nearest_first = map.reachable_from(start);
    nearest_first.retain(|&tile| map.get(tile) == Symbol::Floor);
    let Some(exit) = nearest_first.pop() else {
        return;
    };
    map.set(exit, Symbol::Exit);

    let area = nearest_first.len();
    let count = |tiles_each: usize, limits: RangeInclusive<usize>| {
        (area / tiles_each).clamp(*limits.start(), *limits.end())
    };
    // The third of the level nearest the start is left free, for a head start.
    let enemy_places = dice.sample(&nearest_first[area / 3..], count(TILES_PER_ENEMY, ENEMIES));
    for (tile, &kind) in enemy_places.into_iter().zip(LINE_UP.iter().cycle()) {
        map.set(tile, Symbol::Enemy(kind));
    }
    scatter_gems(map, &nearest_first, count(TILES_PER_GEM, GEMS), vec![start, exit], dice);
    for _ in 0..area / tiles_per_pool {
        pour_mud(map, nearest_first[dice.below(area)], dice);
    }
}

/// Places `count` gems, well apart from each other and from the tiles in `taken`.
fn scatter_gems(
    map: &mut Map,
    places: &[Tile],
    count: usize,
    mut taken: Vec<Tile>,
    dice: &mut Dice,
) {
    for _ in 0..count {
        let elbow_room =
            |tile: &Tile| taken.iter().map(|other| tile.distance_squared(*other)).min();
        let free = dice
            .sample(places, GEM_DRAWS)
            .into_iter()
            .filter(|&tile| map.get(tile) == Symbol::Floor);
        if let Some(tile) = free.max_by_key(elbow_room) {
            map.set(tile, Symbol::Gem);
            taken.push(tile);
        }
    }
}

/// Turns a roundish patch of plain floor into mud.
fn pour_mud(map: &mut Map, middle: Tile, dice: &mut Dice) {
    let reach_squared = dice.within_wide(1..=POOL_RADIUS.pow(2) as u64 + 1);
    for tile in square(middle, POOL_RADIUS) {
        if tile.distance_squared(middle) <= reach_squared && map.get(tile) == Symbol::Floor {
            map.set(tile, Symbol::Mud);
        }
    }
}

//! The block search at every SIMD level that this machine has.

use fearless_simd::Level;
use rand::{RngExt, SeedableRng, rngs::StdRng};

use super::{BlockAStar, BlockSearch, RegionCost};
use crate::nav::{
    Grid, Ground, Moves, Profile, Terrain, Tile,
    direction::{Direction, Directions},
};

fn levels() -> Vec<Level> {
    let best = Level::new();
    let mut levels = vec![Level::baseline(), best];
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    levels.extend(
        best.as_sse4_2().map(Level::Sse4_2).into_iter().chain(best.as_avx2().map(Level::Avx2)),
    );
    levels.dedup_by_key(|level| std::mem::discriminant(level));
    levels
}

/// Bellman's equation has one solution, so costs that obey it everywhere are the cheapest.
fn cheapest_by_neighbours(search: &BlockSearch, terrain: Terrain, tile: Tile) -> RegionCost {
    let through = |step: Direction| {
        let next = step.walk(tile, 1);
        let price =
            terrain.profile().metric().step(step, terrain.weight(tile), terrain.weight(next));
        let total = search.cost(terrain.grid(), next).0.saturating_add(price);
        terrain.allows(tile, next).then_some(RegionCost(total))
    };
    Directions::ALL.filter_map(through).min().unwrap_or(RegionCost::UNLIMITED)
}

#[test]
fn every_simd_level_finds_the_cheapest_costs() {
    let mut rng = StdRng::seed_from_u64(1);
    let (source, goal) = (Tile::new(20, 15), Tile::new(2, 3));
    let mut routes = 0;
    for case in 0..72 {
        let (kinds, share) = ([3, 16][case % 2], [0.01, 0.1, 0.5][case / 2 % 3]);
        let ground =
            |_| Ground::new(if rng.random_bool(share) { rng.random_range(0..kinds) } else { 0 });
        let grid = Grid::new(45, 33, ground).unwrap();
        let profile = Profile::new(Moves::ALL[case / 6 % 3]).with_size(1 + case as u8 / 18);
        let dearer = |profile: Profile, kind| profile.with_cost(Ground::new(kind), kind);
        let terrain = grid.terrain((3..kinds).fold(profile, dearer));
        if !(terrain.is_open(source) && terrain.is_open(goal)) {
            continue;
        }
        for level in levels() {
            let mut search = BlockSearch { level: Some(level), ..BlockSearch::default() };
            search.clear(&grid);
            search.begin(&grid, [source], 1);
            search.advance(terrain, RegionCost::UNLIMITED, &mut { u32::MAX });
            assert_eq!(search.cost(&grid, source), RegionCost::of(0));
            for tile in grid.tiles().filter(|&tile| tile != source) {
                let expected = cheapest_by_neighbours(&search, terrain, tile);
                assert_eq!(search.cost(&grid, tile), expected, "{level:?}, case {case}, {tile}");
            }

            let mut astar = BlockAStar::default();
            astar.search.level = Some(level);
            astar.begin(terrain, source, goal);
            routes += usize::from(astar.advance(terrain, &mut { u32::MAX }) == Some(true));
            let found = astar.cost(terrain, goal).map_or(RegionCost::UNLIMITED, RegionCost::of);
            assert_eq!(found, search.cost(&grid, goal), "{level:?}, case {case}");
        }
    }
    assert!(routes >= 30 * levels().len());
}

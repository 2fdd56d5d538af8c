//! What a profile sees of random grids, and the questions that a game can ask.

use proptest::prelude::*;
use wassa::nav::{Area, Grid, Ground, Moves, Tile};

use crate::{
    plain::{costs, step_cost, weight},
    world::{World, config},
};

/// Whether the segment between two tiles' centres passes through the inside of `tile`, or if
/// `edges` count, through any point of it.
fn crosses(a: Tile, b: Tile, tile: Tile, edges: bool) -> bool {
    let (dx, dy) = (b.x - a.x, b.y - a.y);
    let off_line = 2 * (dx * (tile.y - a.y) - dy * (tile.x - a.x)).abs();
    Area::new(a, b).contains(tile) && (a == b || off_line < dx.abs() + dy.abs() + i32::from(edges))
}

proptest! {
    #![proptest_config(config(400))]

    #[test]
    fn a_terrain_sees_what_is_under_the_body(seed: u64) {
        let mut world = World::new(seed);
        let tiles: Vec<_> = (0..40).map(|n| world.tile().offset(-(n % 2), -(n % 2))).collect();
        let (grid, profile) = (&world.grid, world.profile);
        let (terrain, weight) = (grid.terrain(profile), |tile| weight(grid, profile, tile));
        for tile in tiles {
            assert_eq!(terrain.cost(tile).map(f64::from), weight(tile));
            for next in Area::from(tile).grown(1).tiles() {
                let between = || Area::new(tile, next).tiles().map(weight);
                let open = between().all(|weight| weight.is_some());
                let even = open && between().all(|other| other == weight(tile));
                assert_eq!(terrain.allows(tile, next), step_cost(grid, profile, tile, next).is_some());
                assert_eq!(terrain.is_open_towards(tile, next.x - tile.x, next.y - tile.y), open);
                assert_eq!(terrain.is_even_between(tile, next), even);
                assert!(even || !terrain.is_plain(tile));
            }
        }
    }

    #[test]
    fn a_line_of_sight_crosses_only_open_tiles(seed: u64) {
        let mut world = World::new(seed);
        for n in 0..30 {
            let a = world.tile();
            let b = if n < 5 { world.tile() } else { a.offset(n % 5 - 2, n / 5 - 3) };
            let edges = world.profile.moves() != Moves::King;
            let clear = Area::new(a, b).tiles().all(|t| !crosses(a, b, t, edges) || world.is_open(t));
            assert_eq!(world.grid.terrain(world.profile).line_of_sight(a, b), clear, "{a} to {b}");
        }
    }

    #[test]
    fn a_wall_would_cut_if_building_it_leaves_no_route(seed: u64) {
        let mut world = World::new(seed);
        world.profile = world.profile.forbidding(Ground::Wall);
        let (from, to) = (world.open_tile(), world.open_tile());
        let wall = if seed % 2 == 0 { world.areas()[0] } else { Area::new(world.tile(), world.tile()) };
        let cuts = world.grid.terrain(world.profile).would_cut(wall, from, to);
        wall.tiles().for_each(|tile| world.grid.set(tile, Ground::Wall));
        assert_eq!(cuts, !costs(&world.grid, world.profile, from).contains_key(&to));
    }

    #[test]
    fn a_buried_body_finds_an_open_tile_that_is_about_the_nearest(seed: u64) {
        let mut world = World::new(seed);
        world.profile = world.profile.with_size(1).forbidding(Ground::Wall);
        world.grid = Grid::new(150, 100, |_| Ground::Wall).unwrap();
        for _ in 0..20 {
            let filled_again = world.open_tile();
            world.grid.set(filled_again, Ground::Wall);
        }
        let openings: Vec<_> = (0..seed % 12).map(|_| world.open_tile()).collect();
        for _ in 0..20 {
            let tile = world.tile();
            let distance = |open: Tile| (open.distance_squared(tile) as f64).sqrt();
            let least = openings.iter().map(|&open| distance(open)).reduce(f64::min);
            let found = world.grid.terrain(world.profile).nearest_open(tile);
            assert_eq!(found.is_some(), least.is_some());
            assert!(found.is_none_or(|open| world.is_open(open) && distance(open) <= 1.5 * least.unwrap()));
        }
    }
}

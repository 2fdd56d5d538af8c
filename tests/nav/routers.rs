//! One route at a time, on random grids with edits and slices.

use proptest::prelude::*;
use rand::RngExt;
use wassa::nav::{Ground, Method, Progress, Router};

use crate::{
    plain::{costs, same_cost, step_cost},
    world::{World, config},
};

proptest! {
    #![proptest_config(config(400))]

    #[test]
    fn every_exact_method_finds_a_cheapest_route(seed: u64, prepared: bool) {
        let mut world = World::new(seed);
        let ends: Vec<_> = (0..4).map(|_| (world.open_tile(), world.open_tile())).collect();
        let best: Vec<_> = ends.iter().map(|&(from, to)| world.best(from, to)).collect();
        for method in [Method::Tuned, Method::AStar, Method::Dijkstra] {
            let mut router = Router::with_method(world.profile, method);
            if prepared {
                router.prepare(&world.grid);
            }
            for (&(from, to), &best) in ends.iter().zip(&best) {
                router.start(&world.grid, from, to).unwrap();
                let progress = router.advance(&world.grid, &mut { u32::MAX });
                world.check_answer(&router, progress, from, to, best);
            }
        }
    }

    #[test]
    fn routes_from_all_over_to_one_tile_are_cheapest(seed: u64) {
        let mut world = World::new(seed);
        let (to, mut router) = (world.open_tile(), Router::new(world.profile));
        let (grid, best) = (&world.grid, costs(&world.grid, world.profile, to));
        for from in grid.tiles().filter(|&tile| world.is_open(tile)).step_by(37) {
            router.start(grid, from, to).unwrap();
            let found = match router.advance(grid, &mut 100_000) {
                Progress::Searching => panic!("no end in sight"),
                progress => (progress == Progress::Found).then(|| router.route().cost(grid)),
            };
            assert_eq!(found.is_some(), best.contains_key(&from));
            assert!(found.is_none_or(|cost| same_cost(cost, best[&from])));
        }
    }

    #[test]
    fn the_textbook_methods_rank_as_textbooks_say(seed: u64) {
        let mut world = World::new(seed);
        let (from, to) = (world.open_tile(), world.open_tile());
        let [a_star, dijkstra, greedy] = [Method::AStar, Method::Dijkstra, Method::Greedy].map(|method| {
            let mut router = Router::with_method(world.profile, method);
            router.find(&world.grid, from, to).unwrap();
            router.expanded() as usize
        });
        let region = costs(&world.grid, world.profile, from).len();
        assert!(a_star <= dijkstra && dijkstra <= region && greedy <= region);
    }

    #[test]
    fn a_search_sliced_anywhere_ends_on_the_same_route(seed: u64, method in 0..4usize) {
        let mut world = World::new(seed);
        let (from, to) = (world.open_tile(), world.open_tile());
        let method = [Method::Tuned, Method::AStar, Method::Dijkstra, Method::Greedy][method];
        let mut whole = Router::with_method(world.profile, method);
        if seed % 2 == 0 {
            whole.prepare(&world.grid);
        }
        let mut sliced = whole.clone();
        whole.find(&world.grid, from, to).unwrap();
        sliced.start(&world.grid, from, to).unwrap();
        while sliced.advance(&world.grid.clone(), &mut world.slice()) == Progress::Searching {}
        assert_eq!((sliced.route(), sliced.expanded()), (whole.route(), whole.expanded()));
    }

    #[test]
    fn a_route_is_right_for_the_grid_as_it_is_after_edits(seed: u64) {
        let mut world = World::new(seed);
        let (from, to) = (world.open_tile(), world.open_tile());
        let mut router = Router::new(world.profile);
        router.prepare(&world.grid);
        router.start(&world.grid, from, to).unwrap();
        for _ in 0..4 {
            let mut steps = world.slice();
            router.advance(&world.grid, &mut steps);
            world.edit();
        }
        let progress = router.advance(&world.grid, &mut { u32::MAX });
        world.check_answer(&router, progress, from, to, world.best(from, to));
    }

    #[test]
    fn routes_are_cheapest_while_an_index_is_built_in_slices_and_doors_open_and_shut(seed: u64) {
        let mut world = World::new(seed);
        let (mut router, doors) = (Router::new(world.profile), [(); 6].map(|()| world.tile()));
        let ends = [(); 4].map(|()| world.open_tile());
        for round in 0..8 {
            if world.rng.random_bool(0.4) {
                let ground = [Ground::Floor, Ground::Wall][world.rng.random_range(0..2)];
                doors.iter().skip(round % 2).step_by(2).for_each(|&door| world.grid.set(door, ground));
            }
            for _ in 0..world.rng.random_range(0..300) {
                let mut steps = world.slice();
                assert!(router.prepare_for(&world.grid, 1000, &mut steps) || steps == 0);
            }
            let (from, to) = (ends[round % 4], ends[round / 4]);
            if router.start(&world.grid, from, to).is_ok() {
                let progress = router.advance(&world.grid, &mut { u32::MAX });
                world.check_answer(&router, progress, from, to, world.best(from, to));
            }
        }
    }

    #[test]
    fn a_route_that_is_said_to_outlast_edits_is_still_cheapest(seed: u64) {
        let mut world = World::new(seed);
        let (from, to) = (world.open_tile(), world.open_tile());
        let (mut router, revision) = (Router::new(world.profile), world.grid.revision());
        let found = router.find(&world.grid, from, to).unwrap().is_some();
        let route = router.route();
        assert!(route.is_still_cheapest(&world.grid, revision));
        world.edit();
        if route.is_still_cheapest(&world.grid, revision) {
            let (grid, profile) = (&world.grid, world.profile);
            let tiles: Vec<_> = route.tiles().collect();
            let walked: Option<f64> =
                tiles.windows(2).map(|pair| step_cost(grid, profile, pair[0], pair[1])).sum();
            let best = costs(grid, profile, from).get(&to).copied();
            assert_eq!(found, best.is_some());
            assert!(best.is_none_or(|best| same_cost(walked.unwrap(), best)));
        }
    }
}

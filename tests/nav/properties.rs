//! Random grids, edits, target moves and slices.

use proptest::{prelude::*, test_runner::RngSeed};
use rand::{RngExt, SeedableRng, rngs::StdRng, seq::IndexedRandom};
use wassa::nav::{Field, Grid, Ground, Method, Moves, Progress, Router, Tile};

use crate::plain::{costs, same_cost, step_cost, walk_cost};

/// A random grid and rule, and the generator for whatever happens on it.
struct World {
    grid: Grid,
    moves: Moves,
    rng: StdRng,
}

impl World {
    /// Anything from empty to choked, from a corridor to wider than one lane word.
    fn new(seed: u64) -> Self {
        let mut rng = StdRng::seed_from_u64(seed);
        let sizes = [(1, 9), (6, 6), (14, 11), (30, 24), (130, 12), (9, 125), (70, 66)];
        let &(width, height) = sizes.choose(&mut rng).unwrap();
        let walls = *[0.0, 0.01, 0.08, 0.25, 0.45].choose(&mut rng).unwrap();
        let mud = *[0.0, 0.0, 0.02, 0.2, 0.97, 1.0].choose(&mut rng).unwrap();
        let grid =
            Grid::new(width, height, |_| match (rng.random_bool(walls), rng.random_bool(mud)) {
                (true, _) => Ground::Wall,
                (_, true) => Ground::Mud,
                _ => Ground::Floor,
            });
        let mut world =
            Self { grid: grid.unwrap(), moves: *Moves::ALL.choose(&mut rng).unwrap(), rng };
        (0..seed % 8).for_each(|_| world.edit());
        world
    }

    fn tile(&mut self) -> Tile {
        let (width, height) = (self.grid.width() as i32, self.grid.height() as i32);
        Tile::new(self.rng.random_range(0..width), self.rng.random_range(0..height))
    }

    fn open_tile(&mut self) -> Tile {
        let tile = self.tile();
        if !self.grid.is_open(tile) {
            self.grid.set(tile, Ground::Floor);
        }
        tile
    }

    /// Paints a small rectangle.
    fn edit(&mut self) {
        let corner = self.tile();
        let ground = *[Ground::Wall, Ground::Floor, Ground::Mud].choose(&mut self.rng).unwrap();
        let (width, height) = (self.rng.random_range(1..7), self.rng.random_range(1..7));
        for n in 0..width * height {
            self.grid.set(corner.offset(n % width, n / width), ground);
        }
    }

    fn slice(&mut self) -> u32 {
        *[1, 1, 2, 7, 50].choose(&mut self.rng).unwrap()
    }

    fn check_answer(&self, router: &Router, progress: Progress, from: Tile, to: Tile) {
        let Some(&best) = costs(&self.grid, self.moves, from).get(&to) else {
            return assert_eq!(progress, Progress::NoRoute);
        };
        let tiles: Vec<_> = router.route().tiles().collect();
        assert_eq!((tiles.first(), tiles.last()), (Some(&from), Some(&to)));
        assert!(same_cost(walk_cost(&self.grid, self.moves, &tiles), best));
        assert!(same_cost(router.route().cost(&self.grid), best));
    }

    fn check_field(&self, field: &Field, target: Tile, chasers: &[Tile]) {
        let to_target = costs(&self.grid, self.moves, target);
        for &chaser in chasers.iter().filter(|&&tile| self.grid.is_open(tile)) {
            let lead = field.lead(&self.grid, chaser).expect("every chaser has a route");
            let route: Vec<_> = field.route(&self.grid, chaser).collect();
            let (walked, end) = (walk_cost(&self.grid, self.moves, &route), route[route.len() - 1]);
            assert!(lead.settled && (lead.cost - walked).abs() < 1e-4);
            assert_eq!(field.cost(&self.grid, chaser), Some((lead.cost, true)));
            assert_eq!(lead.cut_off, !to_target.contains_key(&chaser));
            if let Some(&best) = to_target.get(&chaser) {
                assert!(end == target && same_cost(walked, best), "{walked} is not {best}");
            } else {
                let region = costs(&self.grid, self.moves, chaser);
                let nearest = region.keys().map(|tile| tile.distance_squared(target)).min();
                assert_eq!(Some(end.distance_squared(target)), nearest);
                assert!(same_cost(walked, region[&end]));
            }
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 400,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        max_shrink_iters: 0,
        ..ProptestConfig::default()
    })]

    #[test]
    fn every_exact_method_finds_a_cheapest_route(seed: u64, prepared: bool) {
        let mut world = World::new(seed);
        let ends: Vec<_> = (0..4).map(|_| (world.open_tile(), world.open_tile())).collect();
        for method in [Method::Tuned, Method::AStar, Method::Dijkstra] {
            let mut router = Router::with_method(world.moves, method);
            if prepared {
                router.prepare(&world.grid);
            }
            for &(from, to) in &ends {
                router.start(&world.grid, from, to).unwrap();
                let progress = router.advance(&world.grid, &mut { u32::MAX });
                world.check_answer(&router, progress, from, to);
            }
        }
    }

    #[test]
    fn routes_from_all_over_to_one_tile_are_cheapest(seed: u64) {
        let mut world = World::new(seed);
        let (to, mut router) = (world.open_tile(), Router::new(world.moves));
        let (grid, best) = (&world.grid, costs(&world.grid, world.moves, to));
        for from in grid.tiles().filter(|&tile| grid.is_open(tile)).step_by(37) {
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
            let mut router = Router::with_method(world.moves, method);
            router.find(&world.grid, from, to).unwrap();
            router.expanded() as usize
        });
        let region = costs(&world.grid, world.moves, to).len();
        assert!(a_star <= dijkstra && dijkstra <= region && greedy <= region);
    }

    #[test]
    fn a_search_sliced_anywhere_ends_on_the_same_route(seed: u64, method in 0..4usize) {
        let mut world = World::new(seed);
        let (from, to) = (world.open_tile(), world.open_tile());
        let method = [Method::Tuned, Method::AStar, Method::Dijkstra, Method::Greedy][method];
        let mut whole = Router::with_method(world.moves, method);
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
        let mut router = Router::new(world.moves);
        router.prepare(&world.grid);
        router.start(&world.grid, from, to).unwrap();
        for _ in 0..4 {
            let mut steps = world.slice();
            router.advance(&world.grid, &mut steps);
            world.edit();
        }
        let progress = router.advance(&world.grid, &mut { u32::MAX });
        world.check_answer(&router, progress, from, to);
    }

    #[test]
    fn a_field_is_exact_after_any_mix_of_edits_moves_and_slices(seed: u64) {
        let mut world = World::new(seed);
        let mut field = Field::new(world.moves);
        let mut target = world.open_tile();
        for _ in 0..3 {
            let chasers: Vec<_> = (0..world.slice().min(12)).map(|_| world.tile()).collect();
            field.recheck();
            for _ in 0..world.rng.random_range(0..8) {
                match world.rng.random_range(0..4) {
                    0 => world.edit(),
                    1 => target = world.tile(),
                    _ => {}
                }
                let mut steps = world.slice();
                field.advance(&world.grid, target, &chasers, &mut steps);
                let area = (world.grid.width() * world.grid.height()) as usize;
                for &chaser in &chasers {
                    assert!(field.route(&world.grid, chaser).nth(2 * area).is_none(), "a loop");
                }
            }
            while !{ let mut steps = world.slice(); field.advance(&world.grid, target, &chasers, &mut steps) } {}
            world.check_field(&field, target, &chasers);
        }
    }

    #[test]
    fn whatever_a_field_calls_settled_is_cheapest(seed: u64) {
        let mut world = World::new(seed);
        let (mut field, targets) = (Field::new(world.moves), [(); 3].map(|()| world.tile()));
        let everywhere: Vec<_> = world.grid.tiles().collect();
        let truth: Vec<_> = targets.iter().map(|&to| costs(&world.grid, world.moves, to)).collect();
        for round in 0..=6 {
            let mut steps = if round == 6 { u32::MAX } else { 3 * world.slice() };
            field.advance(&world.grid, targets[round % 3], &everywhere, &mut steps);
            for &tile in &everywhere {
                let lead = field.lead(&world.grid, tile).filter(|lead| lead.settled && !lead.cut_off);
                let asked = if round == 6 { &truth[..1] } else { &truth[..] };
                let is_true = |cost: f64| {
                    asked.iter().any(|best| best.get(&tile).is_some_and(|best| (best - cost).abs() < 1e-4))
                };
                assert!(lead.is_none_or(|lead| is_true(lead.cost)), "{lead:?} on {tile}");
                assert!(round < 6 || lead.is_some() == truth[0].contains_key(&tile));
            }
        }
    }

    #[test]
    fn the_line_to_a_waypoint_starts_along_a_cheapest_route(seed: u64) {
        let mut world = World::new(seed);
        let target = world.open_tile();
        let (grid, moves) = (&world.grid, world.moves);
        let best = costs(grid, moves, target);
        let tiles: Vec<_> = grid.tiles().filter(|tile| best.contains_key(tile)).collect();
        let mut field = Field::new(moves);
        assert!(field.advance(grid, target, &tiles, &mut { u32::MAX }));
        for &tile in tiles.iter().filter(|&&tile| tile != target).step_by(tiles.len() / 6 + 1) {
            let waypoint = field.waypoint(grid, tile).unwrap().tile;
            let (dx, dy) = (f64::from(waypoint.x - tile.x), f64::from(waypoint.y - tile.y));
            let part = |delta: f64| (delta / dx.abs().max(dy.abs())).round() as i32;
            let next = tile.offset(part(dx), part(dy));
            let step = step_cost(grid, moves, tile, next).expect("a legal step");
            assert!(best[&waypoint] < best[&tile] && same_cost(step + best[&next], best[&tile]));
        }
    }
}

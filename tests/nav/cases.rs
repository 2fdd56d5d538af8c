//! Known answers, and the awkward cases that trip pathfinders up.

use wassa::nav::{
    Area, Cost, Field, Goal, Grid, Ground, Method, Moves, NavError, Profile, Progress, Router,
    Tile, Waypoint,
};

use crate::plain::same_cost;

/// A grid from rows of symbols, and a way to find a symbol in it.
fn draw(text: &str) -> (Grid, impl Fn(u8) -> Tile) {
    let rows: Vec<_> = text.split(['/', '\n', '\r']).filter(|row| !row.is_empty()).collect();
    let (width, height) = (rows[0].len() as u32, rows.len() as u32);
    let at = move |tile: Tile| rows[tile.y as usize].as_bytes()[tile.x as usize];
    let grid = Grid::new(width, height, |tile| match at(tile) {
        b'#' | b'x' => Ground::Wall,
        b'~' => Ground::Mud,
        _ => Ground::Floor,
    });
    let tiles: Vec<_> = grid.as_ref().unwrap().tiles().collect();
    (grid.unwrap(), move |symbol| *tiles.iter().find(|&&tile| at(tile) == symbol).unwrap())
}

fn cost(text: &str, moves: Moves) -> Option<f64> {
    let (grid, find) = draw(text);
    let mut router = Router::new(moves);
    router.find(&grid, find(b'S'), find(b'G')).unwrap().map(|route| route.cost(&grid))
}

/// One corridor that winds over the whole grid, from the top left.
pub fn winding(side: u32, ground: Ground) -> Grid {
    let last = side as i32 - 1;
    let open = |Tile { x, y }| y % 2 == 0 || x == if y % 4 == 1 { last } else { 0 };
    Grid::new(side, side, |tile| if open(tile) { ground } else { Ground::Wall }).unwrap()
}

#[test]
fn the_classic_maps_have_their_known_answers() {
    for (text, answers) in [
        (include_str!("../../maps/classic-8x8.txt"), [20.0, 19.414, 13.0]),
        (include_str!("../../maps/classic-25x10.txt"), [48.0, 42.142, 31.0]),
    ] {
        for (moves, answer) in Moves::ALL.into_iter().zip(answers) {
            assert!((cost(text, moves).unwrap() - answer).abs() < 0.001, "{moves}");
        }
    }
}

#[test]
fn a_prepared_router_crosses_mud_that_touches_no_floor() {
    for text in ["~~~~~~/~~~#~~/~~~~~~", "~~~~~~#./~~~#~~#./~~~~~~#."] {
        let (grid, _) = draw(text);
        for (moves, answer) in Moves::ALL.into_iter().zip([15.0, 13.243, 9.0]) {
            let mut router = Router::new(moves);
            router.prepare(&grid);
            let route = router.find(&grid, Tile::new(4, 1), Tile::new(1, 1)).unwrap();
            assert!(
                route.is_some_and(|route| (route.cost(&grid) - answer).abs() < 0.001),
                "{text}"
            );
        }
    }
}

#[test]
fn only_a_king_slips_between_two_walls() {
    assert_eq!(Moves::ALL.map(|moves| cost("S#/#G", moves)), [None, None, Some(1.0)]);
}

#[test]
fn mud_is_crossed_only_when_that_pays() {
    assert_eq!(cost("S~G/.#./...", Moves::Four), Some(4.0));
    assert_eq!(cost("S~~~G/.....", Moves::Four), Some(6.0));
}

#[test]
fn a_route_to_the_same_tile_costs_nothing_and_bad_ends_are_named() {
    let (grid, find) = draw("S#");
    let (start, wall, outside) = (find(b'S'), find(b'#'), Tile::new(-1, 7));
    let mut router = Router::new(Moves::Eight);
    let route = router.find(&grid, start, start).unwrap().unwrap();
    assert_eq!((route.cost(&grid), route.tiles().collect()), (0.0, vec![start]));
    assert_eq!(router.find(&grid, start, wall), Err(NavError::InWall(wall)));
    assert_eq!(
        router.find(&grid, outside, start).unwrap_err().to_string(),
        "tile -1,7 is off the map"
    );
    assert_eq!(Grid::new(4097, 1, |_| Ground::Floor).unwrap_err(), NavError::Size(4097, 1));
}

#[test]
fn greedy_search_can_take_the_longer_way() {
    let (grid, find) = draw("G~~~~~S/.......");
    let mut greedy = Router::with_method(Moves::Four, Method::Greedy);
    let route = greedy.find(&grid, find(b'S'), find(b'G')).unwrap().unwrap();
    assert_eq!((route.cost(&grid), cost("G~~~~~S/.......", Moves::Four)), (16.0, Some(8.0)));
}

#[test]
fn the_longest_possible_route_does_not_overflow() {
    let grid = winding(4096, Ground::Mud);
    let (from, to) = (Tile::new(0, 0), Tile::new(0, 4095));
    let expected = 3.0 * (2048.0 * 4096.0 + 2047.0);
    let mut router = Router::new(Moves::Eight);
    assert_eq!(router.find(&grid, from, to).unwrap().unwrap().cost(&grid), expected);
    let mut field = Field::new(Moves::Eight);
    assert!(field.advance(&grid, to, &[from], &mut { u32::MAX }));
    assert!(same_cost(field.lead(&grid, from).unwrap().cost, expected));
}

#[test]
fn among_equal_routes_a_field_closes_the_distance_east_or_west_first() {
    let grid = Grid::new(40, 40, |_| Ground::Floor).unwrap();
    let (target, tiles) = (Tile::new(19, 21), Vec::from_iter(grid.tiles()));
    let mut field = Field::new(Moves::Four);
    assert!(field.advance(&grid, target, &tiles, &mut { u32::MAX }));
    for tile in tiles.into_iter().filter(|tile| tile.x != target.x) {
        assert_eq!(field.lead(&grid, tile).unwrap().next.y, tile.y, "from {tile}");
    }
}

#[test]
fn answers_stay_right_when_the_generations_run_out() {
    let grid = winding(40, Ground::Floor);
    let (mut router, mut field) = (Router::new(Moves::Eight), Field::new(Moves::Eight));
    let chaser = Tile::new(0, 0);
    for round in 0..70_000 {
        let target = Tile::new(1 + round % 7, 0);
        router.start(&grid, chaser, target).unwrap();
        while router.advance(&grid, &mut 1) == Progress::Searching {}
        while !field.advance(&grid, target, &[chaser], &mut 1) {}
        let costs = [router.route().cost(&grid), field.lead(&grid, chaser).unwrap().cost];
        assert_eq!(costs, [f64::from(target.x); 2]);
    }
}

#[test]
fn a_near_chaser_costs_little_on_a_huge_map_and_then_nothing() {
    let grid = Grid::new(2048, 2048, |_| Ground::Floor).unwrap();
    let (target, chasers) = (Tile::new(1000, 1000), [Tile::new(1010, 1004)]);
    let mut field = Field::new(Moves::Eight);
    assert!(field.advance(&grid, target, &chasers, &mut 200));
    assert!(field.advance(&grid, target, &chasers, &mut 0));
}

#[test]
fn a_restless_target_starves_neither_far_nor_near_chasers() {
    let grid = winding(260, Ground::Floor);
    let (near, far) = (Tile::new(0, 0), Tile::new(0, 258));
    let mut field = Field::new(Moves::Eight);
    for frame in 0..300 {
        let target = Tile::new(3 + frame % 10, 0);
        field.advance(&grid, target, &[far, near], &mut 30);
        assert_eq!(field.route(&grid, near).last(), Some(target), "frame {frame}");
    }
    assert!(field.sweeps() < 5, "a sweep should take dozens of frames here");
    assert_eq!(field.route(&grid, far).last().map(|end| end.y), Some(0));
}

#[test]
fn a_warm_search_holds_no_more_memory() {
    let grid = winding(64, Ground::Floor);
    let (mut router, ends) = (Router::new(Moves::Eight), (Tile::new(0, 0), Tile::new(5, 62)));
    let mut memory = || {
        let waypoints = router.find(&grid, ends.0, ends.1).unwrap().unwrap().waypoints().as_ptr();
        (waypoints, router.bytes())
    };
    assert_eq!(memory(), memory());
}

#[test]
fn a_waypoint_stops_at_the_corner_and_says_which_way_the_route_bends() {
    let (grid, find) = draw("S...#.G/....#../....#../....#../.......");
    let mut field = Field::new(Moves::Eight);
    field.advance(&grid, find(b'G'), &[find(b'S')], &mut 1000);
    assert_eq!(
        field.waypoint(&grid, find(b'S')),
        Some(Waypoint { tile: Tile::new(3, 4), bend: -1 })
    );
}

/// Where the chaser on `E` ends up.
fn end_of_route(text: &str, goal: impl Fn(&[Area]) -> Goal) -> Tile {
    let (grid, find) = draw(text);
    let mut field = Field::new(Moves::Eight);
    assert!(field.advance(&grid, goal(&[find(b'S').into()]), &[find(b'E')], &mut { u32::MAX }));
    field.route(&grid, find(b'E')).last().unwrap()
}

#[test]
fn a_cut_off_chaser_takes_the_nearest_of_the_tiles_that_are_equally_near() {
    let sealed = "......./..###../..#S#.E/..###../.......";
    assert_eq!(end_of_route(sealed, |target| Goal::Nearest(target)), Tile::new(5, 2));
}

#[test]
fn a_sealed_tile_is_unreachable_and_a_far_one_is_not_known_yet() {
    let text = format!("E#S{}F", ".".repeat(2000));
    let (grid, find) = draw(&text);
    let mut field = Field::new(Moves::Eight);
    field.advance(&grid, find(b'S'), &[Tile::new(4, 0)], &mut 1000);
    assert_eq!(field.cost(&grid, Tile::new(4, 0)), Cost::Known(2.0));
    assert_eq!(field.cost(&grid, find(b'F')), Cost::Unknown);
    field.recheck();
    field.advance(&grid, find(b'S'), &[find(b'E')], &mut 1000);
    assert_eq!(field.cost(&grid, find(b'E')), Cost::Unreachable);
}

#[test]
fn a_flight_leads_past_the_threat_only_from_a_dead_end() {
    let corridor = |behind| format!("{}E.S{}", ".".repeat(behind), ".".repeat(40));
    let end =
        |behind| end_of_route(&corridor(behind), |threats| Goal::Flee { threats, safe_cost: 30 });
    assert_eq!(end(3), Tile::new(5 + 30, 0));
    assert_eq!(end(40), Tile::new(42 - 30, 0));
}

#[test]
fn a_large_body_flees_from_a_threat_that_it_could_not_reach() {
    let (grid, find) = draw("S..E......../##..........");
    let mut field = Field::new(Profile::default().with_size(2));
    let goal = Goal::Flee { threats: &[find(b'S').into()], safe_cost: 6 };
    assert!(field.advance(&grid, goal, &[], &mut 1000));
    assert_eq!(field.route(&grid, find(b'E')).last(), Some(Tile::new(8, 0)));
}

#[test]
fn a_step_between_an_odd_and_an_even_cost_is_not_rounded() {
    let (grid, find) = draw("S#/#~");
    let profile = Profile::new(Moves::King).with_cost(Ground::Mud, 2);
    let (mut router, mut field) = (Router::new(profile), Field::new(profile));
    let route = router.find(&grid, find(b'S'), find(b'~')).unwrap().unwrap();
    field.advance(&grid, find(b'~'), &[find(b'S')], &mut 100);
    assert_eq!((route.cost(&grid), field.cost(&grid, find(b'S'))), (1.5, Cost::Known(1.5)));
}

#[test]
fn a_long_route_over_the_dearest_ground_is_exact() {
    let (grid, profile) =
        (winding(512, Ground::Mud), Profile::default().with_cost(Ground::Mud, 15));
    let (from, to) = (Tile::new(0, 0), Tile::new(0, 511));
    let mut field = Field::new(profile);
    assert!(field.advance(&grid, to, &[from], &mut { u32::MAX }));
    assert_eq!(field.cost(&grid, from), Cost::Known(15.0 * (256.0 * 512.0 + 255.0)));
}

#[test]
fn only_an_edit_that_could_matter_makes_a_route_stale() {
    let (before, find) =
        draw("S...#...G/........./........./........./........./........./....#....");
    let mut router = Router::new(Moves::Eight);
    let route = router.find(&before, find(b'S'), find(b'G')).unwrap().unwrap();
    let outlasts = |x, y, ground| {
        let mut grid = before.clone();
        grid.set(Tile::new(x, y), ground);
        route.is_still_cheapest(&grid, before.revision())
    };
    assert!(outlasts(4, 3, Ground::Wall) && outlasts(4, 6, Ground::Floor));
    assert!(!outlasts(4, 1, Ground::Wall) && !outlasts(4, 0, Ground::Floor));
}

#[test]
fn an_index_is_built_for_a_long_queue_and_outlasts_a_door() {
    let mut grid = wassa::map::generate(wassa::map::Style::Rooms, 200, 200, 1).unwrap().grid();
    let open: Vec<_> = grid.tiles().filter(|&tile| grid.is_open(tile)).collect();
    open.iter().for_each(|&tile| grid.set(tile, Ground::Floor));
    let ends: Vec<_> =
        (1..=200).map(|n| [n * 977, n * 5501].map(|n| open[n % open.len()])).collect();
    // The steps spent on the index, and on searching.
    let serve = |router: &mut Router, grid: &Grid, indexed: bool| {
        let (mut building, mut searching) = (u32::MAX, u32::MAX);
        for (done, &[from, to]) in ends.iter().enumerate() {
            assert!(!indexed || router.prepare_for(grid, ends.len() - done, &mut building));
            router.start(grid, from, to).unwrap();
            router.advance(grid, &mut searching);
        }
        (u32::MAX - building, u32::MAX - searching)
    };
    let (_, unindexed) = serve(&mut Router::new(Moves::Eight), &grid, false);
    let mut router = Router::new(Moves::Eight);
    let (first_build, searching) = serve(&mut router, &grid, true);
    assert!(first_build > 0 && searching < unindexed / 2, "{searching} of {unindexed}");
    for ground in [Ground::Wall, Ground::Floor] {
        grid.set(open[open.len() / 2 + 1], ground);
        let (building, searching) = serve(&mut router, &grid, true);
        assert!(building < first_build / 3 && searching < unindexed / 2);
    }
}

#[test]
fn a_chaser_is_cut_off_once_the_only_target_in_its_region_has_gone() {
    let (grid, find) = draw("E.A#.B");
    let (chaser, targets) = (find(b'E'), b"AB".map(|symbol| Area::from(find(symbol))));
    let mut field = Field::new(Moves::Eight);
    for (present, cut_off) in
        [(0..2, Some(false)), (1..2, Some(true)), (0..0, None), (1..2, Some(true))]
    {
        assert!(field.advance(&grid, Goal::Nearest(&targets[present]), &[chaser], &mut 100));
        let lead = field.lead(&grid, chaser).filter(|lead| lead.settled);
        assert_eq!(lead.map(|lead| lead.cut_off), cut_off);
    }
}

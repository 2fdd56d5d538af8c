//! One body among walls.

use bevy::prelude::*;
use rand::{SeedableRng, rngs::StdRng, seq::IndexedRandom};
use wassa::{
    chase::*,
    map::{self, Style},
    nav::{Grid, Ground, Moves, Router, Tile},
};

use crate::yard::Yard;

#[test]
fn everyone_arrives_and_stays_out_of_walls_at_any_frame_rate() {
    for (style, fps) in
        Style::ALL.into_iter().flat_map(|style| [10, 60, 144].map(|fps| (style, fps)))
    {
        let map = map::generate(style, 40, 25, fps.into()).unwrap();
        let (start, mut rng) = (map.start().unwrap(), StdRng::seed_from_u64(1));
        let mut yard = Yard::new(map.grid(), start).at_fps(fps);
        for (number, &tile) in map.reachable_from(start).sample(&mut rng, 60).enumerate() {
            let chaser = yard.add(centre_of(tile), Moves::ALL[number % 3]);
            if number % 4 == 0 {
                yard.edit(chaser).insert(OwnSearch::default());
            }
        }
        yard.run_until_all_arrive(90.0);
    }
}

#[test]
fn a_lone_chaser_takes_about_as_long_as_its_route_costs() {
    for (style, moves) in
        Style::ALL.into_iter().flat_map(|style| Moves::ALL.map(|moves| (style, moves)))
    {
        let map = map::generate(style, 48, 27, 5).unwrap();
        let (grid, from, to) = (map.grid(), map.exit().unwrap(), map.start().unwrap());
        let cost = Router::new(moves).find(&grid, from, to).unwrap().unwrap().cost(&grid) as f32;
        let mut yard = Yard::new(grid, to);
        yard.add(centre_of(from), moves);
        let ratio = yard.run_until_all_arrive(120.0) / (cost / 4.0);
        assert!((0.75..1.1).contains(&ratio), "{style}, {moves}: {ratio}");
    }
}

#[test]
fn a_chaser_picks_a_side_of_a_pillar_without_dithering() {
    for moves in Moves::ALL {
        assert!(Yard::drawn("...../E.#.S/.....", moves).run_until_all_arrive(5.0) < 1.6);
    }
}

#[test]
fn a_fast_chaser_takes_a_tight_bend_cleanly() {
    for speed in [12.0, 20.0, 40.0] {
        let mut yard = Yard::drawn("E...../#####./#####./S.....", Moves::Eight);
        let chaser = yard.chasers[0];
        yard.edit(chaser).get_mut::<Chaser>().unwrap().speed = speed;
        assert!(yard.run_until_all_arrive(5.0) < 1.1 * 13.0 / speed + 0.05, "at {speed}");
    }
}

#[test]
fn a_chaser_crosses_open_ground_in_a_straight_line() {
    let (from, to) = (Vec2::new(1.5, 1.5), Tile::new(31, 12));
    let mut yard = Yard::open(34, to);
    let chaser = yard.add(from, Moves::Eight);
    let line = (centre_of(to) - from).normalize();
    while yard.get::<ChaseStatus>(chaser) != ChaseStatus::Arrived {
        yard.frame();
        assert!((yard.get::<Body>(chaser).position - from).perp_dot(line).abs() < 0.75);
    }
}

#[test]
fn mud_takes_three_times_as_long() {
    let time = |rows| Yard::drawn(rows, Moves::Eight).run_until_all_arrive(20.0);
    assert!((time("E.~~~~~~~~.S") - time("E..........S") - 4.0).abs() < 0.15);
}

#[test]
fn only_a_king_squeezes_through_a_diagonal_gap() {
    let rows = "E.#../..#../##.../...../....S";
    Yard::drawn(rows, Moves::King).run_until_all_arrive(1.3);
    let mut yard = Yard::drawn(rows, Moves::Eight);
    yard.run(3.0);
    assert_eq!(yard.get::<ChaseStatus>(yard.chasers[0]), ChaseStatus::CutOff);
    assert_eq!(yard.get::<Body>(yard.chasers[0]).tile(), Tile::new(1, 1));
}

#[test]
fn a_body_under_a_new_wall_ends_on_open_floor() {
    let mut yard = Yard::drawn("......./......./..E..../......./......S", Moves::Eight);
    (0..25).for_each(|n| yard.paint(n % 5, n / 5, Ground::Wall));
    yard.run_until_all_arrive(2.0);
}

#[test]
fn no_speed_carries_a_body_through_a_wall() {
    let grid = map::parse("wall", b"S#.").unwrap().map.grid();
    let mut body = Body::at(Vec2::splat(0.5));
    body.velocity = Vec2::X * 60.0;
    body.slide(&grid, 0.5);
    assert!(body.position.x < 0.75);
}

#[test]
fn chasers_who_seldom_steer_still_leave_a_lane_that_is_shut_in_their_faces() {
    // Alone with a long straight ahead, and as one of a vast horde that is penned in elsewhere.
    for (length, others) in [(12, 60_000), (100, 0)] {
        let (lane, wall) = (".".repeat(length), "#".repeat(length));
        let pen = format!("/#{wall}##/.{lane}..");
        let mut yard = Yard::drawn(&format!(".E{lane}S/.#{wall}./..{lane}.{pen}"), Moves::Eight);
        let chaser = yard.chasers[0];
        (0..others).for_each(|n| _ = yard.add(Vec2::new((n % 12) as f32 + 0.5, 4.5), Moves::Eight));
        yard.run(0.5);
        let ahead = yard.get::<Body>(chaser).tile().offset(1, 0);
        yard.paint(ahead.x, ahead.y, Ground::Wall);
        yard.run(3.0);
        assert_eq!(yard.get::<Body>(chaser).tile().y, 2, "among {others}");
    }
}

#[test]
fn a_wall_that_appears_in_open_ground_stops_a_chaser_in_mid_stride() {
    // Each frame of `run` checks that it is not in the wall.
    for frames in 0..40 {
        let mut yard = Yard::open(60, Tile::new(58, 30));
        let chaser = yard.add(Vec2::new(2.5, 30.5), Moves::Eight);
        (0..30 + frames).for_each(|_| yard.frame());
        let ahead = yard.get::<Body>(chaser).tile().offset(1, 0);
        (20..=40).for_each(|y| yard.paint(ahead.x, y, Ground::Wall));
        yard.run(0.5);
        assert!(yard.get::<Body>(chaser).tile().x < ahead.x, "after {frames} frames");
    }
}

#[test]
fn a_chaser_thrown_from_open_ground_stops_at_the_wall() {
    for speed in (20..400).step_by(20) {
        let mut yard = Yard::open(60, Tile::new(58, 30));
        let chaser = yard.add(Vec2::new(2.5, 30.5), Moves::Eight);
        (0..60).for_each(|x| yard.paint(x, 28, Ground::Wall));
        yard.run(0.5);
        yard.edit(chaser).get_mut::<Body>().unwrap().velocity = Vec2::NEG_Y * speed as f32;
        yard.run(0.2);
        assert!(yard.get::<Body>(chaser).tile().y > 28, "at {speed} tiles a second");
    }
}

#[test]
fn a_coasting_chaser_loses_little_among_far_apart_obstacles() {
    for (seed, moves) in (0..12).zip([Moves::Eight, Moves::King].into_iter().cycle()) {
        // Cups of wall and of mud, each open towards the chaser.
        let grid = Grid::new(120, 120, |Tile { x, y }| {
            let (column, row) = ((x + y / 13 * seed) % 19, y % 13);
            let (base, rim) = (column == 12, (row == 4 || row == 8) && column >= 8);
            let cup = (base || rim) && column <= 12 && (4..=8).contains(&row);
            match (cup, x / 19 % 2) {
                (false, _) => Ground::Floor,
                (true, 0) => Ground::Wall,
                (true, _) => Ground::Mud,
            }
        })
        .unwrap();
        let (from, to) = (Tile::new(0, 1 + 13 * (seed % 6)), Tile::new(119, 105));
        let cost = Router::new(moves).find(&grid, from, to).unwrap().unwrap().cost(&grid) as f32;
        let mut yard = Yard::new(grid, to);
        yard.add(centre_of(from), moves);
        let ratio = yard.run_until_all_arrive(120.0) / (cost / 4.0);
        assert!(ratio < 1.05, "seed {seed}, {moves}: {ratio}");
    }
}

#[test]
fn a_fast_marcher_takes_a_turn_without_overshooting() {
    for (speed, others) in [(12.0, 0), (25.0, 0), (70.0, 0), (500.0, 0), (8.0, 60_000)] {
        let mut yard = Yard::drawn("E.../###./###S/####/....", Moves::Four);
        let marcher = yard.chasers[0];
        yard.set_speed(marcher, speed);
        (0..others).for_each(|n| _ = yard.add(Vec2::new((n % 4) as f32 + 0.5, 4.5), Moves::Eight));
        yard.chasers.truncate(1);
        yard.run_until_all_arrive(5.0 / speed + 0.2);
    }
}

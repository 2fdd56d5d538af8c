//! Terrain costs and sizes.

use bevy::prelude::*;
use wassa::{
    chase::*,
    nav::{Grid, Ground, Moves, Profile, Tile},
};

use crate::yard::{Yard, walled};

const WATER: Ground = Ground::new(9);

#[test]
fn each_profile_takes_its_own_cheapest_way_at_its_own_pace() {
    let river = |Tile { x, y }| if (8..12).contains(&x) && y < 12 { WATER } else { Ground::Floor };
    let costs = TerrainCosts::new();
    for (costs, wades, cost) in [
        (costs, true, 19.0),
        (costs.with_cost(WATER, 2), true, 23.0),
        (costs.with_cost(WATER, 15), false, 33.0),
        (costs.forbidding(WATER), false, 33.0),
    ] {
        let mut yard = Yard::new(Grid::new(20, 14, river).unwrap(), Tile::new(19, 0));
        let chaser = yard.add_with(0, 0, costs);
        yard.run(cost / 8.0);
        assert_eq!(yard.get::<Body>(chaser).tile().y == 0, wades);
        let seconds = cost / 8.0 + yard.run_until_all_arrive(10.0);
        assert!((seconds * 4.0 / cost - 1.0).abs() < 0.1, "{seconds} s for {cost}");
    }
}

#[test]
fn chasers_share_a_search_only_with_their_own_profile() {
    let mut yard = Yard::open(30, Tile::new(0, 0));
    for x in 10..20 {
        yard.add_with(x, 10, ());
        yard.add_with(x, 12, (TerrainCosts::new(), Radius(0.45)));
        yard.add_with(x, 14, TerrainCosts::new().forbidding(WATER));
        yard.add_with(x, 20, Radius(0.6 + x as f32 / 100.0));
    }
    yard.run(0.1);
    assert_eq!(yard.app.world().resource::<SharedSearches>().fields().count(), 3);
}

/// How far the nearest wall is from `point`.
fn clearance(grid: &Grid, point: Vec2) -> f32 {
    let around = (0..49).map(|n| tile_at(point).offset(n % 7 - 3, n / 7 - 3));
    let distance = |tile| ((point - centre_of(tile)).abs() - 0.5).max(Vec2::ZERO).length();
    around.filter(|&tile| !grid.is_open(tile)).map(distance).fold(f32::MAX, f32::min)
}

#[test]
fn a_body_takes_the_first_gap_that_it_fits_and_keeps_out_of_the_walls() {
    let gaps = [4..5, 8..10, 14..17, 22..26];
    let grid = walled(24, 30, |at| at.x / 2 == 6 && !gaps.iter().any(|gap| gap.contains(&at.y)));
    for (radius, gap) in [(0.3, 0), (0.5, 0), (0.55, 1), (1.0, 1), (1.4, 2), (2.0, 3)] {
        for moves in [Moves::Four, Moves::Eight] {
            let mut yard = Yard::new(grid.clone(), Tile::new(21, 4));
            let chaser = yard.add(vec2(3.0, 4.5), moves);
            yard.edit(chaser).insert(Radius(radius));
            for _ in 0..60 * 16 {
                yard.frame();
                let body: Body = yard.get(chaser);
                assert!(clearance(&grid, body.position) > radius - 0.05, "{radius}: {body:?}");
                assert!(body.tile().x != 12 || gaps[gap].contains(&body.tile().y), "{radius}");
            }
            assert_eq!(yard.status(chaser), ChaseStatus::Arrived, "{radius}, {moves}");
        }
    }
}

#[test]
fn an_edit_reaches_every_size_at_once() {
    let mut yard = Yard::new(walled(20, 9, |at| at.x == 10 && at.y != 4), Tile::new(18, 4));
    let chasers = [0.3, 0.9, 1.4].map(|radius| yard.add_with(3, 4, Radius(radius)));
    let mut cut_off_after_opening = |y| {
        yard.paint(10, y, Ground::Floor);
        yard.run(0.04);
        chasers.map(|chaser| yard.status(chaser) == ChaseStatus::CutOff)
    };
    assert_eq!(cut_off_after_opening(4), [false, true, true]);
    assert_eq!(cut_off_after_opening(5), [false, false, true]);
    assert_eq!(cut_off_after_opening(3), [false, false, false]);
}

#[test]
fn a_large_body_pushes_small_ones_aside_and_is_not_slowed() {
    let mut yard = Yard::open(40, Tile::new(38, 20));
    let small: Vec<_> = (0..50)
        .map(|n| yard.add_with(15 + n % 10, 18 + n / 10, IdleUntil(Reach::within(0.0))))
        .collect();
    let large = yard.add_with(3, 20, Radius(1.4));
    for _ in 0..60 * 7 {
        yard.frame();
        let nearest =
            small.iter().map(|&small| yard.position(small).distance(yard.position(large)));
        assert!(nearest.fold(f32::MAX, f32::min) > 1.1);
    }
    assert!(yard.position(large).distance(vec2(31.2, 20.5)) < 0.5, "{}", yard.position(large));
}

#[test]
fn a_game_can_slide_its_own_body_under_any_profile() {
    let grid = Grid::new(6, 1, |at| if at.x == 2 { WATER } else { Ground::Floor }).unwrap();
    for (profile, end) in [(Profile::default(), 5.7), (Profile::default().forbidding(WATER), 1.7)] {
        let mut body = Body::at(Vec2::splat(0.5));
        body.velocity = Vec2::X * 6.0;
        (0..120).for_each(|_| body.slide_on(grid.terrain(profile), 1.0 / 60.0));
        assert!((body.position.x - end).abs() < 0.01, "{body:?}");
    }
}

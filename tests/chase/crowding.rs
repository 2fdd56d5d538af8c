//! Many bodies together.

use std::collections::HashMap;

use bevy::prelude::*;
use rand::{RngExt, SeedableRng, rngs::StdRng};
use wassa::nav::{Grid, Ground, Moves, Tile};

use crate::yard::{Yard, walled};

/// The tiles covered, the most chasers on one, and their median speed over the next frame.
fn census(yard: &mut Yard) -> (usize, u32, f32) {
    let mut heads = HashMap::<Tile, u32>::new();
    yard.bodies().for_each(|body| *heads.entry(body.tile()).or_default() += 1);
    let before: Vec<_> = yard.bodies().collect();
    yard.frame();
    let moved = yard.bodies().zip(before).map(|(now, was)| now.position.distance(was.position));
    let mut speeds: Vec<_> = moved.map(|distance| distance * 60.0).collect();
    speeds.sort_by(f32::total_cmp);
    (heads.len(), *heads.values().max().unwrap(), speeds[speeds.len() / 2])
}

#[test]
fn chasers_on_one_exact_point_part() {
    let mut yard = Yard::open(60, Tile::new(58, 58));
    (0..10).for_each(|_| _ = yard.add(Vec2::splat(5.5), Moves::Eight));
    yard.run(2.0);
    let places: Vec<_> = yard.bodies().map(|body| body.position).collect();
    for (number, place) in places.iter().enumerate() {
        assert!(places[..number].iter().all(|other| other.distance(*place) > 0.4));
    }
}

#[test]
fn a_crowd_pressing_into_a_dead_end_stays_out_of_the_walls() {
    let mut yard = Yard::drawn("....####/.......S/....####", Moves::Eight).at_fps(10);
    (0..50).for_each(|_| _ = yard.add(Vec2::splat(1.5), Moves::Eight));
    yard.run(15.0);
    assert!(yard.bodies().any(|body| body.tile() == Tile::new(7, 1)));
}

#[test]
fn a_crowd_squeezes_through_a_doorway() {
    let wall = "..........#....";
    let rows = [wall, wall, wall, wall, "..............S", wall, wall, wall, wall].join("/");
    for moves in Moves::ALL {
        let mut yard = Yard::drawn(&rows, moves);
        (0..72).for_each(|n| _ = yard.add(Vec2::new((n % 8) as f32, (n / 8) as f32) + 0.5, moves));
        yard.run_until_all_arrive(35.0);
    }
}

#[test]
fn a_crowd_surrounds_a_still_target_and_comes_to_rest() {
    for start_within in [40.0, 10.0] {
        let (mut yard, mut rng) = (Yard::open(40, Tile::new(20, 20)), StdRng::seed_from_u64(2));
        for _ in 0..200 {
            yard.add(Vec2::new(rng.random(), rng.random()) * start_within, Moves::Eight);
        }
        yard.run(25.0);

        let (tiles, most, speed) = census(&mut yard);
        println!("{tiles} tiles, at most {most} on one, median speed {speed}");
        assert!(tiles >= 50 && most <= 6 && speed < 1.0);
        for (dx, dy) in [(1, 1), (1, -1), (-1, 1), (-1, -1)] {
            assert!(
                yard.bodies().any(|body| body.tile() == Tile::new(20 + dx, 20 + dy)),
                "nobody at {dx},{dy}"
            );
        }
    }
}

#[test]
fn a_crowd_rounds_a_wide_corner_several_abreast() {
    let is_wall = |tile: Tile| tile.x == 20 && tile.y < 22;
    let grid = Grid::new(41, 30, |tile| if is_wall(tile) { Ground::Wall } else { Ground::Floor });
    let mut yard = Yard::new(grid.unwrap(), Tile::new(38, 1));
    (0..600).for_each(|n| {
        _ = yard.add(Vec2::new((n % 25) as f32, (n / 25) as f32) * 0.75 + 0.5, Moves::Eight)
    });
    yard.run(20.0);
    // In single file, at most 20 s × 4 tiles a second ÷ 0.6 tiles each, or 133, could get round.
    let round = yard.bodies().filter(|body| body.position.x > 21.0).count();
    assert!(round > 200, "only {round} got round");
}

#[test]
fn a_vast_horde_that_steers_in_turns_also_comes_to_rest() {
    let mut yard = Yard::open(200, Tile::new(100, 100));
    let packed = |n: u32| Vec2::new((n % 250) as f32, (n / 250) as f32) * 0.64 + 20.0;
    (0..62_500).for_each(|n| _ = yard.add(packed(n), Moves::Eight));
    yard.run(10.0);
    let (tiles, most, speed) = census(&mut yard);
    println!("{tiles} tiles, at most {most} on one, median speed {speed}");
    assert!(tiles >= 62_500 / 4 && most <= 12 && speed < 1.0, "{tiles}, {most}, {speed}");
}

#[test]
fn chasers_of_many_archetypes_are_not_jostled_by_their_own_shadows() {
    #[derive(Component)]
    struct Mark<const KIND: u8>;

    let mut yard = Yard::open(80, Tile::new(40, 40));
    for number in 0..16u8 {
        let way = Vec2::from_angle(f32::from(number) * std::f32::consts::TAU / 16.0);
        let chaser = yard.add(way * 30.0 + 40.0, Moves::Eight);
        let mut commands = yard.app.world_mut().commands();
        commands
            .entity(chaser)
            .insert_if(Mark::<0>, || number & 1 != 0)
            .insert_if(Mark::<1>, || number & 2 != 0)
            .insert_if(Mark::<2>, || number & 4 != 0)
            .insert_if(Mark::<3>, || number & 8 != 0);
        yard.app.world_mut().flush();
    }
    yard.run(3.0);
    for body in yard.bodies() {
        let wanted = (Vec2::splat(40.5) - body.position).normalize() * 4.0;
        assert!(body.velocity.distance(wanted) < 0.1, "{body:?}");
    }
}

#[test]
fn a_heap_in_a_corner_of_the_walls_leaves_nobody_behind() {
    let mut yard = Yard::open(30, Tile::new(20, 12));
    (0..100).for_each(|_| _ = yard.add(Vec2::splat(0.3), Moves::Eight));
    yard.run_until_all_arrive(30.0);
}

#[test]
fn a_vast_horde_at_rest_sets_off_again_and_drains_through_a_doorway() {
    let mut yard = Yard::new(walled(220, 120, |at| at.x == 200 && at.y != 60), Tile::new(195, 60));
    let packed = |n: u32| Vec2::new((n / 180) as f32, (n % 180) as f32) * 0.64 + vec2(88.0, 2.0);
    (0..31_000).for_each(|n| _ = yard.add(packed(n), Moves::Eight));
    (0..180).for_each(|_| yard.app.update());
    yard.move_target(218, 60);
    (0..600).for_each(|_| yard.app.update());
    let through = yard.bodies().filter(|body| body.position.x > 201.0).count();
    println!("{through} came through");
    assert!(through > 20, "only {through} came through");
}

//! The scheduler: fair, within its budget, and idle when it can be.

use bevy::prelude::*;
use wassa::{
    chase::*,
    nav::{Grid, Ground, Moves, Tile},
};

use crate::yard::{Yard, walled, winding};

#[test]
fn one_step_a_frame_is_enough_in_the_end() {
    let mut yard = Yard::new(winding(6, 9), Tile::new(0, 0));
    yard.app.insert_resource(Budget::Steps(1));
    for moves in Moves::ALL {
        yard.add(Vec2::new(5.5, 8.5), moves);
        let own = yard.add(Vec2::new(3.5, 8.5), moves);
        yard.edit(own).insert(OwnSearch::default());
    }
    for _ in 0..30 {
        yard.frame();
        assert_eq!(yard.stats().steps, 1);
    }
    yard.run_until_all_arrive(30.0);
}

#[test]
fn chasers_wait_at_the_wall_of_a_sealed_target_at_no_cost() {
    let target = Tile::new(256, 256);
    let is_wall = |tile: Tile| (1..=2).contains(&tile.distance_squared(target));
    let grid = Grid::new(512, 512, |tile| if is_wall(tile) { Ground::Wall } else { Ground::Floor });
    let mut yard = Yard::new(grid.unwrap(), target);
    yard.app.insert_resource(Budget::Steps(500));
    (0..200).for_each(|n| {
        _ = yard.add(Vec2::new(220.5 + (n % 70) as f32, 230.5 + (n / 70) as f32), Moves::Eight)
    });
    for frame in 0..1200 {
        yard.frame();
        assert!(yard.stats().steps <= if frame < 60 { 500 } else { 0 }, "frame {frame}");
    }
    assert!(yard.bodies().all(|body| body.tile().distance_squared(target) < 14 * 14));
    assert!(yard.bodies().any(|body| body.tile().distance_squared(target) == 4));
}

#[test]
fn a_cut_off_chaser_walks_to_the_wall_and_stays() {
    for own in [false, true] {
        let mut yard = Yard::drawn("E..#S", Moves::Eight);
        let chaser = yard.chasers[0];
        if own {
            yard.edit(chaser).insert(OwnSearch::default());
        }
        yard.run(2.0);
        let body: Body = yard.get(chaser);
        assert_eq!((body.tile(), yard.get(chaser)), (Tile::new(2, 0), ChaseStatus::CutOff));
        assert!(body.velocity.length() < 0.01 && yard.stats().steps == 0);

        yard.paint(3, 0, Ground::Floor);
        yard.run_until_all_arrive(1.0);
    }
}

#[test]
fn a_short_search_does_not_wait_for_long_ones() {
    let mut yard = Yard::new(winding(8, 4001), Tile::new(0, 0));
    yard.app.insert_resource(Budget::Steps(1000));
    for position in [[1.5, 4000.5]; 5].into_iter().chain([[3.5, 0.5]]) {
        let chaser = yard.add(position.into(), Moves::Eight);
        yard.edit(chaser).insert(OwnSearch::default());
    }
    yard.frame();
    let has_route =
        |&chaser: &Entity| yard.app.world().get::<OwnSearch>(chaser).unwrap().ahead().count() > 0;
    assert_eq!(
        Vec::from_iter(yard.chasers.iter().map(has_route)),
        [false, false, false, false, false, true]
    );
}

#[test]
fn far_chasers_arrive_though_the_target_moves_every_frame() {
    let mut yard = Yard::new(winding(4, 121), Tile::new(0, 0));
    yard.app.insert_resource(Budget::Steps(1));
    let chaser = yard.add(Vec2::new(1.5, 120.5), Moves::Eight);
    let mut oldest = 0;
    for frame in 0..4800 {
        let target = yard.target;
        yard.edit(target).insert(Body::at(Vec2::new(0.5 + (frame % 2) as f32, 0.5)));
        yard.frame();
        oldest = oldest.max(yard.stats().backlog().map_or(0, |late| late.frames));
    }
    assert!(oldest >= 30, "the searches took only {oldest} frames");
    assert_eq!(yard.get::<Body>(chaser).tile().y, 0);
}

#[test]
fn despawning_either_end_stops_the_work() {
    for (own, despawn_target) in [(false, false), (false, true), (true, false), (true, true)] {
        let mut yard = Yard::new(winding(8, 2001), Tile::new(0, 0));
        yard.app.insert_resource(Budget::Steps(100));
        let chaser = yard.add(Vec2::new(1.5, 2000.5), Moves::Eight);
        if own {
            yard.edit(chaser).insert(OwnSearch::default());
        }
        yard.run(0.05);
        assert_eq!(yard.stats().steps, 100);

        let doomed = if despawn_target { yard.target } else { yard.chasers.remove(0) };
        yard.edit(doomed).despawn();
        yard.frame();
        assert_eq!(yard.stats().expanded, 0);
        yard.frame();
        assert!(!despawn_target || yard.get::<ChaseStatus>(chaser) == ChaseStatus::NoTarget);
    }
}

#[test]
fn a_grid_of_another_size_can_come_in_the_middle_of_a_search() {
    let specks = |width, height| {
        let ground = |Tile { x, y }| if (x + 2 * y) % 5 == 3 { Ground::Mud } else { Ground::Floor };
        Grid::new(width, height, ground).unwrap()
    };
    for own in [false, true] {
        for (before, after) in [
            (winding(8, 41), winding(8, 2001)),
            (winding(8, 2001), winding(8, 41)),
            (specks(40, 41), specks(300, 300)),
            (specks(300, 300), specks(40, 41)),
        ] {
            let mut yard = Yard::new(before, Tile::new(0, 0));
            yard.app.insert_resource(Budget::Steps(2));
            let chaser = yard.add(Vec2::new(1.5, 40.5), Moves::Eight);
            if own {
                yard.edit(chaser).insert(OwnSearch::default());
            }
            yard.run(0.05);
            assert_eq!(yard.get::<ChaseStatus>(chaser), ChaseStatus::Waiting);

            yard.app.insert_resource(ChaseGrid::new(after)).insert_resource(Budget::Steps(10_000));
            yard.run_until_all_arrive(90.0);
        }
    }
}

#[test]
fn chasers_go_round_a_gap_that_closes() {
    for (steps, frames_before) in [(10_000, 20), (1, 2), (1, 30)] {
        let mut yard = Yard::drawn("E.......S/....#..../....#..../.........", Moves::Eight);
        yard.app.insert_resource(Budget::Steps(steps));
        (0..frames_before).for_each(|_| yard.frame());
        yard.paint(4, 0, Ground::Wall);
        assert!(yard.run_until_all_arrive(10.0) > 2.0);
    }
}

#[test]
fn a_refresh_is_counted_in_the_frames_that_it_really_takes() {
    let mut yard = Yard::new(winding(8, 401), Tile::new(0, 0));
    yard.add(Vec2::new(1.5, 400.5), Moves::Eight);
    yard.frame();
    let touch = |yard: &mut Yard| {
        yard.paint(0, 1, Ground::Mud);
        yard.paint(0, 1, Ground::Wall);
    };
    touch(&mut yard);
    yard.frame();
    let steps = yard.stats().steps;
    assert_eq!(yard.stats().refreshes[0].frames, 1);

    yard.app.insert_resource(Budget::Steps(steps * 2 / 5));
    touch(&mut yard);
    let ages: Vec<Vec<_>> = (0..4)
        .map(|_| {
            yard.frame();
            yard.stats().refreshes.iter().map(|refresh| refresh.frames).collect()
        })
        .collect();
    assert_eq!(ages, [vec![], vec![], vec![3], vec![]]);
}

#[test]
fn a_cut_off_chaser_picks_the_nearest_of_the_tiles_that_are_equally_near_its_target() {
    let mut yard = Yard::drawn("......./..###../..#S#.E/..###../.......", Moves::Eight);
    yard.run(3.0);
    assert_eq!(yard.get::<Body>(yard.chasers[0]).tile(), Tile::new(5, 2));
}

#[test]
fn chasers_buried_deep_in_a_vast_wall_come_out_or_wait_for_an_opening() {
    let mut yard = Yard::new(walled(1024, 1024, |_| true), Tile::new(1000, 1000));
    for number in 0..10_000 {
        yard.add(Vec2::new((number % 100) as f32, (number / 100) as f32) * 3.0, Moves::Eight);
    }
    (0..10).for_each(|_| yard.app.update());
    assert_eq!(yard.stats().steps, 0);
    yard.paint(1000, 1000, Ground::Floor);
    yard.frame();
}

#[test]
fn a_search_that_nobody_uses_is_dropped() {
    let mut yard = Yard::open(200, Tile::new(0, 0));
    let chaser = yard.add(Vec2::splat(190.0), Moves::Eight);
    let fields = |yard: &Yard| yard.app.world().resource::<SharedSearches>().fields().count();
    yard.run(0.5);
    assert_eq!(fields(&yard), 1);
    yard.edit(chaser).remove::<Chaser>();
    yard.run(1.5);
    assert_eq!(fields(&yard), 0);
}

//! Fleeing, stopping at a distance, and idling.

use std::{collections::HashSet, f32::consts::FRAC_PI_4};

use bevy::prelude::*;
use wassa::{
    chase::*,
    nav::{Moves, Tile},
};

use crate::yard::{Yard, walled};

#[test]
fn a_crowd_flees_until_it_is_safe_and_comes_back_when_told() {
    let mut yard = Yard::open(70, Tile::new(35, 35));
    (0..100).for_each(|n| _ = yard.add_with(30 + n % 10, 30 + n / 10, Flee { safe_cost: 20 }));
    yard.run(10.0);
    for chaser in yard.chasers.clone() {
        let distance = yard.position(chaser).distance(Vec2::splat(35.5));
        assert!((17.0..25.0).contains(&distance), "{distance}");
        assert_eq!(yard.status(chaser), ChaseStatus::Fleeing);
        yard.edit(chaser).remove::<Flee>();
    }
    yard.run_until_all_arrive(20.0);
}

#[test]
fn a_chaser_flees_past_the_threat_rather_than_into_a_dead_end() {
    let mut yard = Yard::new(walled(70, 3, |_| false), Tile::new(4, 0));
    let chaser = yard.add_with(2, 2, Flee::default());
    yard.run(12.0);
    assert!(yard.position(chaser).x > 40.0, "{}", yard.position(chaser));
}

#[test]
fn a_chaser_stops_at_its_reach_with_a_line_of_sight_if_asked() {
    for (reach, side) in [(Reach::within(6.0), 0.0..10.0), (Reach::in_sight(6.0), 10.0..20.0)] {
        let mut yard = Yard::new(walled(20, 16, |at| at.x == 10 && at.y < 8), Tile::new(12, 4));
        let chaser = yard.add_with(0, 0, StopAt(reach));
        yard.run(8.0);
        let position = yard.position(chaser);
        assert_eq!(yard.status(chaser), ChaseStatus::Arrived);
        assert!(side.contains(&position.x), "{position}");
        assert!((3.5..=6.0).contains(&position.distance(vec2(12.5, 4.5))), "{position}");
    }
}

#[test]
fn chasers_that_keep_their_distance_spread_round_the_target() {
    let mut yard = Yard::open(50, Tile::new(30, 25));
    (0..40).for_each(|n| _ = yard.add_with(n % 8, 23 + n / 8, StopAt(Reach::within(5.0))));
    yard.run(25.0);
    let offsets = Vec::from_iter(yard.bodies().map(|body| body.position - vec2(30.5, 25.5)));
    let eighths: HashSet<_> =
        offsets.iter().map(|at| (at.to_angle() / FRAC_PI_4).floor() as i32).collect();
    let in_reach = offsets.iter().filter(|at| (3.5..=5.0).contains(&at.length())).count();
    assert!(eighths.len() >= 6 && in_reach >= 36, "{eighths:?}, {in_reach}");
}

#[test]
fn a_sleeper_costs_no_search_and_wakes_for_good_when_its_target_is_near() {
    let mut yard = Yard::drawn("E.#......S/..........", Moves::Eight);
    let chaser = yard.chasers[0];
    yard.edit(chaser).insert(IdleUntil(Reach::in_sight(4.0)));
    for x in [9, 6, 3] {
        yard.move_target(x, 0);
        for _ in 0..10 {
            yard.frame();
            assert_eq!((yard.status(chaser), yard.stats().steps), (ChaseStatus::Idle, 0));
        }
    }
    assert_eq!(yard.position(chaser), Vec2::splat(0.5));
    yard.move_target(1, 1);
    yard.frame();
    yard.move_target(9, 0);
    yard.run_until_all_arrive(4.0);
}

//! Chasers who are in each other's way.

use bevy::prelude::*;
use wassa::{
    chase::*,
    nav::{Grid, Ground, Moves, Tile},
};

use crate::yard::{Yard, walled};

/// Two rooms, joined by a corridor 12 long. The target is at the far end of the right one.
fn corridor(width: i32) -> Yard {
    let is_wall = |Tile { x, y }| (12..24).contains(&x) && !(5..5 + width).contains(&y);
    Yard::new(walled(36, 12, is_wall), Tile::new(35, 5))
}

#[test]
fn opposing_traffic_gets_through_a_corridor() {
    for (width, each_way, seconds) in [(1, 1, 11.0), (1, 20, 25.0), (2, 10, 16.0), (3, 50, 25.0)] {
        for moves in Moves::ALL {
            let mut yard = corridor(width);
            let left_target = yard.place(0, 5, ChaseTarget);
            for number in 0..each_way {
                let place = vec2((number / 10) as f32 + 3.5, (number % 10) as f32 + 1.5);
                yard.add(place, moves);
                let oncoming = yard.add(place.with_x(36.0 - place.x), moves);
                yard.edit(oncoming).get_mut::<Chaser>().unwrap().target = left_target;
            }
            yard.run_until_all_arrive(seconds);
        }
    }
}

#[test]
fn nobody_who_stands_in_a_corridor_plugs_it() {
    let standers: [fn(&mut EntityWorldMut); 5] = [
        |stander| stander.get_mut::<Chaser>().unwrap().speed = 0.0,
        |stander| _ = stander.insert(Stun(100.0)),
        |stander| _ = stander.insert(IdleUntil(Reach::within(1.0))),
        |stander| _ = stander.insert(OwnSearch::to(Tile::new(18, 5))),
        |stander| _ = stander.insert(StopAt(Reach::within(18.0))),
    ];
    for (stand, count) in standers.into_iter().flat_map(|stand| [(stand, 1), (stand, 12)]) {
        let mut yard = corridor(1);
        for _ in 0..count {
            let stander = yard.add_with(18, 5, ());
            stand(&mut yard.edit(stander));
        }
        yard.chasers.clear();
        (0..5).for_each(|y| _ = yard.add_with(10, 3 + y, ()));
        yard.run_until_all_arrive(12.0);
    }
}

#[test]
fn a_large_chaser_that_waits_at_a_gap_lets_the_small_ones_through() {
    let mut yard = corridor(1);
    let large = yard.add_with(9, 5, Radius(1.4));
    yard.run(2.0);
    assert_eq!(yard.status(large), ChaseStatus::CutOff);
    yard.chasers.clear();
    (0..10).for_each(|y| _ = yard.add_with(2, y, ()));
    yard.run_until_all_arrive(20.0);
}

#[test]
fn chasers_with_one_target_and_opposite_routes_get_past_each_other() {
    // A ring, with a door at each end that only one of them can pass.
    let doors = [Ground::new(7), Ground::new(8)];
    let ring = Grid::new(12, 3, |Tile { x, y }| match (x, y) {
        (0, 1) => doors[0],
        (11, 1) => doors[1],
        (_, 1) => Ground::Wall,
        _ => Ground::Floor,
    });
    let mut yard = Yard::new(ring.unwrap(), Tile::new(6, 2));
    yard.add_with(2, 0, TerrainCosts::new().forbidding(doors[0]));
    yard.add_with(9, 0, TerrainCosts::new().forbidding(doors[1]));
    yard.run_until_all_arrive(8.0);
}

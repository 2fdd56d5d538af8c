//! Several targets, and targets of several tiles.

use bevy::prelude::*;
use wassa::{
    chase::*,
    nav::{Moves, Tile},
};

use crate::yard::{Yard, walled};

#[test]
fn a_chaser_goes_for_the_target_that_is_cheapest_to_reach_and_then_the_next() {
    let mut yard = Yard::new(walled(20, 12, |at| at.x == 8 && at.y < 11), Tile::default());
    let team = yard.app.world_mut().spawn_empty().id();
    let behind_wall = yard.place(7, 0, TargetOf(team));
    let in_the_open = yard.place(19, 0, TargetOf(team));
    let chaser = yard.add_with(9, 0, Chaser::new(team));
    for target in [in_the_open, behind_wall] {
        yard.run(7.0);
        assert_eq!(yard.status(chaser), ChaseStatus::Arrived);
        assert!(yard.position(chaser).distance(yard.position(target)) < 0.6);
        assert_eq!(yard.app.world().resource::<SharedSearches>().fields().count(), 1);
        yard.edit(target).despawn();
    }
    yard.frame();
    assert_eq!(yard.status(chaser), ChaseStatus::NoTarget);
}

#[test]
fn a_solid_target_is_surrounded_by_a_crowd_from_one_side() {
    let is_keep = |Tile { x, y }| (18..23).contains(&x) && (19..22).contains(&y);
    for moves in Moves::ALL {
        let mut yard = Yard::new(walled(40, 40, is_keep), Tile::new(20, 20));
        let keep = yard.target;
        yard.edit(keep).insert(Footprint(uvec2(5, 3)));
        (0..60).for_each(|n| _ = yard.add(vec2((n % 6) as f32, (15 + n / 6) as f32) + 0.5, moves));
        yard.run(25.0);
        let arrived = yard.chasers.iter().filter(|&&c| yard.status(c) == ChaseStatus::Arrived);
        let tiles: Vec<_> = arrived.map(|&chaser| yard.get::<Body>(chaser).tile()).collect();
        let sides: [fn(&&Tile) -> bool; 4] =
            [|at| at.x == 17, |at| at.x == 23, |at| at.y == 18, |at| at.y == 22];
        let counts = sides.map(|side| tiles.iter().filter(side).count());
        assert!(counts.iter().all(|&count| count >= 2), "{moves}: {counts:?}");
    }
}

#[test]
fn a_body_of_any_size_arrives_at_a_solid_target_or_one_in_a_corner() {
    for radius in [0.1, 0.3, 0.5, 0.6, 1.0, 1.1, 1.5, 1.6, 2.0] {
        let mut yard = Yard::new(walled(20, 20, |at| at == Tile::new(9, 9)), Tile::new(9, 9));
        let target = yard.target;
        yard.edit(target).insert(Footprint(UVec2::ONE));
        yard.add_with(16, 16, Radius(radius));
        yard.run_until_all_arrive(4.0);

        yard.edit(target).remove::<Footprint>().insert(Body::at(Vec2::splat(0.3)));
        yard.add_with(16, 4, Radius(radius));
        yard.run_until_all_arrive(6.0);
    }
}

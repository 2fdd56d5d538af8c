//! Knockback and stun.

use bevy::prelude::*;
use wassa::{
    chase::*,
    nav::{Moves, Tile},
};

use crate::yard::Yard;

#[test]
fn a_knockback_goes_its_distance_whatever_the_speed() {
    for speed in [0.0, 1.0, 4.0, 20.0] {
        let mut yard = Yard::open(60, Tile::new(59, 30));
        let chaser = yard.add_with(20, 30, ());
        yard.set_speed(chaser, speed);
        yard.run(0.5);
        let before = yard.position(chaser);
        yard.edit(chaser).insert(Knockback(vec2(-3.0, 1.0)));
        while yard.edit(chaser).contains::<Knockback>() {
            yard.frame();
            assert_eq!(yard.status(chaser), ChaseStatus::Stunned);
        }
        assert!(yard.position(chaser).distance(before + vec2(-3.0, 1.0)) < 0.01, "at {speed}");
        assert_eq!(yard.get::<Body>(chaser).velocity, Vec2::ZERO);
        assert!(yard.get::<Facing>(chaser).x > 0.9);
    }
}

#[test]
fn walls_stop_any_knockback() {
    for distance in [3.0, 50.0, 1e9, f32::INFINITY, f32::NAN] {
        let mut yard = Yard::drawn("..#.E...S", Moves::Eight);
        let chaser = yard.chasers[0];
        yard.edit(chaser).insert(Knockback(Vec2::NEG_X * distance));
        yard.run(0.3);
        assert!(yard.position(chaser).x > 3.25, "by {distance}");
        yard.run_until_all_arrive(4.0);
    }
}

#[test]
fn a_stun_lasts_its_time_and_waits_out_a_pause() {
    let mut yard = Yard::drawn("E.......S", Moves::Eight);
    let chaser = yard.chasers[0];
    yard.run(0.5);
    let before = yard.position(chaser);
    yard.edit(chaser).insert(Stun(1.0));
    for paused in [false, true, true, false] {
        yard.app.insert_resource(ChasePaused(paused));
        yard.run(0.45);
    }
    assert_eq!((yard.position(chaser), yard.status(chaser)), (before, ChaseStatus::Stunned));
    yard.run(0.2);
    assert_eq!(yard.status(chaser), ChaseStatus::Chasing);
}

//! A roaming player on a map that never holds still: the same every time, and never in a wall.

use wassa::{
    map::{self, Style},
    sim::{Autopilot, Churn, Setup},
};

use crate::game::{Game, SANDBOX};

/// Tiles that open or shut each second.
const CHURN: u32 = 40;
/// The length of a run, in seconds.
const RUN_TIME: f32 = 10.0;

fn churning(seed: u64) -> Game {
    let setup = Setup { enemies: Some(200), seed, ..SANDBOX };
    let mut game = Game::new(map::generate(Style::Rooms, 48, 27, 1).unwrap(), setup);
    game.world().insert_resource(Autopilot::default());
    game.world().insert_resource(Churn(CHURN));
    game
}

#[test]
fn a_seed_and_a_step_budget_repeat_exactly_and_another_seed_differs() {
    let [first, again, other] = [7, 7, 8].map(|seed| {
        let mut game = churning(seed);
        game.run(RUN_TIME);
        (game.body(), game.enemies(), game.round().clone())
    });
    assert!(first == again);
    assert!(first.0 != other.0 && first.1 != other.1);
}

/// A change to the rules, the steering or the searches changes this number. If that is meant, pin
/// the new one.
#[test]
fn ten_seconds_of_play_end_in_the_pinned_state() {
    let mut game = churning(7);
    game.run(RUN_TIME);
    let mut sum = flate2::Crc::new();
    for body in game.enemies().into_iter().chain([game.body()]) {
        body.position.to_array().iter().for_each(|part| sum.update(&part.to_le_bytes()));
    }
    assert_eq!(sum.sum(), 4_075_339_417);
}

#[test]
fn nobody_is_ever_in_a_wall_under_churn() {
    for seed in 1..=3 {
        let mut game = churning(seed);
        let before = game.grid().revision();
        game.run_until(RUN_TIME, |game| {
            game.assert_nobody_is_in_a_wall();
            false
        });
        assert_ne!(game.grid().revision(), before);
    }
}

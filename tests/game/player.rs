//! Walking, dashing, getting hurt and getting out.

use bevy::prelude::*;
use wassa::{
    chase::Body,
    sim::{Exit, Gem, Level, Outcome, Player},
};

use crate::game::{ALONE, ESCAPE, Game, drawn};

/// The player alone at the left end of a long corridor of `ground`, holding right.
fn running_over(ground: &str) -> Game {
    let mut game = Game::new(drawn(&format!("S{}", ground.repeat(60))), ALONE);
    game.controls().direction = Vec2::X;
    game.run(0.5);
    game
}

/// The tiles that the player covers in `seconds`.
fn covered(game: &mut Game, seconds: f32) -> f32 {
    let before = game.body().position;
    game.run(seconds);
    game.body().position.distance(before)
}

#[test]
fn three_hits_end_the_round_with_a_moment_of_safety_between_them() {
    let mut game = Game::new(drawn("S.EEE"), ESCAPE);
    assert_eq!(game.player().hearts, 3);
    for left in [2, 1, 0] {
        assert!(!game.is_over());
        let wait = game.run_until(5.0, |game| game.player().hearts == left).unwrap();
        assert!(left == 2 || wait > 1.5, "hit again after {wait} s");
    }
    assert_eq!(game.round().outcome, Some(Outcome::Caught));
}

#[test]
fn mud_slows_the_player_to_a_third() {
    let [floor, mud] = [".", "~"].map(|ground| covered(&mut running_over(ground), 1.0));
    assert!((floor - Player::SPEED).abs() < 0.15, "{floor}");
    assert!((floor / mud - 3.0).abs() < 0.1, "{mud}");
}

#[test]
fn a_dash_gains_ground_and_then_must_cool_down() {
    const SECONDS: f32 = 0.4;
    let mut game = running_over(".");
    let [first, too_soon, later] = [0.0, 0.0, 1.5].map(|wait| {
        game.run(wait);
        game.controls().dash = true;
        covered(&mut game, SECONDS) - Player::SPEED * SECONDS
    });
    assert!(first > 1.5 && too_soon < 0.2 && later > 1.5, "{first}, {too_soon}, {later}");
}

#[test]
fn a_dash_passes_through_an_enemy_unhurt() {
    let hearts_after = |dash| {
        let mut game = Game::new(drawn("S.E......."), ESCAPE);
        game.controls().direction = Vec2::X;
        game.controls().dash = dash;
        game.run(0.6);
        assert!(game.is_touched());
        game.player().hearts
    };
    assert_eq!([true, false].map(hearts_after), [3, 2]);
}

#[test]
fn the_exit_opens_with_the_last_gem() {
    let mut game = Game::new(drawn("S.$.G..$"), ALONE);
    let is_open = |game: &Game| game.props::<Exit>()[0].1.open;
    game.controls().direction = Vec2::X;
    game.run_until(2.0, |game| game.body().tile().x == 5).unwrap();
    assert_eq!((game.round().gems, is_open(&game), game.is_over()), (1, false, false));

    game.run_until(2.0, is_open).unwrap();
    assert_eq!((game.round().gems, game.tiles_of::<Gem>().len()), (2, 0));
    game.controls().direction = Vec2::NEG_X;
    game.run(2.0);
    assert_eq!(game.round().outcome, Some(Outcome::Escaped));
}

#[test]
fn one_slow_frame_does_not_carry_the_player_through_a_wall() {
    for dash in [false, true] {
        let mut game = Game::at_fps(drawn("S#."), ALONE, 2);
        game.controls().direction = Vec2::X;
        game.controls().dash = dash;
        game.frame();
        let x = game.body().position.x;
        assert!(0.6 < x && x < 1.0, "{x}");
    }
}

#[test]
fn running_at_a_gap_slightly_off_centre_slides_in() {
    // The gap spans y = 1 to 2. The outer two runs would meet the wall beside it.
    for y in [0.8, 1.1, 1.9, 2.2] {
        let mut game = Game::new(drawn("..#../S..../..#.."), ALONE);
        let player = game.world().resource::<Level>().player();
        game.world().entity_mut(player).insert(Body::at(Vec2::new(0.5, y)));
        game.controls().direction = Vec2::X;
        assert!(game.run_until(1.0, |game| game.body().tile().x == 3).is_some(), "from y = {y}");
    }
}

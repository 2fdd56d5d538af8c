//! The player's two ways to send enemies elsewhere: the door and the lure.

use bevy::prelude::*;
use wassa::{nav::Tile, sim::Lure};

use crate::game::{ALONE, Game, SANDBOX, drawn};

#[test]
fn a_slammed_door_sends_a_hunter_the_long_way_round() {
    let arrival = |slam| {
        let mut game = Game::new(drawn("S.D...E/.#####./.#####./......."), SANDBOX);
        game.controls().door = slam;
        let mut went_round = false;
        let seconds = game.run_until(4.0, |game| {
            went_round |= game.enemies()[0].tile().y == 3;
            game.is_touched()
        });
        (seconds.is_some(), went_round)
    };
    assert_eq!(arrival(false), (true, false));
    assert_eq!(arrival(true), (true, true));
}

#[test]
fn a_door_opens_again_and_must_rest_before_the_next_slam() {
    let mut game = Game::new(drawn("S.D."), ALONE);
    let is_open = |game: &Game| game.grid().is_open(Tile::new(2, 0));
    let slams = |game: &mut Game| {
        game.controls().door = true;
        game.frame();
        !is_open(game)
    };
    assert!(slams(&mut game));
    assert!(game.run_until(10.0, is_open).is_some_and(|seconds| seconds > 2.0));
    assert!(!slams(&mut game));
    game.run(3.0);
    assert!(slams(&mut game));
}

#[test]
fn a_wide_door_shuts_as_one_and_a_far_door_stays_open() {
    let mut game = Game::new(drawn("S.D...D/..D...#/..D...#/..D...#"), ALONE);
    game.controls().door = true;
    game.frame();
    assert!((0..4).all(|y| !game.grid().is_open(Tile::new(2, y))));
    assert!(game.grid().is_open(Tile::new(6, 0)));
}

#[test]
fn a_door_shut_on_a_body_leaves_it_on_open_floor() {
    const DOOR: Tile = Tile::new(2, 0);
    let mut on_enemy = Game::new(drawn("S.D.E"), SANDBOX);
    on_enemy.run_until(2.0, |game| game.enemies()[0].tile() == DOOR).unwrap();
    let mut on_player = Game::new(drawn("S.D.."), ALONE);
    on_player.controls().direction = Vec2::X;
    on_player.run_until(2.0, |game| game.body().tile() == DOOR).unwrap();

    for mut game in [on_enemy, on_player] {
        game.controls().door = true;
        game.frame();
        assert!(!game.grid().is_open(DOOR));
        game.assert_nobody_is_in_a_wall();
    }
}

#[test]
fn a_lure_holds_a_hunter_until_it_falls_silent() {
    let mut game = Game::new(drawn("E....S.........."), SANDBOX);
    game.controls().lure = true;
    game.controls().direction = Vec2::X;
    game.run(3.5);
    assert_eq!(game.tiles_of::<Lure>(), [Tile::new(5, 0)]);
    assert!(game.enemies()[0].tile().x.abs_diff(5) <= 1);

    assert!(game.run_until(5.0, Game::is_touched).is_some());
    assert_eq!(game.tiles_of::<Lure>(), []);
}

#[test]
fn a_hunter_out_of_earshot_ignores_the_lure() {
    // The player runs past the hunter, which must then choose between left and right.
    let floor = ".".repeat(Lure::EARSHOT as usize + 2);
    let mut game = Game::new(drawn(&format!("speed: 0.5/S{floor}E{floor}")), SANDBOX);
    game.controls().lure = true;
    game.controls().direction = Vec2::X;
    game.run(3.5);
    assert_eq!(game.tiles_of::<Lure>().len(), 1);
    assert!(game.enemies()[0].velocity.x > 0.0);
}

#[test]
fn a_second_lure_must_wait() {
    let mut game = Game::new(drawn("S.."), ALONE);
    let lures = [0.0, 1.0, 10.0].map(|wait| {
        game.run(wait);
        game.controls().lure = true;
        game.frame();
        game.tiles_of::<Lure>().len()
    });
    assert_eq!(lures, [1; 3]);
}

//! Painting on a running level, and swapping its map for a new version.

use bevy::prelude::*;
use wassa::{
    map::{EnemyKind, Symbol},
    nav::{Ground, Tile},
    sim::{self, Door, Exit, Gem, Nest},
};

use crate::game::{Game, SANDBOX, drawn};

/// The top left corner, where nobody goes.
const CORNER: Tile = Tile::new(0, 0);

/// A chase in which the player and the hunter have both left their starting tiles.
fn under_way() -> Game {
    let mut game = Game::new(drawn("............/.S.........E/............"), SANDBOX);
    game.controls().direction = Vec2::X;
    game.run(0.5);
    game.controls().direction = Vec2::ZERO;
    game
}

fn paint(game: &mut Game, tile: Tile, symbol: Symbol) {
    sim::repaint(game.world(), [(tile, symbol)]);
}

#[test]
fn painting_changes_the_ground_and_moves_nobody() {
    let mut game = under_way();
    let before = (game.body(), game.enemies());
    for symbol in [Symbol::Wall, Symbol::Mud, Symbol::Floor] {
        paint(&mut game, CORNER, symbol);
        assert_eq!(game.grid().get(CORNER), symbol.ground());
        assert_eq!((game.body(), game.enemies()), before);
    }
}

#[test]
fn painted_pieces_appear_and_vanish() {
    let pieces: [(Symbol, fn(&Game) -> Vec<Tile>); 5] = [
        (Symbol::Gem, Game::tiles_of::<Gem>),
        (Symbol::Door, Game::tiles_of::<Door>),
        (Symbol::Exit, Game::tiles_of::<Exit>),
        (Symbol::Nest, Game::tiles_of::<Nest>),
        // Every enemy but the one that was there.
        (Symbol::Enemy(EnemyKind::Slime), |game| {
            game.enemies().iter().skip(1).map(|enemy| enemy.tile()).collect()
        }),
    ];
    let mut game = under_way();
    for (symbol, tiles) in pieces {
        paint(&mut game, CORNER, symbol);
        assert_eq!(tiles(&game), [CORNER], "{symbol:?}");
        paint(&mut game, CORNER, Symbol::Floor);
        assert_eq!(tiles(&game), [], "{symbol:?}");
    }
}

#[test]
fn a_wall_painted_on_a_body_moves_it_aside_at_once() {
    let mut game = under_way();
    for tile in [game.body().tile(), game.enemies()[0].tile()] {
        paint(&mut game, tile, Symbol::Wall);
        assert!(!game.grid().is_open(tile));
    }
    assert_eq!(game.enemies().len(), 1);
    game.assert_nobody_is_in_a_wall();
}

#[test]
fn a_reload_brings_the_changes_and_the_chase_goes_on() {
    let mut game = under_way();
    let before = (game.body(), game.enemies());
    sim::reload(game.world(), drawn("$...........~/.S.....#...E./.......#....."));
    assert_eq!((game.body(), game.enemies()), before);
    assert_eq!(game.tiles_of::<Gem>(), [CORNER]);
    assert_eq!(game.grid().get(Tile::new(12, 0)), Ground::Mud);
    assert!(game.run_until(4.0, Game::is_touched).is_some());

    sim::reload(game.world(), drawn("............./.S.........../............N"));
    assert_eq!((game.tiles_of::<Gem>(), game.enemies()), (vec![], vec![]));
}

#[test]
fn a_smaller_map_leaves_nobody_outside() {
    let mut game = Game::new(drawn("E.........../.........$.S"), SANDBOX);
    game.run(1.5);
    assert!(game.enemies()[0].tile().x > 3);

    sim::reload(game.world(), drawn("E../..S"));
    assert_eq!((game.grid().width(), game.enemies().len()), (3, 1));
    assert_eq!(game.tiles_of::<Gem>(), []);
    game.assert_nobody_is_in_a_wall();
    assert!(game.run_until(2.0, Game::is_touched).is_some());
}

#[test]
fn random_enemies_stand_in_only_while_the_map_has_none() {
    let mut game = Game::new(drawn(&format!("S{}", ".".repeat(299))), SANDBOX);
    assert_eq!(game.enemies().len(), 4);
    paint(&mut game, Tile::new(50, 0), Symbol::Enemy(EnemyKind::Slime));
    assert_eq!(game.enemies().len(), 1);
    paint(&mut game, Tile::new(50, 0), Symbol::Floor);
    assert_eq!(game.enemies().len(), 4);
}

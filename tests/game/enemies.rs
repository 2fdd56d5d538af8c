//! How each kind of enemy chases, beside a plain hunter in its place.

use bevy::prelude::*;
use wassa::{
    library,
    map::{EnemyKind, Map, Symbol, WALKER},
    nav::{Router, Tile},
    sim::{Rules, Setup},
};

use crate::game::{ESCAPE, Game, SANDBOX, built_in, drawn};

/// A game on `lines`, with an enemy of this kind in place of the `?`.
fn game_with(kind: EnemyKind, lines: &str) -> Game {
    Game::new(drawn(&lines.replace('?', &Symbol::Enemy(kind).glyph().to_string())), SANDBOX)
}

#[test]
fn a_lone_hunter_crosses_each_level_in_the_time_that_its_route_costs() {
    /// In tiles a second, unless the level sets another.
    const SPEED: f32 = 4.0;
    /// What turning and getting going may add.
    const SLACK: f32 = 1.1;

    for name in library::built_in() {
        let mut map = built_in(name);
        clear_pieces(&mut map);
        let (start, exit, grid) = (map.start().unwrap(), map.exit().unwrap(), map.grid());
        map.set(exit, Symbol::Enemy(EnemyKind::Hunter));
        let speed = *map.header.speed.get_or_insert(SPEED);

        let mut router = Router::new(WALKER);
        let cost = router.find(&grid, exit, start).unwrap().unwrap().cost(&grid) as f32;
        let limit = SLACK * cost / speed;
        let arrival = Game::new(map, SANDBOX).run_until(limit, Game::is_touched);
        assert!(arrival.is_some(), "{name}: not there after {limit} s");
    }
}

fn clear_pieces(map: &mut Map) {
    map.header.enemies = None;
    for (tile, symbol) in map.clone().symbols() {
        if !matches!(
            symbol,
            Symbol::Wall | Symbol::Mud | Symbol::Water | Symbol::Start | Symbol::Exit
        ) {
            map.set(tile, Symbol::Floor);
        }
    }
}

#[test]
fn a_marcher_keeps_to_rows_and_columns() {
    let distance_walked = |kind| {
        let field = format!("?........./{}.........S", "........../".repeat(8));
        let mut game = game_with(kind, &field);
        let mut trail = Vec::new();
        let arrival = game.run_until(10.0, |game| {
            trail.push(game.enemies()[0].position);
            game.is_touched()
        });
        assert!(arrival.is_some());
        trail.windows(2).map(|pair| pair[0].distance(pair[1])).sum::<f32>()
    };
    // The diagonal is 12.7 tiles long, and the two sides are 18.
    let [hunter, marcher] = [EnemyKind::Hunter, EnemyKind::Marcher].map(distance_walked);
    assert!(hunter < 13.0 && marcher > 15.0, "{hunter} and {marcher}");
}

#[test]
fn a_slime_slips_through_a_slanting_wall_that_stops_a_hunter() {
    let gets_through =
        |kind| game_with(kind, "?..#/..#./.#../#..S").run_until(5.0, Game::is_touched).is_some();
    assert!(gets_through(EnemyKind::Slime));
    assert!(!gets_through(EnemyKind::Hunter));
}

#[test]
fn an_ambusher_heads_the_player_off_where_a_hunter_follows() {
    const RING: &str = "\
        ....S.............../\
        .############.######/\
        .############.######/\
        .############.######/\
        .############.######/\
        .############.######/\
        .....?........######";
    let drift = |kind| {
        let mut game = game_with(kind, RING);
        let before = game.enemies()[0].position.x;
        game.controls().direction = Vec2::X;
        game.run(0.3);
        game.enemies()[0].position.x - before
    };
    assert!(drift(EnemyKind::Hunter) < -0.3);
    assert!(drift(EnemyKind::Ambusher) > 0.3);
}

#[test]
fn an_ambusher_still_catches_a_player_who_stands_still() {
    let mut game = game_with(EnemyKind::Ambusher, "?.........S");
    assert!(game.run_until(4.0, Game::is_touched).is_some());
}

#[test]
fn an_ambusher_has_a_search_of_its_own_only_near_the_player() {
    let mut game = game_with(EnemyKind::Ambusher, &format!("?{}S", ".".repeat(90)));
    let searches = |game: &mut Game| {
        game.world().query::<&wassa::chase::OwnSearch>().iter(game.world()).count()
    };
    let counts = [0.5, 9.0].map(|seconds| {
        game.run(seconds);
        searches(&mut game)
    });
    assert_eq!(counts, [0, 1]);
}

#[test]
fn a_nest_hatches_hunters_at_the_rate_that_the_map_sets() {
    let mut game = Game::new(drawn("hatch: 2/N........S"), SANDBOX);
    game.run_until(1.0, |game| !game.enemies().is_empty());
    assert_eq!(game.enemies()[0].tile(), Tile::new(0, 0));
    game.run(4.75);
    assert_eq!(game.enemies().len(), 10);
    assert!(game.is_touched());
}

#[test]
fn the_horde_grows_ever_faster_in_swarm_mode_alone() {
    // The enemies are too slow to end the round.
    let corridor = drawn(&format!("speed: 0.5/S{}{}E", "~".repeat(20), ".".repeat(200)));
    let sizes = |rules| {
        let mut game = Game::new(corridor.clone(), Setup { rules, ..ESCAPE });
        [0.0, 29.0, 29.0].map(|seconds| {
            game.run(seconds);
            game.enemies().len()
        })
    };
    let [first, second, third] = sizes(Rules::Swarm);
    assert!(first < second && second - first < third - second, "{first}, {second}, {third}");
    assert_eq!(sizes(Rules::Escape), [1; 3]);
}

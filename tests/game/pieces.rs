//! Traps, bridges, plates, pens, power gems and water, and the aims that they serve.

use std::collections::BTreeSet;

use bevy::prelude::*;
use wassa::{
    map::{CHASM, Symbol},
    nav::Tile,
    sim::{self, Exit, Pen, Penned, Plate, Queen, TrapPhase},
};

use crate::game::{ALONE, ESCAPE, Game, SANDBOX, drawn};

/// A game in which the player has followed `orders` for `seconds`.
fn played(lines: &str, orders: &str, seconds: f32) -> Game {
    let mut game = Game::new(drawn(lines), ESCAPE);
    game.follow(orders);
    game.run_until(seconds, Game::is_over);
    game
}

#[test]
fn a_trap_destroys_the_train_only_once_the_player_has_crossed_it() {
    let crossed = played("EEEEEE..S.^^......", "go 16,0", 5.0);
    assert_eq!((crossed.enemies().len(), crossed.player().hearts), (0, 3));
    // Four at 10 points, and from the fifth on at double.
    assert_eq!((crossed.round().combo.best, crossed.round().score), (6, 80));

    let untouched = played("EEEEEE..^^...S", "", 2.0);
    assert_eq!(untouched.enemies().len(), 6);
}

#[test]
fn a_sprung_trap_hurts_the_player_and_is_armed_again_later() {
    let mut game = played("enemies: none/S.^^....", "go 7,0/go 3,0/go 6,0", 3.0);
    assert_eq!(game.player().hearts, 2);
    assert!(game.run_until(8.0, |game| game.trap_tiles(TrapPhase::Armed).len() == 2).is_some());
}

#[test]
fn a_flier_crosses_traps_and_chasms_that_stop_a_hunter() {
    for (ground, orders) in [("S^^....", "go 12,0"), ("VVS....", "")] {
        let reaches = |enemy| played(&format!("{enemy}.....{ground}"), orders, 6.0).is_touched();
        assert!(reaches('Y') && !reaches('E'), "{ground}");
    }
}

#[test]
fn a_bridge_falls_with_those_on_it_and_the_rest_go_round() {
    let mut game = played("E...EE.S=====.../.#############.#/...............#", "go 15,0", 2.0);
    assert_eq!((game.grid().get(Tile::new(10, 0)), game.round().destroyed), (CHASM, 2));
    assert!(game.run_until(8.0, |game| game.enemies()[0].tile().y == 2).is_some());
}

#[test]
fn a_dash_leaps_three_tiles_of_chasm_and_falls_into_five() {
    let leap = |ground: &str| {
        let mut game = Game::new(drawn(&format!("S{ground}......")), ALONE);
        game.controls().direction = Vec2::X;
        game.run(1.0);
        assert_eq!(game.body().tile().x, 1, "nobody walks off an edge");
        game.controls().dash = true;
        game.run(1.0);
        (game.body().tile().x > 1, game.player().hearts)
    };
    assert_eq!([leap(".VVV"), leap(".VVVVV")], [(true, 3), (false, 2)]);
    assert_eq!(leap("_VVVVVV"), (false, 2), "from a plate too");
}

#[test]
fn a_gate_is_open_while_enough_enemies_are_lured_onto_its_plate() {
    const LEVEL: &str = "weight: 2/EEEE..___.......H.H_/......_S_.......H.##/......___.......H.##";
    let opens = |orders| {
        let mut game = Game::new(drawn(LEVEL), SANDBOX);
        game.follow(orders);
        game.run(3.0);
        assert!(!game.grid().is_open(Tile::new(18, 0)), "that gate has its own plate");
        game.patches::<Plate>().iter().any(|(_, plate)| plate.is_pressed())
    };
    assert!(opens("lure/go 14,1") && !opens("go 14,1"));

    let mut game = Game::new(
        drawn("weight: 2/EEEE..___.......H./......_S_.......H./......___.......H."),
        SANDBOX,
    );
    game.follow("lure/go 15,1");
    assert!(game.run_until(3.0, |game| game.grid().is_open(Tile::new(16, 1))).is_some());
    assert!(game.run_until(8.0, |game| !game.grid().is_open(Tile::new(16, 1))).is_some());
}

#[test]
fn a_pen_takes_enemies_until_it_is_full_and_that_opens_the_exit() {
    let mut game = played("aim: herd/EEEEEE..U..S...G", "", 5.0);
    assert_eq!((game.enemies().len(), game.patches::<Pen>()[0].1.room()), (2, 0));
    assert_eq!(game.world().query::<&Penned>().iter(game.world()).count(), 4);
    assert!(game.props::<Exit>()[0].1.open && !game.is_touched());

    let short = played("aim: herd/EEE..U..S...G", "go 12,0", 5.0);
    assert_eq!((short.round().remaining, short.is_over()), (1, false));
}

#[test]
fn a_power_gem_makes_them_flee_and_be_eaten_until_it_wears_off() {
    const LEVEL: &str = "S!.....E.............";
    let mut waits = played(LEVEL, "go 1,0", 4.0);
    assert!(waits.enemies()[0].tile().x > 11);
    assert!(waits.run_until(12.0, Game::is_touched).is_some());

    let hunts = played(&format!("aim: destroy/{LEVEL}"), "go 20,0", 4.0);
    assert!(hunts.is_won() && hunts.player().hearts == 3);
}

#[test]
fn water_slows_a_hunter_speeds_a_slime_and_is_nothing_to_a_flier() {
    let slowdown = |enemy: char| {
        let [wet, dry] = ["L", "."].map(|ground| {
            let mut game = Game::new(drawn(&format!("{enemy}{}S", ground.repeat(30))), SANDBOX);
            game.run_until(40.0, Game::is_touched).unwrap()
        });
        wet / dry
    };
    let [hunter, slime, flier] = ['E', 'K', 'Y'].map(slowdown);
    assert!(
        hunter > 3.5 && slime < 0.6 && (flier - 1.0).abs() < 0.02,
        "{hunter}, {slime}, {flier}"
    );
}

#[test]
fn a_brute_outruns_the_player_and_is_stopped_by_a_narrow_gap() {
    let floor = ".".repeat(60);
    let open =
        played(&format!("......{floor}/.R....S{}/......{floor}", &floor[1..]), "go 65,1", 8.0);
    assert!(open.is_touched());
    assert!(!played("......#...../.R........S./......#.....", "", 5.0).is_touched());
}

#[test]
fn a_sleeper_stays_until_the_player_passes() {
    const LEVEL: &str = "......Z........./S...............";
    assert_eq!(played(LEVEL, "", 3.0).enemies()[0].tile(), Tile::new(6, 0));
    let mut passed = played(LEVEL, "go 15,1", 2.0);
    assert!(!passed.is_touched());
    assert!(passed.run_until(4.0, Game::is_touched).is_some());
}

#[test]
fn the_queen_breaks_three_traps_and_takes_her_brood_with_her() {
    let row = |start: &str| format!("{start}{}", "..^^^...........".repeat(3));
    let level = format!(
        "aim: destroy/speed: 5/{}/{}/{}",
        row("........"),
        row(".Q....S."),
        row("........")
    );
    let mut game = Game::new(drawn(&level), SANDBOX);
    game.follow("go 16,1/wait 10/go 32,1/wait 10/go 48,1");
    let lives = |game: &mut Game| {
        game.world().query::<&Queen>().iter(game.world()).map(|queen| queen.lives).sum::<u8>()
    };
    for left in [2, 1, 0] {
        game.run_until(20.0, |game| game.trap_tiles(TrapPhase::Broken).len() == 9 * (3 - left))
            .unwrap();
        game.frame();
        assert_eq!(usize::from(lives(&mut game)), left);
    }
    assert!(game.run_until(5.0, |game| game.round().remaining == 0).is_some());
}

#[test]
fn holding_out_wins_when_the_time_is_up() {
    let game = played("aim: survive 3/enemies: none/S..", "", 5.0);
    assert!(game.is_won() && (game.round().seconds - 3.0).abs() < 0.05);
}

#[test]
fn a_nest_runs_out_and_counts_among_the_enemies_to_destroy() {
    let mut game = Game::new(drawn("aim: destroy/hatch: 10/brood: 7/N.........#S"), ESCAPE);
    assert_eq!(game.round().remaining, 7);
    game.run(3.0);
    assert_eq!((game.enemies().len(), game.round().remaining), (7, 7));
}

#[test]
fn nests_share_the_room_that_is_left_wherever_they_are() {
    let rows = format!("/{}", "N".repeat(200)).repeat(200);
    let mut game = Game::new(drawn(&format!("hatch: 60/S{}{rows}", ".".repeat(199))), SANDBOX);
    game.run_until(1.0, |game| !game.enemies().is_empty());
    let low = game.enemies().iter().filter(|enemy| enemy.position.y > 101.0).count();
    assert!(game.enemies().len() == 10_000 && (4500..5500).contains(&low), "{low}");
}

#[test]
fn a_painted_trap_joins_its_neighbour_and_an_erased_gate_opens() {
    let mut game = Game::new(drawn("S.^.H."), ALONE);
    sim::repaint(game.world(), [(Tile::new(3, 0), Symbol::Trap), (Tile::new(4, 0), Symbol::Floor)]);
    assert_eq!(game.patches::<sim::Trap>()[0].0.tiles.len(), 2);
    assert!(game.grid().is_open(Tile::new(4, 0)));
}

#[test]
fn an_edit_resets_only_the_patches_that_it_touches_and_loses_no_penned_enemy() {
    let mut game = Game::new(drawn("EE.UU....S==..../....#######....."), SANDBOX);
    game.follow("go 15,0");
    game.run(3.0);
    let state = |game: &Game| {
        let held = game.patches::<Pen>().iter().map(|(_, pen)| (pen.held, pen.capacity)).collect();
        (held, game.enemies().len(), game.grid().get(Tile::new(10, 0)))
    };
    assert_eq!(state(&game), (vec![(2, 8)], 0, CHASM));
    sim::repaint(game.world(), [(Tile::new(13, 1), Symbol::Trap)]);
    assert_eq!(state(&game), (vec![(2, 8)], 0, CHASM));
    sim::repaint(game.world(), [(Tile::new(5, 0), Symbol::Pen)]);
    game.frame();
    assert_eq!(state(&game), (vec![(2, 12)], 0, CHASM));
    sim::repaint(game.world(), (3..6).map(|x| (Tile::new(x, 0), Symbol::Floor)));
    assert_eq!(state(&game), (vec![], 2, CHASM));
}

#[test]
fn patches_after_any_run_of_edits_are_those_of_a_fresh_round() {
    use rand::{RngExt, SeedableRng, rngs::StdRng, seq::IndexedRandom};

    let layout = |game: &mut Game| {
        let (mut patches, world) = (game.world().query::<&sim::Patch>(), &*game.world());
        let sorted = |patch: &sim::Patch| BTreeSet::from_iter(patch.tiles.iter().copied());
        let patches = BTreeSet::from_iter(patches.iter(world).map(sorted));
        (patches, Vec::from_iter(game.grid().tiles().map(|tile| game.grid().get(tile))))
    };
    let (mut game, mut rng) =
        (Game::new(drawn("S...../....../....../......"), ALONE), StdRng::seed_from_u64(1));
    for _ in 0..60 {
        let symbols = [Symbol::Floor, Symbol::Pen, Symbol::Pen, Symbol::Gate, Symbol::Trap];
        let mut stroke = || {
            let tile = Tile::new(rng.random_range(1..6), rng.random_range(0..4));
            (tile, *symbols.choose(&mut rng).unwrap())
        };
        sim::repaint_part(game.world(), [stroke(), stroke()]);
        sim::repaint(game.world(), [stroke()]);
        let map = game.world().resource::<sim::Level>().map().clone();
        assert_eq!(layout(&mut game), layout(&mut Game::new(map, ALONE)));
    }
}

#[test]
fn a_round_is_hopeless_only_once_the_means_to_win_it_are_spent() {
    const BRIDGE: &str = "aim: destroy/speed: 1/E.......S==....";
    assert!(!played(BRIDGE, "", 2.0).round().is_hopeless);
    assert!(played(BRIDGE, "go 14,0", 2.0).round().is_hopeless);

    const PEN: &str = "aim: herd/EEEE....S^^....../#################/U................";
    assert!(!played(PEN, "", 0.5).round().is_hopeless);
    assert!(played(PEN, "go 16,0", 4.0).round().is_hopeless);
}

#[test]
fn a_reload_with_the_player_over_a_chasm_puts_no_enemy_on_the_player() {
    let mut game = Game::new(drawn("enemies: none/S................"), SANDBOX);
    sim::reload(game.world(), drawn("enemies: 5/V...............S"));
    let player = game.body().tile();
    assert!(game.enemies().iter().all(|enemy| enemy.tile().distance_squared(player) > 25));
}

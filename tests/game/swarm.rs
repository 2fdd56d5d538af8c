//! Swarm can be won by care and luck, and not by running laps.

use rand::{SeedableRng, rngs::StdRng};
use wassa::{
    map::{self, Symbol},
    sim::{Rules, Setup, Upgrade, Upgrades},
};

use crate::{
    bot,
    game::{ALONE, ESCAPE, Game, drawn},
};

/// Longer than a run, in seconds.
const PATIENCE: f32 = 400.0;

fn arena(seed: u64) -> Game {
    Game::new(map::arena(seed), Setup { rules: Rules::Swarm, seed, ..ESCAPE })
}

/// Runs round the open lanes about the nine blocks in the middle.
fn lapping(seed: u64) -> Game {
    let (mut game, mut rng) = (arena(seed), StdRng::seed_from_u64(seed));
    game.follow(&"go 62,47/go 107,47/go 107,92/go 62,92/".repeat(20));
    while !game.is_over() {
        game.take_any_upgrade(&mut rng);
        game.run(0.2);
    }
    game
}

#[test]
fn the_careful_bot_outlives_a_lapping_one_and_wins_some_arenas_but_not_all() {
    let (mut wins, mut losses) = (0, 0);
    for seed in 1..=12 {
        let mut game = arena(seed);
        bot::play(&mut game, seed, PATIENCE.into(), None);
        assert!(game.round().seconds > lapping(seed).round().seconds, "seed {seed}");
        if game.is_won() {
            assert!(game.enemies().len() >= 20_000 && game.round().seconds >= 360.0);
            wins += 1;
        } else {
            losses += 1;
        }
        if wins > 0 && losses > 0 {
            return;
        }
    }
    panic!("{wins} wins and {losses} losses");
}

#[test]
fn every_arena_has_the_pieces_and_leaves_the_player_three_seconds_in_peace() {
    for seed in 0..8 {
        let map = map::arena(seed);
        for symbol in [Symbol::Trap, Symbol::Bridge, Symbol::Gate, Symbol::Pen, Symbol::Power] {
            assert!(map.count(symbol) > 0, "no {} with seed {seed}", symbol.name());
        }
        assert_eq!(map::cut_off_notes(&map), [""; 0]);
        assert_eq!(arena(seed).run_until(3.0, Game::is_touched), None, "seed {seed}");
    }
}

#[test]
fn a_seed_gives_the_same_arena_for_ever() {
    let mut sum = flate2::Crc::new();
    sum.update(map::arena(7).to_text().as_bytes());
    assert_eq!(sum.sum(), 951_978_514);
}

/// What becomes of the player and the enemies when `orders` are followed with one upgrade or none.
fn outcome(lines: &str, orders: &str, upgrade: Option<Upgrade>) -> (u32, u32, i32, u8, i32) {
    let setup = if lines.contains('E') { ESCAPE } else { ALONE };
    let mut game = Game::new(drawn(lines), setup);
    game.world().resource_mut::<Upgrades>().offer.extend(upgrade);
    wassa::sim::take_upgrade(game.world(), 0);
    game.follow(orders);
    game.run(5.0);
    let (round, player) = (game.round(), game.player());
    let waits = player.power + player.lure.readiness();
    (round.destroyed, round.gems, game.body().tile().x, player.hearts, (10.0 * waits) as i32)
}

#[test]
fn each_upgrade_changes_how_a_round_goes() {
    let far = ".".repeat(60);
    for upgrade in Upgrade::ALL {
        let (lines, orders) = match upgrade {
            Upgrade::QuickDash => (format!("S{far}"), "dash/dash/dash/dash/dash/go 60,0"),
            Upgrade::Blade => (format!("S..E{far}"), "dash/go 60,0"),
            Upgrade::Spikes => (format!("E...S{far}"), "dash/go 60,0"),
            Upgrade::Frost => ("E..S.........".into(), "dash/go 12,0"),
            Upgrade::QuickLure | Upgrade::Bomb => (format!("E...S{far}"), "lure/go 60,0"),
            Upgrade::TrapBlast => ("S^..../######/.E....".into(), "go 5,0"),
            Upgrade::Flippers => (format!("S{}", "L".repeat(60)), "go 60,0"),
            Upgrade::Magnet => ("S.$".into(), ""),
            Upgrade::Feast => ("S!".into(), "go 1,0"),
            Upgrade::Boots | Upgrade::Heart => (format!("S{far}"), "go 60,0"),
            Upgrade::Thorns => ("S..E".into(), ""),
            // Gems blast in Swarm alone.
            Upgrade::Shockwave => continue,
        };
        assert_ne!(
            outcome(&lines, orders, Some(upgrade)),
            outcome(&lines, orders, None),
            "{upgrade:?}"
        );
    }

    let blasted = |upgrade: Option<Upgrade>| {
        let mut game = Game::new(drawn("S$...#E"), Setup { rules: Rules::Swarm, ..ESCAPE });
        game.world().resource_mut::<Upgrades>().taken.extend(upgrade);
        game.follow("go 1,0");
        game.run(0.6);
        game.enemies().iter().all(|enemy| enemy.tile().x < 6)
    };
    assert!(blasted(Some(Upgrade::Shockwave)) && !blasted(None));
}

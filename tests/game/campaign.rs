//! The built-in levels are whole, fair, and no walkover.

use wassa::{
    library,
    map::{Map, Symbol, Theme, cut_off_notes},
    sim::Outcome,
};

use crate::{
    bot,
    game::{ESCAPE, Game, built_in},
};

/// The bot plays each level this many times, and must win more often than not.
const ATTEMPTS: usize = 5;
/// The longest hint that fits on the screen, in characters.
const LONGEST_HINT: usize = 70;
/// The time that a player has to look round, in seconds.
const GRACE: f32 = 2.5;

fn campaign() -> impl Iterator<Item = (&'static str, Map)> {
    let names = library::built_in().into_iter().filter(|name| library::is_campaign(name));
    names.map(|name| (name, built_in(name)))
}

#[test]
fn there_are_at_least_ten_levels_and_they_use_every_symbol_and_theme() {
    assert!(campaign().count() >= 10);
    for symbol in Symbol::ALL {
        let has_it = |map: &Map| map.symbols().any(|(_, found)| found == symbol);
        assert!(campaign().any(|(_, map)| has_it(&map)), "no {}", symbol.name());
    }
    for theme in Theme::ALL {
        assert!(campaign().any(|(_, map)| map.header.theme == theme), "no {}", theme.name());
    }
}

#[test]
fn each_level_has_a_name_and_a_hint_that_fits() {
    for (name, Map { header, .. }) in campaign() {
        let fits = |hint: String| hint.is_ascii() && hint.len() <= LONGEST_HINT;
        assert!(header.name.is_some() && header.hint.is_some_and(fits), "{name}");
    }
}

#[test]
fn no_floor_is_cut_off_from_the_start() {
    for (name, map) in campaign() {
        assert_eq!(cut_off_notes(&map), [""; 0], "{name}");
        let open = map.symbols().filter(|(_, symbol)| symbol.ground().is_open()).count();
        assert_eq!(map.reachable_from(map.start().unwrap()).len(), open, "{name}");
    }
}

#[test]
fn standing_still_is_safe_for_a_moment_and_then_loses() {
    for (name, map) in campaign() {
        let mut game = Game::new(map, ESCAPE);
        assert_eq!(game.run_until(GRACE, Game::is_touched), None, "{name}");
        game.run_until(30.0, Game::is_over);
        assert_eq!(game.round().outcome, Some(Outcome::Caught), "{name}");
    }
}

#[test]
fn a_bot_with_human_limits_wins_each_level_more_often_than_not() {
    for (name, map) in campaign() {
        assert!(wins(&map).nth(ATTEMPTS / 2).is_some(), "the bot mostly loses {name}");
    }
}

#[test]
fn thousands_give_chase_before_the_finale_is_won() {
    let (_, finale) = campaign().last().unwrap();
    let horde = wins(&finale).next().unwrap().enemies().len();
    assert!(horde >= 2000, "only {horde}");
}

/// Those of the bot's attempts at `map` in which it escapes.
fn wins(map: &Map) -> impl Iterator<Item = Game> {
    let attempts = (1..).take(ATTEMPTS).map(|seed| {
        let mut game = Game::new(map.clone(), wassa::sim::Setup { seed, ..ESCAPE });
        bot::play(&mut game, seed, 90.0, None);
        game
    });
    attempts.filter(|game| game.round().outcome == Some(Outcome::Escaped))
}

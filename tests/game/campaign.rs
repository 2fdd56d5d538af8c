//! The built-in levels are whole and fair, and each needs its idea.

use std::{fs, path::Path, thread};

use wassa::{
    library,
    map::{Aim, Map, Symbol, Theme, cut_off_notes},
    sim::{Outcome, Pilot},
};

use crate::{
    game::{Game, built_in},
    lesson::{Attempt, lessons},
};

/// The seed that `wassa sim` uses unless it is given another.
const DEFAULT_SEED: u64 = 0;
/// The longest hint that fits on the screen, in characters.
const LONGEST_HINT: usize = 72;
/// The time that a player has to look round, in seconds.
const GRACE: f32 = 2.5;
/// The levels that are gentle enough to rush.
const GENTLE: usize = 2;

fn campaign() -> impl Iterator<Item = (&'static str, Map)> {
    let names = library::built_in().into_iter().filter(|name| library::is_campaign(name));
    names.map(|name| (name, built_in(name)))
}

fn plan_of(name: &str) -> String {
    let plans = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/plans");
    fs::read_to_string(plans.join(name).with_extension("plan")).unwrap()
}

fn attempts() -> impl Iterator<Item = (&'static str, Attempt)> {
    campaign().map(|(name, map)| (name, Attempt::new(map, &plan_of(name))))
}

/// Fails with every level for which `is_right` does not hold.
#[track_caller]
fn assert_each(skipped: usize, is_right: impl Fn(&str, &Attempt) -> bool + Sync) {
    let is_right = &is_right;
    let wrong: Vec<_> = thread::scope(|scope| {
        let judge =
            |(name, attempt)| scope.spawn(move || (!is_right(name, &attempt)).then_some(name));
        let verdicts: Vec<_> = attempts().skip(skipped).map(judge).collect();
        verdicts.into_iter().filter_map(|verdict| verdict.join().unwrap()).collect()
    });
    assert_eq!(wrong, [""; 0]);
}

#[test]
fn four_worlds_of_six_levels_or_more_use_every_symbol_and_aim() {
    let maps: Vec<_> = campaign().map(|(_, map)| map).collect();
    let worlds: Vec<_> = maps.chunk_by(|a, b| a.header.theme == b.header.theme).collect();
    assert!(worlds.len() == Theme::ALL.len() && worlds.iter().all(|world| world.len() >= 6));
    for symbol in Symbol::ALL {
        assert!(maps.iter().any(|map| map.count(symbol) > 0), "no {}", symbol.name());
    }
    for aim in [Aim::Escape, Aim::Destroy, Aim::Herd, Aim::Survive(0)] {
        let kind = std::mem::discriminant;
        assert!(maps.iter().any(|map| kind(&map.header.aim) == kind(&aim)), "no {aim}");
    }
}

#[test]
fn the_first_twelve_levels_open_by_their_old_names_and_numbers() {
    let names = "01-first-steps 02-the-pack 03-narrow-ways 04-slam 05-the-marsh 06-parade-ground \
        07-the-vault 08-slime-grotto 09-moonlit-maze 10-the-hatchery 11-the-keep 12-wassa-wassa";
    for name in names.split_whitespace() {
        let [numbered, plain] =
            [name, &name[3..]].map(|name| library::Source::find(name.as_ref()).unwrap());
        assert!(numbered == plain && plain.name().ends_with(&name[2..]), "{name}");
    }
}

#[test]
fn each_level_has_a_name_a_hint_that_fits_and_a_time_to_beat() {
    for (name, Map { header, .. }) in campaign() {
        let fits = |hint: String| hint.is_ascii() && hint.len() <= LONGEST_HINT;
        assert!(
            header.name.is_some() && header.time.is_some() && header.hint.is_some_and(fits),
            "{name}"
        );
    }
}

#[test]
fn no_piece_is_cut_off_from_the_start() {
    for (name, map) in campaign() {
        assert_eq!(cut_off_notes(&map), [""; 0], "{name}");
    }
}

#[test]
fn standing_still_is_safe_for_a_moment_and_then_loses() {
    assert_each(0, |_, attempt| {
        let mut game = attempt.start(1);
        let is_safe = game.run_until(GRACE, Game::is_touched).is_none();
        game.run_until(30.0, Game::is_over);
        is_safe && game.round().outcome == Some(Outcome::Caught)
    });
}

#[test]
fn each_plan_wins_with_most_seeds_and_earns_the_time_medal_with_the_default() {
    assert_each(0, |_, attempt| {
        let usual = attempt.by_plan(DEFAULT_SEED);
        let in_time = usual.round().seconds <= attempt.map.header.time.unwrap().into();
        let mut wins = (1..=5).filter(|&seed| attempt.by_plan(seed).is_won());
        usual.is_won() && in_time && wins.nth(2).is_some()
    });
}

#[test]
fn the_plans_take_a_quarter_of_an_hour_and_end_with_thousands_in_pursuit() {
    let rounds: Vec<_> =
        attempts().map(|(_, attempt)| attempt.by_plan(DEFAULT_SEED).round().clone()).collect();
    let seconds: f64 = rounds.iter().map(|round| round.seconds).sum();
    assert!(seconds >= 15.0 * 60.0, "only {seconds} s");
    assert!(rounds.last().unwrap().combo.best >= 2000);
}

#[test]
fn rushing_is_caught_on_every_level_but_the_first_two() {
    assert_each(GENTLE, |_, attempt| {
        (0..3).all(|seed| {
            attempt.by(Pilot::rush(seed), seed).round().outcome == Some(Outcome::Caught)
        })
    });
}

#[test]
fn without_what_a_level_teaches_neither_its_plan_nor_the_careful_bot_wins() {
    assert_each(0, |name, attempt| {
        lessons(&plan_of(name)).map(|lesson| attempt.without(lesson)).all(|without| {
            (0..2).all(|seed| {
                !without.by_plan(seed).is_won() && !without.by_careful_bot(seed).is_won()
            })
        })
    });
    let plans: Vec<_> = campaign().map(|(name, _)| plan_of(name)).collect();
    for lesson in ["dash", "door", "lure", "trap", "bridge", "plate", "pen", "power"] {
        assert!(
            plans.iter().flat_map(|plan| lessons(plan)).any(|taught| taught == lesson),
            "{lesson}"
        );
    }
}

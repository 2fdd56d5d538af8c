//! Rounds and their records.

use wassa::{
    game::{
        Mode,
        input::perform,
        play::{Ghost, Records},
        session,
    },
    sim::{Round, Upgrades},
};

use crate::{CORRIDOR, harness::Game};

fn win(game: &mut Game) -> &mut Game {
    game.hold("right", 1.6).seconds(1.0).sees("Escaped!")
}

#[test]
fn a_visit_to_the_editor_without_an_edit_still_counts() {
    let mut game = Game::on(CORRIDOR, Mode::Play);
    win(game.act("edit").seconds(1.0).act("test")).sees("New best!");
    assert_eq!(game.get::<Records>().records.len(), 1);
}

#[test]
fn a_round_that_does_not_count_says_why() {
    let mut game = Game::on(CORRIDOR, Mode::Play);
    game.act("edit").drag((4, 2), (4, 2)).act("test").act("retry");
    win(&mut game).sees("Not recorded: the map has unsaved edits");
    assert!(game.get::<Records>().records.is_empty());
}

#[test]
fn two_games_at_once_keep_the_best_of_both() {
    let mut first = Game::on(CORRIDOR, Mode::Play);
    let mut second = Game::in_folder(first.folder.clone(), Some("map.txt"), Mode::Play);
    let quick = win(&mut first).get::<Round>().seconds;
    win(second.hold("up", 2.0));
    let later = Game::in_folder(first.folder.clone(), None, Mode::Title);
    let times = later.get::<Records>().records.values().map(|record| record.seconds);
    assert_eq!(Vec::from_iter(times), [quick]);
}

#[test]
fn a_page_stops_the_clock() {
    let mut game = Game::on(CORRIDOR, Mode::Play);
    let before = game.hold("up", 1.0).act("pause").get::<Round>().seconds;
    assert_eq!(game.seconds(0.5).get::<Round>().seconds, before);
    assert!(game.act("menu back").seconds(0.5).get::<Round>().seconds > before + 0.4);
}

#[test]
fn the_whole_map_view_shows_very_many_pieces_down_to_the_last_row() {
    use bevy::prelude::*;

    let gems = ["$".repeat(200).as_str(); 200].join("\n").replacen('$', "S", 1);
    let mut game = Game::on(&format!("enemies: none\n{gems}"), Mode::Play);
    let world = game.act("whole map").seconds(1.0).app.world_mut();
    let gold = wassa::game::ui::palette::pixel(wassa::game::ui::palette::GOLD);
    let mut sprites = world.query::<&Sprite>();
    let images = world.resource::<Assets<Image>>();
    let mut pictures =
        sprites.iter(world).filter_map(|sprite| images.get(&sprite.image)?.data.as_ref());
    assert!(pictures.any(|pixels| pixels.ends_with(&gold)));
}

#[test]
fn every_start_waits_for_the_first_move() {
    let mut game = Game::on(CORRIDOR, Mode::Play);
    for _ in 0..2 {
        assert_eq!(game.seconds(2.0).sees("To begin").get::<Round>().seconds, 0.0);
        assert!(game.hold("right", 0.3).get::<Round>().seconds > 0.2);
        game.act("retry");
    }
}

#[test]
fn the_best_run_comes_back_as_a_ghost_and_is_the_one_to_beat() {
    let mut game = Game::on(CORRIDOR, Mode::Play);
    let ghost = win(&mut game).act("retry").get::<Ghost>().best.clone();
    assert!(ghost.len() > 5 && ghost.is_sorted());

    win(game.hold("up", 1.0)).sees("+1.0 s from your best");
    assert_eq!(game.act("retry").get::<Ghost>().best, ghost);
}

#[test]
fn a_record_on_a_level_that_has_changed_is_kept_and_marked_as_earlier() {
    let folder = Game::empty_folder();
    let file = r#"{"version": 1, "records": {"02-the-pack": {"seconds": 9.5, "hearts": 2},
        "classic-8x8": {"seconds": 1.5, "hearts": 3}, "swarm": {"seconds": 61.0, "hearts": 0}}}"#;
    std::fs::write(folder.path().join("saved.json"), file).unwrap();
    let mut game = Game::in_folder(folder, None, Mode::Title);
    game.click("Play").sees("earlier 0:09.5").sees("\n0:01.5");
    game.click("Back").click("Swarm").sees("earlier Swarm: 1:01.0");
}

#[test]
fn a_typed_seed_opens_its_arena_and_gems_buy_an_upgrade() {
    let mut game = Game::new(Mode::Title);
    game.click("Swarm").click("Seed").type_text("42").press("Enter");
    assert_eq!((game.mode(), game.map()), (Mode::Swarm, &wassa::map::arena(42)));

    game.hold("right", 0.2).sees("Wave 1 of 12");
    game.app.world_mut().resource_mut::<Round>().gems = 3;
    let offer = game.seconds(0.1).press("Space").sees("Choose one").get::<Upgrades>().offer.clone();
    game.seconds(0.6).press("ArrowDown Enter");
    assert_eq!((game.page(), &game.get::<Upgrades>().taken[..]), (None, &offer[1..2]));
}

#[test]
fn a_round_that_began_where_nothing_hurts_is_no_record() {
    let mut game = Game::on(CORRIDOR, Mode::Lab);
    perform("retry").run(game.app.world_mut());
    session::switching(Mode::Play).run(game.seconds(0.1).app.world_mut());
    let text = win(game.frames(2)).sees("Not recorded: the round went through the lab").text();
    assert!(!text.contains("New best"));

    let mut game = Game::on(CORRIDOR, Mode::Edit);
    session::restart(game.act("run chase").app.world_mut());
    assert_eq!(game.seconds(1.0).get::<Round>().seconds, 0.0);
}

#[test]
fn a_level_that_is_made_after_a_swarm_is_tested_as_a_level() {
    let mut game = Game::new(Mode::Swarm);
    assert_eq!(game.act("edit").click("New").act("test").mode(), Mode::Play);
}

#[test]
fn the_arrows_scroll_the_help_page() {
    let mut game = Game::on(CORRIDOR, Mode::Play);
    let world = game.act("help").press("ArrowDown ArrowDown").app.world_mut();
    assert!(world.query::<&bevy::ui::ScrollPosition>().iter(world).any(|at| at.y > 0.0));
}

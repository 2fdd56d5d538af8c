//! Rounds and their records.

use wassa::{
    game::{Mode, play::Records},
    sim::Round,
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
    win(second.seconds(2.0));
    let later = Game::in_folder(first.folder.clone(), None, Mode::Title);
    let times = later.get::<Records>().records.values().map(|record| record.seconds);
    assert_eq!(Vec::from_iter(times), [quick]);
}

#[test]
fn a_page_stops_the_clock() {
    let mut game = Game::on(CORRIDOR, Mode::Play);
    let before = game.seconds(1.0).act("pause").get::<Round>().seconds;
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

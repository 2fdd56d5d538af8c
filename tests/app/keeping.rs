//! Saving, the user's own levels, and recovered work.

use std::fs;

use bevy::prelude::*;
use wassa::game::{Mode, input::perform, session::Edits, ui::Menu};

use crate::{CORRIDOR, harness::Game};

/// The text of each recovery copy, in order.
fn copies(game: &Game) -> Vec<String> {
    let files = fs::read_dir(game.path("recovery")).into_iter().flatten().flatten();
    let maps = files.filter(|file| file.path().extension().is_some_and(|kind| kind == "txt"));
    let mut texts = Vec::from_iter(maps.flat_map(|file| fs::read_to_string(file.path())));
    texts.sort();
    texts
}

/// Paints a wall so many tiles from the start, and returns the map's text.
fn edit(game: &mut Game, x: i32) -> String {
    let text = game.drag((x, 0), (x, 0)).map().to_text();
    game.seconds(2.1).until(|game| copies(game).contains(&text));
    text
}

#[test]
fn a_painted_wall_is_saved_and_an_undone_one_is_not() {
    let mut game = Game::on(CORRIDOR, Mode::Edit);
    game.press("ArrowRight ArrowRight Space").drag((4, 0), (6, 0)).act("undo").act("save");
    assert_eq!(fs::read_to_string(game.path("map.txt")).unwrap(), CORRIDOR.replace("S...", "S.#."));
}

#[test]
fn a_new_level_goes_to_the_users_folder_and_is_listed_at_the_next_start() {
    let mut game = Game::new(Mode::Edit);
    game.act("level settings").type_text("The Moat").press("Escape").drag((5, 5), (9, 5));
    let text = game.click("Save").press("Enter").map().to_text();
    assert_eq!(fs::read_to_string(game.path("levels/the-moat.txt")).unwrap(), text);

    let mut later = Game::in_folder(game.folder.clone(), None, Mode::Title);
    later.click("My levels").click("The Moat");
    assert_eq!((later.mode(), later.map().to_text()), (Mode::Play, text));
    later.act("edit").click("Open").click("Delete The Moat").click("Delete it");
    assert!(!game.path("levels/the-moat.txt").exists());
}

#[test]
fn unsaved_work_outlives_a_crash_and_goes_back_to_its_own_file() {
    let mut game = Game::on(CORRIDOR, Mode::Edit);
    edit(&mut game, 2);
    let (text, folder) = (edit(&mut game, 4), game.folder.clone());
    drop(game);

    Game::in_folder(folder.clone(), None, Mode::Title).click("Not now");
    let mut game = Game::in_folder(folder, None, Mode::Title);
    game.sees("Test had unsaved changes").click("Restore it");
    assert_eq!((game.mode(), game.map().to_text()), (Mode::Edit, text.clone()));
    assert_eq!(copies(&game), std::slice::from_ref(&text));
    game.act("save").until(|game| copies(game).is_empty());
    assert_eq!(fs::read_to_string(game.path("map.txt")).unwrap(), text);
}

#[test]
fn recovered_work_does_not_take_the_place_of_a_newer_file() {
    let mut game = Game::on(CORRIDOR, Mode::Edit);
    let (text, folder) = (edit(&mut game, 2), game.folder.clone());
    let later = std::time::SystemTime::now() + std::time::Duration::from_secs(60);
    fs::File::options()
        .write(true)
        .open(game.path("map.txt"))
        .unwrap()
        .set_modified(later)
        .unwrap();
    drop(game);
    let mut game = Game::in_folder(folder, None, Mode::Title);
    assert_eq!(game.click("Restore it").map().to_text(), text);
    assert_eq!(game.act("save").page(), Some("save as"));
}

#[test]
fn two_running_games_keep_a_copy_each_and_are_not_offered_the_others() {
    let mut first = Game::on(CORRIDOR, Mode::Edit);
    let one = edit(&mut first, 2);
    let mut second = Game::in_folder(first.folder.clone(), Some("map.txt"), Mode::Edit);
    assert!(!second.get::<Menu>().is_open());
    let two = edit(&mut second, 4);
    assert_eq!(copies(&first), [one.clone(), two]);

    perform("quit").run(second.app.world_mut());
    second.frames(2).click("Throw it away");
    assert_eq!(copies(&first), [one]);
}

#[test]
fn an_exit_that_does_not_ask_keeps_the_very_last_edit() {
    let mut game = Game::on(CORRIDOR, Mode::Edit);
    game.drag((2, 0), (2, 0))
        .drag((4, 0), (4, 0))
        .app
        .world_mut()
        .write_message(AppExit::from_code(130));
    assert!(game.frames(1).get::<Edits>().unsaved);
    assert_eq!(copies(&game), [game.map().to_text()]);
}

#[test]
fn a_change_on_disk_does_not_cost_the_work_that_is_being_undone() {
    let mut game = Game::on(CORRIDOR, Mode::Edit);
    let text = game.drag((2, 0), (2, 0)).map().to_text();
    fs::write(game.path("map.txt"), CORRIDOR.replace("E..", "E##")).unwrap();
    game.seconds(1.0).sees("changed on disk");
    assert!(!game.seconds(3.0).text().contains("changed on disk"), "it is said once");
    assert!(game.act("undo").seconds(1.0).map().to_text().contains("E##"));
    assert_eq!(game.act("redo").act("redo").map().to_text(), text);
}

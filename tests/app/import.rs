//! Other programs' maps in the window: the question, its answer, and reloading.

use std::fs;

use wassa::{
    game::Mode,
    map::{EnemyKind, Symbol},
    nav::Tile,
};

use crate::harness::Game;

const MAZE: &str = "%%%%%%\n%P.F.%\n%%%%%%\n";

fn layers(trees: &str) -> String {
    let layer = |name, data| {
        format!(
            r#"{{"type": "tilelayer", "name": "{name}", "width": 4, "height": 1, "data": [{data}]}}"#
        )
    };
    let layers = [layer("Grass", "1,1,1,1"), layer("Trees", trees)].join(",");
    format!(r#"{{"width": 4, "height": 1, "tilewidth": 8, "tileheight": 8, "layers": [{layers}]}}"#)
}

fn again(game: &Game) -> Game {
    Game::in_folder(game.folder.clone(), Some("map.txt"), Mode::Play)
}

#[test]
fn a_click_says_which_layer_is_walls_and_the_answer_is_kept() {
    let mut game = Game::on(&layers("2,0,0,0"), Mode::Play);
    assert_eq!(game.sees("no walls were found").map().count(Symbol::Wall), 1);
    assert_eq!(game.click("layer Trees").map().count(Symbol::Wall), 0);
    game.click("layer Trees");
    assert_eq!((game.page(), game.map().count(Symbol::Wall)), (Some("import"), 1));
    assert_eq!(game.click("Use this").page(), None);
    assert_eq!(fs::read_to_string(game.path("map.txt")).unwrap(), layers("2,0,0,0"));

    let mut game = again(&game);
    assert_eq!((game.page(), game.map().count(Symbol::Wall)), (None, 1));
    fs::write(game.path("map.txt"), layers("2,0,2, 2")).unwrap();
    assert_eq!(game.seconds(1.0).map().count(Symbol::Wall), 3);

    game.press("Escape").click("How this map is read").click("layer Trees").press("Escape");
    assert_eq!((game.page(), again(&game).map().count(Symbol::Wall)), (None, 0));
}

#[test]
fn unknown_symbols_open_with_a_guess_that_can_be_changed() {
    let mut game = Game::on(MAZE, Mode::Play);
    assert_eq!((game.page(), game.map().start()), (Some("import"), Some(Tile::new(1, 1))));
    game.click("slime").click("symbol F").click("Use this");

    let mut game = again(&game);
    let at_f = |game: &Game| game.map().get(Tile::new(3, 1));
    assert_eq!((game.page(), at_f(&game)), (None, Symbol::Enemy(EnemyKind::Slime)));
    game.press("Escape").click("How this map is read").click("Guess again");
    assert_eq!(at_f(&game), Symbol::Floor);
}

#[test]
fn an_answer_that_spoils_the_map_is_refused() {
    let mut game = Game::on(MAZE, Mode::Play);
    game.click("start").click("symbol .").sees("second start");
    assert_eq!(game.map().count(Symbol::Start), 1);
}

#[test]
fn a_guess_is_not_played_unless_it_is_accepted() {
    let mut game = Game::on(MAZE, Mode::Play);
    assert_eq!(game.press("Escape").mode(), Mode::Title);
    assert_eq!(again(&game).click("Use this").page(), None);
    assert_eq!(again(&game).page(), None);
}

#[test]
fn a_picture_and_an_ldtk_level_file_reload() {
    let fixture = |name| fs::read(format!("{}/tests/fixtures/{name}", env!("CARGO_MANIFEST_DIR")));
    let level = String::from_utf8(fixture("world/Cellar.ldtkl").unwrap()).unwrap();
    let project = r#"{"jsonVersion": "1.5.3", "levels":
        [{"identifier": "Cellar", "pxWid": 48, "pxHei": 16, "externalRelPath": "level"}]}"#;
    let folder = Game::empty_folder();
    fs::write(folder.path().join("map"), project).unwrap();
    fs::write(folder.path().join("level"), &level).unwrap();
    let mut game = Game::in_folder(folder, Some("map"), Mode::Play);
    assert_eq!(game.map().count(Symbol::Wall), 1);

    fs::write(game.path("level"), level.replace("[0, 0, 1]", "[1,0,1]")).unwrap();
    assert_eq!(game.seconds(1.0).map().count(Symbol::Wall), 2);
    fs::write(game.path("map"), fixture("cases/pixels.png").unwrap()).unwrap();
    assert_eq!(game.seconds(1.0).map().count(Symbol::Wall), 4);
}

//! The editor's tools, pages and checks.

use bevy::prelude::*;
use wassa::{
    chase::Body,
    game::{Mode, editor::Checks, paint::History, session::Edits},
    map::{Aim, Symbol, Theme},
    nav::Tile,
    sim::{Enemy, Level, Round},
};

use crate::{CORRIDOR, harness::Game};

const BLANK: &str = "...... ...... ...... ......";

/// The editor on a map whose rows have spaces between.
fn editing(rows: &str) -> Game {
    Game::on(&rows.replace(' ', "\n"), Mode::Edit)
}

fn rows(game: &Game) -> String {
    let text = game.map().to_text();
    Vec::from_iter(text.lines().filter(|line| !line.contains(':'))).join(" ")
}

fn checked(game: &mut Game) -> &mut Game {
    game.until(|game| game.get::<Checks>().is_current(game.get::<Edits>())).frames(1)
}

fn player(game: &Game) -> Tile {
    game.app.world().get::<Body>(game.get::<Level>().player()).unwrap().tile()
}

#[test]
fn each_painting_tool_works_by_mouse_and_by_keys() {
    let mut game = editing(BLANK);
    for (tool, wanted) in [
        ("line", "...... .##... ...##. ......"),
        ("rectangle", "...... .####. .####. ......"),
        ("block", "...... .####. .####. ......"),
        ("fill", "###### ###### ###### ######"),
        ("pencil", "...... .##... ...##. ......"),
    ] {
        assert_eq!(rows(game.click(tool).drag((1, 1), (4, 2))), wanted, "{tool}");
        assert_eq!(rows(game.click("Undo")), BLANK);
    }
    game.point_at((0, 0)).act("rectangle tool").act("mud brush").key("Space", true);
    game.press("ArrowRight ArrowRight ArrowDown ArrowDown").key("Space", false).frames(2);
    assert_eq!(rows(&game), "~~~... ~.~... ~~~... ......");
    assert_eq!(rows(game.act("erase")), "~~~... ~.~... ~~.... ......");
}

#[test]
fn every_symbol_has_a_key_and_a_button() {
    let mut game = editing(BLANK);
    for symbol in Symbol::ALL {
        let name = format!("{} brush", symbol.name());
        game.act(&name).drag((0, 0), (0, 0)).act("next brush").click(&name).drag((1, 0), (1, 0));
        let painted = [0, 1].map(|x| game.map().get(Tile::new(x, 0)));
        assert_eq!(painted, [if symbol == Symbol::Start { Symbol::Floor } else { symbol }, symbol]);
    }
}

#[test]
fn mirrored_strokes_land_in_one_axis_or_both_but_there_is_one_start() {
    let mut game = editing(BLANK);
    for wanted in [
        "##..## ...... ...... ......",
        "##.... ...... ...... ##....",
        "##..## ...... ...... ##..##",
    ] {
        assert_eq!(rows(game.act("undo").act("mirror").drag((0, 0), (1, 0))), wanted);
    }
    assert_eq!(rows(game.act("start brush").drag((1, 1), (1, 1))), "##..## .S.... ...... ##..##");
}

#[test]
fn the_eyedropper_takes_a_symbol_and_paints_nothing() {
    let mut game = editing("$~....");
    assert_eq!(rows(game.click("eyedropper").drag((0, 0), (0, 0)).drag((2, 0), (2, 0))), "$~$...");
    game.press("ArrowLeft").act("eyedropper tool").press("ArrowRight ArrowRight Space");
    assert_eq!(rows(&game), "$~$~..");
}

#[test]
fn a_selection_moves_flips_turns_copies_and_clears() {
    let mut game = editing("S#$... ~..... ...... ......");
    game.click("select").drag((0, 0), (2, 1));
    assert_eq!(rows(game.drag((1, 0), (2, 1))), "...... .S#$.. .~.... ......");
    assert_eq!(player(&game), Tile::new(1, 1));
    assert_eq!(rows(game.click("flip across")), "...... .$#S.. ...~.. ......");
    assert_eq!(rows(game.act("flip top to bottom")), "...... ...~.. .$#S.. ......");
    assert_eq!(rows(game.act("rotate")), "...... .$.... .#.... .S~...");
    // The copy stays on the map, and leaves the start where it is.
    game.act("copy").act("paste").drag((5, 0), (5, 0));
    assert_eq!(rows(&game), "....$. .$..#. .#...~ .S~...");
    assert_eq!(rows(game.act("cut")), "...... .$.... .#.... .S~...");
    assert_eq!(rows(game.act("select all").click("clear")), BLANK);
}

#[test]
fn escape_cancels_a_drag_and_only_then_pauses() {
    let mut game = editing("$..... ......");
    for tool in ["pencil", "block", "select"] {
        game.click(tool).point_at((0, 0)).mouse(MouseButton::Left, true).point_at((3, 1));
        game.press("Escape").mouse(MouseButton::Left, false);
        assert_eq!((rows(&game).as_str(), game.page()), ("$..... ......", None));
    }
    game.drag((0, 0), (0, 0)).act("copy").act("paste").press("Escape").drag((3, 1), (3, 1));
    assert!(!game.get::<History>().can_undo());
    assert_eq!(game.press("Escape Escape").page(), Some("pause"));
}

#[test]
fn a_click_on_a_menu_or_a_bar_never_paints() {
    let mut game = Game::new(Mode::Edit);
    game.press("+ + + +").seconds(1.0).click("gem brush").click("Menu").click("Resume");
    game.click("Level").click("Done").act("pause").drag((4, 9), (4, 9)).press("Escape");
    for pixel in [Vec2::new(1200.0, 700.0), Vec2::new(800.0, 10.0)] {
        game.move_mouse(pixel).mouse(MouseButton::Left, true).mouse(MouseButton::Left, false);
    }
    assert!(!game.get::<History>().can_undo());
}

#[test]
fn settings_are_edited_and_each_is_one_step() {
    let mut game = Game::on(CORRIDOR, Mode::Edit);
    game.act("level settings").type_text("My maze").press("Enter").type_text("Run");
    game.click("hive").click("hold out").click("Enemy speed").press("ArrowRight");
    game.click("Random hunters").press("Home ArrowRight").click("Nests hatch").click("Done");
    let header = game.map().header.clone();
    assert_eq!((header.name.as_deref(), header.hint.as_deref()), (Some("My maze"), Some("Run")));
    assert_eq!(
        (header.theme, header.aim, header.enemies),
        (Theme::Hive, Aim::Survive(30), Some(0))
    );
    assert!(header.speed.is_some() && header.hatch.is_some());
    assert_eq!(game.sees("My maze").press(&["Ctrl+z"; 7].join(" ")).map().to_text(), CORRIDOR);
}

#[test]
fn letters_that_come_faster_than_frames_stay_in_their_field() {
    let (mut game, name) = (Game::on(CORRIDOR, Mode::Edit), "thequickbrownfox".repeat(2));
    game.act("level settings");
    for letter in name.chars().map(String::from) {
        game.key(&letter, true).key(&letter, false);
    }
    game.frames(2).click("Done");
    assert_eq!(game.map().header.name, Some(name));
}

#[test]
fn a_space_is_typed_once_with_or_without_shift() {
    let mut game = Game::on(CORRIDOR, Mode::Edit);
    game.act("level settings").press("a Space b Shift+Space c").click("Done");
    assert_eq!(game.map().header.name.as_deref(), Some("a b c"));
}

#[test]
fn resizing_moves_the_border_and_says_what_a_crop_removes() {
    let mut game = editing("##### #S.$# #####");
    game.act("resize").type_text("4").sees("This removes 1 gem").click("Width +").click("Width +");
    game.click("bottom right")
        .click("Height")
        .type_text("4")
        .sees("Nothing is lost")
        .press("Enter");
    assert_eq!(rows(&game), "###### #....# #.S.$# ######");
    assert_eq!((player(&game), game.page()), (Tile::new(2, 2), None));
    game.act("resize").type_text("x").press("Enter Enter").sees("whole number");
    assert_eq!(game.page(), Some("resize"));
}

#[test]
fn checks_and_routes_follow_the_walls() {
    let mut game = editing("S...E ..... ....$");
    checked(&mut game).sees("no exit");
    assert_eq!(game.get::<Checks>().found.routes.len(), 4);
    checked(game.drag((2, 0), (2, 1)));
    assert!(game.get::<Checks>().found.routes.iter().any(|step| step[1] == Tile::new(2, 2)));
    checked(game.drag((2, 2), (2, 2))).sees("1 gem is cut off");
    assert_eq!(game.get::<Checks>().found.cut_off, [Tile::new(4, 0), Tile::new(4, 2)]);
    checked(game.act("undo").act("exit brush").drag((0, 2), (0, 2))).sees("Nothing is missing");
}

#[test]
fn erasing_the_last_enemy_is_explained_and_a_level_can_have_none() {
    let mut game = Game::new(Mode::Edit);
    game.act("floor brush").drag((30, 10), (30, 10)).sees("placed at random").click("Have none");
    let world = game.act("play").app.world_mut();
    assert_eq!(world.query::<&Enemy>().iter(world).count(), 0);
}

#[test]
fn a_level_is_tested_from_the_start_or_from_the_cursor() {
    let mut game = Game::on(CORRIDOR, Mode::Edit);
    game.click("Play from…").drag((6, 0), (6, 0));
    assert_eq!((game.mode(), player(&game)), (Mode::Play, Tile::new(6, 0)));
    game.hold("right", 0.6).seconds(1.5).sees("did not begin at the start").act("edit");
    game.point_at((3, 1)).act("play here").sees("can stand on").click("Play");
    assert_eq!((game.mode(), player(&game)), (Mode::Play, Tile::new(0, 0)));

    let (at, seconds) = (player(game.hold("right", 0.4).act("edit")), game.get::<Round>().seconds);
    assert_eq!((player(game.act("test")), game.get::<Round>().seconds), (at, seconds));
    assert_eq!(game.map().to_text(), CORRIDOR);
}

#[test]
fn a_stroke_past_the_limit_is_refused_and_a_large_one_is_finished() {
    let mut game = editing(&[".".repeat(1001).as_str(); 1000].join(" "));
    game.act("fill tool").act("hunter brush").act("paint").sees("limit of 1000000");
    assert!(!game.get::<Edits>().unsaved);
    game.act("mud brush").act("paint");
    assert!(!game.get::<Edits>().is_settled());
    let saved = std::fs::read_to_string(game.act("save").path("map.txt")).unwrap();
    assert_eq!(saved.matches('~').count(), 1_001_000);
}

#[test]
fn it_says_whether_rushing_wins_until_the_next_edit() {
    let mut game = Game::on(CORRIDOR, Mode::Edit);
    game.click("Does rushing win?").until(|game| game.text().contains("Rushing wins"));
    assert!(!game.drag((4, 0), (4, 0)).text().contains("Rushing"));
    game.act("undo").act("hunter brush").drag((0, 2), (8, 2));
    game.act("floor brush").drag((0, 1), (8, 1)).drag((8, 0), (8, 0));
    game.act("rush").until(|game| game.text().contains("Rushing loses"));
}

//! The pages, by keyboard and by mouse.

use std::fs;

use bevy::prelude::*;
use wassa::game::{Mode, play::Records, ui, view::Comfort};

use crate::{CORRIDOR, harness::Game};

#[test]
fn keys_alone_and_the_mouse_alone_lead_to_a_level_and_back() {
    let mut game = Game::new(Mode::Title);
    game.press("Enter Escape Escape Enter ArrowRight Enter");
    assert_eq!((game.mode(), game.page()), (Mode::Play, None));
    game.sees("The pack").act("pause").press("ArrowUp Enter");
    assert_eq!((game.mode(), game.page()), (Mode::Title, Some("title")));

    game.click("Play").click("Back").click("Play").click("01  First steps").sees("First steps");
    assert_eq!((game.mode(), game.page()), (Mode::Play, None));
}

#[test]
fn keys_that_arrive_in_one_frame_all_count_in_order() {
    let mut game = Game::new(Mode::Title);
    for key in ["Enter", "ArrowRight", "ArrowRight", "ArrowLeft", "Enter"] {
        game.key(key, true).key(key, false);
    }
    game.frames(12).sees("The pack");
    assert_eq!(game.page(), None);
}

#[test]
fn a_long_list_scrolls_for_the_keys_and_the_wheel_but_not_for_a_moving_mouse() {
    let mut game = Game::new(Mode::Title);
    let list = || {
        let lines = (0..100).map(|number| ui::button(number.to_string(), || ()));
        ui::card("List", Color::WHITE, [ui::scrolling(lines), ui::back_button()])
    };
    ui::show("list", list).run(game.app.world_mut());
    game.frames(2);
    let tenth = game.control("10");
    assert_eq!(game.move_mouse(tenth.center()).frames(2).control("10"), tenth);
    assert!(game.wheel(-1.0).control("10").min.y < tenth.min.y);
    game.press(&["ArrowDown"; 40].join(" "));
    assert!(game.control("50").max.y <= game.control("Back").min.y + 1.0);
}

#[test]
fn sliders_and_fields_work_by_keys_and_by_mouse() {
    #[derive(Resource, Default)]
    struct Form(f32, String);

    let mut game = Game::new(Mode::Title);
    let page = |form: Res<Form>| {
        ui::column([
            ui::slider("Size", form.0, (0.0..=10.0, 1.0), |In(size), mut form: ResMut<Form>| {
                form.0 = size;
            }),
            ui::field("Name", &form.1, |In(name), mut form: ResMut<Form>| form.1 = name),
        ])
    };
    ui::show("form", page).run(game.app.init_resource::<Form>().world_mut());
    assert_eq!(game.frames(2).press("ArrowRight KeyD ArrowRight ArrowLeft").get::<Form>().0, 2.0);
    assert_eq!(game.click("Size").get::<Form>().0, 5.0);
    game.press("ArrowDown").type_text("wasd h").press("Backspace");
    assert_eq!(game.get::<Form>().1, "wasd ");
    assert_eq!(game.press("Escape").page(), Some("title"));
}

#[test]
fn help_explains_the_mode_that_is_open() {
    let mut game = Game::on(CORRIDOR, Mode::Play);
    game.act("help").sees("Dash").act("help").act("edit").act("help").sees("Undo");
    assert!(!game.text().contains("Dash"));
}

#[test]
fn version_1_of_the_saved_file_opens_whole_and_stays_so() {
    let folder = Game::empty_folder();
    let file = r#"{"version": 1, "volume": 3, "full_screen": true, "screen_shake": false,
        "records": {"01-first-steps": {"seconds": 9.5, "hearts": 2}}}"#;
    fs::write(folder.path().join("saved.json"), file).unwrap();
    let mut game = Game::in_folder(folder, None, Mode::Title);
    let record = game.get::<Records>().records["01-first-steps"];
    assert_eq!((record.seconds, record.hearts), (9.5, 2));
    assert!(!game.get::<Comfort>().screen_shake);
    let window = game.window();
    assert_ne!(game.app.world().get::<Window>(window).unwrap().mode, default());

    game.click("Settings").click("Screen shake");
    let json = |text: &str| serde_json::from_str::<serde_json::Value>(text).unwrap();
    let now = json(&fs::read_to_string(game.path("saved.json")).unwrap());
    for (key, value) in json(&file.replace("false", "true")).as_object().unwrap() {
        assert_eq!(&now[key], value);
    }
}

#[test]
fn a_damaged_saved_file_is_reported() {
    let folder = Game::empty_folder();
    fs::write(folder.path().join("saved.json"), "{\"records\": ").unwrap();
    Game::in_folder(folder, None, Mode::Title).sees("saved.damaged-1.json");
}

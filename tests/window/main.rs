//! The real game in a real window, worked by real key presses.
//!
//! These need an X11 display, `xdotool`, ImageMagick, `pulseaudio` and `parec`:
//! `xvfb-run -a -s "-screen 0 1280x720x24 -noreset" cargo test --release --test window -- --ignored`

mod game;
mod speakers;

use std::fs;

use game::{Game, wait_for};

/// The player is shut in with nothing to do but run right, to the exit.
const CORRIDOR: &str = "name: Test\n// keep me\nS.......G\n#########\nE........\n";

#[test]
#[ignore = "needs a display"]
fn keys_move_the_player_and_an_enemy_catches_them() {
    let game = Game::on("name: Test\nS.......G\n.........\nE........\n", &[]);
    // A round waits for the first move.
    game.press("Up");
    game.await_title("Test (caught)");
    game.hold("Shift_L", 1.2);
    game.press("Tab");
    game.await_title("Test (editor)");
    game.press("Tab Up");
    game.await_title("Test (caught)");
    game.press("r");
    game.await_title("Test");
    game.hold("d", 4.0);
    game.await_title("Test (escaped)");
}

#[test]
#[ignore = "needs a display"]
fn keys_alone_lead_from_the_title_through_a_win_to_the_next_level() {
    let game = Game::start(None, &[]);
    game.press("Return Return");
    game.await_title("First steps");
    for (key, seconds) in [("Up", 1.0), ("Right", 4.6), ("Down", 1.9), ("Left", 4.8), ("Up", 1.5)] {
        game.hold(key, seconds);
    }
    game.await_title("First steps (escaped)");
    game.hold("Shift_L", 1.2);
    game.press("Return");
    game.await_title("The pack");
    assert!(fs::read_to_string(game.path("wassa/saved.json")).unwrap().contains("first-steps"));
}

#[test]
#[ignore = "needs a display"]
fn a_painted_wall_is_saved_and_an_undone_one_is_not() {
    let game = Game::on(CORRIDOR, &["--mode", "edit"]);
    game.press("Right Right space Right Right space ctrl+z ctrl+s");
    game.await_map(&CORRIDOR.replace("S...", "S.#."));
}

#[test]
#[ignore = "needs a display"]
fn neither_unsaved_work_nor_a_changed_file_is_dropped_unasked() {
    let game = Game::on(CORRIDOR, &["--mode", "edit"]);
    game.press("Right space");
    let theirs = CORRIDOR.replace("Test", "Theirs");
    fs::write(game.path("map.txt"), &theirs).unwrap();
    // A new map asks first; saving then asks again, and the default answer overwrites nothing.
    game.press("ctrl+n Return Return Escape");
    game.await_title("Test (editor)");
    game.await_map(&theirs);
    game.press("ctrl+s Up Return");
    game.await_map(&CORRIDOR.replace("S.", "S#"));
}

#[test]
#[ignore = "needs a display"]
fn a_saved_map_shows_at_once_and_a_broken_one_leaves_the_old_running() {
    let game = Game::on(CORRIDOR, &[]);
    fs::write(game.path("map.txt"), "name: Broken\nS.?\n").unwrap();
    game.hold("Shift_L", 0.6);
    game.await_title("Test");
    fs::remove_file(game.path("map.txt")).unwrap();
    fs::write(game.path("map.txt"), CORRIDOR.replace("Test", "Mended").replace("\n#", "\n."))
        .unwrap();
    game.press("Up");
    game.await_title("Mended (caught)");
}

#[test]
#[ignore = "needs a display"]
fn a_change_on_disk_waits_for_unsaved_work_and_can_itself_be_undone() {
    let game = Game::on(CORRIDOR, &["--mode", "edit"]);
    game.press("Right space");
    fs::write(game.path("map.txt"), CORRIDOR.replace("Test", "Theirs")).unwrap();
    game.hold("Shift_L", 0.6);
    game.press("ctrl+z");
    game.await_title("Theirs (editor)");
    game.press("ctrl+z ctrl+s");
    game.await_map(CORRIDOR);
}

#[test]
#[ignore = "needs a display"]
fn unsaved_work_outlives_sigterm() {
    let mut game = Game::on(CORRIDOR, &["--mode", "edit"]);
    game.press("Right space");
    game.hold("Shift_L", 4.0);
    game.terminate_and_restart();
    game.press("Return ctrl+s");
    game.await_map(&CORRIDOR.replace("S.", "S#"));
}

#[test]
#[ignore = "needs a display"]
fn a_level_goes_through_the_clipboard() {
    let game = Game::on(CORRIDOR, &["--mode", "edit"]);
    game.press("ctrl+k Return ctrl+n");
    game.await_title("New level (editor)");
    game.press("ctrl+v");
    game.await_title("Test (editor)");
}

#[test]
#[ignore = "needs a display"]
fn a_screenshot_shows_the_map_the_right_way_up() {
    let mut game = Game::on("#......\n.....SG\n", &["--enemies", "0", "--screenshot", "shot.png"]);
    assert!(game.wait().success());
    let picture = image::open(game.path("shot.png")).unwrap().into_luma8();
    // Tiles are 64 pixels wide here, and the map's middle is the window's.
    let brightness = |x: u32, y: u32| {
        let tile = image::imageops::crop_imm(&picture, 416 + 64 * x, 296 + 64 * y, 64, 64);
        image::imageops::thumbnail(&*tile, 1, 1)[(0, 0)].0[0]
    };
    assert!(
        [(0, 1), (6, 0), (1, 0)].iter().all(|&(x, y)| brightness(0, 0) > brightness(x, y) + 10)
    );
}

#[test]
#[ignore = "needs a display"]
fn pieces_show_from_afar_after_a_change_of_zoom() {
    let map = format!("{}\n", ".".repeat(500)).repeat(500).replacen('.', "S", 1);
    let game = Game::on(&map, &["--mode", "edit"]);
    game.await_title("map.txt (editor)");
    game.press("v minus minus Right f dollar space");
    game.await_pixel(500, 380, |[red, _, blue]| red > 200 && blue < 100);
}

#[test]
#[ignore = "needs a display"]
fn a_missing_graphics_driver_is_explained() {
    let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_wassa"));
    let output =
        command.env("VK_DRIVER_FILES", "none").env("VK_ICD_FILENAMES", "none").output().unwrap();
    let message = String::from_utf8(output.stderr).unwrap();
    assert!(message.contains("mesa-vulkan-drivers") && !message.contains("panicked"), "{message}");
    assert_eq!(output.status.code(), Some(2));
}

#[test]
#[ignore = "needs a display"]
fn the_music_and_a_dash_reach_the_speakers() {
    let game = Game::on("theme: garden\nenemies: none\nS..............G\n", &[]);
    let hear = |file, from| {
        wait_for(|heard| heard == "true", || game.speakers.have_played(file, from).to_string())
    };
    hear("music/garden-1.ogg", 2.0);
    assert!(!game.speakers.have_played("sounds/dash.wav", 0.02));
    game.press("space");
    hear("sounds/dash.wav", 0.02);
}

//! The editor.

use std::fs;

use wassa::game::Mode;

use crate::{CORRIDOR, harness::Game};

#[test]
fn a_painted_wall_is_saved_and_an_undone_one_is_not() {
    let mut game = Game::on(CORRIDOR, Mode::Edit);
    game.press("ArrowRight ArrowRight Space").drag((4, 0), (6, 0)).act("undo").act("save");
    assert_eq!(fs::read_to_string(game.path("map.txt")).unwrap(), CORRIDOR.replace("S...", "S.#."));
    assert_eq!(game.map().to_text(), CORRIDOR.replace("S...", "S.#."));
}

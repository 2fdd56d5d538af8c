//! Codes and links. The real clipboard is left to the window tests.

use wassa::{
    game::{
        Mode,
        session::{Linked, Session},
    },
    map,
};

use crate::{CORRIDOR, harness::Game};

fn follow<'a>(game: &'a mut Game, fragment: &str) -> &'a mut Game {
    game.app.world_mut().trigger(Linked(fragment.into()));
    game.app.world_mut().flush();
    game.frames(3)
}

#[test]
fn the_code_on_the_share_page_opens_the_level_as_edited() {
    let mut game = Game::on(CORRIDOR, Mode::Edit);
    let text = game.drag((3, 2), (3, 2)).click("Share").text();
    let code = text.lines().find(|line| map::is_code(line)).unwrap();

    let mut friend = Game::new(Mode::Title);
    follow(&mut friend, &code[..code.len() - 3]).sees("code");
    assert_eq!(friend.mode(), Mode::Title);
    follow(&mut friend, code).sees("Test");
    assert_eq!((friend.mode(), friend.map()), (Mode::Play, game.map()));
}

#[test]
fn a_link_does_not_drop_unsaved_work() {
    let mut game = Game::on(CORRIDOR, Mode::Edit);
    assert_eq!(follow(game.drag((3, 2), (3, 2)), "swarm=7").page(), Some("unsaved"));
}

#[test]
fn a_swarm_link_opens_the_map_of_its_seed() {
    let mut game = Game::new(Mode::Title);
    follow(&mut game, "swarm=soon").sees("not a whole number");
    follow(&mut game, "swarm=1");
    assert_eq!((game.mode(), game.get::<Session>().seed), (Mode::Swarm, 1));
    assert_eq!(game.map(), Game::new(Mode::Swarm).map());
    game.act("pause").click("Share").sees("--seed 1");
}

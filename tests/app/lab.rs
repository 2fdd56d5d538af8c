//! The lab.

use wassa::{chase::Budget, game::Mode, sim::Round};

use crate::harness::Game;

#[test]
fn the_lab_steps_compares_and_gives_the_budget_back() {
    let mut game = Game::new(Mode::Title);
    let usual = *game.get::<Budget>();
    game.click("Lab").act("lab budget").act("lab compare").sees("Dijkstra");
    assert_ne!(*game.get::<Budget>(), usual);

    let paused = game.act("lab pause").get::<Round>().seconds;
    let stepped = game.seconds(0.3).act("lab frame").get::<Round>().seconds;
    assert!((stepped - paused - 1.0 / 60.0).abs() < 1e-6, "{paused} to {stepped}");

    game.act("edit");
    assert_eq!((game.mode(), *game.get::<Budget>()), (Mode::Edit, usual));
}

//! The lab.

use std::collections::BTreeSet;

use bevy::{ecs::system::RunSystemOnce, prelude::*};
use wassa::{
    chase::{Budget, Chaser},
    game::{Mode, lab::Searches},
    nav::{Moves, Tile},
    sim::{Autopilot, Round},
};

use crate::harness::Game;

/// Three kinds of enemy, and so three searches that take turns, far from the player.
fn three_searches() -> Game {
    let mut rows = vec![".".repeat(40); 24];
    rows[1].replace_range(1..2, "S");
    rows[22].replace_range(34..39, "E.M.A");
    let mut game = Game::on(&rows.join("\n"), Mode::Lab);
    game.act("lab pause");
    game
}

fn open_tiles(game: &mut Game) -> BTreeSet<Tile> {
    let open = |searches: Searches| BTreeSet::from_iter(searches.open_tiles());
    game.app.world_mut().run_system_once(open).unwrap()
}

fn parent(game: &mut Game, tile: Tile) -> Option<Tile> {
    game.app.world_mut().run_system_once(move |searches: Searches| searches.parent(tile)).unwrap()
}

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

#[test]
fn a_group_opens_by_a_click_or_by_one_of_its_keys() {
    let mut game = Game::new(Mode::Lab);
    assert!(!game.text().contains("slow motion"));
    game.click("Time").click("slow motion").sees("slow\n");
    assert!(!game.act("lab moves").sees("four").text().contains("slow motion"));
}

#[test]
fn settings_last_through_the_editor_and_no_further() {
    let mut game = three_searches();
    let settings = |game: &mut Game| {
        let world = game.seconds(0.2).app.world_mut();
        let marching =
            world.query::<&Chaser>().iter(world).filter(|c| c.moves == Moves::Four).count();
        let runs_alone = world.contains_resource::<Autopilot>();
        let text = game.text();
        let shown = ["paused", "Dijkstra", "cost 0"].map(|words| text.contains(words));
        (*game.get::<Budget>(), marching, runs_alone, shown)
    };
    let usual = (*game.get::<Budget>(), 1, true, [false; 3]);
    let chosen = settings(game.press("b m u 3 c"));
    assert_eq!((chosen.1, chosen.2, chosen.3), (3, false, [true; 3]));

    assert_eq!(settings(game.act("edit")), (usual.0, 1, false, [false; 3]));
    assert_eq!(settings(game.act("test")), chosen);
    for mode in [Mode::Play, Mode::Lab] {
        wassa::game::session::switching(mode).run(game.app.world_mut());
        game.frames(2);
    }
    assert_eq!(settings(&mut game), usual);
}

#[test]
fn every_search_step_changes_the_search_that_is_shown() {
    let mut game = three_searches();
    for (keys, presses) in [("2", 50), ("c", 5), ("c c c", 8)] {
        game.press(keys);
        for press in 0..presses {
            let before = (open_tiles(&mut game), game.text().contains("..."));
            game.act("lab step").frames(6);
            let after = (open_tiles(&mut game), game.text().contains("..."));
            assert_ne!(after, before, "press {press} after {keys}");
        }
    }
}

#[test]
fn the_inspector_tells_open_closed_and_unreached_tiles_apart() {
    let mut game = three_searches();
    game.act("lab moves");
    while open_tiles(&mut game).first().is_none_or(|tile| tile.x + tile.y > 12) {
        game.act("lab step").frames(6);
    }
    let open = open_tiles(&mut game).pop_first().unwrap();
    game.drag((open.x, open.y), (open.x, open.y)).sees("open: its cost may yet fall");
    game.drag((30, 20), (30, 20)).sees("not reached");
    game.act("lab pause").act("lab autopilot").seconds(0.2).act("lab pause").act("lab frame");
    let world = game.app.world_mut();
    let player = world.resource::<wassa::sim::Level>().player();
    let at = world.get::<wassa::chase::Body>(player).unwrap().tile();
    game.drag((at.x + 2, at.y + 3), (at.x + 2, at.y + 3)).sees("g 5.00  h 0.00  f 5.00");
    game.sees("closed: ");
}

#[test]
fn while_comparing_the_arrows_and_figures_are_the_compared_searchs() {
    let mut game = three_searches();
    game.press("c c").frames(5);
    let way = |game: &mut Game, tile| {
        Vec::from_iter(std::iter::successors(Some(tile), |&tile| parent(game, tile)))
    };
    let ring = *way(&mut game, Tile::new(10, 10)).last().unwrap();
    assert!(ring.y > 12, "the arrows lead to {ring}, and the player is at the top");
    let tile = (ring.x + 3, ring.y);
    game.drag(tile, tile).sees("g 3.00  h 0.00  f 3.00");
}

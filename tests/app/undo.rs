//! Any run of edits undoes to the first map, and redoes to the last.

use std::{cell::RefCell, ops::Range};

use proptest::{
    prelude::*,
    sample::select,
    test_runner::{Config, RngSeed, TestRunner},
};
use wassa::{
    game::{
        Mode,
        input::perform,
        paint::{self, History},
        session::{self, Edits, OpenMap},
    },
    map::Symbol,
    nav::Tile,
};

use crate::harness::Game;

const FIRST: &str = "name: First\n########\n#S..$..#\n#.##..E#\n#..~~.G#\n########\n";

#[derive(Clone, Debug)]
enum Edit {
    Action(String),
    Drag((i32, i32), (i32, i32)),
    /// Keys that work a page.
    Keys(&'static str),
}

fn edits() -> impl Strategy<Value = Vec<Edit>> {
    let tile = || (0..8, 0..5);
    let named = |names: &'static [&str]| select(names).prop_map(|name| Edit::Action(name.into()));
    let edit = prop_oneof![
        6 => (tile(), tile()).prop_map(|(from, to)| Edit::Drag(from, to)),
        2 => select(&Symbol::ALL[..]).prop_map(|symbol| Edit::Action(format!("{} brush", symbol.name()))),
        2 => named(&["pencil tool", "line tool", "rectangle tool", "block tool", "fill tool", "mirror"]),
        1 => named(&["start brush", "undo", "redo"]),
        2 => named(&["select tool", "select all", "copy"]),
        3 => named(&["cut", "clear", "rotate", "flip left to right", "flip top to bottom"]),
        1 => select(&["Ctrl+r 6 Enter 4 Enter", "Ctrl+r 9 Enter 7 Enter", "F2 a b Escape", "Ctrl+a Ctrl+c Ctrl+v"][..])
            .prop_map(Edit::Keys),
    ];
    prop::collection::vec(edit, 1..20)
}

#[test]
fn any_run_of_edits_undoes_to_the_first_map_and_redoes_to_the_last() {
    let first = wassa::map::parse("first", FIRST.as_bytes()).unwrap().map;
    let game = RefCell::new(Game::on(FIRST, Mode::Edit));
    let config = Config {
        cases: 24,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    };
    let property = |edits: Vec<Edit>| {
        let game = &mut *game.borrow_mut();
        session::open(game.app.world_mut(), OpenMap::of_text(first.clone(), None), Mode::Edit);
        for edit in edits {
            match edit {
                Edit::Action(name) => perform(name).run(game.frames(1).app.world_mut()),
                Edit::Drag(from, to) => _ = game.frames(1).drag(from, to),
                Edit::Keys(keys) => _ = game.press(keys),
            }
            prop_assert!(game.map().count(Symbol::Start) <= 1);
        }
        let (last, mut steps) = (game.map().clone(), 0);
        while game.get::<History>().can_undo() {
            paint::undo(game.app.world_mut());
            steps += 1;
        }
        prop_assert_eq!(game.map().to_text(), FIRST);
        prop_assert!(!game.get::<Edits>().unsaved);
        (0..steps).for_each(|_| paint::redo(game.app.world_mut()));
        prop_assert_eq!(game.map().to_text(), last.to_text());
        prop_assert_eq!(game.get::<Edits>().unsaved, last != first);
        Ok(())
    };
    TestRunner::new(config).run(&edits(), property).unwrap();
}

#[test]
fn small_and_large_strokes_in_one_step_undo_together_and_move_the_start() {
    let text = ["."; 80].map(|floor| floor.repeat(80) + "\n").concat().replacen('.', "S", 1);
    let mut game = Game::on(&text, Mode::Edit);
    let rows = |rows: Range<i32>, symbol| {
        rows.flat_map(move |y| (0..80).map(move |x| (Tile::new(x, y), symbol)))
    };
    let (world, start) = (game.app.world_mut(), Tile::new(5, 79));
    paint::begin_step(world);
    paint::paint(world, rows(1..3, Symbol::Wall));
    paint::paint(world, rows(2..60, Symbol::Pen).chain([(start, Symbol::Start)]));
    paint::paint(world, rows(59..61, Symbol::Mud));
    let last = session::settle(world).clone();
    let counts = [Symbol::Wall, Symbol::Pen, Symbol::Mud, Symbol::Start].map(|it| last.count(it));
    assert_eq!((counts, last.start()), ([80, 57 * 80, 160, 1], Some(start)));

    let is_settled = |game: &mut Game| game.get::<Edits>().is_settled();
    assert_eq!(game.act("undo").until(is_settled).map().to_text(), text);
    assert!(!game.get::<Edits>().unsaved);
    assert_eq!(game.act("redo").until(is_settled).map(), &last);
}

//! The lessons: that what each says is true on its map, and that it can be worked.

use bevy::prelude::*;
use wassa::{
    game::{
        Mode,
        learn::{Board, END, LESSONS, Scene, Setting, Setup, Study},
        session::Linked,
    },
    nav::{Ground, Node, Router, Tile},
};

use crate::harness::Game;

/// Lesson `number` as it opens.
fn lesson(number: usize) -> Setup {
    Setup::new(&LESSONS[number - 1])
}

fn at(setup: &Setup, step: u32) -> Scene {
    (setup.lesson.scene)(setup, step)
}

/// The cost of a cheapest route, by a search that the lessons do not use.
fn cheapest(setup: &Setup, from: Tile, to: Tile) -> f64 {
    let mut router = Router::new(setup.moves());
    router.find(&setup.grid, from, to).unwrap().unwrap().cost(&setup.grid)
}

/// For each board at the end: the tiles closed, and the cost above the cheapest.
fn results(setup: &Setup) -> Vec<(u32, f64)> {
    let least = cheapest(setup, setup.start, setup.goal.unwrap());
    let result = |board: &Board| (board.closed(), board.cost(setup).unwrap() - least);
    at(setup, END).boards.iter().map(result).collect()
}

/// Every combination of a lesson's settings.
fn variations(number: usize) -> Vec<Setup> {
    LESSONS[number - 1].settings.iter().fold(vec![lesson(number)], |setups, &(setting, _)| {
        let vary = |setup: Setup| {
            (0..setting.options().len()).map(move |option| {
                let mut setup = setup.clone();
                setup.choose(setting, option);
                setup
            })
        };
        setups.into_iter().flat_map(vary).collect()
    })
}

#[test]
fn breadth_first_spreads_in_rings_and_its_parents_lead_back() {
    let setup = lesson(1);
    let end = at(&setup, END);
    let closed = (1..=end.step).map(|step| at(&setup, step).subject().search.current().unwrap());
    assert!(closed.is_sorted_by_key(|node| node.g));
    for node in end.subject().search.nodes() {
        let moves_back = end.subject().search.route_to(node.tile).unwrap().tiles().count() - 1;
        assert_eq!([node.g, moves_back as f64], [cheapest(&setup, setup.start, node.tile); 2]);
    }
}

#[test]
fn breadth_first_wades_in_and_dijkstra_goes_round() {
    let setup = lesson(2);
    let [(_, wading), (_, dry)] = results(&setup)[..] else { panic!() };
    assert_eq!((wading, dry), (4.0, 0.0));
    let cost = |from, to| cheapest(&setup, Tile::new(from, 3), Tile::new(to, 3));
    assert_eq!([cost(2, 3), cost(3, 4), cost(7, 8)], [2.0, 3.0, 2.0]);
}

#[test]
fn greedy_is_quick_and_fooled() {
    let [dijkstra, greedy] = results(&lesson(3))[..] else { panic!() };
    assert!(2 * greedy.0 < dijkstra.0);
    assert_eq!((dijkstra.1, greedy.1), (0.0, 6.0));
}

#[test]
fn a_star_takes_the_least_f_and_is_as_cheap_as_dijkstra_for_less_work() {
    let mut setup = lesson(4);
    for step in 1..=at(&setup, END).step {
        let taken = at(&setup, step).subject().search.current().unwrap();
        assert_eq!(taken.f, taken.g + taken.h);
        assert!(at(&setup, step - 1).subject().search.nodes().all(|n| n.closed || n.f >= taken.f));
    }
    setup.choose(Setting::Rival, 1);
    let [dijkstra, a_star] = results(&setup)[..] else { panic!() };
    assert!(2 * a_star.0 < dijkstra.0);
    assert_eq!(a_star.1, 0.0);
}

#[test]
fn a_star_is_called_certain_exactly_when_its_guess_is_never_too_high() {
    let (mut by_weight, mut by_heuristic) = (0, 0);
    for setup in variations(5) {
        let (end, [(_, excess)]) = (at(&setup, END), results(&setup)[..].try_into().unwrap());
        assert_eq!(end.sentence.contains("too much"), excess > 1e-9, "{}", end.sentence);

        // On an empty map the true cost is at its lowest.
        let mut empty = setup.clone();
        empty.grid.tiles().for_each(|tile| _ = empty.paint(tile, Ground::Floor));
        let is_low = |n: Node| n.f - n.g < cheapest(&empty, n.tile, setup.goal.unwrap()) + 1e-4;
        let is_certain = end.subject().search.nodes().all(is_low);
        assert_eq!(end.sentence.contains("certain"), is_certain, "{}", end.sentence);
        assert!(!is_certain || excess < 1e-9);
        if excess > 1e-9 {
            *if setup.choice(Setting::Weight) > 0 { &mut by_weight } else { &mut by_heuristic } +=
                1;
        }
    }
    assert!(by_weight > 0 && by_heuristic > 0, "{by_weight} and {by_heuristic}");

    let mut weighted = lesson(5);
    weighted.choose(Setting::Weight, 3);
    assert!(results(&weighted)[0].0 < results(&lesson(5))[0].0);
}

#[test]
fn jump_points_give_as_cheap_a_route_from_far_fewer_tiles() {
    let [a_star, jumping] = results(&lesson(6))[..] else { panic!() };
    assert!(5 * jumping.0 < a_star.0);
    assert!(a_star.1.abs() < 1e-9 && jumping.1.abs() < 1e-9);
}

#[test]
fn one_search_gives_a_horde_the_same_routes_for_far_less_work() {
    let setup = lesson(7);
    let end = at(&setup, END);
    let wanted = Vec::from_iter(setup.enemies.iter().map(|&e| cheapest(&setup, e, setup.start)));
    assert_eq!(wanted.len(), 12);
    for board in &end.boards {
        assert_eq!(Vec::from_iter(board.routes.iter().map(|r| r.cost(&setup.grid))), wanted);
    }
    assert!(5 * end.boards[1].closed() < end.boards[0].closed());
}

#[test]
fn a_budget_caps_every_frame_and_a_smaller_one_ages_the_routes() {
    let lags = Vec::from_iter(variations(8).iter().map(|setup| {
        let end = at(setup, END);
        let [free, limited] = [0, 1].map(|board| end.boards[board].chase.as_ref().unwrap());
        let budget = setup.number(Setting::Budget) as u32;
        assert_eq!(limited.work.iter().max(), Some(&budget));
        assert!(free.work.iter().any(|&work| work > budget) && free.worst_lag == 0);
        limited.worst_lag
    }));
    assert!(lags.is_sorted_by(|a, b| a >= b) && lags[0] > lags[4], "{lags:?}");
}

#[test]
fn each_exercise_begins_unsolved_and_can_be_solved() {
    let paint = |ground, tiles: &'static [(i32, i32)]| {
        move |setup: &mut Setup| {
            tiles.iter().for_each(|&(x, y)| _ = setup.paint(Tile::new(x, y), ground))
        }
    };
    let solutions: [&dyn Fn(&mut Setup); 8] = [
        &paint(Ground::Wall, &[(4, 0), (7, 4), (8, 4), (9, 4)]),
        &paint(Ground::Mud, &[(5, 0), (5, 6)]),
        &paint(Ground::Floor, &[(3, 3), (5, 3), (7, 3), (9, 3)]),
        &paint(Ground::Wall, &[(5, 1), (4, 1), (3, 1)]),
        &|setup| setup.choose(Setting::Weight, 3),
        &paint(Ground::Wall, &[(2, 2), (2, 6), (6, 2), (7, 4), (8, 1), (7, 6), (12, 3)]),
        &|setup| setup.choose(Setting::Enemies, 0),
        &|setup| setup.choose(Setting::Budget, 1),
    ];
    for (number, solve) in (1..).zip(solutions) {
        let is_solved = |setup: &Setup| (setup.lesson.exercise.is_solved)(setup, &at(setup, END));
        let mut setup = lesson(number);
        assert!(!is_solved(&setup), "lesson {number} begins solved");
        solve(&mut setup);
        assert!(is_solved(&setup), "lesson {number}: {}", at(&setup, END).sentence);
    }
}

#[test]
fn a_start_that_is_walled_in_ends_every_lesson_without_a_route() {
    for number in 1..=LESSONS.len() {
        let mut setup = lesson(number);
        setup.grid.tiles().for_each(|tile| _ = setup.paint(tile, Ground::Wall));
        let end = at(&setup, END);
        assert!(end.boards.iter().all(|board| board.is_finished && board.routes.is_empty()));
        assert!(number > 6 || end.sentence.contains("no route"));
        assert!((0..end.step).all(|step| at(&setup, step).step == step));
    }
}

fn step(game: &Game) -> u32 {
    game.get::<Study>().scene().step
}

/// The words on screen in any order, and every search's tiles.
fn state(game: &mut Game) -> (Vec<String>, Vec<Vec<Node>>) {
    let mut words = Vec::from_iter(game.text().lines().map(String::from));
    words.sort();
    let boards = game.get::<Study>().scene().boards.iter();
    (words, boards.map(|board| board.search.nodes().collect()).collect())
}

#[test]
fn stepping_back_and_forth_returns_to_the_same_state() {
    let mut game = Game::new(Mode::Title);
    game.click("Learn A*");
    for number in 1..=LESSONS.len() {
        game.sees(LESSONS[number - 1].title).act("step back");
        let first = state(&mut game);
        let second = state(game.act("step on").act("step on"));
        assert_ne!(first, second);
        assert_eq!(state(game.act("step on").act("step back")), second);
        assert_eq!(state(game.act("last step").act("first step")), first);
        game.act("next lesson");
    }
    assert_eq!(game.mode(), Mode::Lab);
}

#[test]
fn a_step_is_explained_with_the_searchs_own_numbers() {
    let mut game = Game::new(Mode::Learn);
    game.press("4 ArrowRight ArrowRight").sees("1+5\n6");
    game.sees("A* closes D4: its f = 1 + 5 = 6 is the least. That opens E4, D5 and D3.");
}

#[test]
fn the_keyboard_alone_moves_pieces_paints_and_earns_a_star_that_is_kept() {
    let mut game = Game::new(Mode::Learn);
    game.press("Shift+ArrowUp Enter Shift+ArrowDown Enter Shift+ArrowLeft Enter");
    let setup = game.get::<Study>().setup();
    assert_eq!((setup.start, setup.grid.get(Tile::new(2, 2))), (Tile::new(1, 3), Ground::Wall));
    game.sees("cost 10").act("reset lesson").sees("step 0 of");

    game.press("7 a").sees("Yes!");
    let saved = std::fs::read_to_string(game.path("saved.json")).unwrap();
    assert_eq!(
        serde_json::from_str::<serde_json::Value>(&saved).unwrap()["lessons"],
        serde_json::json!([7])
    );
}

/// The middle of a tile of the one board, found by its labels.
fn pixel_of(game: &mut Game, column: &str, row: &str) -> Vec2 {
    let world = game.app.world_mut();
    let mut texts = world.query::<(&Text, &UiGlobalTransform)>();
    let mut first = |label: &str, axis: usize| {
        let found = texts.iter(world).filter(|(text, _)| text.0 == label);
        found.map(|(_, at)| at.translation).min_by(|a, b| a[axis].total_cmp(&b[axis])).unwrap()
    };
    Vec2::new(first(column, 1).x, first(row, 0).y)
}

#[test]
fn the_mouse_drags_paints_scrubs_and_leaves_the_arrows_working() {
    let mut game = Game::new(Mode::Learn);
    let mut drag = |[from, to]: [(&str, &str); 2]| {
        let [from, to] = [from, to].map(|(column, row)| pixel_of(&mut game, column, row));
        game.move_mouse(from).mouse(MouseButton::Left, true);
        game.move_mouse(to).mouse(MouseButton::Left, false).frames(1).text()
    };
    assert!(drag([("H", "4"), ("K", "7")]).contains("cost 11"));
    assert!(drag([("I", "1"), ("I", "7")]).contains("no route"));
    assert!(drag([("I", "1"), ("I", "1")]).contains("cost 17"));

    let last = step(&game);
    let middle = step(game.click("steps"));
    assert!(middle.abs_diff(last / 2) <= 1, "{middle} of {last}");
    assert_eq!(step(game.act("step on").click("step on").act("step on")), middle + 3);
    assert!(step(game.act("play steps").seconds(0.6)) > middle + 4);
}

#[test]
fn every_lessons_words_fit_the_smallest_window() {
    let mut game = Game::new(Mode::Learn);
    let window = game.window();
    game.app.world_mut().get_mut::<Window>(window).unwrap().resolution.set(800.0, 600.0);
    game.send(bevy::window::WindowResized { window, width: 800.0, height: 600.0 });
    for (number, lesson) in (1..).zip(&LESSONS) {
        for keys in [format!("{number} ArrowRight ArrowRight"), "End".into()] {
            let sentence = game.press(&keys).get::<Study>().scene().sentence.clone();
            for (words, lines) in [(lesson.text, 3), (lesson.exercise.question, 1), (&sentence, 2)]
            {
                let world = game.app.world_mut();
                let mut texts = world.query::<(&Text, &bevy::text::TextLayoutInfo)>();
                let (_, layout) =
                    texts.iter(world).find(|(text, _)| text.0.ends_with(words)).unwrap();
                assert!(layout.size.x < 790.0 && layout.size.y < 24.5 * lines as f32, "{words}");
            }
        }
    }
}

#[test]
fn a_link_opens_its_lesson_or_says_that_there_is_none() {
    let mut game = Game::new(Mode::Title);
    game.app.world_mut().trigger(Linked("learn-9".into()));
    assert_eq!(game.frames(3).sees("names no lesson").mode(), Mode::Title);
    game.app.world_mut().trigger(Linked("learn-6".into()));
    assert_eq!(game.frames(3).sees("6. Jump points").mode(), Mode::Learn);
    let window = game.window();
    assert!(game.app.world().get::<Window>(window).unwrap().title.contains("Lesson 6"));
}

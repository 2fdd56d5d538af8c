//! The lessons: for each a few sentences, a map, its searches, and something to try.

use super::{
    budget, horde,
    scene::{Scene, race},
    setup::{Setting, Setup},
};
use crate::nav::{
    Algorithm::{BreadthFirst, Dijkstra, Greedy, JumpPoints},
    Ground, Heuristic, Moves,
};

pub struct Lesson {
    pub title: &'static str,
    /// At most three lines of the smallest window.
    pub text: &'static str,
    pub(super) maps: &'static [&'static str],
    pub(super) moves: Moves,
    /// What it offers, each with the option that is chosen at first.
    pub settings: &'static [(Setting, usize)],
    /// What a click paints at first.
    pub(super) brush: Ground,
    /// Itself after so many steps.
    pub scene: fn(&Setup, u32) -> Scene,
    pub exercise: Exercise,
}

pub struct Exercise {
    /// One line of the smallest window, as is the answer.
    pub question: &'static str,
    /// What solving it shows.
    pub answer: &'static str,
    /// Looks at the last scene.
    pub is_solved: fn(&Setup, &Scene) -> bool,
}

impl Lesson {
    pub fn offers(&self, setting: Setting) -> bool {
        self.settings.iter().any(|&(offered, _)| offered == setting)
    }
}

pub static LESSONS: [Lesson; 8] = [
    Lesson {
        title: "Breadth-first search",
        text: "Spread out from the start. An open tile has been found, and waits its turn. Each \
               step closes the one that has waited longest: it is checked, and its four \
               neighbours are opened. An arrow points to a tile's parent, which opened it.",
        maps: &["...........\n\
                 ....#......\n\
                 ....#......\n\
                 ..S.#..G...\n\
                 ....###....\n\
                 ...........\n\
                 ..........."],
        moves: Moves::Four,
        settings: &[],
        brush: Ground::Wall,
        scene: |setup, step| race(setup, [BreadthFirst], step),
        exercise: Exercise {
            question: "Click tiles to build walls, or drag the goal, until the route is 15 moves or more.",
            answer: "Whatever you build, near tiles close first, so no route has fewer moves.",
            is_solved: |setup, end| {
                end.subject()
                    .search
                    .current()
                    .is_some_and(|last| Some(last.tile) == setup.goal && last.g >= 15.0)
            },
        },
    },
    Lesson {
        title: "Costs, and Dijkstra",
        text: "A move on floor costs 1, into or out of mud 2, and from mud to mud 3. \
               Breadth-first only counts moves, so it wades in. Dijkstra's search adds up \
               the cost from the start, called g, and always closes the open tile with the least g.",
        maps: &["...........\n\
                 ....~~~....\n\
                 ...~~~~~...\n\
                 .S.~~~~~.G.\n\
                 ...~~~~~...\n\
                 ....~~~....\n\
                 ..........."],
        moves: Moves::Four,
        settings: &[],
        brush: Ground::Mud,
        scene: |setup, step| race(setup, [BreadthFirst, Dijkstra], step),
        exercise: Exercise {
            question: "Paint more mud, until Dijkstra's route goes through some too.",
            answer: "Dijkstra does not fear mud. It wades in whenever that is cheapest.",
            is_solved: |setup, end| {
                let mut tiles = end.subject().routes.iter().flat_map(|route| route.tiles());
                tiles.any(|tile| setup.grid.get(tile) == Ground::Mud)
            },
        },
    },
    Lesson {
        title: "Greedy search",
        text: "Dijkstra spreads every way, blind to the goal. Greedy search guesses the cost that \
               is left, called h: columns plus rows to the goal, ignoring walls (count the dots). \
               It always closes the tile with the least h. That is quick, but easy to fool.",
        maps: &["...........\n\
                 .#########.\n\
                 .....#...#.\n\
                 S..#.#.#.#G\n\
                 ...#...#.#.\n\
                 .#######.#.\n\
                 ..........."],
        moves: Moves::Four,
        settings: &[],
        brush: Ground::Wall,
        scene: |setup, step| race(setup, [Dijkstra, Greedy(Heuristic::Manhattan)], step),
        exercise: Exercise {
            question: "Click walls to remove them, until greedy's route is as cheap as Dijkstra's.",
            answer: "Greedy can be right, but it cannot know: it ignores what it has spent.",
            is_solved: |setup, end| {
                end.subject().cost(setup).is_some() && end.subject().excess(setup).is_none()
            },
        },
    },
    Lesson {
        title: "A*: g, h and f",
        text: "A* adds the cost so far to the guess at the rest: f = g + h. It always closes the \
               least f, so it heads for the goal. And since h never guesses too high, once the \
               goal has the least f, no waiting tile can hide a cheaper route.",
        maps: &["...........\n\
                 ...........\n\
                 .....#.....\n\
                 ..S..#..G..\n\
                 .....#.....\n\
                 .....#....."],
        moves: Moves::Four,
        settings: &[(Setting::Rival, 0)],
        brush: Ground::Wall,
        scene: |setup, step| race(setup, setup.rival().into_iter().chain([setup.a_star()]), step),
        exercise: Exercise {
            question: "h cannot see walls. Build some that make A* close 30 tiles or more.",
            answer: "A bad guess makes A* work harder, but its route is still a cheapest one.",
            is_solved: |setup, end| {
                end.subject().cost(setup).is_some() && end.subject().closed() >= 30
            },
        },
    },
    Lesson {
        title: "Heuristics and weights",
        text: "The rule for h is the heuristic. A* is sure of a cheapest route as long as h never \
               guesses too high. A weight multiplies h, which saves work and breaks that promise. \
               So does a heuristic that forgets you can move diagonally.",
        maps: &[
            include_str!("../../../maps/classic-8x8.txt"),
            include_str!("../../../maps/classic-25x10.txt"),
        ],
        moves: Moves::Eight,
        settings: &[
            (Setting::Map, 0),
            (Setting::Weight, 0),
            (Setting::Moves, 1),
            (Setting::Heuristic, 2),
        ],
        brush: Ground::Wall,
        scene: |setup, step| race(setup, [setup.a_star()], step),
        exercise: Exercise {
            question: "Change the settings until A* returns a route that costs too much.",
            answer: "A guess that is too high makes a good tile look bad, so A* passes it by.",
            is_solved: |setup, end| end.subject().excess(setup).is_some(),
        },
    },
    Lesson {
        title: "Jump points",
        text: "On empty floor A* tries many routes that cost the same. Jump point search \
               scans along lines instead, which is quick. It opens a tile only where a route may \
               turn: past a wall's corner, or in line with one or with the goal.",
        maps: &["...............\n\
                 ....#..........\n\
                 ....#..........\n\
                 ....#.....#....\n\
                 .S..#.....#..G.\n\
                 ....#.....#....\n\
                 ....#.....#....\n\
                 ..........#....\n\
                 ..............."],
        moves: Moves::Eight,
        settings: &[],
        brush: Ground::Wall,
        scene: |setup, step| race(setup, [setup.a_star(), JumpPoints], step),
        exercise: Exercise {
            question: "Scatter single walls about, until jump point search closes 20 tiles or more.",
            answer: "Every corner is a place to turn. Jumping pays best in wide, empty spaces.",
            is_solved: |_, end| end.subject().closed() >= 20,
        },
    },
    Lesson {
        title: "One search for a horde",
        text: "A search for each enemy covers the same ground again and again. So turn it round, \
               and run Dijkstra once, outwards from the player. Every arrow then points the way \
               to the player, and any number of enemies can follow them.",
        maps: &["E.....#..E..E\n\
                 ..E...#......\n\
                 ...####..##.E\n\
                 E..#......#..\n\
                 ...#..S...#E.\n\
                 .E.#......#..\n\
                 ...########.E\n\
                 E....E...E..."],
        moves: Moves::Four,
        settings: &[(Setting::Enemies, 4)],
        brush: Ground::Wall,
        scene: horde::scene,
        exercise: Exercise {
            question: "Choose fewer enemies, until \"A* for each\" closes fewer tiles.",
            answer: "A* wins for a few. The shared search costs much the same for a thousand.",
            is_solved: |_, end| end.boards[0].closed() < end.subject().closed(),
        },
    },
    Lesson {
        title: "A budget",
        text: "A game draws 60 pictures, or frames, a second, and a long search makes it stutter. \
               So give the search a budget: close a few tiles in each frame, then pause. \
               Meanwhile the enemies follow the arrows of the last search that finished.",
        maps: &["E.E..S.......\n\
                 .E...........\n\
                 E..######..#.\n\
                 .E.#....#....\n\
                 ####....##...\n\
                 .....#.......\n\
                 .G...#..#..#.\n\
                 ........#...."],
        moves: Moves::Four,
        settings: &[(Setting::Budget, 2)],
        brush: Ground::Wall,
        scene: budget::scene,
        exercise: Exercise {
            question: "Lower the budget until the enemies chase a spot 6 tiles behind the player.",
            answer: "Frames stay smooth and routes grow old. See the real thing in the lab.",
            is_solved: |_, end| {
                end.subject().chase.as_ref().is_some_and(|chase| chase.worst_lag >= 6)
            },
        },
    },
];

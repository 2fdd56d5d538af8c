//! Generated levels.

use std::collections::HashSet;

use wassa::map::{Map, Style, Symbol, generate};
use wassa::nav::Tile;

use crate::assert_contains;

fn count(map: &Map, wanted: impl Fn(Symbol) -> bool) -> usize {
    map.symbols().filter(|&(_, symbol)| wanted(symbol)).count()
}

#[test]
fn every_level_is_connected_and_ready_to_play() {
    for style in Style::ALL {
        for seed in 0..150 {
            let (width, height) = (8 + seed as u32 % 41, 8 + seed as u32 % 23);
            let map = generate(style, width, height, seed).unwrap();
            let text = map.to_text();
            let reached = map.reachable_from(map.start().unwrap());
            let is_inside =
                |tile: &Tile| map.contains(tile.offset(-1, -1)) && map.contains(tile.offset(1, 1));

            assert_eq!((map.width(), map.height()), (width, height));
            assert_eq!(reached.len(), count(&map, |symbol| symbol != Symbol::Wall), "{text}");
            assert!(reached.iter().all(is_inside), "{text}");
            assert!(map.exit().is_some(), "{text}");
            assert!(count(&map, |symbol| symbol == Symbol::Gem) > 0, "{text}");
            assert!(count(&map, |symbol| matches!(symbol, Symbol::Enemy(_))) > 0, "{text}");
        }
    }
}

/// By Euler's formula, a connected floor has one hole for each wall that can be run round.
#[test]
fn there_are_walls_to_run_round() {
    for style in Style::ALL {
        for seed in 0..10 {
            let map = generate(style, 48, 27, seed).unwrap();
            let open: HashSet<Tile> =
                map.reachable_from(map.start().unwrap()).into_iter().collect();
            let with = |steps: &[(i32, i32)]| {
                open.iter()
                    .filter(|tile| {
                        steps.iter().all(|&(dx, dy)| open.contains(&tile.offset(dx, dy)))
                    })
                    .count()
            };
            let holes = 1 + with(&[(1, 0)]) + with(&[(0, 1)])
                - open.len()
                - with(&[(1, 0), (0, 1), (1, 1)]);
            assert!(holes >= 2, "{}", map.to_text());
        }
    }
}

#[test]
fn the_seed_decides_the_level() {
    for style in Style::ALL {
        let level = |seed| generate(style, 30, 20, seed).unwrap();
        assert_eq!(level(7), level(7));
        assert_ne!(crate::rows(&level(7)), crate::rows(&level(8)));
        assert_eq!(style.to_string().parse(), Ok(style));
    }
}

#[test]
fn bad_requests_say_what_is_allowed() {
    for (width, height) in [(7, 20), (20, 4097)] {
        assert_contains(
            &generate(Style::Maze, width, height, 0).unwrap_err().to_string(),
            "from 8 to 4096",
        );
    }
    assert_contains(&"forest".parse::<Style>().unwrap_err().to_string(), "caves, rooms or maze");
}

/// The sizes take in each way of sampling the enemies' places.
#[test]
fn a_seed_gives_the_level_that_it_always_gave() {
    let checksum = |style, side| {
        let mut crc = flate2::Crc::new();
        crc.update(generate(style, side, side * 9 / 16, 7).unwrap().to_text().as_bytes());
        crc.sum()
    };
    let checksums = Style::ALL.map(|style| [48, 256, 1024].map(|side| checksum(style, side)));
    assert_eq!(
        checksums,
        [
            [3088691825, 3240935351, 2879088290],
            [288593312, 2885016911, 1502917613],
            [466080819, 1191282147, 3286690172]
        ]
    );
}

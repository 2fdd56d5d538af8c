//! Asking a map about its tiles and regions.

use wassa::map::{Symbol, cut_off, cut_off_notes};
use wassa::nav::Tile;

use crate::{read, rows};

#[test]
fn a_symbol_is_one_byte() {
    assert_eq!(size_of::<Symbol>(), 1);
}

#[test]
fn x_runs_right_and_y_runs_down_with_wall_outside() {
    let mut map = read("#......\n.....GG").map;
    assert_eq!((map.width(), map.height(), map.exit()), (7, 2, Some(Tile::new(5, 1))));
    for outside in [Tile::new(-1, 1), Tile::new(7, 0), Tile::new(0, 2), Tile::new(0, i32::MAX)] {
        map.set(outside, Symbol::Gem);
        assert_eq!((map.contains(outside), map.get(outside)), (false, Symbol::Wall));
    }
    assert_eq!(rows(&map), "#....../.....GG");
}

#[test]
fn only_side_steps_join_tiles() {
    let map = read("S~#\n##.").map;
    assert_eq!(map.reachable_from(Tile::new(0, 0)), [Tile::new(0, 0), Tile::new(1, 0)]);
    assert_eq!(map.reachable_from(Tile::new(2, 0)), []);
}

#[test]
fn the_default_start_is_roomy_floor_in_the_largest_region() {
    let map = read(&"..#.....\n".repeat(5)).map;
    assert_eq!(map.start_or_default(), Some(Tile::new(5, 2)));
    assert_eq!(read("#~#").map.start_or_default(), Some(Tile::new(1, 0)));
    assert!(read("..........E..........").map.start_or_default().unwrap().x.abs_diff(10) > 5);
}

#[test]
fn cut_off_pieces_are_noted_but_a_slime_slips_through() {
    assert_eq!(
        cut_off_notes(&read("S#E\n#K#").map),
        ["the hunter at 2,0 is cut off from the start at 0,0"]
    );
    let notes = cut_off_notes(&read(&format!("S#{}", "$".repeat(100))).map);
    assert_eq!((notes.len(), notes[10].as_str()), (11, "and 90 more cut off"));
}

#[test]
fn a_dash_crosses_three_tiles_of_chasm_and_a_flier_any() {
    let columns = |text| {
        let tiles = cut_off(&read(text).map, Tile::new(0, 0));
        tiles.iter().map(|tile| tile.x).collect::<Vec<_>>()
    };
    assert_eq!(columns("SVVV$VEVVVV!YE#Y"), [11, 13, 15]);
    assert_eq!(columns("SU$E"), [2]);
}

#[test]
fn a_sealed_pen_is_cut_off_if_it_must_be_filled() {
    let tiles = |text| cut_off(&read(text).map, Tile::new(0, 0));
    assert_eq!(tiles("aim: herd\nSEU#U"), [Tile::new(4, 0)]);
    assert_eq!(tiles("SEU#U"), []);
}

#[test]
fn a_map_is_told_what_its_aim_lacks() {
    for (text, note) in [
        ("aim: herd/S.E", Some("no pen")),
        ("aim: herd/SUEEE", Some("too few")),
        ("aim: herd/SUEEEE", None),
        ("aim: herd/SUN", None),
        ("aim: destroy/S.E", Some("no trap")),
        ("aim: destroy/SUE", None),
        ("aim: destroy/S^Y", Some("fliers")),
        ("aim: destroy/S^N", Some("never run out")),
        ("aim: destroy/S!NY", None),
        ("SH$G", Some("no plate")),
    ] {
        let map = wassa::map::parse("test", text.replace('/', "\n").as_bytes()).unwrap().map;
        let notes = Vec::from_iter(wassa::map::lacks(&map));
        assert_eq!(notes.len(), usize::from(note.is_some()), "{text}: {notes:?}");
        assert!(note.is_none_or(|note| notes[0].contains(note)), "{text}: {notes:?}");
    }
}

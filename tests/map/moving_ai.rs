//! Moving AI maps and scenarios.

use wassa::map::{Format, Map, Query, load_scenario};
use wassa::nav::Tile;

use crate::{assert_contains, read, refusal, rows};

const HEAD: &str = "type octile\nheight 2\nwidth 4\nmap\n";

fn scenario(text: &str) -> Result<Vec<Query>, String> {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, text).unwrap();
    load_scenario(file.path(), &Map::new(9, 9).unwrap()).map_err(|error| error.to_string())
}

#[test]
fn letters_are_terrain_and_not_pieces() {
    let loaded = read(&format!("{HEAD}.GS.\n@OTW\n"));
    assert_eq!((rows(&loaded.map).as_str(), loaded.format), ("..../####", Format::MovingAi));
}

#[test]
fn the_rows_must_match_the_header() {
    for (grid, message) in [
        ("....\n", "the file ends after 1 rows"),
        ("....\n...\n", "map.txt:6:4: this row has 3 tiles"),
        ("....\n.....\n", "map.txt:6:5: this row goes past"),
        ("....\n.é..\n", "map.txt:6:2: unknown terrain"),
        ("....\n....\n....\n", "map.txt:7:1: this row is past"),
    ] {
        assert_contains(&refusal(&format!("{HEAD}{grid}")), message);
    }
}

#[test]
fn queries_take_tabs_or_spaces_and_allow_for_rounding() {
    let queries =
        scenario("version 1\n0\tmy map.map\t9\t9\t1\t2\t3\t4\t2.83\n\n1 a.map 9 9 0 0 0 1 1\n")
            .unwrap();
    assert_eq!(
        queries[0],
        Query { from: Tile::new(1, 2), to: Tile::new(3, 4), length: 2.83, line: 2 }
    );
    assert_eq!(queries[1].line, 4);
    assert!(queries[0].accepts(Some(8f64.sqrt())));
    assert!(!queries[0].accepts(Some(2.85)) && !queries[0].accepts(None));
}

#[test]
fn bad_scenarios_are_refused() {
    for (text, message) in [
        ("version 1\n", "no queries"),
        ("version 1\n0 a.map 1 2 3 4 5", ":2:1: a query has nine fields"),
        ("version 1\n0 a.map 9 8 1 2 3 4 5", ":2:9: the scenario is for a map of 9x8 tiles"),
        ("0 a.map 1 2 9 4 5", ":1:13: 9,4 is off the map"),
        ("0 a.map 9 9 1 2", ":1:1: a query has nine fields"),
        ("0 a.map 9 9 1 x 3 4 5", ":1:15: `x` is not a row"),
        ("0 a.map 9 9 1 2 3 4 NaN", ":1:21: a length must be finite"),
    ] {
        assert_contains(&scenario(text).unwrap_err(), message);
    }
}

#[test]
fn letters_may_be_of_either_case() {
    assert_eq!(rows(&read("Type octile\nHeight 1\nWidth 5\nMap\n.gst.").map), "...#.");
}

#[test]
fn a_corner_map_is_refused_by_name() {
    assert_contains(&refusal("type octile-corner\n2 2\n"), "`octile-corner` maps are not read");
}

#[test]
fn with_no_version_line_a_query_has_no_size() {
    let expected = Query { from: Tile::new(0, 2), to: Tile::new(1, 2), length: 1.0, line: 1 };
    for text in ["0 a.map 0 2 1 2 1", "0 my own a.map 0 2 1 2 1", "0 a.map 9 9 0 2 1 2 1"] {
        assert_eq!(scenario(text).unwrap(), [expected]);
    }
}

#[test]
fn a_length_of_0_between_different_tiles_means_no_route() {
    let queries = scenario("0 a.map 1 1 4 1 0\n0 a.map 1 1 1 1 0").unwrap();
    assert!(queries[0].accepts(None) && !queries[0].accepts(Some(3.0)));
    assert!(queries[1].accepts(Some(0.0)) && !queries[1].accepts(None));
}

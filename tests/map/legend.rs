//! Other programs' text and number grids.

use wassa::map::{Format, Legend, Map, Symbol};
use wassa::nav::Tile;

use crate::{assert_contains, read, read_with, refusal, rows};

fn level(text: &str, legend: &str) -> String {
    rows(&read_with(text, &format!("--legend '{legend}'")).unwrap().map)
}

#[test]
fn a_legend_opens_any_grid() {
    for (text, legend, expected) in [
        ("%%%\n%pG\n", "%=wall P=start G=hunter", "###/#SE"),
        ("4,4,17\n4.0,9,1\n", "4=wall other=floor", "##./#.."),
        ("█ █\n█·█\n", "█=wall space=mud ·=gem", "#~#/#$#"),
        ("WALL,WALL\nWALL,grass\n", "WALL=wall grass=floor", "##/#."),
        ("a,,\n,,a\n", "a=wall ,=floor", "#../..#"),
        ("a//\na:(\n:a)\n", "a=wall /=mud :=floor (=gem )=gem", "#~~/#.$/.#$"),
        ("===\n=-=\n", "==wall, -=floor", "###/#.#"),
        ("  ###\n###@#\n#. ##\n####\n", "@=start", "..###/###S#/#..##/####."),
        ("['%=%', '%.]']", "%=wall other=floor", "#.#/#.."),
    ] {
        assert_eq!(level(text, legend), expected, "{text}");
    }
}

#[test]
fn a_header_may_have_the_legend_and_is_saved_in_our_own_symbols() {
    let text = "name: Maze\nlegend: %=wall P=start // theirs\n%P.\n";
    let loaded = read(text);
    assert_eq!(
        (loaded.map.to_text().as_str(), loaded.format),
        ("name: Maze\n// theirs\n#S.\n", Format::Text)
    );
    assert_eq!(level(text, "%=mud"), "~S.");
    assert_contains(&refusal("legend: %=rock\n%."), "map.txt:1:1: `%=rock` has an unknown meaning");
}

#[test]
fn a_bad_legend_says_what_is_wrong() {
    for (text, message) in [("wall", "is not FROM=MEANING"), ("1=wall 1.0=mud", "a second meaning")]
    {
        assert_contains(&text.parse::<Legend>().unwrap_err().to_string(), message);
    }
}

#[test]
fn the_suggestion_goes_by_the_border_and_the_counts() {
    for (text, legend) in [
        ("+--+\n|@ |\n+--+\n", "+=wall -=wall @=start |=wall"),
        ("4,4,4,4\n4,9,9,4\n4,9,2,4\n4,4,4,4\n", "2=floor 4=wall 9=floor"),
        ("0,0,0,0\n0,1,1,0\n0,1,2,0\n0,0,0,0\n", "0=wall 1=floor 2=floor"),
        ("....\n.T..\n..T.\n....\n", "T=wall"),
        ("7,-1,-1\n-1,x1,-1\n", "-1=floor 7=wall x1=wall"),
        ("====\n=S =\n====\n", "==wall"),
        ("####\n#__#\n####\n", "_=floor"),
    ] {
        assert_contains(&refusal(text), &format!("--legend '{legend}'"));
    }
}

#[test]
fn a_level_of_ours_that_looks_like_theirs_is_saved_so_that_it_opens() {
    let mut map = Map::new(3, 3).unwrap();
    map.set(Tile::new(1, 1), Symbol::Plate);
    assert_eq!(map.to_text(), "legend: _=plate\n###\n#_#\n###\n");
    assert_eq!(read(&map.to_text()).map, map);
}

#[test]
fn tileds_csv_export_has_walls_where_it_has_tiles() {
    for text in ["0,-1,5\n-1,-1,12\n", "1,-1,1\n-1,-1,1\n", "-2147483641,-1,7\n-1,-1,1073741831\n"]
    {
        let loaded = read(text);
        assert_eq!((rows(&loaded.map).as_str(), loaded.format), ("#.#/..#", Format::TiledCsv));
    }
    assert_contains(&refusal("0,-1,0\n0,2,0\n"), "--legend");

    let ground = read(&"-1,3,3,3,3,3,3\n".repeat(6));
    assert_eq!(ground.doubt.unwrap().suggestion.to_string(), "--legend '-1=wall other=floor'");
}

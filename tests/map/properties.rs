//! What must hold for every map and every file.

use std::fs;

use proptest::collection::vec;
use proptest::option;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use wassa::map::{
    Aim, Anchor, Header, Loaded, MAX_ENEMIES, Map, Symbol, Theme, cut_off_notes, parse,
};
use wassa::nav::Tile;

use crate::tmx::{Folder, document, layer, objects};
use crate::{fixture, read, read_with, seeded};

/// One file for each way of laying a map out.
const LAYOUTS: &[&str] = &[
    "S.#\n..G\n",
    "// top\nname: Old // note\nspeed: 3\n\nSox // row\n// gap\noxG\n// end\n",
    "Demo\r\nS.\r\n.G\r\n",
    "Moon\nS , #\n",
    "Level 2,,\nhint: a\nS,,#\n,,G\n",
    "Big room\nS . #\n. . G\n",
    "S\t#\n\tG\n",
    "0;-1\n0;0\n",
    "Numbers\n0 -1\n0 0\n",
    "01\n00\n",
    "int map[2][2] = { // code\n{0, 1},\n{0, 0},\n};\n",
    "type octile\nheight 1\nwidth 2\nmap\n.@\n",
];

/// Pieces of syntax, which random bytes would seldom form.
const SYNTAX: &[&str] = &[
    "\n", "\r", " ", "\t", ",", ";", "\"", "/", "//", ":", "：", "／", "{", "}", "=", "#", ".",
    "S", "o", "0", "1", "-1", "é", "　", "\u{1b}", "\u{85}", "name:", "word", "```",
];

/// Values for any attribute of a Tiled file.
const VALUES: &[&str] = &[
    "",
    "0",
    "1",
    "-1",
    "0.5",
    "4097",
    "2147483647",
    "-2147483648",
    "4294967295",
    "1e38",
    "NaN",
    "inf",
    "wall",
    "door",
    "player",
    "sheet.tsx",
    "slime.tx",
    "map.tmx",
    ".",
    "&#x9b;",
];

/// Values for any number in a JSON file.
const JSON_VALUES: &[&str] = &[
    "0",
    "1",
    "-1",
    "0.5",
    "300",
    "4097",
    "2147483647",
    "4294967295",
    "1e38",
    "1e300",
    "null",
    "[]",
    "{}",
    "true",
    "\"wall\"",
];

fn syntax(pieces: usize) -> impl Strategy<Value = String> {
    vec(select(SYNTAX), 0..pieces).prop_map(|pieces| pieces.concat())
}

fn header() -> impl Strategy<Value = Header> {
    let text = || option::of(prop_oneof![syntax(6), any::<String>()]);
    let aim = prop_oneof![
        select(&[Aim::Escape, Aim::Destroy, Aim::Herd]),
        any::<u32>().prop_map(Aim::Survive)
    ];
    (text(), text(), aim, any::<[Option<u32>; 5]>(), any::<[Option<f32>; 2]>(), select(&Theme::ALL))
        .prop_map(
            |(name, hint, aim, [enemies, brood, weight, time, score], [speed, hatch], theme)| {
                Header { aim, brood, weight, time, score, name, hint, enemies, speed, hatch, theme }
            },
        )
}

fn is_printable(text: &str) -> bool {
    !text.contains(|glyph: char| glyph.is_control() && glyph != '\n')
}

fn assert_reads_back(map: &Map) {
    let text = map.to_text();
    assert_eq!(&read(&text).map, map, "{text}");
}

/// A reader may accept or refuse, but what it gives must be safe to show and fit to use.
fn assert_sound(result: Result<Loaded, String>) {
    match result {
        Err(message) => assert!(is_printable(&message), "{message:?}"),
        Ok(Loaded { map, notes, art, .. }) => {
            let unshown = art.map_or(Vec::new(), |art| art.unshown(&map, |_| false));
            assert!(unshown.iter().all(|&tile| map.get(tile) != Symbol::Floor));
            assert!(notes.iter().chain(&cut_off_notes(&map)).all(|note| is_printable(note)));
            assert!(map.start_or_default().is_some());
            assert_reads_back(&map);
        }
    }
}

fn assert_sound_text(bytes: &[u8]) {
    assert_sound(parse("map.txt", bytes).map_err(|error| error.to_string()));
}

fn tiled_samples() -> Vec<String> {
    let shapes = [
        r#"name="wall" x="3" y="3" rotation="20"><polygon points="0,0 30,0 0,30"/>"#,
        r#"name="wall" x="3" y="3"><polyline points="0,0 30,9 30,30"/>"#,
        r#"name="mud" x="3" y="3" width="20" height="20"><ellipse/>"#,
        r#"name="player" x="40" y="40" width="8" height="8""#,
        r#"name="tree" gid="5" x="0" y="32" width="32" height="32" rotation="90" opacity="1""#,
    ];
    let backdrop = r#"<imagelayer repeatx="1" offsetx="1" offsety="1"><image source="sheet.png" width="64" height="32"/></imagelayer>"#;
    let tileset = r#"<tileset firstgid="9" tilewidth="32" tileheight="32" margin="0" spacing="0"><tileoffset x="1" y="1"/><image source="sheet.png"/></tileset>"#;
    let finite = document(
        3,
        3,
        &[tileset.into(), backdrop.into(), layer("a", "135/691/111"), objects("b", &shapes)],
    );
    vec![finite, fs::read_to_string(fixture("infinite.tmx")).unwrap()]
}

/// A file in each of the other editors' formats.
fn foreign_samples() -> Vec<Vec<u8>> {
    let names =
        ["early.json", "world.ldtk", "cases/pixels.png", "cases/export.csv", "cases/plain.tmj"];
    names.map(|name| fs::read(fixture(name)).unwrap()).into()
}

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn writing_and_then_reading_gives_the_same_map(
        layout in select(LAYOUTS),
        header in option::of(header()),
        (width, height) in (1..7u32, 1..5u32),
        edits in vec((0..7, 0..5, select(&Symbol::ALL)), 0..30),
    ) {
        let mut map = read(layout).map.resize(width, height, Anchor::default()).unwrap().map;
        map.header = header.unwrap_or(map.header);
        for (x, y, symbol) in edits {
            if symbol != Symbol::Start || map.start().is_none() {
                map.set(Tile::new(x, y), symbol);
            }
        }
        let room = MAX_ENEMIES - map.drawn_enemies();
        map.header.enemies = map.header.enemies.map(|count| count.min(room));
        prop_assume!(map.start_or_default().is_some());
        assert_reads_back(&map);
    }

    #[test]
    fn no_bytes_break_a_reader(bytes in vec(any::<u8>(), 0..40), text in syntax(14)) {
        assert_sound_text(&bytes);
        assert_sound_text(text.as_bytes());
    }

    #[test]
    fn no_slip_of_the_hand_breaks_a_text_reader(layout in select(LAYOUTS), at: Index, cut in 0..4usize, text in syntax(4)) {
        let (before, after) = layout.split_at(at.index(layout.len()));
        assert_sound_text([before, &text, after.get(cut..).unwrap_or("")].concat().as_bytes());
    }

    #[test]
    fn no_attribute_breaks_the_tiled_reader(sample in select(tiled_samples()), changes in vec((any::<Index>(), select(VALUES)), 1..4)) {
        // Between every two quotes is an attribute's value.
        let mut parts: Vec<&str> = sample.split('"').collect();
        for (at, value) in changes {
            let index = at.index(parts.len() / 2) * 2 + 1;
            parts[index] = value;
        }
        assert_sound(Folder::new().load(parts.join("\""), None));
    }

    #[test]
    fn no_value_breaks_a_json_reader(name in select(&["early.json", "world.ldtk"]), changes in vec((any::<Index>(), select(JSON_VALUES)), 1..4)) {
        let mut text = fs::read_to_string(fixture(name)).unwrap();
        for (at, value) in changes {
            let numbers: Vec<_> = text.match_indices(char::is_numeric).map(|(at, _)| at).collect();
            let start = text[..*at.get(&numbers)].trim_end_matches(char::is_numeric).len();
            let end = text.len() - text[start..].trim_start_matches(char::is_numeric).len();
            text.replace_range(start..end, value);
        }
        assert_sound(read_with(text, ""));
    }

    #[test]
    fn no_damage_breaks_the_other_readers(sample in select(foreign_samples()), at: Index, cut in 0..30usize, bytes in vec(any::<u8>(), 0..3)) {
        let (before, after) = sample.split_at(at.index(sample.len()));
        assert_sound(read_with([before, &bytes, after.get(cut..).unwrap_or(&[])].concat(), ""));
    }

    #[test]
    fn a_suggested_legend_opens_the_file(cells in vec(select(&["%", "*", "P", "@", "S", "0", "1", "7", ".", "#", "█"]), 20), separator in select(&["", ",", " "])) {
        let text = Vec::from_iter(cells.chunks(5).map(|row| row.join(separator))).join("\n");
        if let Some(doubt) = parse("map.txt", text.as_bytes()).as_ref().err().and_then(|error| error.doubt()) {
            assert_sound(Ok(read_with(&text, &doubt.suggestion.to_string()).unwrap()));
        }
    }

    #[test]
    fn no_damage_breaks_the_tiled_reader(sample in select(tiled_samples()), at: Index, cut in 0..60usize, bytes in vec(any::<u8>(), 0..3)) {
        let (before, after) = sample.as_bytes().split_at(at.index(sample.len()));
        assert_sound(Folder::new().load([before, &bytes, after.get(cut..).unwrap_or(&[])].concat(), None));
    }
}

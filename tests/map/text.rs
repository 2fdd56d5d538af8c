//! Text maps and number grids, as people save them.

use wassa::map::{Aim, Format, Header, Theme, parse};

use crate::{assert_contains, assert_noted, read, refusal, rows};

#[test]
fn every_way_of_saving_reads_like_the_clean_file() {
    for text in [
        "#####\n#S.G#\n#.#$#\n",
        "#####\r\n#S.G#\r\n#.#$#",
        "#####\r#S.G#\r#.#$#\r",
        "\u{feff}#####\n#S.G#\n#.#$#\n",
        "xxxxx\nxsogx\nXOX$X\n",
        "＃＃＃＃＃\n＃Ｓ．ｇ＃\n＃。＃＄＃\n",
        "\n\n    #####  \n    #S.G#\n    #.#$# \n\n \n",
        "#####\n  #S.G#\n\t#.#$#\t\n",
        "\t#####\n\t#S.G#\n\t#.#$#\n\t\n",
        "#####\n\n#S.G#\n\n#.#$#\n",
        "  #####\n  #S G#  \n  # #$#\n",
        "# # # # #\n# S . G #\n# . # $ #\n",
        "#,#,#,#,#\n#,S,,G,#\n#,,#,$,#\n",
        "sep=;\n#;#;#;#;#\n#; S; .; G; #\n\"#\";\".\";\"#\";\"$\";\"#\"\n",
        "#\t#\t#\t#\t#\n#\tS\t\tG\t#\n#\t\t#\t$\t#\n",
        ",,,,,\n#,#,#,#,#,\n#,S,.,G,#,\n#,.,#,$,#,\n,,,,,\n",
        "// top\n##### // edge\n// middle\n#S.G#\n#.#$#\n// end\n",
        "```\n#####\n#S.G#\n#.#$#\n```\n",
    ] {
        assert_eq!(rows(&read(text).map), "#####/#S.G#/#.#$#", "{text:?}");
    }
}

#[test]
fn utf16_is_read_by_its_byte_order_mark() {
    for to_bytes in [u16::to_le_bytes, u16::to_be_bytes] {
        let bytes: Vec<u8> =
            "\u{feff}name: 迷路\r\nS#G".encode_utf16().flat_map(to_bytes).collect();
        assert_eq!(parse("map.txt", &bytes).unwrap().map, read("name: 迷路\nS#G").map);
    }
}

#[test]
fn blanks_at_the_edge_are_floor() {
    assert_eq!(rows(&read(",#,S\n,,\n,#,\n").map), ".#S/.../.#.");
    assert_eq!(rows(&read("\t\t\n\tS\t\n\t\tG\n").map), ".../.S./..G");
    assert_eq!(rows(&read(" #S\n###\nG  \n").map), ".#S/###/G..");
}

#[test]
fn number_grids_read_alike_from_spreadsheets_and_source_code() {
    for text in [
        "0,1,0\n0,0,1\n",
        "0;-1;0\n0;0;-1\n",
        " 0 -1  0\n 0  0 -1\n",
        "010\n001\n",
        "0.0,1.0,0.0\n0.0,0.0,1.0\n",
        ",1,\n,,1\n",
        "0, 1, 0,\n0, 0, 1\n",
        "{0, -1, 0,},\n{0, 0, -1,},\n",
        "int map[2][3] = {\n  {0, 1, 0}, // top\n  {0, 0, 1},\n};\n",
        "int map[] =\n{\n  0, 1, 0,\n  0, 0, 1\n};\n",
        "maze = np.array([[0, 1, 0], [0, 0, 1]])",
        "let map: Vec<Vec<i8>> = vec![\n  vec![0, 1, 0],\n  vec![0, 0, 1],\n];",
    ] {
        let loaded = read(text);
        assert_eq!(
            (rows(&loaded.map).as_str(), loaded.format),
            (".#./..#", Format::Numbers),
            "{text:?}"
        );
    }
}

#[test]
fn notes_say_how_the_file_was_read() {
    let loaded = read("0;-1\n0;0\n");
    assert_noted(&loaded, "separated by semicolons");
    assert_noted(&loaded, "-1 is wall");
    assert_noted(&read("####\n#S #\n"), "spaces are floor");
    assert_noted(&parse("map.txt", b"name: Caf\xe9\nS.G").unwrap(), "not UTF-8");
}

#[test]
fn the_header_sets_every_field() {
    let text = "Name: Yard // first\nhint: See https://example.org\nenemies：１２\nspeed: 4.5\nhatch: 2\naim: Survive  45\nbrood: 200\nweight: 8\ntime: 30\nscore: 900\ntheme: Garden\n\nS.G";
    let expected = Header {
        name: Some("Yard".into()),
        hint: Some("See https://example.org".into()),
        enemies: Some(12),
        aim: Aim::Survive(45),
        brood: Some(200),
        weight: Some(8),
        time: Some(30),
        score: Some(900),
        speed: Some(4.5),
        hatch: Some(2.0),
        theme: Theme::Garden,
    };
    assert_eq!(read(text).map.header, expected);
}

#[test]
fn a_line_of_words_is_the_name() {
    for (text, name) in [
        ("My first level\nS..\n..G", "My first level"),
        ("Demo\n\nS..\n..G", "Demo"),
        ("Moon\nS..\n..G", "Moon"),
        ("Room\nSoo\nooG", "Room"),
        ("Run\nS..\n..G", "Run"),
        ("Level 1: the yard\nenemies: 2\nSoo\nooG", "Level 1: the yard"),
        ("はじめの迷路！\nS..\n..G", "はじめの迷路！"),
        ("Level 1,,\nS,,\n,,G", "Level 1"),
        ("\"name: Here, there\",,\nS,,\n,,G", "Here, there"),
        ("The yard\nS . .\n. . G", "The yard"),
    ] {
        let map = read(text).map;
        assert_eq!((map.header.name.as_deref(), rows(&map).as_str()), (Some(name), "S../..G"));
    }
}

#[test]
fn unclear_files_are_refused_with_place_and_cause() {
    for (text, message) in [
        ("S...\n..\n...G", "map.txt:2:3: this row is too short"),
        ("S...\n... \n...G", "map.txt:2:4: this row is too short"),
        ("S....\n....\n...G", "map.txt:1:5: this row is too long"),
        ("ooG\noooo\nSooo", "map.txt:1:4: this row is too short"),
        ("0,1\n0,0,1\n0,0,0", "map.txt:1:4: this row is too short"),
        ("oojG\noooo\nSooo", "map.txt:1:3: unknown symbol `j`"),
        ("S...\n.,..\n...G", "map.txt:2:2: unknown symbol `,`"),
        ("S...\n.0..", "map.txt:2:2: unknown symbol `0`"),
        ("Ｓ．\n．？", "map.txt:2:2: unknown symbol `?`"),
        ("S,.\n.,wall", "map.txt:2:3: unknown symbol `wall`"),
        ("Level 1.\nS..\n..G", "start it with `name:`"),
        ("S.\n  .s", "map.txt:2:4: the map has a second start"),
        ("##\n##", "map.txt:1:1: the map has no floor"),
        ("0,1\n2,0", "map.txt:2:1: a number grid has 0 for floor"),
        ("0,1\n0,-1", "map.txt:2:3: the grid has both 1 and -1"),
        ("S.\n..\n\n.G", "map.txt:4:1: a blank line"),
        ("enemys: 3\nS.G", "map.txt:1:1: unknown key `enemys`"),
        ("speed: fast\nS.G", "map.txt:1:8: `speed` must be a number from 0.5 to 20"),
        ("enemies: 1000001\nS.G", "map.txt:1:10: `enemies` must be a whole number"),
        ("hint: a\nhint: b\nS.G", "map.txt:2:1: the level's `hint` is given twice"),
        ("S..\n..G\nenemies: 3", "map.txt:3:1: a `key: value` line must stand above the grid"),
        ("name: Empty\n", "map.txt: there is no grid"),
        ("PK\u{3}\u{4}\0", "not a text file"),
        (r#"{ "rows": [] }"#, "neither a Tiled map nor an LDtk project"),
        (r#"{ "__header__": { "app": "LDtk" } }"#, "the LDtk project has no levels"),
    ] {
        assert_contains(&refusal(text), message);
    }
}

#[test]
fn an_error_shows_its_line_and_a_caret() {
    assert!(refusal("S...\n..?.").ends_with("\n  ..?.\n    ^"));

    let long = refusal(&format!("{0}?{0}", ".".repeat(500)));
    let [_, line, caret] = long.lines().collect::<Vec<_>>()[..] else { panic!("{long}") };
    assert!(line.chars().count() < 80);
    assert_eq!(line.chars().nth(caret.len() - 1), Some('?'));
}

#[test]
fn control_characters_never_come_out() {
    let map = read("name: a\u{1b}[2J\u{202e}b\n// \u{7}\nS.G").map;
    assert_eq!(map.to_text(), "name: a�[2J�b\n// �\nS.G\n");
    assert_eq!(map.header.name.unwrap(), "a�[2J�b");
    assert_contains(&refusal("S.\u{1b}"), "`�` (U+001B)");
}

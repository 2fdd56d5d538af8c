//! Files that are too large, or claim to be.

use std::fs;
use std::io::Write;

use base64::Engine;
use wassa::map::{EnemyKind, LimitError, Map, ReadOptions, Symbol, load};
use wassa::nav::Tile;

use crate::tmx::{self, Folder, document, encoded_layer, layer, objects};
use crate::{assert_contains, read, refusal};

#[test]
fn a_side_may_be_4096_tiles_and_no_more() {
    assert_eq!(read(&".".repeat(4096)).map.width(), 4096);
    assert_eq!(read(&".\n".repeat(4096)).map.height(), 4096);
    assert_contains(&refusal(&".".repeat(4097)), "limit of 4096 columns");
    assert_contains(&refusal(&format!("#{}", ",".repeat(4096))), "limit of 4096 columns");
    for rows in [4097, 9000] {
        assert_contains(&refusal(&".\n".repeat(rows)), "limit of 4096 rows");
    }
    assert!(Map::new(4097, 1).is_err() && Map::new(0, 1).is_err());
}

#[test]
fn a_file_over_64_mb_is_refused() {
    let file = tempfile::NamedTempFile::new().unwrap();
    file.as_file().set_len((64 << 20) + 1).unwrap();
    assert_contains(
        &load(file.path(), &ReadOptions::default()).unwrap_err().to_string(),
        "limit of 64 MB",
    );
}

#[test]
fn claimed_sizes_are_checked_first() {
    let chunks = r#"<chunk x="-9000" y="0" width="1" height="1">1</chunk><chunk x="0" y="0" width="1" height="1">1</chunk>"#;
    let far_apart = document(1, 1, &[encoded_layer("a", (1, 1), r#"encoding="csv""#, chunks)]);
    for message in [
        refusal("type octile\nheight 99999\nwidth 99999\nmap\n"),
        tmx::refusal(&document(99_999, 99_999, &[])),
        tmx::refusal(&document(
            1,
            1,
            &[encoded_layer("a", (99_999, 99_999), r#"encoding="csv""#, "1")],
        )),
        tmx::refusal(&far_apart.replace("<map ", r#"<map infinite="1" "#)),
    ] {
        assert_contains(&message, "from 1 to 4096");
    }
}

#[test]
fn a_tilesets_claimed_count_takes_no_memory() {
    let tileset = r#"<tileset firstgid="9" tilewidth="1" tileheight="1" tilecount="4000000000"><image source="sheet.png"/></tileset>"#;
    assert_eq!(crate::rows(&tmx::open(2, 1, &[tileset.into(), layer("a", "99")]).map), "..");
}

#[test]
fn a_packed_layer_must_unpack_to_its_size() {
    let packed = |tiles: usize| {
        let data = [1, 0, 0, 0].repeat(tiles);
        let mut zlib = flate2::write::ZlibEncoder::new(Vec::new(), Default::default());
        let mut gzip = flate2::write::GzEncoder::new(Vec::new(), Default::default());
        zlib.write_all(&data).and(gzip.write_all(&data)).unwrap();
        let zstd = zstd::encode_all(&data[..], 1).unwrap();
        [
            ("zlib", zlib.finish().unwrap()),
            ("gzip", gzip.finish().unwrap()),
            ("zstd", zstd),
            ("", data),
        ]
        .map(|(name, bytes)| {
            let format = format!(r#"encoding="base64" compression="{name}""#);
            let text = base64::engine::general_purpose::STANDARD.encode(bytes);
            document(2, 2, &[encoded_layer("a", (2, 2), &format, &text)])
        })
    };
    for text in packed(4) {
        assert_eq!(crate::rows(&Folder::new().load(text, None).unwrap().map), "../..");
    }
    for (tiles, message) in [(3, "only 3 of its 4 tiles"), (50_000, "more than the 4 tiles")] {
        packed(tiles).iter().for_each(|text| assert_contains(&tmx::refusal(text), message));
    }
}

#[test]
fn endless_nesting_is_refused() {
    assert_contains(
        &tmx::refusal(&document(1, 1, &["<group>".repeat(10_000)])),
        "nested more than",
    );

    let folder = Folder::new();
    fs::write(folder.path("loop.tx"), r#"<template><object template="loop.tx"/></template>"#)
        .unwrap();
    let text = document(1, 1, &[objects("a", &[r#"template="loop.tx""#])]);
    assert_contains(&folder.load(text, None).unwrap_err(), "loop.tx: this file includes itself");
}

#[test]
fn a_file_may_have_a_million_enemies_and_a_million_other_pieces() {
    let million = |pair: &str| format!("{}\n", pair.repeat(500)).repeat(1000);
    assert_eq!(read(&(million("EK") + &million("$D"))).map.drawn_enemies(), 1_000_000);
    assert_contains(&refusal(&format!("enemies: 1\n{}", million("EK"))), "1000001 enemies");
    assert_contains(&refusal(&(million("$D") + &"N".repeat(1000))), "1001000 gems, doors");
}

#[test]
fn an_edit_past_the_limit_is_known_beforehand() {
    const SLIME: Symbol = Symbol::Enemy(EnemyKind::Slime);
    let mut map = read("enemies: 999998\nE...").map;
    let stroke = |tiles| (0..tiles).map(|x| (Tile::new(x, 0), SLIME));
    assert_eq!(map.check_edit(stroke(2)), Ok(()));
    assert_eq!(map.check_edit(stroke(9)), Err(LimitError::Enemies(1_000_002)));

    stroke(3).for_each(|(tile, symbol)| map.set(tile, symbol));
    assert_eq!((map.count(SLIME), map.count(Symbol::Floor), map.drawn_enemies()), (3, 1, 3));
    assert_eq!(map.check_edit([(Tile::new(0, 0), Symbol::Wall)]), Ok(()));
    assert_contains(&map.flaw().unwrap().1, "limit of 1000000");
}

#[test]
fn tiles_may_not_make_millions_of_pieces() {
    let row = "1".repeat(1500);
    let text = document(1500, 1500, &[layer("a", &[row.as_str(); 1500].join("/"))]);
    assert_contains(&crate::read_with(text, "--tiles '1=gem'").unwrap_err(), "limit of 1000000");
}

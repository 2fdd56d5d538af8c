//! The map layer as its users see it: files in, levels or clear errors out.

mod art;
mod cases;
mod generate;
mod json;
mod judging;
mod ldtk;
mod legend;
mod level;
mod limits;
mod moving_ai;
mod pixels;
mod properties;
mod resize;
mod share;
mod text;
mod tiled;
mod tmx;
mod write;

use std::path::{Path, PathBuf};

use proptest::test_runner::{Config, RngSeed};
use wassa::map::{Loaded, Map, ReadOptions, parse, parse_with};

/// The path of a file in `tests/fixtures`.
fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures").join(name)
}

/// The settings of a property test, which tries the same cases every time.
fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() }
}

/// Reads a text map that must be valid.
fn read(text: &str) -> Loaded {
    parse("map.txt", text.as_bytes()).unwrap_or_else(|error| panic!("{error}"))
}

/// The error for a text map that must not be valid.
fn refusal(text: &str) -> String {
    parse("map.txt", text.as_bytes()).expect_err(text).to_string()
}

/// Options from the flags that a message or a doubt gives.
fn flags(text: &str) -> ReadOptions {
    let mut options = ReadOptions::default();
    let words: Vec<&str> = text.split('\'').collect();
    for [flag, value] in words.as_chunks().0 {
        match flag.trim() {
            "--walls" => options.walls.push(value.to_string()),
            "--tiles" => options.tiles = value.parse().unwrap(),
            "--legend" => options.legend = value.parse().unwrap(),
            "--level" => options.level = Some(value.to_string()),
            other => panic!("{other}"),
        }
    }
    options
}

/// Reads a map from memory with these flags, beside the tileset `sheet.tsx` and its image.
fn read_with(bytes: impl AsRef<[u8]>, text: &str) -> Result<Loaded, String> {
    let others = ["sheet.tsx", "sheet.png", "slime.tx"]
        .map(|name| (name.to_owned(), std::fs::read(fixture(name)).unwrap()));
    parse_with("map", bytes.as_ref(), &flags(text), &others).map_err(|error| error.to_string())
}

/// The map's symbols, with `/` between rows.
fn rows(map: &Map) -> String {
    let mut rows = String::new();
    for (tile, symbol) in map.symbols() {
        if tile.x == 0 && tile.y > 0 {
            rows.push('/');
        }
        rows.push(symbol.glyph());
    }
    rows
}

#[track_caller]
fn assert_contains(text: &str, part: &str) {
    assert!(text.contains(part), "expected {part:?} in:\n{text}");
}

#[track_caller]
fn assert_noted(loaded: &Loaded, part: &str) {
    assert_contains(&loaded.notes.join("\n"), part);
}

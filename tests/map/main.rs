//! The map layer as its users see it: files in, levels or clear errors out.

mod art;
mod generate;
mod level;
mod limits;
mod moving_ai;
mod properties;
mod resize;
mod share;
mod text;
mod tiled;
mod tmx;
mod write;

use std::path::{Path, PathBuf};

use proptest::test_runner::{Config, RngSeed};
use wassa::map::{Loaded, Map, parse};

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

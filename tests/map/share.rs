//! Levels as one-line codes.

use std::io::Write;

use base64::Engine;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use wassa::map::{Format, Map, Symbol, is_code};

use crate::{assert_contains, read, seeded};

const SETTINGS: &str = "aim: survive 90\nenemies: 5000\nspeed: 4.5\nhatch: 0.75\nbrood: 200\n\
    weight: 8\ntime: 120\nscore: 9000\ntheme: cavern\n";

fn level() -> Map {
    read(&format!("name: Café <b>\nhint: Run\n{SETTINGS}S.#~LVD^=_HU\nG$!EMKAYZRQN\n")).map
}

fn refusal(code: &str) -> String {
    Map::from_code(code).expect_err(code).to_string()
}

/// A code with a true checksum, whatever it holds.
fn forged(width: u16, height: u16, contents: &[u8]) -> String {
    let size = [width, height].map(u16::to_le_bytes).concat();
    let mut stream = flate2::write::DeflateEncoder::new(size, flate2::Compression::fast());
    stream.write_all(contents).unwrap();
    let body = stream.finish().unwrap();
    let mut crc = flate2::Crc::new();
    crc.update(&body);
    let bytes = [&crc.sum().to_le_bytes()[..], &body].concat();
    format!("wassa1-{}", base64::engine::general_purpose::URL_SAFE_NO_PAD.encode(bytes))
}

#[test]
fn a_stored_code_still_opens() {
    let code = "wassa1-7hYv_gwAAgAK1lOu8wlzibON9wh1V1F09fV2jIwKCvQDAAAA__8BPQDC_wBDYWbDqSA8Yj4BUnVuAnN1cnZp\
        dmUgOTADNTAwMAQ0LjUFMC43NQYyMDAHOAgxMjAJOTAwMApjYXZlcm4A";
    assert_eq!(Map::from_code(code), Ok(level()), "{}", level().to_code());
}

#[test]
fn a_code_may_be_in_a_link_or_a_file_or_broken_across_lines() {
    let code = level().to_code();
    let broken = format!("  {}\r\n {}\n", &code[..30], &code[30..]);
    for text in [format!("https://example.org/play/?x=1#{code}"), format!("#{code}"), broken] {
        let loaded = read(&text);
        assert_eq!((loaded.map, loaded.format), (level(), Format::Code));
    }
    assert!(!is_code("wassa-wassa") && !is_code("name: a\n#wassa1-"));
}

#[test]
fn a_bad_code_says_what_is_wrong() {
    for (code, message) in [
        ("hello".into(), "a code starts with `wassa1-`"),
        ("wassa2-AAAA".into(), "needs a newer Wassa"),
        (forged(4097, 1, b"."), "from 1 to 4096"),
        (forged(2, 2, b"..."), "damaged"),
        (forged(1, 1, b"?"), "a tile of a newer Wassa"),
        (forged(1, 1, b".\x1fx"), "a setting of a newer Wassa"),
        (forged(2, 1, b"SS"), "second start"),
        (forged(1, 1, b"E\x031000000"), "limit of 1000000"),
        (forged(1, 1, &vec![b'.'; 65 << 20]), "limit of 64 MB"),
    ] {
        assert_contains(&refusal(&code), message);
    }
}

#[test]
fn its_text_cannot_drive_a_terminal() {
    let map = Map::from_code(&forged(1, 1, ".\0a\u{9b}2J\u{202e}".as_bytes())).unwrap();
    assert_eq!(map.header.name.unwrap(), "a�2J�");
}

proptest! {
    #![proptest_config(seeded(200))]

    /// Noise is the hardest to pack.
    #[test]
    fn a_thousand_tiles_take_at_most_a_thousand_characters(
        symbols in vec(select(&Symbol::ALL), 1000),
        width in select(&[1, 25, 40, 1000]),
        name in "[A-Za-z]{20}",
        hint in "[a-z ]{40}",
    ) {
        let mut map = read(&format!("{SETTINGS}{}", format!("{}\n", ".".repeat(width)).repeat(1000 / width))).map;
        for ((tile, _), symbol) in map.clone().symbols().zip(symbols) {
            map.set(tile, if symbol == Symbol::Start { Symbol::Floor } else { symbol });
        }
        (map.header.name, map.header.hint) = (Some(name), Some(hint));

        let code = map.to_code();
        prop_assert!(code.len() <= 1000, "{}", code.len());
        prop_assert!(code.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_".contains(&byte)));
        prop_assert_eq!(Map::from_code(&code), Ok(map));
    }

    #[test]
    fn any_change_or_cut_is_noticed(at: Index, glyph in "[A-Za-z0-9_.é-]") {
        let code = level().to_code();
        let (before, after) = code.split_at(7 + at.index(code.len() - 7));
        assert_contains(&refusal(before), "damaged or cut short");
        if !after.starts_with(&glyph) {
            assert_contains(&refusal(&[before, &glyph, &after[1..]].concat()), "damaged");
        }
    }
}

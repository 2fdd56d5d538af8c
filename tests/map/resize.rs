//! Cutting and growing a map.

use wassa::map::{Align, Anchor, Resized};
use wassa::nav::Tile;

use crate::{read, rows};

fn resize(map: &str, width: u32, height: u32, align: Align) -> Resized {
    read(&map.replace('/', "\n")).map.resize(width, height, Anchor { x: align, y: align }).unwrap()
}

#[test]
fn the_border_moves_with_the_edge_and_keeps_its_exit() {
    for (align, shift, expected) in [
        (Align::Start, 0, "######/#S$..G/#....#/#....#/######"),
        (Align::Middle, 1, "######/#....#/#.S$.G/#....#/######"),
        (Align::End, 2, "######/#....#/#....#/#..S$G/######"),
    ] {
        let grown = resize("####/#S$G/####", 6, 5, align);
        assert_eq!((rows(&grown.map).as_str(), grown.shift), (expected, Tile::new(shift, shift)));

        let back = resize(expected, 4, 3, align);
        assert_eq!((rows(&back.map).as_str(), back.loss()), ("####/#S$G/####", None));
    }
}

#[test]
fn an_open_edge_grows_floor() {
    assert_eq!(rows(&resize("S.#/.#./...", 4, 3, Align::Start).map), "S.#./.#../....");
    assert_eq!(rows(&resize("S.#/.#./...", 1, 1, Align::Middle).map), "#");
}

#[test]
fn a_crop_says_what_it_removes() {
    let cropped = resize("#######/#S.#$$#/#..~~.#/#######", 4, 4, Align::Start);
    assert_eq!(rows(&cropped.map), "####/#S.#/#..#/####");
    assert_eq!(cropped.loss().unwrap(), "1 wall, 2 mud tiles, 2 gems");
}

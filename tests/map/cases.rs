//! Small files, each written after a real map that was once read wrongly.

use wassa::map::{Format, Loaded, MapError, Stamp, load};

use crate::{assert_contains, assert_noted, fixture, flags, rows};

const PLAIN: &str = "#..../..#../...##";

fn try_open(name: &str, options: &str) -> Result<Loaded, MapError> {
    load(&fixture("cases").join(name), &flags(options))
}

fn open(name: &str) -> Loaded {
    try_open(name, "").unwrap_or_else(|error| panic!("{error}"))
}

fn stamps(name: &str) -> Vec<Stamp> {
    open(name).art.unwrap().stamps
}

#[test]
fn each_gives_its_level_without_doubt() {
    for (name, expected) in [
        ("empty-corridors.tmx", "#######/#S....#/#.....#/#.....#/#######"),
        ("floor-tiles-collide.tmx", "#######/#...###/#...###/#...###/#######"),
        ("blocked-property.tmx", PLAIN),
        ("boundaries-layer.tmx", PLAIN),
        ("class-property.tmx", PLAIN),
        ("name-property.tmx", "#...S/..#../...##"),
        ("spawnpoint-and-warp.tmx", "#..../..#../S..##"),
        ("override.tmx", "..."),
        ("tile-offset.tmx", "...../..#../....."),
        ("offset.tmx", "..####../..####../..####../..####.."),
        ("fit.tmx", "..#.."),
        ("bit29.tmx", ".#."),
        ("backslash.tmx", PLAIN),
        ("missing-tileset.tmx", PLAIN),
        ("resized.tmx", "..../.#.."),
        ("multiply.tmx", ".#."),
        ("plain.tmj", PLAIN),
        ("intgrid.ldtk", PLAIN),
        ("pixels.png", PLAIN),
        ("quoted-rows.txt", PLAIN),
        ("export.csv", PLAIN),
    ] {
        let loaded = open(name);
        assert_eq!((rows(&loaded.map).as_str(), loaded.doubt), (expected, None), "{name}");
    }
}

#[test]
fn layers_that_are_not_marked_nocollide_are_a_guess() {
    let loaded = open("nocollide.tmx");
    assert_eq!(rows(&loaded.map), PLAIN);
    assert_eq!(loaded.doubt.unwrap().suggestion.to_string(), "--walls 'Foreground'");
}

#[test]
fn a_missing_tileset_is_noted_and_watched() {
    let loaded = open("missing-tileset.tmx");
    assert_noted(&loaded, "moved.tsx is missing, so the game's own tiles are drawn");
    assert!(loaded.art.is_none() && loaded.files[1].ends_with("moved.tsx"));
}

#[test]
fn pictures_have_their_real_size_and_proportions() {
    let rock = *stamps("resized.tmx").last().unwrap();
    assert_eq!((rock.source, rock.target), ([0, 0, 16, 16], [16, 16, 16, 16]));
    assert_eq!(stamps("fit.tmx").last().unwrap().target, [32, 0, 16, 16]);
    assert_eq!(stamps("backdrop.tmx")[0].target, [0, 0, 8192, 8192]);
    assert_eq!(open("backdrop.tmx").doubt, None);
}

#[test]
fn a_blended_layer_is_left_out_with_a_note() {
    assert_eq!(stamps("multiply.tmx").len(), 4);
    assert_noted(&open("multiply.tmx"), "`Light` is not drawn");
}

#[test]
fn a_grid_of_0_and_minus_1_keeps_its_meaning() {
    let loaded = open("export-tile-0.csv");
    assert_eq!((rows(&loaded.map).as_str(), loaded.format), (".####/##.##/###..", Format::Numbers));
    let by_legend = try_open("export-tile-0.csv", "--legend '0=wall other=floor'").unwrap();
    assert_eq!(rows(&by_legend.map), PLAIN);
}

#[test]
fn other_dialects_are_refused_with_a_legend_that_opens_them() {
    for (name, options, expected) in [
        ("percent.lay", "--legend '%=wall P=start'", "######/#S...#/#.##G#/######"),
        ("ones-and-dots.txt", "--legend 'P=start'", "######/#S...#/#.##M#/######"),
        ("stars.txt", "--legend '*=wall'", "######/#S...#/#.##E#/######"),
        ("zero-is-wall.txt", "--legend '0=wall'", "######/#....#/#.##.#/######"),
    ] {
        assert_contains(&try_open(name, "").unwrap_err().to_string(), options);
        assert_eq!(rows(&try_open(name, options).unwrap().map), expected);
    }
}

#[test]
fn a_flag_that_does_not_apply_is_an_error() {
    let all = ["--walls 'Walls'", "--tiles '1=floor'", "--legend '7=wall'", "--level 'Level_0'"];
    for (name, applies) in [
        ("plain.tmj", [true, true, false, false]),
        ("intgrid.ldtk", [true, true, false, true]),
        ("export.csv", [false, false, true, false]),
        ("pixels.png", [false; 4]),
    ] {
        let is_refused =
            |flag| try_open(name, flag).is_err_and(|it| it.to_string().contains("does not apply"));
        assert_eq!(all.map(|flag| !is_refused(flag)), applies, "{name}");
    }
}

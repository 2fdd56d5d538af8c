//! LDtk projects.

use std::fs;

use wassa::map::{Format, Loaded, load};

use crate::{assert_contains, assert_noted, fixture, flags, read_with, rows};

fn open(name: &str, options: &str) -> Result<Loaded, String> {
    load(&fixture(name), &flags(options)).map_err(|error| error.to_string())
}

fn changed(from: &str, to: &str) -> Result<Loaded, String> {
    read_with(fs::read_to_string(fixture("world.ldtk")).unwrap().replace(from, to), "")
}

#[test]
fn the_first_level_has_its_grid_entities_and_fields() {
    let loaded = open("world.ldtk", "").unwrap();
    assert_eq!(loaded.map.to_text(), "hint: Mind the mud\n#SE$\n~..#\n");
    assert_noted(&loaded, "`--level NAME` picks one of `Hall`, `Cellar`");
    assert_eq!((loaded.format, loaded.doubt), (Format::Ldtk, None));
}

#[test]
fn its_art_is_listed_from_back_to_front() {
    let art = open("world.ldtk", "").unwrap().art.unwrap();
    let stamps =
        art.stamps.iter().map(|it| (it.source, it.target, it.flip_x, it.flip_y, it.opacity));
    let expected = [
        ([0, 0, 32, 16], [0, 0, 64, 32], false, false, 1.0),
        ([16, 0, 16, 16], [0, 0, 16, 16], true, false, 1.0),
        ([32, 0, 16, 16], [16, 12, 16, 16], false, true, 0.25),
    ];
    assert_eq!((Vec::from_iter(stamps), art.background), (expected.into(), [0x40, 0x50, 0x60]));
}

#[test]
fn a_level_may_be_in_a_file_of_its_own() {
    let loaded = open("world.ldtk", "--level 'cellar'").unwrap();
    assert_eq!(rows(&loaded.map), "..#");
    assert_eq!(loaded.files, ["world.ldtk", "world/Cellar.ldtkl"].map(fixture));
    assert_contains(&open("world/Cellar.ldtkl", "").unwrap_err(), "open the .ldtk file");
    assert_contains(&open("world.ldtk", "--level 'Roof'").unwrap_err(), "no level `Roof`");
}

#[test]
fn levels_may_be_in_worlds() {
    let text = fs::read_to_string(fixture("world.ldtk")).unwrap();
    let text = text.replace(r#""levels": ["#, r#""levels": [], "worlds": [{ "levels": ["#);
    assert_eq!(rows(&read_with(format!("{text}]}}"), "").unwrap().map), "#SE$/~..#");
}

#[test]
fn a_grid_with_no_telling_name_is_walls_if_the_start_agrees() {
    let loaded = changed("Collisions", "IntGrid").unwrap();
    assert_eq!((rows(&loaded.map).as_str(), loaded.doubt), ("#SE$/~..#", None));
}

#[test]
fn a_bad_project_is_refused_with_its_cause() {
    for (from, to, message) in [
        ("0, 0, 1]", "0, 1]", "holds 7 of its 8 cells"),
        (r#""pxWid": 64"#, r#""pxWid": 99999"#, "from 1 to 4096"),
        (r#""px": [24, 16]"#, r#""px": 24"#, "map:14:67: the JSON cannot be read"),
    ] {
        assert_contains(&changed(from, to).unwrap_err(), message);
    }
}

/// A project whose one level is these layers, of 12 by 6 tiles that are one pixel wide.
fn project(defs: &str, layers: &[String]) -> Loaded {
    let layer = |rest| format!(r#"{{ "__cWid": 12, "__cHei": 6, "__gridSize": 1, {rest} }}"#);
    let layers = Vec::from_iter(layers.iter().map(layer)).join(",");
    let level =
        format!(r#""identifier": "A", "pxWid": 12, "pxHei": 6, "layerInstances": [{layers}]"#);
    read_with(format!(r#"{{ "defs": {{ {defs} }}, "levels": [{{ {level} }}] }}"#), "").unwrap()
}

#[test]
fn a_patch_of_mud_or_path_leaves_the_rest_of_a_room_floor() {
    let grid = "111111111111 122200000001 122200000001 122200000001 100000000001 111111111111";
    let cells = Vec::from_iter(grid.matches(char::is_numeric)).join(",");
    let layer = format!(
        r#""__identifier": "Collisions", "__type": "IntGrid", "layerDefUid": 1, "intGridCsv": [{cells}]"#
    );
    for (patch, row) in [("mud", "#~~~.......#"), ("path", "#..........#")] {
        let values = format!(r#"[{{ "value": 2, "identifier": "{patch}" }}]"#);
        let defs = format!(r#""layers": [{{ "uid": 1, "intGridValues": {values} }}]"#);
        assert_contains(&rows(&project(&defs, std::slice::from_ref(&layer)).map), row);
    }
}

#[test]
fn every_tag_of_a_tile_counts_and_an_entitys_tags_do_not_name_it() {
    let tag = |name| format!(r#"{{ "enumValueId": "{name}", "tileIds": [0] }}"#);
    let tags = [tag("Wall"), tag("Stone")].join(",");
    let defs = format!(r#""tilesets": [{{ "uid": 1, "tileGridSize": 1, "enumTags": [{tags}] }}]"#);
    let tiles = r#""__identifier": "Tiles", "__type": "Tiles", "__tilesetDefUid": 1,
        "gridTiles": [{ "px": [0, 0], "src": [0, 0], "t": 0 }]"#;
    let entities = r#""__identifier": "Spawns", "__type": "Entities", "entityInstances": [
        { "__identifier": "Bat", "px": [1, 0] },
        { "__identifier": "SpawnPoint", "__tags": ["actor"], "px": [2, 0] }]"#;
    assert_contains(&rows(&project(&defs, &[tiles.into(), entities.into()]).map), "#ES.");
}

//! Choosing between readings of an editor's map, and saying when none convinces.

use wassa::map::{Loaded, PartKind, ReadOptions, Symbol};

use crate::tmx::{document, layer, objects};
use crate::{assert_contains, assert_noted, read_with, rows};

const RING: &str = "22222/20002/20002/20002/22222";
const FULL: &str = "11111/11111/11111/11111/11111";
const ROOM: &str = "#####/#...#/#...#/#...#/#####";

fn open(width: usize, height: usize, parts: &[String], flags: &str) -> Loaded {
    read_with(document(width, height, parts), flags).unwrap()
}

#[test]
fn with_no_wall_found_the_doubt_gives_flags_that_settle_it() {
    let ground_and_ring = [layer("Layer 1", FULL), layer("Layer 2", RING)];
    let one_layer = [layer("Layer 1", "22222/21112/21112/21112/21112")];
    for (layers, flags) in
        [(&ground_and_ring[..], "--walls 'Layer 2'"), (&one_layer, "--tiles '1=floor other=wall'")]
    {
        let doubt = open(5, 5, layers, "").doubt.unwrap();
        assert_eq!(doubt.to_string(), format!("no walls were found. Try {flags}"));
        let settled = open(5, 5, layers, flags);
        assert_eq!((&rows(&settled.map)[..23], settled.doubt), (&ROOM[..23], None));
    }
}

#[test]
fn one_stray_wall_does_not_vouch_for_a_map() {
    let grid = |row: &str| [row; 12].join("/");
    let stray = objects("Things", &[r#"name="wall" width="16" height="16""#]);
    let layers = [layer("a", &grid("111111111111")), layer("b", &grid("200000000002")), stray];
    assert_eq!(open(12, 12, &layers, "").doubt.unwrap().cause, "hardly any walls were found");
}

#[test]
fn a_start_deep_in_a_wall_is_doubted() {
    let start = objects("Things", &[r#"name="Player" x="8" y="8""#]);
    let loaded = open(7, 1, &[layer("Ground", "1111111"), layer("Walls", "2222000"), start], "");
    assert_eq!(loaded.doubt.unwrap().cause, "the start is deep in a wall");
}

#[test]
fn a_likely_word_is_dropped_where_it_spoils_the_level() {
    let camera = objects("Camera bounds", &[r#"width="80" height="80""#]);
    let loaded = open(5, 5, &[layer("Ground", FULL), layer("Walls", RING), camera], "");
    assert_eq!((rows(&loaded.map).as_str(), loaded.doubt), (ROOM, None));
}

#[test]
fn land_drawn_on_a_sea_that_collides_is_floor() {
    let land = layer("Land", "00000/01110/01110/01110/00000");
    assert_eq!(rows(&open(5, 5, &[layer("Sea", &FULL.replace('1', "3")), land], "").map), ROOM);
}

#[test]
fn the_void_round_a_room_of_walls_is_not_the_level() {
    let walls = layer("Walls", "0000000/0222220/0200020/0200020/0222220/0000000");
    let expected = "#######/#######/##...##/##...##/#######/#######";
    assert_eq!(rows(&open(7, 6, &[walls], "").map), expected);

    let hollow = ["000000000/000222000/000202000/000222000", &"/000000000".repeat(3)].concat();
    assert_eq!(open(9, 7, &[layer("Walls", &hollow)], "").map.count(Symbol::Wall), 8);

    let pillars = layer("Walls", "0000000/0200020/0000000/0200020/0000000");
    assert_eq!(open(7, 5, &[pillars], "").map.count(Symbol::Wall), 4);
}

#[test]
fn several_layers_can_be_picked_or_none() {
    let layers = [layer("Ground", "1113"), layer("Trees", "2000"), layer("Rocks", "0200")];
    assert_eq!(rows(&open(4, 1, &layers, "--walls 'Trees' --walls 'Rocks'").map), "##..");
    assert_eq!(rows(&open(4, 1, &layers, "--walls ''").map), "....");
}

#[test]
fn tile_ids_add_to_the_rules() {
    let layers = [layer("Ground", "1234380")];
    assert_eq!(rows(&open(7, 1, &layers, "--tiles '2=water 3=floor 4=gem 0=mud'").map), ".L.$.#~");
    assert_contains(
        &read_with(document(7, 1, &layers), "--tiles 'x=wall'").unwrap_err(),
        "tile ids",
    );
}

#[test]
fn assigning_a_part_changes_the_options() {
    let layers = [layer("Ground", "111"), layer("Walls", "200"), layer("Trees", "040")];
    let parts = open(3, 1, &layers, "").parts;
    let listed: Vec<_> = parts.iter().map(|it| (it.kind, &*it.name, it.count)).collect();
    assert_eq!(listed[2..4], [(PartKind::Layer, "Trees", 1), (PartKind::Tile, "1", 3)]);

    let assigned = |index: usize, meaning| {
        let mut options = ReadOptions::default();
        options.assign(&parts, &parts[index], meaning);
        options.to_string()
    };
    assert_eq!(assigned(2, Symbol::Wall), "--walls 'Walls' --walls 'Trees'");
    assert_eq!(assigned(1, Symbol::Floor), "--walls ''");
    assert_eq!(assigned(3, Symbol::Mud), "--tiles '1=mud'");
}

#[test]
fn water_and_bridges_are_scenery_unless_the_map_is_made_for_this_game() {
    let names = ["trap", "plate", "gate", "pen", "power gem", "flier", "sleeper", "brute", "queen"];
    let thing = |(name, x)| format!(r#"name="{name}" x="{}" width="16" height="16""#, x * 16);
    let things: Vec<String> = names.into_iter().zip(3..).map(thing).collect();
    let mut parts = vec![
        layer("Ground", "1111111111113"),
        layer("Water", "2200000000000"),
        layer("Bridges", "0200000000000"),
        layer("Chasm", "0020000000000"),
        objects("Things", &Vec::from_iter(things.iter().map(String::as_str))),
        r#"<properties><property name="time" value="night"/></properties>"#.into(),
    ];
    let foreign = open(13, 1, &parts, "");
    assert_eq!(foreign.map.to_text(), ".......$....#\n");
    assert_noted(&foreign, "`water` is only scenery");

    parts.push(
        r#"<properties><property name="wassa" type="bool" value="true"/></properties>"#.into(),
    );
    assert_eq!(rows(&open(13, 1, &parts, "").map), "L=V^_HU!YZRQ#");
}

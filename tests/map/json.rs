//! Tiled's JSON files, and its other ways of writing one map.

use std::fs;

use base64::Engine;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use serde_json::{Value, json};

use crate::tmx::{Folder, document, encoded_layer, objects};
use crate::{assert_contains, fixture, read_with, rows, seeded};

const SIDE: usize = 6;
const LAYER_NAMES: &[&str] = &["Ground", "Walls", "Mud", "Things", "Collision", "Enemies"];
const OBJECT_NAMES: &[&str] = &["", "Player", "wall", "door", "gem", "spawn", "tree"];
const GIDS: &[u32] = &[0, 0, 1, 1, 1, 2, 3, 4, 5, 6, 0x8000_0002, 0x2000_0005];

/// The same thing as TMX and as JSON.
type Pair = (String, Value);

fn tile_layer() -> impl Strategy<Value = Pair> {
    (select(LAYER_NAMES), vec(select(GIDS), SIDE * SIDE), 0..3, any::<bool>()).prop_map(
        |(name, gids, xml_format, json_is_packed)| {
            let bytes: Vec<u8> = gids.iter().flat_map(|gid| gid.to_le_bytes()).collect();
            let packed = base64::engine::general_purpose::STANDARD.encode(bytes);
            let each = |write: fn(&u32) -> String| gids.iter().map(write).collect::<String>();
            let (format, data) = match xml_format {
                0 => (r#"encoding="csv""#, each(|gid| format!("{gid},"))),
                1 => (r#"encoding="base64""#, packed.clone()),
                _ => ("", each(|gid| format!(r#"<tile gid="{gid}"/>"#)).replace(r#" gid="0""#, "")),
            };
            let data_json = if json_is_packed { json!(packed) } else { json!(gids) };
            (
                encoded_layer(name, (SIDE, SIDE), format, &data),
                json!({"type": "tilelayer", "name": name, "width": SIDE, "height": SIDE, "data": data_json}),
            )
        },
    )
}

fn object() -> impl Strategy<Value = Pair> {
    let numbers = [0.0..96.0f32, 0.0..96.0, 0.0..40.0, 0.0..40.0];
    (select(OBJECT_NAMES), numbers, select(&[0, 90, 30]), 0..8).prop_map(
        |(name, [x, y, width, height], rotation, shape)| {
            let corners = json!([{"x": 0, "y": 0}, {"x": 30, "y": 4.5}, {"x": 9, "y": 40}]);
            let solid = json!([{"name": "body", "type": "class", "value": {"solid": true}}]);
            let (xml, key, value) = match shape {
                0 => ("><ellipse/>", "ellipse", json!(true)),
                1 => ("><point/>", "point", json!(true)),
                2 => (r#"><polygon points="0,0 30,4.5 9,40"/>"#, "polygon", corners),
                3 => (r#"><polyline points="0,0 30,4.5 9,40"/>"#, "polyline", corners),
                4 => (r#"gid="5""#, "gid", json!(5)),
                5 => (r#"template="slime.tx""#, "template", json!("slime.tx")),
                6 => (
                    r#"><properties><property name="body" type="class"><properties>
                    <property name="solid" type="bool" value="true"/></properties></property></properties>"#,
                    "properties",
                    solid,
                ),
                _ => (r#"type="exit""#, "type", json!("exit")),
            };
            (
                format!(r#"name="{name}" x="{x}" y="{y}" width="{width}" height="{height}" rotation="{rotation}" {xml}"#),
                json!({"name": name, "x": x, "y": y, "width": width, "height": height, "rotation": rotation, key: value}),
            )
        },
    )
}

fn layer() -> impl Strategy<Value = Pair> {
    let object_layer = (select(LAYER_NAMES), vec(object(), 0..5)).prop_map(|(name, pairs)| {
        let (xml, json): (Vec<_>, Vec<_>) = pairs.into_iter().unzip();
        let xml = objects(name, &Vec::from_iter(xml.iter().map(String::as_str)));
        (xml, json!({"type": "objectgroup", "name": name, "objects": json}))
    });
    let group = (tile_layer(), -20..20, any::<bool>()).prop_map(|((xml, json), x, visible)| {
        (
            format!(r#"<group name="g" offsetx="{x}" visible="{}">{xml}</group>"#, u8::from(visible)),
            json!({"type": "group", "name": "g", "offsetx": x, "visible": visible, "layers": [json]}),
        )
    });
    prop_oneof![tile_layer(), object_layer, group]
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn a_scene_written_as_tmx_and_as_json_gives_one_map(layers in vec(layer(), 1..5)) {
        let (xml, layers): (Vec<_>, Vec<_>) = layers.into_iter().unzip();
        let json = json!({
            "type": "map", "orientation": "orthogonal", "width": SIDE, "height": SIDE,
            "tilewidth": 16, "tileheight": 16, "layers": layers,
            "tilesets": [{"firstgid": 1, "source": "sheet.tsx"}],
        });
        let [from_xml, from_json] = [document(SIDE, SIDE, &xml), json.to_string()]
            .map(|text| read_with(text, "").map(|it| (it.map, it.art, it.notes, it.doubt)));
        prop_assert!(from_xml.as_ref().err().is_none_or(|error| error.contains("no floor")));
        prop_assert_eq!(from_xml, from_json);
    }
}

#[test]
fn the_json_of_early_versions_is_read() {
    let loaded = read_with(fs::read(fixture("early.json")).unwrap(), "").unwrap();
    assert_eq!(loaded.map.to_text(), "name: Before Tiled 1.2\nenemies: 3\nS#..\n~.K#\n");
    assert_eq!(loaded.art.unwrap().background, [0x10, 0x20, 0x30]);
}

#[test]
fn tilesets_templates_and_chunks_may_be_json() {
    let folder = Folder::new();
    let tileset = json!({
        "type": "tileset", "image": "sheet.png", "tilewidth": 16, "tileheight": 16,
        "tiles": [{"id": 1, "type": "wall"}, {"id": 2, "type": "coin"}],
    });
    let template = json!({
        "type": "template", "tileset": {"firstgid": 5, "source": "set.tsj"},
        "object": {"gid": 7, "width": 16, "height": 16},
    });
    let chunk = |x, data| json!({"x": x, "y": -1, "width": 2, "height": 1, "data": data});
    let map = json!({
        "infinite": true, "tilewidth": 16, "tileheight": 16,
        "tilesets": [{"firstgid": 1, "source": "set.tsj"}],
        "layers": [
            {"type": "tilelayer", "chunks": [chunk(-2, [2, 1]), chunk(0, [1, 1])]},
            {"type": "objectgroup", "objects": [{"template": "coin.tj", "x": 16, "y": 0}]},
        ],
    });
    fs::write(folder.path("set.tsj"), tileset.to_string()).unwrap();
    fs::write(folder.path("coin.tj"), template.to_string()).unwrap();
    assert_eq!(rows(&folder.load(map.to_string(), None).unwrap().map), "#..$");
    assert_contains(&folder.load(tileset.to_string(), None).unwrap_err(), "not a Tiled map");
}

#[test]
fn bad_json_is_refused_with_its_place() {
    let good = fs::read_to_string(fixture("early.json")).unwrap();
    let nested = r#"{"type": "group", "layers": ["#.repeat(1000) + &"]}".repeat(1000) + ",";
    for (from, to, message) in [
        ("1, 3]", "1, 3", "map:10:"),
        ("1, 3]", "3]", "map:10:5: the layer holds only 7 of its 8 tiles"),
        (r#""width": 4"#, r#""width": 99999"#, "from 1 to 4096"),
        ("orthogonal", "hexagonal", "only orthogonal maps"),
        (r#""layers": ["#, &format!(r#""layers": [{nested}"#), "nested more than"),
    ] {
        assert_contains(&read_with(good.replace(from, to), "").unwrap_err(), message);
    }
}

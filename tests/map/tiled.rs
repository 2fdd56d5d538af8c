//! The rules that turn a Tiled map into a level.

use std::path::Path;

use wassa::map::{Format, ReadOptions, cut_off_notes, load};

use crate::tmx::{Folder, document, encoded_layer, layer, objects, open, refusal};
use crate::{assert_contains, assert_noted, fixture, rows};

/// The rows of a map that has nothing but `shapes`, on a layer called `Collision`.
fn walls(width: usize, height: usize, shapes: &[&str]) -> String {
    rows(&open(width, height, &[objects("Collision", shapes)]).map)
}

#[test]
fn the_four_kinds_of_wall_add_up() {
    let shape = objects("Things", &[r#"class="Obstacle" x="80" y="0" width="16" height="16""#]);
    let loaded = open(7, 1, &[layer("Ground", "3785111"), layer("Walls", "0000200"), shape]);
    assert_eq!((rows(&loaded.map).as_str(), loaded.format), ("######.", Format::Tiled));
    for rule in
        ["a tile property", "collision shapes", "layer's name, in `Walls`", "shapes whose name"]
    {
        assert_noted(&loaded, rule);
    }
}

#[test]
fn a_layer_whose_tiles_carry_the_property_goes_by_it() {
    assert_eq!(rows(&open(4, 1, &[layer("Ground", "1110"), layer("Walls", "3420")]).map), "#..#");
}

#[test]
fn layer_names_match_as_whole_words() {
    let level = |name| rows(&open(2, 1, &[layer("Ground", "11"), layer(name, "20")]).map);
    for name in ["WALLS", "collision_layer", "StaticColliders", "Obstacles2", "solid", "blocking"] {
        assert_eq!(level(name), "#.", "{name}");
    }
    for name in ["decorative_nonblocking", "wallpaper", "non-solid", "NoCollision", "Above Player"]
    {
        assert_eq!(level(name), "..", "{name}");
    }
}

#[test]
fn empty_cells_are_outside_unless_only_walls_are_drawn() {
    assert_eq!(rows(&open(4, 1, &[layer("Ground", "0110")]).map), "#..#");
    assert_eq!(rows(&open(4, 1, &[layer("Walls", "2002")]).map), "#..#");
}

#[test]
fn without_walls_the_layers_are_listed_and_one_can_be_picked() {
    let text = document(3, 1, &[layer("Ground", "111"), layer("Trees", "020")]);
    let folder = Folder::new();
    assert_noted(
        &folder.load(&text, None).unwrap(),
        "`--walls LAYER`; the layers are `Ground`, `Trees`",
    );
    assert_eq!(rows(&folder.load(&text, Some("trees")).unwrap().map), ".#.");
    assert_contains(&folder.load(&text, Some("Rocks")).unwrap_err(), "no layer `Rocks`");
}

#[test]
fn thin_and_off_grid_walls_are_kept_and_so_are_doorways() {
    assert_eq!(walls(4, 2, &[r#"x="17" y="0" width="3" height="32""#]), ".#../.#..");
    assert_eq!(
        walls(5, 1, &[r#"x="0" width="21" height="16""#, r#"x="37" width="43" height="16""#]),
        "#.###"
    );
    assert_eq!(
        walls(5, 1, &[r#"x="0" width="26" height="16""#, r#"x="38" width="42" height="16""#]),
        "##.##"
    );
    assert_eq!(walls(3, 2, &[r#"x="32" y="0" width="32" height="16" rotation="90""#]), ".#./.#.");
}

#[test]
fn lines_and_polygons_are_walls() {
    let ends = [r#"><polyline points="0,0 32,0"/>"#, r#"x="48"><polyline points="0,0 16,0"/>"#];
    assert_eq!(walls(4, 1, &ends), "##.#");
    let corner =
        [r#"y="32"><polyline points="0,0 32,0"/>"#, r#"x="32"><polyline points="0,0 0,32"/>"#];
    assert_eq!(walls(3, 3, &corner), "..#/..#/###");
    assert_eq!(walls(3, 3, &[r#"><polyline points="0,0 48,48"/>"#]), "##./.##/..#");
    assert_eq!(walls(3, 3, &[r#"><polygon points="0,0 50,0 0,50"/>"#]), "###/##./#..");
    assert_eq!(
        walls(3, 3, &[r#"><polygon points="0,0 48,0 48,2 2,2 2,48 0,48"/>"#]),
        "###/#../#.."
    );
    assert_eq!(walls(4, 4, &[r#"width="64" height="64"><ellipse/>"#]), ".##./####/####/.##.");
}

#[test]
fn only_the_collision_shape_of_a_large_tile_object_blocks() {
    let tree = objects("Trees", &[r#"gid="5" x="0" y="32" width="32" height="32""#]);
    assert_eq!(rows(&open(3, 2, &[layer("Ground", "111/111"), tree]).map), ".../##.");
}

#[test]
fn a_tile_object_hangs_from_its_bottom_left() {
    let gem = objects("Coins", &[r#"gid="2" x="16" y="32" width="16" height="16""#]);
    assert_eq!(rows(&open(3, 3, &[gem]).map), ".../.$./...");
}

#[test]
fn pieces_go_by_name_or_class() {
    let pieces = [
        r#"name="player-start" x="8""#,
        r#"name="Bob" type="Enemy" x="24""#,
        r#"name="exit door" x="40""#,
        r#"class="door" x="48" width="16" height="16""#,
        r#"name="Mud" x="64" width="32" height="16""#,
        r#"name="slime spawner" x="104""#,
    ];
    let loaded = open(8, 1, &[layer("Ground", "11131116"), objects("Things", &pieces)]);
    assert_eq!(rows(&loaded.map), "SEGD~~N~");
}

#[test]
fn an_objects_own_name_wins_over_its_layers() {
    let things = [
        r#"name="player" x="8""#,
        r#"name="wall" x="24""#,
        r#"name="zombie" x="40""#,
        r#"name="health" x="56""#,
        r#"x="72""#,
    ];
    assert_eq!(rows(&open(5, 1, &[objects("Obstacles", &things)]).map), "S#E.#");
}

#[test]
fn spawn_areas_are_monsters_and_a_hidden_spawn_point_is_the_start() {
    let spawns = [
        r#"name="Maggot" type="spawn" width="16" height="16""#,
        r#"name="Spawn Point" x="40"><point/>"#,
    ];
    let hidden = objects("Objects", &spawns).replace("<objectgroup", r#"<objectgroup visible="0""#);
    assert_eq!(rows(&open(3, 1, &[hidden]).map), "E.S");
}

#[test]
fn one_start_is_kept_and_a_piece_in_a_wall_is_moved() {
    let starts = objects("Things", &[r#"name="spawn" x="56""#, r#"name="Player" x="8""#]);
    let loaded = open(4, 1, &[layer("Ground", "3111"), starts]);
    assert_eq!(rows(&loaded.map), "#S..");
    assert_noted(&loaded, "moved off a wall");
}

#[test]
fn an_infinite_map_with_groups_tilesets_and_templates_reads_like_any_other() {
    let loaded = load(&fixture("infinite.tmx"), &ReadOptions::default()).unwrap();
    assert_eq!(rows(&loaded.map), "#..K#/S..#.");
    assert_eq!(loaded.files, ["infinite.tmx", "sheet.tsx", "slime.tx", "sheet.png"].map(fixture));
}

#[test]
fn map_properties_fill_the_header() {
    let properties = r#"<properties><property name="name" value="A&#x9b;B"/><property name="speed" value="300"/>
        <property name="enemies" type="int" value="4"/><property name="tint" type="color" value=""/></properties>"#;
    let loaded = open(1, 1, &[properties.into()]);
    assert_eq!(loaded.map.to_text(), "name: A�B\nenemies: 4\n.\n");
    assert_noted(&loaded, "`speed` must be");
}

#[test]
fn escapes_in_the_text_of_a_property_are_read() {
    let property = r#"<property name="name">Cat &amp; &lt;mouse&#62; run</property>"#;
    let loaded = open(1, 1, &[format!("<properties>{property}</properties>")]);
    assert_eq!(loaded.map.header.name.as_deref(), Some("Cat & <mouse> run"));
}

#[test]
fn maps_that_cannot_be_played_say_what_to_do() {
    let good = document(2, 1, &[layer("Ground", "11")]);
    for (text, message) in [
        (
            good.replace("orthogonal", "isometric"),
            "map.tmx:2:1: the map's orientation is `isometric`",
        ),
        (
            document(1, 1, &[objects("a", &[r#"template="gone.tx""#])]),
            "gone.tx: the map needs this file",
        ),
        (good.replace("1,1", "1"), "only 1 of its 2 tiles"),
        (good.replace("1,1", "3,3"), "no floor"),
        (good.replace("</map>", ""), "ends in the middle of <map>"),
        (good.replace(r#"tilewidth="16""#, r#"tilewidth="0""#), "`tilewidth` of <map> must be"),
        (
            document(1, 1, &[encoded_layer("a", (1, 1), r#"encoding="hex""#, "01")]),
            "Tile Layer Format to CSV",
        ),
    ] {
        assert_contains(&refusal(&text), message);
    }
}

#[test]
fn the_template_is_a_whole_level() {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("maps/tiled/template.tmx");
    let loaded = load(&path, &ReadOptions::default()).unwrap();
    for symbol in "#~DSG$EM".chars() {
        assert!(rows(&loaded.map).contains(symbol), "{symbol}");
    }
    assert_eq!(cut_off_notes(&loaded.map), [""; 0]);
    assert!(loaded.art.is_some(), "{:?}", loaded.notes);
}

#[test]
fn a_collision_shape_may_come_from_a_template() {
    let tileset = r#"<tileset firstgid="9" tilewidth="16" tileheight="16">
        <tile id="0"><objectgroup><object template="slime.tx"/></objectgroup></tile></tileset>"#;
    assert_eq!(rows(&open(2, 1, &[tileset.into(), layer("a", "91")]).map), "#.");
}

#[test]
fn a_spawn_with_a_name_or_class_of_its_own_is_a_hunter() {
    for monster in [r#"name="Boss Spawn""#, r#"class="Bat""#, r#"name="Bat" class="Spawn""#] {
        let spawns = [&format!(r#"{monster} x="8" y="8""#), r#"name="Spawn Point 1" x="40" y="8""#];
        assert_eq!(rows(&open(3, 1, &[objects("Spawns", &spawns)]).map), "E.S", "{monster}");
    }
}

#[test]
fn a_barrier_is_a_wall_whomever_it_is_for() {
    let barrier = r#"name="Player Barrier" x="48" y="0" width="16" height="16""#;
    let things = objects("Things", &[barrier, r#"name="Player" x="8" y="8""#]);
    assert_eq!(rows(&open(4, 1, &[things]).map), "S..#");
}

#[test]
fn a_doorway_stays_open_beside_walls_that_overlap() {
    let shape = |x, width| format!(r#"x="{x}" y="0" width="{width}" height="16""#);
    assert_eq!(walls(7, 1, &[&shape(0, 42), &shape(8, 8), &shape(54, 58)]), "###.###");
}

#[test]
fn only_a_group_that_is_named_for_a_piece_alone_is_full_of_them() {
    for (name, expected) in [("Treasure", "$."), ("Treasure Room", "..")] {
        let props = objects("Props", &[r#"name="Torch" x="8" y="8""#]);
        let group = format!(r#"<group name="{name}">{props}</group>"#);
        assert_eq!(rows(&open(2, 1, &[group]).map), expected);
    }
}

#[test]
fn an_infinite_map_without_tiles_is_as_large_as_its_objects() {
    let things =
        [r#"name="Wall" x="-48" y="-16" width="16" height="16""#, r#"name="Exit" x="24" y="-8""#];
    let text = document(2, 2, &[objects("Things", &things)]);
    let loaded = Folder::new().load(text.replace("<map ", r#"<map infinite="1" "#), None);
    assert_eq!(rows(&loaded.unwrap().map), "#...G");
}

#[test]
fn a_template_in_another_folder_shares_the_maps_tileset() {
    let (folder, text) = (Folder::new(), std::fs::read_to_string(fixture("slime.tx")).unwrap());
    std::fs::create_dir(folder.path("more")).unwrap();
    std::fs::write(folder.path("more/slime.tx"), text.replace("sheet", "../sheet")).unwrap();
    let slime = objects("Things", &[r#"template="more/slime.tx" x="0" y="16""#]);
    let files = folder.load(document(2, 1, &[slime]), None).unwrap().files;
    assert_eq!(files.iter().filter(|file| file.ends_with("sheet.tsx")).count(), 1);
}

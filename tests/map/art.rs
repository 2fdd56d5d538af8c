//! The art of a Tiled map.

use std::fs;

use wassa::map::Stamp;

use crate::tmx::{Folder, document, encoded_layer, layer, objects, open};
use crate::{assert_noted, rows};

fn stamps(width: usize, height: usize, parts: &[String]) -> Vec<Stamp> {
    open(width, height, parts).art.unwrap().stamps
}

fn flips(stamp: &Stamp) -> [bool; 3] {
    [stamp.flip_x, stamp.flip_y, stamp.flip_diagonal]
}

#[test]
fn art_and_walls_agree_on_where_things_are() {
    let loaded = open(7, 2, &[layer("Ground", "7111111/1111112")]);
    let art = loaded.art.unwrap();
    assert_eq!(rows(&loaded.map), "#....../.......");
    assert_eq!(
        (art.tile_width, art.tile_height, art.transparent),
        (16, 16, vec![Some([255, 0, 255])])
    );
    assert_eq!((art.stamps[0].source, art.stamps[0].target), ([32, 16, 16, 16], [0, 0, 16, 16]));
    assert_eq!((art.stamps[13].source, art.stamps[13].target), ([16, 0, 16, 16], [96, 16, 16, 16]));
}

#[test]
fn flipped_tiles_and_turned_objects_keep_their_facing() {
    let flipped =
        encoded_layer("a", (3, 1), r#"encoding="csv""#, "2147483649,1073741825,536870913");
    let turned = objects("b", &[r#"gid="1" x="16" y="0" width="32" height="16" rotation="90""#]);
    let stamps = stamps(3, 1, &[flipped, turned]);
    let expected =
        [[true, false, false], [false, true, false], [false, false, true], [true, false, true]];
    assert_eq!(stamps.iter().map(flips).collect::<Vec<_>>(), expected);
    assert_eq!(stamps[3].target, [16, 0, 16, 32]);
}

#[test]
fn groups_pass_on_offset_opacity_and_hiding() {
    let group = |attributes| format!("<group {attributes}>{}</group>", layer("a", "1"));
    let stamps = stamps(
        1,
        1,
        &[group(r#"offsetx="3" offsety="-2" opacity="0.5""#), group(r#"visible="0""#)],
    );
    assert_eq!(
        stamps.iter().map(|stamp| (stamp.target, stamp.opacity)).collect::<Vec<_>>(),
        [([3, -2, 16, 16], 0.5)]
    );
}

#[test]
fn tall_tiles_stand_on_their_cell() {
    let tileset = r#"<tileset firstgid="9" tilewidth="16" tileheight="32"><image source="sheet.png"/></tileset>"#;
    assert_eq!(stamps(1, 2, &[tileset.into(), layer("a", "0/9")])[0].target, [0, 0, 16, 32]);
}

#[test]
fn an_image_layer_repeats_across_the_level() {
    let backdrop = r#"<imagelayer repeatx="1" offsetx="8"><image source="sheet.png" width="64" height="32"/></imagelayer>"#;
    let lefts: Vec<i32> =
        stamps(5, 2, &[backdrop.into()]).iter().map(|stamp| stamp.target[0]).collect();
    assert_eq!(lefts, [-56, 8, 72]);
}

#[test]
fn pieces_and_collision_masks_are_not_art() {
    let player = objects("a", &[r#"name="Player" gid="2" x="16" y="16""#]);
    assert_eq!(stamps(2, 1, &[layer("Ground", "11"), layer("Collision", "20"), player]).len(), 2);
    assert_eq!(stamps(2, 1, &[layer("Collision", "20")]).len(), 1);
}

#[test]
fn a_bad_image_gives_a_note_and_is_still_watched() {
    let folder = Folder::new();
    let image = folder.path("sheet.png");
    let expect_note = |note| {
        let loaded = folder.load(document(1, 1, &[layer("a", "1")]), None).unwrap();
        assert!(loaded.art.is_none() && loaded.files.contains(&image));
        assert_noted(&loaded, note);
    };
    fs::write(&image, "a pointer to a file that is kept elsewhere").unwrap();
    expect_note("sheet.png is not a PNG or JPEG");
    fs::remove_file(&image).unwrap();
    expect_note("sheet.png is missing");
}

#[test]
fn walls_and_mud_that_the_art_does_not_show_are_listed() {
    let mud = objects("b", &[r#"name="mud" x="64" width="16" height="16""#]);
    let layers =
        [layer("Ground", "1111111"), layer("Walls", "2000000"), layer("Collision", "2020000"), mud];
    let loaded = open(7, 1, &layers);
    let columns = |is_blank: bool| {
        let tiles = loaded.art.as_ref().unwrap().unshown(&loaded.map, |_| is_blank);
        tiles.iter().map(|tile| tile.x).collect::<Vec<_>>()
    };
    assert_eq!(columns(false), [2, 4]);
    assert_eq!(columns(true), [0, 2, 4]);
}

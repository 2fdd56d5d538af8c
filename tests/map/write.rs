//! Writing and saving.

use std::fs;

use wassa::map::{Anchor, Map, Symbol, Theme};
use wassa::nav::Tile;

use crate::{assert_contains, read};

#[test]
fn an_untouched_file_is_written_as_it_was() {
    for text in [
        "// by me\n\nName:  Yard // draft\nenemies: 0\n\nSox // top\n// gap\noxG\n// end\n",
        "The yard\r\nS;#\r\n.;G\r\n",
        "S . #\n. . G\n",
        "0,-1\n0,0\n",
        "01\n00\n",
    ] {
        assert_eq!(read(text).map.to_text(), text);
    }
}

#[test]
fn edits_keep_the_comments_and_the_files_own_symbols() {
    let mut map = read("name: Old // draft\nhint: Run // why\nSoo\nooG // last\n").map;
    map.header.name = Some("New // name".into());
    map.header.hint = None;
    map.header.theme = Theme::Cavern;
    map.set(Tile::new(1, 0), Symbol::Wall);
    assert_eq!(
        map.resize(4, 1, Anchor::default()).unwrap().map.to_text(),
        "name: \"New // name\" // draft\n// why\ntheme: cavern\nSxoo\n// last\n"
    );
}

#[test]
fn a_bare_name_gets_a_key_when_it_would_read_as_a_row() {
    assert_eq!(
        read("DEMO\nS.G\n").map.resize(4, 1, Anchor::default()).unwrap().map.to_text(),
        "name: DEMO\nS.G.\n"
    );
}

#[test]
fn a_number_grid_turns_to_symbols_when_it_has_to() {
    let mut map = read("0,-1\n0,0\n").map;
    map.set(Tile::new(0, 0), Symbol::Start);
    assert_eq!(map.to_text(), "S,#\n.,.\n");
}

#[test]
fn saving_replaces_the_file_and_leaves_nothing_else() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("map.txt");
    for side in [5, 3] {
        Map::new(side, side).unwrap().save(&path).unwrap();
    }
    assert_eq!(fs::read_to_string(&path).unwrap(), "###\n#.#\n###\n");
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
}

#[test]
fn a_save_that_fails_leaves_the_old_file() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("map.txt");
    fs::write(&path, "S.G").unwrap();
    let failure = |side| Map::new(side, side).unwrap().save(&path).unwrap_err().to_string();
    assert_contains(&failure(2), "no floor");

    let mut permissions = fs::metadata(&path).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(&path, permissions).unwrap();
    assert_contains(&failure(3), "read-only");
    assert_eq!(fs::read_to_string(&path).unwrap(), "S.G");
}

#[cfg(unix)]
#[test]
fn saving_follows_links_and_keeps_permissions() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let folder = tempfile::tempdir().unwrap();
    let (file, link) = (folder.path().join("file.txt"), folder.path().join("link.txt"));
    fs::write(&file, "old").unwrap();
    fs::set_permissions(&file, fs::Permissions::from_mode(0o640)).unwrap();
    symlink("file.txt", &link).unwrap();

    read("S.G").map.save(&link).unwrap();
    assert!(link.is_symlink());
    assert_eq!(fs::read_to_string(&file).unwrap(), "S.G\n");
    assert_eq!(fs::metadata(&file).unwrap().permissions().mode() & 0o777, 0o640);
}

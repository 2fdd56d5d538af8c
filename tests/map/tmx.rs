//! Builds small Tiled maps of 16-pixel tiles, beside a copy of the fixtures.

use std::fs;
use std::path::PathBuf;

use tempfile::TempDir;
use wassa::map::{Loaded, ReadOptions, load};

use crate::fixture;

/// A tile layer from rows of one-digit gids, with `/` between rows. See `sheet.tsx` for the gids.
pub fn layer(name: &str, rows: &str) -> String {
    let gids: Vec<String> = rows.matches(char::is_numeric).map(String::from).collect();
    let height = rows.split('/').count();
    encoded_layer(name, (gids.len() / height, height), r#"encoding="csv""#, &gids.join(","))
}

pub fn encoded_layer(
    name: &str,
    (width, height): (usize, usize),
    format: &str,
    data: &str,
) -> String {
    format!(
        r#"<layer name="{name}" width="{width}" height="{height}"><data {format}>{data}</data></layer>"#
    )
}

/// An object layer. Each object is its attributes, and after a `>` its shape, if it has one.
pub fn objects(name: &str, objects: &[&str]) -> String {
    let element = |object: &&str| {
        let (attributes, shape) = object.split_once('>').unwrap_or((object, ""));
        format!("<object {attributes}>{shape}</object>")
    };
    format!(
        r#"<objectgroup name="{name}">{}</objectgroup>"#,
        objects.iter().map(element).collect::<String>()
    )
}

/// The text of a map that uses `sheet.tsx`.
pub fn document(width: usize, height: usize, parts: &[String]) -> String {
    format!(
        r#"<?xml version="1.0" encoding="UTF-8"?>
<map orientation="orthogonal" width="{width}" height="{height}" tilewidth="16" tileheight="16">
<tileset firstgid="1" source="sheet.tsx"/>
{}
</map>"#,
        parts.join("\n")
    )
}

/// A temporary folder that holds the fixtures.
pub struct Folder(TempDir);

impl Folder {
    pub fn new() -> Self {
        let folder = Self(TempDir::new().unwrap());
        for name in ["sheet.tsx", "sheet.png", "slime.tx"] {
            fs::copy(fixture(name), folder.path(name)).unwrap();
        }
        folder
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn load(
        &self,
        text: impl AsRef<[u8]>,
        walls_layer: Option<&str>,
    ) -> Result<Loaded, String> {
        fs::write(self.path("map.tmx"), text).unwrap();
        let options = ReadOptions {
            walls: Vec::from_iter(walls_layer.map(String::from)),
            ..Default::default()
        };
        load(&self.path("map.tmx"), &options).map_err(|error| error.to_string())
    }
}

/// Reads a map that must be valid.
pub fn open(width: usize, height: usize, parts: &[String]) -> Loaded {
    Folder::new().load(document(width, height, parts), None).unwrap()
}

/// The error for a map that must not be valid.
pub fn refusal(text: &str) -> String {
    Folder::new().load(text, None).unwrap_err()
}

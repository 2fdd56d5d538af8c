//! The way in: tells a file's format from its contents, and hands it to that format's reader.

use std::fmt;
use std::path::{Path, PathBuf};

use super::source::{Source, read_file};
use super::{Art, Map, MapError, is_code, moving_ai, text, tiled};

/// A kind of map file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// One symbol for each tile.
    Text,
    /// 0 for floor, and 1 or -1 for wall.
    Numbers,
    /// A `.map` file from the Moving AI benchmarks.
    MovingAi,
    /// A `.tmx` file from the Tiled editor.
    Tiled,
    /// A level code, from [`Map::to_code`].
    Code,
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Text => "text",
            Self::Numbers => "number grid",
            Self::MovingAi => "Moving AI",
            Self::Tiled => "Tiled",
            Self::Code => "level code",
        })
    }
}

/// A map, and what was learned while reading it.
#[derive(Clone, Debug)]
pub struct Loaded {
    /// The level.
    pub map: Map,
    /// The kind of file it came from.
    pub format: Format,
    /// How the file was read, for people.
    pub notes: Vec<String>,
    /// The map's own pictures, if it has them and all can be read.
    pub art: Option<Art>,
    /// Every file that it depends on, even those that are missing. The map's own comes first.
    pub files: Vec<PathBuf>,
}

impl Loaded {
    /// A map with no art and no files.
    pub fn new(map: Map, format: Format, notes: Vec<String>) -> Self {
        Self { map, format, notes, art: None, files: Vec::new() }
    }
}

/// Choices that a file leaves to its reader.
#[derive(Clone, Debug, Default)]
pub struct ReadOptions {
    /// The layer of a Tiled map that holds the walls, in place of the usual rules.
    pub walls_layer: Option<String>,
}

/// Reads the map at `path`, whatever its format. The file's extension plays no part.
pub fn load(path: &Path, options: &ReadOptions) -> Result<Loaded, MapError> {
    let name = path.display().to_string();
    let bytes = read_file(path)?;
    let source = Source::decode(&name, &bytes)?;
    if is_xml(&source.text) {
        return tiled::read(path, &source, options);
    }
    let mut loaded = read_grid(&source)?;
    if options.walls_layer.is_some() {
        loaded
            .notes
            .push("the choice of a wall layer is ignored: only Tiled maps have layers".into());
    }
    loaded.files.push(path.to_owned());
    Ok(loaded)
}

/// Reads a map from memory, in any format but Tiled's. Errors call the file `name`.
pub fn parse(name: &str, bytes: &[u8]) -> Result<Loaded, MapError> {
    read_grid(&Source::decode(name, bytes)?)
}

fn read_grid(source: &Source) -> Result<Loaded, MapError> {
    if is_xml(&source.text) {
        Err(source.error("a Tiled map needs the files around it: open it from its folder"))
    } else if is_json_object(&source.text) {
        Err(source.error(json_advice(&source.text)))
    } else if is_code(&source.text) {
        Ok(Loaded::new(Map::from_code(&source.text)?, Format::Code, Vec::new()))
    } else if moving_ai::is_map(&source.text) {
        moving_ai::read(source)
    } else {
        text::read(source)
    }
}

fn is_xml(text: &str) -> bool {
    ["<?xml", "<!", "<map", "<tileset", "<template"]
        .iter()
        .any(|tag| text.trim_start().starts_with(tag))
}

pub(super) fn is_json_object(text: &str) -> bool {
    let members = text.trim_start().strip_prefix('{');
    members.is_some_and(|members| members.trim_start().starts_with('"') && members.contains(':'))
}

fn json_advice(text: &str) -> &'static str {
    if ["LDtk", "\"layerInstances\"", "\"jsonVersion\""].iter().any(|mark| text.contains(mark)) {
        "LDtk files are not read: turn on the Tiled export in LDtk's project settings, save, and open the .tmx file"
    } else {
        "JSON maps are not read: open this one in Tiled, choose File > Save As, and save it as a .tmx file"
    }
}

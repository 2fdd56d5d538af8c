//! The way in: tells a file's format from its contents, and hands it to that format's reader.

use std::fmt;
use std::path::{Path, PathBuf};

use super::files::{Files, Folder};
use super::source::{Source, check_length, read_file};
use super::{
    Art, Doubt, Map, MapError, Part, ReadOptions, import, is_code, json, ldtk, moving_ai, pixels,
    text, tiled,
};

/// A kind of map file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// One symbol for each tile.
    Text,
    /// 0 for floor, and 1 or -1 for wall.
    Numbers,
    /// Another program's text or numbers, read by [`ReadOptions::legend`].
    Legend,
    /// A `.map` file from the Moving AI benchmarks.
    MovingAi,
    /// A map from the Tiled editor, as TMX or JSON.
    Tiled,
    /// A layer that Tiled exported as CSV: -1 is empty, and any tile is a wall.
    TiledCsv,
    /// A project from the LDtk editor.
    Ldtk,
    /// A picture in which a dark pixel is a wall.
    Png,
    /// A level code, from [`Map::to_code`].
    Code,
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Text => "text",
            Self::Numbers => "number grid",
            Self::Legend => "text with a legend",
            Self::MovingAi => "Moving AI",
            Self::Tiled => "Tiled",
            Self::TiledCsv => "Tiled CSV",
            Self::Ldtk => "LDtk",
            Self::Png => "PNG",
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
    /// Set if no reading of the file is convincing, so that the level is only a guess.
    pub doubt: Option<Doubt>,
    /// The layers, tile ids or symbols of another program's map, the commonest tiles first.
    pub parts: Vec<Part>,
    /// The map's own pictures, if it has them and all can be read.
    pub art: Option<Art>,
    /// Every file that it depends on, even those that are missing. The map's own comes first.
    pub files: Vec<PathBuf>,
}

impl Loaded {
    /// A map with no art, no files and no doubt.
    pub fn new(map: Map, format: Format, notes: Vec<String>) -> Self {
        Self { map, format, notes, doubt: None, parts: Vec::new(), art: None, files: Vec::new() }
    }
}

/// Reads the map at `path`, whatever its format. The file's extension plays no part.
pub fn load(path: &Path, options: &ReadOptions) -> Result<Loaded, MapError> {
    let mut loaded = read(path, &read_file(path)?, options, Folder::Disk)?;
    loaded.files.insert(0, path.to_owned());
    Ok(loaded)
}

/// Reads a map from memory, whatever its format. Errors call the file `name`.
pub fn parse(name: &str, bytes: &[u8]) -> Result<Loaded, MapError> {
    parse_with(name, bytes, &ReadOptions::default(), &[])
}

/// Reads a map from memory, with `options` and with the names and contents of `others`: the
/// tilesets, templates, levels and images that it may need. Folders in their names play no part.
pub fn parse_with(
    name: &str,
    bytes: &[u8],
    options: &ReadOptions,
    others: &[(String, Vec<u8>)],
) -> Result<Loaded, MapError> {
    let loaded = read(Path::new(name), bytes, options, Folder::Memory(others))?;
    Ok(Loaded { files: Vec::new(), ..loaded })
}

fn read(
    path: &Path,
    bytes: &[u8],
    options: &ReadOptions,
    folder: Folder,
) -> Result<Loaded, MapError> {
    let name = &path.display().to_string();
    let check = |format| options.check(format).map_err(|cause| MapError::new(name, cause));
    check_length(name, bytes.len() as u64)?;
    if pixels::is_png(bytes) {
        check(Format::Png)?;
        return pixels::read(name, bytes);
    }
    let source = &Source::decode(name, bytes)?;
    let format = format_of(&source.text);
    check(format)?;

    let mut files = Files::new(folder);
    files.spend(bytes.len()).map_err(|cause| source.error(cause))?;
    let mut images = import::Images::new(Files::new(folder));
    let scene = match format {
        Format::Tiled => tiled::read(source, path, &mut files, &mut images)?,
        Format::Ldtk => ldtk::read(source, path, options, &mut files, &mut images)?,
        Format::MovingAi => return moving_ai::read(source),
        Format::Code => return Ok(Loaded::new(Map::from_code(&source.text)?, format, Vec::new())),
        _ => return text::read(source, &options.legend),
    };
    let loaded = import::interpret(source, format, &scene, &images, options)?;
    Ok(Loaded { files: [files.paths, images.files.paths].concat(), ..loaded })
}

/// The format of a text, with every kind of grid as [`Format::Text`].
fn format_of(text: &str) -> Format {
    if json::is_object(text) {
        if ldtk::is_project(text) { Format::Ldtk } else { Format::Tiled }
    } else if tiled::is_xml(text) {
        Format::Tiled
    } else if is_code(text) {
        Format::Code
    } else if moving_ai::is_map(text) {
        Format::MovingAi
    } else {
        Format::Text
    }
}

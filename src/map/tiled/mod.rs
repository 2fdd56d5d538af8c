//! Orthogonal maps from the Tiled editor.
//!
//! The `tiled` crate parses the files, after `vet` has checked their sizes and mended what the
//! crate trips on. `scene` flattens the layers. From there `walls` and `pieces` make the level,
//! by the names in `words`, and `stamps` lists the art.

mod cast;
mod element;
mod files;
mod gallery;
mod layer_data;
mod pieces;
mod raster;
mod scene;
mod shape;
mod sprite;
mod stamps;
mod vet;
mod walls;
mod words;

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use tiled::PropertyValue;

use super::header::Key;
use super::source::Source;
use super::{Format, Header, Loaded, MapError, ReadOptions, printable};
use scene::Scene;

/// Reads the Tiled map at `path`, whose text is `source`.
pub(super) fn read(
    path: &Path,
    source: &Source,
    options: &ReadOptions,
) -> Result<Loaded, MapError> {
    let (document, mut files) = files::parse(path, source)?;
    let mut loaded =
        interpret(&document, options, &mut files).map_err(|cause| source.error(cause))?;
    let mut seen = HashSet::new();
    files.retain(|path| seen.insert(path.clone()));
    loaded.files = files;
    Ok(loaded)
}

fn interpret(
    document: &tiled::Map,
    options: &ReadOptions,
    files: &mut Vec<PathBuf>,
) -> Result<Loaded, String> {
    let mut notes = Vec::new();
    let scene = Scene::new(document, options.walls_layer.as_deref())?;
    let cast = cast::of(&scene);

    let mut map = walls::build(&scene, &cast, &mut notes)?;
    pieces::place(&scene, &cast, &mut map, &mut notes)?;
    map.header = header(document, &mut notes);
    map.check_limits().map_err(|error| error.to_string())?;
    if let Some((_, cause)) = map.flaw() {
        return Err(format!("{cause}. {}", scene.layer_advice()));
    }
    let art = stamps::list(&scene, &cast, files)
        .map_err(|cause| notes.push(format!("{cause}, so the game's own tiles are drawn")))
        .ok();

    let notes = notes.iter().map(|note| printable(note)).collect();
    Ok(Loaded { art, ..Loaded::new(map, Format::Tiled, notes) })
}

/// The header that the map's properties give. Another game may mean something else by `speed`,
/// so a value that does not fit is only noted.
fn header(document: &tiled::Map, notes: &mut Vec<String>) -> Header {
    let mut properties: Vec<_> = document.properties.iter().collect();
    properties.sort_by_key(|&(name, _)| name);
    let mut header = Header::default();
    for (name, value) in properties {
        if let (Some(key), PropertyValue::StringValue(value)) = (Key::from_word(name), value)
            && let Err(cause) = header.set(key, value.trim())
        {
            notes.push(format!("a map property is ignored: {cause}"));
        }
    }
    header
}

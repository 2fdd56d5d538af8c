//! Feeds the `tiled` crate its files, each one vetted first.

use std::io::{self, Cursor, Read};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::vet::{Allowance, vet};
use crate::map::MapError;
use crate::map::load::is_json_object;
use crate::map::source::{Source, read_file};

/// How many files may be open inside one another. A map, a template, its tileset and a template
/// in that make four; many more is a file that includes itself.
const MAX_NESTING: usize = 8;

/// Parses the map at `path`, whose text is `source`. Also lists the files that it was made of.
pub(super) fn parse(path: &Path, source: &Source) -> Result<(tiled::Map, Vec<PathBuf>), MapError> {
    let mut allowance = Allowance::default();
    let map = Some(vet(source, path, &mut allowance)?);
    let mut loader = tiled::Loader::with_reader(Files {
        map,
        allowance,
        paths: Vec::new(),
        open: Rc::default(),
    });
    match loader.load_tmx_map(path) {
        Ok(map) => Ok((map, loader.into_inner().1.paths)),
        Err(tiled::Error::ResourceLoadingError { err, .. }) => {
            Err(err.downcast().map_or_else(|other| source.error(other), |ours| *ours))
        }
        Err(error) => Err(source.error(format!("this is not a valid Tiled map: {error}"))),
    }
}

/// Reads a file that a map names. Only a plain file will do: a pipe or a device might never end.
pub(super) fn read_dependency(path: &Path) -> Result<Vec<u8>, MapError> {
    if !path.is_file() {
        return Err(MapError::new(path.display(), "the map needs this file, and it is missing"));
    }
    read_file(path)
}

struct Files {
    /// The map's vetted text, until the crate asks for it, which it does first.
    map: Option<Vec<u8>>,
    allowance: Allowance,
    paths: Vec<PathBuf>,
    /// Each [`OpenFile`] holds a clone, so the count of clones is the depth of nesting.
    open: Rc<()>,
}

impl Files {
    fn vetted(&mut self, path: &Path) -> Result<Vec<u8>, MapError> {
        let name = path.display().to_string();
        if Rc::strong_count(&self.open) > MAX_NESTING {
            return Err(MapError::new(name, "this file includes itself"));
        }
        let bytes = read_dependency(path)?;
        let source = Source::decode(&name, &bytes)?;
        if is_json_object(&source.text) {
            return Err(source
                .error("JSON is not read: in Tiled, save tilesets as .tsx and templates as .tx"));
        }
        vet(&source, path, &mut self.allowance)
    }
}

impl tiled::ResourceReader for Files {
    type Resource = OpenFile;
    type Error = MapError;

    fn read_from(&mut self, path: &Path) -> Result<OpenFile, MapError> {
        self.paths.push(path.to_owned());
        let text = self.map.take().map_or_else(|| self.vetted(path), Ok)?;
        Ok(OpenFile { text: Cursor::new(text), _open: Rc::clone(&self.open) })
    }
}

/// A file that the crate is in the middle of.
struct OpenFile {
    text: Cursor<Vec<u8>>,
    _open: Rc<()>,
}

impl Read for OpenFile {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.text.read(buffer)
    }
}

//! The files that a map names: its tilesets, templates, levels and images.

use std::collections::HashSet;
use std::path::{Component, Path, PathBuf};

use super::MapError;
use super::source::{MAX_FILE_BYTES, check_length, read_file};

/// The most that a map and the files it is made of may hold together, in bytes.
const MAX_TOTAL_BYTES: u64 = 2 * MAX_FILE_BYTES;

/// Where a map's other files are looked for.
#[derive(Clone, Copy)]
pub(super) enum Folder<'a> {
    Disk,
    /// Among these names and contents. They come with no folders, so a file's own name decides.
    Memory(&'a [(String, Vec<u8>)]),
}

/// Reads files from a [`Folder`], and keeps a list of them.
pub(super) struct Files<'a> {
    folder: Folder<'a>,
    /// Every file that was asked for, once each, even those that are missing.
    pub paths: Vec<PathBuf>,
    seen: HashSet<PathBuf>,
    bytes: u64,
}

impl<'a> Files<'a> {
    pub fn new(folder: Folder<'a>) -> Self {
        Self { folder, paths: Vec::new(), seen: HashSet::new(), bytes: 0 }
    }

    /// The contents of `path`, or `None` if it is missing.
    pub fn read(&mut self, path: &Path) -> Result<Option<Vec<u8>>, MapError> {
        if self.seen.insert(path.to_owned()) {
            self.paths.push(path.to_owned());
        }
        let at_fault = |cause| MapError::new(path.display(), cause);
        self.spend(0).map_err(at_fault)?;
        let bytes = match self.folder {
            // Only a plain file will do: a pipe or a device might never end.
            Folder::Disk => path.is_file().then(|| read_file(path)).transpose()?,
            Folder::Memory(files) => (files.iter())
                .find(|(name, _)| Path::new(name).file_name() == path.file_name())
                .map(|(name, bytes)| check_length(name, bytes.len() as u64).map(|()| bytes.clone()))
                .transpose()?,
        };
        self.spend(bytes.as_ref().map_or(0, Vec::len)).map_err(at_fault)?;
        Ok(bytes)
    }

    /// The contents of a file that the map cannot do without.
    pub fn require(&mut self, path: &Path) -> Result<Vec<u8>, MapError> {
        let missing =
            || MapError::new(path.display(), "the map needs this file, and it is missing");
        self.read(path)?.ok_or_else(missing)
    }

    /// Counts `bytes` towards the limit.
    pub fn spend(&mut self, bytes: usize) -> Result<(), String> {
        self.bytes += bytes as u64;
        if self.bytes > MAX_TOTAL_BYTES {
            return Err(format!("the map's files pass the limit of {} MB", MAX_TOTAL_BYTES >> 20));
        }
        Ok(())
    }
}

/// The file that `file` means by `relative`, which may have been written on Windows.
pub(super) fn beside(file: &Path, relative: &str) -> PathBuf {
    file.with_file_name("").join(relative.replace('\\', "/"))
}

/// One spelling for the paths to a file by way of different folders. It is only for comparing, as a
/// linked folder's parent is elsewhere.
pub(super) fn identity(path: &Path) -> PathBuf {
    let mut identity = PathBuf::new();
    for part in path.components() {
        match part {
            Component::ParentDir if identity.file_name().is_some() => drop(identity.pop()),
            _ => identity.push(part),
        }
    }
    identity
}

//! Files on disk.

use std::{
    fs,
    io::{self, Write},
    path::{Path, PathBuf},
    time::SystemTime,
};

use crate::map::{self, Loaded, Map, MapError, ReadOptions};

/// The file's bytes, or `None` if there is no such file.
pub fn read(path: &Path) -> io::Result<Option<Vec<u8>>> {
    match fs::read(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
        read => read.map(Some),
    }
}

/// Replaces the file in one step, so that a crash leaves the old one or the new.
pub fn write(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let folder = path.with_file_name("");
    fs::create_dir_all(&folder)?;
    let mut file = tempfile::NamedTempFile::new_in(folder)?;
    file.write_all(bytes)?;
    file.as_file().sync_all()?;
    file.persist(path)?;
    Ok(())
}

/// Removes the file, if there is one.
pub fn remove(path: &Path) -> io::Result<()> {
    match fs::remove_file(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(()),
        removed => removed,
    }
}

pub fn exists(path: &Path) -> bool {
    path.exists()
}

/// What is in a folder, in no order.
pub fn list(folder: &Path) -> Vec<PathBuf> {
    fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path()).collect()
}

/// When the file was written, and something more that a change is likely to alter.
pub fn stamp(path: &Path) -> Option<(Option<SystemTime>, u64)> {
    fs::metadata(path).ok().map(|file| (file.modified().ok(), file.len()))
}

/// Held until it is dropped, or the program ends in any way.
pub type Lock = fs::File;

/// Locks a file, unless another program has.
pub fn lock(path: &Path) -> Option<Lock> {
    let file = fs::File::open(path).ok()?;
    (!matches!(file.try_lock(), Err(fs::TryLockError::WouldBlock))).then_some(file)
}

pub fn load_map(path: &Path, options: &ReadOptions) -> Result<Loaded, MapError> {
    map::load(path, options)
}

pub fn save_map(map: &Map, path: &Path) -> io::Result<()> {
    fs::create_dir_all(path.with_file_name(""))?;
    map.save(path)
}

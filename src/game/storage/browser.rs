//! Files as entries of the browser's local storage, whose keys are their paths. They hold text.

use std::{
    hash::{BuildHasher, BuildHasherDefault, DefaultHasher},
    io,
    path::{Path, PathBuf},
    time::SystemTime,
};

use crate::map::{self, Loaded, Map, MapError, ReadOptions};

/// The file's bytes, or `None` if there is no such file.
pub fn read(path: &Path) -> io::Result<Option<Vec<u8>>> {
    Ok(storage()?.get_item(&path.to_string_lossy()).map_err(|_| refused())?.map(String::into_bytes))
}

pub fn write(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let text = String::from_utf8_lossy(bytes);
    storage()?.set_item(&path.to_string_lossy(), &text).map_err(|_| refused())
}

pub fn remove(path: &Path) -> io::Result<()> {
    storage()?.remove_item(&path.to_string_lossy()).map_err(|_| refused())
}

pub fn exists(path: &Path) -> bool {
    read(path).is_ok_and(|bytes| bytes.is_some())
}

/// What is in a folder, in no order.
pub fn list(folder: &Path) -> Vec<PathBuf> {
    let Ok(storage) = storage() else { return Vec::new() };
    let keys = (0..storage.length().unwrap_or(0)).filter_map(|number| storage.key(number).ok()?);
    keys.map(PathBuf::from).filter(|path| path.parent() == Some(folder)).collect()
}

fn storage() -> io::Result<web_sys::Storage> {
    web_sys::window().and_then(|window| window.local_storage().ok()?).ok_or_else(refused)
}

fn refused() -> io::Error {
    io::Error::other("the browser's storage is full or turned off")
}

/// An entry has no time, so a hash of its text shows a change.
pub fn stamp(path: &Path) -> Option<(Option<SystemTime>, u64)> {
    let hasher = BuildHasherDefault::<DefaultHasher>::default();
    Some((None, hasher.hash_one(read(path).ok()??)))
}

pub struct Lock;

/// Takes a lock that lasts as long as this tab, unless another tab held it when this one opened.
pub fn lock(path: &Path) -> Option<Lock> {
    super::page::call("wassaLock", &[&path.to_string_lossy()]).map(|_| Lock)
}

pub fn load_map(path: &Path, options: &ReadOptions) -> Result<Loaded, MapError> {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let bytes = read(path).ok().flatten().unwrap_or_default();
    let mut loaded = map::parse_with(&name, &bytes, options, &[])?;
    loaded.files.push(path.to_owned());
    Ok(loaded)
}

pub fn save_map(map: &Map, path: &Path) -> io::Result<()> {
    match map.flaw() {
        Some((_, cause)) => Err(io::Error::other(cause)),
        None => write(path, map.to_text().as_bytes()),
    }
}

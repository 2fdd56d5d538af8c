//! Files as entries of the browser's local storage, whose keys are their paths. They hold text.

use std::{
    io,
    path::{Path, PathBuf},
};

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

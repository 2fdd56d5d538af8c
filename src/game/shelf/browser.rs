//! An entry in the browser's local storage.

use std::io;

const KEY: &str = "wassa";

pub struct Shelf;

impl Shelf {
    pub fn of_user() -> Self {
        Self
    }

    pub fn read(&self) -> io::Result<Option<Vec<u8>>> {
        Ok(storage()?.get_item(KEY).map_err(|_| refused())?.map(String::into_bytes))
    }

    pub fn write(&self, bytes: &[u8]) -> io::Result<()> {
        set(KEY, bytes)
    }

    pub fn set_aside(&self) -> io::Result<()> {
        set("wassa-damaged", &self.read()?.unwrap_or_default())
    }
}

fn set(key: &str, bytes: &[u8]) -> io::Result<()> {
    storage()?.set_item(key, &String::from_utf8_lossy(bytes)).map_err(|_| refused())
}

fn storage() -> io::Result<web_sys::Storage> {
    web_sys::window().and_then(|window| window.local_storage().ok()?).ok_or_else(refused)
}

fn refused() -> io::Error {
    io::Error::other("the browser does not let the game keep settings")
}

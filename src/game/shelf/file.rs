//! A file in the user's configuration folder.

use std::{
    fs,
    io::{self, Write},
    path::{Path, PathBuf},
};

pub struct Shelf(pub Option<PathBuf>);

impl Shelf {
    pub fn of_user() -> Self {
        Self(dirs::config_dir().map(|folder| folder.join("wassa").join("saved.json")))
    }

    pub fn read(&self) -> io::Result<Option<Vec<u8>>> {
        match fs::read(self.path()?) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
            read => read.map(Some),
        }
    }

    /// Replaces the file in one step, so that a crash leaves the old one or the new.
    pub fn write(&self, bytes: &[u8]) -> io::Result<()> {
        let folder = self.path()?.with_file_name("");
        fs::create_dir_all(&folder)?;
        let mut file = tempfile::NamedTempFile::new_in(folder)?;
        file.write_all(bytes)?;
        file.as_file().sync_all()?;
        file.persist(self.path()?)?;
        Ok(())
    }

    pub fn set_aside(&self) -> io::Result<()> {
        let path = self.path()?;
        let mut names = (1..).map(|number| path.with_extension(format!("damaged-{number}.json")));
        fs::rename(path, names.find(|name| !name.exists()).expect("there is no last number"))
    }

    fn path(&self) -> io::Result<&Path> {
        self.0.as_deref().ok_or_else(|| io::Error::other("there is no folder to keep settings in"))
    }
}

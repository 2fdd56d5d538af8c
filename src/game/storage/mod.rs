//! What is kept between runs: settings and records, the user's levels, and recovered work.
//!
//! [`files`] reads and writes by path, on disk or in a browser's local storage.

#[cfg_attr(target_arch = "wasm32", path = "browser.rs")]
#[cfg_attr(not(target_arch = "wasm32"), path = "disk.rs")]
pub mod files;
pub mod page;
mod saved;
mod watch;

use std::path::{Path, PathBuf};

use bevy::prelude::*;
pub use saved::{SavedFile, Section, StorageApp, Stored};
pub use watch::{FileStamp, Watch};

pub fn plugin(app: &mut App) {
    let path = app.world().resource::<Folders>().saved.clone();
    app.insert_resource(SavedFile::at(path));
}

/// Where things are kept.
#[derive(Resource, Clone, Debug)]
pub struct Folders {
    /// The file of settings and records.
    pub saved: PathBuf,
    /// The folder for everything else.
    pub data: PathBuf,
}

impl Folders {
    /// The places that the system has for this user. One who has no home gets the working folder.
    pub fn of_user() -> Self {
        if page::IN_BROWSER {
            return Self { saved: "wassa".into(), data: "wassa".into() };
        }
        let ours = |folder: Option<PathBuf>| folder.unwrap_or_default().join("wassa");
        Self { saved: ours(dirs::config_dir()).join("saved.json"), data: ours(dirs::data_dir()) }
    }

    /// Everything in one folder.
    pub fn within(folder: &Path) -> Self {
        Self { saved: folder.join("saved.json"), data: folder.to_owned() }
    }

    /// The user's own levels.
    pub fn levels(&self) -> PathBuf {
        self.data.join("levels")
    }

    /// The files among the user's own levels, in no order.
    pub fn level_files(&self) -> Vec<PathBuf> {
        let mut paths = files::list(&self.levels());
        paths.retain(|path| path.extension().is_some());
        paths
    }

    /// Copies of unsaved work.
    pub fn recovery(&self) -> PathBuf {
        self.data.join("recovery")
    }
}

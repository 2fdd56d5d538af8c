//! Where maps come from: the levels built into the program, and people's own files.

use std::{
    env, fs,
    path::{Path, PathBuf},
    sync::Arc,
};

use include_dir::{Dir, include_dir};

use crate::map::{self, Loaded, MapError, ReadOptions, printable};

static MAPS: Dir = include_dir!("$CARGO_MANIFEST_DIR/maps");

/// The folder in which the game looks for people's own maps, and saves new ones.
pub const OWN_FOLDER: &str = "maps";

/// The source checkout, if the program runs from it. Its `maps` and `assets` then take the place
/// of the built-in ones, so that edits show without a rebuild.
pub fn checkout() -> Option<&'static Path> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let inside = |path: std::io::Result<PathBuf>| path.is_ok_and(|path| path.starts_with(root));
    (inside(env::current_dir()) || inside(env::current_exe())).then_some(root)
}

/// A map that can be opened.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Source {
    /// The built-in level with this name.
    BuiltIn(&'static str),
    /// A file.
    File(PathBuf),
    /// A level code, or a link that ends in one.
    Code(String),
    /// The name and contents of a file that a browser was given.
    Bytes(String, Arc<[u8]>),
}

/// A name that is neither a file nor a built-in level.
#[derive(Debug, thiserror::Error)]
#[error("no file or built-in level is called `{}`. The levels are:\n  {}", printable(.0), built_in().join("\n  "))]
pub struct UnknownLevel(String);

impl Source {
    /// The file at `name`, or else the built-in level (with or without its number) or level code.
    ///
    /// # Errors
    ///
    /// If there is neither.
    pub fn find(name: &Path) -> Result<Self, UnknownLevel> {
        let text = name.to_string_lossy();
        let matches = |level: &&str| unnumbered(level).eq_ignore_ascii_case(unnumbered(&text));
        match built_in().into_iter().find(matches) {
            Some(level) if !name.is_file() => Ok(Self::BuiltIn(level)),
            _ if map::is_code(&text) && !name.exists() => Ok(Self::Code(text.into_owned())),
            _ if name.exists() || name.extension().is_some() || name.iter().count() > 1 => {
                Ok(Self::File(name.to_owned()))
            }
            _ => Err(UnknownLevel(text.into_owned())),
        }
    }

    /// Reads the map.
    ///
    /// # Errors
    ///
    /// If the file cannot be read, or is not a map.
    pub fn load(&self, options: &ReadOptions) -> Result<Loaded, MapError> {
        match self {
            Self::File(path) => map::load(path, options),
            Self::Code(code) => map::parse_with("level code", code.as_bytes(), options, &[]),
            Self::Bytes(name, bytes) => map::parse_with(name, bytes, options, &[]),
            Self::BuiltIn(name) => {
                let file = format!("{name}.txt");
                match checkout()
                    .map(|root| root.join("maps").join(&file))
                    .filter(|path| path.exists())
                {
                    Some(path) => map::load(&path, options),
                    None => {
                        let bytes = MAPS.get_file(file).map_or(&[][..], |file| file.contents());
                        map::parse_with(name, bytes, options, &[])
                    }
                }
            }
        }
    }

    /// A short name, safe to show.
    pub fn name(&self) -> String {
        match self {
            Self::Bytes(name, _) => printable(name),
            Self::Code(_) => "shared level".into(),
            Self::BuiltIn(name) => (*name).to_owned(),
            Self::File(path) => printable(&path.file_name().unwrap_or_default().to_string_lossy()),
        }
    }
}

/// The names of the built-in levels: the campaign in order, then the classic maps.
pub fn built_in() -> Vec<&'static str> {
    let names = MAPS.files().filter_map(|file| file.path().to_str()?.strip_suffix(".txt"));
    let mut names: Vec<_> =
        names.filter(|name| is_campaign(name) || name.starts_with("classic")).collect();
    names.sort_unstable();
    names
}

/// A level's name without its place in the campaign, which may change.
pub fn unnumbered(name: &str) -> &str {
    match name.split_once('-') {
        Some((number, rest)) if number.parse::<u8>().is_ok() => rest,
        _ => name,
    }
}

/// Whether the built-in level with this name is part of the campaign.
pub fn is_campaign(name: &str) -> bool {
    name.starts_with(|letter: char| letter.is_ascii_digit())
}

/// The map files in [`OWN_FOLDER`] and the folders in it, but for a checkout's built-in levels.
pub fn own_files() -> Vec<PathBuf> {
    let list = |folder: &Path| {
        fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path())
    };
    let in_checkout =
        checkout().is_some_and(|root| env::current_dir().is_ok_and(|here| here == root));
    let is_own_map = |path: &PathBuf| {
        let is =
            |kind: &&str| path.extension().is_some_and(|found| found.eq_ignore_ascii_case(kind));
        let shipped =
            || built_in().iter().any(|name| path.file_stem().is_some_and(|stem| stem == *name));
        ["txt", "csv", "tsv", "map", "tmx", "tmj", "ldtk"].iter().any(is)
            && !(in_checkout && shipped())
    };
    let entries = list(Path::new(OWN_FOLDER))
        .flat_map(|path| list(&path).chain([path.clone()]).collect::<Vec<_>>());
    let mut files: Vec<_> = entries.filter(is_own_map).collect();
    files.sort();
    files
}

//! No file that a command writes may replace one of another kind.

use std::{
    fs::{self, File},
    io::Read,
    path::{Path, PathBuf},
};

use crate::{game::is_screenshot, map::printable};

/// A kind of file that a command writes.
#[derive(Clone, Copy)]
pub enum Output {
    Screenshot,
    Trace,
}

impl Output {
    /// Accepts a path that is free, or holds an earlier file of this kind that is none of `inputs`.
    ///
    /// It goes by what a file holds, so no other name or link for the file gets past it.
    pub fn check(self, path: &Path, inputs: &[PathBuf]) -> Result<(), String> {
        // A pipe or a terminal has nothing to lose, and neither has an empty file.
        let Some(length) =
            fs::metadata(path).ok().filter(|file| file.is_file()).map(|file| file.len())
        else {
            return Ok(());
        };
        let mut start = Vec::new();
        _ = File::open(path).and_then(|file| file.take(64).read_to_end(&mut start));
        let is_input = |input: &PathBuf| {
            fs::metadata(input).is_ok_and(|file| file.len() == length)
                && fs::read(input).ok() == fs::read(path).ok()
        };
        let (name, is_alike) = match self {
            Self::Screenshot => ("screenshot", is_screenshot(&start)),
            Self::Trace => ("trace", start.starts_with(b"frame,id,x,y")),
        };
        let victim = if inputs.iter().any(is_input) {
            "the map".to_owned()
        } else if is_alike || length == 0 {
            return Ok(());
        } else {
            format!("{}, which is not a {name}", printable(&path.to_string_lossy()))
        };
        Err(format!("the {name} would overwrite {victim}: give it another name"))
    }
}

//! Settings and records: one JSON object, in which each feature has keys of its own.

use std::{io, ops::Deref, path::PathBuf};

use bevy::{
    ecs::{component::Mutable, system::SystemParam},
    prelude::*,
};
use serde::{Serialize, de::DeserializeOwned};
use serde_json::{Map, Value};

use super::files;

/// The format that this program writes.
const VERSION: u64 = 1;

/// A resource whose fields are keys of the file. It should have `#[serde(default)]`.
pub trait Section: Resource<Mutability = Mutable> + Default + Serialize + DeserializeOwned {}

impl<T: Resource<Mutability = Mutable> + Default + Serialize + DeserializeOwned> Section for T {}

pub trait StorageApp {
    /// Reads `T` from the file. Read it with `Res<T>`, and change it through [`Stored<T>`].
    fn init_stored<T: Section>(&mut self) -> &mut Self;
}

impl StorageApp for App {
    fn init_stored<T: Section>(&mut self) -> &mut Self {
        let read = self.world_mut().resource_mut::<SavedFile>().read::<T>();
        self.insert_resource(read.map(|(section, _)| section).unwrap_or_default())
    }
}

/// A section, to change.
#[derive(SystemParam)]
pub struct Stored<'w, T: Section> {
    section: ResMut<'w, T>,
    file: ResMut<'w, SavedFile>,
}

impl<T: Section> Stored<'_, T> {
    /// Makes a change, and keeps it. If it cannot be kept, it still holds for this run.
    pub fn update(&mut self, change: impl Fn(&mut T)) -> io::Result<()> {
        change(&mut self.section);
        *self.section = self.file.update(change)?;
        Ok(())
    }
}

impl<T: Section> Deref for Stored<'_, T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.section
    }
}

#[derive(Resource)]
pub struct SavedFile {
    path: PathBuf,
    /// Where a damaged file has been copied to, until the user has been told.
    pub set_aside: Option<PathBuf>,
}

impl SavedFile {
    pub(super) fn at(path: PathBuf) -> Self {
        Self { path, set_aside: None }
    }

    /// Changes the file as it is now, since another copy of the game may have written to it.
    fn update<T: Section>(&mut self, change: impl Fn(&mut T)) -> io::Result<T> {
        let (mut section, mut all) = self.read()?;
        change(&mut section);
        all.extend(keys_of(&section)?);
        self.write(all)?;
        Ok(section)
    }

    /// A section, and the whole file. Any error means that the file must be left as it is.
    fn read<T: Section>(&mut self) -> io::Result<(T, Map<String, Value>)> {
        let Some(bytes) = files::read(&self.path)? else { return Ok(default()) };
        let json: Value = serde_json::from_slice(&bytes).unwrap_or_default();
        if json["version"].as_u64().is_some_and(|version| version > VERSION) {
            return Err(io::Error::other(
                "the saved settings are from a newer Wassa, and are left alone",
            ));
        }
        let mut all = json.as_object().cloned().unwrap_or_default();
        if let (true, Ok(section)) = (json.is_object(), T::deserialize(json)) {
            return Ok((section, all));
        }

        let names = (1..).map(|number| self.path.with_extension(format!("damaged-{number}.json")));
        let copy = { names }.find(|name| !files::exists(name)).expect("there is no last number");
        files::write(&copy, &bytes)?;
        self.set_aside = Some(copy);
        // Other sections may be whole.
        all.extend(keys_of(&T::default())?);
        self.write(all.clone())?;
        Ok((T::default(), all))
    }

    fn write(&self, mut all: Map<String, Value>) -> io::Result<()> {
        all.insert("version".into(), VERSION.into());
        files::write(&self.path, &serde_json::to_vec_pretty(&all)?)
    }
}

fn keys_of(section: &impl Serialize) -> serde_json::Result<Map<String, Value>> {
    serde_json::from_value(serde_json::to_value(section)?)
}

#[cfg(test)]
mod tests {
    use std::fs;

    use serde::Deserialize;

    use super::*;

    #[derive(Resource, Serialize, Deserialize, Default)]
    #[serde(default)]
    struct Sound {
        volume: u8,
    }

    #[test]
    fn damaged_files_are_set_aside_and_newer_ones_left_alone() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("saved.json");
        let mut file = SavedFile::at(path.clone());
        for damaged in ["{\"volume\": ", "{\"volume\": \"loud\", \"other\": 1}"] {
            fs::write(&path, damaged).unwrap();
            file.update(|sound: &mut Sound| sound.volume = 2).unwrap();
            assert_eq!(fs::read_to_string(file.set_aside.take().unwrap()).unwrap(), damaged);
        }
        let (sound, all) = file.read::<Sound>().unwrap();
        assert_eq!((sound.volume, fs::read_dir(folder.path()).unwrap().count()), (2, 3));
        assert_eq!(all["other"], 1);

        fs::write(&path, "{\"version\": 2}").unwrap();
        assert!(file.update(|sound: &mut Sound| sound.volume = 2).is_err());
        assert_eq!(fs::read_to_string(&path).unwrap(), "{\"version\": 2}");
    }
}

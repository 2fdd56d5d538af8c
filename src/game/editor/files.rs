//! Saving, without ever losing work: the user's, or what is on disk.

use std::{
    error::Error,
    fs,
    path::{Path, PathBuf},
};

use bevy::prelude::*;

use crate::{
    game::{
        Stage,
        action::Action,
        reload::{Stamp, Watch},
        ui::{
            menu::{Menu, Page},
            notice::Notice,
        },
    },
    library::OWN_FOLDER,
    map::printable,
    sim::Level,
};

type Then = Option<Box<Action>>;

/// Where a typed name saves. A bare name goes where the level list looks.
pub fn path_for(typed: &str, stage: &Stage) -> PathBuf {
    let from_name = || {
        let name = stage.name().to_lowercase();
        let words =
            name.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty());
        ["my"].into_iter().chain(words.take(4)).collect::<Vec<_>>().join("-")
    };
    let mut path =
        PathBuf::from(if typed.trim().is_empty() { from_name() } else { typed.trim().to_owned() });
    if !path
        .extension()
        .is_some_and(|kind| kind.eq_ignore_ascii_case("txt") || kind.eq_ignore_ascii_case("csv"))
    {
        path.as_mut_os_string().push(".txt");
    }
    match path.strip_prefix("~").ok().zip(dirs::home_dir()) {
        Some((rest, home)) => home.join(rest),
        None if path.iter().count() == 1 => Path::new(OWN_FOLDER).join(path),
        None => path,
    }
}

/// Saves to the map's own file, or asks for a name if it has none.
pub fn save(world: &mut World, then: Then) -> Result<(), Box<dyn Error>> {
    match world.resource::<Stage>().own_file() {
        Some(path) => save_as(world, path.to_owned(), false, then),
        None => Action::Show(Page::SaveAs(then)).perform(world),
    }
}

pub fn save_as(
    world: &mut World,
    path: PathBuf,
    overwrite: bool,
    then: Then,
) -> Result<(), Box<dyn Error>> {
    let (stage, name) = (world.resource::<Stage>(), printable(&path.to_string_lossy()));
    let is_own = stage.own_file() == Some(&path);
    let is_known = is_own && Stamp::of_all(&stage.loaded.files) == stage.stamps;
    if path.exists() && !is_known && !overwrite {
        let why =
            format!("{name} {}.", if is_own { "has changed on disk" } else { "already exists" });
        return Action::Show(Page::Overwrite { why, path, then }).perform(world);
    }

    let map = world.resource::<Level>().map().clone();
    fs::create_dir_all(path.with_file_name(""))
        .and_then(|()| map.save(&path))
        .map_err(|error| format!("{name} could not be saved: {error}\nYour work is still here."))?;
    let stage = Stage::of_text(map, Some(path));
    world.resource_mut::<Watch>().accept(&stage.stamps);
    world.insert_resource(stage);
    world.resource_mut::<Notice>().tell(&format!("Saved {name}"));
    world.resource_mut::<Menu>().close_questions();
    then.map_or(Ok(()), |action| action.perform(world))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_typed_name_saves_where_a_person_would_look() {
        let path = |typed| path_for(typed, &Stage::blank(None));
        assert_eq!(path(""), Path::new("maps/my-new-map.txt"));
        assert_eq!(path(" level 1.5 "), Path::new("maps/level 1.5.txt"));
        assert_eq!(path("old/town.tmx"), Path::new("old/town.tmx.txt"));
        assert_eq!(path("~/Mine.TXT"), dirs::home_dir().unwrap().join("Mine.TXT"));
    }
}

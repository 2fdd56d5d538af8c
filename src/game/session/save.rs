//! Saving, without ever losing work: the user's, or what is on disk.

use std::path::{Path, PathBuf};

use bevy::prelude::*;

use super::{Edits, OpenMap, reload::MapWatch};
use crate::{
    game::{
        Mode, Slot,
        input::{InputApp, IntoTask, Shortcut, Task, perform},
        storage::{FileStamp, Folders, files, page::IN_BROWSER},
        ui::{
            self, Menu, Notice, Page, UiApp, Widget, button, card, centred, field, gap, palette,
            shorten, small, text,
        },
    },
    map::printable,
};

/// The pages that ask about a save.
const UNSAVED: &str = "unsaved";
const SAVE_AS: &str = "save as";
const OVERWRITE: &str = "overwrite";

/// What to do once the map is saved.
type Then = Option<Task>;

pub(super) fn plugin(app: &mut App) {
    let shortcut =
        |name, help, keys| Shortcut::new(name, help).keys(keys).in_modes(&[Mode::Edit, Mode::Lab]);
    app.init_resource::<FileName>()
        .add_action(shortcut("save", "Save", "Ctrl+s"), saving(None))
        .add_action(shortcut("save as", "Save as", "Ctrl+Shift+s"), asking_for_name(None))
        .add_entries(Slot::Pause, 20, |mode: Res<State<Mode>>, edits: Res<Edits>| {
            let entries = [button("Save", perform("save")), button("Save as…", perform("save as"))];
            if **mode == Mode::Edit || edits.unsaved { entries.into() } else { Vec::new() }
        });
}

/// What has been typed on the page that asks for a name.
#[derive(Resource, Default)]
struct FileName(String);

/// A task that does something which drops the open map, but first asks about any unsaved work.
pub fn unless_unsaved<M>(task: impl IntoTask<M>) -> Task {
    let task = task.into_task();
    Task::new(move |mut commands: Commands, edits: Res<Edits>, mut menu: ResMut<Menu>| {
        if !edits.unsaved {
            return commands.queue(task.clone());
        }
        let lines = [
            centred([text("This map has changes that are not saved.", palette::CREAM)]),
            gap(6.0),
            button("Save", saving(Some(task.clone()))),
            button("Throw it away", task.clone()),
            button("Cancel", ui::back),
        ];
        menu.open(Page::new(UNSAVED, move || card("Unsaved work", palette::GOLD, lines.clone())));
    })
}

/// Saves to the map's own file, or asks for a name if it has none.
fn saving(then: Then) -> Task {
    Task::new(move |mut commands: Commands, open: Res<OpenMap>| {
        commands.queue(match open.own_file() {
            Some(path) => saving_as(path.to_owned(), false, then.clone()),
            None => asking_for_name(then.clone()),
        });
    })
}

fn asking_for_name(then: Then) -> Task {
    let page = move |name: Res<FileName>, open: Res<OpenMap>, folders: Res<Folders>| -> Widget {
        let path = path_for(&name.0, &open, &folders.levels());
        let place = match path.parent().filter(|_| !IN_BROWSER) {
            Some(folder) => format!("in {}", shorten(&printable(&folder.to_string_lossy()), 70)),
            None => "It is kept in this browser.".into(),
        };
        let label = format!("Save as {}", shorten(&name_of(&path), 40));
        let save = saving_as(path, false, then.clone());
        let typing = |In(typed), mut name: ResMut<FileName>| name.0 = typed;
        let lines = [
            centred([field("File name", &name.0, typing).on_submit(save.clone())]),
            centred([small(place, palette::DIM)]),
            gap(6.0),
            button(label, save),
            button("Cancel", ui::back),
        ];
        card("File name", palette::CREAM, lines)
    };
    Task::new(move |open: Res<OpenMap>, mut name: ResMut<FileName>, mut menu: ResMut<Menu>| {
        name.0 = open.file_name().trim_end_matches(".txt").to_owned();
        menu.open(Page::new(SAVE_AS, page.clone()));
    })
}

fn saving_as(path: PathBuf, overwrite: bool, then: Then) -> Task {
    Task::new(move |world: &mut World| -> Result {
        let (open, name) = (world.resource::<OpenMap>(), name_of(&path));
        let is_own = open.own_file() == Some(&path);
        let is_known = is_own && FileStamp::of_all(&open.loaded.files) == open.stamps;
        if files::exists(&path) && !is_known && !overwrite {
            let why = if is_own { "has been changed elsewhere" } else { "already exists" };
            let lines = [
                centred([text(shorten(&format!("{name} {why}."), 200), palette::CREAM)]),
                gap(6.0),
                button("Cancel", ui::back),
                button("Save under another name", asking_for_name(then.clone())),
                button("Overwrite it", saving_as(path.clone(), true, then.clone())),
            ];
            let page = move || card("Overwrite?", palette::CORAL, lines.clone());
            world.resource_mut::<Menu>().open(Page::new(OVERWRITE, page));
            return Ok(());
        }

        let map = super::settle(world).clone();
        files::save_map(&map, &path).map_err(|error| {
            format!("{name} could not be saved: {error}\nYour work is still here.")
        })?;
        let open = OpenMap::of_text(map, Some(path.clone()));
        world.resource_mut::<MapWatch>().accept(&open.stamps);
        world.insert_resource(open);
        world.resource_mut::<Edits>().unsaved = false;
        world.resource_mut::<Notice>().tell(&format!("Saved {name}"));
        for page in [UNSAVED, SAVE_AS, OVERWRITE] {
            world.resource_mut::<Menu>().close(page);
        }
        then.iter().for_each(|task| task.run(world));
        Ok(())
    })
}

fn name_of(path: &Path) -> String {
    printable(&path.file_name().unwrap_or_default().to_string_lossy())
}

/// Where a typed name saves. A bare name goes with the user's other levels.
fn path_for(typed: &str, open: &OpenMap, levels: &Path) -> PathBuf {
    let mut path = PathBuf::from(match typed.trim() {
        "" => open.file_name(),
        name if IN_BROWSER => name.replace(['/', '\\'], "-"),
        name => name.to_owned(),
    });
    if !path
        .extension()
        .is_some_and(|kind| kind.eq_ignore_ascii_case("txt") || kind.eq_ignore_ascii_case("csv"))
    {
        path.as_mut_os_string().push(".txt");
    }
    match path.strip_prefix("~").ok().zip(dirs::home_dir()) {
        Some((rest, home)) => home.join(rest),
        None if path.iter().count() == 1 => levels.join(path),
        None => path,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_typed_name_saves_where_a_person_would_look() {
        let path = |typed| path_for(typed, &OpenMap::blank(None), Path::new("levels"));
        assert_eq!(path(""), Path::new("levels/new-level.txt"));
        assert_eq!(path(" level 1.5 "), Path::new("levels/level 1.5.txt"));
        assert_eq!(path("old/town.tmx"), Path::new("old/town.tmx.txt"));
        assert_eq!(path("~/Mine.TXT"), dirs::home_dir().unwrap().join("Mine.TXT"));
    }
}

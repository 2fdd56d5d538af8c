//! The user's own levels, with pictures: those in their folder, and those in `./maps`.

use std::path::{Path, PathBuf};

use bevy::prelude::*;

use super::shortcut;
use crate::{
    game::{
        Mode, Slot,
        assets::{Sheets, texture},
        input::{InputApp, perform},
        session::{self, OpenMap},
        storage::{Folders, files, page::IN_BROWSER},
        ui::{
            self, Menu, Page, Picture, UiApp, Widget, back_button, button, button_with, card,
            centred, column, gap, palette, picture, row, scrolling, shorten, small, text, wrapped,
        },
        view::thumbnail,
    },
    library::{self, Source},
};

const PAGE: &str = "my levels";
/// The room for a level's picture, in pixels.
const PICTURE: Vec2 = Vec2::new(200.0, 110.0);

pub(super) fn plugin(app: &mut App) {
    app.add_action(shortcut("my levels", "Open", "Ctrl+o"), open).add_entries(
        Slot::Title,
        42,
        || vec![button("My levels", perform("my levels"))],
    );
}

/// What is known of a file once it has been read.
struct Card {
    name: Option<String>,
    /// With its size on the page. `None` if the file is not a map.
    picture: Option<(Handle<Image>, Vec2)>,
}

fn open(folders: Res<Folders>, mode: Res<State<Mode>>, mut menu: ResMut<Menu>) {
    let mut kept = folders.level_files();
    kept.sort_by_cached_key(|path| {
        (std::cmp::Reverse(files::stamp(path).map(|(time, _)| time)), path.clone())
    });
    let paths = Vec::from_iter(kept.iter().cloned().chain(library::own_files()));
    let mode = if matches!(**mode, Mode::Edit | Mode::Lab) { **mode } else { Mode::Play };

    let page = move |sheets: Res<Sheets>,
                     mut images: ResMut<Assets<Image>>,
                     mut cards: Local<Vec<Card>>| {
        // One a frame, so that a long list opens at once.
        if let Some(path) = paths.get(cards.len()) {
            let open = OpenMap::load_or_guess(Source::File(path.clone()), default());
            let map = open.ok().map(|open| open.loaded.map);
            let picture = map.as_ref().map(|map| thumbnail(&sheets, map, PICTURE));
            let picture = picture.map(|(pixels, size)| (images.add(texture(pixels)), size));
            cards.push(Card { name: map.and_then(|map| map.header.name), picture });
        }
        let entry = |(number, path): (usize, &PathBuf)| {
            entry(path, cards.get(number), mode, number < kept.len())
        };
        let list = match paths.is_empty() {
            true => {
                centred([text("Levels that you save in the editor are listed here.", palette::DIM)])
            }
            false => wrapped(paths.iter().enumerate().map(entry)),
        };
        let pick = IN_BROWSER.then(|| button("Open a file", perform("open a file")));
        let others = [
            button("Built-in levels", perform("levels")),
            button("Paste level", perform("paste level")),
        ];
        let buttons = centred([back_button()].into_iter().chain(others).chain(pick));
        card("My levels", palette::CREAM, [scrolling([list]), gap(8.0), buttons]).width(696.0)
    };
    menu.open(Page::new(PAGE, page));
}

fn entry(path: &Path, card: Option<&Card>, mode: Mode, is_kept: bool) -> Widget {
    let source = Source::File(path.to_owned());
    let name = card.and_then(|card| card.name.clone()).unwrap_or_else(|| source.name());
    let image = match card.map(|card| &card.picture) {
        Some(Some((image, size))) => {
            picture(Picture::Image(image.clone()), Color::WHITE).size(size.x, size.y)
        }
        Some(None) => text("Cannot be read", palette::CORAL),
        None => gap(0.0),
    };
    let face = column([
        centred([image]).size(PICTURE.x, PICTURE.y),
        text(shorten(&name, 20), palette::CREAM),
    ]);
    let opener =
        button_with(name.clone(), [face], session::opening(source.clone(), mode)).padding(5.0, 4.0);
    let label =
        if is_kept { source.name() } else { crate::map::printable(&path.to_string_lossy()) };
    let delete = is_kept.then(|| {
        let path = path.to_owned();
        let ask = ui::show("delete", {
            let name = name.clone();
            move || confirmation(&name, path.clone())
        });
        button_with(format!("Delete {name}"), [small("delete", palette::DIM)], ask)
            .padding(2.0, 0.0)
    });
    let label = small(shorten(&label, if is_kept { 17 } else { 25 }), palette::DIM);
    column([opener, row([label, ui::spring()].into_iter().chain(delete)).padding(7.0, 0.0)])
}

fn confirmation(name: &str, path: PathBuf) -> Widget {
    let delete = move |mut commands: Commands, mut menu: ResMut<Menu>| -> Result {
        menu.close("delete");
        commands.queue(perform("my levels"));
        Ok(files::remove(&path)?)
    };
    let question =
        centred([text(format!("{} will be gone for good.", shorten(name, 40)), palette::CREAM)]);
    card(
        "Delete?",
        palette::CORAL,
        [question, gap(6.0), button("Keep it", ui::back), button("Delete it", delete)],
    )
}

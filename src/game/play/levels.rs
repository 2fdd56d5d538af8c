//! The level list.

use bevy::prelude::*;

use super::{Records, records::record_name, result::stars};
use crate::{
    game::{
        Mode,
        input::{InputApp, Shortcut},
        session,
        ui::{
            Menu, Page, back_button, button_with, card, clock_face, gap, palette, scrolling,
            shorten, spring, text,
        },
    },
    library::{self, Source},
    map::ReadOptions,
};

pub(super) fn plugin(app: &mut App) {
    app.add_action(Shortcut::new("levels", ""), open);
}

/// Lists the levels as they stand on disk, and starts on the first that has not been won.
fn open(mode: Res<State<Mode>>, records: Res<Records>, mut menu: ResMut<Menu>) {
    let mode = if matches!(**mode, Mode::Edit | Mode::Lab) { **mode } else { Mode::Play };
    let built_in = library::built_in().into_iter().map(|file| {
        let source = Source::BuiltIn(file);
        let loaded = source.load(&ReadOptions::default()).ok();
        let number = file.split_once('-').filter(|_| library::is_campaign(file));
        match number.zip(loaded.and_then(|loaded| loaded.map.header.name)) {
            Some(((number, _), name)) => (format!("{number}  {name}"), source),
            None => (file.replace("classic-", "Classic "), source),
        }
    });
    let own = library::own_files().into_iter().map(Source::File);
    let line = |(name, source): (String, Source)| {
        let record = records.records.get(&record_name(&source));
        let time = record.map_or(String::new(), |record| clock_face(record.seconds));
        let parts = [
            text(shorten(&name, 34), palette::CREAM),
            spring(),
            gap(20.0),
            text(time, palette::DIM),
            stars(record.map_or(0, |record| record.hearts), 16.0),
        ];
        button_with(name, parts, session::opening(source, mode)).preferred(record.is_none())
    };
    let list = scrolling(built_in.chain(own.map(|source| (source.name(), source))).map(line));
    let page = card("Levels", palette::CREAM, [list, back_button()]);
    menu.open(Page::new("levels", move || page.clone()));
}

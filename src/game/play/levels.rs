//! The level list: a card with a picture and the record for each level, world by world.

use bevy::prelude::*;

use super::{
    Record, Records,
    records::RecordKey,
    result::{medals, stars},
};
use crate::{
    game::{
        Mode,
        assets::{Sheets, texture},
        input::{InputApp, Shortcut},
        session::{self, OpenMap},
        storage::Folders,
        ui::{
            Menu, Page, Picture, Widget, back_button, button_with, card, centred, clock_face,
            column, palette, picture, row, scrolling, shorten, small, spring, text, wrapped,
        },
        view::thumbnail,
    },
    library::{self, Source},
    map::{Header, ReadOptions, Theme},
};

/// The room for a card's picture, in pixels.
const PICTURE: Vec2 = Vec2::new(160.0, 78.0);
/// The width of the page where there is room: enough for seven cards.
const WIDTH: f32 = 1270.0;

pub(super) fn plugin(app: &mut App) {
    app.add_action(Shortcut::new("levels", ""), open);
}

struct Card {
    source: Source,
    /// `None` until the map has been read, and then if it could not be.
    details: Option<Details>,
    is_read: bool,
}

struct Details {
    header: Header,
    best: Option<Record>,
    earlier: Option<Record>,
    picture: Handle<Image>,
    size: Vec2,
}

/// Lists the levels as they stand on disk.
fn open(mode: Res<State<Mode>>, folders: Res<Folders>, mut menu: ResMut<Menu>) {
    let mode = if matches!(**mode, Mode::Edit | Mode::Lab) { **mode } else { Mode::Play };
    let mut kept = folders.level_files();
    kept.sort();
    let own = kept.into_iter().chain(library::own_files());
    let sources =
        (library::built_in().into_iter().map(Source::BuiltIn)).chain(own.map(Source::File));
    let mut cards =
        Vec::from_iter(sources.map(|source| Card { source, details: None, is_read: false }));

    let describe =
        move |records: Res<Records>, sheets: Res<Sheets>, mut images: ResMut<Assets<Image>>| {
            // A file may be vast, so no more than one is read in a frame.
            for card in cards.iter_mut().filter(|card| !card.is_read) {
                card.read(&records, &sheets, &mut images);
                if let Source::File(_) = card.source {
                    break;
                }
            }
            page(&cards, mode)
        };
    menu.open(Page::new("levels", describe));
}

fn page(cards: &[Card], mode: Mode) -> Widget {
    let worlds = cards.chunk_by(|a, b| a.section() == b.section()).flat_map(|cards| {
        let title = text(cards[0].section(), palette::TEAL);
        [row([title]).padding(8.0, 2.0), wrapped(cards.iter().map(|card| card.widget(mode)))]
    });
    card("", palette::CREAM, [scrolling(worlds), back_button()])
        .padding(8.0, 8.0)
        .style(|node| node.width = px(WIDTH))
        .style(|node| node.max_width = percent(99))
}

impl Card {
    fn read(&mut self, records: &Records, sheets: &Sheets, images: &mut Assets<Image>) {
        self.is_read = true;
        let Ok(open) = OpenMap::load_or_guess(self.source.clone(), ReadOptions::default()) else {
            return;
        };
        let map = open.map();
        let (pixels, size) = thumbnail(sheets, map, PICTURE);
        let key = RecordKey::of(&self.source, map);
        self.details = Some(Details {
            header: map.header.clone(),
            best: records.best(&key),
            earlier: records.earlier(&key),
            picture: images.add(texture(pixels)),
            size,
        });
    }

    fn section(&self) -> &'static str {
        match (&self.source, &self.details) {
            (Source::BuiltIn(name), Some(details)) if library::is_campaign(name) => {
                match details.header.theme {
                    Theme::Garden => "The garden: lead them into traps",
                    Theme::Dungeon => "The keep: make them useful",
                    Theme::Cavern => "The caverns: burn your bridges",
                    Theme::Hive => "The hive: turn the chase round",
                }
            }
            (Source::BuiltIn(_), _) => "Classic mazes",
            _ => "Your levels",
        }
    }

    fn widget(&self, mode: Mode) -> Widget {
        let file = self.source.name();
        let title = self.details.as_ref().and_then(|details| details.header.name.clone());
        let name = match (file.split_once('-'), title) {
            (Some((number, _)), Some(title)) if matches!(self.source, Source::BuiltIn(name) if library::is_campaign(name)) =>
            {
                format!("{number}  {title}")
            }
            (_, title) => title.unwrap_or(file),
        };
        let best = self.details.as_ref().and_then(|details| details.best);
        let (look, standing) = match &self.details {
            Some(Details { header, earlier, picture: image, size, .. }) => {
                let standing = match (best, earlier) {
                    (None, Some(earlier)) => {
                        vec![
                            stars(earlier.hearts, 16.0),
                            spring(),
                            small(format!("earlier {}", clock_face(earlier.seconds)), palette::DIM),
                        ]
                    }
                    _ => {
                        let time = best.map_or(String::new(), |best| clock_face(best.seconds));
                        vec![
                            stars(best.map_or(0, |best| best.hearts), 16.0),
                            medals(best, header, 16.0),
                            spring(),
                            small(time, palette::CREAM),
                        ]
                    }
                };
                (
                    picture(Picture::Image(image.clone()), Color::WHITE).size(size.x, size.y),
                    standing,
                )
            }
            None => (text(if self.is_read { "?" } else { "" }, palette::DIM), Vec::new()),
        };
        let label = shorten(&name.trim_start_matches('0').replace("  ", " "), 19);
        let lines = [
            centred([look]).size(PICTURE.x, PICTURE.y),
            column([text(label, palette::CREAM)])
                .size(PICTURE.x, 26.0)
                .style(|node| node.overflow = Overflow::clip()),
            row(standing).spacing(2.0).size(PICTURE.x, 18.0),
        ];
        // The list opens on the first level that has not been won.
        button_with(
            name,
            [column(lines).size(PICTURE.x, PICTURE.y + 44.0)],
            session::opening(self.source.clone(), mode),
        )
        .padding(4.0, 4.0)
        .preferred(best.is_none())
    }
}

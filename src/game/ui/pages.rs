//! What each page of the menu says and offers.

use bevy::{ecs::system::SystemParam, prelude::*};

use super::{
    clock_face, help,
    menu::{OpenPage, Page},
    palette,
    panel::{Bit, Row, Type},
    result::{record_name, stars},
    shorten,
};
use crate::{
    game::{
        Mode, Stage,
        action::Action,
        editor,
        store::{FULL_VOLUME, Record, Setting, Store},
    },
    library::{self, Source},
    map::ReadOptions,
    sim::Level,
};

/// What the pages read.
#[derive(SystemParam)]
pub struct Context<'w> {
    pub store: Res<'w, Store>,
    pub stage: Res<'w, Stage>,
    pub level: Res<'w, Level>,
    pub mode: Res<'w, State<Mode>>,
}

/// A page, laid out.
#[derive(Default)]
pub struct Sheet {
    pub heading: Vec<Row>,
    pub items: Vec<Item>,
    pub footer: String,
    pub takes_text: bool,
}

impl Sheet {
    pub fn new(title: &str, colour: Color, items: Vec<Item>) -> Self {
        Self {
            heading: vec![Row::centred([Bit::Text(title.into(), Type::Heading, colour)])],
            items,
            ..default()
        }
    }

    pub fn saying(mut self, bits: impl IntoIterator<Item = Bit>) -> Self {
        self.heading.push(Row::centred(bits));
        self
    }

    fn noting(self, footer: &str) -> Self {
        Self { footer: footer.into(), ..self }
    }
}

pub struct Item {
    pub label: String,
    /// Shown at the right.
    pub value: Vec<Bit>,
    pub action: Action,
    /// What Left and Right do.
    pub sideways: Option<[Action; 2]>,
}

pub fn item(label: impl Into<String>, action: Action) -> Item {
    Item { label: label.into(), value: Vec::new(), action, sideways: None }
}

/// A line of the level list.
#[derive(Clone, Debug, PartialEq)]
pub struct Entry {
    name: String,
    source: Source,
    record: Option<Record>,
}

/// The level list as it stands on disk. Its levels open in `mode`.
pub fn level_list(store: &Store, mode: Mode) -> Page {
    let built_in = library::built_in().into_iter().map(|file| {
        let source = Source::BuiltIn(file);
        let name =
            source.load(&ReadOptions::default()).ok().and_then(|loaded| loaded.map.header.name);
        let number =
            file.split_once('-').filter(|_| library::is_campaign(file)).map(|(number, _)| number);
        (
            number.zip(name).map_or(file.replace("classic-", "Classic "), |(number, name)| {
                format!("{number}  {name}")
            }),
            source,
        )
    });
    let own =
        library::own_files().into_iter().map(Source::File).map(|source| (source.name(), source));
    let entry = |(name, source): (String, _)| Entry {
        name: shorten(&name, 34),
        record: store.records.get(&record_name(&source)).copied(),
        source,
    };
    Page::Levels(built_in.chain(own).map(entry).collect(), mode)
}

impl Page {
    /// The level list opens on the first level that has not been won.
    pub fn first_choice(&self) -> usize {
        match self {
            Self::Levels(entries, _) => {
                entries.iter().position(|entry| entry.record.is_none()).unwrap_or(0)
            }
            _ => 0,
        }
    }
}

impl OpenPage {
    pub fn sheet(&self, context: &Context) -> Sheet {
        let cancel = || item("Cancel", Action::Back);
        match &self.page {
            Page::Title => title(),
            Page::Levels(entries, mode) => levels(entries, *mode),
            Page::Settings => settings(&context.store),
            Page::Help => help::sheet(),
            Page::Pause => pause(context),
            Page::Result(summary) => summary.sheet(context),
            Page::Unsaved(then) => {
                let items = vec![
                    item("Save", Action::Save(Some(then.clone()))),
                    item("Throw it away", Action::Discarding(then.clone())),
                    cancel(),
                ];
                Sheet::new("Unsaved work", palette::GOLD, items)
                    .saying([Bit::text("This map has changes that are not saved.", palette::CREAM)])
            }
            Page::Overwrite { why, path, then } => {
                let overwrite =
                    Action::SaveAs { path: path.clone(), overwrite: true, then: then.clone() };
                let items = vec![
                    cancel(),
                    item("Save under another name", Action::Show(Page::SaveAs(then.clone()))),
                    item("Overwrite it", overwrite),
                ];
                Sheet::new("Overwrite?", palette::CORAL, items)
                    .saying([Bit::text(shorten(why, 200), palette::CREAM)])
            }
            Page::SaveAs(then) => {
                let path = editor::path_for(&self.typed, &context.stage);
                let label = format!("Save as {}", shorten(&path.to_string_lossy(), 60));
                self.prompt(
                    "File name",
                    item(label, Action::SaveAs { path, overwrite: false, then: then.clone() }),
                )
            }
            Page::Resize => {
                let map = context.level.map();
                let mut numbers = self
                    .typed
                    .split(|letter: char| !letter.is_ascii_digit())
                    .filter(|number| !number.is_empty());
                let mut side =
                    |or| numbers.next().map_or(or, |number| number.parse().unwrap_or(u32::MAX));
                let (width, height) = (side(map.width()), side(map.height()));
                self.prompt(
                    "Width × height",
                    item(
                        format!(
                            "{} to {width} × {height}",
                            if width < map.width() || height < map.height() {
                                "Crop"
                            } else {
                                "Resize"
                            }
                        ),
                        Action::Resize(width, height),
                    ),
                )
            }
        }
    }

    fn prompt(&self, title: &str, accept: Item) -> Sheet {
        let typed = Bit::text(format!("{}_", shorten(&self.typed, 60)), palette::TEAL);
        Sheet {
            takes_text: true,
            ..Sheet::new(title, palette::CREAM, vec![accept])
                .saying([typed])
                .noting("Type, then Enter. Esc cancels.")
        }
    }
}

fn title() -> Sheet {
    let mut items = vec![
        item("Play", Action::ListLevels(Mode::Play)),
        item("Swarm", Action::OpenUsual(Mode::Swarm)),
        item("Lab", Action::OpenUsual(Mode::Lab)),
        item("Editor", Action::OpenUsual(Mode::Edit)),
        item("Settings", Action::Show(Page::Settings)),
        item("Help", Action::Show(Page::Help)),
    ];
    items.extend(cfg!(not(target_arch = "wasm32")).then(|| item("Quit", Action::Quit)));
    Sheet { heading: vec![Row::centred([Bit::Logo])], items, ..default() }
        .saying([Bit::text("They know the shortest way.", palette::TEAL)])
        .noting("↑ ↓ and Enter")
}

fn levels(entries: &[Entry], mode: Mode) -> Sheet {
    let line = |entry: &Entry| {
        let time = entry.record.map_or(String::new(), |record| clock_face(record.seconds));
        let value = [Bit::Gap(20.0), Bit::text(time, palette::DIM)]
            .into_iter()
            .chain(stars(entry.record.map_or(0, |record| record.hearts), 16.0));
        Item {
            value: value.collect(),
            ..item(&entry.name, Action::Open(entry.source.clone(), mode))
        }
    };
    Sheet::new("Levels", palette::CREAM, entries.iter().map(line).collect())
        .noting("Your own files in ./maps are listed too.")
}

fn settings(store: &Store) -> Sheet {
    let switch = |label, on: bool, setting: fn(bool) -> Setting| {
        let flip = Action::Adjust(setting(!on));
        let value =
            vec![if on { Bit::text("on", palette::TEAL) } else { Bit::text("off", palette::DIM) }];
        Item { value, sideways: Some([flip.clone(), flip.clone()]), ..item(label, flip) }
    };
    let (volume, set_volume) =
        (store.volume.min(FULL_VOLUME), |volume| Action::Adjust(Setting::Volume(volume)));
    let items = vec![
        Item {
            value: vec![Bit::bar(100.0, f32::from(volume) / f32::from(FULL_VOLUME), palette::TEAL)],
            sideways: Some([volume.saturating_sub(1), FULL_VOLUME.min(volume + 1)].map(set_volume)),
            ..item("Volume", set_volume((volume + 1) % (FULL_VOLUME + 1)))
        },
        switch("Full screen", store.full_screen, Setting::FullScreen),
        switch("Screen shake", store.screen_shake, Setting::ScreenShake),
        item("Back", Action::Back),
    ];
    let silent = cfg!(all(target_os = "linux", not(feature = "sound")));
    Sheet::new("Settings", palette::CREAM, items).noting(if silent {
        "For sound, build with --features sound"
    } else {
        "← → to change"
    })
}

fn pause(context: &Context) -> Sheet {
    let mode = **context.mode;
    let mut items = vec![item("Resume", Action::Back), item("Restart", Action::Retry)];
    if mode == Mode::Edit || context.level.map() != context.stage.map() {
        items.extend([
            item("Save", Action::Save(None)),
            item("Save as…", Action::Show(Page::SaveAs(None))),
        ]);
    }
    let others = [
        (Mode::Play, "Play this map"),
        (Mode::Edit, "Edit this map"),
        (Mode::Lab, "Take it to the lab"),
    ];
    items.extend(
        others
            .into_iter()
            .filter(|&(other, _)| other != mode)
            .map(|(other, label)| item(label, Action::Switch(other))),
    );
    items.extend([
        item("Levels", Action::ListLevels(if mode == Mode::Swarm { Mode::Play } else { mode })),
        item("Settings", Action::Show(Page::Settings)),
        item("Help", Action::Show(Page::Help)),
        item("Title screen", Action::OpenUsual(Mode::Title)),
    ]);
    Sheet::new("Paused", palette::CREAM, items)
}

//! The end of a round: keeping the record, and the page that follows.

use bevy::prelude::*;

use super::{
    clock_face,
    menu::{Menu, Page},
    notice::Notice,
    pages::{Context, Sheet, item},
    palette,
    panel::Bit,
};
use crate::{
    game::{
        Mode, Phase, Stage,
        action::Action,
        assets::Cell,
        stage::Session,
        store::{Record, Store},
    },
    library::{self, Source},
    sim::{Exit, Outcome, Player, Round},
};

/// Seconds in which to see what happened, before the page covers it.
const DELAY: f32 = 0.7;

pub fn plugin(app: &mut App) {
    app.add_systems(Update, conclude.before(Phase::Interface));
}

/// How a round went.
#[derive(Clone, Debug, PartialEq)]
pub struct Summary {
    /// `None` for a loss on a map that could have been won.
    result: Option<Record>,
    /// The record before this round.
    best: Option<Record>,
    is_new_best: bool,
    seed: u64,
}

/// What a level's record is kept under.
pub fn record_name(source: &Source) -> String {
    match source {
        Source::BuiltIn(name) => (*name).to_owned(),
        Source::File(path) => {
            std::path::absolute(path).as_ref().unwrap_or(path).to_string_lossy().into_owned()
        }
    }
}

/// One star for each heart.
pub fn stars(hearts: u8, size: f32) -> impl Iterator<Item = Bit> {
    (0..Player::HEARTS).map(move |star| {
        Bit::Icon(if star < hearts { Cell::STAR } else { Cell::STAR_LOST }, size, Color::WHITE)
    })
}

fn conclude(
    (time, round, mode): (Res<Time<Real>>, Res<Round>, Res<State<Mode>>),
    (stage, session): (Res<Stage>, Res<Session>),
    (mut store, mut menu, mut notice): (ResMut<Store>, ResMut<Menu>, ResMut<Notice>),
    player: Single<&Player>,
    exits: Query<&Exit>,
    mut ended: Local<Option<(Summary, f32)>>,
) {
    let Some(outcome) = round.outcome else { return *ended = None };
    let (summary, at) = ended.get_or_insert_with(|| {
        let counts = outcome == Outcome::Escaped || exits.is_empty();
        let result = counts.then_some(Record { seconds: round.seconds, hearts: player.hearts });
        let name = match &stage.source {
            Some(source) if **mode == Mode::Play => Some(record_name(source)),
            None if **mode == Mode::Swarm => Some("swarm".to_owned()),
            _ => None,
        };
        let best = name.as_ref().and_then(|name| store.records.get(name).copied());
        let entry = name.zip(result).filter(|_| session.fair);
        let is_new_best =
            entry.as_ref().is_some_and(|(_, new)| best.is_none_or(|best| new.beats(best)));
        if let Some(Err(error)) = entry.map(|(name, new)| store.record(&name, new)) {
            notice.complain(&format!("The record could not be kept: {error}"));
        }
        (Summary { result, best, is_new_best, seed: session.seed }, time.elapsed_secs())
    });
    if menu.is_empty() && time.elapsed_secs() > *at + DELAY {
        menu.push(Page::Result(summary.clone()));
    }
}

impl Summary {
    pub fn sheet(&self, context: &Context) -> Sheet {
        let escaped = self.result.filter(|result| result.hearts > 0);
        let mut later = library::built_in().into_iter().filter(|name| library::is_campaign(name));
        let in_campaign = later.any(|name| context.stage.source == Some(Source::BuiltIn(name)));
        let next = later.next().filter(|_| escaped.is_some());

        let mut items = Vec::from_iter(
            next.map(|next| item("Next level", Action::Open(Source::BuiltIn(next), Mode::Play))),
        );
        items.push(item("Try again (R)", Action::Retry));
        items.push(match **context.mode {
            Mode::Swarm => item("Another map", Action::OpenUsual(Mode::Swarm)),
            _ => item("Levels", Action::ListLevels(Mode::Play)),
        });
        items.push(item("Edit this map (Tab)", Action::Switch(Mode::Edit)));
        items.push(item("Title screen", Action::OpenUsual(Mode::Title)));

        let mut sheet = match escaped {
            Some(result) if in_campaign && next.is_none() => {
                Sheet::new("Free at last!", palette::GOLD, items).saying(stars(result.hearts, 48.0))
            }
            Some(result) => {
                Sheet::new("Escaped!", palette::TEAL, items).saying(stars(result.hearts, 48.0))
            }
            None => Sheet::new("Caught!", palette::CORAL, items),
        };
        if let Some(result) = self.result {
            let verb = if escaped.is_some() { "Out in" } else { "You lasted" };
            let remark = match self.best {
                _ if self.is_new_best => Some(Bit::text("New best!", palette::GOLD)),
                best => best.map(|best| {
                    Bit::text(format!("(best {})", clock_face(best.seconds)), palette::DIM)
                }),
            };
            let time = Bit::text(format!("{verb} {}", clock_face(result.seconds)), palette::CREAM);
            sheet = sheet.saying([time].into_iter().chain(remark));
        }
        if **context.mode == Mode::Swarm && context.stage.source.is_none() {
            sheet.footer = format!("Share it: wassa --mode swarm --seed {}", self.seed);
        }
        sheet
    }
}

//! The end of a round: keeping the record, and the page that follows.

use bevy::prelude::*;

use super::{Record, Records, records::record_name};
use crate::{
    game::{
        GameSystems, Mode, Slot,
        assets::Cell,
        input::perform,
        session::{self, OpenMap, RoundStarted, Session},
        storage::{StorageApp, Stored},
        ui::{
            self, Menu, Notice, Page, Widget, button, card, centred, clock_face, gap, icon,
            palette, text,
        },
    },
    library::{self, Source},
    sim::{Exit, Outcome, Player, Round},
};

/// Seconds in which to see what happened, before the page covers it.
const DELAY: f32 = 0.7;

pub(super) fn plugin(app: &mut App) {
    let end =
        (conclude.run_if(not(resource_exists::<Summary>)), show.run_if(resource_exists::<Summary>));
    app.init_stored::<Records>()
        .add_systems(Update, end.chain().in_set(GameSystems::React))
        .add_observer(|_: On<RoundStarted>, mut commands: Commands| {
            commands.remove_resource::<Summary>();
        });
}

/// How the round went, once it is over.
#[derive(Resource)]
struct Summary {
    /// `None` for a loss on a map that could have been won.
    result: Option<Record>,
    /// The record before this round.
    best: Option<Record>,
    is_new_best: bool,
    /// Why the result is not recorded, if it is not.
    uncounted: Option<&'static str>,
    /// When the page is due, in seconds of real time.
    due: f32,
}

/// One star for each heart.
pub fn stars(hearts: u8, size: f32) -> Widget {
    let star = |star| icon(if star < hearts { Cell::STAR } else { Cell::STAR_LOST }, size);
    centred((0..Player::HEARTS).map(star))
}

fn conclude(
    mut commands: Commands,
    (time, round, mode): (Res<Time<Real>>, Res<Round>, Res<State<Mode>>),
    (open, session): (Res<OpenMap>, Res<Session>),
    (mut records, mut notice): (Stored<Records>, ResMut<Notice>),
    player: Single<&Player>,
    exits: Query<&Exit>,
) {
    let Some(outcome) = round.outcome else { return };
    let counts = outcome == Outcome::Escaped || exits.is_empty();
    let result = counts.then_some(Record { seconds: round.seconds, hearts: player.hearts });
    let name = match (&open.source, **mode) {
        (Some(source), Mode::Play) => Ok(record_name(source)),
        (None, Mode::Swarm) => Ok("swarm".to_owned()),
        (Some(_), _) => Err("Swarm keeps records on its own maps only"),
        (None, _) => Err("the map has not been saved"),
    };
    let best = name.as_ref().ok().and_then(|name| records.records.get(name).copied());
    let name = session.uncounted.map_or(name, Err);
    let mut is_new_best = false;
    if let (Ok(name), Some(new)) = (&name, result) {
        is_new_best = best.is_none_or(|best| new.beats(best));
        if let Err(error) = records.update(|records| records.add(name, new)) {
            notice.complain(&format!("The record could not be kept: {error}"));
        }
    }
    let due = time.elapsed_secs() + DELAY;
    commands.insert_resource(Summary { result, best, is_new_best, uncounted: name.err(), due });
}

fn show(time: Res<Time<Real>>, summary: Res<Summary>, mut menu: ResMut<Menu>) {
    if !menu.is_open() && time.elapsed_secs() > summary.due {
        menu.open(Page::new("result", page).without_pausing().on_back(perform("pause")));
    }
}

fn page(
    summary: If<Res<Summary>>,
    (mode, open, session): (Res<State<Mode>>, Res<OpenMap>, Res<Session>),
) -> Widget {
    let escaped = summary.result.filter(|result| result.hearts > 0);
    let mut later = library::built_in().into_iter().filter(|name| library::is_campaign(name));
    let in_campaign = later.any(|name| open.source == Some(Source::BuiltIn(name)));
    let next = later.next().filter(|_| escaped.is_some());

    let mut lines = Vec::from_iter(escaped.map(|result| stars(result.hearts, 48.0)));
    if let Some(result) = summary.result {
        let verb = if escaped.is_some() { "Out in" } else { "You lasted" };
        let remark = match summary.best {
            _ if summary.is_new_best => Some(text("New best!", palette::GOLD)),
            best => {
                best.map(|best| text(format!("(best {})", clock_face(best.seconds)), palette::DIM))
            }
        };
        let time = text(format!("{verb} {}", clock_face(result.seconds)), palette::CREAM);
        lines.push(centred([time].into_iter().chain(remark)));
        let why =
            summary.uncounted.map(|why| text(format!("Not recorded: {why}."), palette::CORAL));
        lines.push(centred(why));
    }
    lines.push(gap(6.0));
    lines.extend(
        next.map(|next| button("Next level", session::opening(Source::BuiltIn(next), Mode::Play))),
    );
    lines.extend([
        button("Try again", perform("retry")),
        match **mode {
            Mode::Swarm => button("Another map", session::opening_usual(Mode::Swarm)),
            _ => button("Levels", perform("levels")),
        },
        ui::entries(Slot::Result),
        button("Title screen", session::opening_usual(Mode::Title)),
    ]);
    if **mode == Mode::Swarm && open.source.is_none() {
        lines.push(centred([text(format!("Seed {}", session.seed), palette::DIM)]));
    }
    match escaped {
        Some(_) if in_campaign && next.is_none() => card("Free at last!", palette::GOLD, lines),
        Some(_) => card("Escaped!", palette::TEAL, lines),
        None => card("Caught!", palette::CORAL, lines),
    }
}

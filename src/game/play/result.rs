//! The end of a round: keeping the record, and the page that follows beside the map.

use bevy::prelude::*;

use super::{Record, Records, ghost::Ghost, records::RecordKey};
use crate::{
    game::{
        Mode, Slot,
        assets::Cell,
        input::perform,
        session::{self, OpenMap, RoundStarted, Session},
        storage::{Folders, StorageApp, Stored},
        ui::{
            self, Inset, Menu, Notice, Page, Widget, button, card, centred, clock_face, gap, icon,
            palette, row, scrolling, spring, text,
        },
    },
    library::{self, Source},
    map::{Aim, Header},
    sim::{Controls, Exit, Level, Outcome, Player, Round, Rules},
};

/// Seconds before the page opens, and the most that it waits for the player to let go of the keys.
const DELAY: f32 = 0.7;
const LONGEST_DELAY: f32 = 1.2;
/// In pixels.
const WIDTH: f32 = 340.0;

pub(super) fn plugin(app: &mut App) {
    app.init_stored::<Records>().add_observer(
        |_: On<RoundStarted>, mut commands: Commands, beside: Query<Entity, With<Beside>>| {
            commands.remove_resource::<Summary>();
            beside.iter().for_each(|beside| commands.entity(beside).despawn());
        },
    );
}

/// How the round went, once it is over.
#[derive(Resource)]
pub(super) struct Summary {
    /// `None` for a loss on a level that is there to be won.
    result: Option<Record>,
    /// The record before this round.
    best: Option<Record>,
    /// Why the result is not recorded, if it is not.
    uncounted: Option<&'static str>,
    /// When the round ended, in seconds of real time.
    ended: f32,
}

/// Makes the camera keep the map clear of the page.
#[derive(Component)]
pub(super) struct Beside;

/// One star for each heart.
pub(super) fn stars(hearts: u8, size: f32) -> Widget {
    let star = |star| icon(if star < hearts { Cell::STAR } else { Cell::STAR_LOST }, size);
    centred((0..Player::HEARTS).map(star)).spacing(0.0)
}

const MEDALS: [Cell; 2] = [Cell::TIME_MEDAL, Cell::SCORE_MEDAL];

/// A place for each medal that the level has.
pub(super) fn medals(record: Option<Record>, header: &Header, size: f32) -> Widget {
    let earned = record.unwrap_or(Record { seconds: 0.0, hearts: 0, score: 0 }).medals(header);
    let medal = |(earned, cell): (Option<bool>, _)| {
        Some(icon(if earned? { cell } else { Cell::NO_MEDAL }, size))
    };
    row(earned.into_iter().zip(MEDALS).filter_map(medal)).spacing(0.0)
}

pub(super) fn conclude(
    mut commands: Commands,
    (time, round, level): (Res<Time<Real>>, Res<Round>, Res<Level>),
    (open, session, ghost, folders): (Res<OpenMap>, Res<Session>, Res<Ghost>, Res<Folders>),
    (mut records, mut notice): (Stored<Records>, ResMut<Notice>),
    player: Single<&Player>,
    exits: Query<&Exit>,
) {
    let Some(outcome) = round.outcome else { return };
    let is_swarm = level.setup().rules == Rules::Swarm;
    let is_endless = exits.is_empty() && level.aim() == Aim::Escape;
    let counts = outcome == Outcome::Escaped || is_endless || is_swarm;
    let result = counts.then_some(Record {
        seconds: round.seconds,
        hearts: player.hearts,
        score: round.score,
    });
    let key = match (&open.source, is_swarm) {
        (Some(source), false) => Ok(RecordKey::of(source, open.map())),
        (None, true) => Ok(RecordKey::swarm()),
        (Some(_), true) => Err("Swarm keeps records on its own maps only"),
        (None, false) => Err("the map has not been saved"),
    };
    let best = key.as_ref().ok().and_then(|key| records.best(key));
    let key = session.uncounted.map_or(key, Err);
    if let (Ok(key), Some(new)) = (&key, result) {
        let mut kept = records.update(|records| records.add(key, new));
        if new.is_win() && !is_swarm && records.best(key).is_some_and(|best| !best.beats(new)) {
            kept = kept.and_then(|()| ghost.keep(&folders, key));
        }
        if let Err(error) = kept {
            notice.complain(&format!("The record could not be kept: {error}"));
        }
    }
    commands.insert_resource(Summary {
        result,
        best,
        uncounted: key.err(),
        ended: time.elapsed_secs(),
    });
}

pub(super) fn show(
    mut commands: Commands,
    (time, summary): (Res<Time<Real>>, Res<Summary>),
    (mut controls, mut menu): (ResMut<Controls>, ResMut<Menu>),
    beside: Query<(), With<Beside>>,
    mut last_key: Local<f32>,
) {
    // A late dash must not press a button, nor a held arrow choose another.
    let now = time.elapsed_secs();
    if std::mem::take(&mut controls.dash) || controls.direction != Vec2::ZERO {
        *last_key = now;
    }
    let due = (*last_key + DELAY / 2.0).clamp(summary.ended + DELAY, summary.ended + LONGEST_DELAY);
    if !menu.is_open() && now > due {
        menu.open(Page::new("result", page).without_pausing().on_back(perform("pause")));
        if beside.is_empty() {
            commands.spawn((Beside, Inset { right: WIDTH, ..default() }));
        }
    }
}

fn page(
    summary: If<Res<Summary>>,
    (mode, open, session): (Res<State<Mode>>, Res<OpenMap>, Res<Session>),
    round: Res<Round>,
) -> Widget {
    let won = summary.result.filter(|result| result.is_win());
    let mut later = library::built_in().into_iter().filter(|name| library::is_campaign(name));
    let in_campaign = later.any(|name| open.source == Some(Source::BuiltIn(name)));
    let next = later.next().filter(|_| won.is_some());
    let is_the_end = won.is_some() && in_campaign && next.is_none();

    let mut lines = Vec::from_iter(won.map(|result| stars(result.hearts, 48.0)));
    if is_the_end {
        let words =
            "The queen is gone, and the hive is still. For the first time, nobody is coming.";
        lines.extend([centred([icon(Cell::CROWN, 64.0)]), text(words, palette::GOLD)]);
    }
    if let Some(result) = summary.result {
        lines.extend(figures(result, &summary, &open.map().header));
        lines.extend(
            summary.uncounted.map(|why| text(format!("Not recorded: {why}."), palette::CORAL)),
        );
    }
    if round.combo.best > 1 {
        lines.push(line("Best combo", round.combo.best.to_string()));
    }
    if **mode == Mode::Swarm && open.source.is_none() {
        lines.push(line("Seed", session.seed.to_string()));
    }
    lines.push(gap(10.0));
    lines.extend(
        next.map(|next| button("Next level", session::opening(Source::BuiltIn(next), Mode::Play))),
    );
    lines.extend(is_the_end.then(|| button("Face the Swarm", perform("swarm"))));
    lines.extend([
        button("Try again", perform("retry")),
        match **mode {
            Mode::Swarm => button("Another arena", perform("swarm")),
            _ => button("Levels", perform("levels")),
        },
        ui::entries(Slot::Result),
        button("Title screen", session::opening_usual(Mode::Title)),
    ]);
    let (title, colour) = match won {
        _ if is_the_end => ("Free at last!", palette::GOLD),
        Some(_) if open.map().exit().is_none() || **mode == Mode::Swarm => {
            ("You did it!", palette::TEAL)
        }
        Some(_) => ("Escaped!", palette::TEAL),
        None => ("Caught!", palette::CORAL),
    };
    card(title, colour, [scrolling(lines)])
        .width(WIDTH)
        .pinned(UiRect { right: px(0), ..UiRect::AUTO })
}

fn line(label: &str, value: String) -> Widget {
    row([text(label, palette::DIM), spring(), text(value, palette::CREAM)])
}

/// The time and the score, each with its distance from the record and from its medal.
fn figures(result: Record, summary: &Summary, header: &Header) -> Vec<Widget> {
    let (best, counts) = (summary.best, summary.uncounted.is_none());
    let remark =
        |is_better: bool, difference: Option<String>| match (is_better && counts, difference) {
            (true, Some(difference)) => text(format!("New best! {difference}"), palette::GOLD),
            (true, None) => text("New best!", palette::GOLD),
            (false, difference) => {
                text(difference.map_or(String::new(), |by| by + " from your best"), palette::DIM)
            }
        };
    let comparable = best.filter(|best| best.is_win() == result.is_win());
    let time = remark(
        best.is_none_or(|best| result.beats(best)),
        comparable.map(|best| format!("{:+.1} s", result.seconds - best.seconds)),
    );
    let score = remark(
        result.score > best.map_or(0, |best| best.score),
        best.map(|best| format!("{:+}", i64::from(result.score) - i64::from(best.score))),
    );
    let [time_medal, score_medal] = result.medals(header);
    let medal = |earned: Option<bool>, cell, target: Option<String>| {
        let (cell, colour) =
            if earned? { (cell, palette::GOLD) } else { (Cell::NO_MEDAL, palette::DIM) };
        Some(row([icon(cell, 32.0), text(target?, colour)]))
    };
    let medals = [
        medal(
            time_medal,
            MEDALS[0],
            header.time.map(|time| format!("by {}", clock_face(time.into()))),
        ),
        medal(score_medal, MEDALS[1], header.score.map(|score| format!("{score}+"))),
    ];
    vec![
        line(if result.is_win() { "Time" } else { "You lasted" }, clock_face(result.seconds)),
        row([spring(), time]),
        line("Score", result.score.to_string()),
        row([spring(), score]),
        centred(medals.into_iter().flatten()).spacing(24.0),
    ]
}

//! A ghost that runs the level as the player did in their quickest win.

use std::{io, path::PathBuf};

use bevy::prelude::*;

use super::records::RecordKey;
use crate::{
    chase::Body,
    game::{
        Mode,
        assets::Cell,
        session::{OpenMap, RoundStarted},
        storage::{Folders, files},
        ui::palette,
        view::{Batch, walking},
    },
    sim::{LONGEST_ROUND, Player, Round, STEP_RATE, SimSystems},
};

/// Places noted in a second.
const RATE: f64 = 10.0;
/// A place is kept to this share of a tile.
const PRECISION: f32 = 16.0;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Ghost>()
        .add_observer(load)
        .add_systems(FixedUpdate, note_place.after(SimSystems::AfterChase));
}

#[derive(Resource, Default)]
pub struct Ghost {
    /// The places of the best run, and of this one so far.
    pub best: Vec<[i32; 2]>,
    current: Vec<[i32; 2]>,
}

fn path(folders: &Folders, key: &RecordKey) -> PathBuf {
    folders.data.join("ghosts").join(key.file_stem() + ".json")
}

impl Ghost {
    /// Makes this run the level's ghost.
    pub(super) fn keep(&self, folders: &Folders, key: &RecordKey) -> io::Result<()> {
        files::write(&path(folders, key), &serde_json::to_vec(&self.current)?)
    }
}

fn load(
    started: On<RoundStarted>,
    open: Res<OpenMap>,
    folders: Res<Folders>,
    mut ghost: ResMut<Ghost>,
) {
    let source = open.source.as_ref().filter(|_| started.0 == Mode::Play);
    let path = source.map(|source| path(&folders, &RecordKey::of(source, open.map())));
    let best = path.and_then(|path| serde_json::from_slice(&files::read(&path).ok()??).ok());
    *ghost = Ghost { best: best.unwrap_or_default(), current: Vec::new() };
}

fn note_place(
    round: If<Res<Round>>,
    player: Single<&Body, With<Player>>,
    mut ghost: ResMut<Ghost>,
) {
    if ghost.current.len() as f64 <= round.seconds.min(LONGEST_ROUND.into()) * RATE {
        ghost.current.push((player.position * PRECISION).round().as_ivec2().into());
    }
}

pub(super) fn draw(
    (round, fixed, ghost): (Res<Round>, Res<Time<Fixed>>, Res<Ghost>),
    mut batch: ResMut<Batch>,
) {
    let now = (round.seconds + fixed.overstep_fraction_f64() / f64::from(STEP_RATE)) * RATE;
    if let Some(&[from, to, ..]) = ghost.best.get(now as usize..)
        && round.outcome.is_none()
    {
        let [from, to] = [from, to].map(|place| IVec2::from(place).as_vec2() / PRECISION);
        let cell =
            walking(Cell::PLAYER, to - from, if to == from { 0.0 } else { round.seconds as f32 });
        batch.tinted(cell, from.lerp(to, now.fract() as f32), 1.0, palette::TEAL.with_alpha(0.4));
    }
}

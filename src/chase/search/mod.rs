//! The scheduler, which shares one frame's [`Budget`] among all the searches, round robin.
//!
//! Most chasers follow a [shared] flow field. One with an [`OwnSearch`] gets an [own] route by A*.

mod budget;
mod census;
mod group;
mod meter;
mod own;
mod shared;
mod stats;

use bevy::{platform::time::Instant, prelude::*};
pub use budget::Budget;
pub(super) use census::take_census;
pub(super) use group::{Group, Key};
use meter::Meter;
pub(super) use own::Question;
pub use own::{OwnSearch, OwnSearches};
pub use shared::SharedSearches;
use stats::Frame;
pub use stats::{ChaseStats, Refresh};

use super::{Body, ChaseGrid, Chaser, target::TargetShapes};

/// A search that nobody has used for this many frames gives its memory back.
const KEPT_FRAMES: Frame = 300;

/// Tells each shared search where its targets now are.
pub(super) fn track_targets(
    grid: Res<ChaseGrid>,
    targets: TargetShapes,
    mut shared: ResMut<SharedSearches>,
) {
    shared.track(&grid, &targets);
}

/// Brings routes up to date, as far as the budget goes.
pub(super) fn advance(
    grid: Res<ChaseGrid>,
    budget: Res<Budget>,
    mut shared: ResMut<SharedSearches>,
    mut own: ResMut<OwnSearches>,
    mut stats: ResMut<ChaseStats>,
    mut clients: Query<(&Body, &mut OwnSearch), With<Chaser>>,
    mut meter: Local<Meter>,
    mut turn: Local<usize>,
) {
    let started = Instant::now();
    meter.restart();
    let frame = stats.next_frame();
    let groups = &mut shared.groups;
    let expanded = |groups: &[Group], own: &OwnSearches| {
        own.expanded() + groups.iter().map(|group| group.field.expanded()).sum::<u64>()
    };
    own.release_if_unused(frame);
    let expanded_before = expanded(groups, &own);

    let mut changed = false;
    for group in groups.iter_mut().filter(|group| group.key.is_some()) {
        changed |= group.start_frame(&grid, frame);
    }

    // Slices go round the searches that have work, and the round carries on in the next frame.
    let jobs = groups.len() + OwnSearches::QUEUES;
    loop {
        let has_work = |&job: &usize| match groups.get(job) {
            Some(group) => group.has_work(),
            None => own.has_work(job - groups.len()),
        };
        let next = (1..=jobs).map(|ahead| (*turn + ahead) % jobs).find(has_work);
        let granted = meter.slice(*budget, started.elapsed());
        let Some((job, granted)) = next.zip(granted) else { break };
        let mut left = granted;
        match job.checked_sub(groups.len()) {
            None => groups[job].advance(&grid, frame, &mut left),
            Some(queue) => own.advance(queue, &grid, &mut clients, frame, &mut left),
        }
        meter.steps += (granted - left).max(1);
        *turn = job;
    }

    let in_use = groups.iter().filter(|group| group.key.is_some());
    let answered = in_use.map(|group| group.answered).chain(own.waiting_since().map(|f| f - 1));
    stats.steps = meter.steps;
    stats.expanded = expanded(groups, &own).saturating_sub(expanded_before);
    stats.close_frame(started.elapsed(), changed, answered.min().unwrap_or(frame));
}

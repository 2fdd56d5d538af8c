//! The pathfinding system: shares one frame's budget fairly among all the searches.

use bevy::prelude::*;

use super::{
    Budget, ChaseGrid, ChaseStats, SharedSearches,
    budget::Meter,
    own_search::{Clients, OwnSearches},
};

pub(super) fn update_routes(
    grid: Res<ChaseGrid>,
    budget: Res<Budget>,
    mut shared: ResMut<SharedSearches>,
    mut own: ResMut<OwnSearches>,
    mut stats: ResMut<ChaseStats>,
    mut clients: Clients,
    mut meter: Local<Meter>,
    mut turn: Local<usize>,
) {
    let started = meter.restart();
    let (frame, groups) = (stats.next_frame(), &mut shared.groups);
    let expanded = |groups: &[super::shared_search::Group], own: &OwnSearches| {
        own.expanded() + groups.iter().map(|group| group.field.expanded()).sum::<u64>()
    };
    let expanded_before = expanded(groups, &own);

    let mut changed = false;
    for group in groups.iter_mut() {
        group.target = group.target.filter(|&target| clients.targets.contains(target));
        changed |= group.target.is_some() && group.notice(&grid, frame);
    }

    // Slices go round the searches that have work, and the round carries on in the next frame.
    let jobs = groups.len() + OwnSearches::LANES;
    loop {
        let has_work = |&job: &usize| match groups.get(job) {
            Some(group) => group.target.is_some() && !group.current,
            None => own.has_work(job - groups.len()),
        };
        let Some(job) = (1..=jobs).map(|ahead| (*turn + ahead) % jobs).find(has_work) else {
            break;
        };
        let Some(granted) = meter.slice(*budget, started.elapsed()) else { break };
        let mut left = granted;
        match job.checked_sub(groups.len()) {
            None => groups[job].advance(&grid, frame, &mut left),
            Some(lane) => own.advance(lane, &grid, &mut clients, frame, &mut left),
        }
        meter.steps += (granted - left).max(1);
        *turn = job;
    }

    let in_use = groups.iter().filter(|group| group.target.is_some());
    let answered = in_use.map(|group| group.answered).chain(own.waiting_since().map(|f| f - 1));
    stats.steps = meter.steps;
    stats.expanded = expanded(groups, &own) - expanded_before;
    stats.close_frame(started.elapsed(), changed, answered.min().unwrap_or(frame));
}

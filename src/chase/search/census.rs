//! Groups the chasers by target and profile, and collects the tiles that each flow field must
//! reach.

use std::slice;

use bevy::prelude::*;

use super::{ChaseStats, Frame, Group, Key, OwnSearch, SharedSearches};
use crate::chase::{
    Body, ChaseGrid, IdleUntil, chaser::Traits, collision::anchor_offset, target::TargetShapes,
    tile_at,
};

/// With no other cause, a census is taken once in so many frames, to find unused groups.
const QUIET_FRAMES: Frame = 64;

pub(in crate::chase) fn take_census(
    grid: Res<ChaseGrid>,
    stats: Res<ChaseStats>,
    targets: TargetShapes,
    mut shared: ResMut<SharedSearches>,
    chasers: Query<(Traits, &Body, Option<&OwnSearch>), Without<IdleUntil>>,
    mut last_count: Local<usize>,
) {
    let frame = stats.next_frame();
    let shared = &mut *shared;
    shared.track(&grid, &targets);
    for (key, tile) in shared.take_questions() {
        if let Some(index) = shared.find_or_add(key, &grid, &targets) {
            shared.groups[index].ask(tile, frame);
        }
    }
    let is_due = shared.take_wanted() || frame.is_multiple_of(QUIET_FRAMES);
    // A search that is under way need not hear of every step, for chasers walk towards its source.
    let count = chasers.count();
    let has_changed = std::mem::replace(&mut *last_count, count) != count;
    let needs_tiles = |group: &Group| group.has_work() && (has_changed || group.has_news());
    if !is_due && !shared.groups.iter().any(needs_tiles) {
        return;
    }

    for group in &mut shared.groups {
        group.clear_members(frame);
    }
    // A horde has few groups, so most chasers belong to one of the last that were looked up.
    let mut recent: [Option<(Key, Option<usize>)>; 4] = [None; 4];
    let mut enrol = |key: Key, bodies: &[Body], owns: Option<&[OwnSearch]>| {
        let index = match recent.iter().flatten().find(|(seen, _)| *seen == key) {
            Some(&(_, index)) => index,
            None => {
                let index = shared.find_or_add(key, &grid, &targets);
                recent.rotate_right(1);
                recent[0] = Some((key, index));
                index
            }
        };
        let Some(group) = index.map(|index| &mut shared.groups[index]) else { return };
        let offset = anchor_offset(key.profile.size());
        let anchor = |body: &Body| tile_at(body.position - offset);
        match owns {
            None => group.tiles.extend(bodies.iter().map(anchor)),
            Some(owns) => {
                let sharing = bodies.iter().zip(owns).filter(|(_, own)| !own.in_use);
                group.tiles.extend(sharing.map(|(body, _)| anchor(body)));
            }
        }
        group.used = frame;
    };
    if let Ok(tables) = chasers.contiguous_iter() {
        for (traits, bodies, owns) in tables {
            for run in traits.runs() {
                enrol(traits.row(run.start).key(), &bodies[run.clone()], owns.map(|it| &it[run]));
            }
        }
    } else {
        for (traits, body, own) in &chasers {
            enrol(traits.key(), slice::from_ref(body), own.map(slice::from_ref));
        }
    }
    shared.retire_unused(frame);
}

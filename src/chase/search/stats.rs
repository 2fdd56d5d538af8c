//! What the pathfinding cost, and how far behind it is.

use std::{collections::VecDeque, time::Duration};

use bevy::prelude::*;

/// Counts the runs of the pathfinding system, from 1.
pub(in crate::chase) type Frame = u64;

/// The most unanswered changes on record. A starved search could otherwise pile them up for ever.
const MOST_PENDING: usize = 4096;

/// The pathfinding of the latest frame.
#[derive(Resource, Reflect, Clone, Debug, Default)]
#[reflect(Resource, Default)]
pub struct ChaseStats {
    /// The time it took.
    pub time: Duration,
    /// The search steps it took.
    pub steps: u32,
    /// The nodes it expanded: blocks of 8×8 tiles, and the corners of a chaser's own search.
    pub expanded: u64,
    /// The changes that every chaser caught up with in this frame.
    pub refreshes: Vec<Refresh>,
    frame: Frame,
    total_time: Duration,
    /// Each change that some chaser has yet to catch up with, and the total time before it.
    pending: VecDeque<(Frame, Duration)>,
}

/// What it took, after a target changed tile or the grid changed, until every chaser had a
/// cheapest route for that state or a later one.
#[derive(Reflect, Clone, Copy, Debug, PartialEq, Eq)]
pub struct Refresh {
    /// Frames, where 1 is the frame of the change itself.
    pub frames: u64,
    /// Pathfinding time.
    pub time: Duration,
}

impl ChaseStats {
    /// What has been spent so far on the oldest change that some chaser has yet to catch up with.
    pub fn backlog(&self) -> Option<Refresh> {
        self.pending.front().map(|&(frame, time_before)| Refresh {
            frames: self.frame - frame + 1,
            time: self.total_time - time_before,
        })
    }

    pub(in crate::chase) fn next_frame(&self) -> Frame {
        self.frame + 1
    }

    /// `answered` is the latest frame for whose state every chaser has had a cheapest route.
    pub(super) fn close_frame(&mut self, time: Duration, changed: bool, answered: Frame) {
        self.frame += 1;
        if changed && self.pending.len() < MOST_PENDING {
            self.pending.push_back((self.frame, self.total_time));
        }
        self.time = time;
        self.total_time += time;
        self.refreshes.clear();
        while let Some(refresh) = self.backlog().filter(|_| self.pending[0].0 <= answered) {
            self.refreshes.push(refresh);
            self.pending.pop_front();
        }
    }
}

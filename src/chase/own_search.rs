//! Point-to-point searches, for chasers that do not share a goal.
//!
//! A paused search holds a whole grid of labels, so only two run at a time. Every request first
//! gets a short *sprint*; one that needs more joins the queue for a *marathon*. So a long search
//! never holds up a short one.

use std::collections::VecDeque;

use bevy::prelude::*;

use super::{Body, ChaseTarget, Chaser, stats::Frame};
use crate::nav::{Grid, Moves, Progress, Revision, Route, RouteCursor, Router, Tile};

/// The search steps in a sprint.
const SPRINT_STEPS: u32 = 64;

/// Gives a [`Chaser`] a search of its own. If that finds no route, it follows the shared one.
#[derive(Component, Clone, Debug, Default)]
pub struct OwnSearch {
    /// Where to go. `None` is the target's tile.
    pub goal: Option<Tile>,
    pub(super) route: Route,
    /// How far along the route the chaser has got. `None` without a route.
    pub(super) cursor: Option<RouteCursor>,
    /// What the route, or the lack of one, answers.
    pub(super) answered: Option<Question>,
    queued: bool,
}

impl OwnSearch {
    /// The whole of the latest route. It is empty if there is none.
    pub fn route(&self) -> &Route {
        &self.route
    }

    /// The tiles of the route that are still ahead.
    pub fn ahead(&self) -> impl Iterator<Item = Tile> {
        self.cursor.into_iter().flat_map(|cursor| self.route.onward(cursor)).map(|at| at.tile)
    }

    pub(super) fn question(&self, grid: &Grid, chaser: &Chaser, target: &Body) -> Question {
        let goal = self.goal.unwrap_or(target.tile());
        Question { goal, moves: chaser.moves, revision: grid.revision() }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Question {
    goal: Tile,
    moves: Moves,
    revision: Revision,
}

#[derive(Clone, Copy)]
struct Request {
    chaser: Entity,
    /// The first frame for whose state the chaser has had no route.
    since: Frame,
}

struct Running {
    request: Request,
    question: Question,
    began: Frame,
    steps_left: u32,
}

struct Lane {
    router: Router,
    queue: VecDeque<Request>,
    running: Option<Running>,
}

/// The entities that the searches read and write.
#[derive(bevy::ecs::system::SystemParam)]
pub(super) struct Clients<'w, 's> {
    chasers: Query<'w, 's, (&'static Chaser, &'static Body, &'static mut OwnSearch)>,
    pub targets: Query<'w, 's, &'static Body, With<ChaseTarget>>,
}

/// The searches of the chasers that have an [`OwnSearch`].
#[derive(Resource)]
pub struct OwnSearches {
    /// The sprint, then the marathon.
    lanes: [Lane; Self::LANES],
}

impl Default for OwnSearches {
    fn default() -> Self {
        let lane = |_| Lane { router: Router::new(Moves::Eight), queue: default(), running: None };
        Self { lanes: std::array::from_fn(lane) }
    }
}

impl OwnSearches {
    pub(super) const LANES: usize = 2;

    /// The long search that is under way or else the latest short one, to draw.
    pub fn router(&self) -> &Router {
        &self.lanes[usize::from(self.lanes[1].running.is_some())].router
    }

    /// Queues `chaser` for a new route, unless it is queued already.
    pub(super) fn request(&mut self, chaser: Entity, own: &mut OwnSearch, since: Frame) {
        if !std::mem::replace(&mut own.queued, true) {
            self.lanes[0].queue.push_back(Request { chaser, since });
        }
    }

    pub(super) fn has_work(&self, lane: usize) -> bool {
        self.lanes[lane].running.is_some() || !self.lanes[lane].queue.is_empty()
    }

    /// The frame since which the longest-waiting chaser has waited.
    pub(super) fn waiting_since(&self) -> Option<Frame> {
        let running = self.lanes.iter().flat_map(|lane| &lane.running).map(|run| &run.request);
        running.chain(self.lanes.iter().flat_map(|lane| lane.queue.front())).map(|r| r.since).min()
    }

    pub(super) fn expanded(&self) -> u64 {
        self.lanes.iter().map(|lane| lane.router.expanded()).sum()
    }

    /// Spends some of `steps` on the first request in a lane.
    pub(super) fn advance(
        &mut self,
        number: usize,
        grid: &Grid,
        clients: &mut Clients,
        frame: Frame,
        steps: &mut u32,
    ) {
        let lane = &mut self.lanes[number];
        let running = lane.running.take();
        let Some(request) =
            running.as_ref().map(|run| run.request).or_else(|| lane.queue.pop_front())
        else {
            return;
        };
        // If the chaser or its target is gone, so is the need for a route.
        let Ok((chaser, body, mut own)) = clients.chasers.get_mut(request.chaser) else { return };
        let Ok(target) = clients.targets.get(chaser.target) else { return own.queued = false };
        let now = own.question(grid, chaser, target);

        let mut run = running.unwrap_or_else(|| {
            lane.router.set_profile(chaser.moves);
            // An end in a wall leaves the router with no route, which is the answer we want.
            _ = lane.router.start(grid, body.tile(), now.goal);
            let steps_left = if number == 0 { SPRINT_STEPS } else { u32::MAX };
            Running { request, question: now, began: frame, steps_left }
        });
        let granted = run.steps_left.min(*steps);
        let mut left = granted;
        let progress = lane.router.advance_despite_edits(grid, &mut left);
        *steps -= granted - left;
        run.steps_left -= granted - left;

        match progress {
            Progress::Searching if run.steps_left > 0 => lane.running = Some(run),
            Progress::Searching => self.lanes[1].queue.push_back(request),
            Progress::Found | Progress::NoRoute => {
                lane.router.swap_route(&mut own.route);
                (own.cursor, own.answered) = (own.route.start(), Some(run.question));
                own.queued = false;
                if run.question != now {
                    self.request(request.chaser, &mut own, run.began + 1);
                }
            }
        }
    }
}

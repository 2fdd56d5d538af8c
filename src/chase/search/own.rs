//! Point-to-point searches, for chasers that do not share a goal.
//!
//! A paused search holds a whole grid of labels, so only two run at a time. Every request first
//! gets a few steps in the short queue, and one that needs more moves to the long queue. So a long
//! search never holds up a short one. The long queue's router builds its index once that pays.

use std::collections::VecDeque;

use bevy::{ecs::entity::EntityHashSet, prelude::*};

use super::{Frame, KEPT_FRAMES};
use crate::{
    chase::{Body, Chaser, collision::anchor_offset, reflect::GoalReflect, tile_at},
    nav::{Grid, Profile, Progress, Revision, Route, RouteCursor, Router, Tile},
};

const SHORT: usize = 0;
const LONG: usize = 1;
/// With more than this many in the long queue, only goals within so many tiles get a short try.
const BACKLOG: usize = 32;
const NEAR: u64 = 32;
/// The search steps that a request gets in the short queue.
const SHORT_STEPS: u32 = 64;
/// Checking so many waypoints of a route against the edits counts as one step.
const WAYPOINTS_PER_STEP: u32 = 8;

/// Gives a [`Chaser`] an A* search of its own, to a tile or to its target.
///
/// Without a `goal`, it follows the shared search whenever that serves better: if it finds no
/// route, or if the target or the chaser is more than one tile.
#[derive(Component, Reflect, Clone, Debug, Default)]
#[reflect(Component, Default)]
#[doc(alias = "errand", alias = "go to")]
pub struct OwnSearch {
    /// Where to go. `None` is the target's tile.
    #[reflect(remote = GoalReflect)]
    pub goal: Option<Tile>,
    #[reflect(ignore)]
    pub(in crate::chase) route: Route,
    /// How far along the route the chaser has got. `None` without a route.
    #[reflect(ignore)]
    pub(in crate::chase) cursor: Option<RouteCursor>,
    /// What the chaser last wanted a route for.
    #[reflect(ignore)]
    pub(in crate::chase) wanted: Option<Question>,
    /// What the route, or the lack of one, answers.
    #[reflect(ignore)]
    pub(in crate::chase) answer: Option<Answer>,
    /// Whether the chaser follows this search, and not the shared one.
    #[reflect(ignore)]
    pub(in crate::chase) in_use: bool,
}

impl OwnSearch {
    /// Sends the chaser to `goal`.
    pub fn to(goal: Tile) -> Self {
        Self { goal: Some(goal), ..default() }
    }

    /// The whole of the latest route. It is empty if there is none.
    pub fn route(&self) -> &Route {
        &self.route
    }

    /// The tiles of the route that are still ahead.
    pub fn ahead(&self) -> impl Iterator<Item = Tile> {
        self.cursor.into_iter().flat_map(|cursor| self.route.onward(cursor)).map(|at| at.tile)
    }

    /// Carries the answer over to `grid` as it now is, if no edit since can have affected it.
    pub(in crate::chase) fn revalidate(&mut self, grid: &Grid) -> bool {
        let Some(answer) = &mut self.answer else { return false };
        answer.may_last &= self.route.is_still_cheapest(grid, answer.question.revision);
        if answer.may_last {
            answer.question.revision = grid.revision();
        }
        answer.may_last
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::chase) struct Question {
    pub goal: Tile,
    pub profile: Profile,
    pub revision: Revision,
}

#[derive(Clone, Copy, Debug)]
pub(in crate::chase) struct Answer {
    pub question: Question,
    /// Where the search began.
    pub from: Tile,
    /// Whether it is worth revalidating: it was exact, and the chaser has kept to it.
    pub may_last: bool,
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
    from: Tile,
    began: Frame,
    steps_left: u32,
}

struct SearchQueue {
    router: Router,
    waiting: VecDeque<Request>,
    running: Option<Running>,
}

impl Default for SearchQueue {
    fn default() -> Self {
        Self { router: Router::new(Profile::default()), waiting: default(), running: None }
    }
}

/// The searches of the chasers that have an [`OwnSearch`].
#[derive(Resource, Default)]
pub struct OwnSearches {
    /// The short queue, then the long one.
    queues: [SearchQueue; Self::QUEUES],
    /// Who is in either. A flag on the component could be cloned, or missed while it is disabled.
    queued: EntityHashSet,
    /// The last frame with any work, while the routers hold memory.
    used: Option<Frame>,
}

impl OwnSearches {
    pub(super) const QUEUES: usize = 2;

    /// The long search that is under way or else the latest short one, to draw.
    pub fn router(&self) -> &Router {
        &self.queues[if self.queues[LONG].running.is_some() { LONG } else { SHORT }].router
    }

    pub(in crate::chase) fn is_queued(&self, chaser: Entity) -> bool {
        self.queued.contains(&chaser)
    }

    /// Queues `chaser` for a new route, unless it is queued already.
    pub(in crate::chase) fn request(&mut self, chaser: Entity, since: Frame) {
        if self.queued.insert(chaser) {
            self.queues[SHORT].waiting.push_back(Request { chaser, since });
        }
    }

    pub(super) fn has_work(&self, queue: usize) -> bool {
        self.queues[queue].running.is_some() || !self.queues[queue].waiting.is_empty()
    }

    /// The frame since which the longest-waiting chaser has waited.
    pub(super) fn waiting_since(&self) -> Option<Frame> {
        let running = self.queues.iter().flat_map(|queue| &queue.running).map(|run| &run.request);
        let first = self.queues.iter().flat_map(|queue| queue.waiting.front());
        running.chain(first).map(|request| request.since).min()
    }

    pub(super) fn expanded(&self) -> u64 {
        self.queues.iter().map(|queue| queue.router.expanded()).sum()
    }

    pub(super) fn release_if_unused(&mut self, frame: Frame) {
        if !self.queued.is_empty() {
            self.used = Some(frame);
        } else if self.used.is_some_and(|used| frame - used > KEPT_FRAMES) {
            *self = default();
        }
    }

    /// Spends some of `steps` on the first request in a queue.
    pub(super) fn advance(
        &mut self,
        index: usize,
        grid: &Grid,
        clients: &mut Query<(&Body, &mut OwnSearch), With<Chaser>>,
        frame: Frame,
        steps: &mut u32,
    ) {
        let is_backlogged = self.queues[LONG].waiting.len() > BACKLOG;
        let queue = &mut self.queues[index];
        let running = queue.running.take();
        let request = running.as_ref().map(|run| run.request).or_else(|| queue.waiting.pop_front());
        let Some(request) = request else { return };
        let client = clients.get_mut(request.chaser).ok();
        let Some((wanted, body, mut own)) =
            client.and_then(|(body, own)| Some((own.wanted?, body, own)))
        else {
            self.queued.remove(&request.chaser);
            return;
        };

        let is_same =
            |Answer { question, .. }| Question { revision: wanted.revision, ..question } == wanted;
        if running.is_none() && own.answer.is_some_and(is_same) {
            let work = 1 + own.route.waypoints().len() as u32 / WAYPOINTS_PER_STEP;
            if own.bypass_change_detection().revalidate(grid) {
                *steps = steps.saturating_sub(work);
                self.queued.remove(&request.chaser);
                return;
            }
        }

        let from = tile_at(body.position - anchor_offset(wanted.profile.size()));
        if running.is_none() {
            if index == SHORT && is_backlogged && from.distance_squared(wanted.goal) > NEAR.pow(2) {
                return self.queues[LONG].waiting.push_back(request);
            }
            queue.router.set_profile(wanted.profile);
            if index == LONG && !queue.router.prepare_for(grid, queue.waiting.len(), steps) {
                return queue.waiting.push_front(request);
            }
        }
        let mut run = running.unwrap_or_else(|| {
            // An end in a wall leaves the router with no route, which is the answer we want.
            _ = queue.router.start(grid, from, wanted.goal);
            let question = Question { revision: grid.revision(), ..wanted };
            let steps_left = if index == SHORT { SHORT_STEPS } else { u32::MAX };
            Running { request, question, from, began: frame, steps_left }
        });
        let granted = run.steps_left.min(*steps);
        let mut left = granted;
        let progress = queue.router.advance_despite_edits(grid, &mut left);
        *steps -= granted - left;
        run.steps_left -= granted - left;

        match progress {
            Progress::Searching if run.steps_left > 0 => queue.running = Some(run),
            Progress::Searching => self.queues[LONG].waiting.push_back(request),
            Progress::Found | Progress::NoRoute => {
                queue.router.swap_route(&mut own.route);
                own.cursor = own.route.start();
                let may_last = run.question.revision == grid.revision();
                own.answer = Some(Answer { question: run.question, from: run.from, may_last });
                self.queued.remove(&request.chaser);
                if run.question.goal != wanted.goal || !may_last {
                    self.request(request.chaser, run.began + 1);
                }
            }
        }
    }
}

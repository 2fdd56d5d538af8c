//! Following the route of an [`OwnSearch`], and asking for another when it no longer serves.

use super::Course;
use crate::{
    chase::{ChaseStatus, OwnSearch, search::Question},
    nav::{Area, Edit, Terrain, Tile},
};

/// The most edits, and the most pairs of an edit and a waypoint, that are checked while steering.
const QUICK_EDITS: usize = 16;
const QUICK_CHECKS: usize = 256;

/// The tile for the anchor of a body that is sent to `goal`: it covers the goal, as centrally as
/// the walls allow.
pub(super) fn anchor_for(terrain: Terrain, goal: Tile) -> Tile {
    let spare = i32::from(terrain.profile().size()) - 1;
    if spare == 0 || !terrain.grid().contains(goal) {
        return goal;
    }
    let central = goal.offset(-spare / 2, -spare / 2);
    let covering = Area::new(goal.offset(-spare, -spare), goal).tiles();
    let open = covering.filter(|&anchor| terrain.is_open(anchor));
    open.min_by_key(|anchor| anchor.distance_squared(central)).unwrap_or(goal)
}

/// Sets the `course` of a chaser on `tile` who is going to `goal`, and says in `own` whether it
/// does follow this search. Returns whether it needs a new route.
pub(super) fn follow(
    terrain: Terrain,
    own: &mut OwnSearch,
    goal: Tile,
    tile: Tile,
    course: &mut Course,
) -> bool {
    let grid = terrain.grid();
    let wanted = Question { goal, profile: terrain.profile(), revision: grid.revision() };
    own.wanted = Some(wanted);
    if is_quick_to_revalidate(terrain, own) {
        own.revalidate(grid);
    }
    let Some(answer) = &mut own.answer else {
        own.in_use = true;
        stand(terrain, tile, course, ChaseStatus::Waiting);
        return true;
    };
    let is_current = answer.question == wanted;

    let Some(cursor) = own.cursor else {
        own.in_use = own.goal.is_some();
        if !own.in_use {
            return !is_current;
        }
        // That there is no route holds only where it was asked.
        answer.may_last &= tile == answer.from || terrain.allows(tile, answer.from);
        let holds = is_current && answer.may_last;
        let status = if holds { ChaseStatus::Unreachable } else { ChaseStatus::Waiting };
        stand(terrain, tile, course, status);
        return !holds;
    };

    own.in_use = true;
    course.forget_route();
    let fits = answer.question.profile == wanted.profile;
    match own.route.furthest_in_reach(grid, cursor, tile).filter(|_| fits) {
        Some(next) => {
            own.cursor = Some(next);
            course.aim(terrain, tile, next.tile.into());
            course.status = if is_current { ChaseStatus::Chasing } else { ChaseStatus::Stale };
            !is_current
        }
        None => {
            // Unless the grid has changed, it has only been pushed off its route.
            let is_edited = answer.question.revision != wanted.revision;
            let status = if is_edited { ChaseStatus::Blocked } else { ChaseStatus::Waiting };
            answer.may_last = false;
            stand(terrain, tile, course, status);
            true
        }
    }
}

/// Whether the edits since the route was found are so few, and so simple, that it can be checked
/// against them outside the budget.
fn is_quick_to_revalidate(terrain: Terrain, own: &OwnSearch) -> bool {
    let grid = terrain.grid();
    let answer = own.answer.filter(|it| it.may_last && it.question.revision != grid.revision());
    let edits = answer.and_then(|answer| grid.edits_since(answer.question.revision));
    let affordable = QUICK_CHECKS / own.route.waypoints().len().max(QUICK_CHECKS / QUICK_EDITS);
    let closes = |edit: Edit| terrain.profile().cost(edit.after).is_none();
    edits.is_some_and(|edits| {
        edits.enumerate().all(|(count, edit)| count < affordable && closes(edit))
    })
}

/// Leaves the chaser to the shared search.
pub(super) fn set_aside(own: &mut OwnSearch) {
    own.wanted = None;
    own.in_use = false;
}

fn stand(terrain: Terrain, tile: Tile, course: &mut Course, status: ChaseStatus) {
    course.forget_route();
    course.aim(terrain, tile, tile.into());
    course.status = status;
}

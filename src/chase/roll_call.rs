//! After moving, each chaser says where it stands: to the crowd, and to its search.

use bevy::{prelude::*, tasks::ComputeTaskPool};

use super::{
    Body, ChaseGrid, ChaseStatus, ChaseTarget, Chaser, OwnSearch, SharedSearches,
    course::Course,
    crowd::{Crowd, Ticket},
    parallel::FEW,
};

type Chasers<'w, 's> = Query<
    'w,
    's,
    (&'static Chaser, &'static Body, &'static ChaseStatus, &'static mut Course, Has<OwnSearch>),
>;

pub(super) fn call(
    grid: Res<ChaseGrid>,
    mut crowd: ResMut<Crowd>,
    mut shared: ResMut<SharedSearches>,
    mut chasers: Chasers,
    mut bodies: Query<(&Body, &mut Ticket), With<Chaser>>,
    targets: Query<&Body, With<ChaseTarget>>,
) {
    let many = bodies.count() > FEW;
    let mut gather = || crowd.gather(&grid, &mut bodies);
    let mut group = || group(&grid, &mut shared, &mut chasers, &targets);
    match ComputeTaskPool::try_get().filter(|_| many) {
        Some(pool) => {
            _ = pool.scope(|scope| {
                scope.spawn(async move { gather() });
                group();
            })
        }
        None => {
            gather();
            group();
        }
    }
}

fn group(
    grid: &ChaseGrid,
    shared: &mut SharedSearches,
    chasers: &mut Chasers,
    targets: &Query<&Body, With<ChaseTarget>>,
) {
    for group in &mut shared.groups {
        group.tiles.clear();
        group.attended = false;
        match group.target.and_then(|target| targets.get(target).ok()) {
            Some(target) => group.position = target.position,
            None => group.target = None,
        }
    }

    for (chaser, body, status, mut course, has_own_search) in chasers {
        let course = course.bypass_change_detection();
        // A needless write would take the cache line from the core that steers this chaser.
        if course.own && !has_own_search {
            course.own = false;
        }
        if shared.group(course.group, chaser).is_none() {
            let Ok(target) = targets.get(chaser.target) else { continue };
            (course.group, course.read) = (shared.join(chaser, target.position), None);
        }
        let group = &mut shared.groups[course.group as usize];
        group.attended = true;
        if !course.own {
            group.tiles.push(body.tile());
            if status.wants_route() && group.has_overlooked(grid, body.tile(), course.read) {
                group.field.recheck();
            }
        }
    }

    for group in &mut shared.groups {
        group.target = group.target.filter(|_| group.attended);
    }
}

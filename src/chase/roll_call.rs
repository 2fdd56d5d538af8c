//! After moving, each chaser says where it stands: to the crowd, and to its search.

use bevy::prelude::*;

use super::{
    Body, ChaseGrid, ChaseStatus, ChaseTarget, Chaser, OwnSearch, SharedSearches, course::Course,
    crowd::Crowd,
};

pub(super) fn call(
    grid: Res<ChaseGrid>,
    mut crowd: ResMut<Crowd>,
    mut shared: ResMut<SharedSearches>,
    mut chasers: Query<(&Chaser, &Body, &ChaseStatus, &mut Course, Has<OwnSearch>)>,
    targets: Query<&Body, With<ChaseTarget>>,
) {
    let (crowd, shared) = (&mut *crowd, &mut *shared);
    crowd.clear(&grid);
    for group in &mut shared.groups {
        group.tiles.clear();
        group.attended = false;
        match group.target.and_then(|target| targets.get(target).ok()) {
            Some(target) => group.position = target.position,
            None => group.target = None,
        }
    }

    chasers.iter_mut().for_each(|(chaser, body, status, mut course, has_own_search)| {
        let course = course.bypass_change_detection();
        course.number = crowd.add(body.position);
        course.own &= has_own_search;
        if shared.group(course.group, chaser).is_none() {
            let Ok(target) = targets.get(chaser.target) else { return };
            course.group = shared.join(chaser, target.position);
        }
        let group = &mut shared.groups[course.group as usize];
        group.attended = true;
        if !course.own {
            group.tiles.push(body.tile());
            if status.wants_route() && grid.is_open(body.tile()) {
                group.field.recheck();
            }
        }
    });

    crowd.close();
    for group in &mut shared.groups {
        group.target = group.target.filter(|_| group.attended);
    }
}

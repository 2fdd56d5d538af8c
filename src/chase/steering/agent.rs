//! Going through the horde, to steer those whose turn it is.

use bevy::prelude::*;
use fearless_simd::{Level, dispatch};
use itertools::izip;

use super::{Course, Steering, detail::Phase};
use crate::chase::{
    Body,
    ChaseStatus::{self, Chasing, CutOff, Stale},
    Facing, Heading, IdleUntil, Knockback, OwnSearch, StopAt, Stun,
    chaser::{Traits, TraitsItem},
    crowd::Member,
    movement::Footing,
    parallel::{self, BATCH, Column, Picked},
};

pub(in crate::chase) type Agents<'w, 's> = Query<
    'w,
    's,
    (
        (Entity, Traits, &'static Body, Option<&'static StopAt>, Has<IdleUntil>),
        (&'static mut Course, &'static mut Footing, &'static mut Member),
        (&'static mut ChaseStatus, &'static mut Heading, &'static mut Facing),
        Option<&'static mut OwnSearch>,
    ),
    (Without<Knockback>, Without<Stun>),
>;

/// One chaser whose turn it is. Only what is a [`Mut`] here is a change that a game would want to see.
pub(super) struct Agent<'a, 'w, 's> {
    pub entity: Entity,
    pub traits: TraitsItem<'w, 's>,
    pub body: &'w Body,
    pub stop_at: Option<&'w StopAt>,
    pub is_idle: bool,
    pub phase: Phase,
    pub own: Option<&'a mut OwnSearch>,
    pub course: &'a mut Course,
    pub footing: &'a mut Footing,
    pub member: &'a mut Member,
    pub status: Mut<'a, ChaseStatus>,
    pub heading: Mut<'a, Heading>,
    pub facing: Mut<'a, Facing>,
}

impl Steering<'_> {
    pub(super) fn steer_all(&self, agents: &mut Agents) {
        let Ok(tables) = agents.contiguous_iter_mut() else { return self.steer_each(agents) };
        let any_superseded = self.shared.groups.iter().any(|group| group.superseded);
        for (inputs, state, outputs, mut owns) in tables {
            let (entities, traits, bodies, stops, is_idle) = inputs;
            let (mut courses, mut footings, mut members) = state;
            let (mut statuses, mut headings, mut facings) =
                (Column::new(outputs.0), Column::new(outputs.1), Column::new(outputs.2));
            let mut owns =
                owns.iter_mut().flat_map(|owns| owns.bypass_change_detection().chunks_mut(BATCH));
            let batches = izip!(
                courses.bypass_change_detection().chunks_mut(BATCH),
                footings.bypass_change_detection().chunks_mut(BATCH),
                members.bypass_change_detection().chunks_mut(BATCH),
                std::iter::repeat_with(|| owns.next()),
                izip!(statuses.batches(), headings.batches(), facings.batches()),
            );
            parallel::for_each(entities.len(), batches, |rows, batch| {
                let (courses, footings, members, mut owns, outputs) = batch;
                let (mut statuses, mut headings, mut facings) = outputs;
                let phase = self.detail.phase(rows.start / BATCH);
                let is_turn = |at: usize| phase.is_turn(members[at].period);
                if any_superseded {
                    for at in Picked::of(0..rows.len(), |at| statuses.values[at] != Stale).iter() {
                        self.mark_stale(&mut courses[at], statuses.row(at), is_turn(at));
                    }
                }
                let turns = Picked::of(0..rows.len(), is_turn);
                dispatch!(Level::new(), simd => for at in turns.iter() {
                    let row = rows.start + at;
                    let agent = Agent {
                        entity: entities[row],
                        traits: traits.row(row),
                        body: &bodies[row],
                        stop_at: stops.map(|stops| &stops[row]),
                        is_idle,
                        phase,
                        own: owns.as_mut().map(|owns| &mut owns[at]),
                        course: &mut courses[at],
                        footing: &mut footings[at],
                        member: &mut members[at],
                        status: statuses.row(at),
                        heading: headings.row(at),
                        facing: facings.row(at),
                    };
                    self.steer(simd, agent);
                });
            });
        }
    }

    /// The same item by item.
    fn steer_each(&self, agents: &mut Agents) {
        for (row, (inputs, state, outputs, mut own)) in agents.iter_mut().enumerate() {
            let (entity, traits, body, stop_at, is_idle) = inputs;
            let (course, footing, member) =
                (state.0.into_inner(), state.1.into_inner(), state.2.into_inner());
            let (mut status, heading, facing) = outputs;
            let own = own.as_mut().map(Mut::bypass_change_detection);
            let phase = self.detail.phase(row / BATCH);
            self.mark_stale(course, status.reborrow(), phase.is_turn(member.period));
            if phase.is_turn(member.period) {
                let agent = Agent {
                    entity,
                    traits,
                    body,
                    stop_at,
                    is_idle,
                    phase,
                    own,
                    course,
                    footing,
                    member,
                    status,
                    heading,
                    facing,
                };
                dispatch!(Level::new(), simd => self.steer(simd, agent));
            }
        }
    }

    /// Stops a chaser from calling its route cheapest, if its target or the grid has changed.
    #[inline]
    fn mark_stale(&self, course: &mut Course, mut status: Mut<ChaseStatus>, is_turn: bool) {
        let group = self.shared.groups.get(course.group.0 as usize);
        if matches!(course.status, Chasing | CutOff) && group.is_some_and(|group| group.superseded)
        {
            course.status = Stale;
            if !is_turn && matches!(*status, Chasing | CutOff) {
                *status = Stale;
            }
        }
    }
}

//! Bringing a scattered horde up to date after the target's step.

use wassa::nav::{Cost, Field, Moves, Profile};

use crate::{
    arena::Arena,
    flow_field::{FlowField, agree},
    table::{Table, median, timed},
};

pub const CHASERS: usize = 10_000;
/// The target starts from this many random places, and takes this many steps from each.
const PLACES: usize = 7;
const STEPS: usize = 3;

/// Median milliseconds for one refresh, and for every chaser's read of its next step.
pub struct Times {
    pub ours: f64,
    our_reads: f64,
    /// For a sweep that has no earlier one to copy from.
    afresh: f64,
    flat_heap: f64,
    buckets: f64,
    their_reads: f64,
}

impl Times {
    pub fn ratio(&self) -> f64 {
        self.flat_heap / self.ours
    }
}

pub fn time(arena: &Arena, profile: Profile) -> Times {
    let (grid, chasers) = (&arena.grid, arena.scatter(CHASERS, 4));
    let (mut field, mut flat) = (Field::new(profile), FlowField::new(grid, profile));
    let (mut samples, mut first) = (Vec::new(), Field::new(profile));
    for (place, &heading_for) in arena.scatter(PLACES, 5).into_iter().zip(&chasers) {
        field.advance(grid, place, &chasers, &mut { u32::MAX });
        let walk: Vec<_> = field.route(grid, heading_for).collect();
        for &target in walk.iter().rev().skip(1).take(STEPS) {
            let read = |field: &Field, &tile| field.lead(grid, tile).map(|lead| lead.next.x);
            first.reset(profile);
            samples.push([
                timed(|| field.advance(grid, target, &chasers, &mut { u32::MAX })).1,
                timed(|| chasers.iter().filter_map(|tile| read(&field, tile)).max()).1,
                timed(|| first.advance(grid, target, &chasers, &mut { u32::MAX })).1,
                timed(|| flat.fill_by_heap(target)).1,
                timed(|| flat.fill_by_buckets(target)).1,
                timed(|| chasers.iter().filter_map(|&tile| flat.next_step(tile)).max()).1,
            ]);
            for &chaser in &chasers {
                let Cost::Known(cost) = field.cost(grid, chaser) else {
                    panic!("no route from {chaser}")
                };
                assert!(
                    agree(Some(cost), flat.cost(chaser)),
                    "wrong at {chaser} on {}",
                    arena.name
                );
            }
        }
    }
    let [ours, our_reads, afresh, flat_heap, buckets, their_reads] =
        std::array::from_fn(|n| median(samples.iter().map(|sample| sample[n] * 1e3).collect()));
    Times { ours, our_reads, afresh, flat_heap, buckets, their_reads }
}

pub fn beside_flow_fields(arenas: &[Arena]) {
    let mut table = Table::new(
        "10,000 scattered chasers after the target's step, `eight`; then with each one's next step; then afresh",
        &[
            "Map",
            "Wassa ms",
            "× flat heap",
            "× bucket queue",
            "With reads, ms",
            "× flat heap",
            "× bucket queue",
            "Afresh, ms",
            "× flat heap",
        ],
    );
    for arena in arenas {
        let Times { ours, our_reads, afresh, flat_heap, buckets, their_reads } =
            time(arena, Moves::Eight.into());
        let with_reads = ours + our_reads;
        let [heap_with_reads, buckets_with_reads] =
            [flat_heap, buckets].map(|ms| (ms + their_reads) / with_reads);
        table.row(
            &arena.name,
            &[
                ours,
                flat_heap / ours,
                buckets / ours,
                with_reads,
                heap_with_reads,
                buckets_with_reads,
                afresh,
                flat_heap / afresh,
            ],
        );
    }
    table.close_with_means();
}

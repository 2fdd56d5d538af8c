//! Bringing a scattered horde up to date after the target's step.

use wassa::nav::{Field, Moves};

use crate::{
    arena::Arena,
    flat_heap::{FlatHeap, agree},
    table::{Table, median, timed},
};

const CHASERS: usize = 10_000;
/// The target starts from this many random places, and takes this many steps from each.
const PLACES: usize = 7;
const STEPS: usize = 3;

/// Median milliseconds for one refresh.
pub struct Times {
    ours: f64,
    flat_heap: f64,
}

impl Times {
    pub fn ratio(&self) -> f64 {
        self.flat_heap / self.ours
    }
}

pub fn time(arena: &Arena, moves: Moves) -> Times {
    let (grid, chasers) = (&arena.grid, arena.scatter(CHASERS, 4));
    let (mut field, mut flat) = (Field::new(moves), FlatHeap::new(grid, moves));
    let (mut ours, mut theirs) = (Vec::new(), Vec::new());
    for (place, heading_for) in arena.scatter(PLACES, 5).into_iter().zip(&chasers) {
        field.advance(grid, place, &chasers, &mut { u32::MAX });
        let walk: Vec<_> = field.route(grid, *heading_for).collect();
        for &target in walk.iter().rev().skip(1).take(STEPS) {
            ours.push(timed(|| field.advance(grid, target, &chasers, &mut { u32::MAX })).1 * 1e3);
            theirs.push(timed(|| flat.flood(target)).1 * 1e3);
            for &chaser in &chasers {
                let cost =
                    field.lead(grid, chaser).filter(|lead| !lead.cut_off).map(|lead| lead.cost);
                assert!(agree(cost, flat.cost(chaser)), "wrong at {chaser} on {}", arena.name);
            }
        }
    }
    Times { ours: median(ours), flat_heap: median(theirs) }
}

pub fn beside_flat_heap(arenas: &[Arena]) {
    let mut table = Table::new(
        "10,000 scattered chasers after the target's step, `eight`",
        &["Map", "Wassa ms", "Flat heap ms", "× flat heap"],
    );
    for arena in arenas {
        let times = time(arena, Moves::Eight);
        table.row(&arena.name, &[times.ours, times.flat_heap, times.ratio()]);
    }
    table.close_with_means();
}

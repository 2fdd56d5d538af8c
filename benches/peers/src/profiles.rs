//! What terrain costs, large bodies, many targets and fleeing add to a refresh.

use wassa::nav::{Area, Cost, Field, Goal, Ground, Moves, Profile, Tile};

use crate::{
    arena::{Arena, Spread},
    refresh::{self, CHASERS},
    table::{Table, median, timed},
};

const PLAIN: Profile = Profile::new(Moves::Eight);
/// With floor, four kinds of ground, at odd and even costs.
const KINDS: [Ground; 3] = [Ground::Mud, Ground::new(3), Ground::new(4)];
const VARIED: Profile = PLAIN.with_cost(KINDS[1], 2).with_cost(KINDS[2], 8);
const FLIER: Profile = PLAIN.with_cost(Ground::Mud, 1);
const TARGETS: usize = 50;

pub fn beside_one_target(arenas: &[Arena]) {
    let mut table = Table::new(
        "A refresh with pools that cost 2, 3 and 8; then others' times as multiples of a plain one",
        &[
            "Map",
            "Pools ms",
            "× flat heap",
            "Flier over the pools",
            "Size 2",
            "Size 4",
            "Nearest of 50",
            "Fleeing to 40",
        ],
    );
    for arena in arenas {
        let pools = arena.covered(Spread::Pools, &KINDS);
        let varied = refresh::time(&pools, VARIED);
        let [one, flier, two, four, nearest, fleeing] = [
            time(arena, PLAIN, 1, |targets| Goal::Nearest(targets)),
            time(&pools, FLIER, 1, |targets| Goal::Nearest(targets)),
            time(arena, PLAIN.with_size(2), 1, |targets| Goal::Nearest(targets)),
            time(arena, PLAIN.with_size(4), 1, |targets| Goal::Nearest(targets)),
            time(arena, PLAIN, TARGETS, |targets| Goal::Nearest(targets)),
            time(arena, PLAIN, 1, |threats| Goal::Flee { threats, safe_cost: 40 }),
        ];
        let others = [flier, two, four, nearest, fleeing].map(|ms| ms / one);
        table.row(&arena.name, &[&[varied.ours, varied.ratio()][..], &others].concat());
    }
    table.close_with_means();
}

/// The median time of a refresh, with chasers and targets scattered over one region.
fn time(arena: &Arena, profile: Profile, targets: usize, goal: fn(&[Area]) -> Goal) -> f64 {
    let (grid, mut field) = (&arena.grid, Field::new(profile));
    let scattered = arena.scatter(CHASERS, 4);
    let region = |&seed: &Tile| {
        field.advance(grid, seed, &scattered, &mut { u32::MAX });
        let has_route = |&tile: &Tile| matches!(field.cost(grid, tile), Cost::Known(_));
        Vec::from_iter(scattered.iter().copied().filter(has_route))
    };
    let chasers = scattered.iter().take(8).map(region).max_by_key(Vec::len).unwrap_or_default();
    // A body that is shut into a small part of the map would look quicker than it is.
    if chasers.len() < CHASERS / 2 {
        return f64::NAN;
    }
    field.recheck();
    let refresh = |tiles: &[Tile]| {
        let areas: Vec<_> = tiles.iter().copied().map(Area::from).collect();
        timed(|| field.advance(grid, goal(&areas), &chasers, &mut { u32::MAX })).1
    };
    median(chasers.chunks(targets).take(21).map(refresh).collect())
}

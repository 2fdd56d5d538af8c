//! Sweeps that copy from the sweep before, on grids large enough for that.

use proptest::prelude::*;
use rand::RngExt;
use wassa::{
    map::{self, Style},
    nav::{Area, Cost, Field, Goal, Grid, Ground, Moves, Tile},
};

use crate::{
    cases::winding,
    world::{World, config},
};

/// Every cost that `field` knows is what a first sweep finds.
fn check_against_first_sweep(field: &Field, grid: &Grid, goal: Goal) {
    let (everywhere, mut first) = (Vec::from_iter(grid.tiles()), Field::new(field.profile()));
    first.advance(grid, goal, &everywhere, &mut { u32::MAX });
    for tile in everywhere {
        let cost = field.cost(grid, tile);
        assert!(cost == Cost::Unknown || cost == first.cost(grid, tile), "{cost:?} on {tile}");
    }
}

proptest! {
    #![proptest_config(config(100))]

    #[test]
    fn sweep_after_sweep_stays_exact_as_targets_walk_and_the_grid_changes(seed: u64) {
        let mut world = World::among(seed, &[(150, 140), (700, 28), (20, 900)]);
        let mut field = Field::new(world.profile);
        let mut targets = Vec::from_iter((0..=seed % 5 / 2).map(|_| world.open_tile()));
        // A few chasers let a sweep stop short, and many make it run out.
        let chasers = Vec::from_iter((0..[2, 40][seed as usize % 2]).map(|_| world.open_tile()));
        let mut saved = world.grid.clone();
        for round in 1..=16 {
            match world.rng.random_range(0..16) {
                0..3 => saved = world.grid.clone(),
                3 => world.grid = saved.clone(),
                4 => field.reset(world.profile),
                5 => {
                    let goal = Goal::Flee { threats: &[targets[0].into()], safe_cost: 99 };
                    field.advance(&world.grid, goal, &chasers, &mut 2000);
                }
                _ => {}
            }
            let stride = [0, 1, 1, 1, 3, 40][world.rng.random_range(0..6)];
            let mut offset = || world.rng.random_range(-stride..=stride);
            let next = targets[0].offset(offset(), offset());
            if world.is_open(next) {
                targets[0] = next;
                targets.rotate_left(1);
            }
            (0..world.rng.random_range(-4..3)).for_each(|_| world.edit());
            let areas = Vec::from_iter(targets.iter().map(|&tile| Area::from(tile)));
            let goal = Goal::Nearest(&areas);
            field.recheck();
            // It may be left half done, to meet the next round's changes.
            for _ in 0..world.rng.random_range(1..60) {
                let mut steps = world.slice();
                field.advance(&world.grid, goal, &chasers, &mut steps);
            }
            if round % 4 == 0 || world.rng.random() {
                field.advance(&world.grid, goal, &chasers, &mut { u32::MAX });
            }
            check_against_first_sweep(&field, &world.grid, goal);
            if round == 16 {
                world.check_field(&field, &areas, &chasers[..2]);
            }
        }
    }
}

#[test]
fn after_a_step_or_an_edit_most_blocks_are_copied() {
    for style in [Style::Caves, Style::Rooms, Style::Maze] {
        let map = map::generate(style, 400, 400, 1).unwrap();
        let mut grid = map.grid();
        let start = grid.tiles().skip(400 * 200).find(|&tile| grid.is_open(tile)).unwrap();
        let (chasers, mut field) = (map.reachable_from(start), Field::new(Moves::Eight));
        field.advance(&grid, start, &chasers, &mut { u32::MAX });
        let first = field.expanded();
        let walk: Vec<Tile> = field.route(&grid, chasers[chasers.len() - 1]).take(41).collect();
        for (step, &target) in walk.iter().enumerate() {
            if step % 2 == 1 {
                grid.set(chasers[step * chasers.len() / walk.len()], Ground::Mud);
            }
            field.advance(&grid, target, &chasers, &mut { u32::MAX });
        }
        check_against_first_sweep(&field, &grid, walk[40].into());
        let each = (field.expanded() - first) / 41;
        assert!(4 * each < first, "{style:?}: {each} blocks for each step, and {first} at first");
    }
}

#[test]
fn an_edit_to_a_grid_that_is_then_put_back_leaves_no_trace() {
    for next_target in [Tile::new(0, 0), Tile::new(1, 0)] {
        let (open, far) = (winding(120, Ground::Floor), [Tile::new(5, 118)]);
        let (mut muddy, mut field) = (open.clone(), Field::new(Moves::Eight));
        field.advance(&open, Tile::new(0, 0), &far, &mut 10);
        muddy.set(Tile::new(60, 10), Ground::Mud);
        field.advance(&muddy, Tile::new(0, 0), &far, &mut 600);
        assert!(field.advance(&open, next_target, &far, &mut { u32::MAX }));
        check_against_first_sweep(&field, &open, next_target.into());
    }
}

#[test]
fn what_a_sweep_has_settled_stays_settled() {
    let (mut grid, far) = (winding(120, Ground::Floor), [Tile::new(5, 118)]);
    let mut field = Field::new(Moves::Eight);
    field.advance(&grid, Tile::new(0, 0), &far, &mut { u32::MAX });
    grid.set(Tile::new(60, 100), Ground::Mud);
    let mut settled = 0;
    while !field.advance(&grid, Tile::new(1, 0), &far, &mut 1) {
        let now = grid.tiles().filter(|&tile| matches!(field.cost(&grid, tile), Cost::Known(_)));
        let before = std::mem::replace(&mut settled, now.count());
        assert!(settled >= before);
    }
    assert!(settled > 7000);
}

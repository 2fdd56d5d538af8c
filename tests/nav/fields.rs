//! Flow fields on random grids, with edits, moving goals and slices.

use proptest::prelude::*;
use rand::RngExt;
use wassa::nav::{Area, Cost, Field, Goal, Tile};

use crate::{
    plain::{costs_from, same_cost, same_figure, step_cost, walk_cost},
    world::{World, config},
};

/// Spends one slice, and checks that no route goes in a circle.
fn advance_a_little(world: &mut World, field: &mut Field, goal: Goal, chasers: &[Tile]) -> bool {
    let mut steps = world.slice();
    let finished = field.advance(&world.grid, goal, chasers, &mut steps);
    let area = (world.grid.width() * world.grid.height()) as usize;
    for &chaser in chasers {
        assert!(field.route(&world.grid, chaser).nth(3 * area).is_none(), "a loop");
    }
    finished
}

/// One tile half of the time, and otherwise a few areas.
fn targets(world: &mut World) -> Vec<Area> {
    if world.rng.random() { vec![world.tile().into()] } else { world.areas() }
}

proptest! {
    #![proptest_config(config(400))]

    #[test]
    fn a_field_is_exact_after_any_mix_of_edits_moves_and_slices(seed: u64) {
        let mut world = World::new(seed);
        let mut field = Field::new(world.profile);
        let mut areas = targets(&mut world);
        for _ in 0..3 {
            let chasers: Vec<_> = (0..world.slice().min(12)).map(|_| world.tile()).collect();
            field.recheck();
            for _ in 0..world.rng.random_range(0..8) {
                match world.rng.random_range(0..4) {
                    0 => world.edit(),
                    1 => areas = targets(&mut world),
                    _ => {}
                }
                advance_a_little(&mut world, &mut field, Goal::Nearest(&areas), &chasers);
            }
            while !{ let mut steps = world.slice(); field.advance(&world.grid, Goal::Nearest(&areas), &chasers, &mut steps) } {}
            world.check_field(&field, &areas, &chasers);
        }
    }

    #[test]
    fn whatever_a_field_calls_settled_is_cheapest_for_the_goal_and_grid_as_they_are(seed: u64) {
        let mut world = World::new(seed);
        let (mut field, goals) = (Field::new(world.profile), [(); 3].map(|()| targets(&mut world)));
        let everywhere: Vec<_> = world.grid.tiles().collect();
        let mut areas = &goals[0];
        for round in 0..=6 {
            if world.rng.random() {
                areas = &goals[round % 3];
            }
            let mut steps = if round == 6 { u32::MAX } else { 3 * world.slice() };
            field.advance(&world.grid, Goal::Nearest(areas), &everywhere, &mut steps);
            if round == 3 {
                world.edit();
            }
            let (grid, truth) = (&world.grid, world.costs_to(areas));
            for (number, &tile) in everywhere.iter().enumerate() {
                let lead = field.lead(grid, tile).filter(|lead| lead.settled && !lead.cut_off);
                assert!(lead.is_none_or(|lead| same_figure(lead.cost, truth[&tile])), "{lead:?} on {tile}");
                match field.cost(grid, tile) {
                    Cost::Known(cost) => assert_eq!(Some(cost), lead.map(|lead| lead.cost)),
                    Cost::Unreachable => assert!(!truth.contains_key(&tile)),
                    Cost::Unknown => assert!(round < 6 && lead.is_none()),
                }
                if lead.is_some() && number % 53 == 0 {
                    let route: Vec<_> = field.route(grid, tile).collect();
                    assert!(same_cost(walk_cost(grid, world.profile, &route), truth[&tile]));
                }
            }
        }
    }

    #[test]
    fn a_flight_has_the_least_sum_of_its_cost_and_its_shortfall(seed: u64) {
        let mut world = World::new(seed);
        let mut field = Field::new(world.profile);
        let safe_cost = *[0, 3, 12, 40, 300, u16::MAX].get(seed as usize % 6).unwrap();
        let chasers: Vec<_> = (0..12).map(|_| world.tile()).collect();
        let mut threats = Vec::new();
        for _ in 0..4 {
            world.edit();
            threats = (0..=seed % 3).map(|_| world.open_tile().into()).collect();
            let goal = Goal::Flee { threats: &threats, safe_cost };
            let goal = if world.rng.random_bool(0.2) { Goal::Nearest(&threats) } else { goal };
            advance_a_little(&mut world, &mut field, goal, &chasers);
        }
        let (grid, profile) = (&world.grid.clone(), world.profile);
        let from_threats = world.costs_to(&threats);
        let penalty = |tile: Tile| {
            from_threats.get(&tile).map_or(0.0, |cost| 2.0 * (f64::from(safe_cost) - cost).max(0.0))
        };
        let truth = costs_from(grid, profile, grid.tiles().map(|tile| (tile, penalty(tile))));
        // The penalty is a difference of figures, so it has their errors.
        let slack = 1e-4 + 1e-6 * from_threats.values().fold(0.0, |a: f64, &b| a.max(b));
        let goal = Goal::Flee { threats: &threats, safe_cost };
        loop {
            let finished = field.advance(grid, goal, &chasers, &mut world.slice());
            for &tile in chasers.iter().filter(|tile| truth.contains_key(tile)) {
                let Cost::Known(cost) = field.cost(grid, tile) else {
                    assert!(!finished);
                    continue;
                };
                assert!((cost - truth[&tile]).abs() < slack, "{cost} is not {}", truth[&tile]);
            }
            if finished {
                break;
            }
        }
        for tile in grid.tiles().filter(|tile| truth.contains_key(tile)).step_by(7) {
            let route: Vec<_> = field.route(grid, tile).collect();
            let sum = walk_cost(grid, profile, &route) + penalty(route[route.len() - 1]);
            assert!((sum - truth[&tile]).abs() < slack, "{sum} is not {}", truth[&tile]);
            assert_eq!(field.waypoint(grid, tile).unwrap().tile == tile, route.len() == 1);
        }
    }

    #[test]
    fn the_line_to_a_waypoint_starts_along_a_cheapest_route(seed: u64) {
        let mut world = World::new(seed);
        let target = world.open_tile();
        let (grid, profile) = (&world.grid, world.profile);
        let best = world.costs_to(&[target.into()]);
        let tiles: Vec<_> = grid.tiles().filter(|tile| best.contains_key(tile)).collect();
        let mut field = Field::new(profile);
        assert!(field.advance(grid, target, &tiles, &mut { u32::MAX }));
        for &tile in tiles.iter().filter(|&tile| best[tile] > 0.0).step_by(tiles.len() / 6 + 1) {
            let waypoint = field.waypoint(grid, tile).unwrap().tile;
            let (dx, dy) = (f64::from(waypoint.x - tile.x), f64::from(waypoint.y - tile.y));
            let part = |delta: f64| (delta / dx.abs().max(dy.abs())).round() as i32;
            let next = tile.offset(part(dx), part(dy));
            let step = step_cost(grid, profile, tile, next).expect("a legal step");
            assert!(best[&waypoint] < best[&tile] && same_cost(step + best[&next], best[&tile]));
        }
    }
}

//! The property that nobody gets stuck.

use bevy::prelude::*;
use rand::{RngExt, SeedableRng, rngs::StdRng, seq::IndexedRandom};
use wassa::{
    chase::*,
    nav::{Grid, Ground, Moves, Profile, Router, Tile},
};

use crate::yard::Yard;

/// Rectangles of wall and mud, and some single tiles of each.
fn random_grid(rng: &mut StdRng) -> Grid {
    let [width, height] = [(); 2].map(|()| rng.random_range(6..28));
    let rubble = *[0.0, 0.05, 0.2, 0.35].choose(rng).unwrap();
    let kinds = [Ground::Wall, Ground::Wall, Ground::Mud];
    let speck =
        |_| if rng.random_bool(rubble) { *kinds.choose(rng).unwrap() } else { Ground::Floor };
    let mut grid = Grid::new(width, height, speck).unwrap();
    for _ in 0..rng.random_range(0..8) {
        let corner =
            Tile::new(rng.random_range(0..width) as i32, rng.random_range(0..height) as i32);
        let mut sides = [rng.random_range(1..3), rng.random_range(1..14)];
        sides.rotate_left(rng.random_range(0..2));
        let ground = *kinds.choose(rng).unwrap();
        for tile in (0..sides[0] * sides[1]).map(|n| corner.offset(n % sides[0], n / sides[0])) {
            grid.set(tile, ground);
        }
    }
    grid
}

/// Chasers of every rule, size and speed cross each other's paths to several goals, past some that
/// never move. Each leaves as it arrives.
fn everyone_arrives(seed: u64) {
    let rng = &mut StdRng::seed_from_u64(seed);
    let grid = random_grid(rng);
    let open: Vec<_> = grid.tiles().filter(|&tile| grid.is_open(tile)).collect();
    let goals: Vec<_> = open.sample(rng, 1 + seed as usize % 3).copied().collect();
    let mut yard = Yard::new(grid.clone(), Tile::default());
    let targets: Vec<_> = goals.iter().map(|at| yard.place(at.x, at.y, ChaseTarget)).collect();
    let usual_speed: f32 = *[1.5, 4.0, 8.0, 13.0, 30.0, 90.0].choose(rng).unwrap();

    let mut longest = 0.0f32;
    let mut queue = 0.0;
    for _ in 0..*[1, 5, 30, 120].choose(rng).unwrap() {
        let which = rng.random_range(0..goals.len());
        let from = *open.choose(rng).unwrap();
        let moves = *Moves::ALL.choose(rng).unwrap();
        let radius = Radius(*[0.3, 0.3, 0.3, 0.3, 0.15, 0.5, 0.6, 1.0, 1.4].choose(rng).unwrap());
        let profile = Profile::new(moves).with_size(radius.size());
        let mut router = Router::new(profile);
        let Ok(Some(route)) = router.find(&grid, from, goals[which]) else { continue };

        let speed = usual_speed * *[1.0, 1.0, 0.7, 1.5, 0.0].choose(rng).unwrap();
        let chaser = yard.add(centre_of(from) + f32::from(radius.size() - 1) / 2.0, moves);
        yard.edit(chaser).insert((Chaser { target: targets[which], moves, speed }, radius));
        match rng.random_range(0..8) {
            0 => _ = yard.edit(chaser).insert(OwnSearch::default()),
            1 if radius.size() == 1 => _ = yard.edit(chaser).insert(OwnSearch::to(goals[which])),
            _ => {}
        }
        if speed == 0.0 {
            yard.chasers.pop();
            queue += 1.0;
        } else {
            // A chaser goes at most a tile in a step where its route turns.
            longest = longest.max(route.cost(&grid) as f32 / speed.min(40.0));
            // The time to pass through one tile of mud.
            queue += 3.0 / speed.min(12.0);
        }
    }
    println!("seed {seed}: {} chasers at about {usual_speed}", yard.chasers.len());
    yard.run_until_all_arrive(1.0 + 1.5 * longest + queue);
}

#[test]
fn everyone_with_a_route_arrives_in_a_time_bounded_by_its_cost_and_the_queue() {
    (0..400).for_each(everyone_arrives);
}

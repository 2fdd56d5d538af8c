//! Random grids, profiles and edits for the property tests, and the checks that they share.

use std::collections::HashMap;

use proptest::{prelude::ProptestConfig, test_runner::RngSeed};
use rand::{RngExt, SeedableRng, rngs::StdRng, seq::IndexedRandom};
use wassa::nav::{Area, Cost, Field, Grid, Ground, Moves, Profile, Progress, Router, Tile};

use crate::plain::{costs, costs_from, footprint, same_cost, same_figure, walk_cost, weight};

pub fn config(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        max_shrink_iters: 0,
        ..ProptestConfig::default()
    }
}

/// A random grid and profile, and the generator for whatever happens on it.
pub struct World {
    pub grid: Grid,
    pub profile: Profile,
    /// The kinds of ground that edits paint.
    kinds: Vec<Ground>,
    pub rng: StdRng,
}

impl World {
    /// Anything from empty to choked, from a corridor to wider than one word of jump bits. Half of
    /// all worlds have floor, mud and wall at the default costs; the rest have any costs and size.
    pub fn new(seed: u64) -> Self {
        Self::among(seed, &[(1, 9), (6, 6), (14, 11), (30, 24), (130, 12), (9, 125), (70, 66)])
    }

    /// The same, with one of these widths and heights.
    pub fn among(seed: u64, sizes: &[(u32, u32)]) -> Self {
        let mut rng = StdRng::seed_from_u64(seed);
        let &(width, height) = sizes.choose(&mut rng).unwrap();
        let mut profile = Profile::new(*Moves::ALL.choose(&mut rng).unwrap());
        let mut kinds = vec![Ground::Wall, Ground::Floor, Ground::Mud];
        if rng.random() {
            kinds.extend((3..*[3, 4, 6, 16].choose(&mut rng).unwrap()).map(Ground::new));
            let size = *[1, 1, 1, 2, 2, 3, 4].choose(&mut rng).unwrap();
            profile = profile.with_size(size.min(width as u8));
            let keeps_defaults = rng.random_bool(0.2);
            for &kind in kinds.iter().filter(|_| !keeps_defaults) {
                let forbidden = rng.random_bool(if kind == Ground::Wall { 0.9 } else { 0.1 });
                profile = match rng.random_range(1..=Profile::MAX_COST) {
                    _ if forbidden && kind != Ground::Floor => profile.forbidding(kind),
                    cost => profile.with_cost(kind, cost),
                };
            }
        }
        let area = f64::from(profile.size().pow(2));
        let walls = *[0.0, 0.01, 0.08, 0.25, 0.45].choose(&mut rng).unwrap() / area;
        let mud = *[0.0, 0.0, 0.02, 0.2, 0.97, 1.0].choose(&mut rng).unwrap();
        let grid =
            Grid::new(width, height, |_| match (rng.random_bool(walls), rng.random_bool(mud)) {
                (true, _) => Ground::Wall,
                (_, true) => *kinds[2..].choose(&mut rng).unwrap(),
                _ => Ground::Floor,
            });
        let mut world = Self { grid: grid.unwrap(), profile, kinds, rng };
        (0..seed % 8).for_each(|_| world.edit());
        world
    }

    pub fn is_open(&self, tile: Tile) -> bool {
        weight(&self.grid, self.profile, tile).is_some()
    }

    pub fn tile(&mut self) -> Tile {
        let (width, height) = (self.grid.width() as i32, self.grid.height() as i32);
        Tile::new(self.rng.random_range(0..width), self.rng.random_range(0..height))
    }

    pub fn open_tile(&mut self) -> Tile {
        let (tile, spare) = (self.tile(), i32::from(self.profile.size()));
        let (width, height) = (self.grid.width() as i32, self.grid.height() as i32);
        let tile = Tile::new(tile.x.min(width - spare), tile.y.min(height - spare));
        if !self.is_open(tile) {
            footprint(self.profile, tile).for_each(|tile| self.grid.set(tile, Ground::Floor));
        }
        tile
    }

    /// Up to four small areas, which may be in walls or partly off the grid.
    pub fn areas(&mut self) -> Vec<Area> {
        let count = self.rng.random_range(1..5);
        (0..count).map(|_| Area::from(self.tile()).grown(self.rng.random_range(0..5) / 3)).collect()
    }

    /// The places, open or not, from which the body covers some of `areas`.
    pub fn places_over(&self, areas: &[Area]) -> Vec<Tile> {
        let covers =
            |area: Area, &place: &Tile| footprint(self.profile, place).any(|t| area.contains(t));
        areas
            .iter()
            .flat_map(|&area| area.grown(4).tiles().filter(move |t| covers(area, t)))
            .collect()
    }

    /// The cheapest cost from each tile to any of `areas`.
    pub fn costs_to(&self, areas: &[Area]) -> HashMap<Tile, f64> {
        costs_from(&self.grid, self.profile, self.places_over(areas).into_iter().map(|t| (t, 0.0)))
    }

    /// Paints a small rectangle.
    pub fn edit(&mut self) {
        let corner = self.tile();
        let ground = *self.kinds.choose(&mut self.rng).unwrap();
        let (width, height) = (self.rng.random_range(1..7), self.rng.random_range(1..7));
        for n in 0..width * height {
            self.grid.set(corner.offset(n % width, n / width), ground);
        }
    }

    pub fn slice(&mut self) -> u32 {
        *[1, 1, 2, 7, 50].choose(&mut self.rng).unwrap()
    }

    /// The cost of the cheapest route, if there is one.
    pub fn best(&self, from: Tile, to: Tile) -> Option<f64> {
        costs(&self.grid, self.profile, from).get(&to).copied()
    }

    pub fn check_answer(
        &self,
        router: &Router,
        progress: Progress,
        from: Tile,
        to: Tile,
        best: Option<f64>,
    ) {
        let Some(best) = best else {
            return assert_eq!(progress, Progress::NoRoute);
        };
        let tiles: Vec<_> = router.route().tiles().collect();
        assert_eq!((tiles.first(), tiles.last()), (Some(&from), Some(&to)));
        assert!(same_cost(walk_cost(&self.grid, self.profile, &tiles), best));
        assert!(same_cost(router.route().cost(&self.grid), best));
    }

    pub fn check_field(&self, field: &Field, areas: &[Area], chasers: &[Tile]) {
        let (to_goal, places) = (self.costs_to(areas), self.places_over(areas));
        let from_goal =
            |tile: &Tile| places.iter().map(|&place| tile.distance_squared(place)).min();
        for &chaser in chasers.iter().filter(|&&tile| self.is_open(tile)) {
            let lead = field.lead(&self.grid, chaser).expect("every chaser has a route");
            let route: Vec<_> = field.route(&self.grid, chaser).collect();
            let (walked, end) =
                (walk_cost(&self.grid, self.profile, &route), route[route.len() - 1]);
            assert!(lead.settled && same_figure(lead.cost, walked));
            assert_eq!(lead.cut_off, !to_goal.contains_key(&chaser));
            if let Some(&best) = to_goal.get(&chaser) {
                assert!(places.contains(&end) && same_cost(walked, best), "{walked} is not {best}");
                assert_eq!(field.cost(&self.grid, chaser), Cost::Known(lead.cost));
            } else {
                let region = costs(&self.grid, self.profile, chaser);
                let nearest = region.keys().map(from_goal).min().unwrap();
                let ties = region.iter().filter(|(tile, _)| from_goal(tile) == nearest);
                assert_eq!(from_goal(&end), nearest);
                assert!(same_cost(walked, ties.map(|(_, &cost)| cost).fold(f64::MAX, f64::min)));
                assert_eq!(field.cost(&self.grid, chaser), Cost::Unreachable);
            }
        }
    }
}

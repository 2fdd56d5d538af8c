//! One round under the real rules, a frame at a time.

use bevy::prelude::*;
use rand::{RngExt, rngs::StdRng};
use wassa::{
    chase::{Body, Budget, ChaseGrid},
    library::Source,
    map::{self, Map, ReadOptions},
    nav::{Grid, Tile},
    sim::{self, *},
};

/// Enough search for every route to be current in every frame.
const BUDGET: Budget = Budget::Steps(20_000);

pub const ESCAPE: Setup = Setup { rules: Rules::Escape, enemies: None, seed: 1 };
pub const SANDBOX: Setup = Setup { rules: Rules::Sandbox, ..ESCAPE };
/// With no enemies, not even those that a map without any is given.
pub const ALONE: Setup = Setup { enemies: Some(0), ..ESCAPE };

/// A map from its lines, apart by `/`.
pub fn drawn(lines: &str) -> Map {
    map::parse("drawn", lines.replace('/', "\n").as_bytes()).unwrap().map
}

pub fn built_in(name: &'static str) -> Map {
    Source::BuiltIn(name).load(&ReadOptions::default()).unwrap().map
}

pub struct Game {
    app: App,
    fps: u32,
}

impl Game {
    /// One fixed step a frame.
    pub fn new(map: Map, setup: Setup) -> Self {
        Self::at_fps(map, setup, STEP_RATE)
    }

    pub fn at_fps(map: Map, setup: Setup, fps: u32) -> Self {
        Self { app: sim::headless(map, setup, BUDGET, fps), fps }
    }

    pub fn world(&mut self) -> &mut World {
        self.app.world_mut()
    }

    pub fn controls(&mut self) -> Mut<'_, Controls> {
        self.world().resource_mut()
    }

    pub fn grid(&self) -> &Grid {
        self.app.world().resource::<ChaseGrid>()
    }

    pub fn round(&self) -> &Round {
        self.app.world().resource()
    }

    pub fn player(&self) -> &Player {
        self.of_player()
    }

    /// The player's body.
    pub fn body(&self) -> Body {
        *self.of_player()
    }

    fn of_player<C: Component>(&self) -> &C {
        let world = self.app.world();
        world.get(world.resource::<Level>().player()).unwrap()
    }

    /// Every `C`, with the `D` of the same entity.
    fn pairs<C: Component + Copy, D: Component + Copy>(&self) -> Vec<(C, D)> {
        let world = self.app.world();
        let query = world.try_query::<(&C, &D)>();
        query.map_or_else(Vec::new, |mut query| query.iter(world).map(|(&a, &b)| (a, b)).collect())
    }

    pub fn enemies(&self) -> Vec<Body> {
        self.pairs::<Body, Enemy>().into_iter().map(|(body, _)| body).collect()
    }

    /// Every door, exit, gem, lure or nest, with its tile.
    pub fn props<C: Component + Copy>(&self) -> Vec<(Tile, C)> {
        self.pairs::<Prop, C>().into_iter().map(|(prop, kind)| (prop.0, kind)).collect()
    }

    /// The tiles of those props.
    pub fn tiles_of<C: Component + Copy>(&self) -> Vec<Tile> {
        self.props::<C>().into_iter().map(|(tile, _)| tile).collect()
    }

    /// Every bridge, gate, pen, plate or trap.
    pub fn patches<C: Component + Copy>(&self) -> Vec<(&Patch, C)> {
        let world = self.app.world();
        let query = world.try_query::<(&Patch, &C)>();
        query.map_or_else(Vec::new, |mut query| query.iter(world).map(|(a, &b)| (a, b)).collect())
    }

    pub fn trap_tiles(&self, phase: TrapPhase) -> Vec<Tile> {
        let traps = self.patches::<Trap>().into_iter().filter(|(_, trap)| trap.phase == phase);
        traps.flat_map(|(patch, _)| patch.tiles.clone()).collect()
    }

    /// Hands the controls to a pilot with these orders, apart by `/`.
    pub fn follow(&mut self, orders: &str) {
        self.world().insert_resource(Pilot::new(orders.replace('/', "\n").parse().unwrap(), 0));
    }

    pub fn take_any_upgrade(&mut self, rng: &mut StdRng) {
        let offered = self.world().resource::<Upgrades>().offer.len();
        if offered > 0 {
            sim::take_upgrade(self.world(), rng.random_range(0..offered));
        }
    }

    pub fn frame(&mut self) {
        self.app.update();
    }

    pub fn run(&mut self, seconds: f32) {
        self.run_until(seconds, |_| false);
    }

    /// The seconds until `done`, which is asked after each frame, unless that is over `limit`.
    pub fn run_until(&mut self, limit: f32, mut done: impl FnMut(&Self) -> bool) -> Option<f32> {
        let fps = self.fps as f32;
        let last = (1..=(limit * fps).round() as u32).find(|_| {
            self.frame();
            done(self)
        });
        last.map(|frames| frames as f32 / fps)
    }

    /// Whether an enemy has touched the player.
    pub fn is_touched(&self) -> bool {
        self.round().arrived > 0
    }

    pub fn is_won(&self) -> bool {
        self.round().outcome == Some(Outcome::Escaped)
    }

    pub fn is_over(&self) -> bool {
        self.round().outcome.is_some()
    }

    #[track_caller]
    pub fn assert_nobody_is_in_a_wall(&self) {
        for body in self.enemies().into_iter().chain([self.body()]) {
            assert!(body.position.is_finite() && self.grid().is_open(body.tile()), "{body:?}");
        }
    }
}

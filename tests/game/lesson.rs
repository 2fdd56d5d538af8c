//! A level with its plan, and what is left of the two without the thing that the level teaches.

use wassa::{
    map::{Map, Symbol},
    sim::{Order, Pilot, Plan, Setup},
};

use crate::{
    bot,
    game::{ESCAPE, Game},
};

/// Nobody plays a level for longer than this, in seconds.
const PATIENCE: f32 = 180.0;

#[derive(Clone)]
pub struct Attempt {
    pub map: Map,
    pub plan: Plan,
    barred: Option<Order>,
}

impl Attempt {
    pub fn new(map: Map, plan: &str) -> Self {
        Self { map, plan: plan.parse().unwrap(), barred: None }
    }

    /// The same, with an ability barred, or with plain ground in place of a piece.
    pub fn without(&self, lesson: &str) -> Self {
        let mut rest = self.clone();
        if let Ok(Plan(orders)) = lesson.parse() {
            rest.barred = Some(orders[0]);
            rest.plan.0.retain(|&order| order != orders[0]);
        } else {
            let piece = Symbol::ALL.into_iter().find(|symbol| symbol.name() == lesson).unwrap();
            let tiles = self.map.symbols().filter(|&(_, symbol)| symbol == piece);
            tiles.for_each(|(tile, _)| rest.map.set(tile, Symbol::Floor));
        }
        assert!(rest.map != self.map || rest.plan != self.plan, "there is no {lesson}");
        rest
    }

    pub fn start(&self, seed: u64) -> Game {
        Game::new(self.map.clone(), Setup { seed, ..ESCAPE })
    }

    pub fn by_plan(&self, seed: u64) -> Game {
        self.by(Pilot::new(self.plan.clone(), seed), seed)
    }

    pub fn by(&self, pilot: Pilot, seed: u64) -> Game {
        let mut game = self.start(seed);
        game.world().insert_resource(pilot);
        game.run_until(PATIENCE, Game::is_over);
        game
    }

    pub fn by_careful_bot(&self, seed: u64) -> Game {
        let mut game = self.start(seed);
        bot::play(&mut game, seed, PATIENCE.into(), self.barred);
        game
    }
}

/// The words on a plan's line `// teaches: trap dash`.
pub fn lessons(plan: &str) -> impl Iterator<Item = &str> {
    plan.lines().filter_map(|line| line.strip_prefix("// teaches:")).flat_map(str::split_whitespace)
}

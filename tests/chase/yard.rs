//! A small app to chase in.

use std::time::Duration;

use bevy::{prelude::*, time::TimeUpdateStrategy};
use wassa::{
    chase::*,
    map::{self, Symbol},
    nav::{Grid, Ground, Moves, Tile},
};

pub struct Yard {
    pub app: App,
    pub target: Entity,
    pub chasers: Vec<Entity>,
    fps: u32,
}

impl Yard {
    pub fn new(grid: Grid, target: Tile) -> Self {
        let mut app = App::new();
        app.add_plugins((MinimalPlugins, ChasePlugin))
            .insert_resource(Time::<Fixed>::from_hz(60.0))
            .insert_resource(Budget::Steps(10_000))
            .insert_resource(ChaseGrid::new(grid));
        let target = app.world_mut().spawn((ChaseTarget, Body::at(centre_of(target)))).id();
        let mut yard = Self { app, target, chasers: Vec::new(), fps: 0 }.at_fps(60);
        yard.app.update();
        yard
    }

    /// Rows apart by `/`. The target is on `S`, and a chaser with `moves` on each `E`.
    pub fn drawn(rows: &str, moves: Moves) -> Self {
        let map = map::parse("yard", rows.replace('/', "\n").as_bytes()).unwrap().map;
        let mut yard = Self::new(map.grid(), map.start().unwrap());
        for (tile, _) in map.symbols().filter(|(_, symbol)| matches!(symbol, Symbol::Enemy(_))) {
            yard.add(centre_of(tile), moves);
        }
        yard
    }

    pub fn open(side: u32, target: Tile) -> Self {
        Self::new(Grid::new(side, side, |_| Ground::Floor).unwrap(), target)
    }

    pub fn at_fps(mut self, fps: u32) -> Self {
        self.app.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_secs_f64(
            1.0 / f64::from(fps),
        )));
        Self { fps, ..self }
    }

    pub fn add(&mut self, position: Vec2, moves: Moves) -> Entity {
        let chaser = Chaser { moves, ..Chaser::new(self.target) };
        let entity = self.app.world_mut().spawn((chaser, Body::at(position))).id();
        self.chasers.push(entity);
        entity
    }

    pub fn get<C: Component + Copy>(&self, entity: Entity) -> C {
        *self.app.world().get(entity).unwrap()
    }

    pub fn edit(&mut self, entity: Entity) -> EntityWorldMut<'_> {
        self.app.world_mut().entity_mut(entity)
    }

    pub fn paint(&mut self, x: i32, y: i32, ground: Ground) {
        self.app.world_mut().resource_mut::<ChaseGrid>().set(Tile::new(x, y), ground);
    }

    pub fn stats(&self) -> &ChaseStats {
        self.app.world().resource()
    }

    pub fn bodies(&self) -> impl Iterator<Item = Body> {
        self.chasers.iter().map(|&chaser| self.get(chaser))
    }

    /// Runs one frame, and checks that nobody is in a wall or nowhere.
    pub fn frame(&mut self) {
        self.app.update();
        let grid = self.app.world().resource::<ChaseGrid>();
        for body in self.bodies() {
            assert!(
                body.position.is_finite() && grid.is_open(body.tile()),
                "{body:?} is in a wall"
            );
        }
    }

    pub fn run(&mut self, seconds: f32) {
        (0..(seconds * self.fps as f32) as u32).for_each(|_| self.frame());
    }

    /// Runs until every chaser has arrived, removing each as it does. Returns the seconds it took.
    pub fn run_until_all_arrive(&mut self, limit: f32) -> f32 {
        for frame in 1..=(limit * self.fps as f32) as u32 {
            self.frame();
            let world = self.app.world_mut();
            self.chasers.retain(|&chaser| {
                world.get(chaser) != Some(&ChaseStatus::Arrived) || !world.despawn(chaser)
            });
            if self.chasers.is_empty() {
                return frame as f32 / self.fps as f32;
            }
        }
        let late: Vec<_> = self.bodies().map(|body| body.position).take(5).collect();
        panic!("{} have not arrived after {limit} s, such as {late:?}", self.chasers.len());
    }
}

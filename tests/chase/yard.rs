//! A small app to chase in.

use std::{
    sync::{
        Arc,
        atomic::{AtomicU32, Ordering},
    },
    time::Duration,
};

use bevy::{ecs::system::RunSystemOnce, prelude::*, time::TimeUpdateStrategy};
use wassa::{
    chase::*,
    map::{self, Symbol},
    nav::{Grid, Ground, Moves, Tile},
};

/// One corridor that winds down the whole grid from the top left.
pub fn winding(width: i32, height: i32) -> Grid {
    let open = |Tile { x, y }| y % 2 == 0 || x == if y % 4 == 1 { width - 1 } else { 0 };
    walled(width as u32, height as u32, |tile| !open(tile))
}

/// Floor, with walls where `is_wall` says.
pub fn walled(width: u32, height: u32, mut is_wall: impl FnMut(Tile) -> bool) -> Grid {
    let ground = |tile| if is_wall(tile) { Ground::Wall } else { Ground::Floor };
    Grid::new(width, height, ground).unwrap()
}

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

    /// Adds a chaser on the middle of a tile, with more components.
    pub fn add_with(&mut self, x: i32, y: i32, bundle: impl Bundle) -> Entity {
        let chaser = self.add(centre_of(Tile::new(x, y)), Moves::Eight);
        self.edit(chaser).insert(bundle).id()
    }

    /// Adds something that is no chaser on the middle of a tile.
    pub fn place(&mut self, x: i32, y: i32, bundle: impl Bundle) -> Entity {
        self.app.world_mut().spawn((Body::at(centre_of(Tile::new(x, y))), bundle)).id()
    }

    pub fn move_target(&mut self, x: i32, y: i32) {
        let target = self.target;
        self.edit(target).insert(Body::at(centre_of(Tile::new(x, y))));
    }

    pub fn set_speed(&mut self, chaser: Entity, speed: f32) {
        self.edit(chaser).get_mut::<Chaser>().unwrap().speed = speed;
    }

    pub fn position(&self, entity: Entity) -> Vec2 {
        self.get::<Body>(entity).position
    }

    pub fn status(&self, chaser: Entity) -> ChaseStatus {
        self.get(chaser)
    }

    pub fn ask<T: 'static>(&mut self, question: impl Fn(Routes) -> T + Send + Sync + 'static) -> T {
        self.app.world_mut().run_system_once(move |routes: Routes| question(routes)).unwrap()
    }

    /// Counts how often `E` is triggered from now on.
    pub fn count<E: Event>(&mut self) -> impl Fn() -> u32 + use<E> {
        let count = Arc::new(AtomicU32::new(0));
        let seen = count.clone();
        self.app.add_observer(move |_: On<E>| _ = seen.fetch_add(1, Ordering::Relaxed));
        move || count.load(Ordering::Relaxed)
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
        let describe = |&chaser| (self.position(chaser), self.status(chaser));
        let late: Vec<_> = self.chasers.iter().map(describe).take(5).collect();
        panic!("{} have not arrived after {limit} s, such as {late:?}", self.chasers.len());
    }
}

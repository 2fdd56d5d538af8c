//! What a game gets through the plugin: whole frames of a horde, and routes to separate goals.
//!
//! `cargo bench --bench horde -- [frames|sizes|goals] [MAP]`. It runs all three by default, on
//! generated rooms. MAP is a file, or a style to generate such as `caves`.

use std::{
    error::Error,
    time::{Duration, Instant},
};

use bevy::{
    ecs::schedule::SingleThreadedExecutor,
    prelude::*,
    tasks::{ComputeTaskPool, TaskPool},
    time::{TimePlugin, TimeUpdateStrategy},
};
use peak_alloc::PeakAlloc;
use rand::{RngExt, SeedableRng, rngs::StdRng, seq::IndexedRandom};
use wassa::{
    chase::*,
    map::{self, ReadOptions},
    nav::{Grid, Ground, Moves, Router, Tile},
};

#[global_allocator]
static HEAP: PeakAlloc = PeakAlloc;

const FRAMES: usize = 300;
/// The target walks 6 tiles a second.
const FRAMES_PER_TILE: usize = 10;

struct Level {
    grid: Grid,
    /// The open tile nearest to the middle, then those that it can reach.
    places: Vec<Tile>,
}

#[derive(Clone, Copy, PartialEq)]
enum Horde {
    /// Bare bodies, spawned in order of place, after a roaming target.
    Sorted,
    /// The same with `Transform`s, spawned in random order.
    Shuffled,
    /// Two to a tile, round a still target.
    Packed,
}

fn app(grid: &Grid) -> App {
    let mut app = App::new();
    app.add_plugins((TimePlugin, ChasePlugin))
        .insert_resource(Time::<Fixed>::from_hz(60.0))
        .insert_resource(TimeUpdateStrategy::FixedTimesteps(1))
        .insert_resource(ChaseGrid::new(grid.clone()));
    // The systems form one chain, so handing them to other threads would only add latency.
    for (_, schedule) in app.world_mut().resource_mut::<Schedules>().iter_mut() {
        schedule.set_executor(SingleThreadedExecutor::new());
    }
    app.update();
    app
}

/// The times of the frames in order of length, and the most heap in use during them.
fn run(level: &Level, horde: Horde, count: usize) -> (Vec<Duration>, usize) {
    let rng = &mut StdRng::seed_from_u64(1);
    let mut walk = vec![level.places[0]];
    let mut router = Router::new(Moves::Eight);
    while horde != Horde::Packed && walk.len() <= FRAMES / FRAMES_PER_TILE {
        let to = *level.places.choose(rng).unwrap();
        let route = router.find(&level.grid, walk[walk.len() - 1], to).unwrap().unwrap();
        walk.extend(route.tiles().skip(1));
    }
    let mut tiles: Vec<_> = level.places.choose_iter(rng).unwrap().take(count).copied().collect();
    if horde == Horde::Packed {
        tiles.clone_from(&level.places);
        tiles.sort_unstable_by_key(|tile| tile.distance_squared(walk[0]));
        tiles = tiles.iter().flat_map(|&tile| [tile; 2]).take(count).collect();
    }
    if horde != Horde::Shuffled {
        tiles.sort_unstable_by_key(|tile| (tile.y / 4, tile.x, tile.y));
    }

    let heap_before = HEAP.current_usage();
    let mut app = app(&level.grid);
    let world = app.world_mut();
    let target = world.spawn(ChaseTarget).id();
    for tile in tiles {
        let position = centre_of(tile) + Vec2::new(rng.random(), rng.random()) * 0.4 - 0.2;
        match horde {
            Horde::Shuffled => world
                .spawn((Chaser::new(target), Transform::from_xyz(position.x, -position.y, 0.0))),
            _ => world.spawn((Chaser::new(target), Body::at(position))),
        };
    }
    HEAP.reset_peak_usage();
    // The first third lets the first search finish, and the crowd get going.
    let frame = |frame: usize| {
        let tile = walk[(frame / FRAMES_PER_TILE).min(walk.len() - 1)];
        app.world_mut().entity_mut(target).insert(Body::at(centre_of(tile)));
        let started = Instant::now();
        app.update();
        started.elapsed()
    };
    let mut times = (0..FRAMES).map(frame).collect::<Vec<_>>().split_off(FRAMES / 3);
    times.sort_unstable();
    (times, HEAP.peak_usage() - heap_before)
}

fn frames(level: &Level) {
    println!("| 100,000 chasers | mean ms | p50 | p99 |\n|---|--:|--:|--:|");
    for (horde, name) in [
        (Horde::Sorted, "Bodies in order of place"),
        (Horde::Shuffled, "Transforms in random order"),
        (Horde::Packed, "Packed round a still target"),
    ] {
        let (times, _) = run(level, horde, 100_000);
        let mean = times.iter().sum::<Duration>() / times.len() as u32;
        let [mean, p50, p99] = [mean, times[times.len() / 2], times[times.len() * 99 / 100]]
            .map(|time| time.as_secs_f64() * 1e3);
        println!("| {name} | {mean:.2} | {p50:.2} | {p99:.2} |");
    }
}

fn sizes(level: &Level) {
    // The map and its search need the same memory for one chaser as for many. The first run also
    // pays for what Bevy sets up only once.
    let [_, fixed] = [(); 2].map(|()| run(level, Horde::Sorted, 1).1);
    println!("| Chasers | ns each, p50 | Bytes each |\n|---|--:|--:|");
    for count in [1_000, 10_000, 30_000, 100_000, 1_000_000] {
        let (times, bytes) = run(level, Horde::Sorted, count);
        let nanos = times[times.len() / 2].as_nanos() as usize;
        println!("| {count} | {} | {} |", nanos / count, bytes.saturating_sub(fixed) / count);
    }
}

/// Sends 500 chasers to goals of their own, at the default budget, and then builds a wall.
fn goals(level: &Level) {
    let rng = &mut StdRng::seed_from_u64(1);
    let mut place = || *level.places.choose(rng).unwrap();
    let mut app = app(&level.grid);
    let world = app.world_mut();
    for _ in 0..500 {
        world.spawn((Chaser::default(), OwnSearch::to(place()), Body::at(centre_of(place()))));
    }
    let waiting = |app: &mut App| {
        app.update();
        let world = app.world_mut();
        let has_route = |status: &_| matches!(status, ChaseStatus::Chasing | ChaseStatus::Arrived);
        world.query::<&ChaseStatus>().iter(world).filter(|status| !has_route(status)).count()
    };
    let frames = (0..).find(|_| waiting(&mut app) <= 5).unwrap_or_default();
    app.world_mut().resource_mut::<ChaseGrid>().set(place(), Ground::Wall);
    println!("500 own goals: 99% have routes after {frames} frames");
    println!("One wall then leaves {} without a current route", waiting(&mut app));
}

fn main() -> Result<(), Box<dyn Error>> {
    let benchmarks: [(_, fn(&Level), _); 3] =
        [("frames", frames, 1024), ("sizes", sizes, 1024), ("goals", goals, 512)];
    let (chosen, maps): (Vec<_>, Vec<_>) = (std::env::args().skip(1))
        .filter(|argument| !argument.starts_with("--"))
        .partition(|argument| benchmarks.iter().any(|(name, ..)| name == argument));
    let source = maps.first().map_or("rooms", String::as_str);
    // With no assets to load, every core can help to move the horde.
    ComputeTaskPool::get_or_init(TaskPool::new);

    for (name, benchmark, side) in benchmarks {
        if chosen.is_empty() || chosen.iter().any(|chosen| chosen == name) {
            let map = match source.parse() {
                Ok(style) => map::generate(style, side, side, 1)?,
                Err(_) => map::load(source.as_ref(), &ReadOptions::default())?.map,
            };
            let grid = map.grid();
            let middle = Tile::new(grid.width() as i32 / 2, grid.height() as i32 / 2);
            let open = grid.tiles().filter(|&tile| grid.is_open(tile));
            let start = open.min_by_key(|tile| tile.distance_squared(middle));
            let places = map.reachable_from(start.ok_or("the map is all wall")?);
            benchmark(&Level { grid, places });
        }
    }
    Ok(())
}

//! What one enemy costs in time and memory, in hordes of a thousand up to a million.
//!
//! `cargo bench --bench horde -- [MAP]`, by default on a generated map of 1024². It runs the frames
//! of `wassa sim MAP --enemies N --player roam`.

use std::{
    error::Error,
    time::{Duration, Instant},
};

use peak_alloc::PeakAlloc;
use wassa::{
    chase::Budget,
    map::{self, Map, ReadOptions, Style},
    sim::{self, Autopilot, Rules, STEP_RATE, Setup},
};

#[global_allocator]
static HEAP: PeakAlloc = PeakAlloc;

const HORDES: [u32; 7] = [1_000, 3_000, 10_000, 30_000, 100_000, 300_000, 1_000_000];
const FRAMES: usize = 600;
/// The sizes take turns, so that a slow spell of the machine does not fall on one of them.
const ROUNDS: usize = 3;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Run {
    median_frame: Duration,
    /// The most heap in use during the frames.
    bytes: usize,
}

fn run(map: &Map, enemies: u32) -> Run {
    let before = HEAP.current_usage();
    let setup = Setup { rules: Rules::Sandbox, enemies: Some(enemies), seed: 0 };
    let mut app = sim::headless(map.clone(), setup, Budget::default(), STEP_RATE);
    app.init_resource::<Autopilot>();
    HEAP.reset_peak_usage();
    let frames = [(); FRAMES].map(|()| {
        let started = Instant::now();
        app.update();
        started.elapsed()
    });
    Run { median_frame: median(frames), bytes: HEAP.peak_usage() - before }
}

fn median<T: Ord + Copy, const N: usize>(mut values: [T; N]) -> T {
    *values.select_nth_unstable(N / 2).1
}

fn main() -> Result<(), Box<dyn Error>> {
    let map = match std::env::args().skip(1).find(|argument| !argument.starts_with("--")) {
        Some(path) => map::load(path.as_ref(), &ReadOptions::default())?.map,
        None => map::generate(Style::Rooms, 1024, 1024, 1)?,
    };
    // The map and its search need the same memory for one enemy as for many. The first run also
    // pays for what Bevy sets up only once.
    let [_, fixed] = [(); 2].map(|()| run(&map, 1).bytes);
    let rounds = [(); ROUNDS].map(|()| HORDES.map(|enemies| run(&map, enemies)));

    println!("| Enemies | ns each | Bytes each |\n|---|--:|--:|");
    let (mut least, mut most) = ([f64::MAX; 2], [0.0f64; 2]);
    for (size, enemies) in HORDES.into_iter().enumerate() {
        let Run { median_frame, bytes } = median(rounds.map(|round| round[size]));
        let each = [median_frame.as_nanos() as f64, (bytes - fixed) as f64]
            .map(|total| total / f64::from(enemies));
        println!("| {enemies} | {:.0} | {:.0} |", each[0], each[1]);
        least = std::array::from_fn(|column| least[column].min(each[column]));
        most = std::array::from_fn(|column| most[column].max(each[column]));
    }
    println!("| **Most ÷ least** | {:.2} | {:.2} |", most[0] / least[0], most[1] / least[1]);
    Ok(())
}

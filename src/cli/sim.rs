//! `wassa sim`: the chase with no window, measured.

use std::{
    fs::File,
    io::{self, BufWriter, Write},
    path::PathBuf,
    process::ExitCode,
    time::{Duration, Instant},
};

use bevy::prelude::*;
use clap::{Args, ValueEnum, value_parser};
use serde_json::json;

use super::{MapArguments, Status, enemy_count, output::Output, progress, terminal::Watcher};
use crate::{
    chase::{Body, Budget, ChaseStats, Refresh},
    map::{printable, read_text},
    sim::{
        self, Autopilot, Churn, Enemy, LONGEST_ROUND, Level, Outcome, Pilot, Round, Rules,
        STEP_RATE, Setup, Vanish,
    },
};

/// Frames in a run that has no end of its own.
const USUAL_FRAMES: u32 = 600;

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Player {
    /// Stands at the start
    Still,
    /// Runs between random places
    Roam,
    /// Plays by the real rules: the shortest tour of the gems, then the exit, blind to enemies
    Rush,
}

#[derive(Args)]
pub struct Sim {
    #[command(flatten)]
    map: MapArguments,
    /// Replace the map's enemies with N hunters on random tiles
    #[arg(long, value_name = "N", value_parser = enemy_count)]
    enemies: Option<u32>,
    /// Frames to run [default: 600, or with `rush` or a plan, until the round ends]
    #[arg(long, value_name = "N")]
    frames: Option<u32>,
    /// Frames in a simulated second
    #[arg(long, value_name = "N", default_value_t = STEP_RATE, value_parser = value_parser!(u32).range(1..=10_000))]
    fps: u32,
    /// Pathfinding allowed in a frame: 2ms, 500us or 5000steps
    #[arg(long, value_name = "B", default_value_t)]
    budget: Budget,
    /// With a budget in steps, the same seed gives the same run
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// What the player does
    #[arg(long, default_value = "still")]
    player: Player,
    /// Play by the real rules, following FILE: go X,Y, wait SECONDS, dash, door or lure on each line
    #[arg(long, value_name = "FILE", conflicts_with = "player")]
    plan: Option<PathBuf>,
    /// Open or shut N random tiles a second
    #[arg(long, value_name = "N", default_value_t = 0, value_parser = value_parser!(u32).range(..=1_000_000))]
    churn: u32,
    /// Remove an enemy once it touches the player
    #[arg(long)]
    vanish: bool,
    /// Draw the run in the terminal
    #[arg(long, conflicts_with = "json")]
    watch: bool,
    /// Write every position as CSV: frame,id,x,y
    #[arg(long, value_name = "FILE")]
    trace: Option<PathBuf>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

impl Sim {
    pub fn run(self, out: &mut impl Write) -> Status {
        let pilot = self.pilot()?;
        let (rules, usual_frames) = match pilot {
            Some(_) => (Rules::Escape, LONGEST_ROUND * self.fps),
            None => (Rules::Sandbox, USUAL_FRAMES),
        };
        let frames = self.frames.unwrap_or(usual_frames);
        let setup = Setup { rules, enemies: self.enemies, seed: self.seed };
        let loaded = self.map.load()?;
        if let Some(path) = &self.trace {
            Output::Trace.check(path, &loaded.files)?;
        }
        let mut app = sim::headless(loaded.map, setup, self.budget, self.fps);
        app.insert_resource(Churn(self.churn));
        if self.player == Player::Roam {
            app.init_resource::<Autopilot>();
        }
        if let Some(pilot) = pilot {
            app.insert_resource(pilot);
        }
        if self.vanish {
            app.insert_resource(Vanish);
        }

        let create = |path: &PathBuf| {
            File::create(path)
                .map_err(|error| format!("{}: {error}", printable(&path.to_string_lossy())))
        };
        let mut trace = self.trace.as_ref().map(create).transpose()?.map(BufWriter::new);
        let watcher = self.watch.then(|| Watcher::new(frames, self.fps));
        let bar =
            if self.watch { indicatif::ProgressBar::hidden() } else { progress(frames.into()) };
        let mut samples = Samples::default();
        for frame in 0..=frames {
            if frame > 0 {
                let started = Instant::now();
                app.update();
                samples.add(started.elapsed(), app.world().resource());
                bar.inc(1);
            }
            if let Some(trace) = &mut trace {
                write_trace(trace, frame, app.world_mut())?;
            }
            if let Some(watcher) = &watcher {
                watcher.show(frame, app.world_mut(), out)?;
            }
            if app.world().resource::<Round>().outcome.is_some() {
                break;
            }
        }
        drop(bar);
        trace.as_mut().map_or(Ok(()), Write::flush)?;
        self.report(app.world(), samples, out)
    }

    /// Whoever plays by the real rules, if anyone does.
    fn pilot(&self) -> Result<Option<Pilot>, String> {
        let Some(path) = &self.plan else {
            return Ok((self.player == Player::Rush).then(|| Pilot::rush(self.seed)));
        };
        let name = printable(&path.to_string_lossy());
        let text = read_text(path).map_err(|error| error.to_string())?;
        let plan = text.parse().map_err(|error| format!("{name}:{error}"))?;
        Ok(Some(Pilot::new(plan, self.seed)))
    }

    fn report(&self, world: &World, mut samples: Samples, out: &mut impl Write) -> Status {
        // A refresh that never finished took at least as long as it has had.
        world
            .resource::<ChaseStats>()
            .backlog()
            .into_iter()
            .for_each(|late| samples.add_refresh(late));
        let counts = [
            ("enemies", world.resource::<Level>().enemies_spawned()),
            ("frames", samples.frame_ms.len() as u32),
            ("arrived", world.resource::<Round>().arrived),
        ];
        let spreads = [
            ("path_ms", samples.path_ms),
            ("frame_ms", samples.frame_ms),
            ("refresh_ms", samples.refresh_ms),
            ("route_age_frames", samples.route_age_frames),
        ]
        .map(|(name, values)| (name, spread(values)));

        let result = result(world);

        if self.json {
            let counts = counts.map(|(name, count)| (name, json!(count)));
            let spreads = spreads
                .map(|(name, [p50, p99, max])| (name, json!({"p50": p50, "p99": p99, "max": max})));
            writeln!(
                out,
                "{}",
                serde_json::Value::from_iter(counts.into_iter().chain(spreads).chain(result))
            )?;
        } else {
            for (name, count) in counts {
                writeln!(out, "{name}: {count}")?;
            }
            for (name, [p50, p99, max]) in spreads {
                writeln!(out, "{name}: p50 {p50}, p99 {p99}, max {max}")?;
            }
            for (name, value) in result {
                writeln!(out, "{name}: {}", value.to_string().trim_matches('"'))?;
            }
        }
        Ok(ExitCode::SUCCESS)
    }
}

/// How the round went, if it was played by the real rules.
fn result(world: &World) -> Vec<(&'static str, serde_json::Value)> {
    let (level, round) = (world.resource::<Level>(), world.resource::<Round>());
    if level.setup().rules == Rules::Sandbox {
        return Vec::new();
    }
    let outcome = round.outcome.map(|outcome| match outcome {
        Outcome::Escaped => "escaped",
        Outcome::Caught => "caught",
    });
    vec![
        ("outcome", json!(outcome)),
        ("seconds", json!((round.seconds * 100.0).round() / 100.0)),
        ("hearts", json!(world.get::<sim::Player>(level.player()).map(|player| player.hearts))),
        ("score", json!(round.score)),
    ]
}

#[derive(Default)]
struct Samples {
    path_ms: Vec<f32>,
    frame_ms: Vec<f32>,
    refresh_ms: Vec<f32>,
    route_age_frames: Vec<f32>,
}

impl Samples {
    fn add(&mut self, frame: Duration, stats: &ChaseStats) {
        self.frame_ms.push(frame.as_secs_f32() * 1e3);
        self.path_ms.push(stats.time.as_secs_f32() * 1e3);
        stats.refreshes.iter().for_each(|&refresh| self.add_refresh(refresh));
    }

    fn add_refresh(&mut self, refresh: Refresh) {
        self.refresh_ms.push(refresh.time.as_secs_f32() * 1e3);
        self.route_age_frames.push(refresh.frames as f32);
    }
}

/// The median, the 99th percentile and the maximum, by nearest rank, to four decimals.
fn spread(mut values: Vec<f32>) -> [f64; 3] {
    values.sort_by(f32::total_cmp);
    [50, 99, 100].map(|percent| {
        let rank = (values.len() * percent).div_ceil(100).saturating_sub(1);
        values.get(rank).map_or(0.0, |&value| (f64::from(value) * 1e4).round() / 1e4)
    })
}

fn write_trace(file: &mut impl Write, frame: u32, world: &mut World) -> io::Result<()> {
    if frame == 0 {
        writeln!(file, "frame,id,x,y")?;
    }
    let mut bodies = world.query_filtered::<(Option<&Enemy>, &Body), Without<sim::Lure>>();
    let row = |(enemy, body): (Option<&Enemy>, &Body)| {
        (enemy.map_or(0, |enemy| enemy.number), body.position)
    };
    let mut rows: Vec<_> = bodies.iter(world).map(row).collect();
    rows.sort_by_key(|&(id, _)| id);
    rows.iter().try_for_each(|(id, Vec2 { x, y })| writeln!(file, "{frame},{id},{x},{y}"))
}

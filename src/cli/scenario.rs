//! `wassa route --scen`: a Moving AI benchmark, timed and checked.

use std::{
    io::Write,
    path::Path,
    process::ExitCode,
    time::{Duration, Instant},
};

use indicatif::ProgressIterator;
use serde_json::json;

use super::{Status, progress};
use crate::{
    map::{self, Map},
    nav::{Moves, Router},
};

pub fn run(map: &Map, file: &Path, moves: Moves, json: bool, out: &mut impl Write) -> Status {
    let mut queries = map::load_scenario(file, map)?;
    let count = queries.len();
    let started = Instant::now();
    let (grid, mut router) = (map.grid(), Router::new(map::WALKER.with_moves(moves)));
    router.prepare(&grid);
    let prepare_ms = started.elapsed().as_secs_f64() * 1e3;

    queries.retain(|query| grid.is_open(query.from) && grid.is_open(query.to));
    let skipped = count - queries.len();

    let (mut searching, mut wrong) = (Duration::ZERO, 0);
    for query in queries.iter().progress_with(progress(queries.len() as u64)) {
        let started = Instant::now();
        let route = router.find(&grid, query.from, query.to);
        searching += started.elapsed();
        wrong += u32::from(!query.accepts(route?.map(|route| route.cost(&grid))));
    }

    let mean_us = searching.as_secs_f64() * 1e6 / queries.len().max(1) as f64;
    if json {
        let report = json!({
            "queries": count, "wrong": wrong, "skipped": skipped,
            "mean_us": mean_us, "prepare_ms": prepare_ms,
        });
        writeln!(out, "{report}")?;
    } else {
        writeln!(
            out,
            "queries: {count}\nwrong: {wrong}\nmean_us: {mean_us:.2}\nprepare_ms: {prepare_ms:.1}"
        )?;
        if skipped > 0 {
            writeln!(out, "skipped: {skipped}, for having an end in a wall")?;
        }
        if moves != Moves::Eight {
            writeln!(out, "note: Moving AI's own files give lengths for the rule eight")?;
        }
    }
    Ok(if wrong == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

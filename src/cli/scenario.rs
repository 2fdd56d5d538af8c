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
    map::{self, Map, printable},
    nav::{Moves, Router},
};

pub fn run(map: &Map, file: &Path, moves: Moves, json: bool, out: &mut impl Write) -> Status {
    let queries = map::load_scenario(file)?;
    let started = Instant::now();
    let (grid, mut router) = (map.grid(), Router::new(map::WALKER.with_moves(moves)));
    router.prepare(&grid);
    let prepare_ms = started.elapsed().as_secs_f64() * 1e3;

    let (mut searching, mut wrong) = (Duration::ZERO, 0);
    for query in queries.iter().progress_with(progress(queries.len() as u64)) {
        let started = Instant::now();
        let route = router.find(&grid, query.from, query.to);
        searching += started.elapsed();
        let route = route.map_err(|error| {
            format!("{}:{}: {error}", printable(&file.to_string_lossy()), query.line)
        })?;
        wrong += u32::from(!route.is_some_and(|route| query.accepts(route.cost(&grid))));
    }

    let (queries, mean_us) =
        (queries.len(), searching.as_secs_f64() * 1e6 / queries.len().max(1) as f64);
    if json {
        let report = json!({"queries": queries, "wrong": wrong, "mean_us": mean_us, "prepare_ms": prepare_ms});
        writeln!(out, "{report}")?;
    } else {
        writeln!(
            out,
            "queries: {queries}\nwrong: {wrong}\nmean_us: {mean_us:.2}\nprepare_ms: {prepare_ms:.1}"
        )?;
        if moves != Moves::Eight {
            writeln!(out, "note: Moving AI's own files give lengths for the rule eight")?;
        }
    }
    Ok(if wrong == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

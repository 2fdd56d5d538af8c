//! Replays a scenario of the Grid-Based Path Planning Competition's changing-map track.

use std::{error::Error, fs, path::Path};

use wassa::nav::{Grid, Ground, Moves, Router, Tile};

use crate::{
    flow_field::agree,
    table::{Table, timed},
};

pub fn replay(file: &Path) -> Result<(), Box<dyn Error>> {
    let scenario = fs::read_to_string(file)?;
    let header = |key: &str| {
        scenario
            .lines()
            .find_map(|line| line.strip_prefix(key))
            .map(str::trim)
            .ok_or(format!("no `{key}` line"))
    };
    let patches = fs::read_to_string(file.with_file_name(header("patch ")?))?;
    let patches: Vec<Vec<_>> = (patches.split("\nmap").skip(1))
        .map(|patch| patch.split_whitespace().take_while(|&row| row != "patch").collect())
        .collect();

    let mut grid =
        Grid::new(header("width ")?.parse()?, header("height ")?.parse()?, |_| Ground::Floor)?;
    let mut router = Router::new(Moves::Eight);
    let (mut queries, mut edits, mut searching, mut editing) = (0.0, 0.0, 0.0, 0.0);
    for line in scenario.lines() {
        let tile = |x: &str, y: &str| Ok::<_, Box<dyn Error>>(Tile::new(x.parse()?, y.parse()?));
        match line.split_whitespace().collect::<Vec<_>>()[..] {
            ["P", _, patch, x, y] => {
                let (corner, rows) =
                    (tile(x, y)?, patches.get(patch.parse::<usize>()?).ok_or("no such patch")?);
                editing += timed(|| paste(&mut grid, corner, rows)).1;
                edits += 1.0;
            }
            ["Q", _, from_x, from_y, to_x, to_y, cost] => {
                let (from, to) = (tile(from_x, from_y)?, tile(to_x, to_y)?);
                let (tiles, seconds) = timed(|| {
                    router
                        .find(&grid, from, to)
                        .ok()
                        .flatten()
                        .map(|route| Vec::from_iter(route.tiles()))
                });
                let ours = tiles.is_some().then(|| router.route().cost(&grid));
                assert!(agree(ours, Some(cost.parse()?)), "{ours:?} is wrong for {line}");
                (queries, searching) = (queries + 1.0, searching + seconds);
            }
            _ => {}
        }
    }
    Table::new(
        "Changing map, every answer right",
        &["Scenario", "Queries", "Patches", "Patching ms", "Total ms", "µs a query, with patching"],
    )
    .row(
        &file.file_stem().unwrap_or_default().to_string_lossy(),
        &[
            queries,
            edits,
            editing * 1e3,
            (editing + searching) * 1e3,
            (editing + searching) * 1e6 / queries,
        ],
    );
    Ok(())
}

fn paste(grid: &mut Grid, corner: Tile, rows: &[&str]) {
    for (y, row) in (0..).zip(rows) {
        for (x, symbol) in (0..).zip(row.bytes()) {
            grid.set(
                corner.offset(x, y),
                if b".GS".contains(&symbol) { Ground::Floor } else { Ground::Wall },
            );
        }
    }
}

//! A map and the questions to ask on it.

use std::{error::Error, fs, path::Path};

use rand::{RngExt, SeedableRng, rngs::StdRng, seq::IndexedRandom};
use wassa::{
    map::{self, Map, ReadOptions, Style},
    nav::{Grid, Ground, NavError, Tile},
};

/// Route queries for each map.
const QUERIES: usize = 100;

/// How other ground is laid on the floor.
#[derive(Clone, Copy)]
pub enum Spread {
    /// Round pools, 3 to 11 tiles in radius.
    Pools,
    /// Single tiles.
    Specks,
}

#[derive(Clone)]
pub struct Arena {
    pub name: String,
    pub grid: Grid,
    /// The largest open region.
    pub region: Vec<Tile>,
    pub queries: Vec<(Tile, Tile)>,
}

impl Arena {
    /// Every `.map` file, with queries evenly spaced through its scenario file if it has one.
    pub fn in_folder(folder: &Path) -> Result<Vec<Self>, Box<dyn Error>> {
        let mut paths = fs::read_dir(folder)?
            .map(|entry| Ok(entry?.path()))
            .collect::<std::io::Result<Vec<_>>>()?;
        paths.retain(|path| path.extension().is_some_and(|extension| extension == "map"));
        paths.sort();
        if paths.is_empty() {
            return Err(format!("no .map files in {}", folder.display()).into());
        }
        let load = |path: &Path| {
            let name = path.file_stem().unwrap_or_default().to_string_lossy();
            let map = map::load(path, &ReadOptions::default())?.map;
            let mut arena = Self::new(&name, &map)?;
            let scenario = path.with_extension("map.scen");
            if scenario.exists() {
                let all = map::load_scenario(&scenario, &map)?;
                let spaced = all.iter().step_by((all.len() / QUERIES).max(1));
                arena.queries = spaced.map(|query| (query.from, query.to)).collect();
            }
            Ok(arena)
        };
        paths.iter().map(|path| load(path)).collect()
    }

    pub fn generated() -> Result<Vec<Self>, Box<dyn Error>> {
        let sized = Style::ALL.into_iter().flat_map(|style| [(style, 128), (style, 512)]);
        sized
            .map(|(style, side)| {
                Self::new(&format!("{style} {side}²"), &map::generate(style, side, side, 1)?)
            })
            .collect()
    }

    pub fn new(name: &str, map: &Map) -> Result<Self, Box<dyn Error>> {
        let grid = walls_of(map)?;
        let region = map.reachable_from(map.start_or_default().ok_or("a map has no floor")?);
        let mut arena = Self { name: name.to_owned(), grid, region, queries: Vec::new() };
        arena.queries =
            arena.scatter(QUERIES, 1).into_iter().zip(arena.scatter(QUERIES, 2)).collect();
        Ok(arena)
    }

    /// Random tiles of the region.
    pub fn scatter(&self, count: usize, seed: u64) -> Vec<Tile> {
        let mut rng = StdRng::seed_from_u64(seed);
        (0..count).filter_map(|_| self.region.choose(&mut rng).copied()).collect()
    }

    /// This arena, with a fifth of its region turned to `kinds`.
    pub fn covered(&self, spread: Spread, kinds: &[Ground]) -> Self {
        let (mut arena, mut rng, mut covered) = (self.clone(), StdRng::seed_from_u64(3), 0);
        for &kind in kinds.iter().cycle() {
            if 5 * covered >= self.region.len() {
                break;
            }
            let centre = self.region[rng.random_range(0..self.region.len())];
            let radius: i32 = if let Spread::Pools = spread { rng.random_range(3..12) } else { 0 };
            for (dx, dy) in
                (-radius..=radius).flat_map(|dx| (-radius..=radius).map(move |dy| (dx, dy)))
            {
                let tile = centre.offset(dx, dy);
                if dx * dx + dy * dy <= radius * radius && arena.grid.get(tile) == Ground::Floor {
                    arena.grid.set(tile, kind);
                    covered += 1;
                }
            }
        }
        arena
    }
}

/// The grid of `map` without its mud, which the peers do not know.
pub fn walls_of(map: &Map) -> Result<Grid, NavError> {
    let dry = |ground: Ground| if ground.is_open() { Ground::Floor } else { ground };
    Grid::new(map.width(), map.height(), |tile| dry(map.get(tile).ground()))
}

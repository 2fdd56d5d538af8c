//! Runs Wassa's searches beside their peers, on the same maps and queries, and prints ratios.
//! Every answer is checked against the plain Dijkstra; a wrong one of ours ends the run.

mod arena;
mod changing;
mod cramped;
mod flow_field;
mod peers;
mod profiles;
mod refresh;
mod routes;
mod small;
mod table;

use std::{error::Error, path::PathBuf};

use clap::{Parser, ValueEnum};
use wassa::nav::{Ground, Moves};

use arena::{Arena, Spread};

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Part {
    /// One route under `eight`, beside every peer.
    Routes,
    /// 10,000 chasers under `eight`, beside two flow fields.
    Refresh,
    /// Both, under the other rules and with mud.
    Rules,
    /// Refreshes with other costs, sizes and goals.
    Profiles,
    /// 500 routes at once, with the time to build the index.
    Cold,
    /// Routes and refreshes in generated narrow mazes and rubble.
    Cramped,
    /// The classic map, and near chasers on huge maps.
    Small,
}

#[derive(Parser)]
#[command(about = "Times Wassa's pathfinder beside its peers")]
struct Arguments {
    /// A folder of Moving AI maps, with or without scenario files [default: generated maps]
    maps: Option<PathBuf>,
    /// Also replay this changing-map scenario
    #[arg(long, value_name = "FILE")]
    changing: Option<PathBuf>,
    /// Run one part alone
    #[arg(long)]
    only: Option<Part>,
}

fn main() -> Result<(), Box<dyn Error>> {
    let Arguments { maps, changing, only } = Arguments::parse();
    let arenas = maps.map_or_else(Arena::generated, |folder| Arena::in_folder(&folder))?;
    let wanted = |part| only.is_none_or(|only| only == part);

    if wanted(Part::Routes) {
        routes::beside_every_peer(&arenas);
    }
    if wanted(Part::Refresh) {
        refresh::beside_flow_fields(&arenas);
    }
    if wanted(Part::Rules) {
        let mut table = table::Table::new(
            "Other rules and mud: geometric mean, and worst map",
            &["Rule", "Route × `pathfinding`", "worst", "Refresh × flat heap", "worst"],
        );
        for (name, moves, spread, kinds) in [
            ("`four`", Moves::Four, Spread::Pools, &[][..]),
            ("`king`", Moves::King, Spread::Pools, &[]),
            ("`eight`, a fifth mud in pools", Moves::Eight, Spread::Pools, &[Ground::Mud]),
            ("`eight`, a fifth mud in specks", Moves::Eight, Spread::Specks, &[Ground::Mud]),
        ] {
            let (routes, refreshes): (Vec<_>, Vec<_>) = arenas
                .iter()
                .map(|arena| arena.covered(spread, kinds))
                .map(|arena| {
                    (routes::ratio(&arena, moves), refresh::time(&arena, moves.into()).ratio())
                })
                .unzip();
            let summary = |ratios: &[f64]| {
                [table::geometric_mean(ratios), ratios.iter().copied().fold(f64::MAX, f64::min)]
            };
            table.row(name, &[summary(&routes), summary(&refreshes)].concat());
        }
    }
    if wanted(Part::Profiles) {
        profiles::beside_one_target(&arenas);
    }
    if wanted(Part::Cold) {
        routes::from_cold(&arenas);
    }
    if wanted(Part::Cramped) {
        let arenas = cramped::arenas()?;
        routes::beside_every_peer(&arenas);
        refresh::beside_flow_fields(&arenas);
    }
    if wanted(Part::Small) {
        small::classic_map()?;
        small::near_chasers()?;
    }
    changing.map_or(Ok(()), |file| changing::replay(&file))
}

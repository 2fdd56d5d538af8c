//! `wassa route`: one cheapest route.

use std::{io::Write, path::PathBuf, process::ExitCode};

use clap::Args;
use serde_json::json;

use super::{MapArguments, Status, scenario};
use crate::{
    map::{CHASM, Map, PEN, Symbol, WALKER, WATER},
    nav::{Cost, Field, Grid, Ground, Moves, Profile, Router, Tile},
};

/// The kinds of ground that `--costs` knows.
const KINDS: [(&str, Ground); 6] = [
    ("floor", Ground::Floor),
    ("mud", Ground::Mud),
    ("water", WATER),
    ("chasm", CHASM),
    ("pen", PEN),
    ("wall", Ground::Wall),
];

#[derive(Args)]
pub struct Route {
    #[command(flatten)]
    map: MapArguments,
    /// Where to start [default: the map's S]
    #[arg(long, value_name = "X,Y", value_parser = tile, allow_hyphen_values = true)]
    from: Option<Tile>,
    /// Where to go [default: the map's nearest G]
    #[arg(long, value_name = "X,Y", value_parser = tile, allow_hyphen_values = true)]
    to: Option<Tile>,
    /// four, eight or king
    #[arg(long, value_name = "RULE", default_value_t)]
    moves: Moves,
    /// The body's width and height in tiles, from 1 to 4. Its top left tile names its place
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = size)]
    size: u8,
    /// What kinds of ground cost, from 1 to 15 or `forbidden` [default: 'floor=1 mud=3 water=4']
    #[arg(long, value_name = "'KIND=COST ...'", value_parser = costs)]
    costs: Option<Profile>,
    /// Run a Moving AI scenario file, and check each length
    #[arg(long, value_name = "FILE", conflicts_with_all = ["from", "to", "size", "costs"])]
    scen: Option<PathBuf>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

fn tile(text: &str) -> Result<Tile, &'static str> {
    let parse =
        |(x, y): (&str, &str)| Some(Tile::new(x.trim().parse().ok()?, y.trim().parse().ok()?));
    text.split_once(',').and_then(parse).ok_or("a tile looks like 3,7")
}

fn size(text: &str) -> Result<u8, String> {
    let size = text.parse().ok().filter(|size| (1..=Profile::MAX_SIZE).contains(size));
    size.ok_or(format!("a size is from 1 to {}", Profile::MAX_SIZE))
}

/// A walker's costs, with the changes that `text` lists.
fn costs(text: &str) -> Result<Profile, String> {
    let text = text.to_lowercase().split('=').map(str::trim).collect::<Vec<_>>().join("=");
    let (mut profile, mut named) = (WALKER, Vec::new());
    for setting in text.split(|c: char| c.is_whitespace() || c == ',').filter(|s| !s.is_empty()) {
        let (name, cost) = setting.split_once('=').ok_or("costs look like 'floor=2 mud=9'")?;
        let Some(&(_, ground)) = KINDS.iter().find(|kind| kind.0 == name) else {
            return Err(format!("the kinds are {}", KINDS.map(|kind| kind.0).join(", ")));
        };
        if named.contains(&ground) {
            return Err(format!("{name} is given twice"));
        }
        named.push(ground);
        profile = match cost.parse() {
            Ok(cost @ 1..=Profile::MAX_COST) => profile.with_cost(ground, cost),
            _ if cost == "forbidden" => profile.forbidding(ground),
            _ => {
                return Err(format!("{name} costs a whole number from 1 to 15, or is `forbidden`"));
            }
        };
    }
    Ok(profile)
}

impl Route {
    pub fn run(self, out: &mut impl Write) -> Status {
        let map = self.map.load()?.map;
        if let Some(file) = &self.scen {
            return scenario::run(&map, file, self.moves, self.json, out);
        }
        let from = self.from.or_else(|| map.start()).ok_or("the map has no S: give --from X,Y")?;
        let profile = self.costs.unwrap_or(WALKER).with_moves(self.moves).with_size(self.size);
        let (grid, mut router) = (map.grid(), Router::new(profile));
        let to = self
            .to
            .or_else(|| nearest_exit(&map, &grid, profile, from))
            .ok_or("the map has no G: give --to X,Y")?;
        let route = router.find(&grid, from, to)?;
        let cost = route.map(|route| route.cost(&grid));
        let tiles: Vec<_> = route.iter().flat_map(|route| route.tiles()).collect();

        if self.json {
            let path =
                serde_json::to_string(&Vec::from_iter(tiles.iter().map(|tile| [tile.x, tile.y])))?;
            writeln!(
                out,
                r#"{{"found":{},"cost":{},"path":{path}}}"#,
                cost.is_some(),
                json!(cost)
            )?;
        } else if let Some(cost) = cost {
            writeln!(out, "cost: {}", (cost * 1000.0).round() / 1000.0)?;
            write!(out, "tiles:")?;
            tiles.iter().try_for_each(|tile| write!(out, " {tile}"))?;
            writeln!(out, "\n\n{}", drawing(&map, &tiles))?;
        } else {
            writeln!(out, "no route from {from} to {to} under the rule {}", self.moves)?;
        }
        Ok(if cost.is_some() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
    }
}

/// The exit that is cheapest to reach or, if none can be reached, one that the body fits on.
fn nearest_exit(map: &Map, grid: &Grid, profile: Profile, from: Tile) -> Option<Tile> {
    let exits: Vec<_> =
        map.symbols().filter(|&(_, symbol)| symbol == Symbol::Exit).map(|(tile, _)| tile).collect();
    let mut field = Field::new(profile);
    if exits.len() > 1 {
        field.advance(grid, from, &exits, &mut { u32::MAX });
    }
    let cost = |&exit: &Tile| match field.cost(grid, exit) {
        Cost::Known(cost) => cost,
        _ if grid.terrain(profile).is_open(exit) => f64::MAX,
        _ => f64::INFINITY,
    };
    exits.into_iter().min_by(|a, b| cost(a).total_cmp(&cost(b)))
}

/// The map, with the route in the floor symbol that the map does not use.
fn drawing(map: &Map, route: &[Tile]) -> String {
    let mark = if map.glyph(Symbol::Floor) == '.' { 'o' } else { '.' };
    let mut glyphs: Vec<_> = map.symbols().map(|(_, symbol)| map.glyph(symbol)).collect();
    for tile in route.iter().filter(|&&tile| !matches!(map.get(tile), Symbol::Start | Symbol::Exit))
    {
        glyphs[tile.y as usize * map.width() as usize + tile.x as usize] = mark;
    }
    glyphs.chunks(map.width() as usize).map(String::from_iter).collect::<Vec<_>>().join("\n")
}

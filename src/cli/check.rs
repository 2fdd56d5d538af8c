//! `wassa check`: how a map was read.

use std::{io::Write, process::ExitCode};

use clap::Args;
use serde_json::json;

use super::{MapArguments, Status};
use crate::{
    map::{self, Loaded, Map, Symbol},
    nav::Tile,
};

#[derive(Args)]
pub struct Check {
    #[command(flatten)]
    map: MapArguments,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

impl Check {
    pub fn run(self, out: &mut impl Write) -> Status {
        let Loaded { map, format, mut notes, .. } = self.map.load()?;
        notes.extend(map::cut_off_notes(&map));
        let count = |wanted: fn(Symbol) -> bool| {
            map.symbols().filter(|&(_, symbol)| wanted(symbol)).count()
        };
        let enemies = count(|symbol| matches!(symbol, Symbol::Enemy(_) | Symbol::Nest));
        let gems = count(|symbol| symbol == Symbol::Gem);

        if self.json {
            let pair = |tile: Tile| [tile.x, tile.y];
            let report = json!({
                "name": map.header.name, "format": format.to_string(),
                "width": map.width(), "height": map.height(), "rows": terrain(&map),
                "start": map.start().map(pair), "exit": map.exit().map(pair),
                "enemies": enemies, "random_enemies": map.header.enemies.unwrap_or(0), "gems": gems, "notes": notes,
            });
            writeln!(out, "{report}")?;
            return Ok(ExitCode::SUCCESS);
        }

        let place =
            |tile: Option<Tile>, or: &str| tile.map_or(or.to_owned(), |tile| tile.to_string());
        if let Some(name) = &map.header.name {
            writeln!(out, "name:    {name}")?;
        }
        writeln!(out, "format:  {format}\nsize:    {}x{}", map.width(), map.height())?;
        writeln!(out, "start:   {}", place(map.start(), "none: in the largest open region"))?;
        writeln!(out, "exit:    {}", place(map.exit(), "none: the aim is to survive"))?;
        match (enemies, map.header.enemies.unwrap_or(0)) {
            (0, 0) => writeln!(out, "enemies: none: some are placed at random")?,
            (_, 0) => writeln!(out, "enemies: {enemies}")?,
            (_, extra) => writeln!(out, "enemies: {enemies}, and {extra} at random")?,
        }
        writeln!(out, "gems:    {gems}")?;
        for note in notes {
            writeln!(out, "note:    {note}")?;
        }
        Ok(ExitCode::SUCCESS)
    }
}

/// The rows, with floor under every piece but a door.
fn terrain(map: &Map) -> Vec<String> {
    let glyph = |x, y| match map.get(Tile::new(x, y)) {
        symbol @ (Symbol::Wall | Symbol::Mud | Symbol::Door) => symbol.glyph(),
        _ => Symbol::Floor.glyph(),
    };
    (0..map.height() as i32)
        .map(|y| (0..map.width() as i32).map(|x| glyph(x, y)).collect())
        .collect()
}

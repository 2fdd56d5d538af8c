//! `wassa check`: how a map was read.

use std::{io::Write, process::ExitCode};

use clap::Args;
use serde_json::json;

use super::{MapArguments, Status};
use crate::{
    map::{self, Aim, Loaded, Map, PartKind, Symbol},
    nav::Tile,
};

/// How many tile ids are listed for a map that is in doubt.
const LISTED_TILES: usize = 12;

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
        let Loaded { map, format, mut notes, doubt, parts, .. } = self.map.read()?;
        notes.extend(map::cut_off_notes(&map));
        notes.extend(map::lacks(&map).map(String::from));
        let enemies = map.threats();
        let gems = map.count(Symbol::Gem);

        if self.json {
            let pair = |tile: Tile| [tile.x, tile.y];
            let report = json!({
                "name": map.header.name, "format": format.to_string(),
                "width": map.width(), "height": map.height(), "rows": terrain(&map),
                "start": map.start().map(pair), "exit": map.exit().map(pair),
                "enemies": enemies, "random_enemies": map.header.enemies.unwrap_or(0), "gems": gems, "notes": notes,
                "unsure": doubt.map(|it| json!({"cause": it.cause, "flags": it.suggestion.to_string()})),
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
        if map.header.aim == Aim::Escape {
            writeln!(out, "exit:    {}", place(map.exit(), "none: the aim is to survive"))?;
        } else {
            writeln!(out, "exit:    {}\naim:     {}", place(map.exit(), "none"), map.header.aim)?;
        }
        match (enemies, map.header.enemies) {
            (0, None) => writeln!(out, "enemies: none: some are placed at random")?,
            (_, None | Some(0)) => writeln!(out, "enemies: {enemies}")?,
            (_, Some(extra)) => writeln!(out, "enemies: {enemies}, and {extra} at random")?,
        }
        writeln!(out, "gems:    {gems}")?;
        for note in notes {
            writeln!(out, "note:    {note}")?;
        }
        if let Some(doubt) = doubt {
            let tiles = parts.iter().filter(|part| part.kind != PartKind::Layer).take(LISTED_TILES);
            let counts =
                Vec::from_iter(tiles.map(|part| format!("{} ({})", part.name, part.count)));
            writeln!(out, "note:    the commonest tile ids are {}", counts.join(", "))?;
            writeln!(out, "unsure:  {doubt}")?;
        }
        Ok(ExitCode::SUCCESS)
    }
}

/// The rows, with floor under every piece but a door.
fn terrain(map: &Map) -> Vec<String> {
    let glyph = |x, y| match map.get(Tile::new(x, y)) {
        symbol if symbol.is_terrain() || symbol == Symbol::Door => symbol.glyph(),
        _ => Symbol::Floor.glyph(),
    };
    (0..map.height() as i32)
        .map(|y| (0..map.width() as i32).map(|x| glyph(x, y)).collect())
        .collect()
}

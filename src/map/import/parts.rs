//! Lists the layers and tiles that a person can give a meaning to, and guesses for them.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::reading::Reading;
use super::scene::{Content, Layer, Scene};
use crate::map::options::MAX_PARTS;
use crate::map::{Legend, Part, PartKind, ReadOptions, Symbol};

/// The layers from back to front, and then the tiles, the commonest first.
pub(super) fn list(scene: &Scene, reading: &Reading) -> Vec<Part> {
    let mut layers: Vec<Part> = Vec::new();
    for (layer, tally) in scene.layers.iter().zip(&reading.survey.layers) {
        let (name, count) = (layer.name(), tally.walls + tally.others);
        let meaning = match (tally.walls, tally.others) {
            (0, _) => Some(Symbol::Floor),
            (_, 0) => Some(Symbol::Wall),
            _ if matches!(layer.content, Content::Objects(_)) => Some(Symbol::Wall),
            _ => None,
        };
        if let Some(same) = layers.iter_mut().find(|part| part.name == name) {
            same.count += count;
            same.meaning = meaning.filter(|_| same.meaning == meaning);
        } else if count > 0 && !name.is_empty() && layers.len() < MAX_PARTS {
            layers.push(Part {
                kind: PartKind::Layer,
                name: name.into(),
                count,
                meaning,
                picture: None,
            });
        }
    }

    let mut by_id = BTreeMap::from([(0, (reading.empty.0, reading.empty.1, None))]);
    for (kind, &(uses, symbol)) in scene.tiles.iter().zip(&reading.survey.tiles) {
        if let Some(id) = kind.id {
            by_id.entry(id).or_insert((0, symbol, kind.picture.clone().unwrap_or(None))).0 += uses;
        }
    }
    let mut tiles: Vec<_> = by_id.into_iter().filter(|&(_, (count, ..))| count > 0).collect();
    tiles.sort_by_key(|&(_, (count, ..))| Reverse(count));
    let tiles = tiles.into_iter().take(MAX_PARTS).map(|(id, (count, symbol, picture))| Part {
        kind: PartKind::Tile,
        name: id.to_string(),
        count,
        meaning: Some(symbol),
        picture,
    });
    layers.into_iter().chain(tiles).collect()
}

/// The options that are likeliest to give the walls, for a reading that is in doubt.
pub(super) fn suggestion(scene: &Scene, parts: &[Part], options: &ReadOptions) -> ReadOptions {
    let area = (scene.width * scene.height) as usize;
    let layers = parts.iter().filter(|part| part.kind == PartKind::Layer).enumerate();
    // Walls leave room for a floor. The lowest layer is the likeliest to be that floor.
    let is_sparse = |&(index, part): &(usize, &Part)| match index {
        0 => part.count * 3 < area,
        _ => part.count * 4 < area * 3,
    };
    let layer = layers.filter(is_sparse).map(|(_, part)| part).min_by_key(|it| Reverse(it.count));

    let mut suggestion = options.clone();
    match (layer, commonest_inside(scene)) {
        (Some(layer), _) => suggestion.walls.push(layer.name.clone()),
        (None, Some(commonest)) => {
            suggestion.tiles.set(&commonest.to_string(), Symbol::Floor);
            suggestion.tiles.set(Legend::OTHER, Symbol::Wall);
        }
        (None, None) => suggestion.walls.push(String::new()),
    }
    suggestion
}

/// The id of the tile that is used most away from the level's edge.
fn commonest_inside(scene: &Scene) -> Option<u32> {
    let mut counts = vec![0; scene.tiles.len()];
    let (columns, rows) = (1..scene.width as i32 - 1, 1..scene.height as i32 - 1);
    for (corner, cell) in scene.layers.iter().flat_map(Layer::tiles) {
        let tile = scene.tile_at(corner);
        counts[cell.kind()] += usize::from(columns.contains(&tile.x) && rows.contains(&tile.y));
    }
    let ids = scene.tiles.iter().zip(counts).filter_map(|(kind, count)| Some((kind.id?, count)));
    ids.min_by_key(|&(_, count)| Reverse(count)).map(|(id, _)| id)
}

//! Puts a Tiled map's start, exits, gems, enemies, doors and mud on its terrain.

use super::cast::{Actor, Cast};
use super::raster::Shapes;
use super::scene::Scene;
use crate::map::error::quoted;
use crate::map::level::square;
use crate::map::{Map, Symbol};

/// How far a piece may be moved off a wall or off another piece, in tiles.
const NUDGE: f64 = 2.0;
/// The same for a piece that is drawn as an area, and may go anywhere near its middle.
const AREA_NUDGE: f64 = 12.0;

pub(super) fn place(
    scene: &Scene,
    cast: &Cast,
    map: &mut Map,
    notes: &mut Vec<String>,
) -> Result<(), String> {
    let actors = || cast.iter().flatten();
    let playing = |part| actors().filter(move |actor| actor.part == Some(part));

    // A door opens the wall that it is put on. Mud stays off walls.
    for part in [Symbol::Mud, Symbol::Door] {
        let mut shapes = Shapes::default();
        shapes.add(playing(part).map(|actor| actor.outline.clone()))?;
        shapes.draw(scene, |tile| {
            if part == Symbol::Door || map.get(tile) == Symbol::Floor {
                map.set(tile, part);
            }
        })?;
    }

    let start = playing(Symbol::Start).min_by_key(|actor| (actor.is_understudy, actor.object.id()));
    let others = actors().filter(|actor| {
        matches!(actor.part, Some(Symbol::Exit | Symbol::Gem | Symbol::Enemy(_) | Symbol::Nest))
    });
    let (mut moved, mut lost) = (0, 0);
    for actor in start.into_iter().chain(others) {
        match stand(scene, actor, map) {
            Some(0) => {}
            Some(_) => moved += 1,
            None => lost += 1,
        }
    }

    notes.push(match start.filter(|_| map.start().is_some()) {
        Some(Actor { object, .. }) => {
            let name = if object.name.is_empty() { &object.user_type } else { &object.name };
            let of = match playing(Symbol::Start).count() {
                1 => String::new(),
                count => format!(", out of {count} that could be"),
            };
            format!("the start is object {} {}{of}", object.id(), quoted(name))
        }
        None => "no start was found on the floor: name an object `Player` to set one".into(),
    });
    if moved > 0 {
        notes.push(format!(
            "objects moved off a wall or another piece to the nearest floor: {moved}"
        ));
    }
    if lost > 0 {
        notes.push(format!("objects left out for having no free floor near them: {lost}"));
    }
    Ok(())
}

/// Puts `actor` on the free tile nearest to its middle. Returns the square of how far that is.
fn stand(scene: &Scene, actor: &Actor, map: &mut Map) -> Option<u64> {
    let bounds = actor.outline.bounds();
    let wanted = scene.tile_at(bounds.centre());
    let [width, height] = scene.in_tiles(bounds.size());
    let radius = (width.min(height) / 2.0).clamp(NUDGE, AREA_NUDGE) as i32;
    let free =
        square(wanted, radius).filter(|&tile| matches!(map.get(tile), Symbol::Floor | Symbol::Mud));
    let tile = free.min_by_key(|tile| tile.distance_squared(wanted))?;
    map.set(tile, actor.part?);
    Some(tile.distance_squared(wanted))
}

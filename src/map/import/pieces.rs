//! Puts a scene's objects on its terrain: doors and other areas, the start, exits, gems and enemies.

use super::raster::Shapes;
use super::roles::{Claim, Roles, outline};
use super::scene::Scene;
use super::survey::is_area;
use crate::map::error::quoted;
use crate::map::level::square;
use crate::map::{Map, Symbol};
use crate::nav::Tile;

/// How far a piece may be moved off a wall or off another piece, in tiles.
const NUDGE: f64 = 2.0;
/// The same for a piece that is drawn as an area, and may go anywhere near its middle.
const AREA_NUDGE: f64 = 12.0;

/// Something that stands on one tile.
#[derive(Clone, Copy)]
pub(super) struct Standing {
    symbol: Symbol,
    /// Where its author put it.
    pub tile: Tile,
    /// How far from there it may go.
    radius: i32,
}

pub(super) struct Pieces {
    /// What fills shapes, and floor elsewhere.
    areas: Option<Map>,
    pub start: Option<Standing>,
    start_note: String,
    pub others: Vec<Standing>,
}

impl Standing {
    /// The free tile of `map` that is nearest to its own.
    pub fn place_on(self, map: &Map) -> Option<Tile> {
        let is_free =
            |&tile: &Tile| matches!(map.get(tile), Symbol::Floor | Symbol::Mud | Symbol::Water);
        let nearest = || {
            let free = square(self.tile, self.radius).filter(is_free);
            free.min_by_key(|tile| tile.distance_squared(self.tile))
        };
        Some(self.tile).filter(is_free).or_else(nearest)
    }
}

impl Pieces {
    /// The pieces among the scene's objects, and those that were `painted` as tiles.
    pub fn of(scene: &Scene, roles: &Roles, painted: &[(Tile, Symbol)]) -> Result<Self, String> {
        let mut starts = Vec::new();
        let mut others = Vec::new();
        for &(tile, symbol) in painted {
            let piece = Standing { symbol, tile, radius: NUDGE as i32 };
            match symbol {
                Symbol::Start => starts.push((Claim::Named, 0, piece, None)),
                _ => others.push(piece),
            }
        }
        for (layer, object, role) in roles.of_objects(scene) {
            let Some(symbol) = role.meaning.filter(|&symbol| !is_area(symbol)) else {
                continue;
            };
            let bounds = outline(scene, layer, object).bounds();
            let [width, height] = scene.in_tiles(bounds.size());
            let radius = (width.min(height) / 2.0).clamp(NUDGE, AREA_NUDGE) as i32;
            let piece = Standing { symbol, tile: scene.tile_at(bounds.centre()), radius };
            match symbol {
                Symbol::Start => starts.push((role.claim, object.id, piece, Some(&object.label))),
                _ => others.push(piece),
            }
        }

        let start = starts.iter().min_by_key(|&&(claim, id, ..)| (claim, id));
        let mut start_note = match start {
            Some((_, id, _, Some(label))) => {
                let name = if label.name.is_empty() { &label.class } else { &label.name };
                format!("the start is object {id} {}", quoted(name))
            }
            _ => "the start is a tile".into(),
        };
        if starts.len() > 1 {
            start_note += &format!(", out of {} that could be", starts.len());
        }
        let start = start.map(|&(_, _, piece, _)| piece);
        Ok(Self { areas: areas(scene, roles)?, start, start_note, others })
    }

    /// Fills the areas on `map`. A door or a gate opens the wall that it is put on.
    pub fn fill_areas(&self, map: &mut Map) {
        for (tile, symbol) in self.areas.iter().flat_map(Map::symbols) {
            let under = map.get(tile);
            let is_bare = under.is_terrain() && under != Symbol::Wall;
            if matches!(symbol, Symbol::Door | Symbol::Gate) || (symbol != Symbol::Floor && is_bare)
            {
                map.set(tile, symbol);
            }
        }
    }

    /// Stands the other pieces on `map`, and says how that went.
    pub fn stand(&self, map: &mut Map) -> Vec<String> {
        let (mut moved, mut lost) = (0, 0);
        for piece in self.start.iter().chain(&self.others) {
            match piece.place_on(map) {
                Some(tile) => {
                    moved += usize::from(tile != piece.tile);
                    map.set(tile, piece.symbol);
                }
                None => lost += 1,
            }
        }
        let mut notes = vec![match map.start() {
            Some(_) => self.start_note.clone(),
            None => "no start was found on the floor: name an object `Player` to set one".into(),
        }];
        if moved > 0 {
            notes.push(format!(
                "objects moved off a wall or another piece to the nearest floor: {moved}"
            ));
        }
        if lost > 0 {
            notes.push(format!("objects left out for having no free floor near them: {lost}"));
        }
        notes
    }
}

/// The objects that fill their shapes, if there are any. Pieces lie on top of terrain.
fn areas(scene: &Scene, roles: &Roles) -> Result<Option<Map>, String> {
    let mut areas = None;
    for symbol in Symbol::ALL.into_iter().filter(|&it| is_area(it) && it != Symbol::Wall) {
        let objects = roles.of_objects(scene).filter(|(.., role)| role.meaning == Some(symbol));
        let mut shapes = Shapes::default();
        shapes.add(objects.map(|(layer, object, _)| outline(scene, layer, object)))?;
        let blank = || Map::from_fn(scene.width, scene.height, |_| Symbol::Floor);
        shapes.draw(scene, |tile| areas.get_or_insert_with(blank).set(tile, symbol))?;
    }
    Ok(areas)
}

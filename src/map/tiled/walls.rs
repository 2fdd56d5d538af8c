//! Finds the walls and the floor of a Tiled map.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use tiled::LayerType;

use super::cast::{Actor, Cast};
use super::raster::Shapes;
use super::scene::{Scene, Sheet, list};
use super::shape::Bounds;
use super::sprite::{Sprite, collision_shapes};
use super::words;
use crate::map::{Map, Symbol};

/// A map with more than this many wall tiles to each tile of drawn floor draws only its walls:
/// the rest is ornament.
const WALLS_PER_ORNAMENT: usize = 8;

/// A reason for something to be a wall.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Rule {
    Picked,
    Property,
    Class,
    CollisionShapes,
    LayerName,
    Objects,
}

impl Rule {
    fn description(self) -> &'static str {
        match self {
            Self::Picked => "the layer that was picked",
            Self::Property => "a tile property",
            Self::Class => "a tile's class",
            Self::CollisionShapes => "tile collision shapes",
            Self::LayerName => "a tile layer's name",
            Self::Objects => "shapes whose name, class or layer says so",
        }
    }
}

/// What a tileset says of one tile.
#[derive(Clone, Copy, Default)]
struct Traits {
    collides: Option<bool>,
    class: Option<Symbol>,
    has_shapes: bool,
}

impl Traits {
    fn of(tile: Option<tiled::Tile>) -> Self {
        tile.map_or_else(Self::default, |tile| Self {
            collides: words::collides(&tile.properties),
            class: words::meaning(&tile.user_type, ""),
            has_shapes: collision_shapes(&tile).next().is_some(),
        })
    }

    /// The rule by which the tile is a wall wherever it is put.
    fn rule(self) -> Option<Rule> {
        match self.collides {
            Some(collides) => collides.then_some(Rule::Property),
            None if self.class == Some(Symbol::Wall) => Some(Rule::Class),
            None => self.has_shapes.then_some(Rule::CollisionShapes),
        }
    }
}

/// What has been found so far.
struct Survey<'s, 'm> {
    scene: &'s Scene<'m>,
    /// Walls, and the mud and doors that are painted as tiles.
    map: Map,
    /// The tiles that something other than a wall is drawn on, as floor.
    drawn: Map,
    /// Walls and pictures that do not fit the grid.
    wall_shapes: Shapes,
    drawn_shapes: Shapes,
}

/// The level's terrain, with notes on the rules that found it.
pub(super) fn build(scene: &Scene, cast: &Cast, notes: &mut Vec<String>) -> Result<Map, String> {
    let blank =
        |symbol| Map::filled(scene.width, scene.height, symbol).map_err(|error| error.to_string());
    let mut survey = Survey {
        scene,
        map: blank(Symbol::Floor)?,
        drawn: blank(Symbol::Wall)?,
        wall_shapes: Shapes::default(),
        drawn_shapes: Shapes::default(),
    };
    // The layers in which each rule found a wall.
    let mut rules: BTreeMap<Rule, Vec<&str>> = BTreeMap::new();
    for (sheet, actors) in scene.sheets.iter().zip(cast) {
        let mut used = survey.tile_layer(sheet)?;
        for actor in actors {
            used.extend(survey.object(actor)?);
        }
        survey.image_layer(sheet)?;
        used.into_iter().for_each(|rule| rules.entry(rule).or_default().push(&sheet.layer.name));
    }

    let Survey { mut map, mut drawn, wall_shapes, drawn_shapes, .. } = survey;
    wall_shapes.draw(scene, |tile| map.set(tile, Symbol::Wall))?;
    drawn_shapes.draw(scene, |tile| drawn.set(tile, Symbol::Floor))?;

    for (rule, layers) in &rules {
        let names = list(layers.iter().copied());
        notes.push(format!("walls come from {}, in {names}", rule.description()));
    }
    if rules.is_empty() {
        notes.push(format!("no walls were found. {}", scene.layer_advice()));
    }
    notes.extend(close_empty_cells(&mut map, &drawn));
    Ok(map)
}

/// Walls off the cells where nothing is drawn, unless the map draws only its walls. Says which.
fn close_empty_cells(map: &mut Map, drawn: &Map) -> Option<String> {
    let open =
        || map.cells().iter().zip(drawn.cells()).filter(|&(&symbol, _)| symbol != Symbol::Wall);
    let empty = open().filter(|&(_, &drawn)| drawn == Symbol::Wall).count();
    let floor = open().count() - empty;
    if empty == 0 {
        return None;
    }
    if floor * WALLS_PER_ORNAMENT <= map.cells().len() - floor - empty {
        return Some("the map draws no floor, so empty cells are floor".into());
    }
    for (tile, _) in drawn.symbols().filter(|&(_, drawn)| drawn == Symbol::Wall) {
        map.set(tile, Symbol::Wall);
    }
    Some(format!("{empty} cells are empty in every layer, and lie outside the level"))
}

impl Survey<'_, '_> {
    /// Adds the tiles of `sheet`, and returns the rules that made walls of any.
    fn tile_layer(&mut self, sheet: &Sheet) -> Result<BTreeSet<Rule>, String> {
        let scene = self.scene;
        let mut known = HashMap::new();
        let mut traits_of = |tile: &tiled::LayerTile| {
            *known
                .entry((tile.tileset_index(), tile.id()))
                .or_insert_with(|| Traits::of(tile.get_tile()))
        };
        let by_name = sheet.meaning == Some(Symbol::Wall)
            && sheet.tiles().all(|(_, tile)| traits_of(&tile).collides.is_none());

        let mut rules = BTreeSet::new();
        for (cell, tile) in sheet.tiles() {
            let traits = traits_of(&tile);
            let rule = match scene.has_pick {
                true => sheet.is_picked.then_some(Rule::Picked),
                false if by_name => Some(Rule::LayerName),
                false => traits.rule(),
            };
            rules.extend(rule);
            let place = scene.tile_under(sheet, cell);
            let sprite = Sprite::in_cell(scene, sheet, cell, &tile);
            let is_oversized = sprite.is_larger_than(scene.tile_size);
            match rule {
                // Only the trunk of a tall tree is in the way.
                Some(Rule::CollisionShapes) if is_oversized => {
                    self.wall_shapes.add(sprite.collision_outlines())?
                }
                Some(_) => self.map.set(place, Symbol::Wall),
                None => {
                    self.drawn.set(place, Symbol::Floor);
                    if is_oversized {
                        self.drawn_shapes.add([sprite.outline()])?;
                    }
                    if let Some(terrain @ (Symbol::Mud | Symbol::Door)) =
                        traits.class.or(sheet.meaning)
                        && self.map.get(place) != Symbol::Wall
                    {
                        self.map.set(place, terrain);
                    }
                }
            }
        }
        Ok(rules)
    }

    /// Adds `actor` if it is a wall, and returns the rule that made it one.
    fn object(&mut self, actor: &Actor) -> Result<Option<Rule>, String> {
        let tile_rule = actor
            .sprite
            .filter(|_| !self.scene.has_pick)
            .and_then(|sprite| Traits::of(sprite.data()).rule());
        let rule = match (actor.part, tile_rule) {
            (Some(Symbol::Wall) | None, Some(rule)) => rule,
            (Some(Symbol::Wall), None) if self.scene.has_pick => Rule::Picked,
            (Some(Symbol::Wall), None) => Rule::Objects,
            (None, None) => {
                // A large picture, unlike a prop, is ground to stand on.
                let backdrop =
                    actor.sprite.filter(|sprite| sprite.is_larger_than(self.scene.tile_size));
                self.drawn_shapes.add(backdrop.map(|sprite| sprite.outline()))?;
                return Ok(None);
            }
            (Some(_), _) => return Ok(None),
        };
        match actor.sprite {
            Some(sprite) if rule == Rule::CollisionShapes => {
                self.wall_shapes.add(sprite.collision_outlines())?
            }
            _ => self.wall_shapes.add([actor.outline.clone()])?,
        }
        Ok(Some(rule))
    }

    /// A picture behind the level draws the floor under it.
    fn image_layer(&mut self, sheet: &Sheet) -> Result<(), String> {
        if let LayerType::Image(layer) = sheet.layer.layer_type()
            && let Some(image) = &layer.image
        {
            let mut area = Bounds::new(sheet.offset, [image.width.into(), image.height.into()]);
            for (axis, repeats) in [layer.repeat_x, layer.repeat_y].into_iter().enumerate() {
                if repeats {
                    (area.min[axis], area.max[axis]) = (f64::MIN, f64::MAX);
                }
            }
            self.drawn_shapes.add([area.outline()])?;
        }
        Ok(())
    }
}

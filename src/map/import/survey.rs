//! Rasterises a scene's layers onto the tile grid under one reading, with counts for each layer.

use std::collections::{BTreeMap, BTreeSet};

use super::raster::Shapes;
use super::roles::{LayerRole, Roles, Rule, TileRole, outline};
use super::scene::{Content, Layer, Purpose, Scene};
use super::shape::{Bounds, Point};
use super::sprite::Sprite;
use crate::map::error::list;
use crate::map::level::rectangle;
use crate::map::{MAX_ENEMIES, MAX_PIECES, Map, Symbol};
use crate::nav::Tile;

/// A way to depart from what the labels say, for a map that they do not explain.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Variant {
    AsLabelled,
    /// The walls of the layer with this index are open where a later layer draws floor, as land
    /// is on a sea that collides.
    OpenWhereCovered(usize),
    /// The layer with this index is floor. Its game asks only other layers whether a tile collides.
    Ground(usize),
    /// Whatever is not marked as free to walk on is a wall.
    Unmarked,
}

/// What was found in one layer.
#[derive(Default)]
pub(super) struct Tally {
    pub walls: usize,
    /// Tiles, and objects that are not pieces.
    pub others: usize,
    pub rules: BTreeSet<Rule>,
}

pub(super) struct Survey {
    /// Walls, and whatever else fills an area. Empty cells are floor.
    pub map: Map,
    /// Whether something other than a wall is drawn on each tile.
    pub is_drawn: Vec<bool>,
    /// The pieces that are painted as tiles.
    pub painted: Vec<(Tile, Symbol)>,
    pub layers: Vec<Tally>,
    /// For each kind of tile, how often it is used, and what it last was.
    pub tiles: Vec<(usize, Symbol)>,
}

/// Whether `symbol` fills a shape, where others stand at its middle.
pub(super) fn is_area(symbol: Symbol) -> bool {
    use Symbol::{Bridge, Door, Gate, Pen, Plate, Trap};
    symbol.is_terrain() || matches!(symbol, Door | Gate | Trap | Bridge | Plate | Pen)
}

struct Surveyor<'s> {
    scene: &'s Scene,
    roles: &'s Roles,
    variant: Variant,
    found: Survey,
    /// Walls and pictures that do not fit the grid.
    wall_shapes: Shapes,
    drawn_shapes: Shapes,
}

impl Survey {
    pub fn of(scene: &Scene, roles: &Roles, variant: Variant) -> Result<Self, String> {
        let map = Map::from_fn(scene.width, scene.height, |_| Symbol::Floor);
        let found = Self {
            is_drawn: vec![false; map.cells().len()],
            map,
            painted: Vec::new(),
            layers: Vec::new(),
            tiles: vec![(0, Symbol::Floor); scene.tiles.len()],
        };
        let (wall_shapes, drawn_shapes) = Default::default();
        let mut surveyor = Surveyor { scene, roles, variant, found, wall_shapes, drawn_shapes };
        // The walls that later layers may open are kept apart from those that they may not.
        let mut underneath = None;
        for (index, (layer, role)) in scene.layers.iter().zip(&roles.layers).enumerate() {
            let mut tally = Tally::default();
            surveyor.tiles(index, layer, role, &mut tally)?;
            surveyor.objects(layer, role, &mut tally)?;
            surveyor.image(layer)?;
            surveyor.found.layers.push(tally);
            if variant == Variant::OpenWhereCovered(index) {
                let blank = Map::from_fn(scene.width, scene.height, |_| Symbol::Floor);
                underneath = Some(std::mem::replace(&mut surveyor.found.map, blank));
            }
        }

        let Surveyor { mut found, wall_shapes, drawn_shapes, .. } = surveyor;
        wall_shapes.draw(scene, |tile| found.map.set(tile, Symbol::Wall))?;
        drawn_shapes.draw(scene, |tile| found.mark_drawn(tile))?;
        for (index, (tile, symbol)) in underneath.iter().flat_map(Map::symbols).enumerate() {
            if symbol == Symbol::Wall && !found.is_drawn[index] {
                found.map.set(tile, symbol);
            }
        }
        Ok(found)
    }

    pub fn wall_count(&self) -> usize {
        self.map.count(Symbol::Wall) as usize
    }

    /// A note for each rule that found walls, with the layers that it found them in.
    pub fn notes(&self, scene: &Scene) -> Vec<String> {
        let mut layers: BTreeMap<Rule, Vec<&str>> = BTreeMap::new();
        for (layer, tally) in scene.layers.iter().zip(&self.layers) {
            tally.rules.iter().for_each(|&rule| layers.entry(rule).or_default().push(layer.name()));
        }
        let note = |(rule, names): (Rule, Vec<&str>)| {
            format!("walls come from {}, in {}", rule.description(), list(names))
        };
        layers.into_iter().map(note).collect()
    }

    fn mark_drawn(&mut self, tile: Tile) {
        if let Some(index) = self.map.index(tile) {
            self.is_drawn[index] = true;
        }
    }
}

impl Surveyor<'_> {
    /// The rule by which each tile of a layer is a wall there, if it is.
    fn wall_rule(
        &self,
        index: usize,
        layer: &Layer,
        role: &LayerRole,
    ) -> impl Fn(TileRole) -> Option<Rule> + use<> {
        let Self { roles, variant, .. } = *self;
        let has_verdicts = || {
            roles.tiles.iter().any(|tile| tile.collides.is_some())
                && layer.tiles().any(|(_, cell)| roles.tiles[cell.kind()].collides.is_some())
        };
        let whole = if roles.has_picks {
            role.is_picked.then_some(Rule::Picked)
        } else if role.meaning == Some(Symbol::Wall) {
            (!has_verdicts()).then_some(Rule::LayerName)
        } else {
            let is_unmarked = role.collides.is_none() && role.meaning.is_none();
            let counts = variant == Variant::Unmarked && layer.purpose != Purpose::Decoration;
            (counts && is_unmarked).then_some(Rule::Unmarked)
        };
        let is_data = layer.purpose == Purpose::Data;
        let asks_tiles = !roles.has_picks
            && variant != Variant::Ground(index)
            && layer.purpose != Purpose::Decoration;
        move |tile| match tile.listed {
            Some(listed) => (listed == Symbol::Wall).then_some(Rule::Listed),
            // The name of an integer grid's value beats that of its layer.
            None if is_data && tile.class.map_or(tile.is_named_floor, |it| it != Symbol::Wall) => {
                None
            }
            None => whole.or_else(|| tile.rule().filter(|_| asks_tiles)),
        }
    }

    fn tiles(
        &mut self,
        index: usize,
        layer: &Layer,
        role: &LayerRole,
        tally: &mut Tally,
    ) -> Result<(), String> {
        let Content::Tiles(tiles) = &layer.content else {
            return Ok(());
        };
        let (scene, wall_rule) = (self.scene, self.wall_rule(index, layer, role));
        let mut last_rule = None;
        for (corner, cell) in layer.tiles() {
            let tile = self.roles.tiles[cell.kind()];
            let sprite = Sprite::in_cell(scene, layer, corner, cell);
            let is_oversized = sprite.is_larger_than(tiles.cell_size);
            let rule = wall_rule(tile);
            let symbol = match rule {
                Some(_) => Symbol::Wall,
                None => painted(tile, layer.purpose, role.meaning),
            };
            let kind = &mut self.found.tiles[cell.kind()];
            *kind = (kind.0 + 1, symbol);
            *(if rule.is_some() { &mut tally.walls } else { &mut tally.others }) += 1;
            if rule != last_rule {
                tally.rules.extend(rule);
                last_rule = rule;
            }

            let mut area = Bounds::new(corner, tiles.cell_size);
            if rule == Some(Rule::CollisionShapes) {
                // Only the trunk of a tall tree is in the way.
                if is_oversized {
                    self.wall_shapes.add(sprite.collision_outlines())?;
                    continue;
                }
                area = Bounds::new(
                    [0, 1].map(|axis| corner[axis] + sprite.kind.offset[axis]),
                    area.size(),
                );
            }
            let draws_floor = rule.is_none()
                && match layer.purpose {
                    Purpose::Both => true,
                    Purpose::Data => tile.is_named_floor,
                    Purpose::Decoration => false,
                };
            if draws_floor && is_oversized {
                self.drawn_shapes.add([sprite.outline()])?;
            }
            tiles_under(scene, area).for_each(|place| self.paint(place, symbol, draws_floor));
            if self.found.painted.len() > (MAX_ENEMIES + MAX_PIECES) as usize {
                return Err(format!("the tiles make more than the limit of {MAX_PIECES} pieces"));
            }
        }
        Ok(())
    }

    fn paint(&mut self, place: Tile, symbol: Symbol, draws_floor: bool) {
        let found = &mut self.found;
        if draws_floor || !matches!(symbol, Symbol::Floor | Symbol::Wall) {
            found.mark_drawn(place);
        }
        if !is_area(symbol) {
            found.painted.push((place, symbol));
        } else if symbol != Symbol::Floor && found.map.get(place) != Symbol::Wall {
            found.map.set(place, symbol);
        }
    }

    fn objects(
        &mut self,
        layer: &Layer,
        role: &LayerRole,
        tally: &mut Tally,
    ) -> Result<(), String> {
        for (object, role) in layer.objects().iter().zip(&role.objects) {
            let sprite = Sprite::of_object(self.scene, layer, object);
            if let Some(sprite) = sprite {
                let kind = &mut self.found.tiles[sprite.cell.kind()];
                let symbol = role.rule.map(|_| Symbol::Wall).or(role.meaning);
                *kind = (kind.0 + 1, symbol.unwrap_or(Symbol::Floor));
            }
            tally.rules.extend(role.rule);
            tally.walls += usize::from(role.rule.is_some());
            match (role.rule, sprite) {
                (Some(Rule::CollisionShapes), Some(sprite)) => {
                    self.wall_shapes.add(sprite.collision_outlines())?;
                }
                (Some(_), _) => self.wall_shapes.add([outline(self.scene, layer, object)])?,
                (None, _) if role.meaning.is_some() => {}
                (None, _) => {
                    tally.others += 1;
                    // A large picture, unlike a prop, is ground to stand on.
                    let ground =
                        sprite.filter(|sprite| sprite.is_larger_than(self.scene.tile_size));
                    self.drawn_shapes.add(ground.map(|sprite| sprite.outline()))?;
                }
            }
        }
        Ok(())
    }

    /// A picture behind the level draws the floor under it.
    fn image(&mut self, layer: &Layer) -> Result<(), String> {
        let Content::Image { size, repeats, .. } = layer.content else {
            return Ok(());
        };
        let mut area = Bounds::new(layer.offset, size);
        for axis in (0..2).filter(|&axis| repeats[axis]) {
            area.min[axis] = f64::MIN;
            area.max[axis] = f64::MAX;
        }
        self.drawn_shapes.add((layer.purpose == Purpose::Both).then(|| area.outline()))
    }
}

/// What a tile that is not a wall puts on the level.
fn painted(tile: TileRole, purpose: Purpose, layer: Option<Symbol>) -> Symbol {
    // A picture of a coin is scenery, but an integer grid's `coin` is one.
    let counts =
        |&symbol: &Symbol| symbol != Symbol::Wall && (is_area(symbol) || purpose == Purpose::Data);
    let named = tile.class.or(layer).filter(|_| purpose != Purpose::Decoration);
    tile.listed.or(named.filter(counts)).unwrap_or(Symbol::Floor)
}

/// The level's tiles that a cell covers, which for one of the level's own size is only one.
fn tiles_under(scene: &Scene, cell: Bounds) -> impl Iterator<Item = Tile> {
    let inset: Point = [0, 1].map(|axis| cell.size()[axis].min(scene.tile_size[axis]) / 2.0);
    let first = scene.tile_at([0, 1].map(|axis| cell.min[axis] + inset[axis]));
    let last = match cell.size() == scene.tile_size {
        true => first,
        false => scene.tile_at([0, 1].map(|axis| cell.max[axis] - inset[axis])),
    };
    rectangle(first, last)
}

//! Reads one level of an LDtk project into a [`Scene`].
//!
//! Integer grids say what each cell is, entities are objects, and tiles are the art.

mod schema;

use std::collections::HashMap;
use std::iter::repeat;
use std::path::Path;
use std::rc::Rc;

use super::error::{list, quoted};
use super::files::{Files, beside};
use super::import::{
    Bounds, Cell, Chunk, Content, Form, Images, Label, Layer, Object, Properties, Purpose, Scene,
    TileKind, Tiles, colour,
};
use super::source::Source;
use super::{MapError, ReadOptions, json};
use schema::{Definitions, Entity, Field, GridValue, LayerInstance, Level, Project, Tileset};

/// Whether a JSON text is LDtk's.
pub(super) fn is_project(text: &str) -> bool {
    ["\"__header__\"", "\"jsonVersion\"", "\"layerInstances\""].iter().any(|key| text.contains(key))
}

/// Reads the level that `options` name, or else the first, from the project at `path`.
pub(super) fn read(
    source: &Source,
    path: &Path,
    options: &ReadOptions,
    files: &mut Files,
    images: &mut Images,
) -> Result<Scene, MapError> {
    let Project { defs, mut levels, worlds, layers } = json::parse(source, &source.text)?;
    if layers.is_some() {
        let cause =
            "this is one level of an LDtk project: open the .ldtk file, with `--level NAME`";
        return Err(source.error(cause));
    }
    levels.extend(worlds.into_iter().flat_map(|world| world.levels));
    let level = choose(&levels, options.level.as_deref()).map_err(|cause| source.error(cause))?;
    let layers = match (level.layer_instances, &level.external_rel_path) {
        (None, Some(relative)) => {
            let path = beside(path, relative);
            let (name, bytes) = (path.display().to_string(), files.require(&path)?);
            let source = Source::decode(&name, &bytes)?;
            layers_of(&source, &json::parse(&source, &source.text)?)?
        }
        _ => layers_of(source, level)?,
    };

    let mut scene =
        scene(level, layers, &defs, path, images).map_err(|cause| source.error(cause))?;
    if levels.len() > 1 {
        let (name, all) = (quoted(&level.identifier), names(&levels));
        scene.notes.push(format!("this is the level {name}; `--level NAME` picks one of {all}"));
    }
    Ok(scene)
}

fn names(levels: &[Level]) -> String {
    list(levels.iter().map(|level| level.identifier.as_str()))
}

fn choose<'l, 'a>(levels: &'l [Level<'a>], name: Option<&str>) -> Result<&'l Level<'a>, String> {
    let Some(name) = name else {
        return levels.first().ok_or("the LDtk project has no levels".into());
    };
    (levels.iter().find(|level| level.identifier.eq_ignore_ascii_case(name))).ok_or_else(|| {
        format!("there is no level {}; the levels are {}", quoted(name), names(levels))
    })
}

fn layers_of(source: &Source, level: &Level) -> Result<Vec<LayerInstance>, MapError> {
    let layers = level.layer_instances.ok_or_else(|| source.error("the level has no layers"))?;
    json::parse(source, layers.get())
}

fn scene(
    level: &Level,
    layers: Vec<LayerInstance>,
    defs: &Definitions,
    path: &Path,
    images: &mut Images,
) -> Result<Scene, String> {
    let has_values = |layer: &LayerInstance| layer.int_grid_csv.iter().flatten().any(|&v| v > 0);
    // The finest integer grid sets the size of a tile, or else the finest layer of tiles.
    let finest = layers
        .iter()
        .min_by_key(|layer| (!has_values(layer), layer.grid_tiles.is_empty(), layer.grid_size));
    let side = finest.ok_or("the level has no layers")?.grid_size;
    let size = [level.px_wid, level.px_hei].map(|pixels| pixels.div_ceil(side.max(1)));
    let mut scene = Scene::new([side; 2])?;
    scene.set_size(size[0].into(), size[1].into())?;
    scene.properties = properties(&level.field_instances);
    scene.background = level.background.as_deref().and_then(colour);

    let mut tags: HashMap<_, Vec<&str>> = HashMap::new();
    for set in &defs.tilesets {
        for (tag, &id) in set.enum_tags.iter().flat_map(|tag| repeat(tag).zip(&tag.tile_ids)) {
            tags.entry((set.uid, id)).or_default().push(&tag.enum_value_id);
        }
    }
    let mut builder = Builder {
        scene,
        path,
        images,
        tilesets: defs.tilesets.iter().map(|tileset| (tileset.uid, tileset)).collect(),
        tags,
        cells: HashMap::new(),
        // Beside an integer grid, tiles only show what it says.
        art: if layers.iter().any(has_values) { Purpose::Decoration } else { Purpose::Both },
    };
    builder.backdrop(level)?;
    // The file lists its layers from front to back.
    for layer in layers.iter().rev() {
        let definition = defs.layers.iter().find(|other| Some(other.uid) == layer.layer_def_uid);
        builder.layer(layer, definition.map_or(&[], |definition| &definition.int_grid_values))?;
    }
    Ok(builder.scene)
}

fn properties(fields: &[Field]) -> Properties {
    let property = |Field { name, value }: &Field| {
        let text = match value.as_ref()?.get() {
            text if text.starts_with(['[', '{']) => return None,
            text if text.starts_with('"') => serde_json::from_str(text).ok()?,
            text => text.into(),
        };
        Some((name.clone(), text))
    };
    fields.iter().filter_map(property).collect()
}

struct Builder<'a, 'f> {
    scene: Scene,
    path: &'a Path,
    images: &'a mut Images<'f>,
    tilesets: HashMap<i64, &'a Tileset>,
    /// By tileset and tile id.
    tags: HashMap<(i64, u32), Vec<&'a str>>,
    /// The tiles met so far, by tileset, piece of its image, and the bits of their opacity.
    cells: HashMap<(i64, [u32; 4], u32), Cell>,
    /// What layers of tiles are for.
    art: Purpose,
}

impl Builder<'_, '_> {
    fn layer(&mut self, layer: &LayerInstance, values: &[GridValue]) -> Result<(), String> {
        let mut contents = Vec::new();
        if layer.kind == "IntGrid" {
            contents.push((&*layer.name, Purpose::Data, self.int_grid(layer, values)?));
        }
        if !layer.auto_layer_tiles.is_empty() || !layer.grid_tiles.is_empty() {
            // An integer grid's name is for its values, and not for the tiles that they bring.
            let name = if contents.is_empty() { &*layer.name } else { "" };
            contents.push((name, self.art, self.tiles(layer)?));
        }
        if !layer.entity_instances.is_empty() {
            let objects = layer.entity_instances.iter().zip(1..);
            let objects = objects.map(|(entity, id)| self.object(entity, id));
            let objects = Content::Objects(objects.collect::<Result<_, _>>()?);
            contents.push((&*layer.name, Purpose::Both, objects));
        }
        let opacity = if layer.visible == Some(false) { 0.0 } else { layer.opacity.unwrap_or(1.0) };
        contents.into_iter().try_for_each(|(name, purpose, content)| {
            let labels = vec![Rc::new(Label { name: name.into(), ..Label::default() })];
            let offset = [layer.offset_x, layer.offset_y];
            self.scene.add_layer(Layer { labels, offset, opacity, purpose, content })
        })
    }

    fn int_grid(&mut self, layer: &LayerInstance, values: &[GridValue]) -> Result<Content, String> {
        let name = quoted(&layer.name);
        let Some(numbers) = &layer.int_grid_csv else {
            return Err(format!(
                "the layer {name} has no `intGridCsv`: save it with LDtk 0.8 or later"
            ));
        };
        let cell_size = [f64::from(layer.grid_size); 2];
        let count = self.scene.reserve(layer.columns.into(), layer.rows.into(), cell_size)?;
        if numbers.len() != count {
            return Err(format!("the layer {name} holds {} of its {count} cells", numbers.len()));
        }
        let classes: HashMap<u32, &str> = (values.iter().zip(1..))
            .filter_map(|(it, place)| Some((it.value.unwrap_or(place), it.identifier.as_deref()?)))
            .collect();
        let mut known = HashMap::new();
        let cells = self.scene.cells(numbers.clone(), |scene, number| {
            let add = || {
                let class = classes.get(&number).copied().unwrap_or_default().into();
                let label = Label { class, ..Label::default() };
                scene.add_tile(TileKind { id: Some(number), label, ..TileKind::new(cell_size) })
            };
            known.entry(number).or_insert_with(add).clone()
        })?;
        let chunks = vec![Chunk { origin: Default::default(), width: layer.columns, cells }];
        Ok(Content::Tiles(Tiles { cell_size, chunks, loose: Vec::new() }))
    }

    fn tiles(&mut self, layer: &LayerInstance) -> Result<Content, String> {
        let uid = layer.tileset.unwrap_or(-1);
        let side = self.tilesets.get(&uid).map_or(layer.grid_size, |set| set.tile_grid_size);
        let cell_size = [f64::from(side); 2];
        let mut loose = Vec::new();
        for tile in layer.auto_layer_tiles.iter().chain(&layer.grid_tiles) {
            self.scene.reserve(1, 1, cell_size)?;
            let source = [tile.src[0], tile.src[1], side, side];
            let cell = self.cell(uid, source, tile.t, tile.a.unwrap_or(1.0))?;
            loose.push((tile.px, cell.flipped(tile.f & 1 != 0, tile.f & 2 != 0)));
        }
        Ok(Content::Tiles(Tiles { cell_size, chunks: Vec::new(), loose }))
    }

    /// The cell for a piece of a tileset's image.
    fn cell(
        &mut self,
        uid: i64,
        source: [u32; 4],
        id: Option<u32>,
        opacity: f32,
    ) -> Result<Cell, String> {
        let key = (uid, source, opacity.to_bits());
        if let Some(&cell) = self.cells.get(&key) {
            return Ok(cell);
        }
        let mut kind =
            self.picture(self.tilesets.get(&uid).and_then(|set| set.rel_path.as_deref()), source);
        kind.opacity = opacity;
        if let Some(tags) = id.and_then(|id| self.tags.get(&(uid, id))) {
            kind.label.class = tags.join(" ");
        }
        let cell = self.scene.add_tile(kind)?;
        self.cells.insert(key, cell);
        Ok(cell)
    }

    /// A tile that shows a piece of an image. LDtk's own icons have no file, and show nothing.
    fn picture(&mut self, relative: Option<&str>, source: [u32; 4]) -> TileKind {
        let mut kind = TileKind::new([source[2], source[3]].map(f64::from));
        kind.anchor = [0.0; 2];
        if let Some(relative) = relative {
            let image = self.images.get(&beside(self.path, relative), None);
            kind.picture = image.map(|image| image.piece(source.map(i64::from)));
        }
        kind
    }

    fn object(&mut self, entity: &Entity, id: u32) -> Result<Object, String> {
        let size = [entity.width, entity.height];
        let position = [0, 1].map(|axis| entity.px[axis] - entity.pivot[axis] * size[axis]);
        let form = match &entity.tile {
            Some(tile) => {
                let cell =
                    self.cell(tile.tileset_uid, [tile.x, tile.y, tile.w, tile.h], None, 1.0)?;
                Form::Tile { cell, position, size, degrees: 0.0 }
            }
            None => Form::Shape(Bounds::new(position, size).outline()),
        };
        let (class, tags) = (entity.class.clone(), entity.tags.join(" "));
        let label =
            Label { class, tags, properties: properties(&entity.fields), ..Label::default() };
        Ok(Object { id, label, form, opacity: 1.0 })
    }

    fn backdrop(&mut self, level: &Level) -> Result<(), String> {
        let (Some(relative), Some(backdrop)) = (&level.bg_rel_path, &level.backdrop) else {
            return Ok(());
        };
        let kind = self.picture(Some(relative), backdrop.crop_rect.map(|pixels| pixels as u32));
        let size = [0, 1].map(|axis| kind.size[axis] * backdrop.scale[axis]);
        let cell = self.scene.add_tile(kind)?;
        self.scene.add_layer(Layer {
            labels: vec![Rc::default()],
            offset: backdrop.top_left_px,
            opacity: 1.0,
            purpose: Purpose::Decoration,
            content: Content::Image { cell, size, repeats: [false; 2] },
        })
    }
}

//! Reads an orthogonal map from the Tiled editor into a [`Scene`].
//!
//! `xml` and `json` give the same tree of elements, so a map, a tileset or a template may be in
//! either, and all that follows is written once.

mod element;
mod json;
mod layer_data;
mod object;
mod palette;
mod tileset;
mod xml;

use std::collections::HashMap;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::MapError;
use super::error::quoted;
use super::files::{Files, beside, identity};
use super::import::{
    Cell, Chunk, Content, Images, Layer, MAX_TILE_SIDE, Purpose, Scene, Tiles, colour,
};
use super::source::Source;
use crate::nav::Tile;
use element::Element;
use object::{Draft, label};
use palette::{Numbering, Palette};
use tileset::{ImageFile, Tileset};

/// Where a chunk of an infinite map may lie, in tiles.
const CHUNK_PLACES: RangeInclusive<i64> = -(1 << 20)..=1 << 20;

pub(super) fn is_xml(text: &str) -> bool {
    let tags = ["<?xml", "<!", "<map", "<tileset", "<template"];
    tags.iter().any(|tag| text.trim_start().starts_with(tag))
}

/// Reads the map at `path`, whose text is `source`.
pub(super) fn read(
    source: &Source,
    path: &Path,
    files: &mut Files,
    images: &mut Images,
) -> Result<Scene, MapError> {
    let map = Element::root(source, "map")?;
    let mut reader = Reader {
        scene: blank_scene(&map)?,
        path,
        files,
        is_infinite: map.flag("infinite") == Some(true),
        palette: Palette::new(images),
        tileset_files: HashMap::new(),
        templates: HashMap::new(),
    };
    reader.palette.of_map = reader.tilesets(&map, path)?;
    let content = Content::Objects(Vec::new());
    let root = Layer {
        labels: Vec::new(),
        offset: [0.0; 2],
        opacity: 1.0,
        purpose: Purpose::Both,
        content,
    };
    reader.layers(&map, &root)?;

    let mut scene = reader.scene;
    if !(reader.is_infinite && scene.crop().map_err(|cause| source.error(cause))?) {
        let (width, height) = size(&map)?;
        scene.set_size(width, height).map_err(|cause| map.error(cause))?;
    }
    Ok(scene)
}

fn size(element: &Element) -> Result<(u64, u64), MapError> {
    let side = |key| element.integer(key, 0..=i64::MAX).map(|side| side as u64);
    Ok((side("width")?, side("height")?))
}

fn blank_scene(map: &Element) -> Result<Scene, MapError> {
    if let Some(found) = map.find("orientation").filter(|&found| found != "orthogonal") {
        return Err(map.error(format!(
            "the map's orientation is {}, and only orthogonal maps can be played: \
             in Tiled, set Map > Map Properties > Orientation to Orthogonal, or start a new map",
            quoted(found)
        )));
    }
    let side = |key| map.integer(key, 1..=MAX_TILE_SIDE.into()).map(|side| side as u32);
    let mut scene =
        Scene::new([side("tilewidth")?, side("tileheight")?]).map_err(|cause| map.error(cause))?;
    let order = map.get("renderorder");
    scene.draws_backwards = [order.starts_with("left"), order.ends_with("up")];
    scene.background = colour(map.get("backgroundcolor"));
    scene.properties = label(map).properties;
    Ok(scene)
}

/// What a template is used for.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Use {
    Object,
    /// A tile's collision shape, which needs no tileset and so cannot lead back to its own.
    Shape,
}

struct Reader<'a, 'f, 'i> {
    scene: Scene,
    path: &'a Path,
    files: &'a mut Files<'f>,
    is_infinite: bool,
    palette: Palette<'a, 'i>,
    /// The place in the palette of each tileset that has a file of its own.
    tileset_files: HashMap<PathBuf, usize>,
    /// Each template, and the size of its file.
    templates: HashMap<(PathBuf, Use), (Draft, usize)>,
}

impl Reader<'_, '_, '_> {
    /// Reads the tilesets of `root`, which is a map or template in `file`.
    fn tilesets(&mut self, root: &Element, file: &Path) -> Result<Numbering, MapError> {
        let mut numbering = Numbering::new();
        for element in root.all("tileset") {
            let index = match element.find("source") {
                Some(relative) => self.tileset_file(beside(file, relative))?,
                None => self.tileset(element, file)?,
            };
            numbering.push((element.natural("firstgid")?.max(1), index));
        }
        numbering.sort_unstable();
        Ok(numbering)
    }

    /// Adds the tileset at `path` to the palette, unless it is there, and gives its place.
    fn tileset_file(&mut self, path: PathBuf) -> Result<usize, MapError> {
        if let Some(&index) = self.tileset_files.get(&identity(&path)) {
            return Ok(index);
        }
        let name = path.display().to_string();
        let index = match self.files.read(&path)? {
            Some(bytes) => {
                self.tileset(&Element::root(&Source::decode(&name, &bytes)?, "tileset")?, &path)?
            }
            None => {
                self.scene.missing_tilesets.push(name);
                self.palette.add(Tileset::missing(&path, self.scene.tile_size))
            }
        };
        self.tileset_files.insert(identity(&path), index);
        Ok(index)
    }

    fn tileset(&mut self, element: &Element, file: &Path) -> Result<usize, MapError> {
        let tileset = Tileset::read(element, file, &mut |it| self.template(it, file, Use::Shape))?;
        Ok(self.palette.add(tileset))
    }

    /// Adds the layers in `parent`, each with what it inherits from `group`.
    fn layers(&mut self, parent: &Element, group: &Layer) -> Result<(), MapError> {
        for element in &parent.children {
            let content = match &*element.name {
                "layer" => self.tiles(element)?,
                "objectgroup" => self.objects(element)?,
                "imagelayer" => self.image(element)?,
                "group" => Content::Objects(Vec::new()),
                _ => continue,
            };
            let offset = element.point("offsetx", "offsety")?;
            let mut opacity =
                group.opacity * element.number("opacity")?.unwrap_or(1.0).clamp(0.0, 1.0) as f32;
            if element.flag("visible") == Some(false) {
                opacity = 0.0;
            } else if let Some(mode) = element.find("mode").filter(|&mode| mode != "normal") {
                let (name, mode) = (quoted(element.get("name")), quoted(mode));
                self.scene
                    .notes
                    .push(format!("the layer {name} is not drawn: it blends by {mode}"));
                opacity = 0.0;
            }
            let layer = Layer {
                labels: [&group.labels[..], &[Rc::new(label(element))]].concat(),
                offset: [0, 1].map(|axis| group.offset[axis] + offset[axis]),
                opacity,
                purpose: Purpose::Both,
                content,
            };
            match &*element.name {
                "group" => self.layers(element, &layer)?,
                _ => self.scene.add_layer(layer).map_err(|cause| element.error(cause))?,
            }
        }
        Ok(())
    }

    fn tiles(&mut self, layer: &Element) -> Result<Content, MapError> {
        let mut chunks = Vec::new();
        for data in layer.all("data") {
            if !self.is_infinite {
                chunks.push(self.chunk(Tile::default(), size(layer)?, data, data)?);
            }
            for chunk in data.all("chunk") {
                let (x, y) = (chunk.integer("x", CHUNK_PLACES)?, chunk.integer("y", CHUNK_PLACES)?);
                chunks.push(self.chunk(
                    Tile::new(x as i32, y as i32),
                    size(chunk)?,
                    data,
                    chunk,
                )?);
            }
        }
        Ok(Content::Tiles(Tiles { cell_size: self.scene.tile_size, chunks, loose: Vec::new() }))
    }

    /// Reads the text of `holder`, which is encoded as `data` says.
    fn chunk(
        &mut self,
        origin: Tile,
        (width, height): (u64, u64),
        data: &Element,
        holder: &Element,
    ) -> Result<Chunk, MapError> {
        let (encoding, compression) = (data.get("encoding"), data.get("compression"));
        let cells = (self.scene.reserve(width, height, self.scene.tile_size))
            .and_then(|count| layer_data::unpack(&holder.text, encoding, compression, count))
            .and_then(|ids| self.scene.cells(ids, |scene, id| self.palette.cell(scene, id, None)))
            .map_err(|cause| holder.error(cause))?;
        Ok(Chunk { origin, width: width as u32, cells })
    }

    fn objects(&mut self, layer: &Element) -> Result<Content, MapError> {
        let mut drafts = Vec::new();
        for element in layer.all("object") {
            let draft = self.template(element, self.path, Use::Object)?;
            drafts.push(self.object(draft, element, None)?);
        }
        if layer.get("draworder") != "index" {
            drafts.sort_by(|a, b| a.position[1].total_cmp(&b.position[1]));
        }
        Ok(Content::Objects(drafts.into_iter().filter_map(Draft::finish).collect()))
    }

    fn object(
        &mut self,
        base: Draft,
        element: &Element,
        template: Option<&Numbering>,
    ) -> Result<Draft, MapError> {
        let mut draft = base.changed_by(element)?;
        let (id, flags) = Cell::split(element.natural("gid")?);
        if id > 0 {
            let cell = self.palette.cell(&mut self.scene, id, template);
            draft.cell = Some(cell.map_err(|cause| element.error(cause))?.with(flags));
        }
        Ok(draft)
    }

    /// A copy of the template of `user`, which is an object in `file`, or else a blank.
    fn template(&mut self, user: &Element, file: &Path, purpose: Use) -> Result<Draft, MapError> {
        let Some(path) = user.find("template").map(|relative| beside(file, relative)) else {
            return Ok(Draft::default());
        };
        if let Some((draft, bytes)) = self.templates.get(&(path.clone(), purpose)) {
            self.files.spend(*bytes).map_err(|cause| user.error(cause))?;
            return Ok(draft.clone());
        }
        let (name, bytes) = (path.display().to_string(), self.files.require(&path)?);
        let source = Source::decode(&name, &bytes)?;
        let root = Element::root(&source, "template")?;
        let object =
            root.child("object").ok_or_else(|| root.error("the template has no object"))?;
        if object.find("template").is_some() {
            return Err(source.error("this file includes itself or another template"));
        }
        let numbering = match purpose {
            Use::Object => self.tilesets(&root, &path)?,
            Use::Shape => Numbering::new(),
        };
        let draft = self.object(Draft::default(), object, Some(&numbering))?;
        self.templates.insert((path, purpose), (draft.clone(), bytes.len()));
        Ok(draft)
    }

    fn image(&mut self, layer: &Element) -> Result<Content, MapError> {
        let Some(file) = ImageFile::of(layer, self.path)? else {
            return Ok(Content::Objects(Vec::new()));
        };
        let kind = file.tile(None, self.palette.images);
        Ok(Content::Image {
            size: kind.size,
            repeats: ["repeatx", "repeaty"].map(|key| layer.flag(key) == Some(true)),
            cell: self.scene.add_tile(kind).map_err(|cause| layer.error(cause))?,
        })
    }
}

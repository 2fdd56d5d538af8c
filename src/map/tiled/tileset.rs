//! Tiled's tilesets: one image cut into a grid, or a collection of images.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use super::element::Element;
use super::object::{Draft, label};
use crate::map::MapError;
use crate::map::error::quoted;
use crate::map::files::beside;
use crate::map::import::{Images, Label, Outline, Point, TileKind, colour};

/// An image's file, and what the map says of it.
pub(super) struct ImageFile {
    path: PathBuf,
    transparent: Option<[u8; 3]>,
    /// As recorded, which may be out of date.
    size: Point,
}

impl ImageFile {
    /// The image of `owner`, which is an element of `file`.
    pub fn of(owner: &Element, file: &Path) -> Result<Option<Self>, MapError> {
        let Some(image) = owner.child("image").filter(|image| image.find("source").is_some())
        else {
            return Ok(None);
        };
        Ok(Some(Self {
            path: beside(file, image.get("source")),
            transparent: colour(image.get("trans")),
            size: image.point("width", "height")?,
        }))
    }

    /// A tile that shows the part `rectangle` of the image, or else all of it as it really is.
    pub fn tile(&self, rectangle: Option<[i64; 4]>, images: &mut Images) -> TileKind {
        let image = images.get(&self.path, self.transparent);
        let size = image.as_ref().map_or(self.size.map(|side| side as i64), |image| image.size());
        let whole = [0, 0, size[0], size[1]];
        let area = rectangle.filter(|&[_, _, width, height]| {
            width > 0 && height > 0 && [width, height] != self.size.map(|side| side as i64)
        });
        let area = area.unwrap_or(whole);
        let picture = image.map(|image| image.piece(area));
        TileKind { picture, ..TileKind::new([area[2] as f64, area[3] as f64]) }
    }
}

/// Gives the draft that an object starts from.
pub(super) type Templates<'a> = dyn FnMut(&Element) -> Result<Draft, MapError> + 'a;

/// What a tileset says of one tile.
#[derive(Default)]
struct TileData {
    label: Label,
    shapes: Vec<Outline>,
    image: Option<ImageFile>,
    rectangle: Option<[i64; 4]>,
}

#[derive(Default)]
pub(super) struct Tileset {
    /// Why its tiles cannot be drawn, if that is known already.
    fault: Option<String>,
    image: Option<ImageFile>,
    tile_size: [u32; 2],
    margin: u32,
    spacing: u32,
    offset: Point,
    anchor: Point,
    fills_cell: bool,
    keeps_aspect: bool,
    tiles: HashMap<u32, TileData>,
}

impl Tileset {
    /// Stands in for a file that is not there.
    pub fn missing(path: &Path, tile_size: Point) -> Self {
        Self {
            fault: Some(format!("the tileset {} is missing", path.display())),
            tile_size: tile_size.map(|side| side as u32),
            anchor: anchor(""),
            ..Self::default()
        }
    }

    /// Reads `element`, which is in `file`.
    pub fn read(
        element: &Element,
        file: &Path,
        template: &mut Templates,
    ) -> Result<Self, MapError> {
        let mut tiles = HashMap::<_, TileData>::new();
        // Early JSON gives a tile's properties apart from the rest of it.
        for tile in element.all("tile") {
            tiles.entry(tile.natural("id")?).or_default().add(tile, file, template)?;
        }
        let image = ImageFile::of(element, file)?;
        let has_images = image.is_some() || tiles.values().any(|tile| tile.image.is_some());
        let name = quoted(element.get("name"));
        Ok(Self {
            fault: (!has_images).then(|| format!("the tileset {name} has no image file")),
            image,
            tile_size: [element.natural("tilewidth")?, element.natural("tileheight")?],
            margin: element.natural("margin")?,
            spacing: element.natural("spacing")?,
            offset: element.child("tileoffset").map_or(Ok([0.0; 2]), |it| it.point("x", "y"))?,
            anchor: anchor(element.get("objectalignment")),
            fills_cell: element.get("tilerendersize") == "grid",
            keeps_aspect: element.get("fillmode") == "preserve-aspect-fit",
            tiles,
        })
    }

    /// The tile with the local `id`.
    pub fn tile(&self, id: u32, images: &mut Images) -> TileKind {
        let data = self.tiles.get(&id);
        let mut kind = TileKind::new(self.tile_size.map(f64::from));
        if let Some(fault) = &self.fault {
            kind.picture = Err(fault.as_str().into());
        } else if let Some(file) = &self.image {
            let image = images.get(&file.path, file.transparent);
            kind.picture = image.map(|image| image.piece(self.area(id, image.size()[0])));
        } else if let Some(TileData { image: Some(file), rectangle, .. }) = data {
            kind = file.tile(*rectangle, images);
        }
        if let Some(data) = data {
            kind.label = data.label.clone();
            kind.shapes.clone_from(&data.shapes);
        }
        let Self { offset, anchor, fills_cell, keeps_aspect, .. } = *self;
        TileKind { offset, anchor, fills_cell, keeps_aspect, ..kind }
    }

    /// Where the tile `id` is in an image of this width, as x, y, width and height.
    fn area(&self, id: u32, image_width: i64) -> [i64; 4] {
        let [margin, spacing, width, height, id] =
            [self.margin, self.spacing, self.tile_size[0], self.tile_size[1], id].map(i64::from);
        let columns = ((image_width - margin + spacing) / (width + spacing).max(1)).max(1);
        let (x, y) = (id % columns * (width + spacing), id / columns * (height + spacing));
        [margin + x, margin + y, width, height]
    }
}

impl TileData {
    fn add(
        &mut self,
        tile: &Element,
        file: &Path,
        template: &mut Templates,
    ) -> Result<(), MapError> {
        let Label { class, properties, .. } = label(tile);
        self.label.class += &class;
        self.label.properties.extend(properties);
        for object in tile.all("objectgroup").flat_map(|group| group.all("object")) {
            // A lone point is a marker, and blocks nothing.
            let outline = template(object)?.changed_by(object)?.outline();
            self.shapes.extend(outline.filter(Outline::has_extent));
        }
        if let Some(image) = ImageFile::of(tile, file)? {
            let [x, y, width, height] = ["x", "y", "width", "height"].map(|key| tile.natural(key));
            self.rectangle = Some([x?, y?, width?, height?].map(i64::from));
            self.image = Some(image);
        }
        Ok(())
    }
}

/// The point that a tile object hangs from, as shares of its width and height.
fn anchor(alignment: &str) -> Point {
    match alignment {
        "topleft" => [0.0, 0.0],
        "top" => [0.5, 0.0],
        "topright" => [1.0, 0.0],
        "left" => [0.0, 0.5],
        "center" => [0.5, 0.5],
        "right" => [1.0, 0.5],
        "bottom" => [0.5, 1.0],
        "bottomright" => [1.0, 1.0],
        _ => [0.0, 1.0],
    }
}

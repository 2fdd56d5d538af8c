//! The images that a scene draws from.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;

use imagesize::ImageType;

use crate::map::files::Files;
use crate::map::{MapError, Piece};

/// The longest side of an image, in pixels.
const MAX_SIDE: usize = 16_384;
/// The most pixels in all of a map's images.
const MAX_PIXELS: u64 = 1 << 28;

/// The colour that stands for "see through" in an image, if one does.
type ColourKey = Option<[u8; 3]>;

/// An image that can be drawn.
#[derive(Clone, Copy)]
pub struct Image {
    index: u32,
    size: [i64; 2],
}

impl Image {
    /// In pixels.
    pub fn size(self) -> [i64; 2] {
        self.size
    }

    /// The piece at this x, y, width and height, unless it is empty or passes the image's edge.
    pub fn piece(self, area: [i64; 4]) -> Option<Piece> {
        let fits = |axis: usize| {
            area[axis] >= 0 && area[axis + 2] > 0 && area[axis + 2] <= self.size[axis] - area[axis]
        };
        (fits(0) && fits(1)).then(|| (self.index, area.map(|pixels| pixels as u32)))
    }
}

/// Reads, numbers and measures each image when it is first asked for.
pub struct Images<'a> {
    pub(in crate::map) files: Files<'a>,
    pub contents: Vec<Arc<[u8]>>,
    /// The colour key of each of `contents`.
    pub transparent: Vec<ColourKey>,
    known: HashMap<(PathBuf, ColourKey), Result<Image, Rc<str>>>,
    pixels: u64,
}

impl<'a> Images<'a> {
    pub(in crate::map) fn new(files: Files<'a>) -> Self {
        Self {
            files,
            contents: Vec::new(),
            transparent: Vec::new(),
            known: HashMap::new(),
            pixels: 0,
        }
    }

    /// The image at `path`, or why it cannot be drawn.
    pub fn get(&mut self, path: &Path, transparent: ColourKey) -> Result<Image, Rc<str>> {
        let key = (path.to_owned(), transparent);
        if let Some(known) = self.known.get(&key) {
            return known.clone();
        }
        let fault = |problem| format!("the image {} {problem}", path.display()).into();
        let image = self.add(path, transparent).map_err(fault);
        self.known.insert(key, image.clone());
        image
    }

    fn add(&mut self, path: &Path, transparent: ColourKey) -> Result<Image, String> {
        let unread = |error: MapError| format!("cannot be read: {}", error.cause);
        let bytes = self.files.read(path).map_err(unread)?.ok_or("is missing")?;
        let (Ok(ImageType::Png | ImageType::Jpeg), Ok(size)) =
            (imagesize::image_type(&bytes), imagesize::blob_size(&bytes))
        else {
            return Err("is not a PNG or JPEG".into());
        };
        let sides = [size.width, size.height];
        if !sides.iter().all(|side| (1..=MAX_SIDE).contains(side)) {
            return Err(format!("is empty, or over {MAX_SIDE} pixels on a side"));
        }
        self.pixels += (size.width * size.height) as u64;
        if self.pixels > MAX_PIXELS {
            return Err(format!("takes the map's images past {MAX_PIXELS} pixels"));
        }
        self.contents.push(bytes.into());
        self.transparent.push(transparent);
        Ok(Image { index: self.contents.len() as u32 - 1, size: sides.map(|side| side as i64) })
    }
}

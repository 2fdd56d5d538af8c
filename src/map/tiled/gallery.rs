//! The images that a Tiled map draws from.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use imagesize::ImageType;
use tiled::Image;

use super::files::read_dependency;

/// The longest side of an image, in pixels.
const MAX_PIXELS: u32 = 16_384;

/// An image's index in [`Gallery::images`], and its size in pixels.
pub(super) type Picture = (u32, [u32; 2]);

/// The colour that stands for "see through" in an image, if one does.
type ColourKey = Option<[u8; 3]>;

/// Numbers and measures each image when it is first asked for.
#[derive(Default)]
pub(super) struct Gallery {
    /// Every image that was asked for, even those that cannot be read.
    pub wanted: Vec<PathBuf>,
    pub images: Vec<PathBuf>,
    /// The colour key of each of `images`.
    pub transparent: Vec<ColourKey>,
    known: HashMap<(PathBuf, ColourKey), Result<Picture, String>>,
    /// The answer for the image asked for last, which the next tile is likely to share.
    last: Option<(Image, Result<Picture, String>)>,
}

impl Gallery {
    /// The picture for `image`, or why it cannot be drawn.
    pub fn picture(&mut self, image: &Image) -> &Result<Picture, String> {
        let last = self.last.take().filter(|(last, _)| last == image);
        let answer = last.unwrap_or_else(|| (image.clone(), self.look_up(image)));
        &self.last.insert(answer).1
    }

    fn look_up(&mut self, image: &Image) -> Result<Picture, String> {
        let key = image.transparent_colour.map(|colour| [colour.red, colour.green, colour.blue]);
        let add = || {
            self.wanted.push(image.source.clone());
            let size = measure(&image.source)?;
            self.images.push(image.source.clone());
            self.transparent.push(key);
            Ok((self.images.len() as u32 - 1, size))
        };
        self.known.entry((image.source.clone(), key)).or_insert_with(add).clone()
    }
}

/// The size of the PNG or JPEG at `path`, in pixels.
fn measure(path: &Path) -> Result<[u32; 2], String> {
    let fault = |problem: &str| format!("the image {} {problem}", path.display());
    let bytes = read_dependency(path)
        .map_err(|_| fault(if path.exists() { "cannot be read" } else { "is missing" }))?;
    let (Ok(ImageType::Png | ImageType::Jpeg), Ok(size)) =
        (imagesize::image_type(&bytes), imagesize::blob_size(&bytes))
    else {
        return Err(fault("is not a PNG or JPEG"));
    };
    let sides = [size.width, size.height];
    if !sides.iter().all(|side| (1..=MAX_PIXELS as usize).contains(side)) {
        return Err(fault(&format!("is empty, or over {MAX_PIXELS} pixels on a side")));
    }
    Ok(sides.map(|side| side as u32))
}

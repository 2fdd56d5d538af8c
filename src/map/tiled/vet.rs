//! Copies a Tiled file element by element, checking sizes and mending attributes on the way.
//!
//! The `tiled` crate trusts the sizes in a file, and refuses some files that Tiled itself opens.
//! It is only ever given this copy, so it sees nothing that was not checked.

use std::ops::RangeInclusive;
use std::path::Path;

use quick_xml::events::{BytesStart, BytesText, Event};
use quick_xml::{Reader, Writer};

use super::element::{Element, Fault, broken};
use super::layer_data;
use crate::map::MapError;
use crate::map::error::quoted;
use crate::map::source::{MAX_FILE_BYTES, Source};
use crate::nav::MAX_SIDE;

/// How deep elements may nest. The crate recurses into groups and properties.
const MAX_DEPTH: usize = 32;
/// The size of a map's tiles, in pixels.
const TILE_SIDES: RangeInclusive<i64> = 1..=16_384;
/// Where a chunk of an infinite map may lie, in tiles.
const CHUNK_PLACES: RangeInclusive<i64> = -(1 << 20)..=1 << 20;
/// The crate stores an infinite map in blocks with this many tiles to a side.
const BLOCK_SIDE: i64 = tiled::ChunkData::WIDTH as i64;
/// How many layers of the largest size a map may have.
const FULL_LAYERS: u64 = 4;

/// How much has been used of what a map and all its files may take together.
#[derive(Default)]
pub(super) struct Allowance {
    bytes: u64,
    tiles: u64,
}

impl Allowance {
    fn spend(&mut self, bytes: u64, tiles: u64) -> Result<(), Fault> {
        self.bytes = self.bytes.saturating_add(bytes);
        self.tiles += tiles;
        if self.bytes > 2 * MAX_FILE_BYTES {
            let limit = (2 * MAX_FILE_BYTES) >> 20;
            return Err(format!(
                "the map, its tilesets and its templates pass the limit of {limit} MB"
            )
            .into());
        }
        if self.tiles > FULL_LAYERS * u64::from(MAX_SIDE).pow(2) {
            return Err(format!("the layers hold more than the limit of {FULL_LAYERS} times {MAX_SIDE}x{MAX_SIDE} tiles").into());
        }
        Ok(())
    }
}

/// The text of `source` as the crate should see it. `path` is where it came from.
pub(super) fn vet(
    source: &Source,
    path: &Path,
    allowance: &mut Allowance,
) -> Result<Vec<u8>, MapError> {
    allowance.spend(source.text.len() as u64, 0).map_err(|fault| source.error(fault))?;
    let mut reader = Reader::from_str(&source.text);
    reader.expand_empty_elements(true);
    let mut copy =
        Copier { reader, writer: Writer::new(Vec::new()), open: Vec::new(), path, allowance };
    loop {
        let mut start = source.text.floor_char_boundary(copy.reader.buffer_position());
        // After text, the reader has already taken the next tag's `<`.
        start -= usize::from(source.text[..start].ends_with('<'));
        match copy.next_event() {
            Ok(true) => {}
            Ok(false) => return Ok(copy.writer.into_inner()),
            Err(fault) => return Err(source.error_after(&source.text[..start], fault)),
        }
    }
}

struct Copier<'a> {
    reader: Reader<&'a [u8]>,
    writer: Writer<Vec<u8>>,
    /// The elements that the reader is inside, from the root down.
    open: Vec<Element>,
    path: &'a Path,
    allowance: &'a mut Allowance,
}

impl Copier<'_> {
    /// Copies one tag or text, and says whether there may be more.
    fn next_event(&mut self) -> Result<bool, Fault> {
        match self.reader.read_event().map_err(broken)? {
            Event::Start(tag) => self.start(&tag)?,
            Event::End(_) => self.end()?,
            text @ (Event::Text(_) | Event::CData(_)) => self.writer.write_event(text)?,
            Event::Eof => {
                return match self.open.last() {
                    Some(element) => {
                        Err(format!("the file ends in the middle of <{}>", element.name).into())
                    }
                    None => Ok(false),
                };
            }
            _ => {}
        }
        Ok(true)
    }

    fn start(&mut self, tag: &BytesStart) -> Result<(), Fault> {
        if self.open.len() == MAX_DEPTH {
            return Err(format!("elements are nested more than {MAX_DEPTH} deep").into());
        }
        let mut element = Element::new(tag)?;
        let has_source = !element.get("source").is_empty();
        let is_unused = matches!(&*element.name, "" | "wangsets" | "animation")
            || (element.name == "image" && !has_source);
        // The crate takes the end tag of a reference to a tileset for the end of the map.
        let is_reference = element.name == "tileset" && has_source;
        if is_unused || is_reference {
            self.reader.read_to_end(tag.name()).map_err(broken)?;
            if is_reference {
                element.attributes.retain(|key, _| key == "firstgid" || key == "source");
                self.writer.write_event(Event::Empty(element.tag()))?;
            }
            return Ok(());
        }

        element.mend();
        self.writer.write_event(Event::Start(element.tag()))?;
        self.open.push(element);
        if let Some((tiles, format)) = check(&self.open, self.path, self.allowance)? {
            let text = self.reader.read_text(tag.name()).map_err(broken)?;
            let text = layer_data::checked(
                &text,
                format.get("encoding"),
                format.get("compression"),
                tiles,
            )?;
            self.writer.write_event(Event::Text(BytesText::from_escaped(text)))?;
            self.end()?;
        }
        Ok(())
    }

    fn end(&mut self) -> Result<(), Fault> {
        let element = self.open.pop().ok_or("the XML is broken: an end tag has no start")?;
        Ok(self.writer.write_event(Event::End(element.tag().to_end()))?)
    }
}

/// Checks the last of the `open` elements. If it holds tiles, gives their number and the element
/// that says how they are encoded.
fn check<'a>(
    open: &'a [Element],
    path: &Path,
    allowance: &mut Allowance,
) -> Result<Option<(u64, &'a Element)>, Fault> {
    let infinite = open.first().is_some_and(|root| root.get("infinite") == "1");
    match open {
        [map] if map.name == "map" => check_map(map, infinite)?,
        [.., layer, data] if layer.name == "layer" && data.name == "data" && !infinite => {
            let (width, height) = layer.size()?;
            allowance.spend(0, (width * height) as u64)?;
            return Ok(Some(((width * height) as u64, data)));
        }
        [.., data, chunk] if chunk.name == "chunk" => {
            let (width, height) = chunk.size()?;
            let (x, y) = (chunk.number("x", CHUNK_PLACES)?, chunk.number("y", CHUNK_PLACES)?);
            let stored = |from: i64, side: i64| {
                ((from.rem_euclid(BLOCK_SIDE) + side) as u64).next_multiple_of(BLOCK_SIDE as u64)
            };
            allowance.spend(0, stored(x, width) * stored(y, height))?;
            return Ok(Some(((width * height) as u64, data)));
        }
        // Each use of a template is a copy of it.
        [.., object] if !object.get("template").is_empty() => {
            let template = path.with_file_name("").join(object.get("template"));
            allowance.spend(template.metadata().map_or(0, |file| file.len()), 0)?;
        }
        _ => {}
    }
    Ok(None)
}

fn check_map(map: &Element, infinite: bool) -> Result<(), Fault> {
    if map.get("orientation") != "orthogonal" {
        let found = quoted(map.get("orientation"));
        return Err(format!(
            "the map's orientation is {found}, and only orthogonal maps can be played: \
             in Tiled, set Map > Map Properties > Orientation to Orthogonal, or start a new map"
        )
        .into());
    }
    map.number("tilewidth", TILE_SIDES)?;
    map.number("tileheight", TILE_SIDES)?;
    if !infinite {
        map.size()?;
    }
    Ok(())
}

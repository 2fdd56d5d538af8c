//! A PNG as a map: each pixel is a tile, and a dark one is a wall.

use std::io::Cursor;

use super::{Format, Loaded, Map, MapError, SizeError, Symbol};

/// The brightness, and the opacity, that divide walls from floor.
const HALF: u32 = 128;

pub(super) fn is_png(bytes: &[u8]) -> bool {
    bytes.starts_with(b"\x89PNG")
}

pub(super) fn read(name: &str, bytes: &[u8]) -> Result<Loaded, MapError> {
    let damaged = |error| MapError::new(name, format!("the PNG is damaged: {error}"));
    let mut decoder = png::Decoder::new(Cursor::new(bytes));
    decoder.set_transformations(png::Transformations::normalize_to_color8());
    let (width, height) = decoder.read_header_info().map_err(damaged)?.size();
    SizeError::check(width.into(), height.into(), 1).map_err(|error| MapError::new(name, error))?;

    let mut reader = decoder.read_info().map_err(damaged)?;
    let mut pixels = vec![0; reader.output_buffer_size().unwrap_or(0)];
    let frame = reader.next_frame(&mut pixels).map_err(damaged)?;
    let pixels = pixels[..frame.buffer_size()].chunks_exact(frame.color_type.samples());
    let map = Map::from_cells(frame.width, pixels.map(symbol).collect());
    if map.flaw().is_some() {
        return Err(MapError::new(name, "the map has no floor: every pixel is dark"));
    }
    Ok(Loaded::new(map, Format::Png, vec!["each pixel is a tile, and a dark one is a wall".into()]))
}

fn symbol(pixel: &[u8]) -> Symbol {
    let channel = |index: usize| u32::from(pixel[index]);
    let brightness = match pixel.len() {
        1 | 2 => channel(0),
        _ => (299 * channel(0) + 587 * channel(1) + 114 * channel(2)) / 1000,
    };
    let is_clear = pixel.len().is_multiple_of(2) && channel(pixel.len() - 1) < HALF;
    if brightness < HALF && !is_clear { Symbol::Wall } else { Symbol::Floor }
}

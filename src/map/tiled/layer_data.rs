//! Unpacks the global tile ids of a layer or chunk, never past the size that it claims.

use std::io::{self, Read};

use base64::Engine;
use base64::engine::general_purpose::STANDARD;

const ADVICE: &str = "in Tiled, set Map > Map Properties > Tile Layer Format to CSV, and save";

/// The ids in `text`, if it holds exactly `count`.
pub(super) fn unpack(
    text: &str,
    encoding: &str,
    compression: &str,
    count: usize,
) -> Result<Vec<u32>, String> {
    // One more than is wanted shows that there are too many.
    let ids = match encoding {
        "" | "csv" => csv(text, count + 1)?,
        "base64" => binary(text, compression, count + 1)?,
        _ => return Err(format!("the layer's encoding is unknown: {ADVICE}")),
    };
    match ids.len() {
        found if found < count => Err(format!("the layer holds only {found} of its {count} tiles")),
        found if found > count => {
            Err(format!("the layer holds more than the {count} tiles that its size allows"))
        }
        _ => Ok(ids),
    }
}

fn csv(text: &str, limit: usize) -> Result<Vec<u32>, String> {
    let text = text.trim_end_matches(|glyph: char| glyph == ',' || glyph.is_ascii_whitespace());
    let ids = text.split_terminator([',']).take(limit).map(|id| id.trim_ascii().parse());
    ids.collect::<Result<_, _>>()
        .map_err(|_| "the layer's data has something other than tile ids and commas".into())
}

fn binary(text: &str, compression: &str, limit: usize) -> Result<Vec<u32>, String> {
    let damaged = |error: io::Error| format!("the layer's data is damaged: {error}");
    let digits: String = text.split_ascii_whitespace().collect();
    let packed = &STANDARD.decode(digits).map_err(io::Error::other).map_err(damaged)?[..];
    let unpacker: Box<dyn Read> = match compression {
        "" => Box::new(packed),
        "zlib" => Box::new(flate2::bufread::ZlibDecoder::new(packed)),
        "gzip" => Box::new(flate2::bufread::GzDecoder::new(packed)),
        #[cfg(not(target_arch = "wasm32"))]
        "zstd" => Box::new(zstd::stream::read::Decoder::with_buffer(packed).map_err(damaged)?),
        _ => return Err(format!("the layer's compression cannot be read: {ADVICE}")),
    };
    let mut bytes = Vec::new();
    unpacker.take((limit * size_of::<u32>()) as u64).read_to_end(&mut bytes).map_err(damaged)?;
    Ok(bytes.as_chunks().0.iter().map(|&id| u32::from_le_bytes(id)).collect())
}

//! Checks that a layer holds as many tiles as it claims, without keeping what it unpacks to.

use std::io::{self, Read};

use base64::Engine;
use base64::engine::general_purpose::STANDARD;

use super::element::Fault;

/// The size of one tile in binary layer data.
const TILE_BYTES: u64 = 4;

const ADVICE: &str = "in Tiled, set Map > Map Properties > Tile Layer Format to CSV, and save";

/// The `text` of a layer or chunk without white space, if it holds exactly `tiles` tiles.
pub(super) fn checked(
    text: &str,
    encoding: &str,
    compression: &str,
    tiles: u64,
) -> Result<String, Fault> {
    let mut text: String = text.split_ascii_whitespace().collect();
    let found = match (encoding, compression) {
        ("csv", "") => {
            text.truncate(text.trim_end_matches(',').len());
            if !text.bytes().all(|byte| byte.is_ascii_digit() || byte == b',') {
                return Err("the layer's data has something other than numbers and commas".into());
            }
            text.split_terminator(',').count() as u64
        }
        ("base64", _) => {
            let damaged =
                |error: &dyn std::error::Error| format!("the layer's data is damaged: {error}");
            let packed = STANDARD.decode(&text).map_err(|error| damaged(&error))?;
            let mut bounded = unpacker(&packed, compression)?.take((tiles + 1) * TILE_BYTES);
            io::copy(&mut bounded, &mut io::sink()).map_err(|error| damaged(&error))? / TILE_BYTES
        }
        ("", _) => {
            return Err(format!("the layer is in the deprecated XML format: {ADVICE}").into());
        }
        _ => return Err(format!("the layer's encoding is unknown: {ADVICE}").into()),
    };
    if found > tiles {
        return Err(
            format!("the layer holds more than the {tiles} tiles that its size allows").into()
        );
    }
    if found < tiles {
        return Err(format!("the layer holds only {found} of its {tiles} tiles").into());
    }
    Ok(text)
}

fn unpacker<'a>(packed: &'a [u8], compression: &str) -> Result<Box<dyn Read + 'a>, Fault> {
    Ok(match compression {
        "" => Box::new(packed),
        "zlib" => Box::new(flate2::bufread::ZlibDecoder::new(packed)),
        "gzip" => Box::new(flate2::bufread::GzDecoder::new(packed)),
        #[cfg(not(target_arch = "wasm32"))]
        "zstd" => Box::new(zstd::stream::read::Decoder::with_buffer(packed)?),
        _ => return Err(format!("the layer's compression is unknown: {ADVICE}").into()),
    })
}

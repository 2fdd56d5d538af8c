//! A level as one line that is safe in a URL. This is a stored format: codes must keep opening.
//!
//! Version 1 is `wassa1-` and then, in URL-safe Base64 without padding:
//!
//! | Bytes | Hold |
//! |---|---|
//! | 4 | The CRC-32 of all that follows |
//! | 2, 2 | The width and the height |
//! | any | A DEFLATE stream: each tile's character, row by row, and then the settings |
//! | 1 | Zero, so that no code ends in `-` or `_`, which chat programs leave out of a link |
//!
//! Numbers are little-endian. A setting is its key's place in [`Key::ALL`] as one byte, which is
//! a control character, and then its value as in a text map.

use std::io::{self, Read, Write};

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use flate2::bufread::DeflateDecoder;
use flate2::write::DeflateEncoder;
use flate2::{Compression, Crc};

use super::header::Key;
use super::source::MAX_FILE_BYTES;
use super::{Header, Map, MapError, SizeError, Symbol};

const PREFIX: &str = "wassa";
const VERSION: u32 = 1;

const DAMAGED: &str = "it is damaged or cut short: copy the whole of it again";

impl Map {
    /// The level as one line that is safe in a URL. Comments and the file's layout are left out.
    pub fn to_code(&self) -> String {
        let body = self.packed().expect("writing to memory cannot fail");
        let bytes = [&checksum(&body)[..], &body].concat();
        format!("{PREFIX}{VERSION}-{}", URL_SAFE_NO_PAD.encode(bytes))
    }

    fn packed(&self) -> io::Result<Vec<u8>> {
        let size = [self.width(), self.height()].map(|side| (side as u16).to_le_bytes());
        let mut stream = DeflateEncoder::new(size.concat(), Compression::best());
        let tiles: Vec<u8> = self.cells().iter().map(|symbol| symbol.glyph() as u8).collect();
        stream.write_all(&tiles)?;
        // Tiles and words pack far better in blocks of their own.
        stream.flush()?;
        for (key, tag) in Key::ALL.into_iter().zip(0u8..) {
            if let Some(value) = self.header.get(key) {
                write!(stream, "{}{value}", char::from(tag))?;
            }
        }
        let mut body = stream.finish()?;
        body.push(0);
        Ok(body)
    }

    /// The level in a code from [`Self::to_code`], or in a link that ends in `#` and a code.
    ///
    /// White space in it is ignored, as mail programs break long lines.
    pub fn from_code(text: &str) -> Result<Self, MapError> {
        unpack(text).map_err(|cause| MapError::new("level code", cause))
    }
}

/// Whether `text` is meant as a level code or a link to one. It may still be damaged.
pub fn is_code(text: &str) -> bool {
    split(text).is_some()
}

/// A code's version, and what follows that.
fn split(text: &str) -> Option<(u32, &str)> {
    let text = text.trim();
    let in_link = text.split_once('#').filter(|(link, _)| !link.contains(char::is_whitespace));
    let code = in_link.map_or(text, |(_, code)| code);
    let (version, rest) = code.strip_prefix(PREFIX)?.split_once('-')?;
    Some((version.parse().ok()?, rest))
}

fn checksum(bytes: &[u8]) -> [u8; 4] {
    let mut crc = Crc::new();
    crc.update(bytes);
    crc.sum().to_le_bytes()
}

fn unpack(text: &str) -> Result<Map, String> {
    let (version, digits) =
        split(text).ok_or(format!("this is not one: a code starts with `{PREFIX}{VERSION}-`"))?;
    if version != VERSION {
        return Err(format!("it is of version {version}, and needs a newer Wassa"));
    }
    let digits: String = digits.split_whitespace().collect();
    let bytes = URL_SAFE_NO_PAD.decode(digits).map_err(|_| DAMAGED)?;
    let checked = bytes.split_first_chunk().filter(|(sum, body)| **sum == checksum(body));
    let Some((_, [w0, w1, h0, h1, stream @ ..])) = checked else {
        return Err(DAMAGED.into());
    };
    let [width, height] = [[*w0, *w1], [*h0, *h1]].map(u16::from_le_bytes);
    SizeError::check(width.into(), height.into(), 1).map_err(|error| error.to_string())?;

    let mut stream = DeflateDecoder::new(stream).take(MAX_FILE_BYTES);
    let mut tiles = vec![0; usize::from(width) * usize::from(height)];
    let mut settings = String::new();
    stream.read_exact(&mut tiles).map_err(|_| DAMAGED)?;
    stream.read_to_string(&mut settings).map_err(|_| DAMAGED)?;
    if stream.limit() == 0 {
        return Err(format!("it unpacks to more than the limit of {} MB", MAX_FILE_BYTES >> 20));
    }

    let cells: Option<_> = tiles.into_iter().map(|tile| Symbol::from_glyph(tile.into())).collect();
    let mut map = Map::from_cells(width.into(), cells.ok_or("it has a tile of a newer Wassa")?);
    map.header = header(&settings)?;
    map.flaw().map_or(Ok(map), |(_, cause)| Err(cause))
}

fn header(settings: &str) -> Result<Header, String> {
    let is_tag = |glyph: char| glyph < ' ';
    let mut header = Header::default();
    for (tag, value) in settings.matches(is_tag).zip(settings.split(is_tag).skip(1)) {
        let key = Key::ALL.get(usize::from(tag.as_bytes()[0]));
        header.set(*key.ok_or("it has a setting of a newer Wassa")?, value)?;
    }
    Ok(header)
}

//! One XML element of a Tiled file, with its attributes open to checking and mending.

use std::collections::BTreeMap;
use std::error::Error;
use std::ops::RangeInclusive;

use quick_xml::events::BytesStart;

use crate::map::SizeError;
use crate::map::error::quoted;

/// The most attributes on one element. The crate compares each with all the others.
const MAX_ATTRIBUTES: usize = 64;

/// Why an element is refused.
pub(super) type Fault = Box<dyn Error>;

/// A start tag.
pub(super) struct Element {
    pub name: String,
    pub attributes: BTreeMap<String, String>,
}

impl Element {
    pub fn new(tag: &BytesStart) -> Result<Self, Fault> {
        let mut attributes = BTreeMap::new();
        for attribute in tag.attributes().with_checks(false).take(MAX_ATTRIBUTES) {
            let attribute = attribute.map_err(broken)?;
            if let Some(key) = plain_name(attribute.key.as_ref()) {
                attributes.insert(key, attribute.unescape_value().map_err(broken)?.into_owned());
            }
        }
        Ok(Self { name: plain_name(tag.name().as_ref()).unwrap_or_default(), attributes })
    }

    pub fn get(&self, key: &str) -> &str {
        self.attributes.get(key).map_or("", String::as_str)
    }

    fn set(&mut self, key: &str, value: &str) {
        self.attributes.insert(key.into(), value.into());
    }

    pub fn number(&self, key: &str, range: RangeInclusive<i64>) -> Result<i64, Fault> {
        let number = self.get(key).parse().ok().filter(|number| range.contains(number));
        number.ok_or_else(|| {
            let (low, high, found) = (range.start(), range.end(), quoted(self.get(key)));
            format!("`{key}` of <{}> must be from {low} to {high}, not {found}", self.name).into()
        })
    }

    /// The width and height in tiles, within the limits of a map.
    pub fn size(&self) -> Result<(i64, i64), Fault> {
        let (width, height) =
            (self.number("width", 0..=i64::MAX)?, self.number("height", 0..=i64::MAX)?);
        SizeError::check(width as u64, height as u64, 1)?;
        Ok((width, height))
    }

    /// Makes an element's attributes into ones that the crate accepts and reads rightly.
    pub fn mend(&mut self) {
        // An empty attribute means the same as none, but the crate would try to parse it.
        self.attributes
            .retain(|key, value| !value.is_empty() || matches!(key.as_str(), "name" | "value"));
        // Tiled 1.9 wrote `class`, which the crate lets a template's empty `type` override.
        if let Some(class) = self.attributes.remove("class") {
            self.set("type", &class);
        }
        // The crate demands these, and takes memory by `tilecount`. Old files lack them. Nothing here
        // reads them, because the image itself says how many tiles it has.
        let unread: &[&str] = match &*self.name {
            "map" => &["version"],
            "tileset" => &["tilecount", "columns"],
            _ => &[],
        };
        unread.iter().for_each(|key| self.set(key, "0"));
        if self.name == "image" {
            for key in ["width", "height"] {
                self.attributes.entry(key.into()).or_insert_with(|| "0".into());
            }
        }
        // As text, no value can be refused for not fitting its type, as an unset colour is.
        if matches!(&*self.name, "property" | "item")
            && !matches!(self.get("type"), "class" | "list")
        {
            self.attributes.remove("type");
        }
    }

    pub fn tag(&self) -> BytesStart<'_> {
        let attributes = self.attributes.iter().map(|(key, value)| (key.as_str(), value.as_str()));
        BytesStart::new(&self.name).with_attributes(attributes)
    }
}

/// Tiled's names are all plain letters. Any other is some other program's, and is dropped.
fn plain_name(name: &[u8]) -> Option<String> {
    name.iter().all(u8::is_ascii_alphabetic).then(|| String::from_utf8_lossy(name).into_owned())
}

/// The fault for an error of the XML reader.
pub(super) fn broken(error: impl Error) -> Fault {
    format!("the XML is broken: {error}").into()
}

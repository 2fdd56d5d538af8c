//! A Tiled file as a tree of TMX elements, whichever syntax it was in.

use std::fmt::Display;
use std::ops::RangeInclusive;

use super::{json, xml};
use crate::map::MapError;
use crate::map::error::quoted;
use crate::map::source::Source;

/// How deep elements may nest.
const MAX_DEPTH: usize = 32;
/// The most elements in a file, not counting the tiles of its layers.
const MAX_ELEMENTS: usize = 1 << 21;
/// The most attributes that are kept of one element.
pub(super) const MAX_ATTRIBUTES: usize = 64;

pub(super) struct Element<'a> {
    source: &'a Source<'a>,
    /// Where it starts in the source's text.
    offset: usize,
    pub name: String,
    pub attributes: Vec<(String, String)>,
    pub children: Vec<Self>,
    pub text: String,
}

/// Makes the elements of one file, within the limits.
pub(super) struct Tree<'a> {
    pub source: &'a Source<'a>,
    elements: usize,
}

impl<'a> Tree<'a> {
    /// An empty element, inside `depth` others.
    pub fn element(
        &mut self,
        name: &str,
        offset: usize,
        depth: usize,
    ) -> Result<Element<'a>, MapError> {
        let element = Element {
            source: self.source,
            offset,
            name: name.into(),
            attributes: Vec::new(),
            children: Vec::new(),
            text: String::new(),
        };
        self.elements += 1;
        if depth >= MAX_DEPTH {
            Err(element.error(format!("elements are nested more than {MAX_DEPTH} deep")))
        } else if self.elements > MAX_ELEMENTS {
            Err(element
                .error(format!("the file has more than the limit of {MAX_ELEMENTS} elements")))
        } else {
            Ok(element)
        }
    }
}

impl<'a> Element<'a> {
    /// The root of `source`, which must be the element `name`.
    pub fn root(source: &'a Source<'a>, name: &str) -> Result<Self, MapError> {
        let mut tree = Tree { source, elements: 0 };
        let root = match crate::map::json::is_object(&source.text) {
            true => json::parse(&mut tree, name)?,
            false => xml::parse(&mut tree)?,
        };
        if root.name != name {
            let found = quoted(&root.name);
            return Err(root.error(format!("this is not a Tiled {name}: its root is {found}")));
        }
        Ok(root)
    }

    /// A fault at the start of this element.
    pub fn error(&self, cause: impl Display) -> MapError {
        let text = &self.source.text;
        self.source.error_after(&text[..text.floor_char_boundary(self.offset)], cause)
    }

    pub fn all(&self, name: &'static str) -> impl Iterator<Item = &Self> {
        self.children.iter().filter(move |child| child.name == name)
    }

    pub fn child(&self, name: &'static str) -> Option<&Self> {
        self.all(name).next()
    }

    pub fn set(&mut self, key: &str, value: impl Into<String>) {
        self.attributes.push((key.into(), value.into()));
    }

    /// An attribute's value. An empty one is the same as none.
    pub fn find(&self, key: &str) -> Option<&str> {
        let (_, value) = self.attributes.iter().rev().find(|(other, _)| other == key)?;
        (!value.is_empty()).then_some(value)
    }

    pub fn get(&self, key: &str) -> &str {
        self.find(key).unwrap_or_default()
    }

    pub fn flag(&self, key: &str) -> Option<bool> {
        self.find(key).map(|value| matches!(value, "1" | "true"))
    }

    fn wrong(&self, key: &str, wanted: impl Display) -> MapError {
        let found = quoted(self.get(key));
        self.error(format!("`{key}` of <{}> must be {wanted}, not {found}", self.name))
    }

    /// A whole number that must be given.
    pub fn integer(&self, key: &str, range: RangeInclusive<i64>) -> Result<i64, MapError> {
        let number = self.get(key).parse().ok().filter(|number| range.contains(number));
        number.ok_or_else(|| self.wrong(key, format!("from {} to {}", range.start(), range.end())))
    }

    /// A count or an id, which is 0 unless given.
    pub fn natural(&self, key: &str) -> Result<u32, MapError> {
        self.find(key).map_or(Ok(0), |_| Ok(self.integer(key, 0..=u32::MAX.into())? as u32))
    }

    /// Any number, if it is given.
    pub fn number(&self, key: &str) -> Result<Option<f64>, MapError> {
        let parse = |text| number(text).ok_or_else(|| self.wrong(key, "a number"));
        self.find(key).map(parse).transpose()
    }

    /// Two numbers, each 0 unless given.
    pub fn point(&self, x: &str, y: &str) -> Result<[f64; 2], MapError> {
        Ok([self.number(x)?.unwrap_or(0.0), self.number(y)?.unwrap_or(0.0)])
    }
}

/// A finite number, at the single precision that hides an editor's rounding errors.
pub(super) fn number(text: &str) -> Option<f64> {
    text.parse().ok().filter(|number: &f32| number.is_finite()).map(f64::from)
}

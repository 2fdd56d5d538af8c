//! Tiled's JSON files, turned into the elements that the same file has as TMX.
//!
//! A plain member is an attribute, and any other is a child. Before Tiled 1.2, properties and a
//! tileset's tiles were objects keyed by name or id. Later they are arrays. Both are read.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::value::RawValue;

use super::element::{Element, MAX_ATTRIBUTES, Tree};
use crate::map::source::text_before;
use crate::map::{MapError, json};

type Members<'a> = BTreeMap<String, &'a RawValue>;

/// The root element of the tree's source, which is called `name` unless it says otherwise.
pub(super) fn parse<'a>(tree: &mut Tree<'a>, name: &str) -> Result<Element<'a>, MapError> {
    let source = tree.source;
    let mut root = Converter { tree }.element(name, &source.text, 0)?;
    if let kind @ ("map" | "tileset" | "template") = root.get("type") {
        root.name = kind.into();
    } else if name == "map" && root.find("tilewidth").is_none() {
        return Err(source.error("this JSON is neither a Tiled map nor an LDtk project"));
    }
    Ok(root)
}

struct Converter<'t, 'a> {
    tree: &'t mut Tree<'a>,
}

#[derive(Deserialize)]
struct Corner {
    x: f64,
    y: f64,
}

impl<'a> Converter<'_, 'a> {
    fn read<T: Deserialize<'a>>(&self, text: &'a str) -> Result<T, MapError> {
        json::parse(self.tree.source, text)
    }

    /// An element with nothing in it yet, for the value `text`.
    fn blank(&mut self, name: &str, text: &str, depth: usize) -> Result<Element<'a>, MapError> {
        let offset = text_before(&self.tree.source.text, text).len();
        self.tree.element(name, offset, depth)
    }

    /// A string, number or Boolean as an attribute's text.
    fn plain(&self, text: &'a str) -> Result<String, MapError> {
        match text.as_bytes() {
            [b'"', ..] => self.read(text),
            [b'[' | b'{', ..] | b"null" => Ok(String::new()),
            _ => Ok(text.into()),
        }
    }

    /// The values of an array, or of an object with their keys.
    fn items(
        &self,
        text: &'a str,
    ) -> Result<impl Iterator<Item = (Option<String>, &'a str)> + use<'a>, MapError> {
        let (members, values): (Members, Vec<&RawValue>) = match text.starts_with('{') {
            true => (self.read(text)?, Vec::new()),
            false => (Members::new(), self.read(text)?),
        };
        let keyed = members.into_iter().map(|(key, value)| (Some(key), value.get()));
        Ok(keyed.chain(values.into_iter().map(|value| (None, value.get()))))
    }

    fn element(
        &mut self,
        name: &str,
        text: &'a str,
        depth: usize,
    ) -> Result<Element<'a>, MapError> {
        let mut element = self.blank(name, text, depth)?;
        let members: Members = self.read(text)?;
        for (key, value) in members.iter().take(MAX_ATTRIBUTES) {
            if value.get() != "null" {
                self.member(&mut element, key, value.get(), depth + 1)?;
            }
        }
        self.regroup(&mut element, text, depth + 1)?;
        Ok(element)
    }

    fn member(
        &mut self,
        parent: &mut Element<'a>,
        key: &str,
        text: &'a str,
        depth: usize,
    ) -> Result<(), MapError> {
        let children = &mut parent.children;
        match key {
            "layers" | "tilesets" | "objects" | "chunks" | "tiles" => {
                for (id, item) in self.items(text)? {
                    let mut child = self.element(key.trim_end_matches('s'), item, depth)?;
                    id.into_iter().for_each(|id| child.set("id", id));
                    children.push(child);
                }
            }
            "tileproperties" => {
                for (id, item) in self.items(text)? {
                    let mut tile = self.blank("tile", item, depth)?;
                    tile.set("id", id.unwrap_or_default());
                    tile.children.push(self.properties(item, depth + 1)?);
                    children.push(tile);
                }
            }
            "tileset" | "object" | "objectgroup" | "tileoffset" => {
                children.push(self.element(key, text, depth)?);
            }
            "properties" => children.push(self.properties(text, depth)?),
            "polygon" | "polyline" => {
                let corners: Vec<Corner> = self.read(text)?;
                let mut shape = self.blank(key, text, depth)?;
                let pairs = corners.iter().map(|Corner { x, y }| format!("{x},{y} "));
                shape.set("points", pairs.collect::<String>());
                children.push(shape);
            }
            "ellipse" | "capsule" | "point" | "text" if text != "false" => {
                children.push(self.blank(key, text, depth)?);
            }
            // An array of numbers is CSV in brackets.
            "data" if text.starts_with('[') => parent.text = text[1..text.len() - 1].into(),
            "data" => {
                parent.text = self.read(text)?;
                parent.set("encoding", "base64");
            }
            _ => parent.set(key, self.plain(text)?),
        }
        Ok(())
    }

    fn properties(&mut self, text: &'a str, depth: usize) -> Result<Element<'a>, MapError> {
        #[derive(Deserialize)]
        struct Entry<'a> {
            name: String,
            #[serde(borrow)]
            value: Option<&'a RawValue>,
        }

        let mut list = self.blank("properties", text, depth)?;
        for (key, item) in self.items(text)? {
            let (name, value) = match key {
                Some(name) => (name, item),
                None => self
                    .read(item)
                    .map(|it: Entry| (it.name, it.value.map_or("", RawValue::get)))?,
            };
            let mut property = self.blank("property", item, depth + 1)?;
            property.set("name", name);
            property.set("value", self.plain(value)?);
            if value.starts_with('{') {
                property.children.push(self.properties(value, depth + 2)?);
            } else if value.starts_with('[') {
                property.set("type", "list");
            }
            list.children.push(property);
        }
        Ok(list)
    }

    /// Moves to a child what TMX has in one, and names a layer for its type.
    fn regroup(
        &mut self,
        element: &mut Element<'a>,
        text: &str,
        depth: usize,
    ) -> Result<(), MapError> {
        if let Some(file) = element.find("image") {
            let mut image = self.blank("image", text, depth)?;
            image.set("source", file);
            for (to, from) in
                [("width", "imagewidth"), ("height", "imageheight"), ("trans", "transparentcolor")]
            {
                image.set(to, element.get(from));
            }
            element.children.push(image);
        }
        if element.name != "layer" {
            return Ok(());
        }
        if let kind @ ("objectgroup" | "imagelayer" | "group") = element.get("type") {
            element.name = kind.into();
        } else {
            let mut data = self.blank("data", text, depth)?;
            data.text = std::mem::take(&mut element.text);
            data.children =
                element.children.extract_if(.., |child| child.name == "chunk").collect();
            for key in ["encoding", "compression"] {
                data.set(key, element.get(key));
            }
            element.children.push(data);
        }
        element.set("type", "");
        Ok(())
    }
}

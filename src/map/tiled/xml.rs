//! Tiled's XML files: `.tmx`, `.tsx` and `.tx`.

use std::fmt::Display;

use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion, escape::unescape};

use super::element::{Element, MAX_ATTRIBUTES, Tree};
use crate::map::MapError;

/// The root element of the tree's source.
pub(super) fn parse<'a>(tree: &mut Tree<'a>) -> Result<Element<'a>, MapError> {
    let source = tree.source;
    let mut reader = Reader::from_str(&source.text);
    reader.config_mut().expand_empty_elements = true;
    // The elements that the reader is inside, from the root down.
    let mut open: Vec<Element> = Vec::new();
    loop {
        let offset = source.text.floor_char_boundary(reader.buffer_position() as usize);
        let error = |cause: String| source.error_after(&source.text[..offset], cause);
        let broken = |cause: &dyn Display| error(format!("the XML is broken: {cause}"));

        match (reader.read_event().map_err(|cause| broken(&cause))?, open.last_mut()) {
            // A layer in the XML format has an element for each tile. It is kept as CSV.
            (Event::Start(tag), Some(data)) if is_layer_tile(&tag, data) => {
                let gid = tag.try_get_attribute("gid").map_err(|cause| broken(&cause))?;
                data.text += gid.as_ref().map_or("0", |gid| &gid.value);
                data.text.push(',');
                reader.read_to_end(tag.name()).map_err(|cause| broken(&cause))?;
            }
            (Event::Start(tag), _) => {
                let mut element = tree.element(tag.name().as_ref(), offset, open.len())?;
                read_attributes(&tag, &mut element).map_err(|cause| broken(&cause))?;
                open.push(element);
            }
            (Event::Text(text), Some(element)) if is_content(&text, element) => {
                element.text += &text
            }
            (Event::GeneralRef(name), Some(element)) if holds_text(element) => {
                element.text +=
                    &unescape(&format!("&{};", &*name)).map_err(|cause| broken(&cause))?;
            }
            (Event::CData(text), Some(element)) => element.text += &text,
            (Event::End(_), _) => {
                let element = open.pop().ok_or_else(|| broken(&"an end tag has no start"))?;
                match open.last_mut() {
                    Some(parent) => parent.children.push(element),
                    None => return Ok(element),
                }
            }
            (Event::Eof, Some(element)) => {
                return Err(error(format!("the file ends in the middle of <{}>", element.name)));
            }
            (Event::Eof, None) => return Err(source.error("the XML holds no element")),
            _ => {}
        }
    }
}

fn is_layer_tile(tag: &BytesStart, parent: &Element) -> bool {
    tag.name().as_ref() == "tile" && matches!(&*parent.name, "data" | "chunk")
}

fn holds_text(element: &Element) -> bool {
    matches!(&*element.name, "data" | "chunk" | "property")
}

/// Blank text is indentation, unless it stands between two escapes in a property.
fn is_content(text: &str, element: &Element) -> bool {
    let continues_value = element.name == "property" && !element.text.is_empty();
    holds_text(element) && (continues_value || !text.trim_ascii().is_empty())
}

fn read_attributes(tag: &BytesStart, element: &mut Element) -> quick_xml::Result<()> {
    for attribute in tag.attributes().with_checks(false).take(MAX_ATTRIBUTES) {
        let attribute = attribute?;
        element.set(attribute.key.as_ref(), attribute.normalized_value(XmlVersion::Implicit1_0)?);
    }
    Ok(())
}

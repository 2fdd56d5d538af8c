//! Tiled's objects, and the names and properties that anything in a map may have.

use super::element::{Element, number};
use crate::map::MapError;
use crate::map::import::{Bounds, Cell, Form, Label, Object, Outline, Point, Properties};

#[derive(Clone, Default)]
enum Shape {
    #[default]
    Rectangle,
    Ellipse,
    Point,
    Path(Outline),
    Text,
}

/// An object as its file gives it. A template is one that others start from.
#[derive(Clone)]
pub(super) struct Draft {
    id: u32,
    label: Label,
    shape: Shape,
    pub cell: Option<Cell>,
    pub position: Point,
    size: Point,
    degrees: f64,
    opacity: f64,
    is_visible: bool,
}

impl Default for Draft {
    fn default() -> Self {
        Self {
            id: 0,
            label: Label::default(),
            shape: Shape::default(),
            cell: None,
            position: [0.0; 2],
            size: [0.0; 2],
            degrees: 0.0,
            opacity: 1.0,
            is_visible: true,
        }
    }
}

impl Draft {
    /// This object with whatever `element` says of it, but for its tile.
    pub fn changed_by(mut self, element: &Element) -> Result<Self, MapError> {
        let Label { name, class, properties, .. } = label(element);
        for (field, value) in [(&mut self.label.name, name), (&mut self.label.class, class)] {
            if !value.is_empty() {
                *field = value;
            }
        }
        self.label.properties.extend(properties);
        self.id = element.natural("id")?;
        self.position = element.point("x", "y")?;
        let [width, height] = &mut self.size;
        let (degrees, opacity) = (&mut self.degrees, &mut self.opacity);
        for (key, field) in
            [("width", width), ("height", height), ("rotation", degrees), ("opacity", opacity)]
        {
            *field = element.number(key)?.unwrap_or(*field);
        }
        self.is_visible = element.flag("visible").unwrap_or(self.is_visible);
        for child in &element.children {
            self.shape = match &*child.name {
                "ellipse" => Shape::Ellipse,
                "point" => Shape::Point,
                "polygon" | "polyline" => Shape::Path(path(child)?),
                "text" => Shape::Text,
                _ => continue,
            };
        }
        Ok(self)
    }

    /// The outline of its shape, in its layer's pixels. Text has none.
    pub fn outline(&self) -> Option<Outline> {
        let outline = match &self.shape {
            Shape::Rectangle => Bounds::new([0.0; 2], self.size).outline(),
            Shape::Ellipse => Outline::ellipse(self.size),
            Shape::Point => Bounds::new([0.0; 2], [0.0; 2]).outline(),
            Shape::Path(outline) => outline.clone(),
            Shape::Text => return None,
        };
        Some(outline.turned(self.degrees, self.position))
    }

    pub fn finish(self) -> Option<Object> {
        let Self { id, position, size, degrees, .. } = self;
        let form = match self.cell {
            Some(cell) => Form::Tile { cell, position, size, degrees },
            None => Form::Shape(self.outline()?),
        };
        let opacity = if self.is_visible { self.opacity as f32 } else { 0.0 };
        Some(Object { id, label: self.label, form, opacity })
    }
}

fn path(element: &Element) -> Result<Outline, MapError> {
    let point = |pair: &str| pair.split_once(',').and_then(|(x, y)| Some([number(x)?, number(y)?]));
    let points = element.get("points").split_ascii_whitespace().map(point).collect::<Option<_>>();
    let points = points.ok_or_else(|| element.error("each of a shape's points must be x,y"))?;
    Ok(Outline { points, is_filled: element.name == "polygon" })
}

/// The name, class and properties of `element`. Tiled 1.9 wrote `class` where others write `type`.
pub(super) fn label(element: &Element) -> Label {
    let mut properties = Properties::new();
    add_properties(element, "", &mut properties);
    let class = element.find("class").unwrap_or(element.get("type"));
    Label { name: element.get("name").into(), class: class.into(), properties, ..Label::default() }
}

/// Adds each property, and each member of one that is a class, under a name like `body.solid`.
fn add_properties(owner: &Element, prefix: &str, properties: &mut Properties) {
    for property in owner.all("properties").flat_map(|list| list.all("property")) {
        let name = property.get("name");
        if property.child("properties").is_some() {
            let short = &name[..name.floor_char_boundary(32)];
            add_properties(property, &format!("{short}."), properties);
        } else if !matches!(property.get("type"), "class" | "list") {
            let value = property.find("value").unwrap_or(&property.text);
            properties.insert(format!("{prefix}{name}"), value.into());
        }
    }
}

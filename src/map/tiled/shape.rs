//! The outlines of Tiled's objects.

use std::f64::consts::TAU;

use tiled::{ObjectData, ObjectShape};

/// How many corners stand in for an ellipse.
const ELLIPSE_CORNERS: u32 = 16;

/// An x and a y. Code that treats both alike indexes it by axis.
pub(super) type Point = [f64; 2];

/// A rectangle along the axes. It may have no width or no height.
#[derive(Clone, Copy, Debug)]
pub(super) struct Bounds {
    pub min: Point,
    pub max: Point,
}

impl Bounds {
    pub fn new(min: Point, size: Point) -> Self {
        Self { min, max: [min[0] + size[0], min[1] + size[1]] }
    }

    /// The smallest rectangle round `points`.
    pub fn around(points: &[Point]) -> Self {
        let extreme = |pick: fn(f64, f64) -> f64| {
            [0, 1]
                .map(|axis| points.iter().map(|point| point[axis]).reduce(pick).unwrap_or_default())
        };
        Self { min: extreme(f64::min), max: extreme(f64::max) }
    }

    pub fn size(self) -> Point {
        [0, 1].map(|axis| self.max[axis] - self.min[axis])
    }

    pub fn centre(self) -> Point {
        [0, 1].map(|axis| self.min[axis].midpoint(self.max[axis]))
    }

    pub fn outline(self) -> Outline {
        let Self { min, max } = self;
        Outline { points: vec![min, [max[0], min[1]], max, [min[0], max[1]]], is_filled: true }
    }
}

/// A polygon or a line of several segments.
#[derive(Clone, Debug)]
pub(super) struct Outline {
    pub points: Vec<Point>,
    /// Whether it is a polygon.
    pub is_filled: bool,
}

impl Outline {
    /// The outline of an object that is not a tile, in its layer's pixels. Text has none.
    pub fn of(object: &ObjectData) -> Option<Self> {
        let path = |points: &[(f32, f32)], is_filled| Self {
            points: points.iter().map(|&(x, y)| [x.into(), y.into()]).collect(),
            is_filled,
        };
        let outline = match object.shape {
            ObjectShape::Rect { width, height } | ObjectShape::Capsule { width, height } => {
                Bounds::new([0.0; 2], [width.into(), height.into()]).outline()
            }
            ObjectShape::Ellipse { width, height } => {
                let corner = |step| {
                    let (sin, cos) = (TAU * f64::from(step) / f64::from(ELLIPSE_CORNERS)).sin_cos();
                    [f64::from(width) * (1.0 + cos) / 2.0, f64::from(height) * (1.0 + sin) / 2.0]
                };
                Self { points: (0..ELLIPSE_CORNERS).map(corner).collect(), is_filled: true }
            }
            ObjectShape::Polygon { ref points } => path(points, true),
            ObjectShape::Polyline { ref points } => path(points, false),
            ObjectShape::Point(..) => Bounds::new([0.0; 2], [0.0; 2]).outline(),
            ObjectShape::Text { .. } => return None,
        };
        Some(outline.mapped(|point| {
            turned(point, object.rotation.into(), [object.x.into(), object.y.into()])
        }))
    }

    /// This outline with every point moved by `change`.
    pub fn mapped(mut self, change: impl Fn(Point) -> Point) -> Self {
        self.points.iter_mut().for_each(|point| *point = change(*point));
        self
    }

    pub fn bounds(&self) -> Bounds {
        Bounds::around(&self.points)
    }
}

/// `point` turned clockwise about 0,0 by `degrees`, and then moved by `origin`.
pub(super) fn turned([x, y]: Point, degrees: f64, origin: Point) -> Point {
    let (sin, cos) = degrees.to_radians().sin_cos();
    [origin[0] + x * cos - y * sin, origin[1] + x * sin + y * cos]
}

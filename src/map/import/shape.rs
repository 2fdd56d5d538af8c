//! Points, rectangles and outlines.

use std::f64::consts::TAU;

/// How many corners stand in for an ellipse.
const ELLIPSE_CORNERS: u32 = 16;

/// An x and a y. Code that treats both alike indexes it by axis.
pub type Point = [f64; 2];

/// A rectangle along the axes. It may have no width or no height.
#[derive(Clone, Copy, Debug)]
pub struct Bounds {
    pub min: Point,
    pub max: Point,
}

impl Bounds {
    pub fn new(min: Point, size: Point) -> Self {
        Self { min, max: [min[0] + size[0], min[1] + size[1]] }
    }

    /// The smallest rectangle round `points`, if there are any.
    pub fn of(points: impl Iterator<Item = Point>) -> Option<Self> {
        points.map(|point| Self { min: point, max: point }).reduce(|a, b| Self {
            min: [0, 1].map(|axis| a.min[axis].min(b.min[axis])),
            max: [0, 1].map(|axis| a.max[axis].max(b.max[axis])),
        })
    }

    /// The same, or else the origin.
    pub fn around(points: &[Point]) -> Self {
        Self::of(points.iter().copied()).unwrap_or(Self::new([0.0; 2], [0.0; 2]))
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
pub struct Outline {
    pub points: Vec<Point>,
    /// Whether it is a polygon.
    pub is_filled: bool,
}

impl Outline {
    /// The ellipse that fills a rectangle of this size at 0,0.
    pub fn ellipse([width, height]: Point) -> Self {
        let corner = |step| {
            let (sin, cos) = (TAU * f64::from(step) / f64::from(ELLIPSE_CORNERS)).sin_cos();
            [width * (1.0 + cos) / 2.0, height * (1.0 + sin) / 2.0]
        };
        Self { points: (0..ELLIPSE_CORNERS).map(corner).collect(), is_filled: true }
    }

    /// This outline turned clockwise about 0,0 by `degrees`, and then moved by `origin`.
    pub fn turned(self, degrees: f64, origin: Point) -> Self {
        self.mapped(|point| turned(point, degrees, origin))
    }

    /// This outline with every point moved by `change`.
    pub fn mapped(mut self, change: impl Fn(Point) -> Point) -> Self {
        self.points.iter_mut().for_each(|point| *point = change(*point));
        self
    }

    /// Whether it is more than a point.
    pub fn has_extent(&self) -> bool {
        self.bounds().size() != [0.0; 2]
    }

    pub fn bounds(&self) -> Bounds {
        Bounds::around(&self.points)
    }
}

/// `point` turned clockwise about 0,0 by `degrees`, and then moved by `origin`.
pub(super) fn turned([x, y]: Point, degrees: f64, origin: Point) -> Point {
    let (sin, cos) = if degrees == 0.0 { (0.0, 1.0) } else { degrees.to_radians().sin_cos() };
    [origin[0] + x * cos - y * sin, origin[1] + x * sin + y * cos]
}

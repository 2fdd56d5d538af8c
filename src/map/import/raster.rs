//! Turns shapes into tiles, so that no wall is lost and no doorway is sealed.
//!
//! A shape takes the tiles whose centres it covers, which leaves open every gap a tile wide.
//! Where it is too thin to cover a centre, it takes the tile that its middle is in.

use std::collections::HashSet;
use std::ops::Range;

use super::scene::Scene;
use super::shape::{Bounds, Outline, Point};
use crate::map::level::rectangle;
use crate::nav::Tile;

/// The narrowest gap in a straight wall that is kept as a doorway, in tiles.
const MIN_DOORWAY: f64 = 0.5;
/// The stride along a slanted line, in tiles.
const STRIDE: f64 = 0.25;
/// How many tiles and edges may be visited for one set of shapes: the largest level, eight times.
const MAX_WORK: u64 = 1 << 27;
/// How many corners one set of shapes may have. Each use of a tile repeats those of its shapes.
const MAX_POINTS: usize = 1 << 23;

const TOO_MUCH: &str = "the map's shapes are too many or too large to turn into tiles";

/// The tile at a place that is given in tiles.
pub(super) fn tile_at([x, y]: Point) -> Tile {
    Tile::new(x.floor() as i32, y.floor() as i32)
}

/// Outlines in the level's pixels, gathered so that the gaps between them can be seen.
#[derive(Default)]
pub(super) struct Shapes {
    outlines: Vec<Outline>,
    points: usize,
}

impl Shapes {
    pub fn add(&mut self, outlines: impl IntoIterator<Item = Outline>) -> Result<(), String> {
        for outline in outlines {
            self.points += outline.points.len();
            self.outlines.push(outline);
        }
        if self.points > MAX_POINTS { Err(TOO_MUCH.into()) } else { Ok(()) }
    }

    /// Calls `mark` on each tile that the shapes take. Some may be off the map.
    pub fn draw(self, scene: &Scene, mark: impl FnMut(Tile)) -> Result<(), String> {
        let mut raster = Raster { size: [scene.width as i32, scene.height as i32], mark, work: 0 };
        let mut boxes = Vec::new();
        for outline in self.outlines {
            let Outline { points, is_filled } = outline.mapped(|pixel| scene.in_tiles(pixel));
            let bounds = Bounds::around(&points);
            let is_small = bounds.size().iter().all(|&side| side < 1.0);
            if is_small || (is_filled && is_box(&points)) {
                boxes.push(bounds);
            } else if is_filled {
                raster.polygon(&points, bounds)?;
            } else {
                raster.line(&points, &mut boxes)?;
            }
        }
        for axis in [0, 1] {
            widen_doorways(&mut boxes, axis);
        }
        raster.join_corners(&boxes);
        boxes.into_iter().try_for_each(|bounds| raster.fill([0, 1].map(|axis| span(bounds, axis))))
    }
}

fn is_along_an_axis(a: Point, b: Point) -> bool {
    a[0] == b[0] || a[1] == b[1]
}

fn is_box(points: &[Point]) -> bool {
    points.len() == 4 && edges(points).all(|(a, b)| is_along_an_axis(a, b))
}

/// The sides of a polygon.
fn edges(points: &[Point]) -> impl Iterator<Item = (Point, Point)> {
    points.iter().copied().zip(points.iter().copied().cycle().skip(1))
}

/// The columns or rows whose centres lie from `from` up to `to`.
fn centres(from: f64, to: f64) -> Range<i32> {
    (from - 0.5).ceil() as i32..(to - 0.5).ceil() as i32
}

/// The columns or rows that a stretch takes: always at least one.
fn taken(from: f64, to: f64) -> Range<i32> {
    let middle = from.midpoint(to).floor() as i32;
    Some(centres(from, to)).filter(|range| !range.is_empty()).unwrap_or(middle..middle + 1)
}

fn span(bounds: Bounds, axis: usize) -> Range<i32> {
    taken(bounds.min[axis], bounds.max[axis])
}

/// Where two lengths of wall in a line along `axis` leave a gap that misses every tile's centre,
/// shortens them to free the tile that the gap is in.
fn widen_doorways(boxes: &mut [Bounds], axis: usize) {
    let lane = |bounds: &Bounds| {
        let across = span(*bounds, 1 - axis);
        (across.start, across.end)
    };
    boxes.sort_by(|a, b| lane(a).cmp(&lane(b)).then(a.min[axis].total_cmp(&b.min[axis])));
    // The box that reaches furthest, of those so far in this lane.
    let mut furthest = 0;
    for next in 1..boxes.len() {
        let (before, after) = (boxes[furthest], boxes[next]);
        let (from, to) = (before.max[axis], after.min[axis]);
        let doorway = from.midpoint(to).floor();
        let both_survive = before.min[axis] <= doorway - 0.5 && after.max[axis] > doorway + 1.5;
        let is_sealed = to - from >= MIN_DOORWAY && centres(from, to).is_empty();
        if lane(&before) == lane(&after) && is_sealed && both_survive {
            boxes[furthest].max[axis] = from.min(doorway);
            boxes[next].min[axis] = to.max(doorway + 1.0);
        }
        if lane(&before) != lane(&after) || after.max[axis] > from {
            furthest = next;
        }
    }
}

struct Raster<F> {
    /// The level's width and height.
    size: [i32; 2],
    mark: F,
    work: u64,
}

impl<F: FnMut(Tile)> Raster<F> {
    fn spend(&mut self, work: usize) -> Result<(), String> {
        self.work += work as u64;
        if self.work > MAX_WORK {
            return Err(TOO_MUCH.into());
        }
        Ok(())
    }

    fn clip(&self, range: Range<i32>, axis: usize) -> Range<i32> {
        range.start.max(0)..range.end.min(self.size[axis])
    }

    fn fill(&mut self, [columns, rows]: [Range<i32>; 2]) -> Result<(), String> {
        let (columns, rows) = (self.clip(columns, 0), self.clip(rows, 1));
        self.spend((columns.len() + 1) * rows.len())?;
        rectangle(Tile::new(columns.start, rows.start), Tile::new(columns.end - 1, rows.end - 1))
            .for_each(&mut self.mark);
        Ok(())
    }

    /// Scans along the rows and then along the columns, so that a thin arm is found either way.
    fn polygon(&mut self, points: &[Point], bounds: Bounds) -> Result<(), String> {
        for (along, across) in [(0, 1), (1, 0)] {
            for lane in self.clip(centres(bounds.min[across], bounds.max[across]), across) {
                self.spend(points.len())?;
                let level = f64::from(lane) + 0.5;
                let mut crossings: Vec<f64> = edges(points)
                    .filter(|(a, b)| (a[across] <= level) != (b[across] <= level))
                    .map(|(a, b)| {
                        a[along]
                            + (b[along] - a[along]) * (level - a[across]) / (b[across] - a[across])
                    })
                    .collect();
                crossings.sort_by(f64::total_cmp);
                for &[from, to] in crossings.as_chunks().0 {
                    let mut spans = [taken(from, to), lane..lane + 1];
                    spans.rotate_left(along);
                    self.fill(spans)?;
                }
            }
        }
        Ok(())
    }

    /// Draws the slanted segments of a line, and adds the straight ones to `boxes`.
    fn line(&mut self, points: &[Point], boxes: &mut Vec<Bounds>) -> Result<(), String> {
        for pair in points.windows(2) {
            if is_along_an_axis(pair[0], pair[1]) {
                boxes.push(Bounds::around(pair));
            } else {
                self.slanted(pair[0], pair[1])?;
            }
        }
        let bends = points.iter().skip(1).take(points.len().saturating_sub(2));
        bends.for_each(|&bend| (self.mark)(tile_at(bend)));
        Ok(())
    }

    /// Marks tiles that touch side to side, so that not even a slime slips through. The very ends
    /// are left out, as they often rest on the edge of a doorway's tile.
    fn slanted(&mut self, from: Point, to: Point) -> Result<(), String> {
        let strides = ((to[0] - from[0]).hypot(to[1] - from[1]) / STRIDE).ceil().max(2.0);
        self.spend(strides as usize)?;
        let mut last_row = None;
        for stride in 1..strides as u32 {
            let share = f64::from(stride) / strides;
            let tile = tile_at([0, 1].map(|axis| from[axis] + (to[axis] - from[axis]) * share));
            (self.mark)(tile);
            (self.mark)(Tile::new(tile.x, last_row.replace(tile.y).unwrap_or(tile.y)));
        }
        Ok(())
    }

    /// Marks the tile where two thin walls end at a right angle, which neither may reach alone.
    fn join_corners(&mut self, boxes: &[Bounds]) {
        let [across, down] = [0, 1].map(|axis| {
            let is_thin_wall =
                |bounds: &&Bounds| bounds.size()[axis] >= 1.0 && bounds.size()[1 - axis] < 1.0;
            let ends = boxes.iter().filter(is_thin_wall).flat_map(|bounds| {
                [bounds.min, bounds.max].map(|mut end| {
                    end[1 - axis] = bounds.centre()[1 - axis];
                    tile_at(end)
                })
            });
            ends.collect::<HashSet<Tile>>()
        });
        across.intersection(&down).for_each(|&tile| (self.mark)(tile));
    }
}

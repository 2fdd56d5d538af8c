//! Divides a map into plots, and picks which neighbours to join.

use super::dice::Dice;
use crate::map::Map;
use crate::map::level::rectangle;
use crate::nav::Tile;

/// Plots in columns and rows, with a line of wall between each two and round them all.
///
/// A plot is named by a [`Tile`] that holds its column and row.
pub(super) struct Lattice {
    columns: i32,
    rows: i32,
    /// The map's bottom right tile.
    corner: Tile,
}

impl Lattice {
    /// At least two plots each way. Where there is room, each is `pitch` tiles or a little more
    /// from the next.
    pub fn new(map: &Map, pitch: Tile) -> Self {
        let corner = Tile::new(map.width() as i32 - 1, map.height() as i32 - 1);
        Self { columns: (corner.x / pitch.x).max(2), rows: (corner.y / pitch.y).max(2), corner }
    }

    /// Every plot, row by row.
    pub fn plots(&self) -> impl Iterator<Item = Tile> + use<> {
        rectangle(Tile::default(), Tile::new(self.columns - 1, self.rows - 1))
    }

    /// The top left and bottom right tiles inside the walls of `plot`.
    pub fn bounds(&self, plot: Tile) -> (Tile, Tile) {
        let post = |plot: Tile| {
            Tile::new(plot.x * self.corner.x / self.columns, plot.y * self.corner.y / self.rows)
        };
        (post(plot).offset(1, 1), post(plot.offset(1, 1)).offset(-1, -1))
    }

    /// Pairs of neighbours, the upper or left one first. They join all the plots and leave no
    /// dead end; `extra` is the chance that a plot gets one more link than that takes.
    pub fn links(&self, extra: f64, dice: &mut Dice) -> Vec<(Tile, Tile)> {
        let mut links = Links {
            lattice: self,
            pairs: Vec::new(),
            sides: vec![0; (self.columns * self.rows) as usize],
        };
        // A depth-first walk reaches every plot by long, winding ways.
        let mut trail = vec![Tile::default()];
        while let Some(&plot) = trail.last() {
            match links.join(plot, dice, |sides| sides == 0) {
                Some(next) => trail.push(next),
                None => drop(trail.pop()),
            }
        }
        for (index, plot) in self.plots().enumerate() {
            if links.sides[index].count_ones() == 1 || dice.chance(extra) {
                links.join(plot, dice, |_| true);
            }
        }
        links.pairs
    }

    fn index(&self, plot: Tile) -> Option<usize> {
        let inside = (0..self.columns).contains(&plot.x) && (0..self.rows).contains(&plot.y);
        inside.then(|| (plot.y * self.columns + plot.x) as usize)
    }
}

/// The steps to a plot's neighbours. Flipping the lowest bit of an index gives the opposite step.
const SIDES: [(i32, i32); 4] = [(1, 0), (-1, 0), (0, 1), (0, -1)];

/// The links made so far.
struct Links<'a> {
    lattice: &'a Lattice,
    pairs: Vec<(Tile, Tile)>,
    /// For each plot, one bit for each of [`SIDES`] on which it has a link.
    sides: Vec<u8>,
}

impl Links<'_> {
    /// Links `plot` to a new neighbour whose own sides are `wanted`, and returns that neighbour.
    fn join(&mut self, plot: Tile, dice: &mut Dice, wanted: impl Fn(u8) -> bool) -> Option<Tile> {
        let here = self.lattice.index(plot)?;
        let options: Vec<_> = (SIDES.iter().enumerate())
            .filter(|&(side, _)| self.sides[here] & (1 << side) == 0)
            .map(|(side, &(dx, dy))| (side, plot.offset(dx, dy)))
            .filter_map(|(side, next)| Some((side, next, self.lattice.index(next)?)))
            .filter(|&(_, _, there)| wanted(self.sides[there]))
            .collect();
        let (side, next, there) = dice.choose(&options)?;
        self.sides[here] |= 1 << side;
        self.sides[there] |= 1 << (side ^ 1);
        self.pairs.push((plot.min(next), plot.max(next)));
        Some(next)
    }
}

//! Neighbour search by spatial sorting. Bodies are sorted into horizontal strips, and by x within
//! each. So a body's neighbours are three short runs of the list: in its own strip, and in those
//! above and below.
//!
//! Two counting sorts build the list, in time and memory that grow with the horde and with the
//! map's side, not its area. Each class of size has strips of its own.

use bevy::prelude::*;
use prefetch_index::prefetch_index;

use super::{CLASSES, Queue};
use crate::nav::{Grid, MAX_SIDE};

/// The bodies in a run. If more are in reach, it has those that are nearest in x.
pub(super) const RUN: usize = 8;
/// The fixed-point units in a tile.
pub(super) const UNITS: f32 = (1 << 18) as f32;
/// Bodies are sorted by x to within this many units: a quarter of a tile.
const COLUMN: i32 = 1 << 16;
/// The padding before and after each class in the list, which no run can cross.
const GAP: u32 = 3 * RUN as u32;
/// What pads the list, out of everyone's reach.
const NOBODY: Listing = [-(MAX_SIDE as i32) / 2 * UNITS as i32; 2];
/// Entries are fetched into the cache so many turns before they are needed.
const LEAD: usize = 12;

/// A body's x and y, in [`UNITS`] from a tile outside the grid's corner. Their low bytes, which are
/// worth a thousandth of a tile, hold the two parts of its [`Queue`].
pub(super) type Listing = [i32; 2];

/// The positions that can be listed: those on a grid, or within a tile of it.
#[derive(Clone, Copy)]
pub(super) struct Space(Vec2);

impl Space {
    pub fn of(grid: &Grid) -> Self {
        Self(UVec2::new(grid.width(), grid.height()).as_vec2() + 2.0)
    }

    #[inline]
    pub fn listing(self, position: Vec2, queue: Queue) -> Listing {
        // In a float from 2²³ up, the mantissa is the whole number above that.
        let point = (position + 1.0).max(Vec2::ZERO).min(self.0) * (UNITS / 256.0) + 2f32.powi(23);
        let part = |value: f32, low: u8| (value.to_bits() << 9 >> 1 | u32::from(low)) as i32;
        [part(point.x, queue.goal), part(point.y, queue.directions)]
    }
}

/// One body, to be sorted.
#[derive(Clone, Copy, Default)]
pub(super) struct Entry {
    pub listing: Listing,
    pub class: u8,
    /// Its place in the list, between the places at its x in the strips above and below.
    pub places: [u32; 3],
}

/// The strips of one class of size. The first and the last stay empty.
#[derive(Clone, Copy, Default)]
struct Band {
    first: usize,
    /// The strips in 2³² units.
    density: u64,
}

impl Band {
    #[inline]
    fn strip(self, [_, y]: Listing) -> usize {
        self.first + 1 + ((y as u64 * self.density) >> 32) as usize
    }
}

#[derive(Default)]
pub(super) struct Strips {
    pub entries: Vec<Entry>,
    list: Vec<Listing>,
    bands: [Band; CLASSES],
    /// Where each strip ends in the list.
    ends: Vec<u32>,
    columns: Vec<u32>,
    by_column: Vec<u32>,
}

impl Strips {
    /// Makes the list. Each class's strips are as high as its reach, which is zero if it is empty.
    pub fn sort(&mut self, space: Space, reaches: [f32; CLASSES]) {
        let (last, mut strips) = (space.listing(space.0, Queue::NONE).map(|at| at | 0xFF), 0);
        for (band, reach) in self.bands.iter_mut().zip(reaches).filter(|&(_, reach)| reach > 0.0) {
            *band = Band { first: strips, density: (2f32.powi(32) / (reach * UNITS)) as u64 };
            strips = band.strip(last) + 2;
        }
        let Self { entries, list, bands, ends, columns, by_column, .. } = self;
        let strip_of = |entry: &Entry| bands[usize::from(entry.class)].strip(entry.listing);
        ends.clear();
        ends.resize(strips, 0);
        columns.clear();
        columns.resize(column(last) + 1, 0);
        for entry in entries.iter() {
            columns[column(entry.listing)] += 1;
        }

        counts_to_starts(columns, 0);
        by_column.resize(entries.len(), 0);
        for (number, entry) in entries.iter().enumerate() {
            let place = &mut columns[column(entry.listing)];
            by_column[*place as usize] = number as u32;
            *place += 1;
            ends[strip_of(entry)] += 1;
        }

        let mut start = GAP;
        for (band, _) in bands.iter().zip(reaches).filter(|&(_, reach)| reach > 0.0) {
            start = counts_to_starts(&mut ends[band.first..band.strip(last) + 2], start) + GAP;
        }
        list.clear();
        list.resize(start as usize, NOBODY);
        // Invariant: all strips fill from the west at once, so each has got as far as this body's x.
        for (turn, &number) in by_column.iter().enumerate() {
            prefetch_index(&**entries, by_column.get(turn + LEAD).map_or(0, |&next| next as usize));
            let entry = &mut entries[number as usize];
            let strip = strip_of(entry);
            let [above, own, below] = &mut ends[strip - 1..strip + 2] else { continue };
            entry.places = [*above, *own, *below];
            list[*own as usize] = entry.listing;
            *own += 1;
        }
    }

    /// The [`Entry::places`] of a point among the bodies of another class, unless those three strips
    /// are empty.
    #[inline]
    pub fn places_among(&self, class: usize, point: Listing) -> Option<[u32; 3]> {
        let (first, own) = (self.bands[class].first, self.bands[class].strip(point));
        let start = |strip: usize| self.ends[strip.max(first + 1) - 1];
        let place = |strip: usize| {
            let bodies = &self.list[start(strip) as usize..self.ends[strip] as usize];
            start(strip) + bodies.partition_point(|&[x, _]| x < point[0]) as u32
        };
        (start(own - 1) < self.ends[own + 1]).then(|| [own - 1, own, own + 1].map(place))
    }

    /// The runs round these `places`, and where each begins. No two overlap.
    #[inline(always)]
    pub fn runs(&self, places: [u32; 3]) -> [(usize, &[Listing]); 3] {
        let mut next = 0;
        let mut run = |start: usize| {
            let start = start.max(next);
            next = start + RUN;
            (start, &self.list[start..next])
        };
        let [above, own, below] = places.map(|place| place as usize - RUN / 2);
        // Its own run has one more on one side, and that must not always be the same side.
        [run(above), run(own + own % 2), run(below)]
    }

    /// Starts to fetch the runs of an entry a little after this one into the cache.
    #[inline(always)]
    pub fn prefetch_after(&self, number: usize) {
        if let Some(entry) = self.entries.get(number.wrapping_add(LEAD / 3)) {
            entry.places.into_iter().for_each(|place| prefetch_index(&self.list, place as usize));
        }
    }
}

#[inline]
fn column([x, _]: Listing) -> usize {
    x as usize / COLUMN as usize
}

/// Replaces each count with the sum of `start` and those before it, and returns the whole sum.
fn counts_to_starts(counts: &mut [u32], start: u32) -> u32 {
    counts.iter_mut().fold(start, |sum, count| sum + std::mem::replace(count, sum))
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng, rngs::StdRng};

    use super::*;
    use crate::nav::Ground;

    #[test]
    fn the_runs_hold_each_body_in_reach_once_unless_the_crowd_is_dense() {
        let (mut rng, mut strips, mut pairs) = (StdRng::seed_from_u64(1), Strips::default(), 0);
        let mut reaches = [0.0; CLASSES];
        (reaches[1], reaches[4]) = (0.7, 1.1);
        for side in (1..40).chain((1..20).rev()) {
            let space = Space::of(&Grid::new(side, side, |_| Ground::Floor).unwrap());
            strips.entries = Vec::from_iter((0..2 + side * side / 4).map(|number| {
                let position = Vec2::new(rng.random(), rng.random()) * (side as f32 + 1.0) - 0.5;
                let class = if number % 3 == 0 { 4 } else { 1 };
                Entry { listing: space.listing(position, Queue::NONE), class, ..default() }
            }));
            strips.sort(space, reaches);
            for (me, class) in strips.entries.iter().flat_map(|me| [(me, 1), (me, 4)]) {
                let is_near = |listing: &Listing| {
                    let gap = IVec2::from(*listing) - IVec2::from(me.listing);
                    gap.as_vec2().length() < reaches[usize::from(class)] * UNITS
                };
                let own = (me.class == class).then_some(me.places);
                let places = own.or_else(|| strips.places_among(class.into(), me.listing));
                let runs = places.into_iter().flat_map(|places| strips.runs(places));
                let mut found = Vec::from_iter(runs.flat_map(|run| run.1).copied().filter(is_near));
                let all = strips.entries.iter().filter(|other| other.class == class);
                let mut wanted = Vec::from_iter(all.map(|other| other.listing).filter(is_near));
                found.sort_unstable();
                wanted.sort_unstable();
                assert_eq!(found, wanted);
                pairs += wanted.len() - usize::from(own.is_some());
            }
        }
        assert!(pairs > 1000);
    }
}

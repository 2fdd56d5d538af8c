//! The grid as one profile sees it. Nothing is stored for a profile, so an edit reaches them all.

mod queries;

use std::array;

use super::{
    Area, Grid, Ground, NavError, Profile, Tile,
    direction::{Direction, Directions},
    grid::{Neighbourhood, ground_of},
};

/// A view of a [`Grid`] for one [`Profile`]: what each place costs, and where the body can go.
///
/// A place is named by the tile under the body's top left corner.
///
/// ```
/// use wassa::nav::{Grid, Ground, Moves, Profile, Tile};
///
/// let mut grid = Grid::new(4, 2, |_| Ground::Floor)?;
/// grid.set(Tile::new(1, 1), Ground::Mud);
/// let large = grid.terrain(Profile::new(Moves::Eight).with_size(2));
/// assert_eq!([0, 2, 3].map(|x| large.cost(Tile::new(x, 0))), [Some(3), Some(1), None]);
/// # Ok::<(), wassa::nav::NavError>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Terrain<'a> {
    grid: &'a Grid,
    profile: Profile,
    is_default: bool,
}

impl Grid {
    /// This grid as `profile` sees it. Making one takes a few instructions.
    #[inline]
    pub fn terrain(&self, profile: impl Into<Profile>) -> Terrain<'_> {
        let profile = profile.into();
        Terrain { grid: self, profile, is_default: profile.is_default_on(self.present()) }
    }
}

impl<'a> Terrain<'a> {
    /// The grid that is seen.
    #[inline]
    pub fn grid(self) -> &'a Grid {
        self.grid
    }

    /// The profile that sees it.
    #[inline]
    pub fn profile(self) -> Profile {
        self.profile
    }

    /// The cost of the dearest tile under the body. `None` if any is forbidden or off the grid.
    #[inline]
    pub fn cost(self, tile: Tile) -> Option<u8> {
        Some(self.weight(tile)).filter(|&weight| weight != 0)
    }

    /// Whether the body can stand on `tile`.
    #[inline]
    pub fn is_open(self, tile: Tile) -> bool {
        self.weight(tile) != 0
    }

    /// Whether `tile` and all eight tiles around it are open, at one cost. It may say no where two
    /// kinds of ground with the same cost meet.
    #[inline]
    pub fn is_plain(self, tile: Tile) -> bool {
        if self.is_default {
            self.grid.is_one_kind_around(tile)
        } else {
            self.derive_neighbourhood(tile).is_plain()
        }
    }

    /// Whether the rectangle from `tile` to the tile at `dx` and `dy`, each from -1 to 1, is open.
    #[inline]
    pub fn is_open_towards(self, tile: Tile, dx: i32, dy: i32) -> bool {
        if self.is_default {
            let around = self.grid.neighbourhood(tile);
            (around.weight() != 0) & Directions::quarter(dx, dy).is_within(around.open())
        } else {
            self.grid.contains(tile) && self.dearest(Area::new(tile, tile.offset(dx, dy))) != 0
        }
    }

    /// Whether the profile's rule allows a single step from `from` to `to`.
    #[inline]
    pub fn allows(self, from: Tile, to: Tile) -> bool {
        let legal = self.profile.moves().legal(self.neighbourhood(from).open());
        Direction::towards(from, to).is_some_and(|step| legal.has(step) && step.walk(from, 1) == to)
    }

    /// Whether the rectangle with these corners is all open at one cost, so that any line across
    /// it is free and costs in proportion to its length. Meant for tiles a few steps apart.
    pub fn is_even_between(self, a: Tile, b: Tile) -> bool {
        let (weight, Area { min, max }) = (self.weight(a), Area::new(a, b));
        let row_is_even = |y| (min.x..max.x + 1).all(|x| self.weight(Tile::new(x, y)) == weight);
        weight != 0 && (min.y..max.y + 1).all(row_is_even)
    }

    /// Whether the profile sees this grid as the default one does, so that what the grid keeps for
    /// jump point search holds for it.
    #[inline]
    pub(super) fn is_default(self) -> bool {
        self.is_default
    }

    /// Says why a route cannot begin or end on `tile`, if it cannot.
    pub(super) fn check_end(self, tile: Tile) -> Result<(), NavError> {
        match self.grid.get(tile) {
            _ if self.is_open(tile) => Ok(()),
            _ if !self.grid.contains(tile) => Err(NavError::OffMap(tile)),
            Ground::Wall => Err(NavError::InWall(tile)),
            _ => Err(NavError::Closed(tile)),
        }
    }

    /// The cost of `tile`, or 0 if it is closed.
    #[inline(always)]
    pub(super) fn weight(self, tile: Tile) -> u8 {
        if self.is_default {
            self.grid.neighbourhood(tile).weight()
        } else if self.profile.size() == 1 && self.grid.contains(tile) {
            self.profile.weight(self.grid.get(tile))
        } else {
            self.dearest(tile.into())
        }
    }

    #[inline]
    pub(super) fn neighbourhood(self, tile: Tile) -> Neighbourhood {
        if self.is_default {
            self.grid.neighbourhood(tile)
        } else {
            self.derive_neighbourhood(tile)
        }
    }

    fn derive_neighbourhood(self, tile: Tile) -> Neighbourhood {
        let (grid, own) = (self.grid, self.weight(tile));
        if own == 0 {
            return Neighbourhood::CLOSED;
        }
        // The grid's own serves where the body and its neighbours are all on one kind of ground.
        let stored = grid.neighbourhood(tile);
        let serves = match i32::from(self.profile.size()) - 1 {
            0 => !stored.is_uneven() && self.profile.weight(Ground::Wall) == 0,
            far => [(0, 0), (far, 0), (0, far), (far, far)].into_iter().all(|(dx, dy)| {
                let corner = tile.offset(dx, dy);
                grid.is_one_kind_around(corner) && grid.get(corner) == grid.get(tile)
            }),
        };
        if serves {
            return stored.with_weight(own);
        }
        Neighbourhood::new(own, own, self.weights_around(tile), |weight| weight != 0)
    }

    /// The weights of the neighbours of `tile`, which must be on the grid, clockwise from east.
    #[inline]
    pub(super) fn weights_around(self, tile: Tile) -> [u8; 8] {
        let beside = |side: usize| Direction::new(side as u8).walk(tile, 1);
        if self.is_default {
            array::from_fn(|side| {
                self.grid.neighbourhoods()[self.grid.index(beside(side))].weight()
            })
        } else {
            array::from_fn(|side| self.weight(beside(side)))
        }
    }

    /// The greatest weight under the body from any of `places`, or 0 if any of them is closed.
    #[inline(never)]
    fn dearest(self, places: Area) -> u8 {
        let Area { min, max } = self.profile.covered_from(places);
        if !(self.grid.contains(min) && self.grid.contains(max)) {
            return 0;
        }
        // Less one, a forbidden kind wraps round to the greatest.
        let mut greatest = 0;
        let (kinds, stride) = self.grid.kinds_below(min);
        for y in 0..(max.y - min.y + 1) as usize {
            for &kind in &kinds[y * stride..][..(max.x - min.x + 1) as usize] {
                greatest = greatest.max(self.profile.weight(ground_of(kind)).wrapping_sub(1));
            }
        }
        greatest.wrapping_add(1)
    }
}

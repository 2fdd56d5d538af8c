//! Where a field leads.

use crate::nav::{Area, Revision, Terrain, Tile};

/// Where a [`Field`](super::Field) leads. A route ends where the body covers some of its goal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal<'a> {
    /// To one tile.
    Tile(Tile),
    /// To whichever area is cheapest to reach. For a solid target, give the area
    /// [grown](Area::grown) by one: each chaser then goes to its nearest side.
    Nearest(&'a [Area]),
    /// Away from the threats. A route may end anywhere, and the best is the one with the least sum
    /// of its cost and twice what its end lacks of `safe_cost`. So it leads past a threat if that
    /// is the only way out.
    Flee {
        /// What to run from. One that the body could not reach counts from the nearest open tile.
        threats: &'a [Area],
        /// A tile is safe if the cheapest route to any threat costs this much. The search goes no
        /// further.
        safe_cost: u16,
    },
}

impl From<Tile> for Goal<'_> {
    fn from(tile: Tile) -> Self {
        Self::Tile(tile)
    }
}

/// What one search answers: a goal, on the grid as it stood.
#[derive(Clone, Default, PartialEq, Eq)]
pub struct Query {
    /// The places from which the body covers some of the goal.
    pub places: Vec<Area>,
    pub safe_cost: Option<u16>,
    /// `None` if nothing is asked.
    pub revision: Option<Revision>,
}

impl Query {
    pub fn set(&mut self, terrain: Terrain, goal: Goal) {
        let (areas, safe_cost) = match goal {
            Goal::Tile(tile) => (&[tile.into()][..], None),
            Goal::Nearest(areas) => (areas, None),
            Goal::Flee { threats, safe_cost } => (threats, Some(safe_cost)),
        };
        self.places.clear();
        self.places.extend(areas.iter().map(|&area| terrain.profile().places_over(area)));
        self.safe_cost = safe_cost;
        self.revision = Some(terrain.grid().revision());
    }

    /// Makes it a query about no grid that there is.
    pub fn outdate(&mut self) {
        self.revision = self.revision.map(|_| Revision::fresh());
    }

    /// Becomes `other`, in the memory that it has.
    pub fn copy(&mut self, other: &Self) {
        self.places.clone_from(&other.places);
        self.safe_cost = other.safe_cost;
        self.revision = other.revision;
    }

    /// The open places of the goal.
    pub fn sources(&self, terrain: Terrain) -> impl Iterator<Item = Tile> {
        self.places.iter().flat_map(move |&area| {
            let open = move || {
                area.intersection(terrain.grid().area())
                    .tiles()
                    .filter(move |&t| terrain.is_open(t))
            };
            let needs_stand_in = self.safe_cost.is_some() && open().next().is_none();
            let middle =
                Tile::new(area.min.x.midpoint(area.max.x), area.min.y.midpoint(area.max.y));
            open().chain(needs_stand_in.then(|| terrain.nearest_open(middle)).flatten())
        })
    }
}

//! A system parameter for reading a chaser's route or flow field, or the cost to a target.

use bevy::{ecs::system::SystemParam, prelude::*};

use super::{
    Body, ChaseGrid, OwnSearch, SharedSearches, centre_of, chaser::Traits,
    collision::anchor_offset, search::Key, target::TargetShapes, tile_at, transform::Placement,
};
use crate::nav::{Cost, Field, Profile, Tile};

/// A system parameter that reads routes and their costs.
#[derive(SystemParam)]
pub struct Routes<'w, 's> {
    grid: Res<'w, ChaseGrid>,
    shared: Res<'w, SharedSearches>,
    targets: TargetShapes<'w, 's>,
    chasers: Query<'w, 's, (Traits, &'static Body, Option<&'static OwnSearch>, Placement)>,
}

impl Routes<'_, '_> {
    /// The route that `chaser` follows: its position in tile space, then the points that its centre
    /// will pass. It is the position alone if the chaser has no route.
    pub fn ahead(&self, chaser: Entity) -> impl Iterator<Item = Vec2> {
        let placed = self.chasers.get(chaser).ok().filter(|(.., placement)| placement.is_read());
        placed.into_iter().flat_map(move |(traits, body, own, _)| {
            let offset = anchor_offset(traits.profile().size());
            let tile = tile_at(body.position - offset);
            let own = own.filter(|own| own.in_use).into_iter().flat_map(OwnSearch::ahead);
            let shared = (self.field(chaser).into_iter())
                .flat_map(move |field| field.route(&self.grid, tile).skip(1));
            let points = own.chain(shared).map(move |tile| centre_of(tile) + offset);
            std::iter::once(body.position).chain(points)
        })
    }

    /// The flow field that `chaser` follows, unless it follows a route of its own.
    pub fn field(&self, chaser: Entity) -> Option<&Field> {
        let (traits, _, own, _) = self.chasers.get(chaser).ok()?;
        let group = self.shared.find(traits.key())?;
        own.is_none_or(|own| !own.in_use).then_some(&group.field)
    }

    /// The cost of a cheapest route from a tile to `target`, as the target and the grid now are.
    ///
    /// Asking makes a search go that far, whether or not anyone is chasing, so
    /// [`Unknown`](Cost::Unknown) turns into an answer if you ask again in later frames.
    pub fn cost(&self, target: Entity, profile: impl Into<Profile>, from: Tile) -> Cost {
        let key = Key { target, profile: profile.into(), flee: None };
        let areas = self.targets.of(target).flat_map(|shape| shape.areas());
        self.shared.ask(key, from);
        match self.shared.find(key) {
            Some(group) if group.is_searching_for(areas) => group.field.cost(&self.grid, from),
            _ => Cost::Unknown,
        }
    }
}

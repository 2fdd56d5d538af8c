//! The searches that are running, and which of them is shown.

use bevy::{ecs::system::SystemParam, prelude::*};

use super::{compare::Comparison, inspect::Inspected};
use crate::{
    chase::{Body, ChaseGrid, ChaseStatus, OwnSearch, OwnSearches, Routes, tile_at},
    map::WALKER,
    nav::{Field, Router, Tile},
};

/// So many enemies are looked through for a shared search to show.
const SAMPLE: usize = 64;

#[derive(SystemParam)]
pub struct Searches<'w, 's> {
    pub grid: Res<'w, ChaseGrid>,
    pub routes: Routes<'w, 's>,
    own: Res<'w, OwnSearches>,
    pub(super) comparison: Res<'w, Comparison>,
    inspected: Res<'w, Inspected>,
    pub chasers:
        Query<'w, 's, (Entity, &'static Body, &'static ChaseStatus, Option<&'static OwnSearch>)>,
}

impl Searches<'_, '_> {
    /// The shared search of the inspected enemy, or else the hunters', or else any.
    pub fn field(&self) -> Option<&Field> {
        let sample =
            || self.chasers.iter().take(SAMPLE).filter_map(|(enemy, ..)| self.routes.field(enemy));
        let inspected = self.inspected.enemy().and_then(|enemy| self.routes.field(enemy));
        inspected.or_else(|| sample().min_by_key(|field| field.profile() != WALKER))
    }

    /// The point-to-point search that is shown instead, if there is one.
    pub fn router(&self) -> Option<&Router> {
        self.comparison.shown().or_else(|| self.field().is_none().then(|| self.own.router()))
    }

    /// The open tiles of the search that is shown.
    pub fn open_tiles(&self) -> impl Iterator<Item = Tile> {
        let router = self.router();
        let field = self.field().filter(|_| router.is_none());
        let of_router = router.into_iter().flat_map(|router| router.frontier(&self.grid));
        of_router.chain(field.into_iter().flat_map(|field| field.frontier(&self.grid)))
    }

    /// The next tile towards where the shown search began.
    pub fn parent(&self, tile: Tile) -> Option<Tile> {
        match self.router() {
            Some(router) => router.parent(tile),
            None => Some(self.field()?.lead(&self.grid, tile)?.next).filter(|&next| next != tile),
        }
    }
}

/// The tile by which `field` knows a body, which may be several tiles wide.
pub fn top_left(field: &Field, body: &Body) -> Tile {
    tile_at(body.position - f32::from(field.profile().size() - 1) / 2.0)
}

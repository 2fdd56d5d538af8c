//! Keeps `Transform`s, which are in their parents' space, in step with bodies, which are in tiles.

use bevy::{
    ecs::{
        change_detection::Tick,
        query::QueryData,
        system::{SystemChangeTick, SystemParam},
    },
    math::Affine3A,
    prelude::*,
};

use itertools::izip;

use super::{
    Body, ChaseGrid, Chaser, ManualMovement,
    parallel::{self, Column},
};

/// A chaser that the game moves by less than this, in tiles, keeps its velocity.
const LONGEST_NUDGE: f32 = 1.0;

/// The state in which an entity's `Transform` and [`Body`] last agreed.
#[derive(Component, Clone, Copy)]
pub(super) struct Synced {
    /// What the translation meant in tile space.
    point: Vec2,
    /// Where the body was drawn. It differs from `point` only by rounding.
    drawn: Vec2,
}

impl Default for Synced {
    fn default() -> Self {
        Self { point: Vec2::NAN, drawn: Vec2::NAN }
    }
}

#[derive(QueryData)]
pub(super) struct Placement {
    synced: &'static Synced,
    has_transform: Has<Transform>,
}

impl PlacementItem<'_, '_> {
    /// Whether the [`Body`] says where the entity is. A new `Transform` has to be read first.
    pub fn is_read(&self) -> bool {
        !(self.has_transform && self.synced.point.is_nan())
    }
}

/// The map from the space of an entity's `Transform` to tile space, and its inverse.
#[derive(Clone, Copy)]
struct Space {
    to_tiles: Affine3A,
    from_tiles: Affine3A,
}

impl Space {
    fn of_world(grid: &ChaseGrid) -> Self {
        Self { to_tiles: grid.world_to_tiles(), from_tiles: grid.tiles_to_world() }
    }

    fn of_parent(grid: &ChaseGrid, parent: GlobalTransform) -> Self {
        let to_tiles = grid.world_to_tiles() * parent.affine();
        Self { to_tiles, from_tiles: to_tiles.inverse() }
    }
}

#[derive(QueryData)]
#[query_data(mutable, contiguous(mutable))]
pub(super) struct Placed {
    transform: &'static mut Transform,
    body: &'static mut Body,
    synced: &'static mut Synced,
    is_chaser: Has<Chaser>,
    is_manual: Has<ManualMovement>,
}

impl PlacedItem<'_, '_> {
    /// Whether the plugin moves it, so that its `Transform` only shows where it was last drawn.
    fn is_driven(&self) -> bool {
        self.is_chaser && !self.is_manual
    }

    /// Takes in whatever the game has done to the `Transform`, to a parent's, or to the grid's axes.
    #[inline(always)]
    fn read(&mut self, space: &Space) {
        let point = space.to_tiles.transform_point3(self.transform.translation).xy();
        let shift = point - self.synced.point;
        if shift == Vec2::ZERO || !point.is_finite() {
            return;
        }
        *self.synced.bypass_change_detection() = Synced { point, drawn: point };
        if shift.is_nan() || shift.length() >= LONGEST_NUDGE {
            *self.body = Body::at(point);
        } else if self.is_driven() {
            self.body.position += shift;
            self.body.previous += shift;
        } else {
            self.body.previous = self.body.position;
            self.body.position = point;
        }
    }

    /// Moves a driven `Transform` along the grid's plane, to where the body is drawn.
    #[inline(always)]
    fn write(&mut self, space: &Space, fraction: f32) {
        if !self.is_driven() {
            return;
        }
        // The frame may have had no fixed step to read it.
        self.read(space);
        let drawn = self.body.drawn(fraction);
        let shift = drawn - self.synced.point;
        if drawn != self.synced.drawn && shift.is_finite() {
            self.transform.translation += space.from_tiles.transform_vector3(shift.extend(0.0));
            // As `read` works it out, so that rounding is never taken for a nudge.
            let point = space.to_tiles.transform_point3(self.transform.translation).xy();
            *self.synced.bypass_change_detection() = Synced { point, drawn };
        }
    }
}

/// When the chasers' `Transform`s were last written, and how the grid lay then.
#[derive(Resource, Default)]
pub(super) struct LastWrite {
    tick: Tick,
    world_to_tiles: Affine3A,
}

#[derive(SystemParam)]
pub(super) struct Placements<'w, 's> {
    grid: Res<'w, ChaseGrid>,
    children: Query<'w, 's, (Entity, &'static ChildOf), (With<Synced>, With<Transform>)>,
    transforms: ParamSet<
        'w,
        's,
        (
            Query<'static, 'static, Placed, Without<ChildOf>>,
            Query<'static, 'static, Placed, With<ChildOf>>,
            TransformHelper<'static, 'static>,
        ),
    >,
}

impl Placements<'_, '_> {
    /// Calls `each` for those without a parent, but for a table of driven ones in which it `skips`
    /// the ticks of every change. Ticks are far smaller than transforms.
    #[inline(always)]
    fn for_each_root(
        &mut self,
        skips: impl Fn(Tick) -> bool + Sync,
        each: impl Fn(PlacedItem, &Space) + Sync,
    ) {
        let world = Space::of_world(&self.grid);
        let mut roots = self.transforms.p0();
        let Ok(tables) = roots.contiguous_iter_mut() else {
            return roots.iter_mut().for_each(|placed| each(placed, &world));
        };
        for table in tables {
            let PlacedContiguousItem { transform, body, synced, is_chaser, is_manual } = table;
            let ticks = [transform.changed_ticks_slice(), synced.added_ticks_slice()];
            let is_quiet = |ticks: &[Tick]| ticks.iter().fold(true, |all, &tick| all & skips(tick));
            if is_chaser && !is_manual && ticks.into_iter().all(is_quiet) {
                continue;
            }
            let count = body.len();
            let (mut transforms, mut bodies, mut synced) =
                (Column::new(transform), Column::new(body), Column::new(synced));
            let batches = izip!(transforms.batches(), bodies.batches(), synced.batches());
            parallel::for_each(count, batches, |rows, (mut transforms, mut bodies, mut synced)| {
                for at in 0..rows.len() {
                    let (transform, body, synced) =
                        (transforms.row(at), bodies.row(at), synced.row(at));
                    each(PlacedItem { transform, body, synced, is_chaser, is_manual }, &world);
                }
            });
        }
    }

    fn for_each_child(&mut self, each: impl Fn(PlacedItem, &Space)) {
        let mut last_parent = Entity::PLACEHOLDER;
        let mut space = Space::of_world(&self.grid);
        for (entity, &ChildOf(parent)) in &self.children {
            if std::mem::replace(&mut last_parent, parent) != parent {
                // The parent's `GlobalTransform` would be a frame behind.
                let global = self.transforms.p2().compute_global_transform(parent);
                space = Space::of_parent(&self.grid, global.unwrap_or_default());
            }
            if let Ok(placed) = self.transforms.p1().get_mut(entity) {
                each(placed, &space);
            }
        }
    }
}

pub(super) fn read(mut placements: Placements, last_write: Res<LastWrite>, now: SystemChangeTick) {
    let grid_moved = last_write.world_to_tiles != placements.grid.world_to_tiles();
    let (written, now) = (last_write.tick, now.this_run());
    let is_as_written = |tick: Tick| !grid_moved && !tick.is_newer_than(written, now);
    placements.for_each_child(|mut placed, space| placed.read(space));
    placements.for_each_root(
        is_as_written,
        #[inline(always)]
        |mut placed, space| placed.read(space),
    );
}

pub(super) fn write(
    mut placements: Placements,
    time: Res<Time<Fixed>>,
    mut last_write: ResMut<LastWrite>,
    now: SystemChangeTick,
) {
    let fraction = time.overstep_fraction();
    placements.for_each_root(
        |_| false,
        #[inline(always)]
        |mut placed, space| placed.write(space, fraction),
    );
    placements.for_each_child(|mut placed, space| placed.write(space, fraction));
    last_write.tick = now.this_run();
    last_write.world_to_tiles = placements.grid.world_to_tiles();
}

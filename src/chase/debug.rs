//! Draws what the chase is doing, with gizmos, on whatever plane the grid lies.

use std::f32::consts::TAU;

use bevy::prelude::*;

use super::{
    Body, ChaseGrid, ChaseStatus, Facing, Routes, SharedSearches, centre_of, chaser::Traits,
    collision::anchor_offset, tile_at, transform::Placement,
};
use crate::nav::Area;

/// Routes are drawn for at most this many chasers, and bodies for ten times as many.
const MOST_ROUTES: usize = 200;
const LONGEST_ROUTE: usize = 300;
/// A flow field is drawn this many tiles round its target.
const FIELD_REACH: i32 = 40;
/// The hues of a flow field's arrows repeat after this much route cost.
const COST_PER_HUE_CYCLE: f64 = 40.0;
const CIRCLE_SIDES: u8 = 12;

/// Draws routes, flow fields and bodies with gizmos, as the [`ChaseDebug`] resource says.
pub struct ChaseDebugPlugin;

/// What the [`ChaseDebugPlugin`] draws. By default that is routes and bodies.
#[derive(Resource, Reflect, Clone, Copy, Debug, PartialEq, Eq)]
#[reflect(Resource, Default)]
pub struct ChaseDebug {
    /// The routes of up to 200 chasers, coloured by their status.
    pub routes: bool,
    /// The next step from each tile near a target, coloured by its cost.
    pub fields: bool,
    /// The radius and facing of up to 2,000 chasers, coloured by their status.
    pub bodies: bool,
}

impl Default for ChaseDebug {
    fn default() -> Self {
        Self { routes: true, fields: false, bodies: true }
    }
}

impl Plugin for ChaseDebugPlugin {
    fn build(&self, app: &mut App) {
        let systems = (
            draw_fields.run_if(|debug: Res<ChaseDebug>| debug.fields),
            draw_routes.run_if(|debug: Res<ChaseDebug>| debug.routes),
            draw_bodies.run_if(|debug: Res<ChaseDebug>| debug.bodies),
        );
        app.register_type::<ChaseDebug>()
            .init_resource::<ChaseDebug>()
            .add_systems(PostUpdate, systems.chain().run_if(resource_exists::<ChaseGrid>));
    }
}

fn draw_fields(mut gizmos: Gizmos, grid: Res<ChaseGrid>, shared: Res<SharedSearches>) {
    for group in shared.groups.iter().filter(|group| group.key.is_some()) {
        let Some(target) = group.shapes.first() else { continue };
        let offset = anchor_offset(group.field.profile().size());
        let middle = tile_at(target.offset_from(Vec2::ZERO).clamp(Vec2::ZERO, grid.bounds().max));
        for tile in Area::from(middle).grown(FIELD_REACH).tiles() {
            let Some(lead) = group.field.lead(&grid, tile) else { continue };
            let from = centre_of(tile) + offset;
            let step = (centre_of(lead.next) - centre_of(tile)).normalize_or_zero() * 0.3;
            let tip = from + step;
            let arrow = [from - step, tip, from + step.perp() * 0.5, tip, from - step.perp() * 0.5];
            let hue = (lead.cost / COST_PER_HUE_CYCLE).fract() as f32 * 360.0;
            draw(&mut gizmos, &grid, arrow, Color::hsla(hue, 0.7, 0.6, 0.5));
        }
    }
}

fn draw_routes(
    mut gizmos: Gizmos,
    grid: Res<ChaseGrid>,
    routes: Routes,
    chasers: Query<(Entity, &ChaseStatus)>,
) {
    for (chaser, &status) in chasers.iter().take(MOST_ROUTES) {
        let colour = colour_of(status).with_alpha(0.3);
        draw(&mut gizmos, &grid, routes.ahead(chaser).take(LONGEST_ROUTE), colour);
    }
}

fn draw_bodies(
    mut gizmos: Gizmos,
    grid: Res<ChaseGrid>,
    time: Res<Time<Fixed>>,
    chasers: Query<(Traits, &Body, &Facing, &ChaseStatus, Placement)>,
) {
    let placed = chasers.iter().filter(|(.., placement)| placement.is_read());
    for (traits, body, facing, &status, _) in placed.take(10 * MOST_ROUTES) {
        let centre = body.drawn(time.overstep_fraction());
        let rim = (0..=CIRCLE_SIDES).map(|side| {
            let turn = Vec2::from_angle(TAU * f32::from(side) / f32::from(CIRCLE_SIDES));
            centre + turn.rotate(facing.0) * traits.build.radius()
        });
        draw(&mut gizmos, &grid, std::iter::once(centre).chain(rim), colour_of(status));
    }
}

/// Draws a line through `points` in tile space.
fn draw(
    gizmos: &mut Gizmos,
    grid: &ChaseGrid,
    points: impl IntoIterator<Item = Vec2>,
    colour: Color,
) {
    let to_world = grid.tiles_to_world();
    let points = points.into_iter().map(|point| to_world.transform_point3(point.extend(0.0)));
    gizmos.linestrip(points, colour);
}

fn colour_of(status: ChaseStatus) -> Color {
    use ChaseStatus::*;
    match status {
        Chasing => Color::srgb(0.3, 0.9, 0.4),
        Stale => Color::srgb(0.9, 0.9, 0.3),
        Arrived => Color::WHITE,
        Fleeing => Color::srgb(0.3, 0.6, 1.0),
        Stunned => Color::srgb(0.8, 0.4, 1.0),
        Blocked | CutOff | Unreachable => Color::srgb(1.0, 0.3, 0.3),
        Waiting | Idle | NoTarget => Color::srgb(0.6, 0.6, 0.6),
    }
}

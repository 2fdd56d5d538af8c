//! Every sprite of a frame in one mesh, drawn in the order in which it was added.
//!
//! A `Sprite` for each enemy would cost a transform, a visibility check and a sort entry apiece.

use bevy::{
    asset::RenderAssetUsages,
    camera::visibility::NoFrustumCulling,
    mesh::{Indices, PrimitiveTopology},
    prelude::*,
};

use super::Layer;
use crate::{
    chase::ChaseGrid,
    game::assets::{Cell, Sheets},
};

struct Quad {
    /// Pixels of the sprite sheet.
    source: Rect,
    centre: Vec2,
    /// From the centre to the middle of the right edge, and of the bottom edge.
    right: Vec2,
    down: Vec2,
    tint: LinearRgba,
}

/// The sprites of this frame. Places and sizes are in tiles.
#[derive(Resource, Default)]
pub struct Batch(Vec<Quad>);

impl Batch {
    /// A cell at its natural size.
    pub fn sprite(&mut self, cell: Cell, centre: Vec2) {
        self.tinted(cell, centre, 1.0, LinearRgba::WHITE);
    }

    pub fn tinted(&mut self, cell: Cell, centre: Vec2, size: f32, tint: impl Into<LinearRgba>) {
        self.turned(cell, centre, Vec2::X * size, tint);
    }

    /// A cell whose width runs along `across`.
    pub fn turned(&mut self, cell: Cell, centre: Vec2, across: Vec2, tint: impl Into<LinearRgba>) {
        self.0.push(Quad {
            source: cell.rect(),
            centre,
            right: across / 2.0,
            down: across.perp() / 2.0,
            tint: tint.into(),
        });
    }

    /// Some of a cell's pixels, stretched over a whole tile.
    pub fn part(&mut self, source: Rect, centre: Vec2) {
        self.0.push(Quad {
            source,
            centre,
            right: Vec2::X / 2.0,
            down: Vec2::Y / 2.0,
            tint: LinearRgba::WHITE,
        });
    }

    pub fn line(&mut self, from: Vec2, to: Vec2, width: f32, tint: impl Into<LinearRgba>) {
        let half_width = (to - from).normalize_or(Vec2::X) * width / 2.0;
        let (centre, right) = (from.midpoint(to), (to - from) / 2.0 + half_width);
        self.0.push(Quad {
            source: Cell::SOLID.rect(),
            centre,
            right,
            down: half_width.perp(),
            tint: tint.into(),
        });
    }

    pub fn outline(&mut self, Rect { min, max }: Rect, width: f32, tint: Color) {
        let corners = [min, min.with_x(max.x), max, max.with_x(min.x), min];
        corners.windows(2).for_each(|ends| self.line(ends[0], ends[1], width, tint));
    }

    /// A circle of dots.
    pub fn circle(&mut self, centre: Vec2, radius: f32, tint: Color) {
        let dots = (radius * 8.0).max(12.0);
        for dot in 0..dots as u16 {
            let angle = f32::from(dot) / dots.floor() * std::f32::consts::TAU;
            self.tinted(Cell::DOT, centre + Vec2::from_angle(angle) * radius, 0.25, tint);
        }
    }
}

#[derive(Component)]
pub(super) struct BatchMesh;

pub(super) fn spawn(
    mut commands: Commands,
    sheets: Res<Sheets>,
    old: Query<Entity, With<BatchMesh>>,
    meshes: Res<Assets<Mesh>>,
    mut materials: ResMut<Assets<ColorMaterial>>,
) {
    old.iter().for_each(|old| commands.entity(old).despawn());
    commands.spawn((
        BatchMesh,
        Mesh2d(meshes.reserve_handle()),
        MeshMaterial2d(materials.add(sheets.sprites.clone())),
        Transform::from_xyz(0.0, 0.0, Layer::Sprites.z()),
        NoFrustumCulling,
    ));
}

pub(super) fn present(
    grid: Res<ChaseGrid>,
    mut batch: ResMut<Batch>,
    handle: Single<&Mesh2d, With<BatchMesh>>,
    mut meshes: ResMut<Assets<Mesh>>,
) -> Result {
    // The renderer takes no empty mesh.
    batch.tinted(Cell::SOLID, Vec2::ZERO, 0.0, LinearRgba::NONE);
    let quads = &batch.0;
    let (mut places, mut uvs, mut tints) = (
        Vec::with_capacity(4 * quads.len()),
        Vec::with_capacity(4 * quads.len()),
        Vec::with_capacity(4 * quads.len()),
    );
    for quad in quads {
        // A hair inside the cell, so that its neighbours never bleed in.
        let source = quad.source.inflate(-0.02);
        for corner in [Vec2::NEG_ONE, Vec2::new(-1.0, 1.0), Vec2::ONE, Vec2::new(1.0, -1.0)] {
            places.push(
                grid.to_world(quad.centre + quad.right * corner.x + quad.down * corner.y)
                    .extend(0.0)
                    .to_array(),
            );
            uvs.push(((source.center() + source.half_size() * corner) / Cell::SHEET).to_array());
            tints.push(quad.tint.to_f32_array());
        }
    }
    let indices =
        (0..quads.len() as u32).flat_map(|quad| [0, 1, 2, 0, 2, 3].map(|corner| 4 * quad + corner));
    let mesh = Mesh::new(PrimitiveTopology::TriangleList, RenderAssetUsages::default())
        .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, places)
        .with_inserted_attribute(Mesh::ATTRIBUTE_UV_0, uvs)
        .with_inserted_attribute(Mesh::ATTRIBUTE_COLOR, tints)
        .with_inserted_indices(Indices::U32(indices.collect()));
    batch.0.clear();
    Ok(meshes.insert(&handle.0, mesh)?)
}

//! A chase on the XZ plane of a 3D world. Each hunter goes for the nearer of two runners, and now
//! and then they all flee. It draws with unlit meshes, to do without Bevy's 3D renderer.

use std::{f32::consts::FRAC_PI_2, time::Duration};

use bevy::{prelude::*, time::common_conditions::on_timer};
use wassa::{
    chase::*,
    nav::{Grid, Ground, Tile},
};

const SIDE: f32 = 26.0;
const HUNTING: Color = Color::hsl(5.0, 0.8, 0.6);
const FLEEING: Color = Color::hsl(215.0, 0.8, 0.65);

/// How far round the ring a runner starts, in radians.
#[derive(Component)]
struct Runner(f32);

fn main() -> Result {
    let grid = Grid::new(SIDE as u32, SIDE as u32, |Tile { x, y }| {
        match (x.min(25 - x), y.min(25 - y)) {
            (7, 7..=10) | (7..=10, 7) | (12, 12) | (2..=3, 2..=3) => Ground::Wall,
            _ => Ground::Floor,
        }
    })?;
    let corner = vec3(-SIDE, 0.0, -SIDE) / 2.0;
    App::new()
        .add_plugins((DefaultPlugins, ChasePlugin))
        .insert_resource(ChaseGrid::new(grid).with_axes(corner, Vec3::X, Vec3::Z))
        .add_systems(Startup, set_up)
        .add_systems(Update, (run, turn, swap_roles.run_if(on_timer(Duration::from_secs(7)))))
        .run();
    Ok(())
}

fn set_up(
    mut commands: Commands,
    grid: Res<ChaseGrid>,
    (mut meshes, mut materials): (ResMut<Assets<Mesh>>, ResMut<Assets<ColorMaterial>>),
) {
    let mut model = |mesh: Mesh, colour: Color| {
        (Mesh2d(meshes.add(shaded(mesh))), MeshMaterial2d(materials.add(colour)))
    };
    let at = |point: Vec2, height| {
        let on_ground = grid.tiles_to_world().transform_point3(point.extend(0.0));
        Transform::from_translation(on_ground.with_y(height))
    };
    let eye = Transform::from_xyz(10.0, 21.0, 25.0).looking_at(vec3(0.5, -3.0, 0.0), Vec3::Y);
    commands.spawn((Camera2d, Projection::Perspective(default()), eye));
    commands.spawn(model(Cuboid::new(SIDE, 0.01, SIDE).into(), Color::hsl(140.0, 0.2, 0.25)));
    let wall = model(Cuboid::new(1.0, 1.4, 1.0).into(), Color::hsl(40.0, 0.2, 0.7));
    for tile in grid.tiles().filter(|&tile| !grid.is_open(tile)) {
        commands.spawn((wall.clone(), at(centre_of(tile), 0.7)));
    }

    let team = commands.spawn_empty().id();
    let runner = model(Capsule3d::new(0.35, 0.8).into(), Color::hsl(50.0, 0.9, 0.7));
    for start in [0.0, 2.6] {
        commands.spawn((TargetOf(team), Runner(start), runner.clone()));
    }
    let dart = Mesh::from(Cone::new(0.28, 0.8)).rotated_by(Quat::from_rotation_x(-FRAC_PI_2));
    let hunter = model(dart, HUNTING);
    for number in 0..120 {
        let place = vec2((number % 24) as f32 + 1.5, (number / 24) as f32 + 10.5);
        commands.spawn((Chaser::new(team), hunter.clone(), at(place, 0.3)));
    }
}

/// Darkens the faces that are turned from the sun.
fn shaded(mesh: Mesh) -> Mesh {
    let normals = mesh.attribute(Mesh::ATTRIBUTE_NORMAL).and_then(|normals| normals.as_float3());
    let shade =
        |&normal| Vec3::splat(0.5 + Vec3::from(normal).dot(vec3(-0.2, 0.45, 0.1))).extend(1.0);
    let colours: Vec<_> = normals.unwrap_or_default().iter().map(shade).collect();
    mesh.with_inserted_attribute(Mesh::ATTRIBUTE_COLOR, colours)
}

fn run(time: Res<Time>, mut runners: Query<(&Runner, &mut Transform)>) {
    for (Runner(start), mut transform) in &mut runners {
        let place = Vec2::from_angle(start + time.elapsed_secs() * 0.5) * 10.5;
        transform.translation = vec3(place.x, 0.75, place.y);
    }
}

fn turn(time: Res<Time>, grid: Res<ChaseGrid>, mut hunters: Query<(&Facing, &mut Transform)>) {
    for (facing, mut transform) in &mut hunters {
        let forward = grid.tiles_to_world().transform_vector3(facing.extend(0.0));
        let wanted = Transform::default().looking_to(forward, Vec3::Y).rotation;
        transform.rotation.smooth_nudge(&wanted, 12.0, time.delta_secs());
    }
}

fn swap_roles(
    mut commands: Commands,
    hunters: Query<(Entity, Has<Flee>, &MeshMaterial2d<ColorMaterial>), With<Chaser>>,
    mut materials: ResMut<Assets<ColorMaterial>>,
) {
    for (hunter, was_fleeing, material) in &hunters {
        if was_fleeing {
            commands.entity(hunter).remove::<Flee>();
        } else {
            commands.entity(hunter).insert(Flee { safe_cost: 10 });
        }
        if let Some(mut material) = materials.get_mut(material) {
            material.color = if was_fleeing { HUNTING } else { FLEEING };
        }
    }
}

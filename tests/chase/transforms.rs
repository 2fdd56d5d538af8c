//! The plugin as another game uses it: through `Transform`s.

use bevy::{prelude::*, time::TimeUpdateStrategy};
use wassa::{
    chase::*,
    nav::{Cost, Grid, Ground, Moves, Tile},
};

use crate::yard::Yard;

/// Tiles 20 wide and 10 high, from (-100, 50), with a wall down column 4 but for its last row.
fn yard() -> Yard {
    let grid =
        Grid::new(
            10,
            10,
            |tile| if tile.x == 4 && tile.y < 9 { Ground::Wall } else { Ground::Floor },
        );
    let mut yard = Yard::open(1, Tile::default());
    let grid = ChaseGrid::new(grid.unwrap()).with_tile_extent(Vec2::new(20.0, 10.0));
    yard.app.insert_resource(grid.with_top_left(Vec2::new(-100.0, 50.0)));
    yard
}

fn spawn(yard: &mut Yard, bundle: impl Bundle, x: f32, y: f32) -> Entity {
    yard.app.world_mut().spawn((bundle, Transform::from_xyz(x, y, 7.0))).id()
}

#[test]
fn each_chaser_reaches_its_own_target_in_world_units() {
    let mut yard = yard();
    let targets = [(90.0, 45.0), (-90.0, -45.0)].map(|(x, y)| spawn(&mut yard, ChaseTarget, x, y));
    let chasers = targets.map(|target| spawn(&mut yard, Chaser::new(target), -90.0, 45.0));
    yard.run(8.0);
    for (chaser, target) in chasers.into_iter().zip(targets) {
        let [chaser, target] =
            [chaser, target].map(|entity| yard.get::<Transform>(entity).translation);
        assert!(chaser.distance(target) < 10.0 && chaser.z == 7.0);
    }
}

#[test]
fn a_game_can_teleport_a_chaser_and_change_its_target() {
    let mut yard = yard();
    let [first, second] = [45.0, -45.0].map(|y| spawn(&mut yard, ChaseTarget, 90.0, y));
    let chaser = spawn(&mut yard, Chaser::new(first), -90.0, 45.0);
    yard.run(0.5);
    yard.edit(chaser).insert((Transform::from_xyz(90.0, -25.0, 0.0), Chaser::new(second)));
    yard.run(1.0);
    assert_eq!(yard.get::<Body>(chaser).tile(), Tile::new(9, 9));
}

#[test]
fn a_game_can_move_the_bodies_itself() {
    let mut yard = yard();
    let target = spawn(&mut yard, ChaseTarget, 90.0, 45.0);
    let chaser = spawn(&mut yard, (Chaser::new(target), ManualMovement), -90.0, 45.0);
    yard.run(1.0);
    assert_eq!(yard.get::<Transform>(chaser).translation.x, -90.0);

    yard.chasers.push(chaser);
    yard.app.add_systems(
        Update,
        |grid: Res<ChaseGrid>, time: Res<Time>, mut all: Query<(&Heading, &mut Transform)>| {
            for (heading, mut transform) in &mut all {
                transform.translation +=
                    (heading.0 * grid.world_per_tile() * time.delta_secs()).extend(0.0);
            }
        },
    );
    yard.run_until_all_arrive(8.0);
}

#[test]
fn a_game_can_put_chasers_to_sleep_with_a_sparse_component() {
    #[derive(Component)]
    #[component(storage = "SparseSet")]
    struct Asleep;

    let mut app = App::new();
    app.world_mut().register_disabling_component::<Asleep>();
    app.add_plugins((MinimalPlugins, ChasePlugin))
        .insert_resource(TimeUpdateStrategy::FixedTimesteps(1))
        .insert_resource(ChaseGrid::new(Grid::new(9, 9, |_| Ground::Floor).unwrap()));
    let world = app.world_mut();
    let target = world.spawn((ChaseTarget, Body::at(Vec2::splat(0.5)))).id();
    let chaser = (Chaser::new(target), Body::at(Vec2::splat(7.5)));
    let (asleep, awake) = (world.spawn((chaser, Asleep)).id(), world.spawn(chaser).id());
    (0..300).for_each(|_| app.update());
    assert_eq!(app.world().get(asleep), Some(&chaser.1));
    assert_eq!(app.world().get(awake), Some(&ChaseStatus::Arrived));
}

fn translation(yard: &Yard, entity: Entity) -> Vec3 {
    yard.get::<Transform>(entity).translation
}

#[test]
fn a_nudge_in_every_frame_keeps_a_chaser_at_its_speed() {
    for (fps, speed) in [(60, 1.0), (60, 4.0), (144, 4.0), (30, 4.0)] {
        let mut yard = yard().at_fps(fps);
        let target = spawn(&mut yard, ChaseTarget, 90.0, -45.0);
        let chaser = spawn(&mut yard, Chaser { speed, ..Chaser::new(target) }, -90.0, -45.0);
        yard.app.add_systems(Update, |mut all: Query<&mut Transform, With<Chaser>>| {
            all.iter_mut().for_each(|mut transform| transform.translation.y += 0.01);
        });
        yard.run(1.0);
        let before = translation(&yard, chaser).x;
        yard.run(1.0);
        let covered = (translation(&yard, chaser).x - before) / 20.0;
        assert!((covered / speed - 1.0).abs() < 0.05, "{covered} at {speed}, {fps} fps");
    }
}

#[test]
fn a_paused_or_gated_chaser_stands_quite_still_and_then_goes_on() {
    #[derive(Resource)]
    struct Gate;

    for by_gate in [false, true] {
        let mut yard = yard().at_fps(144);
        let is_open = not(resource_exists::<Gate>);
        yard.app.configure_sets(FixedUpdate, ChaseSystems::Move.run_if(is_open));
        let target = spawn(&mut yard, ChaseTarget, 90.0, 45.0);
        let chaser = spawn(&mut yard, Chaser::new(target), -90.0, 45.0);
        yard.run(0.5);
        if by_gate {
            yard.app.insert_resource(Gate);
        } else {
            yard.app.insert_resource(ChasePaused(true));
        }
        yard.run(0.05);
        let stopped_at = translation(&yard, chaser);
        for _ in 0..50 {
            yard.frame();
            assert_eq!(translation(&yard, chaser), stopped_at);
        }
        yard.app.insert_resource(ChasePaused(false)).world_mut().remove_resource::<Gate>();
        yard.chasers.push(chaser);
        yard.run_until_all_arrive(8.0);
    }
}

#[test]
fn moving_or_scaling_the_grid_moves_nobody_in_the_world() {
    for (origin, size) in [(vec3(-47.0, 30.0, 0.0), 10.0), (Vec3::ZERO, 25.0), (Vec3::X, 10.0)] {
        let mut yard = Yard::open(40, Tile::default());
        let lay = |yard: &mut Yard, origin, size: f32| {
            let mut grid = yard.app.world_mut().resource_mut::<ChaseGrid>();
            grid.set_axes(origin, Vec3::X * size, Vec3::NEG_Y * size);
        };
        lay(&mut yard, Vec3::ZERO, 10.0);
        let target = spawn(&mut yard, ChaseTarget, 300.0, -300.0);
        let chaser = spawn(&mut yard, Chaser::new(target), 100.0, -100.0);
        yard.run(0.5);
        let before = translation(&yard, chaser);
        lay(&mut yard, origin, size);
        yard.frame();
        assert!(translation(&yard, chaser).distance(before) < 3.0);
        yard.run(8.0);
        assert_eq!(yard.status(chaser), ChaseStatus::Arrived);
        assert!(translation(&yard, chaser).distance(translation(&yard, target)) < 0.6 * size);
    }
}

#[test]
fn a_speed_that_is_no_number_spoils_nothing() {
    for speed in [f32::NAN, -1.0, f32::NEG_INFINITY, f32::INFINITY] {
        let mut yard = yard();
        let target = spawn(&mut yard, ChaseTarget, 90.0, 45.0);
        let chaser = spawn(&mut yard, Chaser { speed, ..Chaser::new(target) }, -90.0, 45.0);
        yard.chasers.push(chaser);
        yard.run(0.5);
        assert!(translation(&yard, chaser).is_finite());
        yard.set_speed(chaser, 4.0);
        yard.run_until_all_arrive(8.0);
    }
}

#[test]
fn chasers_and_targets_may_have_moved_parents() {
    let mut yard = yard();
    let turned = Transform::from_xyz(30.0, -20.0, 0.0).with_rotation(Quat::from_rotation_z(1.0));
    let scaled = Transform::from_xyz(-5.0, 9.0, 1.0).with_scale(Vec3::splat(2.0));
    let world = yard.app.world_mut();
    let outer = world.spawn(turned).id();
    let inner = world.spawn((scaled, ChildOf(outer))).id();
    let within = |parent: Transform, x, y| {
        let local = parent.compute_affine().inverse().transform_point3(vec3(x, y, 7.0));
        Transform::from_translation(local)
    };
    let target = world.spawn((ChaseTarget, ChildOf(outer), within(turned, 90.0, 45.0))).id();
    let start = within(turned * scaled, -90.0, 45.0);
    let chaser = world.spawn((Chaser::new(target), ChildOf(inner), start)).id();
    yard.chasers.push(chaser);
    yard.frame();
    assert_eq!(yard.get::<Body>(chaser).tile(), Tile::new(0, 0));
    yard.run(8.0);
    let end = (turned * scaled).transform_point(translation(&yard, chaser));
    assert!(end.distance(vec3(90.0, 45.0, 7.0)) < 10.0, "{end}");
}

#[test]
fn the_grid_may_lie_on_any_plane() {
    for (column, row, up) in [
        (Vec3::X, Vec3::Z, Vec3::Y),
        (Vec3::X * 8.0, Vec3::Y * 8.0, Vec3::Z),
        (vec3(32.0, -16.0, 0.0), vec3(-32.0, -16.0, 0.0), Vec3::Z),
    ] {
        let mut yard = yard();
        let origin = vec3(3.0, 2.0, 1.0);
        yard.app.world_mut().resource_mut::<ChaseGrid>().set_axes(origin, column, row);
        let at = |x, y| Transform::from_translation(origin + column * x + row * y + up * 5.0);
        let world = yard.app.world_mut();
        let target = world.spawn((ChaseTarget, at(9.5, 0.5))).id();
        let chaser = world.spawn((Chaser::new(target), at(0.5, 0.5))).id();
        yard.chasers.push(chaser);
        yard.run(3.0);
        assert!(yard.get::<Body>(chaser).tile().y > 6, "it goes round the wall");
        yard.run(5.0);
        let miss = translation(&yard, chaser) - translation(&yard, target);
        assert!(miss.length() < 0.6 * column.length() && miss.dot(up).abs() < 1e-4, "{miss}");
    }
}

#[test]
fn a_chaser_that_stands_still_marks_nothing_as_changed() {
    type AnyChange = Or<(
        Changed<Transform>,
        Changed<Body>,
        Changed<Heading>,
        Changed<Facing>,
        Changed<ChaseStatus>,
        Changed<OwnSearch>,
    )>;
    #[derive(Resource, Default)]
    struct Changes(usize);

    let mut yard = yard().at_fps(144);
    let target = spawn(&mut yard, ChaseTarget, 90.0, 45.0);
    spawn(&mut yard, Chaser::new(target), -90.0, 45.0);
    spawn(&mut yard, (Chaser::default(), OwnSearch::to(Tile::new(2, 7))), -70.0, 45.0);
    spawn(&mut yard, (Chaser::new(target), IdleUntil(Reach::within(1.0))), 90.0, -45.0);
    yard.app
        .init_resource::<Changes>()
        .add_systems(Update, |changed: Query<(), AnyChange>, mut changes: ResMut<Changes>| {
            changes.0 += changed.count()
        });
    yard.run(8.0);
    assert!(std::mem::take(&mut yard.app.world_mut().resource_mut::<Changes>().0) > 500);
    yard.run(1.0);
    assert_eq!(yard.app.world().resource::<Changes>().0, 0);
}

#[test]
fn a_cost_is_not_given_to_a_target_whose_transform_is_yet_to_be_read() {
    let mut yard = yard().at_fps(600);
    let target = spawn(&mut yard, ChaseTarget, -30.0, 45.0);
    let costs = (0..30).map(|_| {
        yard.frame();
        yard.ask(move |routes| routes.cost(target, Moves::Four, Tile::new(1, 0)))
    });
    let known: Vec<_> = costs.filter(|&cost| cost != Cost::Unknown).collect();
    assert!(!known.is_empty() && known.iter().all(|&cost| cost == Cost::Known(2.0)), "{known:?}");
}

//! The plugin as another game uses it: through `Transform`s.

use bevy::{prelude::*, time::TimeUpdateStrategy};
use wassa::{
    chase::*,
    nav::{Grid, Ground, Tile},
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

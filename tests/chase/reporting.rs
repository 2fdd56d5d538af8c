//! What the plugin says is true.

use bevy::{
    ecs::schedule::{LogLevel, ScheduleBuildSettings, ScheduleLabel},
    prelude::*,
    reflect::GetPath,
};
use wassa::{
    chase::*,
    nav::{Cost, Ground, Moves, Tile},
};

use crate::yard::{Yard, winding};

#[test]
fn chasing_is_never_said_of_a_route_to_where_the_target_was() {
    for others in [0, 60_000] {
        let mut yard = Yard::new(winding(8, 401), Tile::new(0, 0));
        let chaser = yard.add_with(3, 200, ());
        (0..others).for_each(|n| _ = yard.add_with(n % 8, n / 8 % 50 * 2, ()));
        yard.chasers.truncate(1);
        yard.run(0.7);
        assert_eq!(yard.status(chaser), ChaseStatus::Chasing);

        yard.app.insert_resource(Budget::Steps(30));
        yard.move_target(0, 400);
        let statuses = (0..120).map(|_| {
            yard.frame();
            let end = yard.ask(move |routes| routes.ahead(chaser).last().unwrap());
            let status = yard.status(chaser);
            assert!(status != ChaseStatus::Chasing || tile_at(end) == Tile::new(0, 400));
            status
        });
        let statuses: Vec<_> = statuses.collect();
        assert_eq!([statuses[0], statuses[119]], [ChaseStatus::Stale, ChaseStatus::Chasing]);
    }
}

#[test]
fn a_cost_is_unknown_until_it_is_true() {
    let mut yard = Yard::drawn("S.~.#./....#.", Moves::Four);
    let target = yard.target;
    let cost = |yard: &mut Yard, x| yard.ask(move |r| r.cost(target, Moves::Four, Tile::new(x, 0)));
    let mut settle = |change: fn(&mut Yard), expected| {
        change(&mut yard);
        assert_eq!([cost(&mut yard, 3), cost(&mut yard, 5)], [Cost::Unknown; 2]);
        yard.frame();
        assert_eq!([cost(&mut yard, 3), cost(&mut yard, 5)], expected);
    };
    settle(|_| {}, [Cost::Known(5.0), Cost::Unreachable]);
    settle(|yard| yard.paint(4, 0, Ground::Floor), [Cost::Known(5.0), Cost::Known(7.0)]);
    settle(|yard| yard.move_target(5, 1), [Cost::Known(3.0), Cost::Known(1.0)]);
}

#[test]
fn a_cost_can_be_asked_beyond_the_furthest_chaser() {
    let mut yard = Yard::open(300, Tile::new(0, 0));
    let target = yard.target;
    yard.add_with(2, 2, ());
    yard.run(0.5);
    let ask = move |routes: Routes| routes.cost(target, Moves::Eight, Tile::new(299, 0));
    yard.ask(ask);
    yard.run(0.1);
    assert_eq!(yard.ask(ask), Cost::Known(299.0));
}

#[test]
fn the_route_ahead_is_the_one_that_the_chaser_follows() {
    let mut yard = Yard::drawn("S..../...../.....", Moves::Eight);
    let shared = yard.add_with(3, 0, ());
    let own = yard.add_with(0, 2, OwnSearch::to(Tile::new(4, 2)));
    yard.run(0.05);
    for (chaser, end) in [(shared, vec2(0.5, 0.5)), (own, vec2(4.5, 2.5))] {
        let route = yard.ask(move |routes| Vec::from_iter(routes.ahead(chaser)));
        assert_eq!([route[0], route[route.len() - 1]], [yard.position(chaser), end]);
        assert!(route.len() > 2 && route.iter().all(|point| point.y == end.y));
    }
}

#[test]
fn facing_is_steady_in_a_standing_crowd() {
    let mut yard = Yard::open(40, Tile::new(20, 20));
    (0..200).for_each(|n| _ = yard.add_with(n % 20, n / 20, ()));
    yard.run(25.0);
    let facings = |yard: &Yard| Vec::from_iter(yard.chasers.iter().map(|&c| yard.get::<Facing>(c)));
    let mut flips = 0;
    for _ in 0..300 {
        let before = facings(&yard);
        yard.frame();
        flips += facings(&yard).iter().zip(before).filter(|(now, was)| now.x * was.x < 0.0).count();
    }
    assert!(flips < 50, "{flips} flips among 200 in 5 s");
    let looks_in = |&&chaser: &&Entity| {
        yard.get::<Facing>(chaser).dot((Vec2::splat(20.5) - yard.position(chaser)).normalize())
            > 0.7
    };
    assert!(yard.chasers.iter().filter(looks_in).count() > 190);
}

#[test]
fn an_inspector_can_read_and_edit_a_chaser() {
    let yard = Yard::open(1, Tile::default());
    let registry = yard.app.world().resource::<AppTypeRegistry>().read();
    for name in ["Chaser", "Body", "OwnSearch", "TerrainCosts", "StopAt", "Budget", "ChasePaused"] {
        let registration = registry.get_with_short_type_path(name).expect(name);
        assert!(registration.data::<ReflectComponent>().is_some(), "{name}");
    }
    let mut chaser = Chaser::default();
    chaser.apply(&*Chaser { moves: Moves::King, ..chaser }.to_dynamic().unwrap());
    *chaser.path_mut::<f32>("speed").unwrap() = 9.0;
    assert_eq!((chaser.moves, chaser.speed), (Moves::King, 9.0));
    assert_eq!(OwnSearch::to(Tile::new(3, 4)).path::<i32>("goal.0.y"), Ok(&4));
}

#[test]
fn the_order_of_the_systems_is_never_ambiguous() {
    let mut app = App::new();
    app.add_plugins((MinimalPlugins, ChasePlugin));
    let strict = ScheduleBuildSettings { ambiguity_detection: LogLevel::Error, ..default() };
    for label in [FixedUpdate.intern(), RunFixedMainLoop.intern()] {
        app.world_mut().schedule_scope(label, |world, schedule| {
            schedule.set_build_settings(strict.clone()).initialize(world).unwrap();
        });
    }
}

//! Chasers with a search of their own.

use bevy::{ecs::entity_disabling::Disabled, prelude::*};
use wassa::{
    chase::*,
    nav::{Ground, Moves, Router, Tile},
};

use crate::yard::{Yard, walled, winding};

fn errand(x: i32, y: i32) -> (Chaser, OwnSearch) {
    (Chaser::default(), OwnSearch::to(Tile::new(x, y)))
}

#[test]
fn a_chaser_with_no_target_goes_to_its_goals_and_says_so_once_for_each() {
    let mut yard = Yard::drawn("S..#..../...#..../......../........", Moves::Eight);
    let reached = yard.count::<GoalReached>();
    let chaser = yard.add_with(0, 0, errand(7, 0));
    for (count, goal) in [(1, Tile::new(7, 0)), (2, Tile::new(6, 0)), (3, Tile::new(0, 3))] {
        yard.edit(chaser).get_mut::<OwnSearch>().unwrap().goal = Some(goal);
        yard.run(4.0);
        assert_eq!((yard.get::<Body>(chaser).tile(), reached()), (goal, count));
        assert_eq!(yard.status(chaser), ChaseStatus::Arrived);
    }
}

#[test]
fn a_goal_that_cannot_be_reached_is_reported_and_waited_for() {
    for goal in [Tile::new(7, 0), Tile::new(6, 0), Tile::new(-5, i32::MAX)] {
        let mut yard = Yard::drawn("S.....#.", Moves::Eight);
        let unreachable = yard.count::<GoalUnreachable>();
        let chaser = yard.add_with(4, 0, OwnSearch::to(goal));
        yard.run(2.0);
        assert_eq!((yard.status(chaser), unreachable()), (ChaseStatus::Unreachable, 1));
        assert_eq!((yard.position(chaser), yard.stats().steps), (vec2(4.5, 0.5), 0));
        if goal.y == 0 {
            yard.paint(6, 0, Ground::Floor);
            yard.run_until_all_arrive(2.0);
        }
    }
}

#[test]
fn a_squad_with_one_goal_is_never_blocked_on_a_grid_that_does_not_change() {
    let mut yard = Yard::new(walled(30, 20, |at| at.x == 15 && at.y != 3), Tile::default());
    (0..60).for_each(|n| _ = yard.add_with(n % 6, n / 6, errand(22, 12)));
    for _ in 0..60 * 30 {
        yard.frame();
        assert!(yard.chasers.iter().all(|&chaser| yard.status(chaser) != ChaseStatus::Blocked));
    }
    assert!(yard.bodies().all(|body| body.position.distance(vec2(22.5, 12.5)) < 6.0));
}

#[test]
fn a_queued_search_survives_being_disabled_cloned_or_without_its_chaser() {
    for case in 0..3 {
        let mut yard = Yard::new(winding(8, 41), Tile::new(0, 0));
        yard.app.insert_resource(Budget::Steps(1));
        let chaser = yard.add_with(1, 40, OwnSearch::to(Tile::new(0, 30)));
        yard.run(0.05);
        let component: Chaser = yard.get(chaser);
        match case {
            0 => _ = yard.edit(chaser).insert(Disabled),
            1 => _ = yard.edit(chaser).remove::<Chaser>(),
            _ => {
                let clone = yard.edit(chaser).clone_and_spawn();
                yard.chasers.push(clone);
            }
        }
        yard.run(0.2);
        yard.edit(chaser).remove::<Disabled>().insert(component);
        yard.run_until_all_arrive(20.0);
    }
}

#[test]
fn a_large_chaser_can_be_sent_into_a_corner() {
    let mut yard = Yard::open(12, Tile::default());
    yard.add_with(2, 2, (errand(11, 11), Radius(1.5)));
    yard.run_until_all_arrive(4.0);
}

#[test]
fn an_edit_stales_only_the_routes_that_it_can_affect() {
    let mut yard = Yard::new(walled(100, 60, |at| at.x == 50 && at.y % 20 > 1), Tile::default());
    let chasers = [8, 48].map(|y| yard.add_with(2, y, errand(97, y)));
    let routes = |yard: &mut Yard| {
        chasers.map(|chaser| yard.edit(chaser).get::<OwnSearch>().unwrap().route().clone())
    };
    yard.run(0.2);

    yard.paint(20, 28, Ground::Wall);
    yard.frame();
    assert_eq!(chasers.map(|chaser| yard.status(chaser)), [ChaseStatus::Chasing; 2]);
    assert_eq!(yard.stats().steps, 0);

    yard.paint(20, 28, Ground::Floor);
    yard.frame();
    assert_eq!(yard.stats().expanded, 0);

    for (y, ground) in [(1, Ground::Wall), (8, Ground::Floor)] {
        let before = routes(&mut yard);
        yard.paint(50, y, ground);
        yard.run(0.1);
        let after = routes(&mut yard);
        assert!(after[0] != before[0] && after[1] == before[1]);
        assert_eq!(after[0].tiles().any(|tile| tile == Tile::new(50, y)), ground.is_open());
    }
}

#[test]
fn many_far_goals_all_get_cheapest_routes_on_a_small_budget() {
    let grid = walled(120, 120, |at| at.x % 12 == 11 && (at.y + at.x * 3) % 40 > 1);
    let mut yard = Yard::new(grid.clone(), Tile::default());
    yard.app.insert_resource(Budget::Steps(200));
    for n in 0..300 {
        let chaser = yard.add_with(n % 10, n / 10 * 4, errand(108 + n % 11, n * 7 % 120));
        yard.set_speed(chaser, 0.0);
    }
    yard.run(20.0);
    let mut router = Router::new(Moves::Eight);
    for chaser in yard.chasers.clone() {
        let from = yard.get::<Body>(chaser).tile();
        let own = yard.edit(chaser).get::<OwnSearch>().unwrap().clone();
        let best = router.find(&grid, from, own.goal.unwrap()).unwrap().unwrap().cost(&grid);
        assert!((own.route().cost(&grid) - best).abs() < 1e-6, "from {from}");
    }
}

//! A careful player with a person's limits, who keeps away from enemies and has no plan.
//!
//! It sees only where things stand, presses only keys, and thinks a few times a second.

use std::ops::Range;

use bevy::{math::FloatOrd, prelude::*};
use rand::{RngExt, SeedableRng, rngs::StdRng};
use wassa::{
    chase::{Body, centre_of},
    map::WALKER,
    nav::{Moves, Tile},
    sim::{Controls, Door, Exit, Gem, Nest, Order, Player, TrapPhase},
};

use crate::{
    dijkstra::{Dijkstra, EIGHT_WAYS},
    game::Game,
};

/// The time that it takes to get going, in seconds.
const HESITATION: Range<f32> = 0.3..1.2;
/// The time between two decisions, in seconds.
const THINKING: Range<f32> = 0.13..0.19;
/// It sees the enemies this near, in tiles.
const SIGHT: u64 = 40;
/// It shuns the tiles within this walk of an enemy, in tiles.
const WARY: f32 = 4.0;
/// It tells no longer walks from an enemy apart, in tiles.
const SAFE: f32 = 10.0;
/// What it would walk to avoid an enemy's own tile, in tiles.
const FEAR: f32 = 12.0;
/// With nothing to fetch, it makes for the safest tile within this price.
const RETREAT: f32 = 20.0;
/// It dashes when an enemy is within this walk of its next step, in tiles.
const DASH_RANGE: f32 = 1.0;
/// It drops a lure when an enemy is within this walk, in tiles.
const LURE_RANGE: f32 = 3.0;

/// Plays for up to `patience` seconds, without the `barred` ability. The seed varies its timing
/// and its choice of upgrades.
pub fn play(game: &mut Game, seed: u64, patience: f64, barred: Option<Order>) {
    let mut rng = StdRng::seed_from_u64(seed);
    game.run(rng.random_range(HESITATION));
    while !game.is_over() && game.round().seconds < patience {
        let mut controls = decide(game);
        controls.dash &= barred != Some(Order::Dash);
        controls.door &= barred != Some(Order::Door);
        controls.lure &= barred != Some(Order::Lure);
        *game.controls() = controls;
        game.take_any_upgrade(&mut rng);
        game.run(rng.random_range(THINKING));
    }
}

fn decide(game: &Game) -> Controls {
    let here = game.body().tile();
    let enemies = game.enemies().into_iter().map(|enemy| enemy.tile());
    let threats = (enemies.chain(game.tiles_of::<Nest>()))
        .filter(|tile| game.player().power < 1.0 && tile.distance_squared(here) < SIGHT.pow(2));
    // Any enemy might be a slime, so no diagonal gap is trusted.
    let terrain = game.grid().terrain(WALKER.with_moves(Moves::King));
    let danger = Dijkstra::new(terrain, threats, |_| 1.0, |_, cost| cost > SAFE);
    let route = safest_route(game, &danger);
    let next = route[1.min(route.len() - 1)];
    Controls {
        direction: keys_along(game, &route),
        dash: danger.cost(next) <= DASH_RANGE,
        door: should_slam(game, &danger, &route),
        lure: danger.cost(here) <= LURE_RANGE,
    }
}

/// Whether a door in reach stands between the player and the enemies, and none is still needed.
fn should_slam(game: &Game, danger: &Dijkstra, route: &[Tile]) -> bool {
    let body = game.body();
    let mut doors = game.props::<Door>();
    doors.retain(|&(tile, door)| door.can_be_slammed(tile, body.position));
    doors.iter().any(|&(tile, _)| danger.cost(tile) < danger.cost(body.tile()))
        && doors.iter().all(|(tile, _)| !route.contains(tile))
}

/// The way to the easiest gem or open exit, or else away from the enemies.
fn safest_route(game: &Game, danger: &Dijkstra) -> Vec<Tile> {
    let spikes = game.trap_tiles(TrapPhase::Sprung);
    let price = |tile| {
        let clearance = if spikes.contains(&tile) { 0.0 } else { danger.cost(tile) };
        1.0 + FEAR * (1.0 - clearance / WARY).max(0.0).powi(2)
    };
    let exits = game.props::<Exit>().into_iter().filter(|(_, exit)| exit.open);
    let goals: Vec<_> = exits.map(|(tile, _)| tile).chain(game.tiles_of::<Gem>()).collect();
    let mut goal = None;
    let terrain = game.grid().terrain(Player::ON_FOOT);
    let ways = Dijkstra::new(terrain, [game.body().tile()], price, |tile, _| {
        goal = goals.contains(&tile).then_some(tile);
        goal.is_some()
    });
    let safety = |&tile: &Tile| (FloatOrd(danger.cost(tile)), FloatOrd(-ways.cost(tile)), tile);
    let safest = || ways.tiles().filter(|&tile| ways.cost(tile) < RETREAT).max_by_key(safety);
    ways.route(goal.or_else(safest).unwrap())
}

/// Which of the eight directions ends nearest to the next two tiles of `route`.
fn keys_along(game: &Game, route: &[Tile]) -> Vec2 {
    let miss = |direction: &Vec2| {
        let mut body = Body::at(game.body().position);
        body.velocity = *direction * Player::SPEED;
        body.slide_on(game.grid().terrain(Player::ON_FOOT), THINKING.start);
        let ahead = [1, 2].map(|step| centre_of(route[step.min(route.len() - 1)]));
        FloatOrd(ahead.iter().map(|point| point.distance_squared(body.position)).sum())
    };
    let directions = EIGHT_WAYS.map(|way| IVec2::from(way).as_vec2().normalize());
    directions.into_iter().min_by_key(miss).unwrap()
}

//! A player with a person's limits, so that its winning says that a level is fair.
//!
//! It sees only where things stand, presses only keys, and thinks a few times a second.

use std::ops::Range;

use bevy::{math::FloatOrd, prelude::*};
use rand::{RngExt, SeedableRng, rngs::StdRng};
use wassa::{
    chase::{Body, centre_of},
    map::Map,
    nav::{Moves, Tile},
    sim::{Controls, Door, Exit, Gem, Nest, Player, Setup},
};

use crate::{
    flood::{EIGHT_WAYS, Flood},
    game::{ESCAPE, Game},
};

/// The time that it takes to get going, in seconds.
const HESITATION: Range<f32> = 0.3..1.2;
/// The time between two decisions, in seconds.
const THINKING: Range<f32> = 0.13..0.19;
/// It gives up after this many seconds.
const PATIENCE: f64 = 90.0;
/// It shuns the tiles within this walk of an enemy, in tiles.
const WARY: f32 = 4.0;
/// What it would walk to avoid an enemy's own tile, in tiles.
const FEAR: f32 = 12.0;
/// It dashes when an enemy is within this walk of its next step, in tiles.
const DASH_RANGE: f32 = 1.0;
/// It drops a lure when an enemy is within this walk, in tiles.
const LURE_RANGE: f32 = 3.0;

/// Plays `map` to the end. The seed varies the bot's timing as well as the level.
pub fn play(map: Map, seed: u64) -> Game {
    let mut game = Game::new(map, Setup { seed, ..ESCAPE });
    let mut rng = StdRng::seed_from_u64(seed);
    game.run(rng.random_range(HESITATION));
    while !game.is_over() && game.round().seconds < PATIENCE {
        *game.controls() = decide(&game);
        game.run(rng.random_range(THINKING));
    }
    game
}

fn decide(game: &Game) -> Controls {
    let body = game.body();
    let enemies = game.enemies().into_iter().map(|enemy| enemy.tile());
    let threats = enemies.chain(game.tiles_of::<Nest>());
    // Any enemy might be a slime, so no diagonal gap is trusted.
    let danger = Flood::new(game.grid(), Moves::King, threats, |_| 1.0);
    let route = safest_route(game, &danger);
    let next = route[1.min(route.len() - 1)];
    Controls {
        direction: keys_along(game, &route),
        dash: danger.cost(next) <= DASH_RANGE,
        door: should_slam(game, &danger, &route),
        lure: danger.cost(body.tile()) <= LURE_RANGE,
    }
}

/// Whether a door in reach stands between the player and the enemies, and none is still needed.
fn should_slam(game: &Game, danger: &Flood, route: &[Tile]) -> bool {
    let body = game.body();
    let mut doors = game.props::<Door>();
    doors.retain(|&(tile, door)| door.can_be_slammed(tile, body.position));
    doors.iter().any(|&(tile, _)| danger.cost(tile) < danger.cost(body.tile()))
        && doors.iter().all(|(tile, _)| !route.contains(tile))
}

/// The way to the easiest gem or, once there are none, to the exit.
fn safest_route(game: &Game, danger: &Flood) -> Vec<Tile> {
    let price = |tile| 1.0 + FEAR * (1.0 - danger.cost(tile) / WARY).max(0.0).powi(2);
    let ways = Flood::new(game.grid(), Moves::Eight, [game.body().tile()], price);
    let easiest = |tiles: Vec<Tile>| tiles.into_iter().min_by_key(|&to| FloatOrd(ways.cost(to)));
    let goal = easiest(game.tiles_of::<Gem>()).or_else(|| easiest(game.tiles_of::<Exit>()));
    ways.route(goal.expect("a campaign level has an exit"))
}

/// Which of the eight directions ends nearest to the next two tiles of `route`.
fn keys_along(game: &Game, route: &[Tile]) -> Vec2 {
    let miss = |direction: &Vec2| {
        let mut body = Body::at(game.body().position);
        body.velocity = *direction * Player::SPEED;
        body.slide(game.grid(), THINKING.start);
        let ahead = [1, 2].map(|step| centre_of(route[step.min(route.len() - 1)]));
        FloatOrd(ahead.iter().map(|point| point.distance_squared(body.position)).sum())
    };
    let directions = EIGHT_WAYS.map(|way| IVec2::from(way).as_vec2().normalize());
    directions.into_iter().min_by_key(miss).unwrap()
}

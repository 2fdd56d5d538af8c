//! Follows a plan as a person would: with eight directions, and a moment late.

use std::{collections::VecDeque, f32::consts::FRAC_PI_4, ops::Range};

use bevy::prelude::*;
use rand::{RngExt, SeedableRng, rngs::StdRng};

use super::{Order, Plan, tour};
use crate::{
    chase::{Body, ChaseGrid, centre_of},
    nav::{Grid, Router, Tile},
    sim::{Controls, Exit, Gem, Level, Player, Prop},
};

/// Seconds between two changes of the direction keys.
const STEERING: Range<f32> = 0.04..0.1;
/// Seconds by which a dash, a slam or a lure comes late.
const REACTION: Range<f32> = 0.02..0.16;
/// Seconds by which a wait is out.
const WAIT_ERROR: Range<f32> = -0.12..0.12;

/// While this resource exists, it works the [`Controls`].
#[derive(Resource)]
pub struct Pilot {
    orders: VecDeque<Order>,
    /// Whether it makes up a tour of the gems whenever it has no orders.
    rushes: bool,
    rng: StdRng,
    /// The tile that it is making for. With no orders left, it stays on the last.
    goal: Option<Tile>,
    /// Seconds until it may change direction, and until it takes the next order.
    steers_in: f32,
    waits_for: f32,
    /// Presses to come, and the seconds until each.
    presses: Vec<(Order, f32)>,
    router: Router,
    /// The map as it was made, with every door and gate open.
    as_made: Option<Grid>,
}

impl Pilot {
    /// Follows `plan`. The seed varies its timing.
    pub fn new(plan: Plan, seed: u64) -> Self {
        Self {
            orders: plan.0.into(),
            rushes: false,
            rng: StdRng::seed_from_u64(seed),
            goal: None,
            steers_in: 0.0,
            waits_for: 0.0,
            presses: Vec::new(),
            router: Router::new(Player::ON_FOOT),
            as_made: None,
        }
    }

    /// Takes the shortest tour of the gems and then the exit, blind to enemies and with no tricks.
    pub fn rush(seed: u64) -> Self {
        Self { rushes: true, ..Self::new(Plan::default(), seed) }
    }

    fn take_orders(&mut self, here: Tile) {
        while self.waits_for <= 0.0 && self.goal.is_none_or(|goal| goal == here) {
            match self.orders.pop_front() {
                None => return,
                Some(Order::Go(tile)) => self.goal = Some(tile),
                Some(Order::Wait(seconds)) => {
                    self.goal = None;
                    self.waits_for = seconds + self.rng.random_range(WAIT_ERROR);
                }
                Some(press) => self.presses.push((press, self.rng.random_range(REACTION))),
            }
        }
    }

    /// The tile to run at. If the way is shut, it goes up to what shuts it.
    fn next_tile(&mut self, grid: &Grid, here: Tile, goal: Tile) -> Tile {
        let mut on = |grid: &Grid| {
            let route = self.router.find(grid, here, goal).ok()??;
            Some(route.furthest_in_reach(grid, route.start()?, here)?.tile)
        };
        on(grid).or_else(|| on(self.as_made.as_ref()?)).unwrap_or(goal)
    }
}

pub(in crate::sim) fn follow_plan(
    (time, grid, level): (Res<Time>, Res<ChaseGrid>, Res<Level>),
    (pilot, mut controls): (ResMut<Pilot>, ResMut<Controls>),
    player: Single<(&Player, &Body)>,
    (gems, exits): (Query<&Prop, With<Gem>>, Query<&Prop, With<Exit>>),
) {
    let (pilot, seconds) = (pilot.into_inner(), time.delta_secs());
    let (player, body) = *player;
    let as_made = pilot.as_made.get_or_insert_with(|| level.map.grid());
    if pilot.rushes && pilot.orders.is_empty() && pilot.goal.is_none_or(|goal| goal == body.tile())
    {
        let [gems, exits] =
            [gems.iter().map(|gem| gem.0).collect(), exits.iter().map(|exit| exit.0).collect()];
        pilot
            .orders
            .extend(tour::shortest(as_made, body.tile(), gems, exits).into_iter().map(Order::Go));
    }
    pilot.waits_for -= seconds;
    pilot.take_orders(body.tile());

    let dashes =
        player.dashing > 0.0 || pilot.presses.iter().any(|&(press, _)| press == Order::Dash);
    let before = pilot.presses.len();
    // A key whose ability is not ready is pressed until it is.
    pilot.presses.retain_mut(|(press, due)| {
        *due -= seconds;
        let (key, ready) = match press {
            Order::Dash => (&mut controls.dash, player.dash.readiness() == 1.0),
            Order::Lure => (&mut controls.lure, player.lure.readiness() == 1.0),
            _ => (&mut controls.door, true),
        };
        let fires = *due <= 0.0 && ready && !*key;
        *key |= fires;
        !fires
    });

    pilot.steers_in -= seconds;
    if pilot.steers_in <= 0.0 || pilot.presses.len() < before {
        pilot.steers_in = pilot.rng.random_range(STEERING);
        controls.direction =
            pilot.goal.filter(|&goal| goal != body.tile()).map_or(Vec2::ZERO, |goal| {
                let leaps =
                    dashes && grid.terrain(Player::LEAPING).line_of_sight(body.tile(), goal);
                let next = if leaps { goal } else { pilot.next_tile(&grid, body.tile(), goal) };
                let eighths = ((centre_of(next) - body.position).to_angle() / FRAC_PI_4).round();
                Vec2::from_angle(eighths * FRAC_PI_4).round()
            });
    }
}

//! The waves of a Swarm run, and where their enemies appear.

use std::f32::consts::TAU;

use bevy::{math::FloatOrd, prelude::*};
use rand::{RngExt, seq::IndexedRandom};

use crate::{
    chase::{Body, ChaseGrid, centre_of, tile_at},
    map::{
        EnemyKind::{self, Ambusher, Brute, Flier, Hunter, Marcher, Slime},
        WALKER,
    },
    nav::Tile,
    sim::{Enemy, EventKind, GameEvent, Level, Player, Round, Rules},
};

/// Half a minute of Swarm.
pub struct Wave {
    /// What it is announced as.
    pub name: &'static str,
    /// The enemies that it brings, shared out among its packs.
    enemies: &'static [(u32, EnemyKind)],
}

/// The waves, in order. The last is the flood.
pub const WAVES: [Wave; 12] = [
    Wave { name: "Scouts", enemies: &[(30, Hunter)] },
    Wave { name: "The pack", enemies: &[(120, Hunter)] },
    Wave { name: "On parade", enemies: &[(60, Hunter), (120, Marcher)] },
    Wave { name: "Slime time", enemies: &[(100, Hunter), (160, Slime)] },
    Wave { name: "Something big", enemies: &[(240, Hunter), (1, Brute)] },
    Wave { name: "Wings", enemies: &[(300, Hunter), (40, Flier)] },
    Wave { name: "Ambush", enemies: &[(500, Hunter), (12, Ambusher)] },
    Wave { name: "The grand parade", enemies: &[(300, Hunter), (500, Marcher)] },
    Wave { name: "Stampede", enemies: &[(900, Hunter), (3, Brute)] },
    Wave { name: "High tide", enemies: &[(700, Hunter), (600, Slime), (60, Flier)] },
    Wave {
        name: "All of them",
        enemies: &[(1500, Hunter), (300, Marcher), (300, Slime), (2, Brute)],
    },
    Wave { name: "The flood", enemies: &[] },
];

impl Wave {
    /// The length of each, in seconds.
    const TIME: u32 = 30;

    /// The place in [`WAVES`] of the wave so many `seconds` into a run, and its age in seconds.
    pub fn at(seconds: f64) -> (usize, f64) {
        let time = f64::from(Self::TIME);
        ((seconds / time) as usize, seconds % time)
    }
}

/// The length of a run, in seconds.
pub(in crate::sim) const RUN_TIME: u32 = Wave::TIME * WAVES.len() as u32;
/// A wave comes in this many packs, evenly spaced in time.
const PACKS: u32 = 10;
/// A pack appears about this far from the player, and never nearer than this, in tiles.
const PACK_DISTANCE: f32 = 26.0;
const NEAREST: u64 = 16;
/// The horde that the flood builds up to, and the seconds that it takes.
const FLOOD: usize = 21_000;
const FLOOD_TIME: f64 = 20.0;
/// The flood appears this far from the player if there is room, in tiles.
const FLOOD_DISTANCE: u64 = 60;
/// No more come once there are this many for each open tile of the map.
const DENSEST: usize = 2;
/// Random tiles weighed as the place for a pack.
const DRAWS: usize = 300;

pub(in crate::sim) fn send_waves(
    mut commands: Commands,
    (time, round, grid): (Res<Time>, Res<Round>, Res<ChaseGrid>),
    mut level: ResMut<Level>,
    player: Single<(&Player, &Body)>,
    enemies: Query<(), With<Enemy>>,
    mut events: MessageWriter<GameEvent>,
) {
    let (player, body) = *player;
    let (number, age) = Wave::at(round.seconds);
    let Some(wave) = WAVES.get(number).filter(|_| level.setup.rules == Rules::Swarm) else {
        return;
    };
    let alive = enemies.count();
    let room = (DENSEST * level.places.len()).saturating_sub(alive);

    if number == WAVES.len() - 1 {
        let wanted = (FLOOD as f64 * (age / FLOOD_TIME).min(1.0)) as usize;
        for _ in 0..wanted.saturating_sub(alive).min(room) {
            let tile = level.random_place_beyond(&grid, body.tile(), FLOOD_DISTANCE);
            let position = level.somewhere_on(tile);
            level.spawn_enemy(&mut commands, Hunter, position);
        }
    }

    let interval = f64::from(Wave::TIME) / f64::from(PACKS);
    if age % interval >= time.delta_secs_f64() {
        return;
    }
    let pack = (age / interval) as u32;
    if pack == 0 {
        events.write(EventKind::Wave(number).at(body.position));
    }
    // Every second pack comes from ahead, so that running in circles meets them.
    let spread = if pack % 2 == 1 { TAU / 12.0 } else { TAU / 2.0 };
    let way = Vec2::from_angle(level.rng.random_range(-spread..spread)).rotate(player.facing);
    let middle = place_near(&mut level, &grid, body.position + way * PACK_DISTANCE, body.tile());

    let share = |&(count, kind): &(u32, EnemyKind)| {
        let due_by = |packs: u32| (count * packs).div_ceil(PACKS);
        std::iter::repeat_n(kind, (due_by(pack + 1) - due_by(pack)) as usize)
    };
    for (place, kind) in wave.enemies.iter().flat_map(share).take(room).enumerate() {
        // A sunflower spiral packs them evenly round the middle.
        let out = Vec2::from_angle(place as f32 * 2.4) * (place as f32).sqrt() * 0.4;
        let tile = tile_at(centre_of(middle) + out);
        let in_sight =
            grid.terrain(WALKER).line_of_sight(middle, tile) && level.is_footing(&grid, tile);
        let position = level.somewhere_on(if in_sight { tile } else { middle });
        level.spawn_enemy(&mut commands, kind, position);
        events.write(EventKind::Hatched(kind).at(position));
    }
}

/// An open tile about `wanted`, and not near the `player`.
fn place_near(level: &mut Level, grid: &ChaseGrid, wanted: Vec2, player: Tile) -> Tile {
    let draws: Vec<_> = level.places.sample(&mut level.rng, DRAWS).copied().collect();
    let fair = |&tile: &Tile| {
        level.is_footing(grid, tile) && tile.distance_squared(player) >= NEAREST.pow(2)
    };
    let nearest = draws
        .into_iter()
        .filter(fair)
        .min_by_key(|&tile| FloatOrd(centre_of(tile).distance(wanted)));
    nearest.unwrap_or_else(|| level.random_place_beyond(grid, player, NEAREST))
}

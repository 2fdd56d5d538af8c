//! From a map to a world of entities.

use bevy::prelude::*;
use rand::{SeedableRng, rngs::StdRng, seq::IndexedRandom};

use super::{
    Controls, Door, Exit, Gem, Nest, Player, PowerGem, Round, Upgrades, aim, enemies, pieces::patch,
};
use crate::{
    chase::{Body, ChaseGrid, SharedSearches, centre_of},
    map::{Map, Symbol},
    nav::{Grid, Tile},
};

/// The most tiles kept for choosing random places.
const MOST_PLACES: usize = 1 << 20;
/// Random enemies start at least this far from the player if there is room, in tiles.
const SAFE_DISTANCE: u64 = 10;
/// Random tiles tried before settling for the furthest of them.
const TRIES: usize = 24;

/// What the player is trying to do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rules {
    /// Collect the gems, meet the map's aim and reach the exit. With no exit and no aim, survive.
    Escape,
    /// Outlast the waves. Gems blast the enemies around them, and buy upgrades.
    Swarm,
    /// Nothing: the player cannot be hurt, and the round never ends.
    Sandbox,
}

/// How to play a map.
#[derive(Clone, Copy, Debug)]
pub struct Setup {
    /// What the player is trying to do.
    pub rules: Rules,
    /// Replaces the map's enemies with this many hunters.
    pub enemies: Option<u32>,
    /// Decides everything random.
    pub seed: u64,
}

/// The level being played.
#[derive(Resource)]
pub struct Level {
    pub(super) map: Map,
    pub(super) setup: Setup,
    pub(super) player: Entity,
    /// The one source of randomness.
    pub(super) rng: StdRng,
    /// Tiles from which the player could be reached when they were listed.
    pub(super) places: Vec<Tile>,
    pub(super) enemies_spawned: u32,
    /// The random enemies that were last asked for.
    pub(super) extras: Option<enemies::Extras>,
}

impl Level {
    /// The map, with every edit so far.
    pub fn map(&self) -> &Map {
        &self.map
    }

    /// How the map is being played.
    pub fn setup(&self) -> Setup {
        self.setup
    }

    /// Changes what the player is trying to do, in the middle of a round.
    pub fn set_rules(&mut self, rules: Rules) {
        self.setup.rules = rules;
    }

    /// The player's entity.
    pub fn player(&self) -> Entity {
        self.player
    }

    /// The number of enemies there have been.
    pub fn enemies_spawned(&self) -> u32 {
        self.enemies_spawned
    }

    pub(super) fn list_places(&mut self, around: Tile) {
        let region = self.map.reachable_from(around);
        // Over a chasm, the last list serves.
        if region.is_empty() {
            return;
        }
        // An odd stride does not line up with the rows of a map whose width is a power of two.
        let stride = (region.len() / MOST_PLACES) | 1;
        self.places = region.into_iter().step_by(stride).collect();
    }

    /// Whether anyone can stand on `tile`, and set nothing off.
    pub(super) fn is_footing(&self, grid: &Grid, tile: Tile) -> bool {
        grid.terrain(Player::ON_FOOT).is_open(tile) && !patch::forms_patches(self.map.get(tile))
    }

    /// A random open tile, well away from `avoid` if the map allows.
    pub(super) fn random_place(&mut self, grid: &Grid, avoid: Tile) -> Tile {
        self.random_place_beyond(grid, avoid, SAFE_DISTANCE)
    }

    /// A random open tile, at least `distance` tiles from `avoid` if the map allows.
    pub(super) fn random_place_beyond(&mut self, grid: &Grid, avoid: Tile, distance: u64) -> Tile {
        let mut furthest = avoid;
        for _ in 0..TRIES {
            let tile = self.places.choose(&mut self.rng).copied().unwrap_or(avoid);
            if self.is_footing(grid, tile)
                && tile.distance_squared(avoid) > furthest.distance_squared(avoid)
            {
                furthest = tile;
            }
            if furthest.distance_squared(avoid) >= distance.pow(2) {
                break;
            }
        }
        furthest
    }
}

/// Marks what goes when the level does.
#[derive(Component, Default)]
pub(super) struct InLevel;

/// Marks what a symbol of the map put there, and goes if that symbol is painted over.
#[derive(Component)]
pub(super) struct PlacedAt(pub Tile);

/// The tile of something that stays put: a gem, a door, a nest, a lure or an exit.
#[derive(Component, Clone, Copy, Debug, Deref)]
#[require(InLevel)]
pub struct Prop(pub Tile);

/// Clears away any level before, and begins a round on `map`.
pub fn start(world: &mut World, map: Map, setup: Setup) {
    despawn_all::<With<InLevel>>(world);
    lay_grid(world, &map);
    world.insert_resource(Round::default());
    world.insert_resource(Controls::default());
    world.insert_resource(Upgrades::default());

    let home = map.start_or_default().unwrap_or_default();
    let player = world.spawn((Player::default(), Body::at(centre_of(home)))).id();
    let rng = StdRng::seed_from_u64(setup.seed);
    let mut level =
        Level { map, setup, player, rng, places: Vec::new(), enemies_spawned: 0, extras: None };
    level.list_places(home);

    let pieces: Vec<_> = level.map.symbols().filter(|&(_, symbol)| is_piece(symbol)).collect();
    for (tile, symbol) in pieces {
        if setup.enemies.is_none() || !symbol.is_threat() {
            place(world, &mut level, tile, symbol);
        }
    }
    enemies::top_up(world, &mut level);
    world.insert_resource(level);
    world.run_system_cached(aim::judge).expect("the level has just been set up");
}

/// Whether `symbol` stands for an entity of one tile.
pub fn is_piece(symbol: Symbol) -> bool {
    symbol.is_threat()
        || matches!(symbol, Symbol::Door | Symbol::Gem | Symbol::Power | Symbol::Exit)
}

pub(super) fn lay_grid(world: &mut World, map: &Map) {
    let grid = ChaseGrid::new(map.grid());
    world.resource_mut::<SharedSearches>().prepare(&grid);
    world.insert_resource(grid);
    patch::lay_all(world, map);
}

/// Spawns what `symbol` stands for, if [it is a piece](is_piece).
pub(super) fn place(world: &mut World, level: &mut Level, tile: Tile, symbol: Symbol) {
    let (mut commands, prop) = (world.commands(), Prop(tile));
    match symbol {
        Symbol::Door => commands.spawn((prop, Door::default())),
        Symbol::Gem => commands.spawn((prop, Gem)),
        Symbol::Power => commands.spawn((prop, PowerGem)),
        Symbol::Nest => commands.spawn((prop, Nest::default())),
        Symbol::Exit if level.setup.rules != Rules::Swarm => {
            commands.spawn((prop, Exit::default()))
        }
        Symbol::Enemy(kind) => level.spawn_enemy(&mut commands, kind, centre_of(tile)),
        _ => return,
    }
    .insert(PlacedAt(tile));
    world.flush();
}

pub(super) fn despawn_all<F: bevy::ecs::query::QueryFilter>(world: &mut World) {
    let doomed: Vec<_> = world.query_filtered::<Entity, F>().iter(world).collect();
    // From the back, so that no row of a table has to move.
    doomed.into_iter().rev().for_each(|entity| _ = world.despawn(entity));
}

//! Pieces of many tiles: tiles of one symbol that touch along a side act as one.

use bevy::{math::FloatOrd, platform::collections::HashMap, prelude::*};

use super::{Bridge, Gate, Pen, Penned, Plate, Trap, gate};
use crate::{
    chase::{Body, ChaseGrid, centre_of},
    map::{EnemyKind, Map, Symbol},
    nav::{Ground, Tile},
    sim::{
        Enemy, Level, Player,
        level::{InLevel, despawn_all},
    },
};

/// The tiles of one trap, bridge, plate, gate or pen, and who stands on them.
#[derive(Component, Clone, Debug)]
#[require(InLevel)]
pub struct Patch {
    /// Never empty.
    pub tiles: Vec<Tile>,
    /// The smallest rectangle that holds them, in tile space.
    pub bounds: Rect,
    /// The enemies on it, but for fliers.
    pub(super) occupants: Vec<Entity>,
    pub(super) holds_player: bool,
}

impl Patch {
    fn new(tiles: Vec<Tile>) -> Self {
        let squares = tiles.iter().map(|&tile| Rect::from_center_size(centre_of(tile), Vec2::ONE));
        let bounds = squares.fold(Rect::EMPTY, |a, b| a.union(b));
        Self { tiles, bounds, occupants: Vec::new(), holds_player: false }
    }

    /// Its tile that is nearest to the middle of its bounds.
    pub(super) fn middle(&self) -> Tile {
        let distance = |tile: &&Tile| FloatOrd(centre_of(**tile).distance(self.bounds.center()));
        *self.tiles.iter().min_by_key(distance).expect("a patch is never empty")
    }

    pub(super) fn cover(&self, grid: &mut ChaseGrid, ground: Ground) {
        self.tiles.iter().for_each(|&tile| grid.set(tile, ground));
    }
}

/// The patch that each tile belongs to.
#[derive(Resource, Default)]
pub(in crate::sim) struct PatchAt(HashMap<Tile, Entity>);

pub(in crate::sim) fn forms_patches(symbol: Symbol) -> bool {
    matches!(symbol, Symbol::Trap | Symbol::Bridge | Symbol::Plate | Symbol::Gate | Symbol::Pen)
}

/// Replaces every patch with those of `map`, as they are when a round begins.
pub(in crate::sim) fn lay(world: &mut World, map: &Map) {
    despawn_all::<Or<(With<Patch>, With<Penned>)>>(world);
    let mut patch_at = HashMap::new();
    for (first, symbol) in map.symbols().filter(|&(_, symbol)| forms_patches(symbol)) {
        if patch_at.contains_key(&first) {
            continue;
        }
        let entity = world.spawn_empty().id();
        let mut tiles = vec![first];
        patch_at.insert(first, entity);
        let mut next = 0;
        while let Some(&tile) = tiles.get(next) {
            next += 1;
            let sides = [(1, 0), (-1, 0), (0, 1), (0, -1)].map(|(dx, dy)| tile.offset(dx, dy));
            let joins =
                |&side: &Tile| map.get(side) == symbol && patch_at.insert(side, entity).is_none();
            tiles.extend(sides.into_iter().filter(joins));
        }

        let patch = Patch::new(tiles);
        let ground = if symbol == Symbol::Gate { Ground::Wall } else { symbol.ground() };
        patch.cover(&mut world.resource_mut(), ground);
        let mut entity = world.entity_mut(entity);
        match symbol {
            Symbol::Trap => entity.insert(Trap::default()),
            Symbol::Bridge => entity.insert(Bridge::default()),
            Symbol::Plate => entity.insert(Plate::new(&map.header)),
            Symbol::Gate => entity.insert(Gate::default()),
            _ => entity.insert(Pen::new(&patch)),
        }
        .insert(patch);
    }
    world.insert_resource(PatchAt(patch_at));
    gate::link(world);
}

pub(in crate::sim) fn count_occupants(
    (level, patch_at): (Res<Level>, Res<PatchAt>),
    player: Single<&Body, With<Player>>,
    enemies: Query<(Entity, &Enemy, &Body)>,
    mut patches: Query<&mut Patch>,
) {
    if patch_at.0.is_empty() {
        return;
    }
    for mut patch in &mut patches {
        patch.occupants.clear();
        patch.holds_player = false;
    }
    // The map answers "none" sooner than the hash table does.
    let under = |body: &Body| {
        let tile = Some(body.tile()).filter(|&tile| forms_patches(level.map.get(tile)))?;
        patch_at.0.get(&tile).copied()
    };
    if let Some(mut patch) = under(*player).and_then(|patch| patches.get_mut(patch).ok()) {
        patch.holds_player = true;
    }
    enemies.iter().for_each(|(entity, enemy, body)| {
        if let Some(mut patch) = under(body).and_then(|patch| patches.get_mut(patch).ok())
            && enemy.kind != EnemyKind::Flier
        {
            patch.occupants.push(entity);
        }
    });
}

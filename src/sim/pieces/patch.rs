//! Pieces of many tiles: tiles of one symbol that touch along a side act as one.

use bevy::{math::FloatOrd, prelude::*};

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
pub(in crate::sim) struct PatchAt {
    /// For each tile of the map, row by row: 0, or 1 more than a place in `patches`. Empty while
    /// there are no patches.
    numbers: Vec<u32>,
    patches: Vec<Entity>,
}

/// Where a tile that is on the map is in [`PatchAt::numbers`].
fn index(map: &Map, tile: Tile) -> usize {
    tile.y as usize * map.width() as usize + tile.x as usize
}

pub(in crate::sim) fn forms_patches(symbol: Symbol) -> bool {
    matches!(symbol, Symbol::Trap | Symbol::Bridge | Symbol::Plate | Symbol::Gate | Symbol::Pen)
}

/// Replaces every patch with those of `map`, as they are when a round begins.
pub(in crate::sim) fn lay(world: &mut World, map: &Map) {
    despawn_all::<Or<(With<Patch>, With<Penned>)>>(world);
    let mut patch_at = PatchAt::default();
    let PatchAt { numbers, patches } = &mut patch_at;
    for (first, symbol) in map.symbols().filter(|&(_, symbol)| forms_patches(symbol)) {
        if numbers.is_empty() {
            *numbers = vec![0; (map.width() * map.height()) as usize];
        }
        let number = patches.len() as u32 + 1;
        let mut claim = |&tile: &Tile| {
            let is_new = map.get(tile) == symbol && numbers[index(map, tile)] == 0;
            if is_new {
                numbers[index(map, tile)] = number;
            }
            is_new
        };
        if !claim(&first) {
            continue;
        }
        let mut tiles = vec![first];
        let mut next = 0;
        while let Some(&tile) = tiles.get(next) {
            next += 1;
            let sides = [(1, 0), (-1, 0), (0, 1), (0, -1)].map(|(dx, dy)| tile.offset(dx, dy));
            tiles.extend(sides.into_iter().filter(&mut claim));
        }

        let patch = Patch::new(tiles);
        let ground = if symbol == Symbol::Gate { Ground::Wall } else { symbol.ground() };
        patch.cover(&mut world.resource_mut(), ground);
        let mut entity = world.spawn_empty();
        patches.push(entity.id());
        match symbol {
            Symbol::Trap => entity.insert(Trap::default()),
            Symbol::Bridge => entity.insert(Bridge::default()),
            Symbol::Plate => entity.insert(Plate::new(&map.header)),
            Symbol::Gate => entity.insert(Gate::default()),
            _ => entity.insert(Pen::new(&patch)),
        }
        .insert(patch);
    }
    world.insert_resource(patch_at);
    gate::link(world);
}

pub(in crate::sim) fn count_occupants(
    (level, patch_at): (Res<Level>, Res<PatchAt>),
    player: Single<&Body, With<Player>>,
    enemies: Query<(Entity, &Enemy, &Body)>,
    mut patches: Query<&mut Patch>,
) {
    if patch_at.patches.is_empty() {
        return;
    }
    for mut patch in &mut patches {
        patch.occupants.clear();
        patch.holds_player = false;
    }
    let under = |body: &Body| {
        let tile = Some(body.tile()).filter(|&tile| level.map.contains(tile))?;
        let place = patch_at.numbers[index(&level.map, tile)].checked_sub(1)?;
        Some(patch_at.patches[place as usize])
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

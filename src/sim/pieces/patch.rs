//! Pieces of many tiles: tiles of one symbol that touch along a side act as one.

use bevy::{math::FloatOrd, prelude::*};

use super::{Bridge, Gate, Pen, Plate, Trap, gate, pen};
use crate::{
    chase::{Body, ChaseGrid, centre_of},
    map::{EnemyKind, Map, Symbol, span_fill},
    nav::{Grid, Ground, Tile},
    sim::{Enemy, Level, Player, level::InLevel, repaint::MOST_MENDED},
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
        let corners = tiles.iter().map(|tile| IVec2::new(tile.x, tile.y));
        let corners = corners.fold(IRect::EMPTY, |bounds, corner| bounds.union_point(corner));
        let bounds = IRect { max: corners.max + 1, ..corners }.as_rect();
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
    /// For each tile of the map, row by row: 0, or 1 more than a place in `patches`. Empty until
    /// there is a patch.
    numbers: Vec<u32>,
    patches: Vec<Entity>,
    /// Tiles on which a patch has been painted or erased, and has yet to be laid.
    pub outdated: Vec<Tile>,
}

impl PatchAt {
    fn get(&self, map: &Map, tile: Tile) -> Option<Entity> {
        let place = self.numbers.get(map.index(tile)?)?.checked_sub(1)?;
        Some(self.patches[place as usize])
    }

    /// Gives the next number to the tiles with the symbol of `first` that are joined to it, and
    /// lists them.
    fn flood(&mut self, map: &Map, first: Tile) -> Vec<Tile> {
        if self.numbers.is_empty() {
            self.numbers = vec![0; (map.width() * map.height()) as usize];
        }
        let (symbol, number) = (map.get(first), self.patches.len() as u32 + 1);
        span_fill(first, |tile| {
            let free =
                map.index(tile).filter(|&at| self.numbers[at] == 0 && map.get(tile) == symbol);
            free.map(|at| self.numbers[at] = number).is_some()
        })
    }
}

pub(in crate::sim) fn forms_patches(symbol: Symbol) -> bool {
    matches!(symbol, Symbol::Trap | Symbol::Bridge | Symbol::Plate | Symbol::Gate | Symbol::Pen)
}

/// Spawns every patch of `map`, as it is when a round begins.
pub(in crate::sim) fn lay_all(world: &mut World, map: &Map) {
    lay(world, map, PatchAt::default(), map.symbols());
}

/// Despawns every patch.
pub(in crate::sim) fn clear(world: &mut World, level: &mut Level) {
    let all = Vec::from_iter(world.query_filtered::<Entity, With<Patch>>().iter(world));
    all.into_iter().for_each(|patch| _ = remove(world, &level.map, patch));
    pen::release(world, level, |_, _| true);
}

/// Despawns a patch, gives its tiles their own ground back, and returns them.
fn remove(world: &mut World, map: &Map, patch: Entity) -> Vec<Tile> {
    let tiles = world.entity_mut(patch).take::<Patch>().map_or_else(Vec::new, |patch| patch.tiles);
    world.despawn(patch);
    let grid: &mut Grid = &mut world.resource_mut::<ChaseGrid>();
    tiles.iter().for_each(|&tile| grid.set(tile, map.get(tile).ground()));
    tiles
}

/// Lays afresh the patches that the outdated tiles were part of, or join. The rest keep their state,
/// unless very many tiles are outdated.
pub(in crate::sim) fn mend(world: &mut World, level: &mut Level) {
    let mut tiles = std::mem::take(&mut world.resource_mut::<PatchAt>().outdated);
    if tiles.is_empty() {
        return;
    } else if tiles.len() > MOST_MENDED {
        clear(world, level);
        return lay_all(world, &level.map);
    }
    let (map, mut patch_at) = (&level.map, std::mem::take(&mut *world.resource_mut::<PatchAt>()));
    for tile in tiles.clone() {
        let joined = tile.sides().into_iter().filter(|&side| map.get(side) == map.get(tile));
        for touched in joined.chain([tile]) {
            let Some(patch) = patch_at.get(map, touched) else { continue };
            let freed = remove(world, map, patch);
            freed.iter().flat_map(|&tile| map.index(tile)).for_each(|at| patch_at.numbers[at] = 0);
            tiles.extend(freed);
        }
    }
    pen::release(world, level, |map, tile| patch_at.get(map, tile).is_none());
    let map = &level.map;
    lay(world, map, patch_at, tiles.into_iter().map(|tile| (tile, map.get(tile))));
}

/// Spawns the patches that hold any of `seeds`, where there are none yet.
fn lay(
    world: &mut World,
    map: &Map,
    mut patch_at: PatchAt,
    seeds: impl Iterator<Item = (Tile, Symbol)>,
) {
    for (first, symbol) in seeds.filter(|&(_, symbol)| forms_patches(symbol)) {
        if patch_at.get(map, first).is_some() {
            continue;
        }
        let patch = Patch::new(patch_at.flood(map, first));
        let ground = if symbol == Symbol::Gate { Ground::Wall } else { symbol.ground() };
        patch.cover(&mut world.resource_mut(), ground);
        let mut entity = world.spawn_empty();
        patch_at.patches.push(entity.id());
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
    let under = |body: &Body| patch_at.get(&level.map, body.tile());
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

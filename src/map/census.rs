//! How many tiles of a map have each symbol, and the limits on its pieces.

use super::{MAX_ENEMIES, Map, Symbol};
use crate::nav::Tile;

/// The most pieces that a map may have besides its enemies: gems, doors, nests and the rest.
pub const MAX_PIECES: u32 = 1_000_000;

/// More of something than a map may have.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum LimitError {
    /// This many enemies, drawn and random together.
    #[error("{0} enemies, drawn and random together, are more than the limit of {MAX_ENEMIES}")]
    Enemies(u64),
    /// This many other pieces.
    #[error("{0} gems, doors, nests and other pieces are more than the limit of {MAX_PIECES}")]
    Pieces(u64),
}

/// A count for each symbol, kept under the symbol's character.
#[derive(Clone, Debug)]
pub(super) struct Census(Box<[u32; 128]>);

impl Census {
    pub fn of(symbols: impl IntoIterator<Item = Symbol>) -> Self {
        let mut census = Self(Box::new([0; 128]));
        symbols.into_iter().for_each(|symbol| census.0[symbol.glyph() as usize] += 1);
        census
    }

    pub fn get(&self, symbol: Symbol) -> u32 {
        self.0[symbol.glyph() as usize]
    }

    /// Notes that a tile which had `old` now has `new`.
    #[inline]
    pub fn replace(&mut self, old: Symbol, new: Symbol) {
        self.0[old.glyph() as usize] = self.get(old).saturating_sub(1);
        self.0[new.glyph() as usize] = self.get(new).saturating_add(1);
    }

    fn total(&self, wanted: impl Fn(Symbol) -> bool) -> u64 {
        let symbols = Symbol::ALL.into_iter().filter(|&symbol| wanted(symbol));
        symbols.map(|symbol| u64::from(self.get(symbol))).sum()
    }
}

fn is_enemy(symbol: Symbol) -> bool {
    matches!(symbol, Symbol::Enemy(_))
}

fn is_other_piece(symbol: Symbol) -> bool {
    !symbol.is_terrain() && !is_enemy(symbol)
}

impl Map {
    /// How many tiles have `symbol`. It takes constant time.
    pub fn count(&self, symbol: Symbol) -> u32 {
        self.census().get(symbol)
    }

    /// How many enemies are drawn on the map, of all kinds.
    pub fn drawn_enemies(&self) -> u32 {
        self.census().total(is_enemy) as u32
    }

    /// How many enemies and nests are drawn. With none, a round places some enemies at random.
    pub fn threats(&self) -> u32 {
        self.census().total(Symbol::is_threat) as u32
    }

    /// Whether the map is within the limits on enemies and other pieces.
    pub fn check_limits(&self) -> Result<(), LimitError> {
        self.check_edit([])
    }

    /// Whether the map would be within the limits after `changes`, which name each tile once.
    ///
    /// It takes time for each change, and no memory.
    pub fn check_edit(
        &self,
        changes: impl IntoIterator<Item = (Tile, Symbol)>,
    ) -> Result<(), LimitError> {
        let mut census = self.census().clone();
        for (tile, symbol) in changes.into_iter().filter(|&(tile, _)| self.contains(tile)) {
            census.replace(self.get(tile), symbol);
        }
        let enemies = census.total(is_enemy) + u64::from(self.header.enemies.unwrap_or(0));
        let pieces = census.total(is_other_piece);
        if enemies > MAX_ENEMIES.into() {
            Err(LimitError::Enemies(enemies))
        } else if pieces > MAX_PIECES.into() {
            Err(LimitError::Pieces(pieces))
        } else {
            Ok(())
        }
    }
}

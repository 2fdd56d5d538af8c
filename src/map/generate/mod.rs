//! Makes levels from a seed.
//!
//! Each style digs connected floor out of solid wall, with loops in it so that a chased player
//! can dodge. `furnish` then adds the mud, the start, the exit, the gems and the enemies.

mod arena;
mod caves;
mod dice;
mod furnish;
mod lattice;
mod maze;
mod rooms;

pub use arena::arena;
use std::fmt;
use std::str::FromStr;

use super::error::quoted;
use super::{Map, SizeError, Symbol, Theme};
use dice::Dice;

/// The shortest side that has room for a loop and all the pieces, in tiles.
const MIN_SIDE: u32 = 8;

/// A kind of generated level.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Style {
    /// Open, winding caverns with pools of mud.
    Caves,
    /// Rooms joined by corridors, with doors.
    Rooms,
    /// A hedge maze with short cuts.
    Maze,
}

impl Style {
    /// Every style.
    pub const ALL: [Self; 3] = [Self::Caves, Self::Rooms, Self::Maze];

    const fn title(self) -> &'static str {
        match self {
            Self::Caves => "Caves",
            Self::Rooms => "Rooms",
            Self::Maze => "Maze",
        }
    }
}

impl fmt::Display for Style {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.title().to_lowercase())
    }
}

/// A word that names no [`Style`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("unknown style {0}: choose caves, rooms or maze")]
pub struct UnknownStyle(String);

impl FromStr for Style {
    type Err = UnknownStyle;

    fn from_str(word: &str) -> Result<Self, Self::Err> {
        let style = Self::ALL.into_iter().find(|style| style.title().eq_ignore_ascii_case(word));
        style.ok_or_else(|| UnknownStyle(quoted(word)))
    }
}

/// Makes a level that is ready to play. The same arguments give the same level, on every
/// platform and in every release.
///
/// Side steps join all of its open tiles. Each side must be from 8 to 4096 tiles.
pub fn generate(style: Style, width: u32, height: u32, seed: u64) -> Result<Map, SizeError> {
    SizeError::check(width.into(), height.into(), MIN_SIDE)?;
    let mut map = Map::filled(width, height, Symbol::Wall)?;
    let mut dice = Dice::new(seed);
    let (dig, theme, tiles_per_pool): (fn(&mut Map, &mut Dice), _, _) = match style {
        Style::Caves => (caves::dig, Theme::Cavern, caves::TILES_PER_POOL),
        Style::Rooms => (rooms::dig, Theme::Dungeon, rooms::TILES_PER_POOL),
        Style::Maze => (maze::dig, Theme::Garden, maze::TILES_PER_POOL),
    };
    dig(&mut map, &mut dice);
    furnish::furnish(&mut map, tiles_per_pool, &mut dice);
    map.header.name = Some(format!("{} {seed}", style.title()));
    map.header.theme = theme;
    Ok(map)
}

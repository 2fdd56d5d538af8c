//! What can stand on a tile, and the character for each.

use crate::nav::Ground;

/// A way of chasing the player.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum EnemyKind {
    /// Moves in eight directions, and never cuts a corner.
    Hunter,
    /// Moves in four directions.
    Marcher,
    /// Moves like a chess king, and slips through diagonal gaps.
    Slime,
    /// Heads for where the player is going.
    Ambusher,
}

impl EnemyKind {
    /// Every kind.
    pub const ALL: [Self; 4] = [Self::Hunter, Self::Marcher, Self::Slime, Self::Ambusher];
}

/// What a map has on one tile.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Symbol {
    /// Open ground.
    Floor,
    /// Blocks the way.
    Wall,
    /// Slow ground.
    Mud,
    /// A door, open at first.
    Door,
    /// Where the player starts.
    Start,
    /// A way out.
    Exit,
    /// Something to collect.
    Gem,
    /// Where an enemy starts.
    Enemy(EnemyKind),
    /// Keeps hatching hunters.
    Nest,
}

impl Symbol {
    /// Every symbol.
    pub const ALL: [Self; 12] = [
        Self::Floor,
        Self::Wall,
        Self::Mud,
        Self::Door,
        Self::Start,
        Self::Exit,
        Self::Gem,
        Self::Enemy(EnemyKind::Hunter),
        Self::Enemy(EnemyKind::Marcher),
        Self::Enemy(EnemyKind::Slime),
        Self::Enemy(EnemyKind::Ambusher),
        Self::Nest,
    ];

    /// Its usual character in a text map.
    pub const fn glyph(self) -> char {
        match self {
            Self::Floor => '.',
            Self::Wall => '#',
            Self::Mud => '~',
            Self::Door => 'D',
            Self::Start => 'S',
            Self::Exit => 'G',
            Self::Gem => '$',
            Self::Enemy(EnemyKind::Hunter) => 'E',
            Self::Enemy(EnemyKind::Marcher) => 'M',
            Self::Enemy(EnemyKind::Slime) => 'K',
            Self::Enemy(EnemyKind::Ambusher) => 'A',
            Self::Nest => 'N',
        }
    }

    /// What to call it, in lower case.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Floor => "floor",
            Self::Wall => "wall",
            Self::Mud => "mud",
            Self::Door => "door",
            Self::Start => "start",
            Self::Exit => "exit",
            Self::Gem => "gem",
            Self::Enemy(EnemyKind::Hunter) => "hunter",
            Self::Enemy(EnemyKind::Marcher) => "marcher",
            Self::Enemy(EnemyKind::Slime) => "slime",
            Self::Enemy(EnemyKind::Ambusher) => "ambusher",
            Self::Nest => "nest",
        }
    }

    /// The ground under it. A door is open at first, so it is floor.
    pub const fn ground(self) -> Ground {
        match self {
            Self::Wall => Ground::Wall,
            Self::Mud => Ground::Mud,
            _ => Ground::Floor,
        }
    }

    /// The symbol that `glyph` stands for, in either letter case.
    pub fn from_glyph(glyph: char) -> Option<Self> {
        const BY_CODE: [Option<Symbol>; 128] = {
            let mut table = [None; 128];
            let mut i = 0;
            while i < Symbol::ALL.len() {
                table[Symbol::ALL[i].glyph() as usize] = Some(Symbol::ALL[i]);
                i += 1;
            }
            table[b'O' as usize] = Some(Symbol::Floor);
            table[b'X' as usize] = Some(Symbol::Wall);
            table
        };
        *BY_CODE.get(glyph.to_ascii_uppercase() as usize)?
    }
}

//! What can stand on a tile, and the character for each.

use super::{CHASM, PEN, WATER};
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
    /// Crosses mud, water and chasms, and sets off nothing on the ground.
    Flier,
    /// Stands still until the player passes.
    Sleeper,
    /// Is two tiles wide, and faster than the player.
    Brute,
    /// Is three tiles wide, hatches others, and takes three blows to destroy.
    Queen,
}

impl EnemyKind {
    /// Every kind.
    pub const ALL: [Self; 8] = [
        Self::Hunter,
        Self::Marcher,
        Self::Slime,
        Self::Ambusher,
        Self::Flier,
        Self::Sleeper,
        Self::Brute,
        Self::Queen,
    ];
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
    /// Slow for those who walk, and quick for slimes.
    Water,
    /// A drop, which only a flier or a dash crosses.
    Chasm,
    /// A door, open at first.
    Door,
    /// Springs once the player has crossed it.
    Trap,
    /// Falls into a chasm once the player has crossed it.
    Bridge,
    /// Opens gates while enough enemies stand on it.
    Plate,
    /// Is shut unless the nearest plate is pressed.
    Gate,
    /// Holds the enemies that walk into it, until it is full. The player cannot enter.
    Pen,
    /// Where the player starts.
    Start,
    /// A way out.
    Exit,
    /// Something to collect.
    Gem,
    /// Makes the enemies flee for a while.
    Power,
    /// Where an enemy starts.
    Enemy(EnemyKind),
    /// Keeps hatching hunters.
    Nest,
}

impl Symbol {
    /// Every symbol.
    pub const ALL: [Self; 24] = [
        Self::Floor,
        Self::Wall,
        Self::Mud,
        Self::Water,
        Self::Chasm,
        Self::Door,
        Self::Trap,
        Self::Bridge,
        Self::Plate,
        Self::Gate,
        Self::Pen,
        Self::Start,
        Self::Exit,
        Self::Gem,
        Self::Power,
        Self::Enemy(EnemyKind::Hunter),
        Self::Enemy(EnemyKind::Marcher),
        Self::Enemy(EnemyKind::Slime),
        Self::Enemy(EnemyKind::Ambusher),
        Self::Enemy(EnemyKind::Flier),
        Self::Enemy(EnemyKind::Sleeper),
        Self::Enemy(EnemyKind::Brute),
        Self::Enemy(EnemyKind::Queen),
        Self::Nest,
    ];

    /// Its usual character in a text map.
    pub const fn glyph(self) -> char {
        match self {
            Self::Floor => '.',
            Self::Wall => '#',
            Self::Mud => '~',
            Self::Water => 'L',
            Self::Chasm => 'V',
            Self::Door => 'D',
            Self::Trap => '^',
            Self::Bridge => '=',
            Self::Plate => '_',
            Self::Gate => 'H',
            Self::Pen => 'U',
            Self::Start => 'S',
            Self::Exit => 'G',
            Self::Gem => '$',
            Self::Power => '!',
            Self::Enemy(EnemyKind::Hunter) => 'E',
            Self::Enemy(EnemyKind::Marcher) => 'M',
            Self::Enemy(EnemyKind::Slime) => 'K',
            Self::Enemy(EnemyKind::Ambusher) => 'A',
            Self::Enemy(EnemyKind::Flier) => 'Y',
            Self::Enemy(EnemyKind::Sleeper) => 'Z',
            Self::Enemy(EnemyKind::Brute) => 'R',
            Self::Enemy(EnemyKind::Queen) => 'Q',
            Self::Nest => 'N',
        }
    }

    /// What to call it, in lower case.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Floor => "floor",
            Self::Wall => "wall",
            Self::Mud => "mud",
            Self::Water => "water",
            Self::Chasm => "chasm",
            Self::Door => "door",
            Self::Trap => "trap",
            Self::Bridge => "bridge",
            Self::Plate => "plate",
            Self::Gate => "gate",
            Self::Pen => "pen",
            Self::Start => "start",
            Self::Exit => "exit",
            Self::Gem => "gem",
            Self::Power => "power",
            Self::Enemy(EnemyKind::Hunter) => "hunter",
            Self::Enemy(EnemyKind::Marcher) => "marcher",
            Self::Enemy(EnemyKind::Slime) => "slime",
            Self::Enemy(EnemyKind::Ambusher) => "ambusher",
            Self::Enemy(EnemyKind::Flier) => "flier",
            Self::Enemy(EnemyKind::Sleeper) => "sleeper",
            Self::Enemy(EnemyKind::Brute) => "brute",
            Self::Enemy(EnemyKind::Queen) => "queen",
            Self::Nest => "nest",
        }
    }

    /// Whether it is only a kind of ground. Every other symbol is a piece.
    pub const fn is_terrain(self) -> bool {
        matches!(self, Self::Floor | Self::Wall | Self::Mud | Self::Water | Self::Chasm)
    }

    /// Whether it can be walked on, by the player or by enemies.
    pub const fn is_walkable(self) -> bool {
        !matches!(self, Self::Wall | Self::Chasm)
    }

    /// Whether it is an enemy, or makes them.
    pub const fn is_threat(self) -> bool {
        matches!(self, Self::Enemy(_) | Self::Nest)
    }

    /// The ground under it. Doors and gates count as open.
    pub const fn ground(self) -> Ground {
        match self {
            Self::Wall => Ground::Wall,
            Self::Mud => Ground::Mud,
            Self::Water => WATER,
            Self::Chasm => CHASM,
            Self::Pen => PEN,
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

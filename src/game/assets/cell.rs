//! Where each sprite is on the sheet. `assets/README.md` has the layout.

use bevy::prelude::*;

use super::{CELL, COLUMNS};
use crate::map::EnemyKind;

/// A square of the sprite sheet.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cell {
    row: u8,
    column: u8,
    /// In cells of the usual size.
    side: u8,
}

impl Cell {
    pub const PLAYER: Self = Self::at(0, 0);
    pub const NEST: Self = Self::at(5, 0);
    pub const GEM: Self = Self::at(5, 4);
    pub const LURE: Self = Self::at(5, 8);
    pub const EXIT_SHUT: Self = Self::at(5, 12);
    pub const EXIT_OPEN: Self = Self::at(5, 13);
    pub const DOOR_ACROSS: Self = Self::at(6, 0);
    pub const DOOR_ALONG: Self = Self::at(6, 3);
    pub const HEART: Self = Self::at(6, 6);
    pub const HEART_LOST: Self = Self::at(6, 7);
    pub const DASH_ICON: Self = Self::at(6, 8);
    pub const LURE_ICON: Self = Self::at(6, 9);
    pub const DOOR_ICON: Self = Self::at(6, 10);
    pub const CLOCK: Self = Self::at(6, 11);
    pub const STAR: Self = Self::at(6, 12);
    pub const STAR_LOST: Self = Self::at(6, 13);
    pub const START: Self = Self::at(6, 14);
    pub const POINTER: Self = Self::at(6, 15);
    pub const DUST: Self = Self::at(7, 0);
    pub const SPARKLE: Self = Self::at(7, 4);
    pub const BURST: Self = Self::at(7, 8);
    pub const DOT: Self = Self::at(7, 12);
    pub const RING: Self = Self::at(7, 13);
    pub const SOLID: Self = Self::at(7, 15);
    pub const ASLEEP: Self = Self::at(10, 0);
    pub const FRIGHTENED: Self = Self::at(10, 4);
    pub const POWER_GEM: Self = Self::at(10, 8);
    pub const TRAP: Self = Self::at(10, 12);
    pub const BRIDGE_EAST_WEST: Self = Self::at(11, 0);
    pub const BRIDGE_NORTH_SOUTH: Self = Self::at(11, 3);
    pub const PLATE: Self = Self::at(11, 6);
    pub const GATE_ACROSS: Self = Self::at(11, 8);
    pub const GATE_ALONG: Self = Self::at(11, 11);
    pub const PEN: Self = Self::at(11, 14);
    pub const TIME_MEDAL: Self = Self::at(12, 0);
    pub const SCORE_MEDAL: Self = Self::at(12, 1);
    pub const NO_MEDAL: Self = Self::at(12, 2);
    pub const SKULL: Self = Self::at(12, 3);
    pub const PEN_ICON: Self = Self::at(12, 4);
    pub const CROWN: Self = Self::at(12, 5);
    pub const ALERT: Self = Self::at(12, 7);
    pub const SPLASH: Self = Self::at(12, 8);
    pub const CHIP: Self = Self::at(12, 12);
    pub const CHEVRON: Self = Self::at(12, 13);
    pub const PAUSE_ICON: Self = Self::at(12, 14);
    pub const DISC: Self = Self::at(12, 15);
    pub const UPGRADES: Self = Self::at(13, 0);

    /// The size of the sheet, in pixels.
    pub const SHEET: Vec2 = Vec2::new(256.0, 336.0);

    const fn at(row: u8, column: u8) -> Self {
        Self { row, column, side: 1 }
    }

    /// The first frame of its walk.
    pub const fn enemy(kind: EnemyKind) -> Self {
        match kind {
            EnemyKind::Hunter => Self::at(1, 0),
            EnemyKind::Marcher => Self::at(2, 0),
            EnemyKind::Slime => Self::at(3, 0),
            EnemyKind::Ambusher => Self::at(4, 0),
            EnemyKind::Flier => Self::at(8, 0),
            EnemyKind::Sleeper => Self::at(9, 0),
            EnemyKind::Brute => Self { side: 2, ..Self::at(14, 0) },
            EnemyKind::Queen => Self { side: 3, ..Self::at(18, 0) },
        }
    }

    /// The cell so many further on, in reading order.
    pub const fn frame(self, frame: u32) -> Self {
        let along = self.column as u32 + frame * self.side as u32;
        let row = self.row + (along / COLUMNS) as u8 * self.side;
        Self { row, column: (along % COLUMNS) as u8, ..self }
    }

    /// Its width on the map at its natural size, in tiles.
    pub fn side(self) -> f32 {
        self.side.into()
    }

    /// In pixels.
    pub fn rect(self) -> Rect {
        let corner = Vec2::new(self.column.into(), self.row.into()) * CELL as f32;
        Rect { min: corner, max: corner + self.side() * CELL as f32 }
    }
}

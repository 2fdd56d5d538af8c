//! Which cell of the tile sheet shows a tile, given its neighbours.

use crate::{
    map::{Map, Symbol, Theme},
    nav::Tile,
};

/// Cells of the sheet, counted from the first of a theme. `assets/README.md` has the layout.
pub const LONE_WALL: u32 = 0;
pub const DEEP_WALL: u32 = 46;
pub const FLOOR: u32 = 48;
const DECORATED_FLOOR: u32 = 52;
const NORTH_SHADOW: u32 = 56;
const WEST_SHADOW: u32 = 60;
const BOTH_SHADOWS: u32 = 62;
const CORNER_SHADOW: u32 = 63;
pub const MUD: u32 = 64;
pub const WATER: u32 = 80;
pub const CHASM: u32 = 96;
const CELLS_PER_THEME: u32 = 112;

/// Clockwise from north, as the bits of a wall's mask are.
const AROUND: [(i32, i32); 8] =
    [(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)];

/// For each mask, its place among the 47 that can occur.
static WALL_CELLS: [u8; 256] = {
    let (mut cells, mut mask, mut next) = ([0; 256], 0, 0);
    while mask < 256 {
        cells[mask] = next;
        next += (joined(mask as u8) == mask as u8) as u8;
        mask += 1;
    }
    cells
};

/// Drops each corner that is not joined to both the sides next to it.
const fn joined(mask: u8) -> u8 {
    mask & (0b0101_0101 | (mask.rotate_left(1) & mask.rotate_right(1)))
}

pub fn themed(theme: Theme, cell: u32) -> u32 {
    theme as u32 * CELLS_PER_THEME + cell
}

/// A bridge is drawn over a chasm.
fn beneath(symbol: Symbol) -> Symbol {
    if symbol == Symbol::Bridge { Symbol::Chasm } else { symbol }
}

pub fn cell(map: &Map, tile: Tile) -> u32 {
    let is = |symbol, (dx, dy)| beneath(map.get(tile.offset(dx, dy))) == symbol;
    let mask = |symbol, step| {
        AROUND.iter().step_by(step).rev().fold(0, |mask, &to| mask << 1 | u8::from(is(symbol, to)))
    };
    // The same for a tile every time, with no pattern to the eye.
    let luck =
        (tile.x as u32).wrapping_mul(0x9E37_79B9) ^ (tile.y as u32).wrapping_mul(0x85EB_CA6B);
    let luck = (luck ^ luck >> 15).wrapping_mul(0x2C1B_3C6D) >> 16;

    let cell = match beneath(map.get(tile)) {
        Symbol::Wall => match u32::from(WALL_CELLS[usize::from(joined(mask(Symbol::Wall, 1)))]) {
            DEEP_WALL => DEEP_WALL + u32::from(luck.is_multiple_of(31)),
            edge => edge,
        },
        Symbol::Mud => MUD + u32::from(mask(Symbol::Mud, 2)),
        Symbol::Water => WATER + u32::from(mask(Symbol::Water, 2)),
        Symbol::Chasm => CHASM + u32::from(mask(Symbol::Chasm, 2)),
        _ => match [(0, -1), (-1, 0), (-1, -1)].map(|to| is(Symbol::Wall, to)) {
            [true, true, _] => BOTH_SHADOWS,
            [true, false, _] => NORTH_SHADOW + luck % 4,
            [false, true, _] => WEST_SHADOW + luck % 2,
            [false, false, true] => CORNER_SHADOW,
            _ if luck.is_multiple_of(13) => DECORATED_FLOOR + luck % 4,
            _ => FLOOR + luck % 4,
        },
    };
    themed(map.header.theme, cell)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn cells_follow_the_sheets_layout() {
        let map = crate::map::parse("test", b"#......\n...#.~~").unwrap().map;
        let cell = |x, y| cell(&map, Tile::new(x, y));
        // The corner wall joins the outside to its north and west: mask 193.
        assert_eq!(
            [cell(0, 0), cell(0, 1), cell(1, 1), cell(3, 1)],
            [34, BOTH_SHADOWS, CORNER_SHADOW, 5]
        );
        assert_eq!([cell(5, 1), cell(6, 1)], [MUD + 2, MUD + 8]);
    }
}

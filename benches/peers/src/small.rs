//! Small questions, whose answers should be cheap.

use std::{error::Error, hint::black_box};

use wassa::{
    map::{self, Style},
    nav::{Field, Moves, Router},
};

use crate::{
    arena::walls_of,
    table::{Table, median, timed},
};

pub fn classic_map() -> Result<(), Box<dyn Error>> {
    let map = map::parse("classic", include_bytes!("../../../maps/classic-25x10.txt"))?.map;
    let grid = map.grid();
    let (from, to) = map.start().zip(map.exit()).ok_or("the classic map has S and G")?;
    let mut router = Router::new(Moves::King);
    let mut table = Table::new("5,000 `king` searches on the classic 25×10 map", &["Router", "ms"]);
    for name in ["Unprepared", "Prepared"] {
        let mut batch = || {
            for _ in 0..5000 {
                black_box(router.find(&grid, black_box(from), to).is_ok());
            }
        };
        table.row(name, &[median((0..21).map(|_| timed(&mut batch).1 * 1e3).collect())]);
        assert_eq!(router.route().cost(&grid), 31.0);
        router.prepare(&grid);
    }
    Ok(())
}

pub fn near_chasers() -> Result<(), Box<dyn Error>> {
    let mut table = Table::new(
        "Ten chasers within 20 steps of the target, in generated caves without mud",
        &["Map", "Refresh µs", "Grid ms", "Index ms"],
    );
    for side in [256, 1024, 4096] {
        let map = map::generate(Style::Caves, side, side, 1)?;
        let (grid, build) = timed(|| walls_of(&map));
        let grid = grid?;
        let start = map.start().ok_or("a generated map has a start")?;
        let mut router = Router::new(Moves::Eight);
        let prepare = timed(|| router.prepare(&grid)).1;
        let exit = map.exit().ok_or("a generated map has an exit")?;
        let route = router.find(&grid, start, exit)?.ok_or("a generated map is connected")?;
        let trail: Vec<_> = route.tiles().take(120).collect();
        let mut field = Field::new(Moves::Eight);
        let refresh = |tiles: &[_]| {
            timed(|| field.advance(&grid, tiles[20], &tiles[..10], &mut { u32::MAX })).1 * 1e6
        };
        let micros = median(trail.windows(21).map(refresh).collect());
        table.row(&format!("{side}²"), &[micros, build * 1e3, prepare * 1e3]);
    }
    Ok(())
}

//! The searches alone: `cargo run --no-default-features --example without_bevy`.

use wassa::nav::{Field, Grid, Ground, Moves, NavError, Router, Tile};

fn main() -> Result<(), NavError> {
    // A wall down the middle, with a gap at the bottom.
    let ground =
        |tile: Tile| if tile.x == 50 && tile.y < 90 { Ground::Wall } else { Ground::Floor };
    let mut grid = Grid::new(100, 100, ground)?;
    let (player, enemies) = (Tile::new(90, 10), [Tile::new(10, 10), Tile::new(20, 80)]);

    // One route, all at once.
    if let Some(route) = Router::new(Moves::Eight).find(&grid, enemies[0], player)? {
        println!("round the wall: {:.1} over {} tiles", route.cost(&grid), route.tiles().count());
    }

    // Everyone's route, twenty steps at a time, after a hole opens.
    grid.set(Tile::new(50, 10), Ground::Floor);
    let mut field = Field::new(Moves::Eight);
    let frames = (1..).find(|_| field.advance(&grid, player, &enemies, &mut 20));
    println!("the shared search took {} frames", frames.unwrap_or_default());
    for (enemy, lead) in
        enemies.iter().filter_map(|&enemy| Some((enemy, field.lead(&grid, enemy)?)))
    {
        println!("{enemy} steps to {}, with {:.1} to go", lead.next, lead.cost);
    }
    Ok(())
}

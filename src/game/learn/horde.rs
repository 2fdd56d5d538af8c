//! A search for each enemy, beside one search for them all.

use super::{
    narration::{count, place},
    scene::{Board, Scene},
    setup::Setup,
};
use crate::nav::{Algorithm, Progress, Textbook, Tile};

pub fn scene(setup: &Setup, step: u32) -> Scene {
    let (separate, shared) = (one_each(setup, step), one_for_all(setup, step));
    let step = separate.closed().max(shared.closed());
    let left = match separate.is_finished {
        true => format!("Left: all done after {}.", count(separate.closed(), "step")),
        false => format!(
            "Left: the enemy at {} is searching.",
            place(separate.search.nodes().next().map_or(setup.start, |first| first.tile))
        ),
    };
    let right = match shared.search.current() {
        Some(node) if !shared.is_finished => {
            format!(
                "Right: the search closes {}, the open tile nearest to the player.",
                place(node.tile)
            )
        }
        _ => format!(
            "Right: all done after {}, and no tile was closed twice.",
            count(shared.closed(), "step")
        ),
    };
    let sentence = match step {
        0 => "On the left each enemy will search for the player in turn. On the right one search \
              will spread out from the player. Press Space to play."
            .into(),
        _ => format!("{left}\n{right}"),
    };
    Scene { boards: vec![separate, shared], sentence, step }
}

/// A* from each enemy to the player, one after another.
fn one_each(setup: &Setup, mut steps: u32) -> Board {
    let from = |tile, steps| Board::between(setup, setup.a_star(), [tile, setup.start], steps);
    let mut board = from(setup.enemies.first().copied().unwrap_or(setup.start), steps);
    for &enemy in setup.enemies.iter().skip(1) {
        steps -= board.search.expanded() as u32;
        if steps == 0 {
            board.is_finished = false;
            break;
        }
        let next = from(enemy, steps);
        board.earlier.push(std::mem::replace(&mut board.search, next.search));
        board.routes.extend(next.routes);
        board.is_finished = next.is_finished;
    }
    titled(Board { is_tallied: true, ..board }, "A* for each")
}

fn one_for_all(setup: &Setup, steps: u32) -> Board {
    let mut search = outwards(setup, setup.start);
    let is_finished = reach(setup, &mut search, &setup.enemies, steps);
    let reached = setup.enemies.iter().filter(|&&enemy| is_closed(&search, enemy));
    let routes = reached.filter_map(|&enemy| search.route_to(enemy)).collect();
    titled(
        Board { routes, is_finished, ..Board::new("", Algorithm::Dijkstra, search) },
        "One for all",
    )
}

fn titled(board: Board, title: &str) -> Board {
    let figures =
        format!("{} closed, {}", board.closed(), count(board.routes.len() as u32, "route"));
    Board { title: title.into(), figures, ..board }
}

/// Dijkstra's search from `tile`, with no goal.
pub fn outwards(setup: &Setup, tile: Tile) -> Textbook {
    Textbook::outwards(&setup.grid, setup.moves(), tile).expect("pieces stand on open tiles")
}

pub fn is_closed(search: &Textbook, tile: Tile) -> bool {
    search.node(tile).is_some_and(|node| node.closed)
}

/// Takes at most so many steps, and says whether every enemy has been reached that can be.
pub fn reach(setup: &Setup, search: &mut Textbook, enemies: &[Tile], steps: u32) -> bool {
    (0..steps).any(|_| {
        search.advance(&setup.grid, &mut 1) != Progress::Searching
            || enemies.iter().all(|&enemy| is_closed(search, enemy))
    })
}

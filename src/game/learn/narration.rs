//! Sentences about a search, made from its own numbers.

use super::{
    scene::Board,
    setup::{Setting, Setup},
};
use crate::nav::{Algorithm, Heuristic, Moves, Node, Tile};

/// More tiles than this are counted, and not named.
const MOST_NAMED: usize = 4;

pub fn name(algorithm: Algorithm) -> &'static str {
    match algorithm {
        Algorithm::BreadthFirst => "Breadth-first",
        Algorithm::Dijkstra => "Dijkstra",
        Algorithm::Greedy(_) => "Greedy",
        Algorithm::AStar { .. } => "A*",
        Algorithm::JumpPoints => "Jump points",
    }
}

/// What the open list is ranked by, which is the large number on each tile.
pub fn rank(algorithm: Algorithm) -> &'static str {
    match algorithm {
        Algorithm::BreadthFirst => "moves",
        Algorithm::Dijkstra => "g",
        Algorithm::Greedy(_) => "h",
        Algorithm::AStar { .. } | Algorithm::JumpPoints => "f",
    }
}

/// What that number means.
pub fn meaning(algorithm: Algorithm) -> &'static str {
    match algorithm {
        Algorithm::BreadthFirst => "its moves from the start",
        Algorithm::Dijkstra => "g, the cost from the start",
        Algorithm::Greedy(_) => "h, the guess at the rest",
        Algorithm::AStar { weight, .. } if weight != 1.0 => "f = g + weight x h",
        Algorithm::AStar { .. } | Algorithm::JumpPoints => "f = g + h",
    }
}

pub fn column_letter(x: i32) -> char {
    char::from(b'A' + x as u8)
}

/// A letter for the column and a number for the row, as on a street map.
pub fn place(tile: Tile) -> String {
    format!("{}{}", column_letter(tile.x), tile.y + 1)
}

/// A cost to one decimal, unless it is whole.
pub fn figure(cost: f64) -> String {
    if (cost - cost.round()).abs() < 1e-4 { format!("{cost:.0}") } else { format!("{cost:.1}") }
}

/// A cost to two decimals. With one, too many sums would seem not to add up.
pub fn fine_figure(cost: f64) -> String {
    ((cost * 100.0).round() / 100.0).to_string()
}

/// "1 tile", "2 tiles".
pub fn count(number: u32, thing: &str) -> String {
    format!("{number} {thing}{}", if number == 1 { "" } else { "s" })
}

/// How the number on a tile comes about.
pub fn working(algorithm: Algorithm, node: Node) -> String {
    let [g, h, f] = [node.g, node.h, node.f].map(fine_figure);
    match algorithm {
        Algorithm::BreadthFirst => format!("{} from the start", count(node.g as u32, "move")),
        Algorithm::Dijkstra => format!("g = {g}"),
        Algorithm::Greedy(_) => format!("h = {h}"),
        Algorithm::AStar { weight, .. } if weight != 1.0 => {
            format!("f = {g} + {weight} × {h} = {f}")
        }
        _ => format!("f = {g} + {h} = {f}"),
    }
}

fn list(tiles: &[Node]) -> String {
    let names = Vec::from_iter(tiles.iter().map(|node| place(node.tile)));
    match &names[..] {
        [] => "nothing new".into(),
        [only] => only.clone(),
        _ if names.len() > MOST_NAMED => count(names.len() as u32, "tile"),
        [others @ .., last] => format!("{} and {last}", others.join(", ")),
    }
}

/// What a search's latest step did, and why.
pub fn step(setup: &Setup, board: &Board) -> String {
    let Some(node) = board.search.current() else {
        let start = place(setup.start);
        return format!(
            "Only the start, {start}, is open so far. Press → to take one step, or Space to play."
        );
    };
    let (who, taken) = (&board.title, place(node.tile));
    if board.is_finished {
        return format!(
            "{who} is done after {}. The other goes on.",
            count(board.closed(), "step")
        );
    }
    let before = Board::of(setup, board.algorithm, board.closed() - 1).search.open_list();
    let working = working(board.algorithm, node);
    let least = format!("its {working} is the least");
    let why = match (board.algorithm, before.get(1)) {
        (_, None) => format!("it is the only open tile ({working})"),
        (Algorithm::BreadthFirst, _) => "it has waited longest".into(),
        (_, Some(next)) if next.f > node.f => least,
        (_, Some(next)) if next.h > node.h => format!("{least}, and a smaller h wins the tie"),
        _ => format!("{least}, and the longest wait wins the tie"),
    };
    let opened = board.search.relaxed().filter(|(_, before)| before.is_none());
    let opened = list(&Vec::from_iter(opened.map(|(node, _)| node)));
    let verb =
        if board.algorithm == Algorithm::JumpPoints { "Its scans stop at" } else { "That opens" };
    let cheaper = board.search.relaxed().find_map(|(node, before)| {
        let [before, now] = [before?, node.g].map(figure);
        Some(format!(" The g of {} falls from {before} to {now}.", place(node.tile)))
    });
    format!("{who} closes {taken}: {why}. {verb} {opened}.{}", cheaper.unwrap_or_default())
}

/// What came of searches that have all finished.
pub fn result(setup: &Setup, boards: &[Board]) -> String {
    let outcome = |board: &Board| {
        let verdict = match board.excess(setup) {
            Some(excess) => format!("which is {} too much", figure(excess)),
            None => "the least possible".into(),
        };
        let (closed, cost) = (count(board.closed(), "tile"), figure(board.cost(setup)?));
        let route = match (board.algorithm, board.search.current()) {
            (Algorithm::BreadthFirst, Some(goal)) => {
                format!("{} cost", count(goal.g as u32, "move"))
            }
            _ => "route costs".into(),
        };
        Some(format!("{} closed {closed}. Its {route} {cost}, {verdict}.", board.title))
    };
    let Some(outcomes) = boards.iter().map(outcome).collect::<Option<Vec<_>>>() else {
        return "The open list ran out before the goal was reached, so there is no route.".into();
    };
    let remark = match boards {
        [board] if setup.lesson.offers(Setting::Heuristic) => {
            match (is_admissible(board.algorithm, setup.moves()), board.excess(setup)) {
                (true, _) => {
                    " With these settings the guess is never too high, so that is certain."
                }
                (false, None) => " That was luck: with these settings the guess can be too high.",
                (false, Some(_)) => " With these settings the guess can be too high.",
            }
        }
        [_] => " The route is found backwards: from the goal, follow the arrows to the start.",
        _ => "",
    };
    outcomes.join(if boards.len() > 1 { "\n" } else { "" }) + remark
}

/// Whether the weighted heuristic is never above the true cost, on any map.
pub fn is_admissible(algorithm: Algorithm, moves: Moves) -> bool {
    let Algorithm::AStar { heuristic, weight } = algorithm else { return true };
    match (heuristic, moves) {
        (Heuristic::Zero, _) => true,
        (Heuristic::Manhattan, Moves::Eight | Moves::King)
        | (Heuristic::Octile | Heuristic::Euclidean, Moves::King) => false,
        _ => weight <= 1.0,
    }
}

//! The textbook searches, step by step against an A* that is written out in full.

use proptest::prelude::*;
use wassa::nav::{Algorithm, Grid, Ground, Heuristic, Moves, Node, Progress, Textbook, Tile};

use crate::{
    plain::{costs, same_cost, step_cost, walk_cost},
    world::{World, config},
};

const CLOCKWISE: [(i32, i32); 8] =
    [(1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1)];

fn guess(heuristic: Heuristic, a: Tile, b: Tile) -> f64 {
    let (dx, dy) = (f64::from(a.x.abs_diff(b.x)), f64::from(a.y.abs_diff(b.y)));
    match heuristic {
        Heuristic::Zero => 0.0,
        Heuristic::Manhattan => dx + dy,
        Heuristic::Octile => (dx - dy).abs() + dx.min(dy) * 2f64.sqrt(),
        Heuristic::Chebyshev => dx.max(dy),
        Heuristic::Euclidean => dx.hypot(dy),
    }
}

/// A* on two lists. `open` is in the order of queueing.
struct Plain {
    algorithm: Algorithm,
    goal: Tile,
    open: Vec<Node>,
    closed: Vec<Node>,
}

impl Plain {
    fn queue(&mut self, tile: Tile, g: f64, parent: Option<Tile>) {
        let (h, f) = match self.algorithm {
            Algorithm::AStar { heuristic, weight } => {
                let h = guess(heuristic, tile, self.goal);
                (h, g + f64::from(weight) * h)
            }
            Algorithm::Greedy(heuristic) => {
                (guess(heuristic, tile, self.goal), guess(heuristic, tile, self.goal))
            }
            _ => (0.0, g),
        };
        self.open.retain(|node| node.tile != tile);
        self.open.push(Node { tile, g, h, f, parent, closed: false });
    }

    fn in_order(&self) -> Vec<Node> {
        let mut open = self.open.clone();
        open.sort_by_key(|node| [node.f, node.h].map(|value| (value * 1e7).round() as i64));
        open
    }

    /// Expands a tile, and returns those that it queued.
    fn step(&mut self, world: &World) -> Vec<Tile> {
        let current = Node { closed: true, ..self.in_order()[0] };
        self.open.retain(|node| node.tile != current.tile);
        self.closed.push(current);
        let mut queued = Vec::new();
        for next in CLOCKWISE.map(|(dx, dy)| current.tile.offset(dx, dy)) {
            let Some(cost) = step_cost(&world.grid, world.profile, current.tile, next) else {
                continue;
            };
            let g = current.g + if self.algorithm == Algorithm::BreadthFirst { 1.0 } else { cost };
            let greedy = matches!(self.algorithm, Algorithm::Greedy(_));
            let stands =
                |node: &Node| node.tile == next && (node.closed || greedy || node.g < g + 1e-7);
            if current.tile != self.goal && !self.open.iter().chain(&self.closed).any(stands) {
                self.queue(next, g, Some(current.tile));
                queued.push(next);
            }
        }
        queued
    }
}

fn assert_same(ours: Node, plain: Node) {
    let close = [(ours.g, plain.g), (ours.h, plain.h), (ours.f, plain.f)]
        .map(|(a, b)| (a - b).abs() < 1e-5);
    assert_eq!(
        (ours.tile, ours.parent, ours.closed, close),
        (plain.tile, plain.parent, plain.closed, [true; 3]),
        "{ours:?} is not {plain:?}"
    );
}

proptest! {
    #![proptest_config(config(400))]

    #[test]
    fn every_number_and_the_order_are_those_of_a_plain_search(seed: u64, kind in 0..6, heuristic in 0..5usize) {
        let mut world = World::new(seed);
        let (start, goal, heuristic) = (world.open_tile(), world.open_tile(), Heuristic::ALL[heuristic]);
        let algorithm = match kind {
            0 => Algorithm::BreadthFirst,
            1 => Algorithm::Dijkstra,
            2 => Algorithm::Greedy(heuristic),
            _ => Algorithm::AStar { heuristic, weight: [1.0, 0.5, 2.5][kind as usize - 3] },
        };
        let mut ours = Textbook::new(&world.grid, world.profile, algorithm, start, goal).unwrap();
        let mut plain = Plain { algorithm, goal, open: Vec::new(), closed: Vec::new() };
        plain.queue(start, 0.0, None);
        for step in 1..=120 {
            let progress = ours.advance(&world.grid, &mut 1);
            let queued = plain.step(&world);
            let current = plain.closed[plain.closed.len() - 1];
            assert_same(ours.current().unwrap(), current);
            assert_eq!(ours.relaxed().map(|(node, _)| node.tile).collect::<Vec<_>>(), queued);
            assert_eq!((ours.expanded(), ours.open_list().len()), (step, plain.open.len()));
            ours.open_list().into_iter().zip(plain.in_order()).for_each(|(a, b)| assert_same(a, b));
            assert_eq!(progress == Progress::Found, current.tile == goal);
            assert_eq!(progress == Progress::NoRoute, current.tile != goal && plain.open.is_empty());
            if progress != Progress::Searching {
                break;
            }
        }
        plain.closed.iter().for_each(|&node| assert_same(ours.node(node.tile).unwrap(), node));

        let mut again = Textbook::new(&world.grid, world.profile, algorithm, start, goal).unwrap();
        again.advance(&world.grid, &mut (ours.expanded() as u32));
        assert!(again.nodes().eq(ours.nodes()));
    }

    #[test]
    fn jump_points_find_a_cheapest_route(seed: u64) {
        let mut world = World::new(seed);
        let (start, goal) = (world.open_tile(), world.open_tile());
        let (grid, profile) = (&world.grid, world.profile);
        let mut search = Textbook::new(grid, profile, Algorithm::JumpPoints, start, goal).unwrap();
        let found = search.advance(grid, &mut { u32::MAX }) == Progress::Found;
        let best = costs(grid, profile, start).get(&goal).copied();
        assert_eq!(found, best.is_some());
        if let Some(best) = best {
            let tiles: Vec<_> = search.route_to(goal).unwrap().tiles().collect();
            assert!(tiles[0] == start && same_cost(walk_cost(grid, profile, &tiles), best));
            assert!(same_cost(search.node(goal).unwrap().g, best));
        }
    }
}

#[test]
fn jump_points_expand_only_the_turns() {
    let is_wall = |tile: Tile| tile.x == 10 && tile.y < 15;
    let grid =
        Grid::new(20, 20, |tile| if is_wall(tile) { Ground::Wall } else { Ground::Floor }).unwrap();
    let (start, goal) = (Tile::new(2, 2), Tile::new(18, 2));
    let mut search =
        Textbook::new(&grid, Moves::Eight, Algorithm::JumpPoints, start, goal).unwrap();
    assert_eq!(search.advance(&grid, &mut 10), Progress::Found);
}

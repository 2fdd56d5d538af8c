//! The other crates, each behind the same two calls: search, then price the answer.

use grid_pathfinding::PathingGrid;
use grid_util::{grid::ValueGrid, point::Point};
use wassa::nav::{Grid, Moves, Tile};

use crate::{
    flow_field::{self, FlowField, UNIT},
    table::timed,
};

/// The cost of the route that a peer found, and the seconds its search took.
pub type Answer = (Option<f64>, f64);

/// The `pathfinding` crate's A*, with integer costs and successors that do not allocate.
pub fn pathfinding(graph: &FlowField, moves: Moves, from: Tile, to: Tile) -> Answer {
    let diagonal = if moves == Moves::Four { 2 * UNIT } else { flow_field::lengths(moves)[4] };
    let estimate = |&(x, y): &(i32, i32)| {
        let (dx, dy) = (x.abs_diff(to.x), y.abs_diff(to.y));
        dx.max(dy) * UNIT + dx.min(dy) * (diagonal - UNIT)
    };
    let (found, seconds) = timed(|| {
        let successors = |&node: &(i32, i32)| graph.successors(node);
        pathfinding::prelude::astar(&(from.x, from.y), successors, estimate, |&node| {
            node == (to.x, to.y)
        })
    });
    (found.map(|(_, cost)| f64::from(cost) / f64::from(UNIT)), seconds)
}

/// The octile length of a line through `points`.
fn length(points: impl Iterator<Item = (i32, i32)> + Clone) -> f64 {
    let leg = |(a, b): ((i32, i32), (i32, i32))| {
        let (dx, dy) = (f64::from(a.0.abs_diff(b.0)), f64::from(a.1.abs_diff(b.1)));
        dx.max(dy) + dx.min(dy) * (2f64.sqrt() - 1.0)
    };
    points.clone().zip(points.skip(1)).map(leg).sum()
}

/// `grid_pathfinding`'s jump point search, which cuts corners.
pub fn grid_pathfinding(grid: &Grid) -> impl Fn(Tile, Tile) -> Answer {
    let mut peer = PathingGrid::new(grid.width() as usize, grid.height() as usize, false);
    grid.tiles().for_each(|tile| peer.set(tile.x, tile.y, !grid.is_open(tile)));
    peer.initialize();
    move |from, to| {
        let (from, to) = (Point::new(from.x, from.y), Point::new(to.x, to.y));
        let (found, seconds) = timed(|| peer.get_waypoints_single_goal(from, to, false));
        (found.map(|points| length(points.iter().map(|point| (point.x, point.y)))), seconds)
    }
}

/// `bevy_northstar` in its default mode, which is not exact.
pub fn northstar(grid: &Grid) -> impl Fn(Tile, Tile) -> Answer {
    use bevy_northstar::prelude::{GridSettingsBuilder, Nav, OrdinalGrid, PathfindArgs};

    let place = |tile: Tile| bevy_math::UVec3::new(tile.x as u32, tile.y as u32, 0);
    let settings = GridSettingsBuilder::new_2d(grid.width(), grid.height()).build();
    let mut peer = OrdinalGrid::new(&settings);
    for wall in grid.tiles().filter(|&tile| !grid.is_open(tile)) {
        peer.set_nav(place(wall), Nav::Impassable);
    }
    peer.build();
    move |from, to| {
        let (found, seconds) =
            timed(|| peer.pathfind(&mut PathfindArgs::new(place(from), place(to))));
        let cost = found.map(|path| {
            let points = path.path().iter().map(|point| (point.x as i32, point.y as i32));
            length(std::iter::once((from.x, from.y)).chain(points))
        });
        (cost, seconds)
    }
}

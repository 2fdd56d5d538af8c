//! The shortest tour of some gems that ends at an exit, by the Held–Karp algorithm.

use crate::{
    nav::{Grid, Router, Tile},
    sim::Player,
};

/// The most gems whose order is worked out at once. The time doubles with each.
const MOST_GEMS: usize = 14;
/// The most exits that are weighed.
const MOST_EXITS: usize = 4;
/// What a leg with no route counts as, so that it is left until last.
const NO_ROUTE: f32 = 1e6;

/// The stops from `start`. Of more than [`MOST_GEMS`] gems, it visits the nearest and no exit.
pub(super) fn shortest(
    grid: &Grid,
    start: Tile,
    mut gems: Vec<Tile>,
    mut exits: Vec<Tile>,
) -> Vec<Tile> {
    if gems.len() > MOST_GEMS {
        exits.clear();
    }
    for (tiles, most) in [(&mut gems, MOST_GEMS), (&mut exits, MOST_EXITS)] {
        tiles.sort_by_key(|tile| tile.distance_squared(start));
        tiles.truncate(most);
    }
    let mut router = Router::new(Player::ON_FOOT);
    let mut cost = |from: Tile, to: Tile| match router.find(grid, from, to) {
        Ok(Some(route)) => route.cost(grid) as f32,
        _ => NO_ROUTE,
    };
    // The start is the last of the stops.
    let stops: Vec<_> = gems.iter().copied().chain([start]).collect();
    let legs: Vec<Vec<_>> =
        stops.iter().map(|&from| gems.iter().map(|&to| cost(from, to)).collect()).collect();
    let way_out: Vec<_> = (stops.iter())
        .map(|&from| {
            exits.iter().map(|&exit| (cost(from, exit), exit)).min_by(|a, b| a.0.total_cmp(&b.0))
        })
        .collect();

    // For each set of gems still to take and each stop: the cost of the rest, and the next gem.
    let mut best: Vec<(f32, Option<usize>)> =
        way_out.iter().map(|out| (out.map_or(0.0, |(cost, _)| cost), None)).collect();
    let at = |left: usize, stop: usize| left * stops.len() + stop;
    let all = (1 << gems.len()) - 1;
    for left in 1..=all {
        for from in &legs {
            let untaken = (0..gems.len()).filter(|gem| left >> gem & 1 == 1);
            let via = untaken.map(|gem| (from[gem] + best[at(left ^ 1 << gem, gem)].0, Some(gem)));
            best.extend(via.min_by(|a, b| a.0.total_cmp(&b.0)));
        }
    }

    let mut tour = Vec::new();
    let (mut left, mut stop) = (all, gems.len());
    while let (_, Some(gem)) = best[at(left, stop)] {
        tour.push(gems[gem]);
        left ^= 1 << gem;
        stop = gem;
    }
    tour.extend(way_out[stop].map(|(_, exit)| exit));
    tour
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::nav::Ground;

    #[test]
    fn it_goes_away_from_the_exit_first_when_that_is_shorter() {
        let grid = Grid::new(30, 1, |_| Ground::Floor).unwrap();
        let row = |columns: &[i32]| columns.iter().map(|&x| Tile::new(x, 0)).collect::<Vec<_>>();
        let tour = shortest(&grid, Tile::new(10, 0), row(&[11, 20, 5]), row(&[29]));
        assert_eq!(tour, row(&[5, 11, 20, 29]));
    }
}

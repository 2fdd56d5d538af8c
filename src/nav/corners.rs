//! A prepared index for the rule `Eight` without mud: every jump, worked out in advance.
//!
//! A cheapest route bends only at the walls' corners. This graph lists, for each corner and each
//! way of arriving at it, the corners that the spines and ribs from there would find. A search
//! over it reads one cache line for each corner, and touches the grid only at its two ends.

use super::{
    Grid, Ground, Moves, Tile,
    direction::{Direction, Directions},
    landmarks::{Distances, Landmarks},
    moves::Units,
    rib::Rib,
    search::{Open, Space, advance},
};

const MOVES: Moves = Moves::Eight;
/// The most memory for corners and links, in bytes for each tile. A cluttered map gets no graph.
const MOST_BYTES_PER_TILE: usize = 8;
/// The parent of a corner that was found from where the search began.
const ROOT: u32 = u32::MAX;

/// A corner's number times four, plus half the number of the straight direction that arrives there.
#[derive(Clone, Copy)]
struct Link(u32);

impl Link {
    fn corner(self) -> u32 {
        self.0 / 4
    }

    fn arrival(self) -> usize {
        self.0 as usize % 4
    }
}

/// A corner, and what the latest search to reach it knows of it.
#[derive(Clone)]
#[repr(align(64))]
struct Corner {
    at: [u16; 2],
    /// For each arrival, the directions worth trying, and where its links begin; then their end.
    onward: [Directions; 4],
    links: [u32; 5],
    distances: Distances,
    /// The number of the search that wrote `parent` and `cost`.
    reached: u64,
    parent: u32,
    cost: Units,
}

impl Corner {
    #[inline(always)]
    fn tile(&self) -> Tile {
        Tile::new(self.at[0].into(), self.at[1].into())
    }
}

#[derive(Clone, Default)]
pub(super) struct Corners {
    corners: Vec<Corner>,
    links: Vec<Link>,
    /// Each corner's number, by [`Grid::index`].
    numbers: Vec<u32>,
    /// The number of the current search, and its root and goal.
    search: u64,
    ends: [Tile; 2],
    /// The cost of the best way to the goal so far, and the last corner on it.
    best: (Units, u32),
    /// The corners found from the root.
    first: Vec<Link>,
    open: Open<(Link, Units)>,
}

impl Corners {
    /// `None` if there is any mud, or the graph would be too large.
    pub fn new(grid: &Grid, landmarks: &Landmarks) -> Option<Self> {
        let mut graph = Self { numbers: vec![0; grid.sites().len()], ..Self::default() };
        let fits = |corners: &[Corner], links: &[Link]| {
            size_of_val(corners) + size_of_val(links) <= MOST_BYTES_PER_TILE * grid.sites().len()
        };
        for (index, &site) in grid.sites().iter().enumerate() {
            if site.ground() == Ground::Mud || !fits(&graph.corners, &[]) {
                return None;
            } else if site.is_corner() {
                let tile = grid.tile(index);
                let onward = [0, 2, 4, 6].map(Direction::new).map(|heading| {
                    let onward = MOVES.onward(heading, site);
                    if onward.is_within(Directions::only(heading)) {
                        Directions::NONE
                    } else {
                        onward
                    }
                });
                let (at, distances) = ([tile.x as u16, tile.y as u16], *landmarks.of(index));
                graph.numbers[index] = graph.corners.len() as u32;
                graph.corners.push(Corner {
                    at,
                    onward,
                    links: [0; 5],
                    distances,
                    reached: 0,
                    parent: ROOT,
                    cost: 0,
                });
            }
        }
        for number in 0..graph.corners.len() {
            let corner = &mut graph.corners[number];
            corner.links[0] = graph.links.len() as u32;
            for arrival in 0..4 {
                jump(grid, &graph.numbers, corner.tile(), corner.onward[arrival], &mut graph.links);
                corner.links[arrival + 1] = graph.links.len() as u32;
            }
            if !fits(&graph.corners, &graph.links) {
                return None;
            }
        }
        graph.corners.shrink_to_fit();
        graph.links.shrink_to_fit();
        Some(graph)
    }

    /// Begins a search from `root` to `goal`.
    pub fn begin(&mut self, grid: &Grid, landmarks: &Landmarks, root: Tile, goal: Tile) {
        (self.search, self.ends, self.best) = (self.search + 1, [root, goal], (Units::MAX, ROOT));
        self.open.restart();
        let onward = MOVES.legal(grid.site_at(root).open());
        if reaches(grid, root, onward, goal) {
            return self.best.0 = MOVES.distance(root, goal);
        }
        let mut first = std::mem::take(&mut self.first);
        first.clear();
        jump(grid, &self.numbers, root, onward, &mut first);
        let (mut space, open) = self.space(grid, landmarks);
        first.iter().for_each(|&link| space.relax(link, ROOT, root, 0, open));
        self.first = first;
    }

    /// Whether there is a route, once the search is over.
    pub fn advance(&mut self, grid: &Grid, landmarks: &Landmarks, steps: &mut u32) -> Option<bool> {
        let (mut space, open) = self.space(grid, landmarks);
        advance(&mut space, open, steps).then_some(self.best.0 != Units::MAX)
    }

    /// The next two turns of the route from the goal back to the root, after the one on `tile`.
    pub fn trace(&mut self, tile: Tile) -> [Tile; 2] {
        let corner = self.corners.get(self.best.1 as usize);
        self.best.1 = corner.map_or(ROOT, |corner| corner.parent);
        let from = corner.map_or(self.ends[0], Corner::tile);
        [elbow(from, tile), from]
    }

    pub fn expanded(&self) -> u64 {
        self.open.expanded
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&*self.corners)
            + size_of_val(&*self.links)
            + size_of_val(&*self.numbers)
            + self.open.bytes()
    }

    fn space<'a>(
        &'a mut self,
        grid: &'a Grid,
        landmarks: &'a Landmarks,
    ) -> (Query<'a>, &'a mut Open<(Link, Units)>) {
        let Self { corners, links, search, ends: [_, goal], best, open, .. } = self;
        let distances = *landmarks.of(grid.index(*goal));
        (
            Query {
                grid,
                landmarks,
                corners,
                links,
                search: *search,
                goal: *goal,
                distances,
                best,
            },
            open,
        )
    }
}

/// The graph, borrowed for one slice of a search.
struct Query<'a> {
    grid: &'a Grid,
    landmarks: &'a Landmarks,
    corners: &'a mut [Corner],
    links: &'a [Link],
    search: u64,
    goal: Tile,
    distances: Distances,
    best: &'a mut (Units, u32),
}

impl Query<'_> {
    /// Offers a corner the way from `parent`, which is on the tile `from` at `cost`.
    #[inline(always)]
    fn relax(
        &mut self,
        link: Link,
        parent: u32,
        from: Tile,
        cost: Units,
        open: &mut Open<(Link, Units)>,
    ) {
        let corner = &mut self.corners[link.corner() as usize];
        let cost = cost + MOVES.distance(from, corner.tile());
        if corner.reached != self.search || cost < corner.cost {
            (corner.reached, corner.cost, corner.parent) = (self.search, cost, parent);
            let bound = self.landmarks.bound(&corner.distances, &self.distances);
            open.push((link, cost), cost + bound.max(MOVES.distance(corner.tile(), self.goal)));
        }
    }
}

impl Space for Query<'_> {
    type Node = (Link, Units);

    #[inline(always)]
    fn best(&self) -> Units {
        self.best.0
    }

    #[inline(always)]
    fn is_current(&self, (link, cost): Self::Node) -> bool {
        self.corners[link.corner() as usize].cost == cost
    }

    #[inline(always)]
    fn expand(&mut self, (link, cost): Self::Node, open: &mut Open<Self::Node>) {
        let corner = &self.corners[link.corner() as usize];
        let (tile, straight) = (corner.tile(), MOVES.distance(corner.tile(), self.goal));
        // The landmarks rule out most corners before the grid need be asked.
        if self.landmarks.bound(&corner.distances, &self.distances) <= straight
            && reaches(self.grid, tile, corner.onward[link.arrival()], self.goal)
        {
            return *self.best = (cost + straight, link.corner()).min(*self.best);
        }
        let links =
            corner.links[link.arrival()] as usize..corner.links[link.arrival() + 1] as usize;
        for &next in &self.links[links] {
            self.relax(next, link.corner(), tile, cost, open);
        }
    }
}

/// Where the way from one tile to another leaves its spine for a rib.
fn elbow(from: Tile, to: Tile) -> Tile {
    let (dx, dy) = (to.x - from.x, to.y - from.y);
    let steps = dx.abs().min(dy.abs());
    from.offset(dx.signum() * steps, dy.signum() * steps)
}

/// Whether a jump from `from` in one of the directions `onward` would come upon `goal`.
fn reaches(grid: &Grid, from: Tile, mut onward: Directions, goal: Tile) -> bool {
    let (mut at, elbow) = (from, elbow(from, goal));
    while let Some(spine) = Direction::towards(at, elbow) {
        if !onward.has(spine) {
            return false;
        }
        at = spine.walk(at, 1);
        onward = MOVES.onward(spine, grid.site_at(at));
    }
    let steps = at.x.abs_diff(goal.x) + at.y.abs_diff(goal.y);
    Direction::towards(at, goal).is_none_or(|heading| {
        onward.has(heading) && Rib::new(grid, MOVES, heading).run(at, steps) == steps
    })
}

/// Lists the corners at the ends of all the ribs that start on `from`, or on a spine from it.
fn jump(grid: &Grid, numbers: &[u32], from: Tile, onward: Directions, found: &mut Vec<Link>) {
    let rib = |heading| Rib::new(grid, MOVES, heading);
    let mut run_out = |at: Tile, rib: Rib| {
        let end = rib.walk(grid.index(at), rib.run(at, u32::MAX));
        if MOVES.onward(rib.heading, grid.sites()[end]) != Directions::NONE {
            found.push(Link(numbers[end] * 4 + rib.heading.number() as u32 / 2));
        }
    };
    for heading in onward {
        let Some(ribs) = MOVES.ribs(heading) else {
            run_out(from, rib(heading));
            continue;
        };
        let (mut at, mut onward, ribs) = (from, onward, ribs.map(rib));
        while onward.has(heading) {
            at = heading.walk(at, 1);
            onward = MOVES.onward(heading, grid.sites()[grid.index(at)]);
            for rib in ribs.into_iter().filter(|rib| onward.has(rib.heading)) {
                run_out(at, rib);
            }
        }
    }
}

//! A jump point graph, for the rule `Eight` on floor and wall: every jump, worked out in advance.
//!
//! A cheapest route bends only at the walls' corners. This graph lists, for each corner and each
//! way of arriving at it, the corners that the scans from there would find. A search over it reads
//! one cache line for each corner, and touches the grid only at its two ends.

use super::{
    landmarks::{Distances, Landmarks},
    scan::StraightScan,
};
use crate::nav::{
    Grid, Ground, Moves, Tile,
    astar::{BucketQueue, SearchSpace, advance},
    bits,
    direction::{Direction, Directions},
    metric::{Metric, Units},
};

const MOVES: Moves = Moves::Eight;
const METRIC: Metric = Metric::fine(MOVES);
/// The most memory for corners and links, in bytes for each tile. A cluttered map gets no graph.
const MOST_BYTES_PER_TILE: usize = 8;
/// So many corners take about as long as one step of a search over the grid.
const EXPANDED_PER_STEP: u32 = 4;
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

type Queue = BucketQueue<(Link, Units)>;

/// A corner, and what the latest search to reach it knows of it.
#[derive(Clone)]
#[repr(align(64))]
struct Corner {
    at: [u16; 2],
    /// For each arrival, the directions worth trying, and where its links begin; then their end.
    successors: [Directions; 4],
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
pub struct JumpGraph {
    corners: Vec<Corner>,
    links: Vec<Link>,
    /// Each corner's number, by [`Grid::index`].
    numbers: Vec<u32>,
    /// How far building has got: the tiles looked at for corners, and the corners with links.
    scanned: usize,
    linked: usize,
    is_ready: bool,
    /// The number of the current search, and its root and goal.
    search: u64,
    ends: [Tile; 2],
    /// The cost of the best way to the goal so far, and the last corner on it.
    best: (Units, u32),
    /// The corners found from the root.
    first: Vec<Link>,
    open: Queue,
}

impl JumpGraph {
    /// Forgets the graph, to be built again.
    pub fn clear(&mut self) {
        self.corners.clear();
        self.links.clear();
        self.scanned = 0;
        self.linked = 0;
        self.is_ready = false;
    }

    pub fn is_ready(&self) -> bool {
        self.is_ready
    }

    /// Works on an unchanging `grid` until there is no more to do (`true`), or until `steps` is
    /// spent (`false`). If the open ground is not all floor, or the graph would be too large, it
    /// never becomes ready.
    pub fn build(&mut self, grid: &Grid, landmarks: &Landmarks, steps: &mut u32) -> bool {
        let tiles = grid.neighbourhoods().len();
        if grid.blocks().all_kinds() & !(Ground::Floor.bit() | Ground::Wall.bit()) != 0 {
            return true;
        } else if self.numbers.len() != tiles {
            self.numbers = vec![0; tiles];
        }
        while self.scanned < tiles || self.linked < self.corners.len() {
            let Some(left) = steps.checked_sub(1) else { return false };
            *steps = left;
            if self.scanned < tiles {
                self.find_corners(grid, landmarks);
            } else {
                self.link_corner(grid);
            }
            if size_of_val(&*self.corners) + size_of_val(&*self.links) > MOST_BYTES_PER_TILE * tiles
            {
                self.corners = Vec::new();
                self.links = Vec::new();
                self.numbers = Vec::new();
                return true;
            }
        }
        self.is_ready = true;
        true
    }

    fn find_corners(&mut self, grid: &Grid, landmarks: &Landmarks) {
        let rest = &grid.neighbourhoods()[self.scanned..];
        let found = (rest.iter().take(u64::BITS as usize).enumerate())
            .fold(0, |bits, (bit, around)| bits | u64::from(around.is_corner()) << bit);
        for place in bits::ones(found) {
            let index = self.scanned + place;
            let tile = grid.tile(index);
            let successors = [0, 2, 4, 6].map(Direction::new).map(|heading| {
                let successors = MOVES.successors(heading, grid.neighbourhoods()[index]);
                let turns = !successors.is_within(Directions::only(heading));
                if turns { successors } else { Directions::NONE }
            });
            self.numbers[index] = self.corners.len() as u32;
            self.corners.push(Corner {
                at: [tile.x as u16, tile.y as u16],
                successors,
                links: [0; 5],
                distances: *landmarks.of(grid, tile),
                reached: 0,
                parent: ROOT,
                cost: 0,
            });
        }
        self.scanned += u64::BITS as usize;
    }

    fn link_corner(&mut self, grid: &Grid) {
        let corner = &mut self.corners[self.linked];
        corner.links[0] = self.links.len() as u32;
        for arrival in 0..4 {
            jump(grid, &self.numbers, corner.tile(), corner.successors[arrival], &mut self.links);
            corner.links[arrival + 1] = self.links.len() as u32;
        }
        self.linked += 1;
    }

    /// Begins a search from `root` to `goal`.
    pub fn begin(&mut self, grid: &Grid, landmarks: &Landmarks, root: Tile, goal: Tile) {
        self.search += 1;
        self.ends = [root, goal];
        self.best = (Units::MAX, ROOT);
        self.open.restart();
        let successors = MOVES.legal(grid.neighbourhood(root).open());
        if reaches(grid, root, successors, goal) {
            return self.best.0 = METRIC.distance(root, goal);
        }
        let mut first = std::mem::take(&mut self.first);
        first.clear();
        jump(grid, &self.numbers, root, successors, &mut first);
        let (mut space, open) = self.space(grid, landmarks);
        first.iter().for_each(|&link| space.relax(link, ROOT, root, 0, open));
        self.first = first;
    }

    /// Whether there is a route, once the search is over.
    pub fn advance(&mut self, grid: &Grid, landmarks: &Landmarks, steps: &mut u32) -> Option<bool> {
        let (mut space, open) = self.space(grid, landmarks);
        let granted = steps.saturating_mul(EXPANDED_PER_STEP);
        let mut left = granted;
        let is_over = advance(&mut space, open, &mut left);
        *steps -= (granted - left).div_ceil(EXPANDED_PER_STEP);
        is_over.then_some(self.best.0 != Units::MAX)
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
    ) -> (GraphSpace<'a>, &'a mut Queue) {
        let Self { corners, links, search, ends: [_, goal], best, open, .. } = self;
        let distances = *landmarks.of(grid, *goal);
        (
            GraphSpace {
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
struct GraphSpace<'a> {
    grid: &'a Grid,
    landmarks: &'a Landmarks,
    corners: &'a mut [Corner],
    links: &'a [Link],
    search: u64,
    goal: Tile,
    distances: Distances,
    best: &'a mut (Units, u32),
}

impl GraphSpace<'_> {
    /// Offers a corner the way from `parent`, which is on the tile `from` at `cost`.
    #[inline(always)]
    fn relax(&mut self, link: Link, parent: u32, from: Tile, cost: Units, open: &mut Queue) {
        let corner = &mut self.corners[link.corner() as usize];
        let cost = cost + METRIC.distance(from, corner.tile());
        if corner.reached != self.search || cost < corner.cost {
            corner.reached = self.search;
            corner.cost = cost;
            corner.parent = parent;
            let bound = self.landmarks.bound(&corner.distances, &self.distances);
            open.push((link, cost), cost + bound.max(METRIC.distance(corner.tile(), self.goal)));
        }
    }
}

impl SearchSpace<Queue> for GraphSpace<'_> {
    #[inline(always)]
    fn best(&self) -> Units {
        self.best.0
    }

    #[inline(always)]
    fn is_current(&self, (link, cost): (Link, Units)) -> bool {
        self.corners[link.corner() as usize].cost == cost
    }

    #[inline(always)]
    fn expand(&mut self, (link, cost): (Link, Units), open: &mut Queue) {
        let corner = &self.corners[link.corner() as usize];
        let (tile, straight) = (corner.tile(), METRIC.distance(corner.tile(), self.goal));
        // The landmarks rule out most corners before the grid need be asked.
        if self.landmarks.bound(&corner.distances, &self.distances) <= straight
            && reaches(self.grid, tile, corner.successors[link.arrival()], self.goal)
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

/// Where the way from one tile to another turns from diagonal to straight.
fn elbow(from: Tile, to: Tile) -> Tile {
    let (dx, dy) = (to.x - from.x, to.y - from.y);
    let steps = dx.abs().min(dy.abs());
    from.offset(dx.signum() * steps, dy.signum() * steps)
}

/// Whether a jump from `from` in one of the directions `successors` would come upon `goal`.
fn reaches(grid: &Grid, from: Tile, mut successors: Directions, goal: Tile) -> bool {
    // The straight part comes second, but is the quicker to rule out.
    let elbow = elbow(from, goal);
    let (straight, steps) =
        (Direction::towards(elbow, goal), elbow.x.abs_diff(goal.x) + elbow.y.abs_diff(goal.y));
    let is_free = |heading| StraightScan::new(grid, MOVES, heading).run(elbow, steps) == steps;
    if !straight.is_none_or(is_free) {
        return false;
    }
    let mut at = from;
    while let Some(diagonal) = Direction::towards(at, elbow) {
        if !successors.has(diagonal) {
            return false;
        }
        at = diagonal.walk(at, 1);
        successors = MOVES.successors(diagonal, grid.neighbourhood(at));
    }
    straight.is_none_or(|heading| successors.has(heading))
}

/// Lists the corners that end the straight scans from `from`, and from the diagonals out of it.
fn jump(grid: &Grid, numbers: &[u32], from: Tile, successors: Directions, found: &mut Vec<Link>) {
    let straight = |heading| StraightScan::new(grid, MOVES, heading);
    let mut scan_straight = |at: Tile, scan: StraightScan| {
        let end = scan.walk(grid.index(at), scan.run(at, u32::MAX));
        if MOVES.successors(scan.heading, grid.neighbourhoods()[end]) != Directions::NONE {
            found.push(Link(numbers[end] * 4 + scan.heading.number() as u32 / 2));
        }
    };
    for heading in successors {
        let Some(branches) = MOVES.branches(heading) else {
            scan_straight(from, straight(heading));
            continue;
        };
        let (mut at, mut successors, branches) = (from, successors, branches.map(straight));
        while successors.has(heading) {
            at = heading.walk(at, 1);
            successors = MOVES.successors(heading, grid.neighbourhoods()[grid.index(at)]);
            for scan in branches.into_iter().filter(|scan| successors.has(scan.heading)) {
                scan_straight(at, scan);
            }
        }
    }
}

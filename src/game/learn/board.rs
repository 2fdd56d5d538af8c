//! A board, drawn: its ground, what the search knows of each tile, its routes and its pieces.

use bevy::prelude::*;

use super::{
    Board, Setting, Study,
    horde::is_closed,
    layout::{AXIS, LINE},
    narration::{self, figure},
    pointer::{Hold, Pointer},
    shapes::{at, layer, line, place, rounded, tag},
};
use crate::{
    chase::centre_of,
    game::{
        assets::Cell,
        ui::{Picture, Widget, centred, column, palette, picture, row, small, spring, text},
    },
    map::EnemyKind,
    nav::{Algorithm, Ground, Heuristic, Moves, Node, Tile},
};

/// From this many pixels a tile has room for g and h beside f, and for large figures.
const ROOMY: f32 = 44.0;
const LARGE_FIGURES: f32 = 38.0;
/// Below this, sprites shrink, and only the route has arrows.
const CRAMPED: f32 = 28.0;
/// The width of a small figure, in pixels.
const FIGURE: f32 = 7.8;
/// Seconds for a tile to open, and for a route to be traced back.
const OPENING_TIME: f32 = 0.15;
const TRACING_TIME: f32 = 0.9;
const GUESS: Color = Color::srgb_u8(0xff, 0x9e, 0xd2);
const WALL: Color = Color::srgb_u8(0x8c, 0x8f, 0xb0);
const MUD: Color = Color::srgb_u8(0x8a, 0x5a, 0x2b);

/// What a tile is to the search. They differ in lightness and in outline, as well as in hue.
#[derive(Clone, Copy, PartialEq)]
pub enum Look {
    Open,
    Closed,
    Route,
}

impl Look {
    /// Its ground, outline and lettering.
    pub fn colours(self) -> [Color; 3] {
        match self {
            Self::Open => [palette::INK, palette::YELLOW, palette::YELLOW],
            Self::Closed => [palette::BLUE.mix(&palette::INK, 0.25), Color::NONE, Color::WHITE],
            Self::Route => [palette::CREAM, Color::NONE, palette::INK],
        }
    }

    pub fn apply(self, widget: Widget, radius: f32) -> Widget {
        let [ground, outline, _] = self.colours();
        let width = if self == Self::Open { 2 } else { 0 };
        rounded(widget, radius).background(ground).border(UiRect::all(px(width)), outline)
    }
}

pub struct Drawing<'a> {
    pub study: &'a Study,
    pub board: &'a Board,
    /// Its tiles, and the side of one.
    pub area: Rect,
    pub side: f32,
}

impl Drawing<'_> {
    fn middle(&self, tile: Tile) -> Vec2 {
        self.area.min + centre_of(tile) * self.side
    }

    /// A square on a tile, this many pixels short of each edge.
    fn square(&self, tile: Tile, inset: f32, inside: impl IntoIterator<Item = Widget>) -> Widget {
        at(self.middle(tile), Vec2::splat(self.side - 2.0 * inset), inside)
    }

    pub fn draw(&self, pointer: &Pointer) -> Widget {
        let routes = self.routes();
        let on_route = |tile| routes.iter().any(|route| route.contains(&tile));
        let tiles = || self.study.setup().grid.tiles();
        let nodes = || self.board.search.nodes();
        let guide = self
            .board
            .chase
            .as_ref()
            .map_or(Some(&self.board.search), |chase| chase.followed.as_ref());
        let joins = routes.iter().flat_map(|route| route.windows(2));
        let join = |pair: &[Tile]| {
            line(self.middle(pair[0]), self.middle(pair[1]), self.side / 4.0, palette::CREAM)
        };
        layer([
            self.caption(),
            layer(self.axes()),
            layer(tiles().map(|tile| self.ground(tile))),
            layer(nodes().filter_map(|node| self.jump(node))),
            layer(joins.map(join)),
            layer(nodes().map(|node| self.node(node, on_route(node.tile)))),
            layer(self.labels()),
            match self.board.is_tallied {
                true => layer(tiles().filter_map(|tile| self.tally(tile, on_route(tile)))),
                false => layer(
                    guide
                        .into_iter()
                        .flat_map(|guide| guide.nodes())
                        .filter_map(|node| self.arrow(node, on_route(node.tile))),
                ),
            },
            layer(self.highlights(pointer)),
            layer(self.pieces()),
            layer(self.guess(pointer)),
        ])
    }

    /// As much of each route as has been traced back from its end.
    fn routes(&self) -> Vec<Vec<Tile>> {
        let is_new = self.board.routes.len() == 1
            && self.board.closed() == self.study.scene().step
            && self.board.is_finished;
        let share = if is_new { self.study.growth(TRACING_TIME) } else { 1.0 };
        let traced = self.board.routes.iter().map(|route| {
            let mut tiles = route.waypoints().to_vec();
            tiles.split_off((tiles.len() as f32 * (1.0 - share)) as usize)
        });
        traced.collect()
    }

    fn caption(&self) -> Widget {
        let words = [
            text(&self.board.title, palette::CREAM),
            spring(),
            text(&self.board.figures, palette::TEAL),
        ];
        let middle = Vec2::new(self.area.center().x, self.area.min.y - AXIS - LINE / 2.0);
        place(row(words), middle, Vec2::new(self.area.width(), LINE))
    }

    /// With enemies about, tiles show the way and not their costs.
    pub fn is_bare(&self) -> bool {
        !self.study.setup().enemies.is_empty()
    }

    fn axes(&self) -> impl Iterator<Item = Widget> {
        let grid = &self.study.setup().grid;
        let off = (self.side + AXIS) / 2.0;
        let label =
            |middle, label: String| at(middle, Vec2::splat(AXIS), [small(label, palette::DIM)]);
        let letters = (0..grid.width() as i32).map(move |x| {
            label(self.middle(Tile::new(x, 0)) - Vec2::Y * off, narration::column_letter(x).into())
        });
        let numbers = (0..grid.height() as i32)
            .map(move |y| label(self.middle(Tile::new(0, y)) - Vec2::X * off, (y + 1).to_string()));
        letters.chain(numbers)
    }

    fn ground(&self, tile: Tile) -> Widget {
        let grid = &self.study.setup().grid;
        let whole = self.square(tile, 0.0, []);
        match grid.get(tile) {
            Ground::Wall => {
                let face = if grid.is_open(tile.offset(0, 1)) { self.side / 6.0 } else { 0.0 };
                whole.background(WALL).border(UiRect::bottom(px(face)), WALL.darker(0.15))
            }
            Ground::Mud => whole.background(MUD),
            _ => rounded(self.square(tile, 1.0, []), self.side / 8.0).background(palette::SHADE),
        }
    }

    /// How far a tile's plate keeps from its edges: enough to show any mud under it.
    fn inset(&self, tile: Tile) -> f32 {
        let is_muddy = self.study.setup().grid.get(tile) == Ground::Mud;
        if is_muddy { (self.side / 7.0).round() } else { 1.0 }
    }

    /// On a board of many searches, how many of them have closed a tile.
    fn tally(&self, tile: Tile, on_route: bool) -> Option<Widget> {
        let searches = self.board.earlier.iter().chain([&self.board.search]);
        let times = searches.filter(|search| is_closed(search, tile)).count();
        let look = if on_route { Look::Route } else { Look::Closed };
        let figure = [small(format!("x{times}"), look.colours()[2])];
        let plate = look.apply(self.square(tile, self.inset(tile), figure), self.side / 8.0);
        let is_open = self.board.search.node(tile).is_some_and(|node| !node.closed);
        (times > 0 && (self.board.is_finished || !is_open)).then_some(plate)
    }

    /// The line that a scan ran along.
    fn jump(&self, node: Node) -> Option<Widget> {
        let parent = node.parent.filter(|parent| parent.distance_squared(node.tile) > 2)?;
        Some(line(self.middle(parent), self.middle(node.tile), 2.0, palette::SKY))
    }

    fn node(&self, node: Node, on_route: bool) -> Widget {
        let look = match (on_route, node.closed) {
            (true, _) => Look::Route,
            (_, true) => Look::Closed,
            _ => Look::Open,
        };
        let mut inset = self.inset(node.tile);
        let is_new = |(new, before): (Node, Option<f64>)| new.tile == node.tile && before.is_none();
        if !self.board.is_finished && self.board.search.relaxed().any(is_new) {
            inset = (self.side / 4.0).lerp(inset, self.study.growth(OPENING_TIME));
        }
        let is_bare = self.is_bare() || self.study.setup().piece_at(node.tile).is_some();
        let figures = if is_bare { Vec::new() } else { self.figures(node, look.colours()[2]) };
        look.apply(self.square(node.tile, inset, figures), self.side / 8.0)
    }

    pub fn has_decimals(&self) -> bool {
        let is_euclidean = matches!(
            self.board.algorithm,
            Algorithm::AStar { heuristic: Heuristic::Euclidean, .. }
        );
        let setup = self.study.setup();
        is_euclidean || setup.moves() == Moves::Eight || setup.number(Setting::Weight).fract() > 0.0
    }

    /// Whether the tiles have no room for decimals.
    pub fn is_rounded(&self) -> bool {
        self.has_decimals() && self.side < LARGE_FIGURES
    }

    /// The number that the tile is ranked by and, where there is room, the two that it is made of.
    fn figures(&self, node: Node, colour: Color) -> Vec<Widget> {
        let f = if self.is_rounded() { format!("{:.0}", node.f) } else { figure(node.f) };
        let is_large = self.side >= LARGE_FIGURES && !self.has_decimals();
        let f = if is_large { text(f, colour) } else { small(f, colour) };
        let is_a_star = matches!(self.board.algorithm, Algorithm::AStar { .. });
        if self.side < ROOMY || !is_a_star || self.has_decimals() {
            return vec![centred([f]).width(self.side)];
        }
        let sum = format!("{}+{}", figure(node.g), figure(node.h));
        let fits = sum.len() as f32 * FIGURE < self.side
            && self.study.setup().number(Setting::Weight) == 1.0;
        let sum = small(if fits { sum } else { String::new() }, colour.with_alpha(0.85));
        let line = |widget, height| centred([widget]).size(self.side, height);
        vec![column([line(sum, 13.0), line(f, 19.0)])]
    }

    /// An arrow on the edge that a tile shares with its parent, or that faces it.
    fn arrow(&self, node: Node, on_route: bool) -> Option<Widget> {
        let is_wanted = on_route || self.is_bare() || self.side >= CRAMPED;
        let way =
            (centre_of(node.parent.filter(|_| is_wanted)?) - centre_of(node.tile)).normalize();
        let to_edge = way / way.abs().max_element() * self.side / 2.0;
        let is_bare = self.is_bare();
        let middle = self.middle(node.tile) + if is_bare { Vec2::ZERO } else { to_edge };
        let colour =
            if on_route { palette::VERMILION } else { palette::SKY.mix(&Color::WHITE, 0.4) };
        let size = if is_bare { 16.0 } else { (self.side * 0.38).round().clamp(9.0, 16.0) };
        let arrow = picture(Picture::Sprite(Cell::POINTER), colour).turned(way.to_angle());
        Some(place(arrow, middle, Vec2::splat(size)))
    }

    /// A dot for each column and row that a Manhattan h counts, from the tile in question to the goal.
    fn guess(&self, pointer: &Pointer) -> Vec<Widget> {
        let (Algorithm::Greedy(heuristic) | Algorithm::AStar { heuristic, .. }) =
            self.board.algorithm
        else {
            return Vec::new();
        };
        let pointed = pointer.over.and_then(|(_, tile)| self.board.search.node(tile));
        let current = self.board.search.current().filter(|_| !self.board.is_finished);
        let ends = pointed.or(current).map(|node| node.tile).zip(self.study.setup().goal);
        let Some((from, goal)) = ends.filter(|_| heuristic == Heuristic::Manhattan) else {
            return Vec::new();
        };
        let way = Vec::from_iter(std::iter::successors(Some(from), |&tile| {
            match ((goal.x - tile.x).signum(), (goal.y - tile.y).signum()) {
                (0, 0) => None,
                (0, dy) => Some(tile.offset(0, dy)),
                (dx, _) => Some(tile.offset(dx, 0)),
            }
        }));
        // They run through the tiles' corners, clear of the figures and the arrows.
        let corners =
            Vec::from_iter(way.into_iter().map(|tile| self.middle(tile) + self.side * 0.34));
        let dot = |&corner: &Vec2| rounded(at(corner, Vec2::splat(9.0), []), 5.0).background(GUESS);
        let lines = corners.windows(2).map(|pair| line(pair[0], pair[1], 2.0, GUESS));
        lines.chain(corners[1..].iter().map(dot)).collect()
    }

    fn ring(&self, tile: Tile, width: f32, colour: Color) -> Widget {
        let ring = self.square(tile, -1.0, []).border(UiRect::all(px(width)), colour);
        rounded(ring, self.side / 6.0)
    }

    /// The tile that was just closed, the enemies' target, and the tile under the pointer with the
    /// way back from it.
    fn highlights(&self, pointer: &Pointer) -> Vec<Widget> {
        let mut rings = Vec::new();
        match &self.board.chase {
            Some(chase) => {
                let target = chase.followed.as_ref().and_then(|search| search.nodes().next());
                rings.extend(
                    target.map(|node| rounded(self.ring(node.tile, 3.0, Color::WHITE), self.side)),
                );
            }
            None if self.board.is_finished => {}
            None => rings.extend(
                self.board.search.current().map(|node| self.ring(node.tile, 3.0, Color::WHITE)),
            ),
        }
        if let Some((_, tile)) = pointer.over {
            let back = self.board.search.route_to(tile).filter(|_| pointer.hold.is_none());
            let back = back.iter().flat_map(|route| route.waypoints());
            rings.extend(back.map(|&tile| self.ring(tile, 2.0, palette::ORANGE)));
            let is_carrying = matches!(pointer.hold, Some(Hold::Piece(_)));
            rings.push(self.ring(tile, if is_carrying { 6.0 } else { 4.0 }, palette::ORANGE));
        }
        rings
    }

    fn player(&self) -> Tile {
        self.board.chase.as_ref().map_or(self.study.setup().start, |chase| chase.player)
    }

    fn sprite_size(&self) -> f32 {
        if self.side < CRAMPED { 24.0 } else { (self.side / 16.0).floor().clamp(2.0, 3.0) * 16.0 }
    }

    /// On small tiles they would cover figures, so there they go once the search has begun.
    fn labels(&self) -> Vec<Widget> {
        let setup = self.study.setup();
        if self.side < LARGE_FIGURES && self.study.scene().step > 0 {
            return Vec::new();
        }
        let label = |word: &str, colour: Color, tile: Tile| {
            let above = self.middle(tile) - Vec2::Y * (self.sprite_size() / 2.0 + 3.0);
            at(above, Vec2::new(self.side, AXIS), [tag(word, colour)])
        };
        let name = if self.is_bare() { "player" } else { "start" };
        let goal = setup.goal.map(|goal| label("goal", palette::GOLD, goal));
        goal.into_iter().chain([label(name, palette::TEAL, self.player())]).collect()
    }

    fn pieces(&self) -> Vec<Widget> {
        let (setup, hunter) = (self.study.setup(), Cell::enemy(EnemyKind::Hunter));
        let sprite = |cell: Cell, middle: Vec2, alpha: f32| {
            let sprite = picture(Picture::Sprite(cell), Color::WHITE.with_alpha(alpha));
            place(sprite, middle, Vec2::splat(self.sprite_size()))
        };
        // Runners are dragged by where they began, so that stays faintly in view.
        let alpha = if self.board.chase.is_some() { 0.15 } else { 1.0 };
        let enemies = setup.enemies.iter().map(|&tile| sprite(hunter, self.middle(tile), alpha));
        let mut pieces = Vec::from_iter(enemies);
        pieces.extend(setup.goal.map(|goal| sprite(Cell::STAR, self.middle(goal), 1.0)));
        pieces.push(sprite(Cell::PLAYER, self.middle(setup.start), alpha));
        if let Some(chase) = &self.board.chase {
            // Each keeps to its own part of a tile, so that a crowd looks like one.
            pieces.extend(chase.enemies.iter().enumerate().map(|(number, &tile)| {
                let aside = Vec2::from_angle(2.4 * number as f32) * self.side / 5.0;
                sprite(hunter, self.middle(tile) + aside, 1.0)
            }));
            pieces.push(sprite(Cell::PLAYER, self.middle(chase.player), 1.0));
        }
        pieces
    }

    /// What the search knows of a tile, on a plate under it.
    pub fn tooltip(&self, tile: Tile, page: Rect) -> Option<Widget> {
        let node = self.board.search.node(tile).filter(|_| self.board.chase.is_none())?;
        let state = if node.closed { "closed" } else { "open" };
        let words = format!(
            "{}, {state}: {}",
            narration::place(tile),
            narration::working(self.board.algorithm, node)
        );
        let width = 420.0;
        let x = self.middle(tile).x.min(page.max.x - width / 2.0).max(page.min.x + width / 2.0);
        let plate =
            centred([text(words, palette::INK)]).padding(6.0, 0.0).background(palette::ORANGE);
        let middle = Vec2::new(x, self.area.min.y - AXIS - LINE / 2.0);
        Some(at(middle, Vec2::new(width, LINE), [rounded(plate, 4.0)]))
    }
}

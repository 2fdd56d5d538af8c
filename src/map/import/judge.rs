//! Plausibility checks on a reading of a map: no floor, a start in a wall, pieces cut off.

use super::pieces::Pieces;
use crate::map::level::square;
use crate::map::{Map, Symbol};
use crate::nav::Tile;

/// Something about a level that its author is unlikely to have meant.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Fault {
    NoFloor,
    NoWalls,
    FewWalls,
    StartInWall,
    PiecesInWalls,
    Scattered,
    Cramped,
    ArtOutside,
    StartBesideFloor,
    PiecesCutOff,
    Divided,
    Unbounded,
}

impl Fault {
    /// What to tell people, if the fault is too grave for the level to be played unasked.
    pub fn complaint(self) -> Option<&'static str> {
        Some(match self {
            Self::NoFloor => "the map has no floor",
            Self::NoWalls => "no walls were found",
            Self::FewWalls => "hardly any walls were found",
            Self::StartInWall => "the start is deep in a wall",
            Self::PiecesInWalls => "most of the pieces are in walls",
            Self::Scattered => "the floor is in small pieces",
            Self::Cramped => "there is hardly any floor",
            Self::ArtOutside => "most of what is drawn lies outside the floor",
            _ => return None,
        })
    }

    /// Of two readings, the better is the one whose faults weigh less.
    pub fn weight(self) -> u32 {
        match self {
            Self::NoFloor => 100,
            _ if self.complaint().is_some() => 4,
            _ => 1,
        }
    }
}

/// The faults of the floor in `map`. `is_drawn` says where floor is drawn, and `walls` has the
/// walls that the scene itself has.
pub(super) fn floor_faults(
    map: &Map,
    walls: &Map,
    is_drawn: &[bool],
    pieces: &Pieces,
) -> Vec<Fault> {
    let start = pieces.start.and_then(|start| start.place_on(map));
    let region = start.map_or_else(|| map.largest_region(), |start| map.reachable_from(start));
    let Some(&any) = region.first() else {
        return vec![Fault::NoFloor];
    };
    let mut is_reached = vec![false; is_drawn.len()];
    let (mut first, mut last, mut drawn, mut bare_edge) = (any, any, 0, 0);
    for (&tile, index) in region.iter().filter_map(|tile| Some((tile, map.index(*tile)?))) {
        is_reached[index] = true;
        first = Tile::new(first.x.min(tile.x), first.y.min(tile.y));
        last = Tile::new(last.x.max(tile.x), last.y.max(tile.y));
        drawn += usize::from(is_drawn[index]);
        bare_edge += usize::from(!is_drawn[index] && map.is_on_edge(tile));
    }
    // Everything that the author drew, and how much of it the floor spans.
    let (mut art, mut art_within) = (0, 0);
    for ((tile, symbol), &is_drawn) in walls.symbols().zip(is_drawn) {
        let is_art = is_drawn || symbol == Symbol::Wall;
        let is_within = (first.x - 1..=last.x + 1).contains(&tile.x)
            && (first.y - 1..=last.y + 1).contains(&tile.y);
        art += usize::from(is_art);
        art_within += usize::from(is_art && is_within);
    }

    let size = region.len();
    let open = is_drawn.len() - (map.count(Symbol::Wall) + map.count(Symbol::Chasm)) as usize;
    let edge = (map.width() + map.height()) as usize * 2 - 4;
    let is_near_floor =
        |tile| square(tile, 1).any(|it| map.index(it).is_some_and(|it| is_reached[it]));
    let count =
        |wanted: &dyn Fn(Tile) -> bool| pieces.others.iter().filter(|it| wanted(it.tile)).count();
    let is_most = |part: usize| part >= 2 && part * 2 > pieces.others.len();
    let is_buried = |tile| square(tile, 1).all(|near| map.get(near) == Symbol::Wall);
    // An author's own start vouches for the floor round it, unless there is next to none.
    let is_vouched_for = start.is_some() && size >= 9;
    let is_a_hollow = drawn == 0 && size < art && size * 10 < is_drawn.len();
    let is_art_outside = art_within * 2 < art && drawn * 2 < size;
    [
        (Fault::StartInWall, pieces.start.is_some() && start.is_none()),
        (Fault::StartBesideFloor, start.is_some() && start != pieces.start.map(|it| it.tile)),
        (Fault::PiecesInWalls, is_most(count(&is_buried))),
        (Fault::PiecesCutOff, is_most(count(&|tile| !is_near_floor(tile)))),
        (Fault::Scattered, size * 5 < open && !is_vouched_for),
        (Fault::Cramped, (size * 20 < art_within.max(art / 2) || is_a_hollow) && !is_vouched_for),
        (Fault::ArtOutside, is_art_outside && !is_vouched_for),
        (Fault::Divided, size * 5 < open * 3),
        (Fault::Unbounded, bare_edge * 2 > edge),
    ]
    .into_iter()
    .filter_map(|(fault, is_present)| is_present.then_some(fault))
    .collect()
}

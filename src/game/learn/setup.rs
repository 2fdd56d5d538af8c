//! What the student can change: the map, who stands on it, and the lesson's settings.

use super::lessons::Lesson;
use crate::{
    map::{self, Symbol},
    nav::{Algorithm, Grid, Ground, Heuristic, Moves, Tile},
};

/// Something that a lesson lets the student choose.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Setting {
    Map,
    Moves,
    Heuristic,
    Weight,
    /// The search that runs beside the lesson's own.
    Rival,
    Enemies,
    Budget,
}

const RIVALS: [Option<Algorithm>; 3] =
    [None, Some(Algorithm::Dijkstra), Some(Algorithm::Greedy(Heuristic::Manhattan))];

impl Setting {
    pub fn name(self) -> &'static str {
        ["map", "moves", "heuristic", "weight", "compare with", "enemies", "tiles a frame"]
            [self as usize]
    }

    /// What each option means, where its name does not say.
    pub fn meanings(self) -> &'static [&'static str] {
        match self {
            Self::Moves => &["no diagonals", "a diagonal costs 1.41", "a diagonal costs 1"],
            Self::Heuristic => &[
                "h = 0, which makes it Dijkstra",
                "h = columns plus rows, as before",
                "h = distance, diagonals at 1.41",
                "h = distance, diagonals at 1",
                "h = the length of a straight line",
            ],
            _ => &[],
        }
    }

    pub fn options(self) -> &'static [&'static str] {
        match self {
            Self::Map => &["8x8", "25x10"],
            Self::Moves => &["four", "eight", "king"],
            Self::Heuristic => &["zero", "Manhattan", "octile", "Chebyshev", "Euclidean"],
            Self::Weight => &["1", "1.5", "2", "5"],
            Self::Rival => &["nothing", "Dijkstra", "greedy"],
            Self::Enemies => &["1", "2", "3", "6", "12"],
            Self::Budget => &["2", "4", "8", "16", "32"],
        }
    }
}

/// Something that can be dragged.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Piece {
    Start,
    Goal,
    Enemy(usize),
}

/// A lesson's map and settings, as they stand. Every piece is on an open tile of its own.
#[derive(Clone)]
pub struct Setup {
    pub lesson: &'static Lesson,
    pub grid: Grid,
    pub start: Tile,
    pub goal: Option<Tile>,
    pub enemies: Vec<Tile>,
    /// For each of the lesson's settings, which of its options is chosen.
    choices: Vec<usize>,
}

impl Setup {
    pub fn new(lesson: &'static Lesson) -> Self {
        Self::with(lesson, lesson.settings.iter().map(|&(_, usual)| usual).collect())
    }

    fn with(lesson: &'static Lesson, choices: Vec<usize>) -> Self {
        let text = lesson.maps[choice(lesson, &choices, Setting::Map)];
        let map = map::parse(lesson.title, text.as_bytes()).expect("a lesson's map reads").map;
        let enemies = map.symbols().filter(|(_, symbol)| matches!(symbol, Symbol::Enemy(_)));
        let mut enemies = Vec::from_iter(enemies.map(|(tile, _)| tile));
        if lesson.offers(Setting::Enemies) {
            let option = Setting::Enemies.options()[choice(lesson, &choices, Setting::Enemies)];
            let stride = enemies.len() / option.parse().unwrap_or(1);
            enemies = enemies.into_iter().step_by(stride).collect();
        }
        let start = map.start().expect("a lesson's map has a start");
        Self { lesson, grid: map.grid(), start, goal: map.exit(), enemies, choices }
    }

    /// Which of a setting's options is chosen: the first, if the lesson does not offer it.
    pub fn choice(&self, setting: Setting) -> usize {
        choice(self.lesson, &self.choices, setting)
    }

    /// What has been painted stays, unless the choice is of another map.
    pub fn choose(&mut self, setting: Setting, option: usize) {
        let offered = self.lesson.settings.iter().map(|&(offered, _)| offered);
        for (_, choice) in offered.zip(&mut self.choices).filter(|(other, _)| *other == setting) {
            *choice = option;
        }
        let fresh = Self::with(self.lesson, self.choices.clone());
        match setting {
            Setting::Map => *self = fresh,
            Setting::Enemies => {
                self.enemies = fresh.enemies;
                self.enemies.retain(|&tile| self.grid.is_open(tile) && tile != self.start);
            }
            _ => {}
        }
    }

    /// The chosen option of a setting whose options are numbers.
    pub fn number(&self, setting: Setting) -> f32 {
        setting.options()[self.choice(setting)].parse().expect("the options are numbers")
    }

    pub fn moves(&self) -> Moves {
        match self.lesson.offers(Setting::Moves) {
            true => Moves::ALL[self.choice(Setting::Moves)],
            false => self.lesson.moves,
        }
    }

    /// A* with the chosen heuristic and weight, or else with the best that are exact.
    pub fn a_star(&self) -> Algorithm {
        let heuristic = match self.lesson.offers(Setting::Heuristic) {
            true => Heuristic::ALL[self.choice(Setting::Heuristic)],
            false => Heuristic::exact_for(self.moves()),
        };
        Algorithm::AStar { heuristic, weight: self.number(Setting::Weight) }
    }

    pub fn rival(&self) -> Option<Algorithm> {
        RIVALS[self.choice(Setting::Rival)]
    }

    pub fn piece_at(&self, tile: Tile) -> Option<Piece> {
        let enemy = self.enemies.iter().position(|&enemy| enemy == tile).map(Piece::Enemy);
        let goal = (self.goal == Some(tile)).then_some(Piece::Goal);
        (self.start == tile).then_some(Piece::Start).or(goal).or(enemy)
    }

    /// Moves a piece to `tile` if that is free, and says whether it was.
    pub fn place(&mut self, piece: Piece, tile: Tile) -> bool {
        let is_free = self.grid.is_open(tile) && self.piece_at(tile).is_none();
        let place = match piece {
            Piece::Start => Some(&mut self.start),
            Piece::Goal => self.goal.as_mut(),
            Piece::Enemy(number) => self.enemies.get_mut(number),
        };
        place.filter(|_| is_free).map(|place| *place = tile).is_some()
    }

    /// Paints `tile` unless a piece is on it, and says whether it changed.
    pub fn paint(&mut self, tile: Tile, ground: Ground) -> bool {
        let before = self.grid.get(tile);
        if self.piece_at(tile).is_none() {
            self.grid.set(tile, ground);
        }
        self.grid.get(tile) != before
    }
}

fn choice(lesson: &Lesson, choices: &[usize], setting: Setting) -> usize {
    let at = lesson.settings.iter().position(|&(offered, _)| offered == setting);
    at.map_or(0, |at| choices[at])
}

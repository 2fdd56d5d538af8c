//! A small chase, frame by frame, with and without a limit on each frame's searching.

use super::{
    horde::{outwards, reach},
    narration::count,
    scene::{Board, Chase, END, Scene},
    setup::{Setting, Setup},
};
use crate::nav::{Algorithm, Textbook, Tile};

/// The frames that the player and an enemy take to cross a tile.
const PLAYER_FRAMES: u32 = 4;
const ENEMY_FRAMES: u32 = 6;
/// The chase lasts at least this many frames, though the player may have nowhere to run.
const SHORTEST: u32 = 60;

pub fn scene(setup: &Setup, step: u32) -> Scene {
    let route = Board::of(setup, setup.a_star(), END).routes.pop();
    let run = route.map_or(vec![setup.start], |route| route.tiles().collect());
    let last = (PLAYER_FRAMES * run.len() as u32).max(SHORTEST);
    let (step, budget) = (step.min(last), setup.number(Setting::Budget) as u32);
    let [free, limited] = [END, budget].map(|budget| {
        let mut state = State::new(setup, &run);
        (0..step).for_each(|_| state.frame(setup, budget));
        state
    });
    let sentence = match step {
        0 => "The player will run to the goal, with the same horde behind on both sides. Press → \
              for one frame, or Space to play."
            .into(),
        _ if step == last => format!(
            "With no budget, the worst frame closed {}. With a budget, only {}.\n\
             The price: the enemies chased a spot up to {} behind the player.",
            count(free.peak(), "tile"),
            limited.peak(),
            count(limited.worst_lag, "tile"),
        ),
        _ => limited.sentence(),
    };
    let boards = [(free, "No budget".into()), (limited, format!("Budget of {budget}"))];
    let boards = boards.map(|(state, title)| state.board(title, step == last)).into();
    Scene { boards, sentence, step }
}

struct State<'a> {
    /// The tiles that the player runs through.
    run: &'a [Tile],
    /// How far along it the player is.
    along: usize,
    enemies: Vec<Tile>,
    search: Textbook,
    /// How far along `run` the player was when `search` began.
    began: usize,
    is_searching: bool,
    /// The last search to finish, and where it began.
    followed: Option<(Textbook, usize)>,
    work: Vec<u32>,
    worst_lag: u32,
}

impl<'a> State<'a> {
    fn new(setup: &Setup, run: &'a [Tile]) -> Self {
        Self {
            run,
            along: 0,
            enemies: setup.enemies.clone(),
            search: outwards(setup, setup.start),
            began: 0,
            is_searching: true,
            followed: None,
            work: Vec::new(),
            worst_lag: 0,
        }
    }

    fn lag(&self) -> u32 {
        (self.along - self.followed.as_ref().map_or(0, |&(_, began)| began)) as u32
    }

    fn peak(&self) -> u32 {
        self.work.iter().copied().max().unwrap_or(0)
    }

    fn frame(&mut self, setup: &Setup, budget: u32) {
        let frame = self.work.len() as u32;
        self.along = ((frame / PLAYER_FRAMES) as usize).min(self.run.len() - 1);
        // A search always finishes before the next begins, or a running player would starve them all.
        if !self.is_searching && self.began != self.along {
            self.began = self.along;
            self.search = outwards(setup, self.run[self.began]);
            self.is_searching = true;
        }
        let before = self.search.expanded();

        if self.is_searching && reach(setup, &mut self.search, &self.enemies, budget) {
            self.is_searching = false;
            self.followed = Some((self.search.clone(), self.began));
        }
        if let Some((search, _)) = &self.followed
            && frame.is_multiple_of(ENEMY_FRAMES)
        {
            for enemy in &mut self.enemies {
                *enemy = search.node(*enemy).and_then(|node| node.parent).unwrap_or(*enemy);
            }
        }
        self.worst_lag = self.worst_lag.max(self.lag());
        self.work.push((self.search.expanded() - before) as u32);
    }

    fn sentence(&self) -> String {
        let closed = count(self.work.last().copied().unwrap_or(0), "tile");
        let search = match (self.is_searching, self.work.last()) {
            (true, _) => format!("closes {closed} and pauses"),
            (_, Some(0)) => "rests until the player moves on".into(),
            _ => format!("closes {closed} and is done"),
        };
        let enemies = match (&self.followed, self.lag()) {
            (None, _) => "wait for their first routes".into(),
            (_, 0) => "head straight for the player".into(),
            (_, lag) => {
                format!("head for the ring, where the player was {} ago", count(lag, "tile"))
            }
        };
        format!("On the right, the newest search (blue) {search}.\nThe enemies {enemies}.")
    }

    fn board(self, title: String, is_finished: bool) -> Board {
        let figures = format!("worst frame: {}", self.peak());
        let chase = Chase {
            player: self.run[self.along],
            enemies: self.enemies,
            followed: self.followed.map(|(search, _)| search),
            work: self.work,
            worst_lag: self.worst_lag,
        };
        let board = Board::new(title, Algorithm::Dijkstra, self.search);
        Board { chase: Some(chase), figures, is_finished, ..board }
    }
}

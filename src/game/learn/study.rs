//! The open lesson, and how far through it the student is.

use bevy::prelude::*;

use super::{END, LESSONS, Scene, Setting, Setup};
use crate::{game::ui::Menu, nav::Ground};

/// Playing takes about this many seconds, unless that is slower than [`SLOWEST`] steps a second.
const PLAYING_TIME: f32 = 10.0;
const SLOWEST: f32 = 3.0;

#[derive(Resource)]
pub struct Study {
    /// Which of [`LESSONS`] is open.
    pub index: usize,
    /// What a click paints.
    pub brush: Ground,
    setup: Setup,
    scene: Scene,
    /// The last scene.
    end: Scene,
    is_solved: bool,
    /// While playing, the part of a step that is due.
    playing: Option<f32>,
    /// Seconds since a step forwards, for what grows into place.
    age: f32,
}

impl Study {
    pub fn new(index: usize) -> Self {
        let lesson = &LESSONS[index];
        let setup = Setup::new(lesson);
        let [scene, end] = [0, END].map(|step| (lesson.scene)(&setup, step));
        let brush = lesson.brush;
        Self { index, brush, setup, scene, end, is_solved: false, playing: None, age: 0.0 }
    }

    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    pub fn scene(&self) -> &Scene {
        &self.scene
    }

    pub fn end(&self) -> &Scene {
        &self.end
    }

    pub fn is_solved(&self) -> bool {
        self.is_solved
    }

    pub fn is_playing(&self) -> bool {
        self.playing.is_some()
    }

    /// How far something that takes so many seconds to appear has got, from 0 to 1.
    pub fn growth(&self, seconds: f32) -> f32 {
        (self.age / seconds).min(1.0)
    }

    /// Changes the setup and, if `change` says that it did, shows how the searches now end.
    pub fn edit(&mut self, change: impl FnOnce(&mut Setup) -> bool) {
        if change(&mut self.setup) {
            self.end = (self.setup.lesson.scene)(&self.setup, END);
            self.is_solved = (self.setup.lesson.exercise.is_solved)(&self.setup, &self.end);
            self.go_to(END);
            self.age = f32::INFINITY;
        }
    }

    pub fn choose(&mut self, setting: Setting, option: usize) {
        let step = self.scene.step;
        let is_midway = (1..self.end.step).contains(&step);
        self.edit(|setup| {
            setup.choose(setting, option);
            true
        });
        // A rival changes nothing for the search that is being followed.
        if is_midway && setting == Setting::Rival {
            self.go_to(step);
        }
    }

    /// Stops playing, and shows this step.
    pub fn go_to(&mut self, step: u32) {
        let before = self.scene.step;
        self.scene = (self.setup.lesson.scene)(&self.setup, step);
        self.playing = None;
        self.age = if self.scene.step > before { 0.0 } else { f32::INFINITY };
    }

    pub fn step_by(&mut self, steps: i32) {
        self.go_to(self.scene.step.saturating_add_signed(steps));
    }

    /// At the end, playing begins again from the start.
    pub fn play_or_pause(&mut self) {
        if self.scene.step == self.end.step {
            self.go_to(0);
        }
        self.playing = if self.is_playing() { None } else { Some(0.5) };
    }
}

pub(super) fn play(time: Res<Time<Real>>, menu: Res<Menu>, mut study: ResMut<Study>) {
    study.age += time.delta_secs();
    if let Some(due) = study.playing.filter(|_| !menu.is_open()) {
        let due = due + time.delta_secs() * (study.end.step as f32 / PLAYING_TIME).max(SLOWEST);
        if due >= 1.0 {
            study.step_by(due as i32);
        }
        study.playing = (study.scene.step < study.end.step).then_some(due.fract());
    }
}

//! What the speakers would be sent.

use std::fs;

use bevy::prelude::*;
use wassa::{
    chase::Body,
    game::{
        Mode,
        audio::{Mix, RATE},
    },
    map::EnemyKind,
    sim::{EventKind, GameEvent, Level, Outcome, Round},
};

use crate::harness::Game;

const EFFECTS_ONLY: &str = r#"{"volume": 10, "music_volume": 0}"#;

/// A game with these settings, in which these enemies are walled off just below the player.
fn game(settings: &str, enemies: &str) -> Game {
    let folder = Game::empty_folder();
    let map = format!("enemies: none\nS.......G\n#########\n{enemies:.<9}\n");
    fs::write(folder.path().join("map.txt"), map).unwrap();
    fs::write(folder.path().join("saved.json"), settings).unwrap();
    Game::in_folder(folder, Some("map.txt"), Mode::Play)
}

impl Game {
    fn listen(&mut self, seconds: f32) -> Vec<f32> {
        let frame = |_| {
            let mix = self.frames(1).app.world_mut().non_send_mut::<Mix>().into_inner();
            Vec::from_iter(mix.take(RATE.get() as usize / 60))
        };
        (0..(seconds * 60.0) as u32).flat_map(frame).collect()
    }

    /// Skips to the end of every effect.
    fn hush(&mut self) -> &mut Self {
        self.app
            .world_mut()
            .resource_mut::<Time<Real>>()
            .advance_by(std::time::Duration::from_secs(2));
        self.app.world_mut().non_send_mut::<Mix>().nth(2 * RATE.get() as usize);
        self
    }

    fn happen(&mut self, kind: EventKind, times: usize) -> &mut Self {
        let at = self.app.world().get::<Body>(self.get::<Level>().player()).unwrap().position;
        self.app.world_mut().write_message_batch(vec![GameEvent { kind, at }; times]);
        self
    }
}

fn peak(samples: &[f32]) -> f32 {
    samples.iter().fold(0.0, |peak, sample| sample.abs().max(peak))
}

fn every_event() -> Vec<EventKind> {
    use EventKind::*;
    let mut all = vec![Collected, PoweredUp, Unlocked, Hurt, Dashed, Splashed, Fell, Slammed];
    all.extend([Lured, TrapSet, TrapSprang, Crumbled, Pressed, GateMoved, Penned, PenFilled]);
    all.extend([Woke, Roared, Blasted, Multiplied(2), Wave(0), Upgraded]);
    all.extend([Outcome::Escaped, Outcome::Caught].map(Ended));
    all.extend(EnemyKind::ALL.into_iter().flat_map(|kind| [Hatched(kind), Destroyed(kind)]));
    all
}

#[test]
fn every_event_is_heard() {
    let mut game = game(EFFECTS_ONLY, "");
    for kind in every_event() {
        assert_eq!(peak(&game.hush().listen(0.02)), 0.0, "before {kind:?}");
        assert!(peak(&game.happen(kind, 1).listen(0.1)) > 0.02, "{kind:?}");
    }
}

#[test]
fn nothing_clips_when_a_thousand_of_everything_happen_at_once() {
    let mut game = game(r#"{"volume": 10}"#, "EEEEEEEEE");
    let mut heard = game.listen(0.5);
    for _ in 0..20 {
        every_event().into_iter().for_each(|kind| _ = game.happen(kind, 1000));
        heard.extend(game.listen(0.05));
    }
    let peak = peak(&heard);
    assert!((0.7..0.81).contains(&peak), "{peak}");
    // Clipping would flatten the tops of the waves.
    let at_peak = heard.iter().filter(|sample| sample.abs() > 0.999 * peak).count();
    assert!(at_peak < heard.len() / 100, "{at_peak}");
}

#[test]
fn the_combo_note_rises() {
    let mut game = game(EFFECTS_ONLY, "");
    let crossings = [1, 4, 30, 300].map(|count| {
        game.hush().app.world_mut().resource_mut::<Round>().combo.count = count;
        let note = game.happen(EventKind::Destroyed(EnemyKind::Hunter), 1).listen(0.05);
        note.windows(2).filter(|pair| pair[0] < 0.0 && pair[1] >= 0.0).count()
    });
    assert!(crossings.is_sorted_by(|low, high| low < high), "{crossings:?}");
}

#[test]
fn the_music_swells_as_the_horde_nears() {
    let energy = |enemies| {
        let heard = game(r#"{"volume": 0, "music_volume": 10}"#, enemies).listen(2.0);
        heard.iter().map(|sample| sample * sample).sum::<f32>()
    };
    let (calm, chased) = (energy(""), energy("EEEEEEEEE"));
    assert!(calm > 1.0 && chased > 1.5 * calm, "{calm} and {chased}");
}

#[test]
fn a_game_that_was_muted_stays_so_until_a_slider_is_dragged() {
    let mut game = game(r#"{"version": 1, "volume": 0}"#, "");
    assert_eq!(peak(&game.act("dash").act("pause").click("Settings").listen(0.5)), 0.0);
    let slider = game.control("Music");
    game.move_mouse(slider.center()).mouse(MouseButton::Left, true);
    game.move_mouse(slider.max).mouse(MouseButton::Left, false);
    assert!(peak(&game.listen(1.0)) > 0.02);
    let saved = fs::read_to_string(game.path("saved.json")).unwrap();
    assert!(saved.contains("\"volume\": 0") && saved.contains("\"music_volume\": 10"), "{saved}");
}
